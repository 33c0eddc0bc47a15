"""The conditions that have rules, and how long those of spells last."""

from rules.actions.conditions import EndCondition, inflict
from rules.character import Character, Condition
from rules.runeterra.lists import Affliction, Spell
from rules.runeterra.settings import HouseRules, RuneterraTable
from rules.turns import Moment


def afflictions(character: Character, rules: HouseRules) -> list[Affliction]:
    if not character.conditions:
        return []
    keys = dict.fromkeys(condition.key for condition in character.conditions.values())
    return [rules.conditions[key] for key in keys if key in rules.conditions]


def end_of(table: RuneterraTable, spell: Spell) -> Moment:
    """Outside a fight, the rounds are those of the next one, unless the scene ends first."""
    fight = table.world.fight
    return fight.in_rounds(spell.rounds) if fight else Moment(round=spell.rounds, combatant=None, rank=())


def afflict(table: RuneterraTable, target: str, spell: Spell, until: Moment | None = None) -> None:
    if spell.rounds and (affliction := table.settings.conditions.get(spell.condition)):
        condition = Condition(name=affliction.name, key=spell.condition, until=until or end_of(table, spell))
        inflict(table, target, condition, spell.rounds)


def wear_off(table: RuneterraTable) -> None:
    for character in table.world.characters.values():
        for key, condition in character.conditions.items():
            if condition.until:
                EndCondition(actor=character.id, condition=key).run(table)
