"""The GM's map editor: painting, creating, renaming and deleting maps."""

import secrets
from collections.abc import Callable
from functools import partial

from rules.actions.maps import DeleteMap, DrawPath, DrawRegion, EraseHexes, Paint, map_name
from rules.core.phrase import Text, msg
from rules.core.refusal import Refusal
from rules.engine.action import Action
from rules.world.hexes import (
    LANDMARKS,
    TERRAINS,
    HexCoord,
    Map,
    MapPath,
    MapPathKind,
    Visibility,
    landmark_name,
    terrain_name,
)
from tablee.campaign.commands.undo import Undo
from tablee.campaign.seat_client import SeatClient
from tablee.campaign.views.maps import HexView, MapView
from tablee.records.ids import new_id
from tablee.records.state import RecordKind
from tablee.ui.panels.map.hex_map import hex_map
from tablee.ui.panels.map.hex_selection import hex_title, select
from tablee.ui.panels.map.map_picture import map_picture
from tablee.ui.panels.map.notebook import hex_fields
from tablee.ui.panels.map.travel import place_party_button
from tablee.ui.session.language import t
from tablee.ui.session.markup import heading, hint
from tablee.ui.session.state import ui_state
from tablee.ui.widgets.buttons import command_button, showing_refusals, value_of
from tablee.ui.widgets.controls import drawer, pick, row, switch, text_field, whole_number
from tablee.ui.widgets.fields import Fields
from tablee.ui.widgets.scoped import box

Brush = Callable[[tuple[HexCoord, ...]], Action]

_TOOLS = ("look", "terrain", "landmark", "way", "fog", "erase")
_STROKES = "strokes"
_LANDMARKS: dict[str, Text] = {
    **{landmark: landmark_name(landmark) for landmark in LANDMARKS},
    "": msg("landmark.none"),
}
_TERRAINS = {terrain: terrain_name(terrain) for terrain in TERRAINS}
_SIGHTS: dict[Visibility, Text] = {sight: msg(f"sight.{sight}") for sight in reversed(Visibility)}


def map_editor(client: SeatClient, map_view: MapView, hex_: HexView | None) -> None:
    picture = box()
    with box(key="thirds-tool"):
        tool = pick(t("map.tool"), {tool: msg(f"map.tools.{tool}") for tool in _TOOLS}, key="map-tool")
    with box(key=f"tool-{tool}"):
        brush = _brush(tool, map_view)
        hint(t(f"map.about.{tool}"))
        if brush:
            _undo_stroke_button(client)
        elif hex_:
            _hex_editor(client, map_view, hex_)

    with picture:
        selected = hex_.spot if hex_ and not brush else None
        hex_map(
            client,
            map_view,
            selected=selected,
            on_tap=select,
            on_stroke=partial(_stroke, client, brush) if brush else None,
        )
    map_picture(client, map_view)
    with drawer(t("map.new"), key="new-map", icon="add") as is_open:
        if is_open:
            _new_map_form(client)
    with drawer(t("map.this_one"), key="this-map", icon="map") as is_open:
        if is_open:
            _map_settings(client, map_view)


def first_map(client: SeatClient) -> None:
    """Version 0.1 could leave a campaign without a map if its creation was interrupted."""
    hint(t("travel.no_map"))
    if client.view.is_gm:
        region = DrawRegion(seed=secrets.randbelow(10**9))
        command_button(client, t("travel.draw_first_map"), region, key="first-map", type="primary")


def _brush(tool: str, map_view: MapView) -> Brush | None:
    match tool:
        case "terrain":
            terrain = pick(t("field.terrain"), _TERRAINS, key="brush-terrain")
            return lambda spots: Paint(map=map_view.id, spots=spots, terrain=terrain)
        case "landmark":
            landmark = pick(t("field.landmark"), _LANDMARKS, key="brush-landmark")
            return lambda spots: Paint(map=map_view.id, spots=spots, landmark=landmark)
        case "fog":
            sight = pick(t("field.sight"), _SIGHTS, key="brush-sight")
            return lambda spots: Paint(map=map_view.id, spots=spots, sight=sight)
        case "way":
            kind = pick(
                t("map.tools.way"), {kind: msg(f"way.{kind}") for kind in MapPathKind}, key="brush-way"
            )
            name = text_field(t("map.way_name"), key="way-name")
            return lambda spots: DrawPath(map=map_view.id, way=_way(kind, name, spots))
        case "erase":
            return lambda spots: EraseHexes(map=map_view.id, spots=spots)
    return None


def _stroke(client: SeatClient, brush: Brush, spots: list[HexCoord]) -> None:
    with showing_refusals():
        client.do(brush(tuple(spots)), command_id := new_id())
        ui_state.setdefault(_STROKES, []).append(command_id)


def _way(kind: MapPathKind, name: str, spots: tuple[HexCoord, ...]) -> MapPath:
    if len(spots) < 2:
        raise Refusal("way_too_short", "Drag across two hexes at least.")
    return MapPath(kind=kind, name=name, waypoints=spots)


def _undo_stroke_button(client: SeatClient) -> None:
    mine = ui_state.get(_STROKES, [])[-20:]
    last = next((entry.id for entry in client.journal(60) if entry.id in mine and entry.may_undo), "")
    label, icon = t("map.take_back"), ":material/undo:"
    command_button(client, label, Undo(entry=last), key="take-back", icon=icon, disabled=not last)


def _hex_editor(client: SeatClient, map_view: MapView, hex_: HexView) -> None:
    fields = hex_fields(client, map_view, hex_)
    heading(hex_title(hex_))
    place_party_button(client, map_view, hex_)
    fields.choice("sight", msg("field.sight"), {sight.value: name for sight, name in _SIGHTS.items()})
    fields.choice("terrain", msg("field.terrain"), _TERRAINS)
    fields.choice("landmark", msg("field.landmark"), _LANDMARKS)
    with row():
        for id_, way in map_view.ways.items():
            if hex_.spot in way.course:
                _map_fields(client, map_view).remove_button(
                    f"ways.{id_}", way.name or msg(f"way.{way.kind}"), named=True
                )


def _map_fields(client: SeatClient, map_view: MapView) -> Fields:
    record = Map.model_construct(name=map_view.name, ways=dict(map_view.ways))
    return Fields(client, RecordKind.MAPS, map_view.id, lambda: record.model_dump(mode="json"))


def _new_map_form(client: SeatClient) -> None:
    text_field(t("field.name"), key="region-name")
    with row("grid-region"):
        for name, default in ("columns", 15), ("rows", 12), ("seed", secrets.randbelow(10_000)):
            whole_number(t(f"field.{name}"), key=f"region-{name}", default=default)
    hint(t("map.about.seed"))
    brings_party = switch(t("map.brings_party"), key="region-party")

    def region(seed: int | None) -> DrawRegion:
        size = {name: value_of(f"region-{name}") for name in ("columns", "rows", "name")}
        return DrawRegion(seed=seed, replaces=None, brings_party=brings_party, **size)

    def close() -> None:
        ui_state.update({"new-map": False, "region-party": False, "region-name": ""})
        del ui_state["region-seed"]

    with row():
        command_button(
            client,
            t("map.generate"),
            lambda: region(value_of("region-seed")),
            key="region",
            then=close,
            type="primary",
        )
        command_button(client, t("map.blank"), lambda: region(None), key="blank", then=close)


def _map_settings(client: SeatClient, map_view: MapView) -> None:
    heading(map_name(map_view.name), 3)
    _map_fields(client, map_view).texts(t("map.rename"), {"name": msg("field.name")}, {})
    has_party = map_view.position is not None
    delete = DeleteMap(map=map_view.id)
    command_button(
        client, t("map.delete"), delete, key="delete-map", icon=":material/delete:", disabled=has_party
    )
    hint(t("map.about.has_party") if has_party else t("map.about.delete"))
