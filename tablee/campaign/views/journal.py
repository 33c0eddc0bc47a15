"""The journal, as one seat may read it."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import datetime

from rules.actions.turns import Delay, EndTurn
from rules.core.phrase import CharacterRef, Phrase, Text
from rules.dice.throws import Die
from rules.engine.facts import Fact, Message, RollReport
from rules.world.character import Modifier, Status
from tablee.campaign.views.odds import goal_of, goal_text_of
from tablee.records.campaign import Seat
from tablee.records.journal import TALK, Entry, success_of
from tablee.records.state import State
from tablee.text.translator import Translator

_TURN_PASSING = EndTurn.tag, Delay.tag
"""A player who could undo these would learn from a refusal that a hidden foe has acted."""


@dataclass(frozen=True)
class RollLine:
    who: CharacterRef | None
    title: Text
    modifiers: tuple[Modifier, ...]
    dice: tuple[Die, ...]
    value: int
    goal: int | None
    goal_text: Phrase | None
    chance: float | None
    success: bool | None
    """`None` for a roll that neither succeeds nor fails."""
    events: tuple[str, ...]
    event_labels: Mapping[str, Text]
    """The names that a declared roll gives its own events."""
    notes: tuple[Phrase, ...]
    real: bool
    system: str
    secret: bool
    portrait: str = ""

    @property
    def is_initiative(self) -> bool:
        parts = (self.title, *self.title.values.values()) if isinstance(self.title, Phrase) else ()
        return any(isinstance(part, Phrase) and part.key == "fight.initiative" for part in parts)

    def event_name(self, event: str, translator: Translator) -> Text:
        return translator.event(self.system, event, self.event_labels)

    def outcome(self, translator: Translator) -> list[Text]:
        verdict = [] if self.success is None else ["success" if self.success else "failure"]
        return [*(self.event_name(event, translator) for event in (*verdict, *self.events)), *self.notes]


@dataclass(frozen=True)
class MessageLine:
    phrase: Phrase
    secret: bool


JournalLine = RollLine | MessageLine


@dataclass(frozen=True)
class EntryView:
    id: str
    parent: str | None
    at: datetime
    day: int
    seat: str
    author: str
    portrait: str
    """That of the author's hero."""
    command: str
    lines: tuple[JournalLine, ...]
    secret: bool
    minor: bool
    undone: bool
    may_undo: bool
    is_proposal: bool

    @property
    def is_talk(self) -> bool:
        """An imported file may put anything under this command, and such an entry is shown as any other."""
        if self.command != TALK or len(self.lines) != 1:
            return False
        return isinstance(line := self.lines[0], MessageLine) and "text" in line.phrase.values

    @property
    def initiatives(self) -> list[RollLine]:
        return [line for line in self.lines if isinstance(line, RollLine) and line.is_initiative]


def is_whispered_to(fact: Fact, seat: Seat) -> bool:
    return isinstance(fact, Message) and fact.reader != "" and fact.reader == seat.id


def visible_facts(entry: Entry, seat: Seat) -> list[Fact]:
    if entry.secret and not (seat.is_gm or entry.seat == seat.id):
        return [fact for fact in entry.facts if is_whispered_to(fact, seat)]
    return [fact for fact in entry.facts if seat.is_gm or not fact.secret]


def line_of(fact: Fact, seat: Seat) -> JournalLine:
    if not isinstance(fact, RollReport):
        return MessageLine(fact.phrase, fact.secret)
    check = fact.check
    success = success_of(fact)
    return RollLine(
        who=fact.who,
        title=check.title,
        modifiers=check.modifiers,
        dice=fact.dice,
        value=fact.value,
        goal=goal_of(check, is_gm=seat.is_gm),
        goal_text=goal_text_of(check, is_gm=seat.is_gm),
        chance=fact.chance if success is not None and (seat.is_gm or check.goal_known) else None,
        success=success,
        events=tuple(event for event in fact.events if event != "success"),
        event_labels=check.roll.event_labels,
        notes=fact.notes,
        real=fact.real,
        system=check.roll.tag.partition(".")[0],
        secret=fact.secret,
    )


def _author_names(entry: Entry, facts: list[Fact], state: State) -> str:
    """The names of those who rolled the entry's dice, or else of the seat that started it."""
    seats = [fact.rolled_by or entry.seat for fact in facts if isinstance(fact, RollReport)] or [entry.seat]
    return ", ".join(state.seats[seat].name for seat in dict.fromkeys(seats)) if entry.is_signed else ""


def _portraits(seat: Seat, state: State) -> dict[str, str]:
    """By the id of a character whom this seat can see now, and by that of a hero's player."""
    world, found = state.world, dict[str, str]()
    for one in state.characters.values():
        if one.portrait and one.status is not Status.DRAFT and (seat.is_gm or world.is_seen(one)):
            found[one.id] = one.portrait
            if one.player and one.status is Status.ACTIVE:
                found.setdefault(one.player, one.portrait)
    return found


def _with_portrait(line: JournalLine, author: str, portraits: Mapping[str, str]) -> JournalLine:
    if isinstance(line, RollLine) and (portrait := portraits.get(line.who.id if line.who else author)):
        return replace(line, portrait=portrait)
    return line


def entry_views(entries: Iterable[Entry], seat: Seat, state: State) -> Iterator[EntryView]:
    """`entries` must be newest first, so that follow-ups are seen before their parent."""
    led_to_dice = {one.parent for one in state.pending.values() if one.script.has_dice}
    portraits = _portraits(seat, state)
    for entry in entries:
        if has_dice := not entry.undone and (entry.has_dice or entry.id in led_to_dice):
            led_to_dice.add(entry.parent)
        if facts := visible_facts(entry, seat):
            yield EntryView(
                id=entry.id,
                parent=entry.parent,
                at=entry.at,
                day=entry.day,
                seat=entry.seat,
                author=_author_names(entry, facts, state),
                portrait=portraits.get(entry.seat, "") if entry.is_signed else "",
                command=entry.command,
                lines=tuple(_with_portrait(line_of(fact, seat), entry.seat, portraits) for fact in facts),
                secret=entry.secret or all(fact.secret for fact in facts),
                minor=entry.minor,
                undone=entry.undone,
                may_undo=entry.undoable
                and not entry.undone
                and seat.owns(entry.seat, entry.number)
                and (seat.is_gm or not (has_dice or entry.parent or entry.command in _TURN_PASSING)),
                is_proposal=entry.vetoable and entry.seat != seat.id,
            )
