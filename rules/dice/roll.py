"""A roll of a game: its parameters are its fields, and its rule is `play`."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache
from typing import Annotated, Any, ClassVar, NamedTuple, Self, TypeVar, cast

from pydantic import Field, ValidationError

from rules.core.model import Tagged
from rules.core.phrase import Phrase, Text, msg
from rules.core.refusal import Refusal
from rules.dice.enumeration import enumerate_odds
from rules.dice.odds import Odds, Outcome, outcome
from rules.dice.parameters import Parameter, describe_field, unknown_parameter
from rules.dice.source import Dice
from rules.dice.typed_dice import check_typed_dice

ATTACKER = "dice.die.attacker"
DEFENDER = "dice.die.defender"

PoolSize = Annotated[int, Field(ge=0, le=100, examples=[5], description="How many dice are thrown")]
Required = Annotated[int, Field(ge=0, le=100, examples=[3], description="The successes needed")]
AttackerPool = Annotated[PoolSize, Field(description="The attacker's dice")]
DefenderPool = Annotated[PoolSize, Field(examples=[4], description="The defender's dice")]


def contest(attacker: int, defender: int) -> Outcome:
    """The attacker's margin of successes, which wins only above zero."""
    return outcome(attacker - defender, success=attacker > defender, tie=attacker == defender)


class Variant(NamedTuple):
    """The same roll with one of the game's options taken or dropped."""

    label: Phrase
    roll: "Roll"


class Roll(Tagged):
    """Its tag is `system.name`. A parameter with no default gives a typical value in `examples`."""

    events: ClassVar[tuple[str, ...]] = ("success",)
    """What can happen. Charts mark the first."""
    is_feared: ClassVar[bool] = False
    """Whether the first event is bad for whoever rolls."""
    goal: ClassVar[str | None] = None
    """The parameter that sets the difficulty, which a GM may hide."""
    goal_text: ClassVar[str] = "roll.against"
    """The text key that displays the difficulty. It receives the value as `goal`."""

    @abstractmethod
    def play(self, dice: Dice) -> Outcome: ...

    @property
    def kind(self) -> "RollKind":
        return kind_of(type(self))

    @property
    def arguments(self) -> Mapping[str, Any]:
        """The value of each parameter."""
        return vars(self)

    @property
    def event_labels(self) -> Mapping[str, Text]:
        """The names of the events that the catalogue does not name."""
        return {}

    @property
    def can_succeed(self) -> bool:
        return "success" in self.events and (self.goal is None or self.arguments[self.goal] is not None)

    def goal_phrase(self, goal: int) -> Phrase | None:
        """How the difficulty is shown beside the roll's title."""
        return msg(self.goal_text, goal=goal)

    def odds(self) -> Odds:
        """A roll that overrides this for speed has a test that it equals the enumeration."""
        return enumerate_odds(self.play, self.events)

    def chance(self, event: str) -> Fraction:
        """The chance of one event."""
        events = self.odds().events
        if event not in events:
            message = "With these parameters, the roll has no event '{name}'. It has: {events}."
            raise Refusal("unknown_event", message, name=event, events=", ".join(events) or "—")
        return events[event]

    def variants(self) -> list[Variant]:
        """The options whose effect on the first event is worth showing before the roll."""
        return []

    def remarks(self) -> list[Phrase]:
        """Other figures worth showing before the roll, such as the mean damage."""
        return []

    def blind(self, parameters: Iterable[str]) -> Self:
        """Hide some parameters by resetting each to its default, or to its typical value."""
        fields = {name: type(self).model_fields[name] for name in parameters}
        typical = {name: f.examples[0] for name, f in fields.items() if f.is_required() and f.examples}
        return self.but(**{name: typical.get(name, f.default) for name, f in fields.items()})


AnyRoll = TypeVar("AnyRoll", bound=Roll)


@dataclass(frozen=True)
class RollKind:
    """A roll before its parameters have values: what forms, addresses and commands need to know of it."""

    system: str
    name: str
    description: str
    events: tuple[str, ...]
    goal: str | None
    parameters: Mapping[str, Parameter]
    create: Callable[[Mapping[str, Any]], Roll]
    title: Text
    value_name: Text
    """What its value is called, such as "total" or "successes"."""
    parameter_names: Mapping[str, Text]
    event_labels: Mapping[str, Text] = field(default_factory=dict)

    def parameter(self, name: str) -> Parameter:
        if name not in self.parameters:
            raise unknown_parameter(name, self.parameters)
        return self.parameters[name]

    def build(self, values: Mapping[str, object]) -> Roll:
        """Build a roll from Python values, or from the strings of a command line or a URL."""
        try:
            roll = self.create({name: self.parameter(name).read(value) for name, value in values.items()})
        except ValidationError as error:
            raise Refusal.of(error) from None
        check_typed_dice(None, roll)
        return roll


@cache
def kind_of(roll: type[Roll]) -> RollKind:
    system, _, name = roll.tag.partition(".")
    return RollKind(
        system=system,
        name=name,
        description=roll.__doc__ or "",
        events=roll.events,
        goal=roll.goal,
        parameters={key: describe_field(key, one) for key, one in roll.model_fields.items()},
        create=roll.model_validate,
        title=msg(f"{system}.roll.{name}"),
        value_name=msg(f"odds.value.{system}.{name}"),
        parameter_names={key: msg(f"{system}.parameter.{key}") for key in roll.model_fields},
    )


def build(roll: type[AnyRoll], values: Mapping[str, object]) -> AnyRoll:
    return cast(AnyRoll, kind_of(roll).build(values))


def spelt_arguments(roll: Roll) -> dict[str, str]:
    """The strings from which `build` rebuilds this roll, leaving out default values."""
    return {
        name: str(value).lower() if isinstance(value, bool) else str(value)
        for name, parameter in roll.kind.parameters.items()
        if (value := roll.arguments[name]) != parameter.default
    }
