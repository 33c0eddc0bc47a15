"""The scores that a typed roll can name. A skill gives the soul's dice."""

from rules.core.phrase import msg
from rules.engine.game import NamedScore
from rules.games.soulstack.lists import Cap
from rules.games.soulstack.settings import HouseRules
from rules.games.soulstack.sheet import Fighter
from rules.world.character import Character


def named_scores(character: Character, rules: HouseRules) -> list[NamedScore]:
    sheet = character.sheet_as(Fighter)
    return [
        *(NamedScore(sheet.host.cap(cap), (msg(f"soulstack.field.{cap}"),)) for cap in Cap),
        NamedScore(sheet.difficulty_to_hit(rules), (msg("soulstack.defence_short"),)),
        *(NamedScore(sheet.dice(key), (skill.name,)) for key, skill in rules.skills.items()),
    ]
