"""The implementation of `Game` for Aossyale."""

from rules.actions.turns import is_unseen_turn
from rules.core.phrase import Name, Phrase, Text, msg
from rules.engine.action import CharacterAction
from rules.engine.game import Game
from rules.engine.tactics import Cost, Tactics
from rules.games.aossyale import aftermath, attack, creation, dying, health, rest
from rules.games.aossyale.advancement import Budget
from rules.games.aossyale.checks import UseSkill
from rules.games.aossyale.gear import gear_names, weapons
from rules.games.aossyale.lists import Severity
from rules.games.aossyale.named_scores import named_scores
from rules.games.aossyale.roll_options import best_skills, pool_for
from rules.games.aossyale.rolls import Zone
from rules.games.aossyale.settings import AossyaleContext, HouseRules
from rules.games.aossyale.sheet import Adventurer, Agony, Body, Foe, Special
from rules.games.aossyale.tactics import GoodPlay, harm_taken
from rules.world.character import Character, Gauge, Sheet, Status
from rules.world.world import World

USUAL_SKILLS = 5


class Aossyale(Game[HouseRules]):
    id = "aossyale"
    awards = ("earned_xp", "earned_levels", "earned_stats")
    settings = HouseRules
    stores = rest.Road

    random_hero = staticmethod(creation.random_hero)
    gear = staticmethod(gear_names)
    hurt = staticmethod(health.hurt)
    heal = staticmethod(health.heal)
    named_scores = staticmethod(named_scores)
    initiative = staticmethod(attack.initiative)
    on_fight_end = staticmethod(aftermath.close_fight)
    on_night = staticmethod(rest.pass_night)
    on_scene_end = staticmethod(rest.end_scene)

    def blank(self, rules: HouseRules) -> Adventurer:
        return Adventurer()

    def rule_violations(self, hero: Character, rules: HouseRules) -> list[Phrase]:
        return list(Budget(hero.sheet_as(Adventurer), rules).rule_violations())

    def usual_rolls(self, character: Character, rules: HouseRules) -> list[CharacterAction]:
        skills = best_skills(character.sheet_as(Body), rules)[:USUAL_SKILLS]
        return [
            UseSkill(actor=character.id, roll=roll, required=rules.standard_from)
            for roll in (*skills, *Special)
        ]

    def gauges(self, character: Character, rules: HouseRules) -> list[Gauge]:
        sheet = character.sheet_as(Body)
        dropped = isinstance(sheet, Foe) and sheet.is_down(rules)
        return [Gauge(msg("aossyale.health"), 0 if dropped else sheet.health(rules), sheet.max_health())]

    def summary(self, character: Character, rules: HouseRules) -> list[Text]:
        sheet = character.sheet_as(Body)
        health = msg("score", label=msg("aossyale.health"), value=sheet.max_health())
        if isinstance(sheet, Foe):
            numbers = ("hand", "defence", "weapon_bonus", "armour")
            scores = [
                msg("score", label=msg(f"aossyale.field.{one}"), value=getattr(sheet, one)) for one in numbers
            ]
            return [*scores, health, *([msg("aossyale.field.minion")] if sheet.minion else [])]
        pools = (pool_for(character, skill, rules) for skill in best_skills(sheet, rules)[:3])
        return [*(msg("aossyale.with_dice", name=pool.name, count=pool.dice) for pool in pools), health]

    def sheet_after_import(self, sheet: Sheet, world: World) -> Sheet:
        """Drops references to the healer, the rescuers and the fight of the other campaign."""
        if not isinstance(sheet, Body):
            return sheet
        wounds = {zone: wound.but(convalescent=False) for zone, wound in sheet.wounds.items()}
        agony = sheet.agony and Agony(rounds_left=sheet.agony.rounds_left)
        return sheet.but(healer=None, wounds=wounds, agony=agony)

    def conditions(self, rules: HouseRules) -> dict[str, Name]:
        return {key: one.name for key, one in rules.circumstances.items()}

    def tags(self, character: Character, world: World) -> list[Text]:
        sheet = character.sheet_as(Body)
        tags: list[Text] = []
        if sheet.agony:
            tags.append(msg("aossyale.tag.dying", count=sheet.agony.rounds_left))
        if sheet.coma is not None:
            tags.append(msg("aossyale.tag.coma"))
        if isinstance(sheet, Adventurer) and sheet.shocked:
            tags.append(msg("aossyale.field.shocked"))
        if isinstance(sheet, Adventurer) and Budget(sheet, self.house_rules(world)).has_award_to_spend:
            tags.append(msg("aossyale.tag.to_spend"))
        if sheet.wounds:
            zone, worst = max(sheet.wounds.items(), key=lambda pair: pair[1].severity.step)
            tags.append(msg("aossyale.tag.wounds", worst=worst.label(zone), count=len(sheet.wounds)))
        # The points on a zone would give a hidden armour away.
        points = {} if character.defence_hidden or sheet.is_down(self.house_rules(world)) else sheet.points
        tags += [
            msg("aossyale.tag.points", zone=zone.label, count=points[zone], limit=zone.threshold)
            for zone in Zone
            if points.get(zone)
        ]
        return [*tags, *(affliction.name for affliction in sheet.afflictions.values())]

    def is_down(self, character: Character, rules: HouseRules) -> bool:
        return character.status is Status.DEAD or character.sheet_as(Body).is_down(rules)

    def award(self, ctx: AossyaleContext, hero: str, what: str, amount: int) -> None:
        ctx.change_sheet(hero, **{what: getattr(ctx.sheet(hero, Adventurer), what) + amount})

    def tactic(self, ctx: AossyaleContext, actor: Character, opponents: list[Character]) -> CharacterAction:
        weapon = next(iter(weapons(actor, ctx.settings)), "")
        return attack.Strike(actor=actor.id, target=opponents[0].id, weapon=weapon)

    def good_play(self, rules: HouseRules) -> Tactics:
        return GoodPlay()

    def costs(self, before: Character, after: Character, rules: HouseRules) -> list[Cost]:
        return harm_taken(before, after, rules)

    def meaning_of_a_fall(self, rules: HouseRules) -> Text:
        if rules.hero_drops_at is Severity.IRREVERSIBLE:
            return msg("aossyale.fall.maimed")
        return msg("aossyale.fall.wounded", severity=rules.hero_drops_at.label)

    def dying(self, ctx: AossyaleContext) -> list[str]:
        return list(dying.dying(ctx))

    def on_turn(self, ctx: AossyaleContext, combatant: str) -> None:
        if not is_unseen_turn(ctx):
            dying.count_down_the_dying(ctx)

    def on_death(self, ctx: AossyaleContext, character: str) -> None:
        ctx.change_sheet(character, agony=None, coma=None)

    def on_move(self, ctx: AossyaleContext, *, left: bool) -> None:
        rest.pass_move(ctx)
