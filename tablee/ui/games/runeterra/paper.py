"""A hero or a foe on paper."""

from rules.core.phrase import Phrase, msg
from rules.games.runeterra.gear import armour_class, held_weapons
from rules.games.runeterra.lists import Stat
from rules.games.runeterra.settings import HouseRules
from rules.games.runeterra.sheet import Fighter, Hero, sum_of
from rules.world.character import Character
from tablee.campaign.seat_client import SeatClient
from tablee.ui.games.runeterra.settings import house_rules
from tablee.ui.games.runeterra.spellbook import description
from tablee.ui.widgets.sheet_blocks import Block, Box, Boxes, Lines, Table

_ROWS = 4


def sheet_blocks(client: SeatClient, character: Character) -> list[Block]:
    sheet, rules, name = character.sheet_as(Fighter), house_rules(client), msg("field.name")
    stats = [Box(stat.label, sheet.score(stat), _signed(sheet.modifier(stat))) for stat in Stat]
    combat = [Box(_field("base_armour_class"), armour_class(character, rules).value)]
    if character.is_hero or sheet.known_spells(rules):
        combat.append(
            Box(msg("paper.spell_dc"), sheet.spell_dc(rules).value if sheet.known_spells(rules) else None)
        )
    if isinstance(sheet, Hero):
        combat.append(Box(msg("runeterra.proficiency"), _signed(sheet.proficiency)))
        combat.append(Box(_field("level"), sheet.level))
        if not sheet.max_mana(rules).value:  # It has no gauge then, and a blank sheet needs its box.
            combat.append(Box(msg("runeterra.mana"), None, ""))
    attacks = [
        (one.name, _signed(sum_of(one.bonus)), one.damage) for one in held_weapons(character, rules).values()
    ]
    spells = [(spell.name, description(spell, rules)) for spell in sheet.known_spells(rules).values()]
    return [
        Boxes(msg("runeterra.step.scores"), stats),
        Boxes(msg("paper.combat"), combat),
        *(_hero(sheet, rules) if isinstance(sheet, Hero) else []),
        Table(_field("weapons"), (name, msg("paper.bonus"), msg("paper.damage")), attacks, _ROWS),
        Table(_field("spells"), (name, msg("paper.effect")), spells, _ROWS),
    ]


def _field(name: str) -> Phrase:
    return msg(f"runeterra.field.{name}")


def _signed(amount: int) -> Phrase:
    return msg("paper.signed", count=amount)


def _hero(hero: Hero, rules: HouseRules) -> list[Block]:
    class_ = hero.character_class(rules)
    saves = [(one.label, one in class_.saves, _signed(sum_of(hero.save_bonus(one, rules)))) for one in Stat]
    skills = [
        (skill.label, hero.skills.get(key, False), _signed(sum_of(hero.skill_bonus(key, skill))))
        for key, skill in rules.skills.items()
    ]
    columns = msg("field.name"), msg("runeterra.proficiency"), msg("paper.bonus")
    facts = [
        (_field("class_key"), class_.name),
        (_field("hit_die"), f"{hero.hit_dice}d{class_.hit_die}"),
        (_field("corruption"), hero.corruption),
        *((_field(name), getattr(hero, name) or None) for name in ("saves_made", "saves_failed")),
    ]
    return [
        Table(msg("paper.saves"), columns, saves, fixed_columns=1),
        Table(_field("skills"), columns, skills, fixed_columns=1),
        Lines(msg("paper.traits"), facts),
    ]
