"""The implementation of `Game` that plays any declaration."""

from itertools import islice
from random import Random

from rules.core.model import cache_by_identity
from rules.core.phrase import Name, Phrase, Text, msg
from rules.core.refusal import other_game
from rules.engine.action import CharacterAction
from rules.engine.game import Game, NamedScore
from rules.engine.tactics import Cost, Tactics
from rules.games.declared import advancement, creation, fight, health
from rules.games.declared.choices import offered
from rules.games.declared.declaration import ActionRule, Declaration, Hindrance, ListKind
from rules.games.declared.effects import Consequences
from rules.games.declared.perform import Perform, call_rolls
from rules.games.declared.rest import recover
from rules.games.declared.settings import DeclaredContext, DeclaredSettings
from rules.games.declared.sheet import DeclaredSheet, entry_key
from rules.games.declared.tactics import GoodPlay
from rules.games.declared.values import Values, values_of
from rules.world.character import Character, Gauge, Sheet, Template
from rules.world.world import World

MOST_USUAL_ROLLS = 6
MOST_IN_SUMMARY = 9


class Declared(Game[DeclaredSettings]):
    id = "declared"
    awards = ("xp", "level")
    settings = DeclaredSettings
    initiative_roll = fight.RollOwnInitiative

    award = staticmethod(advancement.award)
    initiative = staticmethod(fight.initiative)
    tactic = staticmethod(fight.tactic)
    on_round = staticmethod(fight.call_round_rolls)

    def name(self, rules: DeclaredSettings) -> Text:
        return rules.game.name

    def has_fights(self, rules: DeclaredSettings) -> bool:
        return rules.game.fight is not None

    def offered_awards(self, rules: DeclaredSettings) -> tuple[str, ...]:
        return advancement.awards_of(rules.game)

    def blank(self, rules: DeclaredSettings) -> DeclaredSheet:
        return DeclaredSheet()

    def random_hero(self, generator: Random, rules: DeclaredSettings, name: str) -> Template:
        return creation.random_hero(generator, rules.game, name)

    def rule_violations(self, hero: Character, rules: DeclaredSettings) -> list[Phrase]:
        return list(creation.rule_violations(values_of(hero, rules.game)))

    def usual_rolls(self, character: Character, rules: DeclaredSettings) -> list[CharacterAction]:
        rolls = (
            Perform(actor=character.id, action=key, picks=picks)
            for key, action in offered(character, rules.game).items()
            if action.roll and not (action.has_target or action.cost)
            for picks in _each_score(rules.game, action)
        )
        return list(islice(rolls, MOST_USUAL_ROLLS))

    def gauges(self, character: Character, rules: DeclaredSettings) -> list[Gauge]:
        return list(health.shown_gauges(values_of(character, rules.game)).values())

    def summary(self, character: Character, rules: DeclaredSettings) -> list[Text]:
        """A hero's class and first scores, or what is given of a foe; then health and the derived values."""
        game, values = rules.game, values_of(character, rules.game)
        single = [key for key, one in game.lists_of(ListKind.CHOICE).items() if one.most == "1"]
        chosen = [entry.label(key) for list_ in single for key, entry in values.entries(list_).items()]
        derived = [key for key, one in game.derived.items() if one.shown]
        scores = list(game.scores_of(next(iter(game.groups), "")) or game.scores)
        if character.is_hero:
            names = [*scores, *(f"{key}.max" for key in list(game.gauges)[:1]), *derived]
        else:
            given = [key for key in game.scores if key in values.sheet.scores]
            names = [*(f"{key}.max" for key in list(game.gauges)[:1]), *derived, *given]
        numbers = [msg("score", label=values.label(name), value=values.text(name)) for name in names]
        return [*chosen, *numbers[:MOST_IN_SUMMARY]]

    def named_scores(self, character: Character, rules: DeclaredSettings) -> list[NamedScore]:
        values = values_of(character, rules.game)
        numbers = {key: values.number(key) for key in (*rules.game.scores, *rules.game.derived)}
        named = [NamedScore(n, (values.label(key), key)) for key, n in numbers.items() if n is not None]
        return [*named, NamedScore(values.sheet.level, (msg("declared.field.level"), "level"))]

    def sheet_after_import(self, sheet: Sheet, world: World) -> Sheet:
        """A sheet that has none of this game's scores comes from another declared game."""
        scores = sheet.scores.keys() if isinstance(sheet, DeclaredSheet) else set[str]()
        if scores and not scores & self.house_rules(world).game.scores.keys():
            raise other_game()
        return sheet

    def gear(self, rules: DeclaredSettings) -> dict[str, Name]:
        return _entries(rules.game, ListKind.ITEM)

    def conditions(self, rules: DeclaredSettings) -> dict[str, Name]:
        return _entries(rules.game, ListKind.CONDITION)

    def tags(self, character: Character, world: World) -> list[Text]:
        values = values_of(character, self.house_rules(world).game)
        is_due = character.is_hero and advancement.can_level_up(values)
        return [msg("declared.tag.level_due")] if is_due else []

    def is_down(self, character: Character, rules: DeclaredSettings) -> bool:
        return _is_down(values_of(character, rules.game))

    def takes_turns(self, character: Character, rules: DeclaredSettings) -> bool:
        values = values_of(character, rules.game)
        return not _is_down(values) and Hindrance.NO_TURN not in health.hindrances(values)

    def actions_per_turn(self, character: Character, rules: DeclaredSettings) -> int:
        return max(1, values_of(character, rules.game).attempt(fight.fight_rule(rules.game).actions) or 1)

    def good_play(self, rules: DeclaredSettings) -> Tactics:
        return GoodPlay()

    def costs(self, before: Character, after: Character, rules: DeclaredSettings) -> list[Cost]:
        """By key, since a gauge may appear or vanish during a fight. Items that were used up follow."""
        game = rules.game
        old, new = (health.shown_gauges(values_of(one, game)) for one in (before, after))
        costs = []
        for key, gauge in old.items():
            rule = game.gauges.get(key)
            lasting = rule is not None and not (rule.night or rule.scene)
            costs.append(Cost(gauge.label, gauge.left - new.get(key, gauge).left, gauge.rises, lasting))
        consumed = {table for action in game.actions.values() if action.consumes for table in action.choose}
        for id_, item in before.items.items():
            if item.key.partition(".")[0] in consumed:
                left = after.items[id_].quantity if id_ in after.items else 0
                costs.append(Cost(item.name, item.quantity - left, lasting=True))
        return costs

    def hurt(self, ctx: DeclaredContext, target: str, amount: int) -> None:
        consequences = Consequences(ctx)
        consequences.damage(target, amount)
        call_rolls(ctx, consequences)

    def heal(self, ctx: DeclaredContext, target: str, amount: int) -> None:
        Consequences(ctx).damage(target, -amount)

    def on_fight_end(self, ctx: DeclaredContext) -> None:
        recover(ctx, "scene")

    def on_scene_end(self, ctx: DeclaredContext) -> None:
        recover(ctx, "scene")

    def on_night(self, ctx: DeclaredContext) -> None:
        recover(ctx, "night")


@cache_by_identity
def _is_down(values: Values) -> bool:
    return health.is_down(values)


def _each_score(game: Declaration, action: ActionRule) -> list[dict[str, str]]:
    group = next((table for table in action.choose if table in game.groups), None)
    return [{group: score} for score in game.scores_of(group)] if group else [{}]


def _entries(game: Declaration, kind: ListKind) -> dict[str, Name]:
    lists = game.lists_of(kind).items()
    return {
        entry_key(key, one): entry.label(one) for key, rule in lists for one, entry in rule.entries.items()
    }
