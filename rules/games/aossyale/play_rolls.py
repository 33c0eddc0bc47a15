"""Rolls that are made only in play, and whose odds include wounds, knock-outs and rescues."""

from fractions import Fraction
from functools import lru_cache

from rules.core.phrase import Phrase, msg
from rules.dice.enumeration import chances
from rules.dice.odds import Outcome, outcome
from rules.dice.roll import Roll, Variant
from rules.dice.source import Dice
from rules.games.aossyale.rolls import NO_STEP_LIMIT, SIDES, Opposed, PlainTest, Zone, locate, successes

ByZone = tuple[int, ...]
"""One number for each zone, in the order of `Zone`."""

_ZONES = tuple(Zone)


def _for_zone(zone: Zone, numbers: ByZone) -> int:
    return numbers[_ZONES.index(zone)]


@lru_cache(maxsize=1024)
def chance_to_pass(test: PlainTest) -> float:
    return float(test.chance("success"))


class LocatedTest(PlainTest):
    """A test with its location die."""

    tag = "aossyale.feat"

    def judge(self, made: int, zone: Zone) -> Outcome:
        return outcome(made, success=made >= self.required)

    def throw(self, dice: Dice) -> tuple[int, Zone]:
        return successes(dice, self.dice, self.threshold), locate(dice)

    def play(self, dice: Dice) -> Outcome:
        return self.judge(*self.throw(dice))


class DangerousTest(LocatedTest):
    """A dangerous action. `room` is the number of points that would wound each zone."""

    tag = "aossyale.peril"
    events = ("success", "wound")

    room: ByZone

    def judge(self, made: int, zone: Zone) -> Outcome:
        return outcome(
            made, success=made >= self.required, wound=self.required - made >= _for_zone(zone, self.room)
        )


class MedicineTest(PlainTest):
    """A Médecine roll. An assistant lowers the threshold, and a rescue may have several `tries`."""

    tag = "aossyale.aid"

    assisted: bool
    tries: int = 1

    @property
    def _otherwise(self) -> "MedicineTest":
        threshold = min(self.threshold + (1 if self.assisted else -1), SIDES)
        return self.but(assisted=not self.assisted, threshold=threshold)

    def variants(self) -> list[Variant]:
        label = msg("aossyale.variant.alone" if self.assisted else "aossyale.variant.assisted")
        return [Variant(label, self._otherwise), super().variants()[0]]

    def remarks(self) -> list[Phrase]:
        if self.tries == 1:
            return []
        pair = sorted((self, self._otherwise), key=lambda aid: aid.assisted)
        alone, assisted = (1 - (1 - chance_to_pass(aid)) ** self.tries for aid in pair)
        return [msg("aossyale.remark.rescue", count=self.tries, alone=alone, assisted=assisted)]


class Contest(Opposed):
    """An opposed roll from the first roller's side. Its value is their own successes."""

    tag = "aossyale.contest"
    events = ("success",)

    attacker_penalty: int = 0
    defender_penalty: int = 0
    holds_ties: bool = False
    """True when the first roller is the defender, and so wins ties."""

    def throw(self, dice: Dice) -> tuple[int, Zone]:
        made = successes(dice, self.attacker, self.attacker_threshold)
        return max(0, made - self.attacker_penalty), locate(dice)

    def judge(self, made: int, met: int) -> Outcome:
        return outcome(made, success=made > met or (made == met and self.holds_ties))

    def play(self, dice: Dice) -> Outcome:
        made, _ = self.throw(dice)
        return self.judge(made, self.defence(dice))


class AttackRoll(Contest):
    """An attack. It deals its margin plus the weapon's bonus, less the armour on the zone hit."""

    tag = "aossyale.blow"

    margin_points: int
    bonus: int
    armour: ByZone = (0,) * len(Zone)
    most_steps: int = NO_STEP_LIMIT
    to_drop: ByZone | None = None
    """The points that would bring the target down."""

    def points(self, margin: int, zone: Zone) -> int:
        points = max(0, margin * self.margin_points + self.bonus - _for_zone(zone, self.armour))
        return min(points, self.most_steps * zone.threshold) if margin > 0 else 0

    def harm(self, dice: Dice) -> tuple[int, Zone]:
        made, zone = self.throw(dice)
        return self.points(made - self.defence(dice), zone), zone

    def mean_points(self) -> float:
        return sum(points * float(chance) for (points, _), chance in _harms(self.but(to_drop=None)))

    def remarks(self) -> list[Phrase]:
        remarks = [msg("aossyale.remark.points", mean=self.mean_points())]
        if self.to_drop:
            harms = _harms(self.but(to_drop=None))
            drop = sum(chance for (points, zone), chance in harms if points >= _for_zone(zone, self.to_drop))
            remarks.append(msg("remark.drop", chance=float(drop)))
        return remarks


@lru_cache(maxsize=1024)
def _harms(attack: AttackRoll) -> list[tuple[tuple[int, Zone], Fraction]]:
    return list(chances(attack.harm).items())


class Location(Roll):
    """The location die alone, for damage entered by hand."""

    tag = "aossyale.location"
    events = ()

    def play(self, dice: Dice) -> Outcome:
        return outcome(dice.die(SIDES, "aossyale.die.location"))
