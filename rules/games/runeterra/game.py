"""The implementation of `Game` for Runeterra d20."""

from rules.core.phrase import Name, Phrase, Text, msg
from rules.engine.action import CharacterAction
from rules.engine.game import Game
from rules.engine.tactics import Cost, Tactics
from rules.games.runeterra import advancement, attack, care, conditions, creation, health, rest, tactics
from rules.games.runeterra.checks import MakeCheck, MakeSave
from rules.games.runeterra.gear import armour_class, gear_names, gear_violations, held_weapons
from rules.games.runeterra.lists import Stat
from rules.games.runeterra.named_scores import named_scores
from rules.games.runeterra.settings import HouseRules, RuneterraContext
from rules.games.runeterra.sheet import MOST_CORRUPTION, Fighter, Hero
from rules.world.character import Character, Gauge, Status
from rules.world.turn_order import Initiative
from rules.world.world import World

TYPICAL_DC = 15
TYPICAL_ARMOUR_CLASS = 13


class Runeterra(Game[HouseRules]):
    id = "runeterra"
    awards = ("level",)
    settings = HouseRules
    initiative_roll = attack.InitiativeRoll

    blank = staticmethod(creation.blank)
    random_hero = staticmethod(creation.random_hero)
    gear = staticmethod(gear_names)
    hurt = staticmethod(health.hurt)
    heal = staticmethod(health.heal)
    named_scores = staticmethod(named_scores)
    tactic = staticmethod(tactics.usual_attack)
    on_scene_end = staticmethod(conditions.end_timed_conditions)

    def rule_violations(self, hero: Character, rules: HouseRules) -> list[Phrase]:
        return [*creation.rule_violations(hero.sheet_as(Hero), rules), *gear_violations(hero, rules)]

    def usual_rolls(self, character: Character, rules: HouseRules) -> list[CharacterAction]:
        actor, sheet = character.id, character.sheet
        skills = [key for key in rules.skills if isinstance(sheet, Hero) and sheet.skills.get(key)]
        weapon = next(iter(held_weapons(character, rules)))
        return [
            *(MakeCheck(actor=actor, aptitude=key, dc=TYPICAL_DC) for key in skills),
            attack.Strike(actor=actor, weapon=weapon, armour_class=TYPICAL_ARMOUR_CLASS),
            *(MakeSave(actor=actor, stat=stat, dc=TYPICAL_DC) for stat in Stat),
        ]

    def gauges(self, character: Character, rules: HouseRules) -> list[Gauge]:
        sheet = character.sheet_as(Fighter)
        hp, mana = sheet.max_hp(rules).value, sheet.max_mana(rules).value
        return [
            Gauge(msg("runeterra.hp_short"), max(0, hp - sheet.damage), hp),
            *([Gauge(msg("runeterra.mana"), max(0, mana - sheet.mana_spent), mana)] if mana else []),
        ]

    def summary(self, character: Character, rules: HouseRules) -> list[Text]:
        sheet = character.sheet_as(Fighter)
        scores = [(gauge.label, gauge.maximum) for gauge in self.gauges(character, rules)]
        scores += [(msg("runeterra.armour_class_short"), armour_class(character, rules).value)]
        if isinstance(sheet, Hero):
            class_ = sheet.character_class(rules)
            texts: list[Text] = [msg("runeterra.class_level", name=class_.name, level=sheet.level)]
            scores += [(class_.main_stat.short, sheet.score(class_.main_stat))]
        else:
            texts = [held.label for held in held_weapons(character, rules).values()]
            texts += [spell.name for spell in sheet.known_spells(rules).values()]
        return [*texts, *(msg("score", label=label, value=value) for label, value in scores)]

    def conditions(self, rules: HouseRules) -> dict[str, Name]:
        return {key: affliction.name for key, affliction in rules.conditions.items()}

    def tags(self, character: Character, world: World) -> list[Text]:
        sheet, rules = character.sheet_as(Fighter), self.house_rules(world)
        tags: list[Text] = [msg("runeterra.field.helped")] if sheet.helped else []
        if sheet.temporary_hp and character.health_known:
            tags.append(msg("runeterra.tag.temporary", count=sheet.temporary_hp))
        if not isinstance(sheet, Hero) or character.status is Status.DEAD:
            return tags
        if not sheet.hp(rules):
            dying = msg("runeterra.tag.dying", made=sheet.saves_made, failed=sheet.saves_failed)
            tags.append(msg("runeterra.field.stable") if sheet.stable else dying)
        if sheet.corruption:
            tags.append(msg("runeterra.tag.corruption", count=sheet.corruption, most=MOST_CORRUPTION))
        if advancement.can_level_up(sheet):
            tags.append(msg("runeterra.tag.level"))
        return tags

    def is_down(self, character: Character, rules: HouseRules) -> bool:
        return not character.sheet_as(Fighter).hp(rules)

    def takes_turns(self, character: Character, rules: HouseRules) -> bool:
        return health.can_fight(character, rules) or health.is_dying(character, rules)

    def award(self, ctx: RuneterraContext, hero: str, what: str, amount: int) -> None:
        advancement.grant_levels(ctx, hero, amount)

    def initiative(self, ctx: RuneterraContext, combatant: str) -> Initiative:
        return attack.InitiativeRoll(actor=combatant).rank(ctx)

    def good_play(self, rules: HouseRules) -> Tactics:
        return tactics.GoodPlay()

    def costs(self, before: Character, after: Character, rules: HouseRules) -> list[Cost]:
        costs = super().costs(before, after, rules)
        if isinstance(before.sheet, Hero):
            gained = after.sheet_as(Hero).corruption - before.sheet.corruption
            costs.append(Cost(msg("runeterra.field.corruption"), gained, rises=True, lasting=True))
        return costs

    def meaning_of_a_fall(self, rules: HouseRules) -> Text:
        return msg("runeterra.fall")

    def dying(self, ctx: RuneterraContext) -> list[str]:
        return [hero.id for hero in ctx.world.heroes if health.is_dying(hero, ctx.settings)]

    def on_turn(self, ctx: RuneterraContext, combatant: str) -> None:
        if health.is_dying(ctx.character(combatant), ctx.settings):
            ctx.follow_up(health.DeathSave(actor=combatant))

    def on_fight_end(self, ctx: RuneterraContext) -> None:
        for hero in self.dying(ctx):
            ctx.follow_up(care.Rescue(patient=hero))

    def on_night(self, ctx: RuneterraContext) -> None:
        self.on_scene_end(ctx)
        rest.long_rest(ctx)
