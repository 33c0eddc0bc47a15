"""A map, as one seat sees it, written as a notebook or in Text Mapper's notation."""

import re
from collections.abc import Iterator, Sequence

from rules.hexes import Sight, Spot, landmark_name, terrain_name
from rules.phrase import say
from tablee.campaign.views.maps import HexView, MapView
from tablee.transfer.notebook import CARDS, COLUMNS, SECRET
from tablee.transfer.writing import Entry, Line

_TILES = {
    "plains": "light-green grass",
    "forest": "green forest",
    "hills": "light-grey hill",
    "mountains": "grey mountains",
    "swamp": "dark-grey swamp",
    "desert": "sand desert",
}
_TILE_SET = "include gnomeyland.txt"
"""Without a set of tiles, Text Mapper draws nothing."""


def _known(chart: MapView) -> list[HexView]:
    """To a player, a hex under fog has no terrain."""
    known = (place for place in chart.hexes.values() if place.terrain or place.sight is not Sight.UNKNOWN)
    return sorted(known, key=lambda place: place.spot)


def notebook_lines(chart: MapView, *, is_gm: bool) -> Iterator[Line]:
    hexes = _known(chart)
    has = {SECRET: is_gm, CARDS: chart.cards_to_secure or any(place.cards for place in hexes)}
    columns = [column for column in COLUMNS if has.get(column, True)]
    yield [say(f"imports.column.{column}") for column in columns]
    for place in hexes:
        cells: dict[str, Entry] = {
            "hex": place.spot.label,
            "terrain": terrain_name(place.terrain),
            "landmark": landmark_name(place.landmark),
            "name": place.name,
            "cards": place.cards if is_gm or place.sight is Sight.VISITED else "",
            "notes": place.notes,
            "secret": place.secret,
            "sight": say(f"sight.{place.sight}"),
        }
        yield [cells[column] for column in columns]


def text_mapper_file(chart: MapView) -> bytes:
    hexes = (
        (
            place.spot.label,
            _TILES.get(place.terrain) or _word(place.terrain),
            _word(place.landmark),
            _label(place.name),
        )
        for place in _known(chart)
    )
    ways = ((_path(way.waypoints), way.kind, _label(way.name)) for way in chart.ways.values())
    lines = (" ".join(filter(None, parts)) for parts in (*hexes, *ways))
    return "\n".join((*lines, _TILE_SET, "")).encode()


def _word(text: str) -> str:
    return "_".join(re.findall(r"[^\s\"“”„«»<>=#()]+", text))


def _label(name: str) -> str:
    """The notation has no escape, but two kinds of quotation marks."""
    name = " ".join(name.splitlines())
    if '"' in name:
        return "“{}”".format(re.sub("[“”]", '"', name))
    return f'"{name}"' if name else ""


def _path(spots: Sequence[Spot]) -> str:
    """Its points are all dotted if one is."""
    labels = [spot.label for spot in spots]
    if any("." in label for label in labels):
        labels = [label if "." in label else re.sub(r"^-?\d\d", r"\g<0>.", label) for label in labels]
    return "-".join(labels)
