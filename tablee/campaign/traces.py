"""Which seats a command leaves a trace for. The others' screens are not even told to redraw."""

from rules.character import Character
from rules.hexes import Hex, Sight
from rules.model import Frozen
from rules.random_tables import RandomTable
from rules.turns import Fight
from tablee.campaign.commands.playing import is_asked
from tablee.campaign.views.journal import visible_facts
from tablee.campaign.views.notes import for_player, may_read
from tablee.campaign.work import Work
from tablee.records.campaign import Campaign, Pending, Seat
from tablee.records.notes import Lore
from tablee.records.state import State


def witnesses(before: State, work: Work) -> set[str]:
    changed = [(old, new) for _, _, old, new in work.state.changed_since(before)]
    return {
        seat.id
        for seat in work.state.seats.values()
        if seat.is_gm
        or seat.id == work.seat.id
        or any(visible_facts(entry, seat) for entry in work.entries)
        or any(_trace(old, before, seat) != _trace(new, work.state, seat) for old, new in changed)
    }


def _trace(record: Frozen | None, state: State, player: Seat) -> object:
    """At least all that the player's screen could show of it: in doubt, the whole record."""
    match record:
        case Character():
            return record if state.world.is_seen(record) else None
        case Fight():
            seen = [one for one in record.order if state.world.is_seen(state.characters[one])]
            return record.shown, [(one, record.places[one].rank) for one in seen]
        case Hex():
            return record.spot if record.sight is Sight.UNKNOWN else record.but(secret="")
        case Lore():
            return for_player(record, player.id) if may_read(player, record) else None
        case Pending():
            is_open = not record.secret or record.seat == player.id
            return record if is_open or is_asked(player, state, record) else None
        case Campaign():
            return record.but(bestiary={}, encounters={}, invitation="")
        case RandomTable():
            return None
    return record
