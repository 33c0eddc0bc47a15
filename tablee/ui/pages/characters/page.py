"""The characters page: guided creation, sheets and the GM's party tools."""

from rules.world.character import Role
from tablee.campaign.seat_client import SeatClient
from tablee.campaign.views.campaign import CharacterView
from tablee.ui.panels.characters.creation import character_choice, guided_creation
from tablee.ui.panels.characters.gm_tools import party_tools
from tablee.ui.panels.characters.printed_sheet import print_blank_sheet
from tablee.ui.panels.characters.sheet import sheet
from tablee.ui.session.language import t
from tablee.ui.session.markup import heading, hint
from tablee.ui.widgets.controls import drawer, pick, pick_character
from tablee.ui.widgets.scoped import box


def characters_page(client: SeatClient) -> None:
    view = client.view
    characters = [one for one in view.characters.values() if one.character and one.role is not Role.FOE]
    if view.draft:
        _draft_or_sheet(client, view.draft, characters)
    elif view.is_gm and not characters:
        heading(t("nav.characters"), 1)
        hint(t("home.no_party"))
        _another(client, t("create.first"))
    elif not any(one.may_play for one in characters):
        heading(t("create.title"), 1)
        character_choice(client)
    else:
        own = next(one.id for one in (*view.playable, *characters) if one.may_play)
        with box():
            sheet(client, pick_character(t("nav.characters"), characters, key="sheet-of", default=own))
        _another(client, t("create.another"))
    if view.is_gm:
        with box(key="party-tools"):
            party_tools(client)
    print_blank_sheet(client)


def _draft_or_sheet(client: SeatClient, draft: CharacterView, characters: list[CharacterView]) -> None:
    """Shows the draft by default, with a picker for the seat's other characters."""
    others = {one.id: one.name for one in characters if one.may_play and one is not draft}
    with box():
        options = {draft.id: t("create.draft"), **others}
        chosen = pick(t("nav.characters"), options, key=f"beside-{draft.id}") if others else draft.id
    with box():
        if chosen == draft.id:
            guided_creation(client, draft)
        else:
            sheet(client, client.view.characters[chosen])


def _another(client: SeatClient, title: str) -> None:
    with drawer(title, key="another", icon="person_add") as is_open:
        if is_open:
            character_choice(client)
