"""Random patrollers."""

from random import Random

from rules.games.oltree.settings import HouseRules
from rules.games.oltree.sheet import Calling, Patroller
from rules.world.character import Template


def random_hero(generator: Random, rules: HouseRules, name: str) -> Template:
    slots = [calling for calling in Calling for _ in range(rules.vocation_cap)]
    points = generator.sample(slots, min(rules.vocation_points, len(slots)))
    kits = (
        Patroller(armour=bonus, shield=shield) for bonus in rules.armour_bonuses for shield in (False, True)
    )
    sheet = generator.choice([kit for kit in kits if kit.worn(rules) <= rules.starting_armour])
    return Template(
        name=name, sheet=sheet.but(**{calling.value: points.count(calling) for calling in Calling})
    )
