"""The card that is on the table: the last one drawn, until the party moves on or fights."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

from rules.actions.cards import is_card, prompts_in
from rules.actions.travel import EndScene, Journey, Move, PassDays
from rules.core.phrase import Phrase
from rules.engine.facts import Message
from tablee.campaign.views.journal import visible_facts
from tablee.records.campaign import Seat
from tablee.records.journal import TALK, Entry

_MOVING_ON = Move.tag, Journey.tag, PassDays.tag, EndScene.tag
_ENTRIES_IN_SIGHT = 40


@dataclass(frozen=True)
class CardView:
    entry: str
    face: Phrase
    prompts: Phrase | None
    """The latest ones, for a GM."""


def card_on_the_table(recent: Iterable[Entry], seat: Seat, position: str | None) -> CardView | None:
    """`recent` is newest first."""
    played = (entry for entry in recent if not entry.undone and entry.command != TALK)
    seen = ((entry, facts) for entry in played if (facts := visible_facts(entry, seat)))
    prompts = None
    for entry, facts in islice(seen, _ENTRIES_IN_SIGHT):
        for phrase in (fact.phrase for fact in reversed(facts) if isinstance(fact, Message)):
            if phrase.key == "fight.started":
                return None
            if is_card(phrase):
                is_live = phrase.values["hex"] == position and phrase.values["suit"] != "nothing"
                return CardView(entry.id, phrase, prompts) if is_live else None
            if prompts is None and prompts_in(phrase):
                prompts = phrase
        if entry.command in _MOVING_ON:
            return None
    return None
