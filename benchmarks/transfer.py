"""A long campaign out to a file and back: `python -m benchmarks.transfer [ENTRIES [OLDER_CHECKOUT]]`.

With the checkout of an older version, that one moves a shorter copy of the campaign, for a ratio per entry.
"""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

ENTRIES = 500_000
OLDER_ENTRIES = 40_000
"""About as many as version 0.1.0 will export."""

_PREPARE = "import sys, benchmarks.journal as journal; journal.prepare(sys.argv[1], int(sys.argv[2]))"
# Each step has a process of its own, so that its peak memory is its own.
STEP = """
import resource, sys, time
from pathlib import Path
from tablee.campaign.gate import Gate
from tablee.store.backups import Reason

if Path("tablee/campaign/lobby.py").exists():
    from tablee.campaign.lobby import Lobby
    from tablee.transfer.campaign import file_format as campaigns
else:  # Version 0.1.0
    from tablee.campaign.door import Door as Lobby
    from tablee.transfer import campaigns

step, folder = sys.argv[1], Path(sys.argv[2])
gate, file = Gate(folder / ("new.duckdb" if step == "import" else "tablee.duckdb")), folder / "file.tablee"
keys = [seat.key for seat in Lobby(gate, "the GM's browser").seats()]
streams = hasattr(campaigns, "write_campaign")
wall, cpu = time.perf_counter(), time.process_time()
if step == "backup":
    file = gate.store.database.back_up(Reason.MANUAL)
elif step == "export" and streams:
    with file.open("wb") as opened:
        campaigns.write_campaign(gate, keys[0], opened, float)
elif step == "export":
    file.write_bytes(campaigns.export_campaign(gate, keys[0]))
elif streams:
    campaigns.read_campaign(gate, file.open("rb"), (), float)
else:
    campaigns.import_campaign(gate, file.read_bytes())
peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000
print(time.perf_counter() - wall, time.process_time() - cpu, peak, file.stat().st_size / 1e6)
"""


def run(checkout, script, *arguments):
    command = [sys.executable, "-c", script, *map(str, arguments)]
    return subprocess.check_output(command, cwd=checkout, env=os.environ | {"PYTHONPATH": str(checkout)})


def measure(name, checkout, entries):
    """Microseconds an entry for each step, by the clock and of CPU."""
    figures = {}
    with TemporaryDirectory() as folder:
        run(checkout, _PREPARE, folder, entries)
        for step in "export", "import", "backup":
            wall, cpu, peak, size = map(float, run(checkout, STEP, step, folder).split())
            figures[step] = 1e6 * wall / entries, 1e6 * cpu / entries
            print(
                f"{name:6}{entries:8} entries, {step}: {wall:6.1f} s, {figures[step][0]:5.0f} µs an entry "
                f"({figures[step][1]:5.0f} of CPU), peak {peak:5.0f} MB, file {size:6.1f} MB",
                flush=True,
            )
    return figures


def main(entries=ENTRIES, older_checkout=None):
    now = measure("now", Path(__file__).parents[1], int(entries))
    if older_checkout:
        older = measure("older", Path(older_checkout).resolve(), min(int(entries), OLDER_ENTRIES))
        for steps in ["export"], ["import"], ["export", "import"]:
            wall, cpu = (
                sum(older[one][n] for one in steps) / sum(now[one][n] for one in steps) for n in (0, 1)
            )
            print(f"{' and '.join(steps)}: {wall:.1f} times as fast an entry ({cpu:.1f} in CPU)")


if __name__ == "__main__":
    main(*sys.argv[1:])
