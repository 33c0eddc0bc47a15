"""Works out fights, targets and damage from a journal.

It relies only on what every version has written there: rolls, messages and changed fields.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, NamedTuple

from rules.core.phrase import CharacterRef, Phrase, characters_in
from rules.engine.facts import RollReport
from rules.world.character import Role
from tablee.records.journal import Change, ChangeKind, Entry
from tablee.records.state import RecordKind, State

_DAMAGE_VALUES = {
    "harm.lost": "count",
    "harm.lost_leaving": "count",
    "aossyale.harm.points": "count",
    "declared.gauge.now": "damage",
    "declared.gauge.changed": "damage",
    "declared.down": "damage",
}
"""The messages that can report damage to their `who`, and the value that holds its amount."""
_ANNOUNCEMENTS = "runeterra.casts", "declared.acts"
"""The messages whose `who` begins an action that may do damage with no attack roll."""
_BY_HAND = "hurt", "aossyale.take_points", "declared.change_gauge"


class Moment(NamedTuple):
    entry: int
    at: datetime
    day: int
    fight: int | None
    round: int | None
    secret: bool


@dataclass
class PastRoll:
    moment: Moment
    seat: str
    report: RollReport
    targets: list[str]
    damage: int | None = None


class Harm(NamedTuple):
    moment: Moment
    source: str | None
    target: str
    damage: int
    by_hand: bool


@dataclass
class PastFight:
    number: int
    started: datetime
    day: int
    ended: datetime | None = None
    round: int = 1
    combatants: set[str] = field(default_factory=set)


@dataclass
class _Attack:
    """Something that a character did, which later damage may come from."""

    moment: Moment
    source: str
    targets: list[str] | None
    """None if it was only announced, and may reach anyone."""
    roll: PastRoll | None = None


class History:
    """Characters are given by id. `names` and `roles` also cover those who have been removed."""

    def __init__(self, state: State, journal: Iterable[Entry]) -> None:
        self.rolls: list[PastRoll] = []
        self.harm: list[Harm] = []
        self.fights: list[PastFight] = []
        self.names: dict[str, str] = {}
        self.roles: dict[str, Role] = {}
        self._fight: PastFight | None = None
        self._attacks: dict[str | None, list[_Attack]] = {}
        for entry in journal:
            if not entry.undone and entry.command != "undo":
                self._read(entry)
        self.names |= {one.id: one.name for one in state.characters.values()}
        self.roles |= {one.id: one.role for one in state.characters.values()}

    def _read(self, entry: Entry) -> None:
        before = self._fight
        for change in entry.changes:
            if change.kind is RecordKind.FIGHTS:
                self._follow_fight(entry, change)
            elif change.kind is RecordKind.CHARACTERS and not change.path:
                record: Any = change.before or change.after
                self.names[change.id], self.roles[change.id] = record["name"], Role(record["role"])
        fight = self._fight or before
        number, round_ = (fight.number, fight.round) if fight else (None, None)
        # A follow-up, such as a save against a spell, carries on with its parent's attack.
        attacks = list(self._attacks.get(entry.parent, ()))
        for fact in entry.facts:
            moment = Moment(entry.number, entry.at, entry.day, number, round_, entry.secret or fact.secret)
            if isinstance(fact, RollReport):
                self._add_roll(PastRoll(moment, entry.seat, fact, []), attacks)
            elif isinstance(who := fact.phrase.values.get("who"), CharacterRef):
                if fact.phrase.key in _ANNOUNCEMENTS:
                    attacks.append(_Attack(moment, self._id(who), None))
                elif damage := _damage_in(fact.phrase):
                    self._add_harm(
                        Harm(moment, None, self._id(who), damage, entry.command in _BY_HAND), attacks
                    )
        if attacks:
            self._attacks[entry.id] = attacks

    def _id(self, who: CharacterRef) -> str:
        self.names[who.id] = who.name
        return who.id

    def _follow_fight(self, entry: Entry, change: Change) -> None:
        if not change.path and change.step is ChangeKind.ADD:
            self._fight = PastFight(len(self.fights) + 1, entry.at, entry.day)
            self.fights.append(self._fight)
        if (fight := self._fight) is None:
            return
        if change.step is not ChangeKind.REMOVE:
            fields: Any = change.after
            for key in reversed(change.path):
                fields = {key: fields}
            fight.round = fields.get("marker", {}).get("round", fight.round)
            fight.combatants.update(fields.get("places", ()))
        elif not change.path:
            fight.ended, self._fight = entry.at, None

    def _add_roll(self, roll: PastRoll, attacks: list[_Attack]) -> None:
        self.rolls.append(roll)
        if roll.report.who is None:
            return
        source = self._id(roll.report.who)
        roll.targets += [self._id(one) for one in characters_in(roll.report.check.title) if one.id != source]
        if roll.targets:
            roll.damage = 0
            attacks.append(_Attack(roll.moment, source, roll.targets, roll))
        elif attacks and attacks[-1].source == source:
            attacks[-1].roll = attacks[-1].roll or roll

    def _add_harm(self, harm: Harm, attacks: list[_Attack]) -> None:
        """It comes from the latest attack that could reach its target. Nobody attacks themselves."""
        others = (one for one in reversed(attacks) if one.source != harm.target)
        if attack := next((one for one in others if one.targets is None or harm.target in one.targets), None):
            # A save may be answered after the round, or the fight, is over.
            moment = harm.moment._replace(fight=attack.moment.fight, round=attack.moment.round)
            harm = harm._replace(source=attack.source, moment=moment)
            if roll := attack.roll:
                roll.damage = (roll.damage or 0) + harm.damage
                roll.targets += [] if harm.target in roll.targets else [harm.target]
        self.harm.append(harm)


def _damage_in(phrase: Phrase) -> int:
    amount = phrase.values.get(_DAMAGE_VALUES.get(phrase.key, ""))
    return amount if isinstance(amount, int) else 0
