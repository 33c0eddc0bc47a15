"""What a `[[link]]` leads to. It is looked up in the reader's own views, so it can tell of nothing hidden."""

from collections.abc import Callable
from functools import cached_property

from rules.world.hexes import Visibility
from tablee.campaign.seat_client import SeatClient
from tablee.campaign.views.campaign import CampaignView
from tablee.text.markdown.references import link_name, names_meant_by
from tablee.ui.panels.destinations import character_destinations, hex_destination


def _notes(view: CampaignView) -> dict[str, str]:
    """Of two notes with one title, the older keeps the links."""
    return {link_name(note.title): f"note:{id_}" for id_, note in reversed(list(view.notes.items()))}


def _characters(view: CampaignView) -> dict[str, str]:
    return {link_name(one.name): f"character:{one.id}" for one, _ in character_destinations(view)}


class Links:
    """A link's value is `<kind>:<id>`. A note comes before a character, and a character before a hex."""

    def __init__(self, client: SeatClient) -> None:
        self._client = client

    def find(self, target: str) -> str | None:
        return next(filter(None, map(self._by_name.get, names_meant_by(target))), None)

    @cached_property
    def _by_name(self) -> dict[str, str]:
        return self._hexes() | self._client.select(_characters) | self._client.select(_notes)

    def _hexes(self) -> dict[str, str]:
        """By number or by name. The party's own map comes last, and so prevails."""
        if self._client.select(lambda view: view.party.position is None):
            return {}
        maps = self._client.maps_view
        return {
            name: f"hex:{id_}/{label}"
            for id_ in sorted(maps.maps, key=lambda one: one == maps.party_map)
            for label, hex_ in maps.map_view(id_).hexes.items()
            if hex_.terrain or hex_.sight is not Visibility.UNKNOWN
            for name in ((label, link_name(hex_.name)) if hex_.name else (label,))
        }


def follow_link(client: SeatClient, value: str, open_note: Callable[[str], None]) -> None:
    kind, _, id_ = value.partition(":")
    if kind == "note":
        open_note(id_)
    elif kind == "hex":
        map_id, _, label = id_.rpartition("/")
        hex_destination(map_id, label).go()
    else:
        for character, destination in character_destinations(client.view):
            if character.id == id_:
                destination.go()
