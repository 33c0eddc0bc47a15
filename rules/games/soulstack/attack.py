"""Initiative, and an attack from the choice of a weapon to its effect."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from rules.core.model import cache_by_identity
from rules.core.phrase import Text, msg
from rules.core.refusal import gone
from rules.engine.action import CharacterAction
from rules.engine.facts import Check
from rules.engine.questions import ChoiceQuestion
from rules.games.shared.checks import target_secrets
from rules.games.soulstack.checks import effect_check, size_shift
from rules.games.soulstack.defence import (
    PLAIN,
    STAND,
    as_options,
    decline_option,
    oppose,
    overdrive_choices,
    reaction,
)
from rules.games.soulstack.health import body_of, change_energy, hurt, is_out, wound
from rules.games.soulstack.play_rolls import Attack, Impact, Total, beats, bounded, reaches
from rules.games.soulstack.roll_options import DEFAULT_OPTIONS, RollOptions, SkillUse
from rules.games.soulstack.settings import HouseRules, SoulStackContext
from rules.games.soulstack.sheet import Fighter
from rules.games.soulstack.sizes import Size
from rules.world.character import Character, Modifier
from rules.world.turn_order import Initiative

BUILT_IN = "built-in"
WORTH_OPPOSING = 0.1
"""Opposing is suggested when it takes this much off the chance of being hit."""

_impact = lru_cache(maxsize=256)(Impact)


class HeldWeapon(NamedTuple):
    """A weapon with its item's bonus."""

    name: Text
    skill: str
    effect_dice: int
    bonus: int = 0


class Threat(NamedTuple):
    """An attack that its target may oppose."""

    defence: SkillUse
    opposing_helps: bool


@cache_by_identity
def held_weapons(character: Character, rules: HouseRules) -> dict[str, HeldWeapon]:
    """The usable weapons by item id, equipped ones first. Only a human-sized body can use carried items."""
    body = character.sheet_as(Fighter).host
    items = sorted(character.items.items(), key=lambda pair: not pair[1].equipped)
    carried = {
        id_: HeldWeapon(item.name, weapon.skill, weapon.effect_dice, item.bonus)
        for id_, item in items
        if body.size is Size.HUMAN and (weapon := rules.weapons.get(item.key))
    }
    if own := rules.weapons.get(body.weapon):
        return carried | {BUILT_IN: HeldWeapon(own.name, own.skill, own.effect_dice)}
    return carried | {BUILT_IN: HeldWeapon(msg("soulstack.bare_body"), next(iter(rules.skills), ""), 1)}


def initiative(ctx: SoulStackContext, combatant: str) -> Initiative:
    """Ties go to the higher Mental, then to souls."""
    rules, mental = ctx.settings, body_of(ctx, combatant).mental
    check = Check(
        title=msg("daggered", text=msg("fight.initiative")),
        roll=Total(dice=rules.initiative_dice, bonus=mental),
        modifiers=(Modifier(label=msg("soulstack.field.mental"), amount=mental),),
    )
    change_energy(ctx, combatant, -rules.initiative_cost)
    return ctx.roll(combatant, check).value, mental, ctx.character(combatant).is_hero


class Strike(CharacterAction):
    """An attack against the target's difficulty, or against their own roll if they oppose it."""

    tag = "soulstack.strike"
    is_turn_action = True

    target: str
    weapon: str = BUILT_IN
    approach: RollOptions = DEFAULT_OPTIONS

    def run(self, ctx: SoulStackContext) -> None:
        if (held := held_weapons(ctx.character(self.actor), ctx.settings).get(self.weapon)) is None:
            raise gone()
        use = SkillUse.of(ctx, self.actor, held.skill, self.approach)
        if held.bonus:
            use = replace(use, bonuses=(Modifier(label=held.name, amount=held.bonus),))
        defence = self._defence(ctx, held)
        attempt = use.begin(ctx, lambda one: self._check(ctx, one, held, defence))
        attack = attempt.roll(Attack)
        if defence and (choice := self._chosen_defence(ctx, attack, defence)):
            opposed = attack.facing(oppose(ctx, choice))
            hidden = tuple(name for name in attempt.check.hidden if name != "difficulty")
            attempt = ctx.attempt(self.actor, attempt.check.but(roll=opposed, hidden=hidden))
        result = use.finish(ctx, attempt)
        if "success" in result.events:
            self._hit(ctx, attack.impact.but(critical=True) if "critical" in result.events else attack.impact)

    def _defence(self, ctx: SoulStackContext, held: HeldWeapon) -> SkillUse | None:
        rules, sheet = ctx.settings, ctx.sheet(self.target, Fighter)
        if not sheet.may_oppose or is_out(ctx.character(self.target), rules):
            return None
        on_foot = sheet.host.size is Size.HUMAN
        return reaction(ctx, self.target, held.skill if on_foot else rules.evasion_skill)

    def _check(
        self, ctx: SoulStackContext, use: SkillUse, held: HeldWeapon, defence: SkillUse | None
    ) -> Check:
        rules, target = ctx.settings, ctx.character(self.target)
        sheet = target.sheet_as(Fighter)
        body, sizes = sheet.host, use.sheet.host.size.above(sheet.host.size)
        shift, notes = size_shift(ctx, sizes)
        wounded = body.but(critical_wounds=body.critical_wounds + 1)
        check = use.check(
            msg("fight.attack_on", who=target.who),
            *notes,
            kind=Attack,
            difficulty=bounded(sheet.difficulty_to_hit(rules) + shift),
            impact=_impact(dice=held.effect_dice, sizes=sizes, rounds_down=rules.rounds_down),
            parry=defence.test if defence else None,
            wound_needs_damage=rules.wound_needs_damage,
            edge=shift + rules.defender_wins_ties,
            hp=body.hp(rules),
            wound_hp=body.max_hp(rules) - wounded.max_hp(rules),
        )
        hidden = target_secrets(target, defence=["difficulty", "parry"], health=["hp", "wound_hp"])
        return check.but(hidden=hidden)

    def _chosen_defence(self, ctx: SoulStackContext, attack: Attack, defence: SkillUse) -> SkillUse | None:
        test = attack.plain
        standing = reaches(test, attack.difficulty)
        gain = standing - beats(test, defence.test, attack.edge)
        helps = gain >= WORTH_OPPOSING
        worth_it = helps and defence.sheet.host.energy(ctx.settings) > defence.cost

        def question() -> ChoiceQuestion:
            stand = decline_option(
                msg("soulstack.opposition.stand"), msg("soulstack.prospect.hit", chance=standing)
            )
            opposing = as_options(
                overdrive_choices(defence),
                msg("soulstack.opposition.title", skill=ctx.settings.skill_name(defence.skill)),
                lambda choice: msg("soulstack.prospect.hit", chance=beats(test, choice, attack.edge)),
            )
            options = (opposing[0], stand, *opposing[1:]) if worth_it else (stand, *opposing)
            prompt = msg("soulstack.ask.defence", who=ctx.who(self.target), actor=ctx.who(self.actor))
            return ChoiceQuestion(prompt=prompt, options=options, throws=True)

        key = ctx.decide(self.target, Threat(defence, helps), PLAIN if worth_it else STAND, question)
        return None if key == STAND else defence if key == PLAIN else overdrive_choices(defence)[key]

    def _hit(self, ctx: SoulStackContext, impact: Impact) -> None:
        damage = ctx.roll(self.actor, effect_check(impact)).value
        hurt(ctx, self.target, damage)
        if impact.critical and (damage or not ctx.settings.wound_needs_damage):
            wound(ctx, self.target)
