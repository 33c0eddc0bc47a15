"""Runs a command until this process's standard input closes, which it does even if the server is killed.

It is run as a script, and imports nothing from Tablée.
"""

import os
import signal
import subprocess
import sys
import threading
from contextlib import suppress

PATIENCE = 2
"""Seconds between asking the command to end and killing it."""


def guard(command: list[str]) -> int:
    child = subprocess.Popen(command, stdin=subprocess.DEVNULL)

    def end_with_input() -> None:
        os.read(0, 1)
        child.terminate()
        with suppress(subprocess.TimeoutExpired):
            child.wait(PATIENCE)
        child.kill()

    for number in signal.SIGINT, signal.SIGTERM:
        signal.signal(number, lambda *_: child.kill())
    threading.Thread(target=end_with_input, daemon=True).start()
    return child.wait()


if __name__ == "__main__":
    try:
        sys.exit(guard(sys.argv[1:]))
    except OSError as error:
        sys.exit(str(error))
