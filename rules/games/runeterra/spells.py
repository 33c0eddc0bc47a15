"""Casting a spell: pay the mana, apply the effect, then pay any hit points and corruption."""

from pydantic import Field

from rules.core.phrase import Phrase, msg
from rules.core.refusal import Refusal, gone
from rules.dice.notation.expression import Expression
from rules.engine.action import Permission
from rules.engine.facts import Check
from rules.games.runeterra.attack import AttackAction
from rules.games.runeterra.checks import MakeSave
from rules.games.runeterra.conditions import apply_spell_condition, condition_end
from rules.games.runeterra.corruption import corrupt
from rules.games.runeterra.gear import NO_DAMAGE, HeldWeapon, with_extra_dice
from rules.games.runeterra.health import grant_temporary_hp, heal, hurt, refuse_if_unable
from rules.games.runeterra.lists import Effect, Spell, rank_of
from rules.games.runeterra.play_rolls import FailedSave, SpellDamage, Victim, after_save
from rules.games.runeterra.roll_options import throw
from rules.games.runeterra.settings import HouseRules, RuneterraContext
from rules.games.runeterra.sheet import Fighter
from rules.world.character import Character, Modifier, Status
from rules.world.turn_order import TurnTime


def would_drop(caster: Fighter, spell: Spell, rules: HouseRules) -> bool:
    return 0 < caster.hp(rules) <= spell.hp_cost


def prices(spell: Spell, mana: int) -> list[Phrase]:
    """What a cast costs besides its mana."""
    return [
        *([msg("runeterra.price.blood", count=spell.hp_cost)] if spell.hp_cost else []),
        *([msg("runeterra.price.corruption")] if spell.corrupts(mana) else []),
    ]


def _can_affect(spell: Spell, target: Character, rules: HouseRules) -> bool:
    """A hero at 0 hit points can still be harmed, but a foe cannot."""
    has_fallen = not target.is_hero and not target.sheet_as(Fighter).hp(rules)
    return target.status is not Status.DEAD and not (spell.is_hostile and has_fallen)


class Resist(MakeSave):
    """One victim's save against a spell whose damage has been rolled."""

    tag = "runeterra.resist"
    right = Permission.NOBODY

    spell: Spell
    damage: int = 0
    against_spell: bool = True
    until: TurnTime | None = None
    """When the spell's condition ends, counted from the cast even if the save is rolled later."""

    def run(self, ctx: RuneterraContext) -> None:
        check = self.save(ctx)
        check = check.but(title=msg("runeterra.save_against", save=check.title, spell=self.spell.name))
        saved = "success" in throw(ctx.attempt(self.actor, check), defensive=True).events
        if saved:
            ctx.log(msg("runeterra.resists", who=ctx.who(self.actor)))
        if damage := after_save(self.damage, ctx.settings.saved_share) if saved else self.damage:
            hurt(ctx, self.actor, damage)
        if not saved:
            apply_spell_condition(ctx, self.actor, self.spell, self.until)


class Cast(AttackAction):
    tag = "runeterra.cast"

    spell: str
    mana: int
    targets: tuple[str, ...] = Field((), max_length=100)
    even_if_fatal: bool = False
    """The caster has been warned that the cost in hit points will drop them."""

    def run(self, ctx: RuneterraContext) -> None:
        spell = self._castable(ctx)
        targets = self._targets(ctx, spell)
        ctx.change_sheet(self.actor, mana_spent=ctx.sheet(self.actor, Fighter).mana_spent + self.mana)
        ctx.log(msg("runeterra.casts", who=ctx.who(self.actor), spell=spell.name, count=self.mana))
        match spell.effect:
            case Effect.ATTACK:
                self._attack_targets(ctx, spell, targets)
            case Effect.SAVE:
                self._force_saves(ctx, spell, targets)
            case _:
                self._apply_benefit(ctx, spell, targets)
        if spell.hp_cost:
            hurt(ctx, self.actor, spell.hp_cost, own_blood=True)
        if spell.corrupts(self.mana):
            corrupt(ctx, self.actor)

    def _castable(self, ctx: RuneterraContext) -> Spell:
        refuse_if_unable(ctx, self.actor)
        rules, caster = ctx.settings, ctx.sheet(self.actor, Fighter)
        if (spell := caster.known_spells(rules).get(self.spell)) is None:
            raise gone()
        if self.mana not in spell.costs:
            message = "{spell} costs from {low} to {high} mana."
            raise Refusal(
                "runeterra.no_such_cost",
                message,
                spell=spell.name,
                low=spell.least_mana,
                high=spell.most_mana,
            )
        if (left := caster.mana(rules)) < self.mana:
            message = "Not enough mana: it takes {cost}, with {left} left."
            raise Refusal("runeterra.no_mana", message, cost=self.mana, left=left)
        if len(self.targets) > 1 and not spell.area:
            raise Refusal("runeterra.one_target", "{spell} has only one target.", spell=spell.name)
        if would_drop(caster, spell, rules) and not self.even_if_fatal:
            message = "This spell costs {cost} HP: {who} would fall."
            raise Refusal("runeterra.fatal_cast", message, cost=spell.hp_cost, who=ctx.who(self.actor))
        return spell

    def _targets(self, ctx: RuneterraContext, spell: Spell) -> list[Character]:
        """Outside a fight, a spell may be aimed at something with no sheet, unless it heals or wards."""
        named = [ctx.character(id_) for id_ in dict.fromkeys(self.targets)]
        targets = [one for one in named if _can_affect(spell, one, ctx.settings)]
        if not targets and (named or ctx.world.fight or spell.effect in (Effect.HEALING, Effect.WARD)):
            raise Refusal("runeterra.no_target", "Choose a target that {spell} can affect.", spell=spell.name)
        return targets

    def _costs(self, ctx: RuneterraContext, spell: Spell) -> list[Phrase]:
        """The labels of the cast's costs. A foe's remaining mana is left out, since it is secret."""
        caster = ctx.character(self.actor)
        mana = msg("runeterra.price.mana", count=self.mana, rank=rank_of(self.mana))
        if caster.is_hero:
            mana = msg(
                "runeterra.price.leaving", price=mana, left=caster.sheet_as(Fighter).mana(ctx.settings)
            )
        return [mana, *prices(spell, self.mana)]

    def _attack_targets(self, ctx: RuneterraContext, spell: Spell, targets: list[Character]) -> None:
        bonus = ctx.sheet(self.actor, Fighter).spell_bonus(ctx.settings)
        held = HeldWeapon(spell.name, bonus, spell.formula(self.mana) or NO_DAMAGE, self._costs(ctx, spell))
        if not targets:
            self.attack(ctx, held, None)
        for target in targets:
            if self.attack(ctx, held, target):
                apply_spell_condition(ctx, target.id, spell)

    def _force_saves(self, ctx: RuneterraContext, spell: Spell, targets: list[Character]) -> None:
        """Heroes save on their own screens, all at once."""
        dc = ctx.sheet(self.actor, Fighter).spell_dc(ctx.settings).value
        saves = [Resist(actor=target.id, stat=spell.save, dc=dc, spell=spell) for target in targets]
        labels = msg("runeterra.save_dc", stat=spell.save.short, dc=dc), *self._costs(ctx, spell)
        modifiers = tuple(Modifier(label=label) for label in labels)
        damage = 0
        if formula := spell.formula(self.mana):
            dice = with_extra_dice(formula, self.extra_dice)
            title = msg("runeterra.with_dice", name=spell.name, dice=dice)
            check = Check(
                title=title, roll=_spell_damage(ctx, dice, saves), modifiers=modifiers, hidden=("truths",)
            )
            damage = ctx.roll(self.actor, check).value
        elif saves:
            # The caster rolls nothing, but must still see the odds before paying.
            ctx.attempt(self.actor, _failed_save_check(ctx, saves[0]).but(modifiers=modifiers))
        for save, target in zip(saves, targets, strict=True):
            if target.is_hero:
                ctx.follow_up(save.but(damage=damage, until=condition_end(ctx, spell)))
            else:
                save.but(damage=damage).run(ctx)

    def _apply_benefit(self, ctx: RuneterraContext, spell: Spell, targets: list[Character]) -> None:
        amount = 0
        if formula := spell.formula(self.mana):
            dice = with_extra_dice(formula, self.extra_dice)
            labels = msg(f"runeterra.field.{spell.effect}"), *self._costs(ctx, spell)
            check = Check(
                title=msg("runeterra.with_dice", name=spell.name, dice=dice),
                roll=Expression(expression=dice),
                modifiers=tuple(Modifier(label=label) for label in labels),
            )
            amount = max(0, ctx.roll(self.actor, check).value)
        for target in targets:
            if spell.effect is Effect.HEALING:
                heal(ctx, target.id, amount)
            elif spell.effect is Effect.WARD:
                grant_temporary_hp(ctx, target.id, amount)
            apply_spell_condition(ctx, target.id, spell)


def _spell_damage(ctx: RuneterraContext, dice: str, saves: list[Resist]) -> SpellDamage:
    rules, truths, victims = ctx.settings, [], []
    for save in saves:
        target = ctx.character(save.actor)
        hp = target.sheet_as(Fighter).hp_to_drop(rules)
        truth = Victim.model_validate({"who": target.who, "save": save.save(ctx).roll, "hp": hp})
        truths.append(truth)
        if not target.hidden and not target.defence_hidden:
            victims.append(truth if target.health_known else truth.but(hp=None))
    return SpellDamage(
        damage=dice, saved_share=rules.saved_share, victims=tuple(victims), truths=tuple(truths)
    )


def _failed_save_check(ctx: RuneterraContext, save: Resist) -> Check:
    target = ctx.character(save.actor)
    return Check(
        title=msg("runeterra.aimed", name=save.spell.name, who=target.who),
        roll=FailedSave(**dict(save.save(ctx).roll)),
        hidden=("dc", "modifier") if target.defence_hidden else (),
    )
