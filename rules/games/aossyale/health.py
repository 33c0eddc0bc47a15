"""Damage points, wounds and afflictions."""

from pydantic import Field

from rules.core.model import without
from rules.core.phrase import msg
from rules.engine.action import CharacterAction, Permission
from rules.engine.facts import Check
from rules.games.aossyale.dying import Awaken, begin_dying
from rules.games.aossyale.lists import Severity
from rules.games.aossyale.play_rolls import Location
from rules.games.aossyale.rolls import ZONE_BY_FACE, Zone
from rules.games.aossyale.settings import AossyaleContext
from rules.games.aossyale.sheet import Adventurer, Affliction, Body
from rules.games.aossyale.wounds import Wound, worsened
from rules.world.character import Status


def put_wound(ctx: AossyaleContext, target: str, zone: Zone, wound: Wound | None) -> None:
    wounds = ctx.sheet(target, Body).wounds
    others = {other: one for other, one in wounds.items() if other is not zone}
    ctx.change_sheet(target, wounds=wounds | {zone: wound} if wound else others)


def take_points(ctx: AossyaleContext, target: str, zone: Zone, points: int, *, secret: bool = False) -> None:
    """With `secret`, players see the resulting wound but not the number of points."""
    held = ctx.sheet(target, Body).points
    steps, rest = divmod(held.get(zone, 0) + points, zone.threshold)
    ctx.change_sheet(target, points=held | {zone: rest})
    ctx.log(msg("aossyale.harm.points", who=ctx.who(target), count=points, zone=zone.label), secret=secret)
    if steps:
        worsen(ctx, target, zone, steps)


def worsen(ctx: AossyaleContext, target: str, zone: Zone, steps: int = 1) -> None:
    before = ctx.sheet(target, Body)
    put_wound(ctx, target, zone, worsened(before.wounds.get(zone), steps))
    _tell_wound(ctx, target, zone)
    _check_if_down(ctx, target, before)


def improve(ctx: AossyaleContext, target: str, zone: Zone) -> None:
    put_wound(ctx, target, zone, ctx.sheet(target, Body).wounds[zone].improved())
    _tell_wound(ctx, target, zone, better=True)
    _wake_if_healed(ctx, target)


def _tell_wound(ctx: AossyaleContext, target: str, zone: Zone, *, better: bool = False) -> None:
    character, sheet = ctx.character(target), ctx.sheet(target, Body)
    if wound := sheet.wounds.get(zone):
        key = "aossyale.harm.improves" if better else "aossyale.harm.wounded"
        phrase = msg(key, who=character.who, zone=zone.label, severity=wound.severity.label)
    else:
        phrase = msg("aossyale.harm.healed", who=character.who, zone=zone.label)
    if character.health_known:
        phrase = msg(
            "aossyale.harm.leaving", what=phrase, left=sheet.health(ctx.settings), full=sheet.max_health()
        )
    ctx.log(phrase)


def _check_if_down(ctx: AossyaleContext, target: str, before: Body) -> None:
    character, sheet, rules = ctx.character(target), ctx.sheet(target, Body), ctx.settings
    if not isinstance(sheet, Adventurer):
        if sheet.is_down(rules) and not before.is_down(rules):
            ctx.log(msg("aossyale.harm.drops", who=character.who))
    elif not sheet.health(rules) and not sheet.agony and character.status is not Status.DEAD:
        begin_dying(ctx, target)
    elif ctx.world.fight and not sheet.is_down(rules):
        fresh = (wound for zone, wound in sheet.wounds.items() if wound != before.wounds.get(zone))
        if any(wound.severity.step >= sheet.drops_at(rules) for wound in fresh):
            ctx.change_sheet(target, shocked=True)
            ctx.log(msg("aossyale.harm.shocked", who=character.who))


def _wake_if_healed(ctx: AossyaleContext, target: str) -> None:
    sheet = ctx.sheet(target, Body)
    if sheet.agony and sheet.health(ctx.settings):
        Awaken(actor=target).run(ctx)


def hurt(ctx: AossyaleContext, target: str, amount: int) -> None:
    """The damage is told before its location die, since an undo is named after an entry's first line."""
    attempt = ctx.attempt(target, Check(title=msg("aossyale.die.location"), roll=Location()), prompt=False)
    located = attempt.check.roll.play(attempt.dice)
    take_points(ctx, target, ZONE_BY_FACE[located.value - 1], amount)
    attempt.report(located)


def heal(ctx: AossyaleContext, target: str, amount: int) -> None:
    """Each point improves the worst healable wound by one step."""
    for _ in range(amount):
        wounds = ctx.sheet(target, Body).wounds
        steps = {zone: wound.severity.step for zone, wound in wounds.items() if not wound.is_permanent}
        if not steps:
            return
        improve(ctx, target, max(steps, key=steps.__getitem__))


class TakePoints(CharacterAction):
    """Damage entered by hand. With no zone, the location die picks one."""

    tag = "aossyale.take_points"

    amount: int = Field(ge=1, le=99)
    zone: Zone | None = None

    def run(self, ctx: AossyaleContext) -> None:
        if self.zone:
            take_points(ctx, self.actor, self.zone, self.amount)
        else:
            hurt(ctx, self.actor, self.amount)


class SetWound(CharacterAction):
    """The GM sets a wound directly. This is the only way to heal an irreversible wound."""

    tag = "aossyale.set_wound"
    right = Permission.NOBODY

    zone: Zone
    severity: Severity | None

    def run(self, ctx: AossyaleContext) -> None:
        before = ctx.sheet(self.actor, Body)
        put_wound(ctx, self.actor, self.zone, Wound.fresh(self.severity) if self.severity else None)
        ctx.change_sheet(self.actor, points=before.points | {self.zone: 0})
        _tell_wound(ctx, self.actor, self.zone)
        if ctx.sheet(self.actor, Body).lost_health(ctx.settings) > before.lost_health(ctx.settings):
            _check_if_down(ctx, self.actor, before)
        _wake_if_healed(ctx, self.actor)


class Afflict(CharacterAction):
    tag = "aossyale.afflict"

    affliction: Affliction

    def run(self, ctx: AossyaleContext) -> None:
        before, character = ctx.sheet(self.actor, Body), ctx.character(self.actor)
        ctx.change_sheet(self.actor, afflictions=before.afflictions | {ctx.new_id(): self.affliction})
        name, cost = self.affliction.name, self.affliction.cost
        ctx.log(msg("aossyale.affliction.taken", who=character.who, name=name, count=cost))
        _check_if_down(ctx, self.actor, before)


class Cure(CharacterAction):
    tag = "aossyale.cure"

    affliction: str

    def run(self, ctx: AossyaleContext) -> None:
        afflictions = ctx.sheet(self.actor, Body).afflictions
        if cured := afflictions.get(self.affliction):
            ctx.change_sheet(self.actor, afflictions=without(afflictions, self.affliction))
            ctx.log(msg("aossyale.affliction.cured", who=ctx.who(self.actor), name=cured.name))
            _wake_if_healed(ctx, self.actor)
