"""The public way in: any roll by its system, its name and its parameters."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches

from pydantic import ValidationError

from rules.dice.odds import Odds
from rules.dice.source import Cup, random_faces
from rules.dice.throws import Die
from rules.oltree import rolls as oltree
from rules.refusal import Refusal
from rules.rolls import Roll

SYSTEMS: dict[str, Sequence[type[Roll]]] = {"oltree": oltree.ROLLS}


@dataclass(frozen=True)
class Result:
    value: int
    events: frozenset[str]
    dice: tuple[Die, ...]


def _nearest(name: str, valid: Iterable[str]) -> str:
    return get_close_matches(name, list(valid), n=1, cutoff=0)[0]


def find(system: str, name: str, parameters: Mapping[str, object]) -> Roll:
    if system not in SYSTEMS:
        message = "Unknown system '{name}'. Did you mean '{nearest}'?"
        raise Refusal("unknown_system", message, name=system, nearest=_nearest(system, SYSTEMS))
    rolls = {kind.tag.partition(".")[2]: kind for kind in SYSTEMS[system]}
    if name not in rolls:
        message = "Unknown roll '{name}'. Did you mean '{nearest}'?"
        raise Refusal("unknown_roll", message, name=name, nearest=_nearest(name, rolls))
    try:
        return rolls[name].model_validate(parameters)
    except ValidationError as error:
        raise Refusal.of(error) from None


def odds(system: str, roll: str, /, **parameters: object) -> Odds:
    """The exact odds of a roll."""
    return find(system, roll, parameters).odds()


def roll(
    system: str,
    roll: str,
    /,
    *,
    faces: Sequence[int] | None = None,
    seed: int | None = None,
    **parameters: object,
) -> Result:
    """Make a roll: at random, from a seed, or from the faces of real dice."""
    called = iter(faces or ())
    cup = Cup(random_faces(seed) if faces is None else lambda _sides, _role: next(called))
    value, events = find(system, roll, parameters).play(cup)
    return Result(value, events, tuple(cup.thrown))
