"""A roll as a game file declares it, and the `Roll` that plays any such declaration."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import partial
from itertools import compress
from typing import Annotated, Self

from pydantic import AfterValidator, Field, StrictBool, StrictInt, model_validator

from rules.core.model import Model
from rules.core.phrase import Name, Text
from rules.core.refusal import Refusal, located
from rules.core.typed_text import Label
from rules.dice import notation
from rules.dice.notation.distribution import TAIL_ONE_IN
from rules.dice.notation.tree import Node as Throw
from rules.dice.odds import Odds, Outcome
from rules.dice.parameters import quoted, unknown_parameter
from rules.dice.roll import Roll
from rules.dice.source import Dice
from rules.dice.throws import role_of_named_die
from rules.formulas import DiceFormula, Formula
from rules.formulas.hand import Hand
from rules.formulas.throwing import chances_of, results
from rules.formulas.tree import Node, Variable, simplify

LONGEST_KEY = 40
LARGEST_ARGUMENT = 10**6


def _check_key(key: str) -> str:
    if not (key.replace("_", "a").isalnum() and key.isidentifier() and len(key) <= LONGEST_KEY):
        message = "'{name}' cannot be a key. Use up to {limit} letters, digits and _, starting with a letter."
        raise Refusal("bad_key", message, name=quoted(key), limit=LONGEST_KEY)
    return key


Key = Annotated[str, AfterValidator(_check_key)]
"""What formulas, commands and addresses call a thing."""
Argument = StrictBool | Annotated[StrictInt, Field(ge=-LARGEST_ARGUMENT, le=LARGEST_ARGUMENT)]


class RollRule(Model):
    name: Label | None = None
    parameters: dict[Key, Argument] = Field({}, max_length=30)
    """Each with its default."""
    dice: dict[Key, DiceFormula] = Field(min_length=1, max_length=10)
    value: Formula
    events: dict[Key, Formula] = Field({}, max_length=20)
    difficulty: Key | None = None
    """The parameter that the GM sets, and may hide."""
    labels: dict[Key, Label] = Field({}, max_length=60)
    """What people call the parameters, the throws, the events and the `value`."""

    @model_validator(mode="after")
    def _check_names(self) -> Self:
        for key, throw in self.dice.items():
            with located("dice", key):
                if key in self.parameters:
                    raise Refusal(
                        "throw_and_parameter", "'{name}' is both a throw and a parameter.", name=key
                    )
                throw.check(self.parameters)
        with located("value"):
            self.value.check(self.parameters, throws=self.dice)
        for key, event in self.events.items():
            with located("events", key):
                event.check(self.parameters, throws=self.dice)
        if self.difficulty is not None and self.difficulty not in self.parameters:
            with located("difficulty"):
                raise unknown_parameter(self.difficulty, self.parameters)
        return self

    def label(self, key: str) -> Name:
        return self.labels.get(key) or key.replace("_", " ")

    def roll(self, values: Mapping[str, int] = {}) -> "DeclaredRoll":
        """Missing parameters take their defaults."""
        for key in values.keys() - self.parameters.keys():
            raise unknown_parameter(key, self.parameters)
        # A subclass's fields are left behind, since the journal stores this rule with every roll.
        rule = RollRule.unchecked({field: getattr(self, field) for field in RollRule.model_fields})
        return DeclaredRoll.unchecked({"rule": rule, "values": {**self.parameters, **values}})


class DeclaredRoll(Roll):
    """It holds its own rule, so that the journal reads the same after the game has changed."""

    tag = "declared.roll"

    rule: RollRule
    values: dict[str, bool | int]
    """One for each parameter."""

    def __hash__(self) -> int:
        return hash(
            (self.rule.value, *self.rule.dice.values(), *self.rule.events.items(), *self.values.items())
        )

    @property
    def events(self) -> tuple[str, ...]:  # type: ignore[override]
        return tuple(self.rule.events)

    @property
    def goal(self) -> str | None:  # type: ignore[override]
        return self.rule.difficulty

    @property
    def arguments(self) -> Mapping[str, int]:
        return self.values

    @property
    def event_labels(self) -> Mapping[str, Text]:
        return {event: self.rule.label(event) for event in self.events}

    def blind(self, parameters: Iterable[str]) -> Self:
        return self.but(values=self.values | {key: self.rule.parameters[key] for key in parameters})

    def play(self, dice: Dice) -> Outcome:
        return self.read(dice, {})[0]

    def read(self, dice: Dice, extra: Mapping[str, Formula]) -> tuple[Outcome, dict[str, int]]:
        """Plays the roll, and then works out more formulas on the same throws."""
        value, *others = results(self._formulas(*extra.values()), partial(self._hand, dice))
        happened = frozenset(compress(self.events, others))
        return Outcome(value, happened), dict(zip(extra, others[len(self.events) :], strict=True))

    def odds(self) -> Odds:
        by_result, explodes = chances_of(self._formulas(), self._throw)
        events = dict.fromkeys(self.events, Fraction())
        distribution: dict[int, Fraction] = defaultdict(Fraction)
        marked: dict[int, Fraction] = defaultdict(Fraction)
        for (value, *happened), chance in sorted(by_result.items()):
            distribution[value] += chance
            for event, is_true in zip(self.events, happened, strict=True):
                events[event] += chance if is_true else 0
            if any(happened[:1]):
                marked[value] += chance
        mean = float(sum(value * chance for value, chance in distribution.items()))
        tail = Fraction()
        while explodes and (tail + distribution[last := next(reversed(distribution))]) * TAIL_ONE_IN < 1:
            tail += distribution.pop(last)
            marked.pop(last, None)
        return Odds(events, dict(distribution), tail, mean, dict(marked))

    def _formulas(self, *extra: Formula) -> list[Node]:
        """The value and then the events, with the parameters filled in."""

        def lookup(variable: Variable) -> int | None:
            return int(self.values[variable.name]) if variable.name in self.values else None

        formulas = self.rule.value, *self.rule.events.values(), *extra
        return [simplify(formula.tree, lookup) for formula in formulas]

    def _throw(self, name: str) -> Throw:
        return notation.parse(self.rule.dice[name].notation(self.values))

    def _hand(self, dice: Dice, name: str) -> Hand:
        role = role_of_named_die(self.rule.label(name)) if len(self.rule.dice) > 1 else ""
        return Hand.thrown(self._throw(name), dice, role)
