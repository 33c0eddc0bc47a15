"""An adventurer or a foe on paper."""

from rules.core.phrase import Phrase, Text, msg
from rules.games.praedonis.defence import Stance
from rules.games.praedonis.lists import Pair, Stat
from rules.games.praedonis.scores import Scores, total
from rules.games.praedonis.sheet import Adventurer, Foe
from rules.world.character import Character
from tablee.campaign.seat_client import SeatClient
from tablee.ui.games.praedonis.settings import house_rules
from tablee.ui.widgets.sheet_blocks import Block, Box, Boxes, Lines, Table

_WEAPON_ROWS = 4
_HEIR_ROWS = 2


def sheet_blocks(client: SeatClient, character: Character) -> list[Block]:
    scores = Scores(character, house_rules(client))
    combat = [
        *(Box(one.label, one.value) for one in (scores.armour, scores.initiative)),
        *(Box(stance.label, total(stance.pool(scores))) for stance in Stance),
    ]
    weapons = [
        (held.name, total(scores.parts(*held.handling.stats)), held.points)
        for held in scores.held_weapons.values()
    ]
    columns = msg("field.name"), msg("paper.dice"), msg("paper.damage")
    return [
        Boxes(msg("praedonis.step.stats"), [Box(stat.label, scores.sheet.stat(stat)) for stat in Stat]),
        Boxes(msg("paper.combat"), combat),
        *(_adventurer(scores) if isinstance(scores.sheet, Adventurer) else _foe(character.sheet_as(Foe))),
        Table(_field("weapons"), columns, weapons, _WEAPON_ROWS),
    ]


def _field(name: str) -> Phrase:
    return msg(f"praedonis.field.{name}")


def _foe(foe: Foe) -> list[Block]:
    return [
        Lines(msg("paper.traits"), [(_field("level"), foe.level), (_field("nature"), _field(foe.nature))])
    ]


def _stats(skill: Pair) -> Text:
    first, second = skill.first.short, skill.second.short
    return first if first == second else msg("paper.either", one=first, other=second)


def _adventurer(scores: Scores) -> list[Block]:
    sheet, rules = scores.character.sheet_as(Adventurer), scores.rules
    skills = [
        (skill.name, _stats(skill), sheet.skills.get(key, False), total(scores.skill(key, skill)))
        for key, skill in rules.skills.items()
    ]
    name, speciality = msg("field.name"), sheet.speciality
    growth = {
        "level": sheet.level(rules),
        "xp": sheet.xp,
        "tokens": sheet.tokens,
        "native": sheet.native,
        "mentor": speciality.mentor if speciality else None,
        "perk": speciality.perk if speciality else None,
    }
    heirs = [(heir.name, heir.bond) for heir in sheet.heirs.values()]
    columns = name, msg("paper.stats"), msg("paper.known"), msg("paper.total")
    return [
        Table(_field("skills"), columns, skills, fixed_columns=2),
        Lines(msg("paper.experience"), [(_field(field), value) for field, value in growth.items()]),
        Table(_field("heirs"), (name, _field("bond")), heirs, _HEIR_ROWS),
        Table(_field("will"), (), [(sheet.will,)] if sheet.will else [], _HEIR_ROWS),
    ]
