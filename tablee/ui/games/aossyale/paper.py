"""An adventurer or a foe on paper."""

from rules.core.phrase import Phrase, msg
from rules.games.aossyale.advancement import Budget
from rules.games.aossyale.checks import technique_details
from rules.games.aossyale.gear import protection, weapons
from rules.games.aossyale.lists import Stat
from rules.games.aossyale.named_scores import FOE_SCORES
from rules.games.aossyale.roll_options import pool_for
from rules.games.aossyale.rolls import Rank, Zone
from rules.games.aossyale.settings import HouseRules
from rules.games.aossyale.sheet import SPECIAL_STATS, Adventurer, Body, Special, stats_label
from rules.world.character import Character
from tablee.campaign.seat_client import SeatClient
from tablee.ui.games.aossyale.creation import domain_names
from tablee.ui.games.aossyale.settings import house_rules
from tablee.ui.session.language import translate
from tablee.ui.widgets.sheet_blocks import Block, Box, Boxes, Lines, Table

_ROWS = 3


def sheet_blocks(client: SeatClient, character: Character) -> list[Block]:
    sheet, rules = character.sheet, house_rules(client)
    if not isinstance(sheet, Adventurer):
        traits = [(_field(name), getattr(sheet, name)) for name in ("minion", "ranged", "physician")]
        return [
            Boxes(msg("paper.combat"), [Box(_field(name), getattr(sheet, name)) for name in FOE_SCORES]),
            Lines(msg("paper.traits"), traits),
            _zones(character, rules),
        ]
    budget = Budget(sheet, rules)
    specials = [
        Box(
            one.label,
            pool_for(character, one, rules).dice,
            stats_label(SPECIAL_STATS[one]),
            has_fixed_note=True,
        )
        for one in Special
    ]
    levels = [(name, budget.level(domain)) for domain, name in domain_names(rules).items()]
    arms = [
        (one.name, rules.skill(one.skill).name, one.weapon_bonus)
        for one in weapons(character, rules).values()
    ]
    techniques = [
        (one.name, " · ".join(map(translate, technique_details(one))))
        for one in sheet.known_techniques(rules).values()
    ]
    name = msg("field.name")
    return [
        Boxes(msg("aossyale.step.stats"), [Box(stat.label, sheet.score(stat)) for stat in Stat]),
        Boxes(msg("paper.special_rolls"), specials),
        Boxes(msg("paper.experience"), [Box(msg("paper.xp_left"), budget.xp_left)]),
        _skills(character, rules),
        Lines(_field("domains"), levels),
        _zones(character, rules),
        Table(_field("weapons"), (name, _field("skill"), msg("paper.bonus")), arms, _ROWS),
        Table(_field("techniques"), (name, msg("paper.effect")), techniques, _ROWS),
    ]


def _field(name: str) -> Phrase:
    return msg(f"aossyale.field.{name}")


def _skills(character: Character, rules: HouseRules) -> Table:
    sheet = character.sheet_as(Adventurer)
    rows = [
        (
            skill.name,
            stats_label(skill.stats),
            None if sheet.rank(key) is Rank.UNTRAINED else sheet.rank(key).label,
            pool_for(character, key, rules).dice,
        )
        for key, skill in rules.skills.items()
    ]
    columns = msg("field.name"), msg("paper.stats"), msg("paper.rank"), msg("paper.dice")
    return Table(_field("skills"), columns, rows, fixed_columns=2)


def _zones(character: Character, rules: HouseRules) -> Table:
    sheet, armour = character.sheet_as(Body), protection(character, rules)
    wounds = {zone: wound.severity.label for zone, wound in sheet.wounds.items()}
    rows = [(zone.label, armour[zone], sheet.points.get(zone) or None, wounds.get(zone)) for zone in Zone]
    columns = msg("aossyale.harm.zone"), _field("armour"), msg("paper.damage"), msg("paper.wound")
    return Table(msg("aossyale.drawer.points"), columns, rows, fixed_columns=1)
