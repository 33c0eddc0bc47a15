"""Generators and tokens."""

from enum import StrEnum

from pydantic import Field

from rules.character import Modifier
from rules.phrase import say
from rules.play.action import Deed
from rules.play.facts import Check
from rules.refusal import Refusal
from rules.soulstack.clashes import Total
from rules.soulstack.endeavour import spend_token
from rules.soulstack.health import SoulTable, body_of, charge, energy_left, heal, is_out, set_body

TOKEN_WORTH = 5


def _generate(table: SoulTable, who: str, dice: int) -> None:
    burnt = Modifier(label=say("soulstack.field.fuel"), amount=-dice)
    check = Check(title=say("soulstack.field.generator"), roll=Total(dice=dice), modifiers=(burnt,))
    attempt = table.attempt(who, check, prompt=False)
    result, body = attempt.roll(Total).play(attempt.dice), body_of(table, who)
    set_body(table, who, body.but(fuel=body.fuel - dice).charged(table.settings, result.value))
    attempt.report(result, energy_left(table, who), secret=not table.character(who).health_known)


def run_generator(table: SoulTable, who: str) -> None:
    """A round of a fight. A full battery burns no fuel."""
    rules, body = table.settings, body_of(table, who)
    has_room = body.generator_dice and body.energy(rules) < body.max_energy(rules)
    if has_room and not is_out(table.character(who), rules):
        _generate(table, who, body.generator_dice)


class RunGenerator(Deed):
    """A round's worth, outside a fight."""

    tag = "soulstack.run_generator"

    dice: int = Field(ge=1)

    def run(self, table: SoulTable) -> None:
        body = body_of(table, self.actor)
        table.refuse_in_a_fight()
        if self.dice > (most := min(body.generator_level, body.fuel)):
            message = "The generator's level and its fuel allow {limit} dice at most."
            raise Refusal("soulstack.generator", message, limit=most)
        _generate(table, self.actor, self.dice)


class Refill(StrEnum):
    HP = "hp"
    ENERGY = "energy"
    FUEL = "fuel"


class SpendToken(Deed):
    tag = "soulstack.spend_token"

    on: Refill

    def run(self, table: SoulTable) -> None:
        spend_token(table, self.actor)
        body = body_of(table, self.actor)
        table.tell(say(f"soulstack.token.spent_on_{self.on}", who=table.who(self.actor), count=TOKEN_WORTH))
        match self.on:
            case Refill.HP:
                heal(table, self.actor, TOKEN_WORTH)
            case Refill.ENERGY:
                charge(table, self.actor, TOKEN_WORTH)
            case Refill.FUEL:
                set_body(table, self.actor, body.but(fuel=body.fuel + TOKEN_WORTH))
