"""What each move does on average, found by playing the real action on copies of the characters.

A file can say anything, so no formula is read here. The dice are fixed, which makes the result a pure
function of the game and of the two sheets.
"""

from collections.abc import Iterator
from enum import Enum, auto
from functools import cache, lru_cache
from itertools import count
from random import Random
from statistics import fmean
from typing import NamedTuple

from rules.core.model import cache_by_identity
from rules.core.refusal import Refusal
from rules.dice.source import DiceRoller
from rules.engine.context import ActionContext
from rules.engine.facts import Check
from rules.engine.game import AnyGame
from rules.engine.questions import Answer, Question
from rules.games.declared.choices import is_for, options_before, possible_picks
from rules.games.declared.declaration import ActionRule, Declaration, End, Hindrance, Subject
from rules.games.declared.health import hindrances, is_down, shown_gauges
from rules.games.declared.perform import Perform, PerformOn
from rules.games.declared.settings import DeclaredSettings
from rules.games.declared.sheet import DeclaredSheet
from rules.games.declared.values import Values, values_of
from rules.world.character import Character, Condition
from rules.world.world import Party, World

TRIALS = 20
MOST_MOVES = 40
RESERVE_PRICE = 0.25
"""What emptying a gauge such as mana costs, as a share of its owner's health."""
TURN_WORTH = 0.3
"""What it is worth to take a combatant out of the fight or bring them back, as a share of their health."""
ACTOR, TARGET = "actor", "target"


class Aim(Enum):
    OPPONENT = auto()
    SELF = auto()
    HURT_ALLY = auto()
    FALLEN_ALLY = auto()


class Move(NamedTuple):
    action: Perform
    """Between `ACTOR` and `TARGET`."""
    amounts: tuple[int, ...]
    """The health that each trial took from an opponent, or gave to an ally."""
    extra: float
    """The mean worth of all else, in points of health: turns won, less what the actor lost or spent."""


class Health(NamedTuple):
    """Over all the gauges that keep a character standing."""

    left: int
    full: int
    reserves: float
    """The other gauges, each counted as the share that is left."""
    acts: bool


@cache_by_identity
def health_of(values: Values) -> Health:
    game, gauges, stands = values.game, shown_gauges(values), not is_down(values)
    others = {key for key, one in game.gauges.items() if game.end_of(key) is End.NOTHING and not one.overflow}
    vital = [gauge for key, gauge in gauges.items() if key not in others]
    return Health(
        left=sum(gauge.left for gauge in vital) if stands else 0,
        full=sum(gauge.maximum for gauge in vital),
        reserves=sum(gauge.left / gauge.maximum for key, gauge in gauges.items() if key in others),
        acts=stands and Hindrance.NO_TURN not in hindrances(values),
    )


@cache_by_identity
def stand_in(character: Character) -> str:
    """The character as JSON, unharmed and nameless, so that one set of trials serves a whole fight."""
    keys = sorted({one.key for one in character.conditions.values() if one.key})
    return Character(
        id=ACTOR,
        name=ACTOR,
        role=character.role,
        sheet=character.sheet.but(harm={}, xp=0, texts={}),
        items={id_: item.but(quantity=1) for id_, item in character.items.items() if item.key},
        conditions={key: Condition(name=ACTOR, key=key) for key in keys},
    ).model_dump_json()


@lru_cache(maxsize=4096)
def moves(game: AnyGame, source: str, actor: str, target: str, aim: Aim) -> list[Move]:
    """`actor` and `target` come from `stand_in`. A move that the rules refuse is left out."""
    settings = DeclaredSettings(source=source)
    own = _staged(actor, ACTOR, settings.game, Aim.HURT_ALLY if aim is Aim.SELF else Aim.OPPONENT)
    other = own if aim is Aim.SELF else _staged(target, TARGET, settings.game, aim)
    world, found = World(settings, Party(), {own.id: own, other.id: other}, {}), []
    for action, _ in zip(_candidates(own, other, settings.game, aim), range(MOST_MOVES), strict=False):
        try:
            ends = [_play(game, world, action, trial) for trial in range(TRIALS)]
        except Refusal:
            continue
        amounts, extras = zip(*(_gain(world, end, settings.game, other.id, aim) for end in ends), strict=True)
        found.append(Move(action, amounts, fmean(extras)))
    return found


def _staged(stand_in: str, id_: str, game: Declaration, aim: Aim) -> Character:
    """With every gauge at its best, but for the health of an ally who needs care."""
    character = Character.model_validate_json(stand_in).but(id=id_)
    harm = dict.fromkeys(game.gauges, 0)
    if aim is not Aim.OPPONENT:
        health, *_ = gauges = shown_gauges(values_of(character, game))
        harm |= {key: one.maximum for key, one in gauges.items() if game.fight and key == game.fight.gauge}
        harm[health] = gauges[health].maximum - (aim is Aim.HURT_ALLY)
    return character.but(sheet=character.sheet_as(DeclaredSheet).but(harm=harm))


def _suits(action: ActionRule, aim: Aim) -> bool:
    """What is free and has no target, such as a short rest, is not meant for a fight."""
    effects = action.effects.values()
    if aim is Aim.OPPONENT:
        hostile = (one.harm or one.condition or one.roll for one in effects if one.on is Subject.TARGET)
        return action.is_attack or any(hostile)
    reaches = action.has_target or (aim is Aim.SELF and bool(action.cost or action.consumes))
    return reaches and not action.is_attack and any(one.restore or one.cures for one in effects)


def _candidates(actor: Character, target: Character, game: Declaration, aim: Aim) -> Iterator[Perform]:
    """An option that costs nothing, such as advantage, is the GM's to grant."""
    for key, action in game.actions.items():
        if is_for(action, actor) and _suits(action, aim):
            paid = [name for name, option in options_before(actor, game, key).items() if option.cost]
            for picks in possible_picks(values_of(actor, game), action):
                for taken in ({}, *({name: 1} for name in paid)):
                    move = Perform(actor=actor.id, action=key, picks=picks, taken=taken)
                    yield PerformOn(**dict(move), target=target.id) if action.has_target else move


def _play(game: AnyGame, world: World, action: Perform, trial: int) -> World:
    ctx: ActionContext[DeclaredSettings] = ActionContext(game, world, _EvenDice(trial), "trial")
    ctx.follow_up(action)
    while ctx.follow_ups:
        ctx.follow_ups.pop(0).run(ctx)
    return ctx.world


def _gain(start: World, end: World, game: Declaration, target: str, aim: Aim) -> tuple[int, float]:
    own, own_after, other, other_after = (
        health_of(values_of(world.characters[id_], game)) for id_ in (ACTOR, target) for world in (start, end)
    )
    sign = -1 if aim is Aim.OPPONENT else 1
    extra = RESERVE_PRICE * own.full * (own_after.reserves - own.reserves)
    extra += 0 if aim is Aim.SELF else own_after.left - own.left
    # An opponent who falls is already counted in the damage.
    if other_after.left:
        extra += sign * TURN_WORTH * other.full * (other_after.acts - other.acts)
    return sign * (other_after.left - other.left), extra


@cache
def _spread(die: int) -> list[float]:
    return [(n + 0.5) / TRIALS for n in Random(die).sample(range(TRIALS), TRIALS)]


class _EvenDice:
    """A `Responder` whose nth die covers its faces evenly over the trials, so that few trials are enough."""

    wants_messages = False

    def __init__(self, trial: int) -> None:
        self._shares = (_spread(die)[trial] for die in count())

    def draw_number(self, among: int) -> int:
        return int(next(self._shares) * among) + 1

    def roller_for(self, thrower: Character | None) -> DiceRoller:
        return DiceRoller(lambda sides, _role: self.draw_number(sides))

    def begin_check(self, thrower: Character | None, check: Check, *, prompt: bool) -> Check:
        return check

    def has_real_dice(self, thrower: Character | None) -> bool:
        return False

    def answer(self, asked: str, question: Question) -> Answer:
        return question.suggestion()
