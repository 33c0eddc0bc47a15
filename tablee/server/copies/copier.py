"""Decides when each campaign is copied or restored, and knows what is wrong."""

import logging
import shutil
import threading
import time
from datetime import datetime, timedelta

from tablee.campaign.gate import Gate
from tablee.records.ids import now
from tablee.server.copies.campaign_copier import CampaignCopier
from tablee.server.copies.history import copies_at
from tablee.server.copies.place import Place
from tablee.server.copies.trouble import Trouble, trouble_of
from tablee.server.workers import Workers
from tablee.store.campaign_list import campaigns
from tablee.text.translator import translator_for

COPY_INTERVAL = 15.0
"""In seconds, like the following."""
LATE = 40.0
"""A copy that takes longer than this leaves the last one about a minute old."""
LOOK_INTERVAL = 300.0
"""Between two listings of the whole place."""
HANDOVER = 300.0
"""For this long after the start it is listed at each round: the server that this replaces may still write."""
ANSWER_WAIT, RESTORE_WAIT = 5.0, 30.0
"""How long the start waits for the place to answer, and then for the campaigns to come back."""
EVENT_SHOWN = timedelta(hours=1)

_WHOLE_PLACE = ""


class Copier:
    def __init__(self, gate: Gate, place: Place) -> None:
        self._gate, self._place = gate, place
        self._scratch = gate.store.database.path.with_name("copying")
        self._workers = Workers(self._work, most=4)
        self._copiers: dict[str, CampaignCopier] = {}
        self._troubles: dict[str, Trouble] = {}
        self._told: dict[str, Trouble | None] = {}
        self._missing: set[str] = set()
        self._started_empty = not campaigns(gate.store.database)
        self._lock = threading.Lock()
        self._writes = -1
        self._started = time.monotonic()
        self._looked: float | None = None

    def start(self) -> None:
        """Restores what this disk lacks. If the place is down or slow, that goes on in the background."""
        shutil.rmtree(self._scratch, ignore_errors=True)
        self._workers.add(_WHOLE_PLACE)
        if self._workers.wait(ANSWER_WAIT, _WHOLE_PLACE):
            self._workers.wait(RESTORE_WAIT if self._missing else ANSWER_WAIT)

    def start_round(self) -> None:
        """Queues the campaigns that may have changed, and those that failed."""
        database, clock = self._gate.store.database, time.monotonic()
        if self._looked is None or clock - self._started < HANDOVER or clock - self._looked > LOOK_INTERVAL:
            self._workers.add(_WHOLE_PLACE)
        self._tell_gms()
        for key in self._troubles.copy():
            self._workers.add(key)
        with self._lock:
            if (writes := database.writes) != self._writes:
                here = {one.id for one in campaigns(database)}
                copied = {id_ for id_, copier in self._copiers.copy().items() if copier.in_step}
                # A campaign stays open for minutes after anything is written to it.
                for campaign in (here ^ copied) | set(filter(self._gate.is_open, here)):
                    self._workers.add(campaign, first=self._gate.is_open(campaign))
                self._writes = writes

    def flush(self, seconds: float) -> bool:
        """Whether everything was copied in time."""
        self.start_round()
        return self._workers.wait(seconds) and not self._troubles

    def trouble(self, campaign: str) -> Trouble | None:
        if found := self._troubles.get(campaign) or self._troubles.get(_WHOLE_PLACE):
            return found
        if self._workers.delay(campaign) > LATE:
            return Trouble.SLOW
        event = campaign in self._copiers and self._copiers[campaign].event
        return event[0] if event and now() - event[1] < EVENT_SHOWN else None

    def restore_trouble(self) -> Trouble | None:
        """Why campaigns that are at the place, or may be, are not on this server yet."""
        waiting = [_WHOLE_PLACE] if self._looked is None and self._started_empty else sorted(self._missing)
        return next((self._troubles.get(key, Trouble.SLOW) for key in waiting), None)

    def last_copy(self, campaign: str) -> datetime | None:
        in_step = campaign in self._copiers and self._copiers[campaign].in_step
        return in_step.copy.at if in_step else None

    def _copier(self, campaign: str) -> CampaignCopier:
        return self._copiers.setdefault(
            campaign, CampaignCopier(self._gate, self._place, campaign, self._scratch)
        )

    def _work(self, key: str) -> None:
        try:
            if key == _WHOLE_PLACE:
                self._look()
            else:
                self._copy(key)
        except Exception as error:
            if self._troubles.get(key) != (trouble := trouble_of(error)):
                self._log(key, trouble, error)
            self._troubles[key] = trouble
        else:
            self._troubles.pop(key, None)
        self._tell_gms()

    def _tell_gms(self) -> None:
        for campaign in filter(self._gate.is_open, self._copiers.copy()):
            if self._told.get(campaign) != (trouble := self.trouble(campaign)):
                self._told[campaign] = trouble
                self._gate.notify_gms(campaign)

    def _look(self) -> None:
        """Queues the campaigns whose newest copy is not the one that this server last saw."""
        newest = {copy.campaign: copy for copy in reversed(copies_at(self._place))}
        here = {one.id for one in campaigns(self._gate.store.database)}
        for campaign in sorted(here | newest.keys(), key=lambda one: one in here):
            copier = self._copier(campaign)
            if copier.must_look or copier.newest_seen != newest.get(campaign):
                copier.must_look = True
                if campaign not in here:
                    self._missing.add(campaign)
                self._workers.add(campaign)
        self._looked = time.monotonic()

    def _copy(self, campaign: str) -> None:
        copier = self._copier(campaign)
        before = copier.event
        copier.run()
        self._missing.discard(campaign)
        if copier.event and (before is None or before[0] != copier.event[0]):
            self._log(campaign, copier.event[0])

    def _log(self, campaign: str, trouble: Trouble, error: Exception | None = None) -> None:
        logging.getLogger(__name__).error(
            "Copies in %s%s: %s %s",
            self._place,
            campaign and f", campaign {campaign}",
            translator_for("en")(f"copies.trouble.{trouble}"),
            error or "",
            exc_info=error if trouble is Trouble.FAILED else None,
        )
