"""The scores that a typed roll can name. A stat gives its modifier, which is what a d20 adds."""

from rules.core.phrase import msg
from rules.engine.game import NamedScore
from rules.games.runeterra.gear import armour_class
from rules.games.runeterra.lists import Stat
from rules.games.runeterra.settings import HouseRules
from rules.games.runeterra.sheet import Fighter, Foe, Hero, sum_of
from rules.world.character import Character


def named_scores(character: Character, rules: HouseRules) -> list[NamedScore]:
    sheet = character.sheet_as(Fighter)
    scores = [NamedScore(sheet.modifier(stat), (stat.label, stat.short)) for stat in Stat]
    for stat in Stat:
        names = stat.label, stat.short
        saves = tuple(msg("runeterra.save_title", stat=name) for name in names)
        scores.append(NamedScore(sum_of(sheet.save_bonus(stat, rules)), saves))
        scores.append(NamedScore(sheet.score(stat), tuple(msg("talk.raw_score", stat=one) for one in names)))
    scores += [
        NamedScore(sum_of(sheet.skill_bonus(key, one)), (one.name,)) for key, one in rules.skills.items()
    ]
    armour_names = msg("runeterra.field.base_armour_class"), msg("runeterra.armour_class_short")
    scores.append(NamedScore(armour_class(character, rules).value, armour_names))
    scores.append(NamedScore(sheet.hp(rules), (msg("runeterra.field.full_hp"), msg("runeterra.hp_short"))))
    scores.append(NamedScore(sheet.spell_dc(rules).value, (msg("runeterra.spell_dc"),)))
    if isinstance(sheet, Hero):
        scores.append(NamedScore(sheet.proficiency, (msg("runeterra.proficiency"),)))
        scores.append(NamedScore(sheet.level, (msg("runeterra.field.level"),)))
    if isinstance(sheet, Foe):
        scores.append(NamedScore(sheet.attack_bonus, (msg("runeterra.field.attack_bonus"),)))
    return scores
