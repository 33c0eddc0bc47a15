"""Generators, tokens and upgrades."""

from enum import StrEnum

from pydantic import Field

from rules.character import Modifier
from rules.phrase import say
from rules.play.action import Deed
from rules.play.facts import Check
from rules.refusal import Refusal
from rules.soulstack.clashes import Total
from rules.soulstack.endeavour import spend_token
from rules.soulstack.harm import SoulTable, body_of, charge, energy_left, heal, is_out, set_body
from rules.soulstack.sheet import GENIUS_DICE, Soul

TOKEN_WORTH = 5


def _generate(table: SoulTable, who: str, dice: int) -> None:
    burnt = Modifier(label=say("soulstack.field.fuel"), amount=-dice)
    check = Check(title=say("soulstack.field.generator"), roll=Total(dice=dice), modifiers=(burnt,))
    attempt = table.attempt(who, check, prompt=False)
    result, body = attempt.roll(Total).play(attempt.dice), body_of(table, who)
    set_body(table, who, body.but(fuel=body.fuel - dice).charged(table.settings, result.value))
    attempt.report(result, energy_left(table, who), secret=not table.character(who).health_known)


def run_generators(table: SoulTable) -> None:
    """A full battery burns no fuel."""
    rules = table.settings
    for who in table.fight.order:
        body = body_of(table, who)
        dice = min(body.generator_level, body.throttle, body.fuel)
        if dice and body.energy(rules) < body.max_energy(rules) and not is_out(table.character(who), rules):
            _generate(table, who, dice)


class RunGenerator(Deed):
    """A round's worth, outside a fight."""

    tag = "soulstack.run_generator"

    dice: int = Field(ge=1)

    def run(self, table: SoulTable) -> None:
        body = body_of(table, self.actor)
        if table.world.fight:
            raise Refusal("fight_under_way", "A fight is under way.")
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


class Graft(StrEnum):
    """The upgrades that go to the body, and stay with it."""

    LIFE = "life_upgrades"
    ENERGY = "energy_upgrades"
    WOUND = "wound_upgrades"


def _take_upgrade(table: SoulTable, hero: str) -> Soul:
    soul = table.sheet(hero, Soul)
    if not soul.upgrades_due:
        raise Refusal("soulstack.no_upgrade_due", "The GM has not granted an upgrade.")
    table.change_sheet(hero, upgrades_due=soul.upgrades_due - 1)
    return soul


class UpgradeBody(Deed):
    tag = "soulstack.upgrade_body"

    graft: Graft

    def run(self, table: SoulTable) -> None:
        body = _take_upgrade(table, self.actor).body
        set_body(table, self.actor, body.but(**{self.graft.value: getattr(body, self.graft) + 1}))
        what = say(f"soulstack.upgrade.{self.graft}")
        table.tell(say("soulstack.upgrade.taken", who=table.who(self.actor), what=what))


class UpgradeSkill(Deed):
    tag = "soulstack.upgrade_skill"

    skill: str

    def run(self, table: SoulTable) -> None:
        soul, name = _take_upgrade(table, self.actor), table.settings.skill_name(self.skill)
        if (dice := soul.dice(self.skill) + 1) > GENIUS_DICE:
            raise Refusal("soulstack.genius", "{skill} has all its dice already.", skill=name)
        skills = soul.skills | {self.skill: dice}
        table.change_sheet(self.actor, skills=skills, skill_upgrades=soul.skill_upgrades + 1)
        what = say("soulstack.dice.of", what=name, count=dice)
        table.tell(say("soulstack.upgrade.taken", who=table.who(self.actor), what=what))
