"""Creating a hero: the four ways to get scores, the budgets, and random heroes."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from rules.core.phrase import Phrase, msg
from rules.core.refusal import Refusal
from rules.dice.notation.expression import Expression
from rules.engine.action import CharacterAction
from rules.engine.facts import Check
from rules.games.runeterra.gear import new_item
from rules.games.runeterra.lists import Stat
from rules.games.runeterra.settings import HouseRules, RuneterraContext
from rules.games.runeterra.sheet import Hero, Method
from rules.world.character import Template

LOWEST_BOUGHT = 8
DOUBLE_COST_ABOVE = 13
"""Each point of score above this costs two."""
SCORE_DICE = "4d6kh3"


def starting_scores(hero: Hero) -> dict[Stat, int]:
    return {stat: getattr(hero, stat) for stat in Stat}


def price_of(score: int) -> int:
    return max(0, score - LOWEST_BOUGHT) + max(0, score - DOUBLE_COST_ABOVE)


def points_left(hero: Hero, rules: HouseRules) -> int:
    return rules.score_points - sum(map(price_of, starting_scores(hero).values()))


def scores_to_assign(hero: Hero, rules: HouseRules) -> tuple[int, ...]:
    """The scores to assign, for the array and rolled methods. Empty for the others."""
    return {Method.ARRAY: rules.array, Method.ROLLED: hero.rolled_scores}.get(hero.method, ())


def _priorities(hero: Hero, rules: HouseRules) -> list[Stat]:
    class_ = hero.character_class(rules)
    return list(
        dict.fromkeys([class_.main_stat, Stat.CONSTITUTION, Stat.DEXTERITY, Stat.WILL, *class_.saves, *Stat])
    )


def with_scores_assigned(hero: Hero, scores: Sequence[int], rules: HouseRules) -> Hero:
    """Assigns the scores to the stats, giving the best to those that the class needs most."""
    pairs = zip(_priorities(hero, rules), sorted(scores, reverse=True), strict=False)
    return hero.but(**{stat.value: score for stat, score in pairs})


def with_class(hero: Hero, key: str, rules: HouseRules) -> Hero:
    hero = hero.but(class_key=key)
    hero = with_scores_assigned(hero, list(starting_scores(hero).values()), rules)
    return hero if spell_allowance(hero, rules) else hero.but(spells={})


def with_method(hero: Hero, method: Method, rules: HouseRules) -> Hero:
    hero = hero.but(method=method)
    return with_scores_assigned(hero, scores_to_assign(hero, rules), rules)


def with_score(hero: Hero, stat: Stat, score: int) -> Hero:
    """Sets a score. A stat that already had that score gets the old one, so that the two swap."""
    scores = starting_scores(hero)
    others = [other for other in reversed(Stat) if other is not stat and scores[other] == score]
    return hero.but(**{other.value: scores[stat] for other in others[:1]}, **{stat.value: score})


class RollScores(CharacterAction):
    tag = "runeterra.roll_scores"

    def run(self, ctx: RuneterraContext) -> None:
        hero = ctx.sheet(self.actor, Hero)
        if hero.rolled_scores:
            raise Refusal(
                "runeterra.already_rolled", "The scores have been rolled: only the GM can undo that."
            )
        check = Check(title=msg("runeterra.score_roll"), roll=Expression(expression=SCORE_DICE))
        scores = tuple(ctx.roll(self.actor, check).value for _ in Stat)
        ctx.change(self.actor, sheet=with_method(hero.but(rolled_scores=scores), Method.ROLLED, ctx.settings))


def skill_allowance(hero: Hero, rules: HouseRules) -> int:
    return max(0, rules.starting_skills + hero.character_class(rules).extra_skills)


def skills_left(hero: Hero, rules: HouseRules) -> int:
    return skill_allowance(hero, rules) - sum(hero.skills.get(key, False) for key in rules.skills)


def spell_allowance(hero: Hero, rules: HouseRules) -> int:
    class_ = hero.character_class(rules)
    spells = rules.starting_spells + class_.extra_spells + rules.spells_a_level * (hero.level - 1)
    return max(0, spells) if class_.casts or hero.fixed_mana else 0


def spells_left(hero: Hero, rules: HouseRules) -> int:
    return min(spell_allowance(hero, rules), len(rules.spells)) - len(hero.known_spells(rules))


def raises_left(hero: Hero, rules: HouseRules) -> int:
    return hero.level // rules.levels_a_raise * rules.raise_points - len(hero.raises)


def rule_violations(hero: Hero, rules: HouseRules) -> list[Phrase]:
    left = {
        "points": points_left(hero, rules) if hero.method is Method.POINTS else 0,
        "skills": skills_left(hero, rules),
        "spells": spells_left(hero, rules),
        "raises": raises_left(hero, rules),
    }
    return [
        *([] if hero.class_key in rules.classes else [msg("runeterra.breach.no_class")]),
        *_score_violations(hero, rules),
        *(msg(f"runeterra.breach.{what}", count=-count) for what, count in left.items() if count < 0),
    ]


def _score_violations(hero: Hero, rules: HouseRules) -> list[Phrase]:
    scores = starting_scores(hero)
    if hero.method is Method.ROLLED and not hero.rolled_scores:
        return [msg("runeterra.breach.not_rolled")]
    if (given := scores_to_assign(hero, rules)) and Counter(scores.values()) != Counter(given):
        return [msg("runeterra.breach.pool", scores=tuple(map(str, sorted(given, reverse=True))))]
    bought = range(LOWEST_BOUGHT, rules.highest_bought + 1)
    return [
        *(
            msg("runeterra.breach.bought", stat=stat.label, low=bought[0], high=bought[-1])
            for stat, score in scores.items()
            if hero.method is Method.POINTS and score not in bought
        ),
        *(
            msg("runeterra.breach.cap", stat=stat.label, limit=rules.highest_score)
            for stat in Stat
            if hero.score(stat) > rules.highest_score
        ),
    ]


def blank(rules: HouseRules) -> Hero:
    return with_method(Hero(class_key=next(iter(rules.classes), "")), Method.ARRAY, rules)


def random_hero(generator: Random, rules: HouseRules, name: str) -> Template:
    def some(keys: Sequence[str], count: int) -> list[str]:
        return generator.sample(keys, min(count, len(keys)))

    hero = with_class(blank(rules), generator.choice([*rules.classes] or [""]), rules)
    class_ = hero.character_class(rules)
    hero = hero.but(
        skills=dict.fromkeys(some([*rules.skills], skill_allowance(hero, rules)), True),
        spells=dict.fromkeys(some([*rules.spells], spell_allowance(hero, rules)), True),
    )
    held = max(Stat.STRENGTH, Stat.DEXTERITY, key=hero.score)
    weapons = [
        key for key, one in rules.weapons.items() if held in one.stats and one.martial == class_.martial
    ]
    suits = [
        key
        for key, one in rules.armours.items()
        if not one.shield and one.dexterity_cap >= hero.modifier(Stat.DEXTERITY)
        if one.protection <= class_.most_protection
    ]
    kit = [*some(weapons, 1), *some(suits, 1 if class_.martial or not class_.casts else 0)]
    return Template(name=name, sheet=hero, items={key: new_item(key, rules) for key in kit})
