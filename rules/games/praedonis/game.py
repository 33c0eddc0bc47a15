"""The implementation of `Game` for Praedonis."""

from rules.core.phrase import Name, Text, msg
from rules.engine.action import CharacterAction
from rules.engine.game import Game
from rules.engine.tactics import Cost, Tactics
from rules.games.praedonis import (
    advancement,
    attack,
    boosts,
    creation,
    health,
    inheritance,
    opposed_checks,
    rest,
)
from rules.games.praedonis.checks import TYPICAL_SUCCESSES, UseSkill, UseStat
from rules.games.praedonis.crafting import CraftItem
from rules.games.praedonis.defence import Guard, Stance
from rules.games.praedonis.lists import Stat, Use
from rules.games.praedonis.named_scores import named_scores
from rules.games.praedonis.scores import Scores, total
from rules.games.praedonis.settings import HouseRules, PraedonisContext
from rules.games.praedonis.sheet import Adventurer, Fighter
from rules.games.praedonis.tactics import GoodPlay, tokens_spent
from rules.world.character import Character, Gauge, Status
from rules.world.world import World


class Praedonis(Game[HouseRules]):
    id = "praedonis"
    awards = ("xp", "tokens")
    settings = HouseRules

    blank = staticmethod(creation.blank)
    random_hero = staticmethod(creation.random_hero)
    rule_violations = staticmethod(creation.rule_violations)
    hurt = staticmethod(health.hurt)
    heal = staticmethod(health.heal)
    named_scores = staticmethod(named_scores)
    initiative = staticmethod(attack.initiative)
    on_death = staticmethod(inheritance.queue_will)
    dying = staticmethod(health.savable)
    on_round = staticmethod(health.count_down)

    def usual_rolls(self, character: Character, rules: HouseRules) -> list[CharacterAction]:
        scores, actor = Scores(character, rules), character.id
        known = scores.sheet.known(rules) if isinstance(scores.sheet, Adventurer) else []

        def skill_roll(key: str) -> CharacterAction:
            if (use := rules.skills[key].use) is Use.CRAFT:
                return CraftItem(actor=actor, skill=key, level=TYPICAL_SUCCESSES, at_forge=True)
            return UseSkill(actor=actor, skill=key, required=None if use.is_simple else TYPICAL_SUCCESSES)

        stances = [stance for stance in Stance if not stance.own_ban(scores)]
        return [
            *map(skill_roll, known),
            attack.StrikeObject(actor=actor, armour=attack.TYPICAL_ARMOUR),
            *(Guard(actor=actor, stance=stance, required=TYPICAL_SUCCESSES) for stance in stances),
            *(UseStat(actor=actor, stat=stat) for stat in Stat),
        ]

    def gauges(self, character: Character, rules: HouseRules) -> list[Gauge]:
        sheet = character.sheet_as(Fighter)
        return [Gauge(msg("praedonis.hp_short"), sheet.hp(rules), sheet.max_hp(rules))]

    def summary(self, character: Character, rules: HouseRules) -> list[Text]:
        scores = Scores(character, rules)
        sheet, held = scores.sheet, scores.held
        numbers = [(stat.short, sheet.stat(stat)) for stat in Stat]
        numbers += [(msg("praedonis.hp_short"), sheet.max_hp(rules))]
        numbers += [(msg("praedonis.armour"), scores.armour.value)]
        dice = total(scores.parts(*held.handling.stats))
        known = sheet.known(rules) if isinstance(sheet, Adventurer) else []
        return [
            *(msg("score", label=label, value=value) for label, value in numbers),
            msg("praedonis.arm", weapon=held.name, count=dice, points=held.points),
            *(rules.skills[key].name for key in known),
        ]

    def gear(self, rules: HouseRules) -> dict[str, Name]:
        return rules.gear()

    def conditions(self, rules: HouseRules) -> dict[str, Name]:
        return {key: condition.name for key, condition in rules.conditions.items()}

    def tags(self, character: Character, world: World) -> list[Text]:
        sheet, rules = character.sheet_as(Fighter), self.house_rules(world)
        if character.status is Status.DEAD:
            return []
        states = {
            "unconscious": sheet.unconscious and sheet.hp(rules) > 0,
            "covered": sheet.covered,
            "steadied": sheet.steadied,
        }
        tags: list[Text] = [msg(f"praedonis.field.{state}") for state, applies in states.items() if applies]
        if isinstance(sheet, Adventurer):
            if (rounds := sheet.rounds_to_live(rules)) is not None:
                tags.append(msg("praedonis.tag.dying", count=rounds))
            if sheet.eager:
                tags.append(msg("praedonis.field.eager"))
            if sheet.tokens:
                tags.append(msg("praedonis.award.tokens", count=sheet.tokens))
            if world.fight is None:
                unspent = sheet.creation_points_left(rules)
                tags += [msg("praedonis.creation_points_left", count=unspent)] if unspent else []
                tags += [msg("praedonis.tag.growth")] if sheet.points_left(rules) > unspent else []
        return tags

    def is_down(self, character: Character, rules: HouseRules) -> bool:
        return character.sheet_as(Fighter).is_down(rules)

    def award(self, ctx: PraedonisContext, hero: str, what: str, amount: int) -> None:
        if what == "xp":
            advancement.gain_xp(ctx, hero, amount)
        else:
            ctx.change_sheet(hero, tokens=ctx.sheet(hero, Adventurer).tokens + amount)

    def tactic(self, ctx: PraedonisContext, actor: Character, opponents: list[Character]) -> CharacterAction:
        return attack.Strike(actor=actor.id, target=opponents[0].id)

    def good_play(self, rules: HouseRules) -> Tactics:
        return GoodPlay()

    def costs(self, before: Character, after: Character, rules: HouseRules) -> list[Cost]:
        return [*super().costs(before, after, rules), *tokens_spent(before, after)]

    def meaning_of_a_fall(self, rules: HouseRules) -> Text:
        return msg("praedonis.fall", count=rules.rescue_rounds)

    def on_turn(self, ctx: PraedonisContext, combatant: str) -> None:
        boosts.apply_taken_initiative(ctx)

    def on_fight_end(self, ctx: PraedonisContext) -> None:
        attack.clear_stances(ctx)
        opposed_checks.release_holds(ctx)
        health.close_fight(ctx)

    def on_night(self, ctx: PraedonisContext) -> None:
        self.on_scene_end(ctx)
        rest.pass_night(ctx)

    def on_scene_end(self, ctx: PraedonisContext) -> None:
        opposed_checks.release_holds(ctx)
        health.close_scene(ctx)
