"""A wound: what it costs, what it hinders, and how it worsens and mends."""

from functools import lru_cache

from pydantic import Field

from rules.core.model import Model
from rules.core.phrase import Phrase, msg
from rules.games.aossyale.lists import SEVERITIES, Severity
from rules.games.aossyale.rolls import Zone
from rules.games.aossyale.settings import HouseRules

COSTS = dict(zip(Severity, (1, 2, 4, 8), strict=True))
CONVALESCENCE = {Severity.LIGHT: 2, Severity.SERIOUS: 10, Severity.CRITICAL: 20}
"""The days under a healer before a wound improves by one step."""
MOST_EXCESS = 99


class Wound(Model):
    severity: Severity
    worst: Severity
    excess: int = Field(0, ge=0, le=MOST_EXCESS)
    """Steps beyond irreversible."""
    stabilised: bool = False
    aid_tried: bool = False
    pain_tried: bool = False
    """Reset when time passes."""
    held_hours: int = Field(0, ge=0, le=99)
    convalescent: bool = False
    days_mended: int = Field(0, ge=0, le=99)

    @staticmethod
    def fresh(severity: Severity) -> "Wound":
        return Wound(severity=severity, worst=severity)

    @property
    def is_active(self) -> bool:
        return not (self.stabilised or self.held_hours or self.convalescent)

    def worsens_with_effort(self, rules: HouseRules) -> bool:
        """A convalescence that needs rest is no protection on the road, or during a hard action."""
        return (self.but(convalescent=False) if rules.convalescence_needs_rest else self).is_active

    @property
    def is_permanent(self) -> bool:
        return self.severity is Severity.IRREVERSIBLE

    @property
    def stages(self) -> list[int]:
        """The days of convalescence that are left at each step. An irreversible wound has none."""
        if self.is_permanent:
            return []
        current, *later = (CONVALESCENCE[one] for one in reversed(SEVERITIES[: self.severity.step]))
        return [max(1, current - self.days_mended), *later]

    def label(self, zone: Zone) -> Phrase:
        return msg("aossyale.wound.on", zone=zone.label, severity=self.severity.label)

    def cost(self, rules: HouseRules) -> int:
        return COSTS[self.severity if rules.health_by_steps else self.worst] + self.excess * rules.excess_cost

    def penalty(self, rules: HouseRules) -> int:
        """The extra successes required by the rolls that this wound hinders."""
        full = rules.irreversible_penalty if self.is_permanent else self.severity.step
        return max(0, full - self.stabilised)

    def is_strained_by(self, required: int, rules: HouseRules) -> bool:
        """Whether a physical action of this difficulty calls for Résilience."""
        starts = {Severity.LIGHT: rules.very_hard_from, Severity.SERIOUS: rules.hard_from}
        return self.worsens_with_effort(rules) and required >= starts.get(self.severity, rules.standard_from)

    def improved(self) -> "Wound | None":
        if self.severity is Severity.LIGHT:
            return None
        return self.but(severity=SEVERITIES[self.severity.step - 2], days_mended=0)


@lru_cache(maxsize=512)
def worsened(wound: Wound | None, steps: int) -> Wound:
    """The wound after worsening by `steps`. Any treatment is lost."""
    step = steps + (wound.severity.step + wound.excess if wound else 0)
    severity = SEVERITIES[min(step, len(SEVERITIES)) - 1]
    worst = wound.worst if wound and wound.worst.step > severity.step else severity
    return Wound(severity=severity, worst=worst, excess=min(step - severity.step, MOST_EXCESS))
