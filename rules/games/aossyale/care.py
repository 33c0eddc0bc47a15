"""First aid, rescues, and resisting pain."""

from abc import abstractmethod

from rules.core.phrase import Phrase, msg
from rules.core.refusal import Refusal, gone
from rules.engine.action import CharacterAction, Permission
from rules.engine.facts import Check
from rules.engine.questions import Recipient
from rules.games.aossyale.convalescence import can_tend, place_in_care
from rules.games.aossyale.dying import fall_into_coma
from rules.games.aossyale.health import put_wound, worsen
from rules.games.aossyale.lists import Severity
from rules.games.aossyale.play_rolls import MedicineTest
from rules.games.aossyale.roll_options import DEFAULT_OPTIONS, RollOptions, pool_for, roll_pool, throw
from rules.games.aossyale.rolls import Zone, care_threshold
from rules.games.aossyale.settings import AossyaleContext
from rules.games.aossyale.sheet import Agony, Body, Special
from rules.games.aossyale.wounds import Wound

RESCUE_REQUIRED = 4


def _wound(ctx: AossyaleContext, patient: str, zone: Zone) -> Wound:
    if wound := ctx.sheet(patient, Body).wounds.get(zone):
        return wound
    raise gone()


def _resists_wound(
    ctx: AossyaleContext, actor: str, wound: Wound, title: Phrase, approach: RollOptions = DEFAULT_OPTIONS
) -> bool:
    """Rolls Résilience against a wound, and returns whether it succeeded."""
    approach = approach.but(threshold=care_threshold(helped=wound.aid_tried))
    pool = pool_for(ctx.character(actor), Special.RESILIENCE, ctx.settings, approach)
    notes = [msg("aossyale.care.was_tried")] if wound.aid_tried else []
    check = pool.check(title, pool.test(wound.severity.step), *notes)
    return "success" in roll_pool(ctx, actor, check).events


class ResistPain(CharacterAction):
    tag = "aossyale.resist_pain"

    zone: Zone
    approach: RollOptions = DEFAULT_OPTIONS

    def run(self, ctx: AossyaleContext) -> None:
        ctx.require_standing(self.actor)
        who, wound = ctx.who(self.actor), _wound(ctx, self.actor, self.zone)
        if wound.pain_tried:
            raise Refusal("aossyale.pain_tried", "Time must pass before {who} tries again.", who=who)
        title = msg("aossyale.care.pain", wound=wound.label(self.zone))
        hours = ctx.settings.hold_hours if _resists_wound(ctx, self.actor, wound, title, self.approach) else 0
        put_wound(
            ctx, self.actor, self.zone, wound.but(pain_tried=True, held_hours=max(hours, wound.held_hours))
        )
        if hours:
            ctx.log(msg("aossyale.care.held", who=who, zone=self.zone.label, count=hours))


class Endure(CharacterAction):
    """Rolls to keep an active wound from worsening, after a night or a hard effort."""

    tag = "aossyale.endure"
    right = Permission.NOBODY

    zone: Zone

    def run(self, ctx: AossyaleContext) -> None:
        wound = ctx.sheet(self.actor, Body).wounds.get(self.zone)
        if wound and wound.worsens_with_effort(ctx.settings):
            title = msg("aossyale.care.endure", wound=wound.label(self.zone))
            if not _resists_wound(ctx, self.actor, wound, title):
                worsen(ctx, self.actor, self.zone)


class Treatment(CharacterAction):
    """A Médecine roll on someone else, with an optional assistant who must agree."""

    is_turn_action = True

    patient: str
    assistant: str | None = None
    approach: RollOptions = DEFAULT_OPTIONS

    @abstractmethod
    def _task(self, ctx: AossyaleContext) -> tuple[Phrase, int, int]:
        """The roll's title, the successes required, and the tries left."""

    def check(self, ctx: AossyaleContext) -> Check:
        title, required, tries = self._task(ctx)
        rules, assisted = ctx.settings, self.assistant is not None
        approach = self.approach.but(threshold=care_threshold(helped=assisted))
        pool = pool_for(ctx.character(self.actor), rules.healing_skill, rules, approach)
        notes = [msg("aossyale.care.assisted_by", who=ctx.who(self.assistant))] if self.assistant else []
        return pool.check(
            title, MedicineTest(**dict(pool.test(required)), assisted=assisted, tries=tries), *notes
        )

    def _require_carers(self, ctx: AossyaleContext) -> None:
        ctx.require_standing(self.actor)
        if self.actor == self.patient:
            raise Refusal("aossyale.own_care", "Care must come from someone else.")
        if self.assistant and (
            self.assistant in (self.actor, self.patient)
            or not can_tend(ctx.character(self.assistant), ctx.settings)
        ):
            raise Refusal("aossyale.no_assistant", "An assistant is a third person who has Médecine.")

    def _treat(
        self, ctx: AossyaleContext, *, needs_gm_consent: bool = False
    ) -> tuple[bool, list[str]] | None:
        """Returns the success and the participants, or None if the GM refuses a retry.

        The check is built before any question is asked, so that the roll panel can show its odds.
        """
        attempt, team = ctx.attempt(self.actor, self.check(ctx)), [self.actor]
        who, title = ctx.who(self.actor), attempt.check.title
        if needs_gm_consent and not ctx.confirm(
            Recipient.GM, msg("aossyale.ask.retry", who=who, title=title)
        ):
            ctx.log(msg("aossyale.care.no_retry", who=who))
            return None
        if self.assistant:
            helper = ctx.who(self.assistant)
            if ctx.confirm(self.assistant, msg("aossyale.ask.assist", helper=helper, who=who, title=title)):
                team.append(self.assistant)
            else:
                attempt = ctx.attempt(self.actor, self.but(assistant=None).check(ctx))
        attempt.report(result := throw(attempt))
        return "success" in result.events, team


class FirstAid(Treatment):
    tag = "aossyale.first_aid"

    zone: Zone

    def _task(self, ctx: AossyaleContext) -> tuple[Phrase, int, int]:
        wound = _wound(ctx, self.patient, self.zone)
        title = msg("aossyale.care.aid", who=ctx.who(self.patient), wound=wound.label(self.zone))
        return title, wound.severity.step - 1, 1

    def run(self, ctx: AossyaleContext) -> None:
        self._require_carers(ctx)
        wound = _wound(ctx, self.patient, self.zone)
        if wound.stabilised:
            raise Refusal("aossyale.stabilised", "That wound is already stabilised.")
        worked = True
        if wound.severity is not Severity.LIGHT:
            if (treated := self._treat(ctx, needs_gm_consent=wound.aid_tried)) is None:
                return
            worked, _ = treated
        put_wound(ctx, self.patient, self.zone, wound.but(aid_tried=True, stabilised=worked))
        if worked:
            healer, patient = ctx.who(self.actor), ctx.who(self.patient)
            phrase = msg("aossyale.care.stabilised", healer=healer, who=patient, zone=self.zone.label)
            ctx.log(phrase)


class SaveLife(Treatment):
    """On a success, a rescuer with Médecine becomes the healer, preferably one who can treat a coma."""

    tag = "aossyale.save_life"

    def _agony(self, ctx: AossyaleContext) -> Agony:
        agony = ctx.sheet(self.patient, Body).agony
        if agony is None or not agony.rounds_left:
            raise Refusal("aossyale.no_rescue", "No rescue can help {who} now.", who=ctx.who(self.patient))
        return agony

    def _task(self, ctx: AossyaleContext) -> tuple[Phrase, int, int]:
        title = msg("aossyale.care.rescue", who=ctx.who(self.patient))
        return title, RESCUE_REQUIRED, self._agony(ctx).rounds_left

    def run(self, ctx: AossyaleContext) -> None:
        self._require_carers(ctx)
        agony = self._agony(ctx)
        for one in agony.tried:
            if one in (self.actor, self.assistant):
                raise Refusal("aossyale.tried", "{who} has already tried this round.", who=ctx.who(one))
        saved, team = self._treat(ctx) or (False, [])
        if not saved:
            ctx.change_sheet(self.patient, agony=agony.but(tried=(*agony.tried, *team)))
            return
        fall_into_coma(ctx, self.patient)
        if healers := [one for one in team if can_tend(ctx.character(one), ctx.settings)]:
            best = max(healers, key=lambda one: ctx.sheet(one, Body).can_treat_a_coma(ctx.settings))
            place_in_care(ctx, self.patient, best)
