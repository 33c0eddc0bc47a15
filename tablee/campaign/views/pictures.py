"""Which pictures a seat may see now."""

from collections.abc import Iterator

from tablee.campaign.views.campaign import CampaignView, view_of
from tablee.records.campaign import Seat
from tablee.records.state import State
from tablee.store.pictures import StoredPicture


def _shown_in(view: CampaignView) -> Iterator[str]:
    """A map's picture is not among these: players get only the parts that they have seen."""
    yield from (character.portrait for character in view.characters.values())
    yield from (picture for note in view.notes.values() for picture in note.pictures)
    if view.sketch and view.sketch.picture:
        yield view.sketch.picture


def may_see(state: State, seat: Seat, picture: StoredPicture) -> bool:
    """A player also sees what they added themselves, since a picture is shown before it is saved."""
    return seat.is_gm or picture.player == seat.id or picture.id in _shown_in(view_of(state, seat))
