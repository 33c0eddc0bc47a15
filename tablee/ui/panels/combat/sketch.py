"""A fight's sketch: the ground with its tokens, zones and pings, and the GM's tools for it."""

from typing import Any, Literal

from pydantic import Field, JsonValue, TypeAdapter

from rules.core.model import Model
from rules.core.phrase import msg
from rules.world.character import Role
from rules.world.picture import Picture
from tablee.campaign.commands.sketch import (
    AddZone,
    MoveToken,
    MoveZone,
    OpenSketch,
    PointAt,
    RemoveSketch,
    RemoveZone,
)
from tablee.campaign.commands.unit_of_work import Command
from tablee.campaign.seat_client import SeatClient
from tablee.campaign.views.campaign import CampaignView
from tablee.records.sketch import SMALLEST_ZONE, Area, Point
from tablee.ui.session.assets import asset
from tablee.ui.session.language import t
from tablee.ui.session.markup import hint
from tablee.ui.session.screen import panel
from tablee.ui.session.state import ui_state
from tablee.ui.widgets import scoped
from tablee.ui.widgets.buttons import command_button, showing_refusals, state_setter, value_of
from tablee.ui.widgets.confirmation import confirmed_button
from tablee.ui.widgets.controls import drawer, row, text_field
from tablee.ui.widgets.picture_upload import picture_upload
from tablee.ui.widgets.pictures import picture_address
from tablee.ui.widgets.portraits import portrait_data
from tablee.ui.widgets.scoped import box

_BOARD, _DONE, _ZONE = "sketch", "sketch-done", "zone-name"


class _Gesture(Model):
    id: str = Field(max_length=40)
    kind: Literal["token", "zone", "remove", "ping"]
    piece: str = ""
    to: JsonValue = None

    @property
    def command(self) -> Command:
        match self.kind:
            case "token":
                return MoveToken(character=self.piece, to=Point.model_validate(self.to))
            case "zone":
                return MoveZone(zone=self.piece, to=Area.model_validate(self.to))
            case "remove":
                return RemoveZone(zone=self.piece)
        return PointAt(at=Point.model_validate(self.to))


def has_sketch(client: SeatClient) -> bool:
    return client.select(lambda view: view.sketch is not None)


def _tokens(view: CampaignView) -> list[dict[str, Any]]:
    """Only what a token shows, so that a roll or a wound does not redraw the sketch."""
    tokens = []
    for id_, at in view.sketch.tokens.items() if view.sketch else ():
        one = view.characters[id_]
        looks = {
            "foe": one.role is Role.FOE,
            "active": bool(view.fight and view.fight.active and view.fight.active.id == id_),
            "down": one.is_down,
            "hidden": one.hidden,
        }
        tokens.append(
            {
                "id": id_,
                "at": dict(at),
                "name": one.name,
                "label": t("sketch.hidden", who=one.name) if one.hidden else one.name,
                "face": portrait_data(one.name, one.portrait)._asdict(),
                "looks": " ".join(look for look, applies in looks.items() if applies),
                "mine": one.may_play,
            }
        )
    return tokens


@panel
def sketch_board(client: SeatClient) -> None:
    if (sketch := client.view.sketch) is None:
        return

    def receive() -> None:
        """The browser repeats its gestures until it is told the last one that was dealt with."""
        gestures: list[_Gesture] = []
        with showing_refusals():
            gestures = TypeAdapter(list[_Gesture]).validate_python(ui_state[_BOARD].gestures or [])
        ids, done = [gesture.id for gesture in gestures], ui_state.get(_DONE)
        for gesture in gestures[ids.index(done) + 1 if done in ids else 0 :]:
            ui_state[_DONE] = gesture.id
            with showing_refusals():
                client.do(gesture.command, f"sketch-{gesture.id}")

    me, ping = client.view.me, sketch.ping
    data = {
        "picture": sketch.picture and picture_address(sketch.picture),
        "tokens": client.select(_tokens),
        "zones": [
            {
                "id": id_,
                "area": dict(zone.area),
                "name": zone.name,
                "removal": t("sketch.drop", zone=zone.name),
            }
            for id_, zone in sketch.zones.items()
        ],
        "ping": ping and {**ping.model_dump(), "text": t("sketch.pointed", who=ping.by)},
        "edits": me.is_gm,
        "points": not me.is_display,
        "smallestZone": SMALLEST_ZONE,
        "done": ui_state.get(_DONE),
        "texts": {"title": t("sketch.how")},
    }
    script = asset("picture_url.js") + asset("sketch.js")
    scoped.component("sketch", js=script, css=asset("sketch.css"))(
        key=_BOARD, data=data, on_gestures_change=receive
    )


def sketch_workshop(client: SeatClient) -> None:
    """For the GM: the sketch with its tools."""
    with box(key="sketch-board"):
        if has_sketch(client):
            sketch_board(client)
    _tools(client)


@panel
def sketch_drawer(client: SeatClient) -> None:
    """For the GM. During a fight the page shows the sketch itself."""
    with drawer(t("sketch.title"), key="sketch-tools", icon="draw") as is_open:
        if is_open and client.select(lambda view: view.fight is None):
            sketch_workshop(client)
        elif is_open:
            _tools(client)


@panel
def _tools(client: SeatClient) -> None:
    def lay(picture: Picture) -> None:
        client.do(OpenSketch(picture=picture.id))

    is_drawn, has_picture = (
        has_sketch(client),
        client.select(lambda view: bool(view.sketch and view.sketch.picture)),
    )
    with box(key="sketch-tools-body"):
        if client.select(lambda view: view.fight is None):
            hint(t("sketch.preparing"))
        else:
            hint(t("sketch.gestures" if is_drawn else "sketch.about"))
        with row("sketch-zone"):
            if is_drawn:
                text_field(
                    t("sketch.zone"), key=_ZONE, label_visibility="collapsed", placeholder=t("sketch.zone")
                )
                clear = state_setter(**{_ZONE: ""})
                label = t("sketch.add_zone")
                command_button(
                    client, label, lambda: AddZone(name=value_of(_ZONE)), key="add-zone", then=clear
                )
        with row("sketch-ground"):
            picture_upload(client, t("sketch.picture"), key="sketch", on_picture=lay)
            if has_picture or not is_drawn:
                command_button(
                    client, t("sketch.blank"), OpenSketch(), key="blank-sketch", icon=":material/draw:"
                )
            if is_drawn:
                label, warning = t("sketch.remove"), msg("sketch.removal")
                confirmed_button(
                    client, label, RemoveSketch(), key="remove-sketch", warning=warning, confirm=label
                )
