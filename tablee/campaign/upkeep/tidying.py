"""What a server that runs for months must let go of."""

from datetime import timedelta

from tablee.campaign.gate import Gate
from tablee.records.ids import now
from tablee.store.whole import idle_demos

DEMO_LIFE = timedelta(days=7)
IN_MEMORY = timedelta(minutes=10)
TIDY_PAUSE = 60.0
"""In seconds."""


def tidy(gate: Gate) -> None:
    gate.limits.forget_the_quiet()
    gate.close_idle(IN_MEMORY.total_seconds())
    for campaign in idle_demos(gate.store.database, now() - DEMO_LIFE):
        if not gate.is_open(campaign):
            gate.erase(campaign)
