"""The implementation of `Game` for Pile d’âmes."""

from rules.core.phrase import Name, Phrase, Text, msg
from rules.engine.action import CharacterAction
from rules.engine.game import Game
from rules.engine.tactics import Cost, Tactics
from rules.games.soulstack import advancement as advancement
from rules.games.soulstack import attack, creation, critical_failures, hangar, health, resources, rest
from rules.games.soulstack import care as care
from rules.games.soulstack.checks import UseSkill
from rules.games.soulstack.lists import Cap
from rules.games.soulstack.named_scores import named_scores
from rules.games.soulstack.settings import HouseRules, SoulStackContext
from rules.games.soulstack.sheet import NORMAL_DICE, Fighter, Foe, Soul, Span, Stack
from rules.games.soulstack.sizes import Size
from rules.games.soulstack.tactics import GoodPlay, usual_attack
from rules.world.character import Character, Gauge
from rules.world.turn_order import Initiative
from rules.world.world import Food, World


class SoulStack(Game[HouseRules]):
    id = "soulstack"
    awards = ("tokens", "upgrades_due")
    settings = HouseRules
    stores = hangar.Hangar

    random_hero = staticmethod(creation.random_hero)
    is_down = staticmethod(health.is_out)
    hurt = staticmethod(health.hurt)
    heal = staticmethod(health.heal)
    named_scores = staticmethod(named_scores)
    tactic = staticmethod(usual_attack)
    on_joining = staticmethod(hangar.give_starting_supplies)

    def blank(self, rules: HouseRules) -> Soul:
        return Soul(weapon_limited=True)

    def rule_violations(self, hero: Character, rules: HouseRules) -> list[Phrase]:
        return [
            *creation.rule_violations(hero.sheet_as(Soul), rules),
            *creation.weapon_violations(hero, rules),
        ]

    def usual_rolls(self, character: Character, rules: HouseRules) -> list[CharacterAction]:
        return [UseSkill(actor=character.id, skill=skill) for skill in rules.skills]

    def gauges(self, character: Character, rules: HouseRules) -> list[Gauge]:
        return character.sheet_as(Fighter).host.gauges(rules)

    def summary(self, character: Character, rules: HouseRules) -> list[Text]:
        sheet = character.sheet_as(Fighter)
        body, held = sheet.host, next(iter(attack.held_weapons(character, rules).values()))
        scores = [(msg(f"soulstack.field.{cap}"), body.cap(cap)) for cap in Cap]
        scores += [(msg("soulstack.hp_short"), body.max_hp(rules))]
        dice: list[tuple[Text, int]] = [
            (skill.name, sheet.dice(key))
            for key, skill in rules.skills.items()
            if sheet.dice(key) > NORMAL_DICE
        ]
        if isinstance(sheet, Foe):
            scores += [(msg("soulstack.defence_short"), sheet.defence)]
            dice = [(msg("soulstack.field.skills"), sheet.skill_dice)]
        return [
            msg(f"soulstack.field.{body.nature}"),
            *([] if body.size is Size.HUMAN else [body.size.label]),
            *(msg("score", label=label, value=value) for label, value in scores),
            *(msg("soulstack.dice.of", what=what, count=count) for what, count in dice),
            msg("soulstack.arm", name=held.name, dice=held.effect_dice),
        ]

    def gear(self, rules: HouseRules) -> dict[str, Name]:
        return {key: weapon.name for key, weapon in rules.weapons.items() if weapon.portable}

    def conditions(self, rules: HouseRules) -> dict[str, Name]:
        return {key: circumstance.name for key, circumstance in rules.circumstances.items()}

    def tags(self, character: Character, world: World) -> list[Text]:
        sheet, rules = character.sheet_as(Fighter), self.house_rules(world)
        # Mental wounds come when energy runs out, which depends on the damage taken.
        body = sheet.host if character.health_known else sheet.host.but(mental_wounds=0)
        due = sheet.upgrades_due if isinstance(sheet, Soul) and world.fight is None else 0
        return [
            *([] if body.size is Size.HUMAN else [body.size.label]),
            *body.wound_tags(),
            *(msg("modifier", label=one.label, amount=-one.amount) for one in sheet.penalties.values()),
            *(
                msg("soulstack.task.tag", skill=rules.skill_name(skill), score=task.score)
                for skill, task in sheet.tasks.items()
            ),
            *([msg("soulstack.upgrade.tag", count=due)] if due else []),
            *([] if sheet.stack is Stack.INTACT else [msg(f"soulstack.field.{sheet.stack}")]),
        ]

    def award(self, ctx: SoulStackContext, hero: str, what: str, amount: int) -> None:
        ctx.change_sheet(hero, **{what: getattr(ctx.sheet(hero, Soul), what) + amount})

    def initiative(self, ctx: SoulStackContext, combatant: str) -> Initiative:
        """Also runs the combatant's generator for the first round."""
        rank = attack.initiative(ctx, combatant)
        resources.run_generator(ctx, combatant)
        return rank

    def good_play(self, rules: HouseRules) -> Tactics:
        return GoodPlay()

    def costs(self, before: Character, after: Character, rules: HouseRules) -> list[Cost]:
        old, new = before.sheet_as(Fighter), after.sheet_as(Fighter)
        critical = new.host.critical_wounds - old.host.critical_wounds
        mental = new.host.mental_wounds - old.host.mental_wounds
        return [
            *super().costs(before, after, rules),
            Cost(msg("soulstack.field.tokens"), old.tokens - new.tokens, lasting=True),
            Cost(msg("soulstack.field.fuel"), old.host.fuel - new.host.fuel, lasting=True),
            Cost(msg("soulstack.field.critical_wounds"), critical, rises=True, lasting=True),
            Cost(msg("soulstack.field.mental_wounds"), mental, rises=True),
        ]

    def meaning_of_a_fall(self, rules: HouseRules) -> Text:
        return msg("soulstack.fall")

    def food(self, world: World) -> Food:
        stores = world.party.stores
        assert isinstance(stores, hangar.Hangar)
        return Food(stores.rations, len(rest.eaters(world)))

    def on_round(self, ctx: SoulStackContext) -> None:
        for combatant in ctx.fight.order:
            resources.run_generator(ctx, combatant)

    def on_fight_end(self, ctx: SoulStackContext) -> None:
        if ctx.settings.fight_ends_scene:
            self.on_scene_end(ctx)

    def on_scene_end(self, ctx: SoulStackContext) -> None:
        critical_failures.expire_penalties(ctx, Span.SCENE)

    def on_night(self, ctx: SoulStackContext) -> None:
        self.on_scene_end(ctx)
        rest.pass_night(ctx)
