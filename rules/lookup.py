"""The public entry points: find, roll or compute the odds of any roll by system and name."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from os import PathLike, fspath

from rules.core.refusal import Refusal
from rules.dice import display
from rules.dice.notation import expression as notation
from rules.dice.odds import Odds
from rules.dice.parameters import nearest, quoted, whole_number
from rules.dice.roll import Roll, RollKind, build, kind_of
from rules.dice.source import DiceRoller, EnteredFaces, random_faces
from rules.dice.throws import Die
from rules.games.aossyale import rolls as aossyale
from rules.games.declared.game_file import read_file, read_game
from rules.games.declared.rolls import kinds_of
from rules.games.declared.templates import TEMPLATES, template_source
from rules.games.oltree import rolls as oltree
from rules.games.praedonis import rolls as praedonis
from rules.games.runeterra import rolls as runeterra
from rules.games.soulstack import rolls as soulstack

NOTATION = "dice"
"""The system name for dice notation, where an expression takes the place of the roll's name."""

SYSTEMS: dict[str, Sequence[type[Roll]]] = {
    "aossyale": aossyale.ROLLS,
    "oltree": oltree.ROLLS,
    "praedonis": praedonis.ROLLS,
    "runeterra": runeterra.ROLLS,
    "soulstack": soulstack.ROLLS,
    NOTATION: notation.ROLLS,
}

# Fill the cache on import, or the first call would spend as long on this as on the odds.
kind_of(notation.Expression)


@dataclass(frozen=True)
class Result:
    """A roll that was made, with every die that fell."""

    value: int
    events: frozenset[str]
    dice: tuple[Die, ...]

    def _repr_html_(self) -> str:
        return display.result_html(self.value, self.events, self.dice)


@cache
def shipped_rolls(system: str) -> Mapping[str, RollKind]:
    """The rolls of a game or a template, by name. It reads no file of the user's, so a URL may name it."""
    if system in SYSTEMS:
        return {kind.name: kind for kind in map(kind_of, SYSTEMS[system])}
    if system not in TEMPLATES:
        message = "Unknown system '{name}'. Did you mean '{nearest}'?"
        guess = nearest(system, [*SYSTEMS, *TEMPLATES])
        raise Refusal("unknown_system", message, name=quoted(system), nearest=guess)
    return kinds_of(read_game(template_source(system)).rolls)


def rolls_of(system: str | PathLike[str]) -> Mapping[str, RollKind]:
    """The rolls of a game, of a template or of a game file, by name."""
    if isinstance(system, PathLike) or (isinstance(system, str) and system.lower().endswith(".toml")):
        return kinds_of(read_file(fspath(system)).rolls)
    return shipped_rolls(system)


def no_rolls() -> Refusal:
    return Refusal("no_rolls", "This game declares no roll.")


def find(system: str | PathLike[str], name: str, parameters: Mapping[str, object]) -> Roll:
    """Build a roll from Python values, or from the strings of a command line or a URL."""
    rolls = rolls_of(system)
    if name in rolls:
        return rolls[name].build(parameters)
    if system == NOTATION:
        if "expression" in parameters:
            raise Refusal("given_twice", "{field} is given twice.", field="expression")
        return build(notation.Expression, {"expression": name, **parameters})
    if not rolls:
        raise no_rolls()
    message = "Unknown roll '{name}'. Did you mean '{nearest}'?"
    raise Refusal("unknown_roll", message, name=quoted(name), nearest=nearest(name, rolls))


def make(chosen: Roll, *, faces: Iterable[object] | None = None, seed: object = None) -> Result:
    """Roll an already built `Roll`. The faces and the seed may be strings."""
    if faces is None:
        roller = DiceRoller(random_faces(None if seed is None else whole_number("seed", seed)))
        return Result(*chosen.play(roller), tuple(roller.thrown))
    if seed is not None:
        raise Refusal("faces_with_seed", "Give faces or a seed, not both: real dice need no seed.")
    if isinstance(faces, str | bytes) or not isinstance(faces, Iterable):
        message = "faces must be a list of numbers, such as [6, 4, 1], not '{value}'."
        raise Refusal("faces_not_a_list", message, value=quoted(faces))
    entered = EnteredFaces([whole_number("face", face) for face in faces])
    roller = DiceRoller(entered)
    value, events = chosen.play(roller)
    entered.check_all_used()
    return Result(value, events, tuple(roller.thrown))


def odds(system: str | PathLike[str], roll: str, /, **parameters: object) -> Odds:
    """The exact odds of a roll.

    >>> odds("aossyale", "test", dice=6, required=3).events["success"]
    Fraction(21, 32)
    """
    return find(system, roll, parameters).odds()


def roll(
    system: str | PathLike[str],
    roll: str,
    /,
    *,
    faces: Sequence[int] | None = None,
    seed: int | None = None,
    **parameters: object,
) -> Result:
    """Make a roll: at random, from a seed, or from the faces of real dice.

    >>> roll("dice", "4d6kh3", faces=[6, 1, 4, 5]).value
    15
    """
    return make(find(system, roll, parameters), faces=faces, seed=seed)
