"""Healing under a healer, or by rest, one day at a time."""

from collections.abc import Iterable
from functools import lru_cache

from rules.core.phrase import Text, msg
from rules.core.refusal import Refusal
from rules.engine.action import Action, Permission
from rules.games.aossyale.dying import Awaken
from rules.games.aossyale.health import improve, put_wound
from rules.games.aossyale.lists import Severity
from rules.games.aossyale.roll_options import DicePool, pool_for, roll_pool
from rules.games.aossyale.rolls import PlainTest
from rules.games.aossyale.settings import AossyaleContext, HouseRules
from rules.games.aossyale.sheet import OUTSIDE_HEALER, Body
from rules.world.character import Character, Status

DAILY_REQUIRED = 3


def can_tend(character: Character, rules: HouseRules) -> bool:
    sheet = character.sheet_as(Body)
    return character.status is Status.ACTIVE and sheet.knows_medicine(rules) and not sheet.is_down(rules)


def _daily_pool(healer: Character, rules: HouseRules) -> DicePool:
    return pool_for(healer, rules.healing_skill, rules)


@lru_cache(maxsize=256)
def _mean_days(days: int, test: PlainTest) -> float:
    chances = test.odds().distribution
    means = [0.0]
    for left in range(1, days + 1):
        after = {made: max(0, left - 1 - max(0, made - test.required)) for made in chances}
        means.append(1 + sum(float(chance) * means[after[made]] for made, chance in chances.items()))
    return means[days]


def mean_days(stages: Iterable[int], healer: Character, rules: HouseRules) -> float:
    """How long these stages of convalescence take on average, with the healer's daily rolls."""
    test = _daily_pool(healer, rules).test(DAILY_REQUIRED)
    return sum(_mean_days(days, test) for days in stages)


def _set_healer(ctx: AossyaleContext, patient: str, healer: str | None) -> None:
    wounds = ctx.sheet(patient, Body).wounds
    tended = {zone: wound.but(convalescent=healer is not None) for zone, wound in wounds.items()}
    ctx.change_sheet(patient, healer=healer, wounds=tended)


def place_in_care(ctx: AossyaleContext, patient: str, healer: str | None) -> None:
    _set_healer(ctx, patient, healer)
    if healer is None:
        ctx.log(msg("aossyale.convalescence.ends", who=ctx.who(patient)))
    else:
        name: Text = msg("aossyale.convalescence.stranger") if healer == OUTSIDE_HEALER else ctx.who(healer)
        ctx.log(msg("aossyale.convalescence.begins", who=ctx.who(patient), healer=name))


class PlaceInCare(Action):
    """Assigns a healer to the patient's current wounds. With no healer, ends the care."""

    tag = "aossyale.place_in_care"
    right = Permission.PARTY

    patient: str
    healer: str | None

    def run(self, ctx: AossyaleContext) -> None:
        ctx.require_no_fight()
        if self.healer == self.patient:
            raise Refusal("aossyale.own_care", "Care must come from someone else.")
        if (
            self.healer
            and self.healer != OUTSIDE_HEALER
            and not can_tend(ctx.character(self.healer), ctx.settings)
        ):
            raise Refusal("not_for_them", "{who} cannot do that.", who=ctx.who(self.healer))
        place_in_care(ctx, self.patient, self.healer)


def dismiss_unfit_healer(ctx: AossyaleContext, patient: str) -> None:
    """Ends the care if the healer is gone or down."""
    if (id_ := ctx.sheet(patient, Body).healer) and id_ != OUTSIDE_HEALER:
        healer = ctx.world.characters.get(id_)
        if healer is None or not can_tend(healer, ctx.settings):
            place_in_care(ctx, patient, None)


def _is_coma_treated(ctx: AossyaleContext, patient: Body) -> bool:
    """A healer whose rank is too low for a coma still treats the wounds."""
    if patient.healer is None:
        return False
    return patient.healer == OUTSIDE_HEALER or ctx.sheet(patient.healer, Body).can_treat_a_coma(ctx.settings)


def _days_gained(ctx: AossyaleContext, patient: str) -> int:
    """Makes the healer's daily roll. Returns the extra days of healing, which apply to every wound."""
    sheet = ctx.sheet(patient, Body)
    tended = {zone: wound for zone, wound in sheet.wounds.items() if wound.convalescent}
    treats_coma = sheet.coma and _is_coma_treated(ctx, sheet)
    useful = treats_coma or any(wound.stages or not wound.stabilised for wound in tended.values())
    if not sheet.healer or sheet.healer == OUTSIDE_HEALER or not useful:
        return 0
    pool = _daily_pool(ctx.character(sheet.healer), ctx.settings)
    test = pool.test(DAILY_REQUIRED)
    title = msg("aossyale.convalescence.daily", who=ctx.who(patient))
    made = roll_pool(ctx, sheet.healer, pool.check(title, test), prompt=False).value
    if made >= test.required:
        for zone, wound in tended.items():
            put_wound(ctx, patient, zone, wound.but(stabilised=True))
    if gained := max(0, made - test.required):
        ctx.log(msg("aossyale.convalescence.gained", who=ctx.who(patient), count=gained))
    return gained


def heal_one_day(ctx: AossyaleContext, patient: str, *, rested: bool) -> None:
    stayed_behind = ctx.character(patient).status is Status.BENCHED
    convalesces = rested or stayed_behind or not ctx.settings.convalescence_needs_rest
    if not convalesces and ctx.sheet(patient, Body).healer:
        ctx.log(msg("aossyale.convalescence.marched", who=ctx.who(patient)))
    days = 1 + _days_gained(ctx, patient) if convalesces else 0
    for zone, wound in ctx.sheet(patient, Body).wounds.items():
        if convalesces and wound.convalescent and wound.stages:
            gain, left = days, wound.stages[0]
        elif wound.severity is Severity.LIGHT and (rested or wound.stabilised):
            gain, left = 1, ctx.settings.rest_days - wound.days_mended
        else:
            continue
        if gain >= left:
            improve(ctx, patient, zone)
        else:
            put_wound(ctx, patient, zone, wound.but(days_mended=wound.days_mended + gain))
            who = ctx.who(patient)
            ctx.log(msg("aossyale.convalescence.mends", who=who, zone=zone.label, count=left - gain))
    if convalesces:
        _shorten_coma(ctx, patient, days)
    sheet = ctx.sheet(patient, Body)
    if not sheet.wounds and sheet.coma is None:
        _set_healer(ctx, patient, None)


def _shorten_coma(ctx: AossyaleContext, patient: str, days: int) -> None:
    """A patient with an irreversible wound stays in the coma until the GM wakes them."""
    sheet = ctx.sheet(patient, Body)
    if sheet.coma is None:
        return
    if not _is_coma_treated(ctx, sheet):
        rank = ctx.settings.coma_healer_rank.label
        ctx.log(msg("aossyale.coma.untreated", who=ctx.who(patient), rank=rank))
        return
    ctx.change_sheet(patient, coma=max(0, sheet.coma - days))
    if days < sheet.coma:
        ctx.log(msg("aossyale.convalescence.asleep", who=ctx.who(patient), count=sheet.coma - days))
    elif not any(wound.is_permanent for wound in sheet.wounds.values()):
        Awaken(actor=patient).run(ctx)
