"""How a sensible fighter plays in a simulated fight, and what the fight costs."""

from functools import lru_cache

from rules.core.model import cache_by_identity
from rules.core.phrase import msg
from rules.dice.roll import Roll
from rules.engine.action import CharacterAction
from rules.engine.tactics import Cost, Tactics, Turn
from rules.games.praedonis.attack import Strike
from rules.games.praedonis.boosts import AGAIN, RerollChoice, tokens
from rules.games.praedonis.defence import Stance
from rules.games.praedonis.defence_choice import DefenceChoice, DefenceOption, Hit, allowed_defences
from rules.games.praedonis.health import Rescue
from rules.games.praedonis.opposed_checks import HELD, Oppose, Stake
from rules.games.praedonis.play_rolls import Attack, Contest
from rules.games.praedonis.scores import HeldWeapon, Scores, total
from rules.games.praedonis.settings import PraedonisContext
from rules.games.praedonis.sheet import Adventurer, Fighter
from rules.world.character import Character, Role

GOOD_CHANCE = 0.5
"""The least gain for which a fighter spends a token on a reroll, or a turn on a rescue."""
TOKENS_KEPT = 2
"""Tokens are worth most on rerolls and defences, so only those beyond these boost an attack."""


class GoodPlay(Tactics):
    """Rescues, or else strikes or wrestles, whichever brings the target down sooner."""

    def action(self, ctx: PraedonisContext, turn: Turn) -> CharacterAction:
        if rescue := _rescue(ctx, turn):
            return rescue
        actor, target = turn.actor.id, turn.opponents[0].id
        mine, theirs = Scores.at(ctx, actor), Scores.at(ctx, target)
        weapon, damage = _best_weapon(mine, theirs)
        if stake := _wrestling(mine, theirs, damage, len(turn.allies)):
            return Oppose(actor=actor, opponent=target, stake=stake)
        return Strike(actor=actor, target=target, weapon=weapon, outdo=tokens(ctx, actor) > TOKENS_KEPT)

    def decide(self, ctx: PraedonisContext, who: str, situation: object, default: str) -> str:
        if isinstance(situation, RerollChoice):
            return AGAIN if situation.gain >= GOOD_CHANCE else default
        assert isinstance(situation, DefenceChoice)
        options = [*situation.plain, *(situation.boosted if situation.hit.fells else [])]
        return min(options, key=_net_loss).key if options else default


@lru_cache(maxsize=1024)
def _mean_damage(dice: int, points: int, armour: int) -> float:
    return Attack(dice=dice, points=points, armour=armour).mean_damage()


def _damage(attacker: Scores, held: HeldWeapon, target: Scores) -> float:
    dice = attacker.value(*held.handling.stats)
    return _mean_damage(dice, held.points, target.armour.value)


@cache_by_identity
def _best_weapon(mine: Scores, theirs: Scores) -> tuple[str, float]:
    """Its key, and its mean damage once the target has defended."""

    def through(held: HeldWeapon) -> float:
        mean = _damage(mine, held, theirs)
        hit = Hit(mine, held, theirs, max(1, round(mean)))
        return mean * min((one.expected / hit.damage for one in allowed_defences(hit)), default=1)

    damages = {key: through(held) for key, held in mine.held_weapons.items()}
    return max(damages.items(), key=lambda pair: (pair[1], pair[0] == mine.wielded))


def _net_loss(defence: DefenceOption) -> float:
    """The mean damage taken, less what a riposte deals back."""
    hit = defence.hit
    is_riposte = defence.stance is Stance.RIPOSTE
    dealt = defence.chance * _damage(hit.defender, hit.defender.held, hit.attacker) if is_riposte else 0
    return defence.expected - dealt


@lru_cache(maxsize=1024)
def _contest(dice: int, against: int) -> tuple[float, float]:
    """The chance to win, and the mean margin with a loss counted as 0."""
    won = {margin: float(p) for margin, p in Contest(attacker=dice, defender=against).odds().marked.items()}
    return sum(won.values()), sum(margin * chance for margin, chance in won.items())


@cache_by_identity
def _wrestling(mine: Scores, theirs: Scores, damage: float, allies: int) -> Stake | None:
    """The hold, knock-out or stranglehold that would beat a strike of this mean damage, if any."""

    def odds(stake: Stake) -> tuple[float, float]:
        return _contest(total(stake.pool(mine, leads=True)), total(stake.pool(theirs, leads=False)))

    hp, (grip, margin) = theirs.sheet.hp(mine.rules), odds(Stake.STRANGLE)
    worths = {Stake.KNOCKOUT: odds(Stake.KNOCKOUT)[0] * hp}
    worths[Stake.STRANGLE] = grip * mine.rules.strangle_damage + margin
    best = max(worths, key=worths.__getitem__)
    if worths[best] <= damage or HELD not in mine.rules.conditions:
        return None
    if HELD in theirs.conditions:
        return best
    share = hp / allies
    return Stake.HOLD if damage * (1 / odds(Stake.HOLD)[0] + share / worths[best]) < share else None


@lru_cache(maxsize=64)
def _chance(roll: Roll) -> float:
    return float(roll.chance("success"))


def _rescue(ctx: PraedonisContext, turn: Turn) -> Rescue | None:
    """The dying come first, then those who can get up and fight. Foes leave their fallen."""
    if turn.actor.role is Role.FOE:
        return None
    down = [one for one in turn.allies if one.sheet_as(Fighter).is_down(ctx.settings)]
    if not down:
        return None
    patient = min(down, key=lambda one: one.sheet_as(Fighter).hp(ctx.settings) > 0)
    rescue = Rescue(actor=turn.actor.id, patient=patient.id)
    return rescue if _chance(rescue.check(ctx).roll) >= GOOD_CHANCE else None


def tokens_spent(before: Character, after: Character) -> list[Cost]:
    if not (isinstance(before.sheet, Adventurer) and isinstance(after.sheet, Adventurer)):
        return []
    return [Cost(msg("praedonis.cost.tokens"), before.sheet.tokens - after.sheet.tokens, lasting=True)]
