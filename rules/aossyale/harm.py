"""Points, wounds and afflictions."""

from pydantic import Field

from rules.aossyale.dying import Awaken, begin_dying
from rules.aossyale.hands import AossyaleTable
from rules.aossyale.rolls import ZONE_BY_FACE, Zone
from rules.aossyale.settings import Severity
from rules.aossyale.sheet import Adventurer, Affliction, Body
from rules.aossyale.stakes import Location
from rules.aossyale.wounds import Wound, worsened
from rules.character import Status
from rules.model import without
from rules.phrase import say
from rules.play.action import Deed, Right
from rules.play.facts import Check


def put_wound(table: AossyaleTable, target: str, zone: Zone, wound: Wound | None) -> None:
    wounds = table.sheet(target, Body).wounds
    others = {other: one for other, one in wounds.items() if other is not zone}
    table.change_sheet(target, wounds=wounds | {zone: wound} if wound else others)


def take_points(table: AossyaleTable, target: str, zone: Zone, points: int, *, secret: bool = False) -> None:
    """With `secret`, the players learn of the wound but not of the figure."""
    held = table.sheet(target, Body).points
    steps, rest = divmod(held.get(zone, 0) + points, zone.threshold)
    table.change_sheet(target, points=held | {zone: rest})
    if table.people.listen:
        phrase = say("aossyale.harm.points", who=table.who(target), count=points, zone=zone.label)
        table.tell(phrase, secret=secret)
    if steps:
        worsen(table, target, zone, steps)


def worsen(table: AossyaleTable, target: str, zone: Zone, steps: int = 1) -> None:
    before = table.sheet(target, Body)
    put_wound(table, target, zone, worsened(before.wounds.get(zone), steps))
    _tell_wound(table, target, zone)
    _weaken(table, target, before)


def improve(table: AossyaleTable, target: str, zone: Zone) -> None:
    put_wound(table, target, zone, table.sheet(target, Body).wounds[zone].improved())
    _tell_wound(table, target, zone, better=True)
    _revive(table, target)


def _tell_wound(table: AossyaleTable, target: str, zone: Zone, *, better: bool = False) -> None:
    if not table.people.listen:
        return
    character, sheet = table.character(target), table.sheet(target, Body)
    if wound := sheet.wounds.get(zone):
        key = "aossyale.harm.improves" if better else "aossyale.harm.wounded"
        phrase = say(key, who=character.who, zone=zone.label, severity=wound.severity.label)
    else:
        phrase = say("aossyale.harm.healed", who=character.who, zone=zone.label)
    if character.health_known:
        phrase = say(
            "aossyale.harm.leaving", what=phrase, left=sheet.health(table.settings), full=sheet.max_health()
        )
    table.tell(phrase)


def _weaken(table: AossyaleTable, target: str, before: Body) -> None:
    character, sheet, rules = table.character(target), table.sheet(target, Body), table.settings
    if not isinstance(sheet, Adventurer):
        if sheet.is_down(rules) and not before.is_down(rules):
            table.tell(say("aossyale.harm.drops", who=character.who))
    elif not sheet.health(rules) and not sheet.agony and character.status is not Status.DEAD:
        begin_dying(table, target)
    elif table.world.fight and not sheet.is_down(rules):
        fresh = (wound for zone, wound in sheet.wounds.items() if wound != before.wounds.get(zone))
        if any(wound.severity.step >= sheet.drops_at(rules) for wound in fresh):
            table.change_sheet(target, shocked=True)
            table.tell(say("aossyale.harm.shocked", who=character.who))


def _revive(table: AossyaleTable, target: str) -> None:
    sheet = table.sheet(target, Body)
    if sheet.agony and sheet.health(table.settings):
        Awaken(actor=target).run(table)


def hurt(table: AossyaleTable, target: str, amount: int) -> None:
    check = Check(title=say("aossyale.die.location"), roll=Location())
    take_points(table, target, ZONE_BY_FACE[table.roll(target, check, prompt=False).value - 1], amount)


def heal(table: AossyaleTable, target: str, amount: int) -> None:
    """Each point takes a step off the worst wound that can heal."""
    for _ in range(amount):
        wounds = table.sheet(target, Body).wounds
        steps = {zone: wound.severity.step for zone, wound in wounds.items() if not wound.is_permanent}
        if not steps:
            return
        improve(table, target, max(steps, key=steps.__getitem__))


class TakePoints(Deed):
    """Points by hand, on a zone or where the location die falls."""

    tag = "aossyale.take_points"

    amount: int = Field(ge=1, le=99)
    zone: Zone | None = None

    def run(self, table: AossyaleTable) -> None:
        if self.zone:
            take_points(table, self.actor, self.zone, self.amount)
        else:
            hurt(table, self.actor, self.amount)


class SetWound(Deed):
    """The GM's word, which alone heals an irreversible wound."""

    tag = "aossyale.set_wound"
    right = Right.NOBODY

    zone: Zone
    severity: Severity | None

    def run(self, table: AossyaleTable) -> None:
        before = table.sheet(self.actor, Body)
        put_wound(table, self.actor, self.zone, Wound.fresh(self.severity) if self.severity else None)
        table.change_sheet(self.actor, points=before.points | {self.zone: 0})
        _tell_wound(table, self.actor, self.zone)
        if table.sheet(self.actor, Body).lost_health(table.settings) > before.lost_health(table.settings):
            _weaken(table, self.actor, before)
        _revive(table, self.actor)


class Afflict(Deed):
    tag = "aossyale.afflict"

    affliction: Affliction

    def run(self, table: AossyaleTable) -> None:
        before, character = table.sheet(self.actor, Body), table.character(self.actor)
        table.change_sheet(self.actor, afflictions=before.afflictions | {table.new_id(): self.affliction})
        name, cost = self.affliction.name, self.affliction.cost
        table.tell(say("aossyale.affliction.taken", who=character.who, name=name, count=cost))
        _weaken(table, self.actor, before)


class Cure(Deed):
    tag = "aossyale.cure"

    affliction: str

    def run(self, table: AossyaleTable) -> None:
        afflictions = table.sheet(self.actor, Body).afflictions
        if cured := afflictions.get(self.affliction):
            table.change_sheet(self.actor, afflictions=without(afflictions, self.affliction))
            table.tell(say("aossyale.affliction.cured", who=table.who(self.actor), name=cured.name))
            _revive(table, self.actor)
