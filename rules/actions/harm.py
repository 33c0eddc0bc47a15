"""Telling of damage and healing without giving a foe's health away."""

from rules.phrase import say
from rules.play.table import AnyTable


def tell_loss(table: AnyTable, target: str, amount: int) -> None:
    _tell(table, target, "harm.lost_leaving", "harm.lost", amount)


def tell_healing(table: AnyTable, target: str, amount: int) -> None:
    """For a foe, even the amount is left out: healing stops at the maximum, which it would reveal."""
    _tell(table, target, "harm.healed_to", "harm.healed", amount)


def _tell(table: AnyTable, target: str, in_figures: str, in_words: str, amount: int) -> None:
    if not table.people.listen:
        return
    character = table.character(target)
    health = table.game.gauges(character, table.settings)[0]
    if character.health_known:
        phrase = say(in_figures, who=character.who, count=amount, left=health.current, full=health.maximum)
    else:
        phrase = say(in_words, who=character.who, count=amount)
    table.tell(phrase)
