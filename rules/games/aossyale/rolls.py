"""The public rolls, all pools of d6: plain, skill, opposed, dangerous and rescue."""

from enum import StrEnum
from typing import Annotated, ClassVar

from pydantic import Field

from rules.core.phrase import Phrase, msg
from rules.dice.odds import Outcome, outcome
from rules.dice.roll import (
    ATTACKER,
    DEFENDER,
    AttackerPool,
    DefenderPool,
    PoolSize,
    Required,
    Roll,
    Variant,
    contest,
)
from rules.dice.source import Dice
from rules.dice.throws import OutcomeTable, Rounds, Successes

SIDES = 6
ADEPT_DICE = 3
MOST_STAT_DICE = 3
EASIEST = 2
NO_STEP_LIMIT = 99

Threshold = Annotated[int, Field(ge=EASIEST, le=SIDES, description="SS: the lowest face that is a success")]
Score = Annotated[int, Field(ge=0, le=30, examples=[3], description="One of the skill's two stats")]
RankDice = Annotated[int, Field(ge=0, le=20, description="House rule: the dice that this rank gives")]
Penalty = Annotated[int, Field(ge=0, le=20, description="Successes that this side loses to a wound")]


class Term(StrEnum):
    """One of the game's words, which screens show by its label."""

    @property
    def label(self) -> Phrase:
        return msg(f"aossyale.field.{self}")


class Rank(Term):
    UNTRAINED = "untrained"
    NOVICE = "novice"
    ADEPT = "adept"
    VIRTUOSO = "virtuoso"
    MASTER = "master"

    @property
    def xp(self) -> int:
        """The total cost of this rank, from untrained."""
        return (0, 4, 12, 32, 52)[list(Rank).index(self)]

    @property
    def level(self) -> int:
        """The domain level that this rank requires."""
        return max(0, list(Rank).index(self) - 1)


class Zone(Term):
    HEAD = "head"
    BODY = "body"
    ARMS = "arms"
    LEGS = "legs"

    @property
    def threshold(self) -> int:
        """The points that make a wound here, or worsen it."""
        return 2 if self is Zone.HEAD else 3


ZONE_BY_FACE = Zone.HEAD, Zone.BODY, Zone.BODY, Zone.ARMS, Zone.ARMS, Zone.LEGS
_LOCATION = OutcomeTable(ZONE_BY_FACE)


def locate(dice: Dice) -> Zone:
    return dice.throw(_LOCATION, "aossyale.die.location")


def successes(dice: Dice, pool: int, threshold: int, role: str = "") -> int:
    return dice.successes(pool, sides=SIDES, at_least=threshold, role=role)


def stat_dice(total: int, *, halved: bool = False) -> int:
    """One die for a total of 1 or 2 in the two stats, two for 3 or 4, three from 5."""
    score = (total + 1) // 2 if halved else total
    return min((score + 1) // 2, MOST_STAT_DICE)


def care_threshold(*, helped: bool) -> int:
    """The success threshold (SS) for first aid, rescues and Résilience against a wound."""
    return 4 if helped else 5


def _easier(roll: Roll, dice: str = "dice", threshold: str = "threshold") -> list[Variant]:
    """The variants with one more die and a lower threshold. `dice` and `threshold` are parameter names."""
    lower = getattr(roll, threshold) - 1
    more = Variant(msg("aossyale.variant.die"), roll.but(**{dice: getattr(roll, dice) + 1}))
    if lower < EASIEST:
        return [more]
    return [more, Variant(msg("aossyale.variant.threshold", face=lower), roll.but(**{threshold: lower}))]


class PlainTest(Roll):
    """A hand of d6 that needs a number of successes."""

    tag = "aossyale.test"
    goal = "required"
    goal_text = "aossyale.against_required"

    dice: PoolSize
    required: Required = 1
    threshold: Threshold = 4

    def play(self, dice: Dice) -> Outcome:
        made = successes(dice, self.dice, self.threshold)
        return outcome(made, success=made >= self.required)

    def variants(self) -> list[Variant]:
        return _easier(self)


class SkillTest(Roll):
    """A test whose hand comes from a skill's rank and its two stats."""

    tag = "aossyale.skill"
    goal = "required"
    goal_text = "aossyale.against_required"

    rank: Rank = Field(examples=[Rank.ADEPT.value], description="The rank in the skill")
    stat_a: Score
    stat_b: Score
    required: Required = 1
    threshold: Threshold = 4
    extra: int = Field(0, ge=-20, le=20, description="Dice added or taken away, as by a technique")
    halved_stats: bool = Field(False, description="House rule: halve the stats' sum before it gives dice")
    novice_dice: RankDice = 2
    virtuoso_dice: RankDice = 4
    master_dice: RankDice = 5

    @property
    def skill_dice(self) -> int:
        return {
            Rank.UNTRAINED: 0,
            Rank.NOVICE: self.novice_dice,
            Rank.ADEPT: ADEPT_DICE,
            Rank.VIRTUOSO: self.virtuoso_dice,
            Rank.MASTER: self.master_dice,
        }[self.rank]

    @property
    def pool(self) -> int:
        from_stats = stat_dice(self.stat_a + self.stat_b, halved=self.halved_stats)
        return max(0, self.skill_dice + from_stats + self.extra)

    def play(self, dice: Dice) -> Outcome:
        return PlainTest(dice=self.pool, required=self.required, threshold=self.threshold).play(dice)

    def variants(self) -> list[Variant]:
        return _easier(self, dice="extra")


class Opposed(Roll):
    """Two hands: more successes wins, and the defender wins a tie."""

    tag = "aossyale.opposed"
    events: ClassVar[tuple[str, ...]] = ("success", "tie")
    goal = "defender"
    goal_text = "aossyale.against_dice"

    attacker: AttackerPool
    defender: DefenderPool
    attacker_threshold: Threshold = 4
    defender_threshold: Threshold = 4
    attacker_penalty: Penalty = 0
    defender_penalty: Penalty = 0

    def attack(self, dice: Dice) -> int:
        made = successes(dice, self.attacker, self.attacker_threshold, ATTACKER)
        return max(0, made - self.attacker_penalty)

    def defence(self, dice: Dice) -> int:
        made = successes(dice, self.defender, self.defender_threshold, DEFENDER)
        return max(0, made - self.defender_penalty)

    def play(self, dice: Dice) -> Outcome:
        return contest(self.attack(dice), self.defence(dice))

    def variants(self) -> list[Variant]:
        return _easier(self, "attacker", "attacker_threshold")


class Risk(Roll):
    """A dangerous action: each missing success is a point on the zone that the location die shows."""

    tag = "aossyale.risk"
    events = ("success", "wound")
    goal = "required"
    goal_text = "aossyale.against_required"

    dice: PoolSize
    required: Required = 1
    threshold: Threshold = 4

    def harm(self, dice: Dice) -> tuple[int, Zone]:
        """The points taken, and where."""
        return max(0, self.required - successes(dice, self.dice, self.threshold)), locate(dice)

    def play(self, dice: Dice) -> Outcome:
        points, zone = self.harm(dice)
        return outcome(points, success=points == 0, wound=points >= zone.threshold)

    def variants(self) -> list[Variant]:
        return _easier(self)


class Rescue(Roll):
    """One healer tries Médecine once a round, until the dying character is saved or time runs out."""

    tag = "aossyale.rescue"

    dice: PoolSize
    assisted: bool = Field(False, description="A trained assistant lowers SS from 5 to 4")
    rounds: int = Field(3, ge=1, le=30, description="The rounds left")
    required: Required = 4

    @property
    def threshold(self) -> int:
        return care_threshold(helped=self.assisted)

    def play(self, dice: Dice) -> Outcome:
        attempt = Successes(self.dice, SIDES, self.threshold)
        saved_in = dice.throw(Rounds(attempt, self._still_missing, self.required, self.rounds))
        return outcome(saved_in, success=saved_in > 0)

    def variants(self) -> list[Variant]:
        return [
            Variant(msg("aossyale.variant.die"), self.but(dice=self.dice + 1)),
            Variant(
                msg("aossyale.variant.alone" if self.assisted else "aossyale.variant.assisted"),
                self.but(assisted=not self.assisted),
            ),
        ]

    @staticmethod
    def _still_missing(required: int, made: int) -> int | None:
        """Nothing carries over from a failed try."""
        return None if made >= required else required


ROLLS = (PlainTest, SkillTest, Opposed, Risk, Rescue)
