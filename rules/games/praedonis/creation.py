"""New adventurers: the blank sheet, what their gear may cost, and one drawn at random."""

from random import Random

from rules.core.phrase import Phrase, msg
from rules.games.praedonis.lists import Stat
from rules.games.praedonis.settings import HouseRules
from rules.games.praedonis.sheet import CREATION_CAP, CREATION_POINTS, Adventurer
from rules.world.character import Character, Item, Template


def blank(rules: HouseRules) -> Adventurer:
    return Adventurer(tokens=rules.starting_tokens)


def gear_left(hero: Character, rules: HouseRules) -> int:
    bought = hero.sheet_as(Adventurer).bought
    return rules.starting_gear - sum(
        rules.cost(one.key) for id_, one in hero.items.items() if bought.get(id_)
    )


def rule_violations(hero: Character, rules: HouseRules) -> list[Phrase]:
    excess = -gear_left(hero, rules)
    return [
        *hero.sheet_as(Adventurer).rule_violations(rules),
        *([msg("praedonis.breach.gear", count=excess)] if excess > 0 else []),
    ]


def random_hero(generator: Random, rules: HouseRules, name: str) -> Template:
    """Their skills and their weapon are among those that suit their stats."""
    points = generator.sample([stat for stat in Stat for _ in range(CREATION_CAP - 1)], CREATION_POINTS)
    stats = {stat: 1 + points.count(stat) for stat in Stat}

    def best(pairs: dict[str, tuple[Stat, Stat]], count: int) -> list[str]:
        shuffled = generator.sample(list(pairs), len(pairs))
        return sorted(shuffled, key=lambda key: -max(stats[stat] for stat in pairs[key]))[:count]

    skills = best({key: skill.stats for key, skill in rules.skills.items()}, rules.starting_skills)
    budget = rules.starting_gear
    bought = best({key: rules.handling(key).stats for key in rules.weapons if rules.cost(key) <= budget}, 1)
    for is_shield in (False, True):
        left = budget - sum(map(rules.cost, bought))
        offer = [
            key
            for key, one in rules.protections.items()
            if one.shield == is_shield and rules.cost(key) <= left
        ]
        bought += generator.sample(offer, min(1, len(offer)))
    gear = rules.gear()
    sheet = blank(rules).but(skills=dict.fromkeys(skills, True), native=generator.random() < 0.5)
    return Template(
        name=name,
        sheet=sheet.but(
            bought=dict.fromkeys(bought, True), **{stat.value: score for stat, score in stats.items()}
        ),
        items={key: Item(name=gear[key], key=key, equipped=True) for key in bought},
    )
