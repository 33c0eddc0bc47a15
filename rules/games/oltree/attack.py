"""Initiative and attacks."""

from rules.actions.turns import can_act
from rules.core.phrase import msg
from rules.core.refusal import unable
from rules.engine.facts import Check
from rules.games.oltree.health import hurt
from rules.games.oltree.roll_options import RollAction
from rules.games.oltree.rolls import Attack, Vocation
from rules.games.oltree.settings import OltreeContext
from rules.games.oltree.sheet import Calling, Fighter, Patroller
from rules.games.shared.checks import target_secrets
from rules.world.character import Modifier
from rules.world.turn_order import Initiative


def initiative(ctx: OltreeContext, combatant: str) -> Initiative:
    """A Soldat roll on its best total. Ties go to the higher Soldat, then to patrollers."""
    sheet = ctx.sheet(combatant, Fighter)
    _, score = sheet.score(Calling.SOLDIER)
    weak = sheet.is_weak(ctx.settings)
    roll = Vocation(score=score, difficulty=0, constrained=not sheet.has_exaltation, weakened=weak)
    check = Check(title=msg("fight.initiative"), roll=roll, judged=False)
    return ctx.roll(combatant, check).value, score, isinstance(sheet, Patroller)


class Strike(RollAction):
    tag = "oltree.strike"
    is_turn_action = True

    target: str

    def attack_check(self, ctx: OltreeContext) -> Check:
        rules, target, sheet = ctx.settings, ctx.character(self.target), ctx.sheet(self.target, Fighter)
        bonus = ctx.sheet(self.actor, Fighter).attack_bonus(rules)
        check = self.check(
            ctx,
            msg("fight.attack_on", who=target.who),
            Calling.SOLDIER,
            *([Modifier(label=msg("oltree.level_bonus"), amount=bonus)] if bonus else []),
            kind=Attack,
            difficulty=max(0, sheet.armour_class(rules).value),
            least_damage=rules.least_damage,
            hp=sheet.hp(rules),
        )
        return check.but(hidden=target_secrets(target, defence=["difficulty"], health=["hp"]))

    def run(self, ctx: OltreeContext) -> None:
        if not can_act(ctx, self.actor):
            raise unable(ctx.who(self.actor))
        reading = self.throw(ctx, self.attack_check(ctx))
        if reading.success:
            damage = max(ctx.settings.least_damage, reading.quality)
            if prowess := self.prowess(ctx, reading):
                damage += prowess.but(target=self.target).extra_damage(ctx, damage)
            hurt(ctx, self.target, damage)
