"""How a sensible fighter plays in a simulated fight, and what the fight costs."""

from collections import Counter
from statistics import fmean

from rules.core.model import cache_by_identity
from rules.core.phrase import msg
from rules.engine.action import CharacterAction
from rules.engine.tactics import Cost, Tactics, Turn
from rules.games.aossyale.attack import Strike, attack_profile, mean_points, weapon_skill
from rules.games.aossyale.care import SaveLife
from rules.games.aossyale.convalescence import can_tend
from rules.games.aossyale.gear import weapons
from rules.games.aossyale.lists import SEVERITIES, Severity
from rules.games.aossyale.play_rolls import chance_to_pass
from rules.games.aossyale.roll_options import DEFAULT_OPTIONS, RollOptions
from rules.games.aossyale.settings import AossyaleContext, HouseRules
from rules.games.aossyale.sheet import Body
from rules.world.character import Character, Role

WORTH_A_TURN = 0.15
"""The least chance of saving a life for which a companion gives up an attack."""


class GoodPlay(Tactics):
    """Rescues the dying, or else attacks with the weapon and technique that deal the most damage."""

    def action(self, ctx: AossyaleContext, turn: Turn) -> CharacterAction:
        if rescue := _rescue(ctx, turn):
            return rescue
        actor, rules = turn.actor, ctx.settings
        targets = turn.opponents[:1] if actor.role is Role.FOE else turn.opponents
        target = max(targets, key=lambda one: _urgency(actor, one, rules))
        _, weapon, approach = _best_attack(actor, target, rules)
        return Strike(actor=actor.id, target=target.id, weapon=weapon, approach=approach)


@cache_by_identity
def _urgency(actor: Character, target: Character, rules: HouseRules) -> float:
    """Their threat, times the share of a fall that one attack brings. The badly wounded are little threat."""
    threat, dealt = _best_attack(target, actor, rules)[0], _best_attack(actor, target, rules)[0]
    return threat * dealt / fmean(_points_to_drop(target.sheet_as(Body), rules))


_points_to_drop = cache_by_identity(Body.points_to_drop)


@cache_by_identity
def _best_attack(actor: Character, target: Character, rules: HouseRules) -> tuple[float, str, RollOptions]:
    """The mean damage, the weapon and the technique."""
    attacks = (
        (mean_points(attack_profile(actor, weapon, rules, approach), target, rules), weapon, approach)
        for weapon, approach in _ways_to_attack(actor, rules)
    )
    return max(attacks, key=lambda attack: attack[0])


@cache_by_identity
def _ways_to_attack(actor: Character, rules: HouseRules) -> list[tuple[str, RollOptions]]:
    ways = []
    for weapon in weapons(actor, rules) or [""]:
        known = actor.sheet_as(Body).techniques_for(weapon_skill(actor, weapon, rules), rules)
        announced = (RollOptions(techniques=(key,)) for key, one in known.items() if one.has_a_drawback)
        ways += [(weapon, approach) for approach in (DEFAULT_OPTIONS, *announced)]
    return ways


def _rescue(ctx: AossyaleContext, turn: Turn) -> SaveLife | None:
    for patient in turn.allies:
        agony = patient.sheet_as(Body).agony
        if agony and agony.rounds_left and turn.actor.id not in agony.tried:
            free = (one for one in turn.allies if one.id not in (turn.actor.id, *agony.tried))
            assistant = next((one.id for one in free if can_tend(one, ctx.settings)), None)
            rescue = SaveLife(actor=turn.actor.id, patient=patient.id, assistant=assistant)
            if chance_to_pass(rescue.check(ctx).roll) >= WORTH_A_TURN:
                return rescue
    return None


def harm_taken(before: Character, after: Character, rules: HouseRules) -> list[Cost]:
    """The Santé lost, and the wounds that need a healer or never heal. None of it comes back in a night."""
    was, now = before.sheet_as(Body), after.sheet_as(Body)
    earlier = {zone: wound.severity for zone, wound in was.wounds.items()}
    fresh = Counter(one.severity for zone, one in now.wounds.items() if one.severity != earlier.get(zone))
    grave = (one for one in SEVERITIES if one is not Severity.LIGHT)
    return [
        Cost(msg("aossyale.health"), was.health(rules) - now.health(rules), lasting=True),
        *(Cost(msg(f"aossyale.cost.{one}_wounds"), fresh[one], rises=True, lasting=True) for one in grave),
    ]
