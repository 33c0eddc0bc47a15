"""The home page: a welcome for visitors, and an overview for those who have a seat."""

from tablee.campaign.seat_client import SeatClient
from tablee.ui.pages.home.overview import invitation_drawer, next_steps, party_cards
from tablee.ui.pages.home.welcome import follow_link, welcome
from tablee.ui.panels.campaign.export import wipe_warning
from tablee.ui.panels.campaign.rule_updates import rule_update_offer
from tablee.ui.panels.characters.creation import character_choice, guided_creation
from tablee.ui.panels.gm_screen.notes import gm_notes
from tablee.ui.panels.gm_screen.screen import gm_screen
from tablee.ui.panels.gm_screen.table_settings import demo_banner
from tablee.ui.panels.seats.my_seat import my_seat_drawer
from tablee.ui.panels.seats.recovery import recovery_reminder
from tablee.ui.panels.shared_screen import display_is_off
from tablee.ui.session.browser import came_by_link, is_display_tab
from tablee.ui.session.language import t
from tablee.ui.session.markup import heading
from tablee.ui.session.selection import Section, select_character
from tablee.ui.session.state import ui_state
from tablee.ui.session.width import is_wide
from tablee.ui.widgets.scoped import box


def home_page(client: SeatClient | None) -> None:
    if is_display_tab():
        display_is_off()
        return
    if came_by_link() and follow_link(client):
        return
    if client is None:
        welcome()
        return
    if client.view.is_gm and is_wide():
        _invite_at_first(client)
        gm_screen(client)
        return
    rule_update_offer(client)
    # A GM's invitation and recovery link go below the party once it has a hero.
    above, overview, below = box(), box(), box()
    with below if client.view.is_gm and client.view.heroes else above:
        if client.view.is_gm:
            invitation_drawer(client)
        recovery_reminder(client)
    with overview:
        _overview(client)
    my_seat_drawer(client)


def _invite_at_first(client: SeatClient) -> None:
    """A GM who arrives alone finds the invitation in the block, where it stays while the players scan it."""
    if "has-arrived" not in ui_state and len(client.view.seats) == 1 and not client.view.fight:
        select_character(client.view, None, Section.TABLE)
    ui_state["has-arrived"] = True


def _overview(client: SeatClient) -> None:
    if client.view.draft and not client.view.playable and not client.view.is_gm:
        guided_creation(client, client.view.draft)
    elif not client.view.playable and not client.view.is_gm:
        heading(t("create.title"), 1)
        character_choice(client)
    else:
        demo_banner(client)
        wipe_warning(client)
        if client.view.is_gm:
            gm_notes(client)
        party_cards(client)
        next_steps(client)
