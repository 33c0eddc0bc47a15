"""The largest region of the GM's screen: the fight, the map, or a character's whole sheet."""

from enum import Enum, auto

from rules.world.character import Role
from tablee.campaign.seat_client import SeatClient
from tablee.campaign.views.campaign import CampaignView
from tablee.ui.panels.campaign.export import wipe_warning
from tablee.ui.panels.campaign.rule_updates import rule_update_offer
from tablee.ui.panels.characters.sheet import sheet
from tablee.ui.panels.combat.foes import add_foes
from tablee.ui.panels.combat.forecast import what_if_forecast
from tablee.ui.panels.combat.setup import between_fights
from tablee.ui.panels.combat.sketch import has_sketch, sketch_board, sketch_workshop
from tablee.ui.panels.combat.tiles import turn_tiles
from tablee.ui.panels.combat.tools import end_fight_button
from tablee.ui.panels.combat.turn_order import combatant_actions, turn_buttons
from tablee.ui.panels.map.stage import map_stage
from tablee.ui.session.language import t
from tablee.ui.session.screen import key_scope, panel
from tablee.ui.session.selection import Section, follow_turns, selected_for
from tablee.ui.session.state import ui_state
from tablee.ui.widgets import scoped
from tablee.ui.widgets.buttons import state_setter
from tablee.ui.widgets.controls import row, tabs
from tablee.ui.widgets.scoped import box

_TAB = "stage"
_PHASE = "stage-phase"


class _Phase(Enum):
    CALM = auto()
    FOES_WAITING = auto()
    FIGHT = auto()
    AFTERMATH = auto()


def _phase(view: CampaignView) -> _Phase:
    if view.fight:
        return _Phase.FIGHT
    if any(one.role is Role.FOE for one in view.characters.values()):
        return _Phase.FOES_WAITING
    return _Phase.AFTERMATH if view.is_after_fight else _Phase.CALM


@panel
def stage(client: SeatClient, *, has_map: bool) -> None:
    if character := client.select(lambda view: selected_for(view, Section.SHEET)):
        _sheet(client, character)
        return
    phase = client.select(_phase)
    _follow(phase)
    is_fighting = phase is _Phase.FIGHT
    names = ["fight", "reinforcements", "forecast"] if is_fighting else ["fight"]
    if phase in (_Phase.FIGHT, _Phase.FOES_WAITING):
        names.insert(1, "sketch")
    elif has_map and not client.select(lambda view: view.game.has_fights(view.settings)):
        names = []
    with row("stage-bar"):
        tab = tabs(*(["map"] if has_map else []), *names, key=_TAB, prefix="stage")
        if is_fighting:
            turn_buttons(client)
    _notices(client)
    with box(key="stage-body"):
        if tab == "map":
            map_stage(client)
        elif tab == "sketch":
            with box(key="stage-sketch"):
                sketch_workshop(client)
        elif is_fighting:
            _fight(client, tab)
        else:
            with box(key="stage-page"):
                between_fights(client)


def _follow(phase: _Phase) -> None:
    """The stage turns to whatever has just begun, but stays when the GM takes the waiting foes away."""
    before, ui_state[_PHASE] = ui_state.get(_PHASE), phase
    if before is not phase and (before, phase) != (_Phase.FOES_WAITING, _Phase.CALM):
        ui_state[_TAB] = "map" if phase is _Phase.CALM else "fight"


@panel
def _notices(client: SeatClient) -> None:
    with box(key="stage-notices"):
        rule_update_offer(client)
        wipe_warning(client)


def _fight(client: SeatClient, tab: str) -> None:
    with box(key="board"):
        with box(key="board-order"):
            turn_tiles(client)
            end_fight_button(client)
        with box(key="board-action"):
            if tab == "fight":
                if has_sketch(client):
                    sketch_board(client)
                combatant_actions(client)
            else:
                _fight_tool(client, tab)


@panel
def _fight_tool(client: SeatClient, tab: str) -> None:
    if tab == "forecast":
        what_if_forecast(client)
    else:
        add_foes(client, then=state_setter(**{_TAB: "fight"}))


@panel
def _sheet(client: SeatClient, character: str) -> None:
    with box(key="stage-sheet"), key_scope("sheet"):
        scoped.button(t("stage.close"), key="close-sheet", icon=":material/close:", on_click=follow_turns)
        sheet(client, client.view.characters[character])
