"""A soul in its body, or a foe, on paper."""

from rules.core.phrase import Phrase, Text, msg
from rules.games.soulstack.attack import held_weapons
from rules.games.soulstack.lists import Cap
from rules.games.soulstack.settings import HouseRules
from rules.games.soulstack.sheet import Fighter, Foe, Soul
from rules.world.character import Character
from tablee.campaign.seat_client import SeatClient
from tablee.ui.games.soulstack.settings import house_rules
from tablee.ui.widgets.sheet_blocks import Block, Box, Boxes, Cell, Lines, Table

_ROWS = 3


def sheet_blocks(client: SeatClient, character: Character) -> list[Block]:
    sheet, rules = character.sheet_as(Fighter), house_rules(client)
    body = sheet.host
    scores = [Box(_field(cap), body.cap(cap)) for cap in Cap]
    scores.append(Box(msg("soulstack.defence_short"), sheet.difficulty_to_hit(rules)))
    if isinstance(sheet, Foe):
        scores.append(Box(_field("skill_dice"), sheet.skill_dice, _signed(sheet.body_modifier)))
    counts = ["critical_wounds", "mental_wounds", *(["generator", "fuel"] if body.is_machine else [])]
    traits: list[tuple[Text, Cell]] = [
        (_field("nature"), _field(body.nature)),
        (_field("size"), body.size.label),
        *((_field(name), getattr(body, name)) for name in counts),
    ]
    if character.is_hero:
        traits.insert(0, (msg("field.name"), body.label))
    weapons = [
        (held.name, rules.skill_name(held.skill), f"{held.effect_dice}d6")
        for held in held_weapons(character, rules).values()
    ]
    return [
        Boxes(msg("soulstack.body.title"), scores),
        *(_soul(sheet, rules) if isinstance(sheet, Soul) else []),
        Lines(msg("soulstack.body.title"), traits),
        Table(_field("weapons"), (msg("field.name"), _field("skill"), msg("paper.effect")), weapons, _ROWS),
    ]


def _field(name: str) -> Phrase:
    return msg(f"soulstack.field.{name}")


def _signed(amount: int) -> Phrase | None:
    return msg("paper.signed", count=amount) if amount else None


def _soul(soul: Soul, rules: HouseRules) -> list[Block]:
    skills = [
        (skill.name, _field(skill.cap), soul.dice(key), _signed(soul.body.modifier(key)))
        for key, skill in rules.skills.items()
    ]
    columns = msg("field.name"), _field("cap"), msg("paper.dice"), msg("soulstack.body.title")
    attributes = [(one.name,) for key, one in rules.circumstances.items() if soul.has_attribute(key)]
    state: list[tuple[Text, Cell]] = [(_field("stack"), _field(soul.stack)), (_field("tokens"), soul.tokens)]
    return [
        Table(_field("skills"), columns, skills, len(skills) + 2, fixed_columns=2),
        Table(msg("paper.attributes"), (), attributes, _ROWS),
        Lines(msg("soulstack.step.soul"), state),
    ]
