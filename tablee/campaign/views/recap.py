"""The summary of one evening of play."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from rules.actions.cards import is_card
from rules.core.phrase import Phrase, Text, Value, characters_in, msg
from tablee.campaign.views.journal import EntryView, MessageLine, RollLine
from tablee.campaign.views.search import named
from tablee.text.topics import JournalTopic, keys_about

_IN_A_FIGHT = "fight.started", "fight.turn", "fight.ended"
_MOVES = "travel.moved", "travel.explored"


@dataclass
class FightSummary:
    day: int
    foes: dict[str, str] = field(default_factory=dict)
    fallen: dict[str, str] = field(default_factory=dict)
    """Names by character id, like `foes`."""
    rounds: Value | None = None
    """None if the fight was not over when the evening ended."""


class NotableRoll(NamedTuple):
    who: Text
    roll: RollLine
    chance: float


class RecapNote(NamedTuple):
    author: str
    text: Phrase


@dataclass
class Recap:
    days: tuple[int, int]
    """The first and last in-game days."""
    moves: int = 0
    places: list[str] = field(default_factory=list)
    """Those with a name."""
    cards: dict[str, Phrase] = field(default_factory=dict)
    """By entry."""
    quiet_cards: int = 0
    newcomers: list[Text] = field(default_factory=list)
    loot: list[Phrase] = field(default_factory=list)
    food: Value | None = field(default=None, compare=False)
    """The meals left at the end, if they are counted."""
    fights: list[FightSummary] = field(default_factory=list)
    events: list[Phrase] = field(default_factory=list)
    gains: list[Phrase] = field(default_factory=list)
    notes: list[RecapNote] = field(default_factory=list)
    best: NotableRoll | None = None
    """The least likely success."""
    worst: NotableRoll | None = None
    """The least likely failure."""

    @property
    def is_empty(self) -> bool:
        return self == Recap(self.days)


def recap_of(
    entries: Sequence[EntryView], heroes: Collection[str], non_foes: Collection[str]
) -> Recap | None:
    """`entries` must be oldest first. Undone ones and talk are ignored."""
    kept = [entry for entry in entries if not (entry.undone or entry.is_talk or entry.command == "undo")]
    if not kept:
        return None
    recap = Recap(days=(kept[0].day, kept[-1].day))
    for entry in kept:
        _add_entry(recap, entry, non_foes)
    rolls = list(_hero_rolls(kept, heroes))
    recap.best = min((one for one in rolls if one.roll.success), key=lambda one: one.chance, default=None)
    recap.worst = max(
        (one for one in rolls if not one.roll.success), key=lambda one: one.chance, default=None
    )
    return recap


def _add_entry(recap: Recap, entry: EntryView, non_foes: Collection[str]) -> None:
    phrases = [line.phrase for line in entry.lines if isinstance(line, MessageLine)]
    fight = next((one for one in recap.fights if one.rounds is None), None)
    # The fight may have started on an earlier evening.
    if fight is None and any(phrase.key in _IN_A_FIGHT for phrase in phrases):
        recap.fights.append(fight := FightSummary(entry.day))
    if fight:
        fight.foes |= {who.id: who.name for who in named(entry) if who.id not in non_foes}
    for phrase in phrases:
        if fight and phrase.key == "fight.ended":
            fight.rounds = phrase.values["count"]
        elif fight and phrase.key in keys_about(JournalTopic.FALLS):
            fight.fallen |= {who.id: who.name for who in characters_in(phrase)}
        elif is_card(phrase) or phrase.key in keys_about(JournalTopic.DRAWS):
            _add_card(recap, entry, phrase)
        elif phrase.key in _MOVES:
            _add_move(recap, phrase.values["place"])
        elif phrase.key in keys_about(JournalTopic.EVENTS) | keys_about(JournalTopic.FALLS):
            recap.events.append(_event(entry.day, phrase, phrases))
        elif phrase.key in keys_about(JournalTopic.GAINS):
            recap.gains.append(phrase)
        elif phrase.key == "character.joins":
            recap.newcomers += characters_in(phrase)
        elif phrase.key == "journal.note":
            recap.notes.append(RecapNote(entry.author, phrase))
    _add_belongings(recap, phrases)


def _name_of(place: Value | None) -> Value | None:
    """The name that people gave a hex. Its number means nothing away from the map."""
    return place.values.get("name") if isinstance(place, Phrase) else None


def _add_move(recap: Recap, place: Value) -> None:
    recap.moves += 1
    if isinstance(name := _name_of(place), str) and name not in recap.places:
        recap.places.append(name)


def _add_card(recap: Recap, entry: EntryView, phrase: Phrase) -> None:
    """A card whose danger is rolled takes the place of the line that drew it."""
    if entry.parent and "danger" in phrase.values:
        recap.cards.pop(entry.parent, None)
    if phrase.values.get("suit") == "nothing":
        recap.quiet_cards += 1
    elif isinstance(place := phrase.values.get("place"), Phrase):
        where = _name_of(place) or place.values["ground"]
        recap.cards[entry.id] = msg("recap.event_at", day=entry.day, place=where, what=phrase)
    else:
        recap.cards[entry.id] = msg("travel.on_day", day=entry.day, what=phrase)


def _event(day: int, phrase: Phrase, others: Sequence[Phrase]) -> Phrase:
    name = _name_of(next((one.values["place"] for one in others if "place" in one.values), None))
    if name and phrase.key == "travel.found":
        return msg("recap.found", day=day, name=name, **phrase.values)
    if "place" in phrase.values:
        phrase = msg(phrase.key, **phrase.values | {"place": name or msg("recap.a_hex")})
    return msg("travel.on_day", day=day, what=phrase)


def _add_belongings(recap: Recap, phrases: Sequence[Phrase]) -> None:
    """What was paid for is no loot."""
    gained = [phrase for phrase in phrases if phrase.key in keys_about(JournalTopic.LOOT)]
    changes = (phrase.values.get("change") for phrase in gained)
    if not any(isinstance(change, int) and change < 0 for change in changes):
        recap.loot += gained
    for phrase in phrases:
        if phrase.key in keys_about(JournalTopic.FOOD):
            recap.food = phrase.values.get("left", phrase.values.get("count"))


def _hero_rolls(entries: Sequence[EntryView], heroes: Collection[str]) -> Iterator[NotableRoll]:
    for entry in entries:
        for line in entry.lines:
            if isinstance(line, RollLine) and line.chance and (line.who is None or line.who.id in heroes):
                yield NotableRoll(line.who or entry.author, line, line.chance)
