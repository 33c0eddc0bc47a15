"""Infirmaries and workshops."""

from math import ceil

from rules.phrase import Text, say
from rules.play.action import Action, Deed, Right
from rules.refusal import Refusal
from rules.soulstack.body import Body
from rules.soulstack.endeavour import PLAINLY, Approach, Endeavour
from rules.soulstack.hangar import Hangar, store
from rules.soulstack.health import SoulTable, body_of, set_body, wound
from rules.soulstack.settings import HouseRules
from rules.soulstack.sheet import NORMAL_DICE, Fighter


def _patient(table: SoulTable, key: str) -> tuple[Text, Body]:
    """A character, or a body in the hangar."""
    if body := table.stores(Hangar).bodies.get(key):
        return body.label, body
    return table.who(key), body_of(table, key)


def _discharge(table: SoulTable, key: str, body: Body) -> None:
    if key in table.stores(Hangar).bodies:
        store(table, key, body)
    else:
        set_body(table, key, body)


def _require_facility(table: SoulTable, body: Body) -> None:
    table.refuse_in_a_fight()
    if body.is_machine and not table.stores(Hangar).workshop:
        raise Refusal("soulstack.no_workshop", "This takes a workshop: the GM says when one is at hand.")
    if not body.is_machine and not table.stores(Hangar).infirmary:
        message = "This takes a medical facility: the GM says when one is at hand."
        raise Refusal("soulstack.no_infirmary", message)


class MarkWound(Deed):
    tag = "soulstack.mark_wound"
    right = Right.NOBODY

    def run(self, table: SoulTable) -> None:
        wound(table, self.actor)


class Treat(Deed):
    """The one way to remove a critical wound."""

    tag = "soulstack.treat"

    patient: str
    approach: Approach = PLAINLY

    def run(self, table: SoulTable) -> None:
        rules, (name, body) = table.settings, _patient(table, self.patient)
        if not body.critical_wounds:
            raise Refusal("soulstack.no_wound", "{who} has no critical wound.", who=name)
        _require_facility(table, body)
        skill = care_skill(table.sheet(self.actor, Fighter), body, rules)
        if skill is None:
            message = "{who} needs 2 dice in a medical skill for flesh, or a repair skill for a machine."
            raise Refusal("soulstack.untrained", message, who=table.who(self.actor))
        effort = Endeavour.of(table, self.actor, skill, self.approach)
        title = say("soulstack.care.title", who=name)
        attempt = effort.begin(table, lambda one: one.check(title, difficulty=rules.care_difficulty))
        if "success" in effort.finish(table, attempt).events:
            _, body = _patient(table, self.patient)
            _discharge(table, self.patient, body.but(critical_wounds=body.critical_wounds - 1))
            table.tell(say("soulstack.care.treated", who=name))


def care_skill(carer: Fighter, patient: Body, rules: HouseRules) -> str | None:
    trained = (skill for skill in rules.care_skills(patient.nature) if carer.dice(skill) >= NORMAL_DICE)
    return max(trained, key=carer.dice, default=None)


class Service(Action):
    """A machine regains hit points and energy at a workshop."""

    tag = "soulstack.service"
    right = Right.PARTY

    patient: str

    def run(self, table: SoulTable) -> None:
        rules, (name, body) = table.settings, _patient(table, self.patient)
        if not body.is_machine:
            raise Refusal("not_for_them", "{who} cannot do that.", who=name)
        _require_facility(table, body)
        body = body.healed(rules, ceil(body.max_hp(rules) * rules.workshop_hp / 100))
        _discharge(table, self.patient, body.recharged(rules, rules.workshop_energy))
        table.tell(say("soulstack.care.serviced", who=name))
