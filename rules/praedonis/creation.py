"""New adventurers: the blank sheet, and one drawn at random."""

from random import Random

from rules.character import Item, Template
from rules.praedonis.lists import Stat
from rules.praedonis.settings import HouseRules
from rules.praedonis.sheet import CREATION_CAP, CREATION_POINTS, Adventurer


def blank(rules: HouseRules) -> Adventurer:
    return Adventurer(tokens=rules.starting_tokens)


def random_hero(generator: Random, rules: HouseRules, name: str) -> Template:
    """Their skills and their weapon are among those that suit their stats."""
    points = generator.sample([stat for stat in Stat for _ in range(CREATION_CAP - 1)], CREATION_POINTS)
    stats = {stat: 1 + points.count(stat) for stat in Stat}

    def best(pairs: dict[str, tuple[Stat, Stat]], count: int) -> list[str]:
        shuffled = generator.sample(list(pairs), len(pairs))
        return sorted(shuffled, key=lambda key: -max(stats[stat] for stat in pairs[key]))[:count]

    skills = best({key: skill.stats for key, skill in rules.skills.items()}, rules.starting_skills)
    weapons = {key: rules.handling(key).stats for key in rules.weapons}
    protections = generator.sample(list(rules.protections), min(1, len(rules.protections)))
    gear = rules.gear()
    sheet = blank(rules).but(skills=dict.fromkeys(skills, True), native=generator.random() < 0.5)
    return Template(
        name=name,
        sheet=sheet.but(**{stat.value: score for stat, score in stats.items()}),
        items={key: Item(name=gear[key], key=key, equipped=True) for key in best(weapons, 1) + protections},
    )
