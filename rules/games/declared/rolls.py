"""A roll as a game file declares it, and the `Roll` that plays any such declaration."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import lru_cache, partial
from itertools import compress
from typing import Annotated, Self

from pydantic import AfterValidator, Field, StrictBool, StrictInt, model_validator

from rules.core.model import Model
from rules.core.phrase import Name, Phrase, Text, msg
from rules.core.refusal import Refusal, located
from rules.dice import notation
from rules.dice.notation.distribution import TAIL_ONE_IN
from rules.dice.notation.tree import Node as Throw
from rules.dice.odds import Odds, Outcome
from rules.dice.parameters import Parameter, ParameterKind, quoted, unknown_parameter
from rules.dice.roll import Roll, RollKind
from rules.dice.source import Dice
from rules.dice.throws import role_of_named_die
from rules.formulas import DiceFormula, Formula
from rules.formulas.hand import Hand
from rules.formulas.parser import NAME
from rules.formulas.throwing import chances_of, results
from rules.formulas.tree import Node, Variable, simplify
from rules.games.declared.fields import ShortName, name_or_key

DECLARED = "declared"
"""The system of every roll that a file declares."""

VALUE = "value"
"""What a roll's events call its value."""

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
    name: ShortName | None = None
    parameters: dict[Key, Argument] = Field({}, max_length=30)
    """Each with its default."""
    dice: dict[Key, DiceFormula] = Field(min_length=1, max_length=10)
    value: Formula
    events: dict[Key, Formula] = Field({}, max_length=20)
    difficulty: Key | None = None
    """The parameter that the GM sets, and may hide."""
    labels: dict[Key, ShortName] = Field({}, max_length=60)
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
                event.check([*self.parameters, VALUE], throws=self.dice)
                self.with_value(event)
        if self.difficulty is not None and self.difficulty not in self.parameters:
            with located("difficulty"):
                raise unknown_parameter(self.difficulty, self.parameters)
        return self

    def with_value(self, event: Formula) -> Formula:
        """With `@value` written out, so that the limit on a formula's length still bounds the work."""
        if VALUE in self.parameters or VALUE in self.dice:
            return event
        return _written_out(event, self.value)

    def label(self, key: str) -> Name:
        return name_or_key(self.labels.get(key), key)

    @property
    def event_labels(self) -> dict[str, Text]:
        """The catalogue names `success`, unless the author does."""
        return {
            event: self.label(event) for event in self.events if event in self.labels or event != "success"
        }

    def alone(self) -> "RollRule":
        """Without a subclass's fields, which neither the journal nor an address needs."""
        return RollRule.unchecked({field: getattr(self, field) for field in RollRule.model_fields})

    def kind(self, key: str) -> RollKind:
        title = name_or_key(self.name, key)
        return RollKind(
            system=DECLARED,
            name=key,
            description=str(title),
            events=tuple(self.events),
            goal=self.difficulty,
            parameters={
                name: _parameter(name, str(self.label(name)), default)
                for name, default in self.parameters.items()
            },
            create=lambda values: self.roll(_checked(values)),
            title=title,
            value_name=self.labels.get("value") or msg("odds.value.declared.roll"),
            parameter_names={name: self.label(name) for name in self.parameters},
            event_labels=self.event_labels,
        )

    def roll(self, values: Mapping[str, int] = {}) -> "DeclaredRoll":
        """Missing parameters take their defaults."""
        for key in values.keys() - self.parameters.keys():
            raise unknown_parameter(key, self.parameters)
        return DeclaredRoll.unchecked({"rule": self.alone(), "values": {**self.parameters, **values}})


@lru_cache(maxsize=1024)
def _written_out(event: Formula, value: Formula) -> Formula:
    return Formula(NAME.sub(lambda found: f"({value})" if found[1] == VALUE else found[0], event))


def kinds_of(rules: Mapping[str, RollRule]) -> dict[str, RollKind]:
    return {key: rule.kind(key) for key, rule in rules.items()}


def _parameter(name: str, description: str, default: int) -> Parameter:
    if isinstance(default, bool):
        return Parameter(name, ParameterKind.BOOLEAN, description, False, default, default)
    return Parameter(
        name, ParameterKind.INTEGER, description, False, default, default, -LARGEST_ARGUMENT, LARGEST_ARGUMENT
    )


def _checked(values: Mapping[str, int]) -> Mapping[str, int]:
    for name, value in values.items():
        if abs(value) > LARGEST_ARGUMENT:
            message = "{label} must be from {low} to {high}."
            raise Refusal("out_of_bounds", message, label=name, low=-LARGEST_ARGUMENT, high=LARGEST_ARGUMENT)
    return values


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
    def kind(self) -> RollKind:
        return self.rule.kind("roll")

    @property
    def arguments(self) -> Mapping[str, int]:
        return self.values

    @property
    def event_labels(self) -> Mapping[str, Text]:
        return self.rule.event_labels

    def goal_phrase(self, goal: int) -> Phrase | None:
        """By its own name, since it may be a penalty or a number of successes. A penalty of 0 is left out."""
        if not (self.goal and (goal or self.rule.parameters[self.goal])):
            return None
        return msg("odds.named_goal", name=self.rule.label(self.goal), goal=goal)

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

        formulas = self.rule.value, *map(self.rule.with_value, self.rule.events.values()), *extra
        return [simplify(formula.tree, lookup) for formula in formulas]

    def _throw(self, name: str) -> Throw:
        return notation.parse(self.rule.dice[name].notation(self.values))

    def _hand(self, dice: Dice, name: str) -> Hand:
        role = role_of_named_die(self.rule.label(name)) if len(self.rule.dice) > 1 else ""
        return Hand.thrown(self._throw(name), dice, role)
