"""The scores that a typed roll can name."""

from rules.core.phrase import msg
from rules.engine.game import NamedScore
from rules.games.oltree.settings import HouseRules
from rules.games.oltree.sheet import Calling, Fighter, Patroller
from rules.world.character import Character


def named_scores(character: Character, rules: HouseRules) -> list[NamedScore]:
    sheet = character.sheet_as(Fighter)
    armour = sheet.armour_class(rules)
    scores = [
        *(NamedScore(sheet.score(one)[1], (one.label, msg(f"oltree.save.{one}"))) for one in Calling),
        NamedScore(armour.value, (armour.label, msg("oltree.armour_class_short"))),
        NamedScore(sheet.hp(rules), (msg("oltree.field.hp"), msg("oltree.hp_short"))),
    ]
    if not isinstance(sheet, Patroller):
        hit_dice, count = sheet.score(Calling.SOLDIER)
        return [NamedScore(count, (hit_dice,)), *scores]
    trades = (NamedScore(trade.bonus, (trade.name,)) for trade in sheet.trades.values())
    return [*scores, NamedScore(sheet.level, (msg("oltree.field.level"),)), *trades]
