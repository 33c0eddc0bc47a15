"""What happens to a body: damage, critical wounds, and the energy that it spends or regains."""

from rules.actions.harm import tell_healing, tell_loss
from rules.character import Character, Status
from rules.model import remembered
from rules.phrase import Phrase, say
from rules.play.table import Table
from rules.soulstack.body import MOST_WOUNDS, Body
from rules.soulstack.settings import HouseRules
from rules.soulstack.sheet import Fighter

SoulTable = Table[HouseRules]


@remembered
def is_out(character: Character, rules: HouseRules) -> bool:
    return character.status is Status.DEAD or not character.sheet_as(Fighter).host.hp(rules)


def body_of(table: SoulTable, who: str) -> Body:
    return table.sheet(who, Fighter).host


def set_body(table: SoulTable, who: str, body: Body) -> None:
    table.change(who, sheet=table.sheet(who, Fighter).hosted_by(body))


def _tell_if_out(table: SoulTable, who: str, before: Body) -> None:
    if table.people.listen and before.hp(table.settings) and not body_of(table, who).hp(table.settings):
        table.tell(say("soulstack.down", who=table.who(who)))


def hurt(table: SoulTable, target: str, amount: int) -> None:
    body = body_of(table, target)
    set_body(table, target, body.hurt(table.settings, amount))
    tell_loss(table, target, amount)
    _tell_if_out(table, target, body)


def heal(table: SoulTable, target: str, amount: int) -> None:
    body, rules = body_of(table, target), table.settings
    set_body(table, target, healed := body.healed(rules, amount))
    tell_healing(table, target, healed.hp(rules) - body.hp(rules))


def wound(table: SoulTable, target: str, count: int = 1) -> None:
    body = body_of(table, target)
    set_body(table, target, body.but(critical_wounds=min(body.critical_wounds + count, MOST_WOUNDS)))
    table.tell(say("soulstack.wound.taken", who=table.who(target), count=count))
    _tell_if_out(table, target, body)


def charge(table: SoulTable, who: str, change: int) -> None:
    if change:
        set_body(table, who, body_of(table, who).charged(table.settings, change))


def energy_left(table: SoulTable, who: str) -> list[Phrase]:
    """A note for a roll. Energy follows from the damage taken, so it is as secret as health."""
    if not (table.people.listen and table.character(who).health_known):
        return []
    _, energy = body_of(table, who).readings(table.settings)
    return [energy]
