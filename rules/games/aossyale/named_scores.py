"""The scores that a typed roll can name. A skill gives its number of dice."""

from rules.core.phrase import msg
from rules.engine.game import NamedScore
from rules.games.aossyale.lists import Stat
from rules.games.aossyale.roll_options import pool_for
from rules.games.aossyale.settings import HouseRules
from rules.games.aossyale.sheet import Adventurer, Special
from rules.world.character import Character

FOE_SCORES = "hand", "defence", "weapon_bonus", "armour"


def named_scores(character: Character, rules: HouseRules) -> list[NamedScore]:
    sheet = character.sheet
    if isinstance(sheet, Adventurer):
        scores = [NamedScore(sheet.score(stat), (stat.label, stat.short)) for stat in Stat]
    else:
        scores = [NamedScore(getattr(sheet, one), (msg(f"aossyale.field.{one}"),)) for one in FOE_SCORES]
    pools = (pool_for(character, roll, rules) for roll in (*Special, *rules.skills))
    return [*scores, *(NamedScore(pool.dice, (pool.name,)) for pool in pools)]
