"""The shared display: the fight, party, journal and map, sized to be read across a room."""

from rules.core.phrase import msg
from tablee.campaign.seat_client import SeatClient
from tablee.ui.panels.combat.sketch import sketch_board
from tablee.ui.panels.combat.turn_order import turn_order
from tablee.ui.panels.game_ui import game_ui
from tablee.ui.panels.journal_lines import entry_markup
from tablee.ui.panels.map.hex_map import party_map
from tablee.ui.session.assets import add_style_sheet, asset
from tablee.ui.session.language import t
from tablee.ui.session.markup import show, tag
from tablee.ui.widgets import scoped
from tablee.ui.widgets.character_cards import party_grid
from tablee.ui.widgets.scoped import box


def shared_screen(client: SeatClient) -> None:
    view = client.view
    add_style_sheet("shared_screen.css")
    with box(key="display"):
        with box(key="display-order"):
            if view.fight:
                turn_order(view.fight)
        with box(key="display-party"):
            show(party_grid(view.heroes), game_ui(client).party_summary(client))
        with box(key="display-latest"):
            show(
                tag("p.warning", msg("ask.waiting_for", who=view.awaited)) if view.awaited else None,
                tag("div", *map(entry_markup, view.latest), role="log"),
            )
        with box(key="display-map"):
            if client.select(lambda view: view.sketch is not None):
                sketch_board(client)
            else:
                party_map(client)
    scoped.component("shared_screen", js=asset("shared_screen.js"))(key="display-fit")


def display_is_off() -> None:
    """It links to nothing, since this browser may also hold the GM's seat."""
    show(tag("div.hero", tag("h1", t("display.is_off")), tag("p", t("display.is_off_how"))))
