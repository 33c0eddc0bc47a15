"""Conditions, and how they end."""

from pydantic import Field

from rules.character import Condition
from rules.model import without
from rules.phrase import say
from rules.play.action import Action, Deed
from rules.play.table import AnyTable
from rules.turns import Fight
from rules.typed import Label


def inflict(table: AnyTable, target: str, condition: Condition, rounds: int) -> None:
    table.change(target, conditions=table.character(target).conditions | {table.new_id(): condition})
    phrase = "condition.timed" if condition.until else "condition.begun"
    table.tell(say(phrase, who=table.who(target), name=condition.name, count=rounds))


def expire_conditions(table: AnyTable, fight: Fight | None, *, hidden_only: bool = False) -> None:
    for character in [one for one in table.world.characters.values() if one.conditions]:
        if hidden_only and not character.hidden:
            continue
        for key, condition in character.conditions.items():
            if condition.until and (fight is None or fight.has_reached(condition.until)):
                table.change(character.id, conditions=without(table.character(character.id).conditions, key))
                table.tell(say("condition.ended", who=character.who, name=condition.name))


class AddCondition(Action):
    """A condition on several characters. With `rounds`, it ends when this turn has come that often."""

    tag = "add_condition"

    targets: tuple[str, ...] = Field(min_length=1)
    name: Label
    key: str = ""
    rounds: int = Field(0, ge=0, le=100)

    def run(self, table: AnyTable) -> None:
        until = table.fight.in_rounds(self.rounds) if self.rounds else None
        condition = Condition(name=self.name, key=self.key, until=until)
        for target in self.targets:
            inflict(table, target, condition, self.rounds)


class EndCondition(Deed):
    tag = "end_condition"

    condition: str

    def run(self, table: AnyTable) -> None:
        character = table.character(self.actor)
        if condition := character.conditions.get(self.condition):
            table.change(self.actor, conditions=without(character.conditions, self.condition))
            table.tell(say("condition.ended", who=character.who, name=condition.name))
