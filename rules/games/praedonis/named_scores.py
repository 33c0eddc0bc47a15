"""The scores that a typed roll can name, after conditions and gear."""

from rules.core.phrase import msg
from rules.engine.game import NamedScore
from rules.games.praedonis.lists import Stat
from rules.games.praedonis.scores import Scores, total
from rules.games.praedonis.settings import HouseRules
from rules.games.praedonis.sheet import Adventurer, Foe
from rules.world.character import Character


def named_scores(character: Character, rules: HouseRules) -> list[NamedScore]:
    scores, sheet = Scores(character, rules), character.sheet
    level = sheet.level(rules) if isinstance(sheet, Adventurer) else character.sheet_as(Foe).level
    return [
        *(NamedScore(scores.value(stat), (stat.label, stat.short)) for stat in Stat),
        *(NamedScore(one.value, (one.label,)) for one in (scores.armour, scores.initiative)),
        NamedScore(level, (msg("praedonis.field.level"),)),
        *(NamedScore(total(scores.skill(key, one)), (one.name,)) for key, one in rules.skills.items()),
    ]
