"""A worker process. It exits when its stdin closes, so it never outlives the server."""

import gc
import os
import pickle
import sys
from contextlib import suppress
from functools import partial

from rules.core.refusal import Refusal

if __name__ == "__main__":
    if hasattr(os, "nice"):
        os.nice(10)
    # Fights make many short-lived values and few cycles.
    gc.set_threshold(50_000)
    with suppress(EOFError, BrokenPipeError, KeyboardInterrupt):
        while True:
            function, arguments = pickle.load(sys.stdin.buffer)
            try:
                reply: object = function(*arguments), None
            except Refusal as refusal:
                # Pickle cannot rebuild an exception whose arguments are not its message.
                reply = None, partial(Refusal, refusal.code, refusal.template, **refusal.values)
            pickle.dump(reply, sys.stdout.buffer)
            sys.stdout.buffer.flush()
