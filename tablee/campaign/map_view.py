"""The map, as one seat may see it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from rules.hexes import Hex, Sight, Spot
from rules.phrase import Phrase
from tablee.records.state import State


class HexView(NamedTuple):
    """For a player, an unknown hex is only a spot."""

    spot: Spot
    sight: Sight = Sight.UNKNOWN
    terrain: str = ""
    name: str = ""
    notes: str = ""
    cards: int = 0
    history: tuple[Phrase, ...] = ()
    secret: str = ""


@dataclass(frozen=True)
class MapView:
    hexes: Mapping[str, HexView]
    position: str | None
    cards_to_secure: int


def map_view(state: State, *, is_gm: bool) -> MapView:
    hexes = {label: _hex(place, is_gm=is_gm) for label, place in state.hexes.items()}
    return MapView(hexes, state.world.party.position, state.game.cards_to_secure(state.campaign.settings))


def _hex(place: Hex, *, is_gm: bool) -> HexView:
    if place.sight is Sight.UNKNOWN and not is_gm:
        return HexView(place.spot)
    history = tuple(place.history.values())
    secret = place.secret if is_gm else ""
    return HexView(
        place.spot, place.sight, place.terrain, place.name, place.notes, place.cards, history, secret
    )
