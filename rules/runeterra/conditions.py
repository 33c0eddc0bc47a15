"""The conditions that have rules, and how long those of spells last."""

from rules.actions.conditions import EndCondition
from rules.character import Character, Condition
from rules.phrase import say
from rules.runeterra.lists import Affliction, Spell
from rules.runeterra.settings import HouseRules, RuneterraTable
from rules.turns import Moment


def afflictions(character: Character, rules: HouseRules) -> list[Affliction]:
    if not character.conditions:
        return []
    keys = dict.fromkeys(condition.key for condition in character.conditions.values())
    return [rules.conditions[key] for key in keys if key in rules.conditions]


def afflict(table: RuneterraTable, target: str, spell: Spell) -> None:
    """Outside a fight, the rounds are those of the next one, unless the scene ends first."""
    if not spell.rounds or not (affliction := table.settings.conditions.get(spell.condition)):
        return
    fight = table.world.fight
    until = fight.in_rounds(spell.rounds) if fight else Moment(round=spell.rounds, combatant=None, rank=())
    condition = Condition(name=affliction.name, key=spell.condition, until=until)
    table.change(target, conditions=table.character(target).conditions | {table.new_id(): condition})
    table.tell(say("condition.timed", who=table.who(target), name=affliction.name, count=spell.rounds))


def wear_off(table: RuneterraTable) -> None:
    if table.world.fight:
        return
    for character in table.world.characters.values():
        for key, condition in character.conditions.items():
            if condition.until:
                EndCondition(actor=character.id, condition=key).run(table)
