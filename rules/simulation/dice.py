"""The dice of a simulated fight."""

from collections import defaultdict
from collections.abc import Hashable
from random import Random
from typing import TypeVar, cast

from rules.dice.source import DiceRoller, DiceSelector
from rules.dice.throws import Successes, Throw
from rules.engine.facts import Check
from rules.engine.questions import Answer, Question
from rules.world.character import Character

R = TypeVar("R")
Luck = defaultdict[Hashable, float]
"""How far each kind of roll fell from its mean."""


class _SimulatedDice(DiceRoller):
    """Dice that record only their deviation from the mean, in `luck` under `kind`."""

    def __init__(self, generator: Random, luck: Luck, kind: Hashable) -> None:
        super().__init__(lambda sides, _role: self.face(sides))
        self._random, self._luck, self._kind = generator.random, luck, kind
        self._above_average = 0.0

    def face(self, sides: int) -> int:
        face = int(self._random() * sides) + 1
        self._above_average += face - (sides + 1) / 2
        return face

    def throw(self, throw: Throw[R], role: str = "") -> R:
        self._above_average = 0
        result, _ = throw.roll(self.face)
        if isinstance(throw, Successes):
            self._above_average = cast(int, result) - throw.mean
        self._luck[self._kind, role] += self._above_average
        return result

    def drop(self, choice: DiceSelector, *, among_last: int) -> None:
        pass


class AutoResponder:
    """A `Responder` that throws seeded dice, and gives the default answer to every question."""

    wants_messages = False

    def __init__(self, generator: Random, luck: Luck) -> None:
        self._generator, self._luck = generator, luck
        self._rollers: dict[Hashable, _SimulatedDice] = {}
        self._rolling = ""

    def begin_check(self, thrower: Character | None, check: Check, *, prompt: bool) -> Check:
        self._rolling = check.roll.tag
        return check

    def roller_for(self, thrower: Character | None) -> DiceRoller:
        kind = thrower and thrower.role, self._rolling
        if kind not in self._rollers:
            self._rollers[kind] = _SimulatedDice(self._generator, self._luck, kind)
        return self._rollers[kind]

    def draw_number(self, among: int) -> int:
        return int(self._generator.random() * among) + 1

    def has_real_dice(self, thrower: Character | None) -> bool:
        return False

    def answer(self, asked: str, question: Question) -> Answer:
        return question.suggestion()
