"""Meals and sleep."""

from rules.actions.meals import who_goes_hungry
from rules.character import Character
from rules.phrase import say
from rules.play.questions import Option
from rules.soulstack.hangar import Hangar
from rules.soulstack.health import SoulTable, set_body
from rules.soulstack.sheet import Fighter
from rules.world import World


def night(table: SoulTable) -> None:
    """NPCs see to their own meals."""
    hungry = _share_rations(table)
    for one in table.world.companions:
        _sleep(table, one, fed=one.id not in hungry)


def _sleep(table: SoulTable, sleeper: Character, *, fed: bool) -> None:
    """It ends mental wounds. Flesh also recovers if it has eaten."""
    rules, tired, secret = table.settings, sleeper.sheet_as(Fighter).host, not sleeper.health_known
    body = tired.but(mental_wounds=0)
    if fed and not body.is_machine:
        body = body.healed(rules, rules.night_hp).recharged(rules, rules.night_energy)
    set_body(table, sleeper.id, body)
    if body.gauges(rules) != tired.gauges(rules):
        table.tell(
            say("soulstack.rest.recovered", who=sleeper.who, gauges=body.readings(rules)), secret=secret
        )
    if tired.mental_wounds:
        table.tell(say("soulstack.rest.cleared", who=sleeper.who), secret=secret)


def eaters(world: World) -> list[Character]:
    return [hero for hero in world.heroes if not hero.sheet_as(Fighter).host.is_machine]


def _share_rations(table: SoulTable) -> tuple[str, ...]:
    """Who goes without."""
    mouths = [Option(key=hero.id, label=hero.who) for hero in eaters(table.world)]
    rations = table.stores(Hangar).rations
    hungry = who_goes_hungry(table, "soulstack.ask.hungry", mouths, rations)
    if eaten := len(mouths) - len(hungry):
        table.change_stores(rations=rations - eaten)
        table.tell(say("soulstack.rations.eaten", count=eaten, left=rations - eaten))
    if hungry:
        table.tell(say("soulstack.rations.hungry", who=tuple(map(table.who, hungry))))
    return hungry
