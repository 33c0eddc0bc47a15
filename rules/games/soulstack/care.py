"""First aid, infirmaries and workshops."""

from math import ceil

from rules.core.phrase import Text, msg
from rules.core.refusal import Refusal
from rules.dice.odds import Outcome
from rules.engine.action import Action, CharacterAction, Permission
from rules.games.soulstack.body import Body
from rules.games.soulstack.checks import effect_check
from rules.games.soulstack.hangar import Hangar, store_body
from rules.games.soulstack.health import body_of, heal, set_body, wound
from rules.games.soulstack.play_rolls import Impact
from rules.games.soulstack.roll_options import DEFAULT_OPTIONS, RollOptions, SkillUse
from rules.games.soulstack.settings import HouseRules, SoulStackContext
from rules.games.soulstack.sheet import NORMAL_DICE, Fighter
from rules.world.character import Character, Status


def _patient(ctx: SoulStackContext, key: str) -> tuple[Text, Body]:
    """The name and body of a character, or of a spare body in the hangar."""
    if body := ctx.stores(Hangar).bodies.get(key):
        return body.label, body
    return ctx.who(key), body_of(ctx, key)


def _save_patient(ctx: SoulStackContext, key: str, body: Body) -> None:
    if key in ctx.stores(Hangar).bodies:
        store_body(ctx, key, body)
    else:
        set_body(ctx, key, body)


def _require_facility(ctx: SoulStackContext, body: Body) -> None:
    ctx.require_no_fight()
    if body.is_machine and not ctx.stores(Hangar).workshop:
        raise Refusal("soulstack.no_workshop", "This takes a workshop: the GM says when one is at hand.")
    if not body.is_machine and not ctx.stores(Hangar).infirmary:
        message = "This takes a medical facility: the GM says when one is at hand."
        raise Refusal("soulstack.no_infirmary", message)


class MarkWound(CharacterAction):
    tag = "soulstack.mark_wound"
    right = Permission.NOBODY

    def run(self, ctx: SoulStackContext) -> None:
        wound(ctx, self.actor)


class Care(CharacterAction):
    patient: str
    approach: RollOptions = DEFAULT_OPTIONS

    def roll(self, ctx: SoulStackContext, title: Text, body: Body) -> Outcome:
        rules = ctx.settings
        skill = care_skill(ctx.sheet(self.actor, Fighter), body, rules)
        if skill is None:
            message = "{who} needs 2 dice in a medical skill for flesh, or a repair skill for a machine."
            raise Refusal("soulstack.untrained", message, who=ctx.who(self.actor))
        use = SkillUse.of(ctx, self.actor, skill, self.approach)
        return use.finish(ctx, use.begin(ctx, lambda one: one.check(title, difficulty=rules.care_difficulty)))


class Treat(Care):
    """The one way to remove a critical wound."""

    tag = "soulstack.treat"

    def run(self, ctx: SoulStackContext) -> None:
        name, body = _patient(ctx, self.patient)
        if not body.critical_wounds:
            raise Refusal("soulstack.no_wound", "{who} has no critical wound.", who=name)
        _require_facility(ctx, body)
        if "success" in self.roll(ctx, msg("soulstack.care.title", who=name), body).events:
            _, body = _patient(ctx, self.patient)
            _save_patient(ctx, self.patient, body.but(critical_wounds=body.critical_wounds - 1))
            ctx.log(msg("soulstack.care.treated", who=name))


def needs_first_aid(patient: Character, rules: HouseRules) -> bool:
    body = patient.sheet_as(Fighter).host
    is_untended = body.damage > 0 and not (body.is_machine or body.tended)
    return is_untended and rules.first_aid_dice > 0 and patient.status is Status.ACTIVE


class GiveFirstAid(Care):
    """Gives hit points back to flesh, anywhere. It can succeed once a day for each body."""

    tag = "soulstack.give_first_aid"

    def run(self, ctx: SoulStackContext) -> None:
        rules, patient = ctx.settings, ctx.character(self.patient)
        ctx.require_no_fight()
        if not needs_first_aid(patient, rules):
            raise Refusal(
                "soulstack.no_first_aid", "First aid can do nothing for {who} today.", who=patient.who
            )
        title = msg("soulstack.care.first_aid_on", who=patient.who)
        events = self.roll(ctx, title, body_of(ctx, self.patient)).events
        if "success" in events:
            effect = effect_check(Impact(dice=rules.first_aid_dice, critical="critical" in events))
            heal(ctx, self.patient, ctx.roll(self.actor, effect).value)
            set_body(ctx, self.patient, body_of(ctx, self.patient).but(tended=True))


def care_skill(carer: Fighter, patient: Body, rules: HouseRules) -> str | None:
    trained = (skill for skill in rules.care_skills(patient.nature) if carer.dice(skill) >= NORMAL_DICE)
    return max(trained, key=carer.dice, default=None)


class Service(Action):
    """A machine regains hit points and energy at a workshop."""

    tag = "soulstack.service"
    right = Permission.PARTY

    patient: str

    def run(self, ctx: SoulStackContext) -> None:
        rules, (name, body) = ctx.settings, _patient(ctx, self.patient)
        if not body.is_machine:
            raise Refusal("not_for_them", "{who} cannot do that.", who=name)
        _require_facility(ctx, body)
        body = body.healed(rules, ceil(body.max_hp(rules) * rules.workshop_hp / 100))
        _save_patient(ctx, self.patient, body.recharged(rules, rules.workshop_energy))
        ctx.log(msg("soulstack.care.serviced", who=name))
