"""What a report finds fault with."""

from enum import StrEnum
from typing import NamedTuple

from rules.core.phrase import Phrase, Value, msg


class Fault(StrEnum):
    """In the order in which a report lists them."""

    UNHURT = "unhurt"
    STALLS = "stalls"
    DUEL_STALLS = "duel_stalls"
    SLOWER_WITH_LEVEL = "slower_with_level"
    FASTER_WITH_LEVEL = "faster_with_level"
    ENDS_AT_ONCE = "ends_at_once"
    LASTING_HARM = "lasting_harm"
    ALWAYS_BEST = "always_best"
    NEVER_WORTH = "never_worth"
    SELDOM_WORTH = "seldom_worth"
    NO_HARDSHIP = "no_hardship"


class Finding(NamedTuple):
    fault: Fault
    subject: str
    """The key of the option or of the foe, if there is one."""
    text: Phrase


def found(fault: Fault, subject: str = "", /, **values: Value) -> Finding:
    return Finding(fault, subject, msg(f"workbench.finding.{fault}", **values))
