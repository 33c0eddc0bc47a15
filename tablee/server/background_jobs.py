"""Background threads for backups, copies, recaps, cleanup and requests from the command line."""

import logging
import threading
from collections.abc import Callable

from rules.core.refusal import Refusal
from tablee.campaign.gate import Gate
from tablee.pictures.freeing import FREEING_INTERVAL, free_pictures
from tablee.server.cleanup import CLEANUP_INTERVAL, clean_up
from tablee.server.copies.copier import COPY_INTERVAL, Copier
from tablee.server.discord.relay import RECAP_CHECK_INTERVAL, relay_of
from tablee.server.request_files import POLL_INTERVAL, reset_request_folder, send_heartbeats, serve_requests
from tablee.store.backups import Reason, discard_unfinished, is_due, rotate
from tablee.store.campaign_list import erase_unfinished
from tablee.store.database import Database

BACKUP_CHECK_INTERVAL = 300.0
"""Seconds between two checks of whether a backup is due."""


def start_background_jobs(gate: Gate) -> threading.Event:
    """The jobs run until the process ends or the returned event is set."""
    database, stop = gate.store.database, threading.Event()
    jobs: dict[Callable[[], None], float] = {
        lambda: serve_requests(gate): POLL_INTERVAL,
        lambda: send_heartbeats(database.path): POLL_INTERVAL,
        lambda: back_up_if_due(database): BACKUP_CHECK_INTERVAL,
        lambda: clean_up(gate): CLEANUP_INTERVAL,
        relay_of(gate).add_due_recaps: RECAP_CHECK_INTERVAL,
        lambda: free_pictures(gate.store): FREEING_INTERVAL,
    }
    _attempt(lambda: reset_request_folder(database.path))
    _attempt(lambda: discard_unfinished(database.path))
    _attempt(lambda: erase_unfinished(database))
    for job, interval in jobs.items():
        threading.Thread(target=_repeat, args=(job, interval, stop), daemon=True).start()
    return stop


def start_copies(copier: Copier) -> None:
    copier.start()
    rounds = copier.start_round, COPY_INTERVAL, threading.Event()
    threading.Thread(target=_repeat, args=rounds, daemon=True).start()


def back_up_if_due(database: Database) -> None:
    if is_due(database.path):
        database.back_up(Reason.AUTOMATIC)
        rotate(database.path)


def _repeat(job: Callable[[], None], interval: float, stop: threading.Event) -> None:
    while not stop.wait(interval):
        _attempt(job)


def _attempt(job: Callable[[], None]) -> None:
    """Logs failures, such as a full disk, so that the job runs again next time."""
    try:
        job()
    except Refusal as refusal:
        logging.getLogger(__name__).error("%s (%s)", refusal, refusal.__cause__)
    except Exception:
        logging.getLogger(__name__).exception("Tablée could not look after its data folder.")
