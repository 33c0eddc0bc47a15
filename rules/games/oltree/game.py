"""The implementation of `Game` for Oltréé!"""

from collections import Counter
from collections.abc import Mapping, Sequence

from rules.core.phrase import Phrase, Text, msg
from rules.engine.action import CharacterAction
from rules.engine.game import Game
from rules.engine.tactics import Cost, Tactics
from rules.games.oltree import advancement, aftermath, attack, creation, health, patrol, supplies
from rules.games.oltree.checks import MakeSave, UseVocation
from rules.games.oltree.named_scores import named_scores
from rules.games.oltree.rest import pass_night
from rules.games.oltree.route_risk import chance_of_immediate_danger
from rules.games.oltree.settings import HouseRules, OltreeContext
from rules.games.oltree.sheet import Calling, Fighter, Patroller
from rules.games.oltree.supplies import Baggage
from rules.games.oltree.tactics import GoodPlay, wounds_taken
from rules.world.character import Character, Gauge, Sheet
from rules.world.hexes import HexCoord
from rules.world.world import Food, World

TYPICAL_DIFFICULTY = 14


class Oltree(Game[HouseRules]):
    id = "oltree"
    awards = ("level",)
    settings = HouseRules
    stores = Baggage

    random_hero = staticmethod(creation.random_hero)
    hurt = staticmethod(health.hurt)
    heal = staticmethod(health.heal)
    named_scores = staticmethod(named_scores)
    initiative = staticmethod(attack.initiative)
    on_joining = staticmethod(supplies.bring_animals)
    on_removal = staticmethod(supplies.withdraw_animals)
    on_fight_end = staticmethod(aftermath.close_fight)

    def blank(self, rules: HouseRules) -> Patroller:
        return Patroller()

    def rule_violations(self, hero: Character, rules: HouseRules) -> list[Phrase]:
        return hero.sheet_as(Patroller).rule_violations(rules)

    def usual_rolls(self, character: Character, rules: HouseRules) -> list[CharacterAction]:
        return [
            *(UseVocation(actor=character.id, calling=one, difficulty=TYPICAL_DIFFICULTY) for one in Calling),
            *(MakeSave(actor=character.id, calling=one) for one in Calling),
        ]

    def gauges(self, character: Character, rules: HouseRules) -> list[Gauge]:
        sheet = character.sheet_as(Fighter)
        return [Gauge(msg("oltree.hp_short"), sheet.hp(rules), sheet.max_hp(rules).value)]

    def summary(self, character: Character, rules: HouseRules) -> list[Text]:
        sheet = character.sheet_as(Fighter)
        scores = [sheet.score(calling) for calling in (Calling if character.is_hero else [Calling.SOLDIER])]
        scores += [(msg("oltree.hp_short"), sheet.max_hp(rules).value)]
        scores += [(msg("oltree.armour_class_short"), sheet.armour_class(rules).value)]
        return [msg("score", label=label, value=value) for label, value in scores]

    def sheet_for_export(self, sheet: Sheet, world: World) -> Sheet:
        """Stores the hours left for each unpaid Blessure, instead of the campaign hour at which it kills."""
        now = health.campaign_hour(world.party, self.house_rules(world))
        return health.with_fatal_hours(sheet, lambda fatal_at: max(1, fatal_at - now))

    def sheet_after_import(self, sheet: Sheet, world: World) -> Sheet:
        now = health.campaign_hour(world.party, self.house_rules(world))
        return health.with_fatal_hours(sheet, lambda left: now + min(left, health.HOURS_A_DAY))

    def tags(self, character: Character, world: World) -> list[Text]:
        sheet, rules = character.sheet_as(Fighter), self.house_rules(world)
        states = {
            "constrained": sheet.constrained,
            "weakened": sheet.is_weak(rules),
            "endangered": sheet.is_in_danger(rules),
        }
        tags: list[Text] = [msg(f"oltree.field.{state}") for state, applies in states.items() if applies]
        if isinstance(sheet, Patroller):
            now = health.campaign_hour(world.party, rules)
            tags += [msg("oltree.tag.level_due", count=sheet.levels_due)] if sheet.levels_due else []
            tags += [msg("oltree.tag.unfed", count=sheet.unfed)] if sheet.unfed else []
            tags += [
                msg("oltree.tag.festering", hours=max(0, wound.fatal_at - now))
                if wound.fatal_at
                else msg("oltree.tag.wound" if wound.fresh else "oltree.tag.tended")
                for wound in sheet.wounds.values()
            ]
        return [
            *tags,
            *(msg("oltree.tag.boon", name=one.name, bonus=one.bonus) for one in sheet.boons.values()),
        ]

    def award(self, ctx: OltreeContext, hero: str, what: str, amount: int) -> None:
        advancement.grant_levels(ctx, hero, amount)

    def tactic(self, ctx: OltreeContext, actor: Character, opponents: list[Character]) -> CharacterAction:
        return attack.Strike(actor=actor.id, target=opponents[0].id)

    def good_play(self, rules: HouseRules) -> Tactics:
        return GoodPlay()

    def costs(self, before: Character, after: Character, rules: HouseRules) -> list[Cost]:
        return [*super().costs(before, after, rules), *wounds_taken(before, after)]

    def meaning_of_a_fall(self, rules: HouseRules) -> Text:
        return msg("oltree.fall")

    def on_move(self, ctx: OltreeContext, *, left: bool) -> None:
        if left:
            supplies.drop_surplus(ctx)
        patrol.draw_card_for_move(ctx)
        health.check_wound_deadlines(ctx)

    def on_night(self, ctx: OltreeContext) -> None:
        pass_night(ctx)
        health.check_wound_deadlines(ctx)

    def food(self, world: World) -> Food:
        baggage = Baggage.of(world.party)
        carried = min(baggage.at_hand, baggage.capacity(world))
        return Food(carried, baggage.mouths(world), surplus=baggage.at_hand - carried)

    def hazards(self, world: World, steps: Sequence[HexCoord], cards: Mapping[HexCoord, int]) -> list[Phrase]:
        baggage, rules = Baggage.of(world.party), self.house_rules(world)
        owed = {spot: max(0, rules.cards_to_secure - count) for spot, count in cards.items()}
        drawn = sum(min(visits, owed[spot]) for spot, visits in Counter(steps).items())
        if not drawn:
            return [msg("travel.no_cards")]
        chance = chance_of_immediate_danger(drawn, baggage, rules)
        return [msg("travel.cards_ahead", count=drawn), msg("travel.danger_chance", chance=chance)]

    def cards_to_secure(self, rules: HouseRules) -> int:
        return rules.cards_to_secure
