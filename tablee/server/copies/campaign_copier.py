"""Brings one campaign and its copies into step, in whichever direction loses no play."""

from collections.abc import Sequence
from contextlib import closing
from datetime import datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from tablee.campaign.gate import Gate
from tablee.records.ids import now
from tablee.server.copies.history import Copy, Fetched, History, Part, copies_at
from tablee.server.copies.place import Place
from tablee.server.copies.trouble import Trouble
from tablee.store.backups import Reason, last_backup
from tablee.store.campaign_parts import Position, campaign_rows, replace_campaign
from tablee.store.damage import Damaged
from tablee.store.database import Database


class InStep(NamedTuple):
    """A copy, and the fingerprints that the campaign had here when it was the same as that copy."""

    copy: Copy
    fingerprints: dict[str, str]


class CampaignCopier:
    def __init__(self, gate: Gate, place: Place, campaign: str, scratch: Path) -> None:
        self._gate, self._place, self._campaign, self._scratch = gate, place, campaign, scratch
        self._database = gate.store.database
        self._history = History(place, campaign)
        self._damaged: set[Copy] = set()
        self._has_forked = False
        self.in_step: InStep | None = None
        self.newest_seen: Copy | None = None
        self.must_look = True
        """Whether to read the place even if nothing has changed here."""
        self.event: tuple[Trouble, datetime] | None = None
        """The last thing that the GM should know of, although copying goes on."""

    def run(self) -> None:
        with campaign_rows(self._database, self._campaign) as rows:
            position = rows.position()
            is_unchanged = self.in_step is not None and self.in_step.fingerprints == rows.fingerprints()
        if is_unchanged and not self.must_look:
            return
        self._scratch.mkdir(mode=0o700, parents=True, exist_ok=True)
        copies = copies_at(self._place, self._campaign)
        self.newest_seen = next(iter(copies), None)
        if position:
            self._update(copies, position, is_unchanged=is_unchanged)
        elif self.in_step and self.in_step.copy == self.newest_seen:
            # It was here and has been erased, and nobody has played in it elsewhere.
            self._history.remove(copies, kept=())
            self.in_step = self.newest_seen = None
        elif copies and not self._restore(copies, None):
            raise Damaged("copies_damaged", "Every copy of the campaign {id} is damaged.", id=self._campaign)
        self.must_look = False

    def _update(self, copies: Sequence[Copy], position: Position, *, is_unchanged: bool) -> None:
        with campaign_rows(self._database, self._campaign) as rows:
            known = rows.among([copy.position for copy in copies])
        own = [copy for copy in copies if copy.position in known]
        last = self.in_step.copy if self.in_step else next(iter(own), None)
        # The host has gone back to a backup on purpose, so what was copied before that must not return.
        rewound = last_backup(self._database.path, Reason.RESTORE) + timedelta(seconds=1)
        later = [copy for copy in copies if (last is None or copy > last) and copy.at > rewound]
        foreign = [copy for copy in later if copy not in own]
        ahead = [
            copy for copy in (later if is_unchanged else foreign) if copy.position.number >= position.number
        ]
        if not self._has_forked and self._restore(ahead, position):
            return
        if set(foreign) - self._damaged:
            self._has_forked, self.event = True, (Trouble.TWO_SERVERS, now())
        if not (is_unchanged and last in copies):
            self._send(copies, own)

    def _restore(self, copies: Sequence[Copy], position: Position | None) -> bool:
        """Takes the first copy that is whole, provided that it holds all that was played here."""
        for copy in copies:
            try:
                if copy not in self._damaged:
                    with self._history.fetched(copy, self._scratch) as source:
                        return self._take(copy, source, position)
            except Damaged:
                self._damaged.add(copy)
        return False

    def _take(self, copy: Copy, source: Fetched, position: Position | None) -> bool:
        with closing(Database(source.database)) as other, campaign_rows(other, self._campaign) as rows:
            if position and not rows.among([position]):
                return False
            fingerprints = rows.fingerprints()
        with self._gate.replacing(self._campaign):
            with campaign_rows(self._database, self._campaign) as rows:
                # Someone may have played during the download.
                if rows.position() != position:
                    return False
            replace_campaign(self._database, self._campaign, source.database)
        self.in_step = InStep(copy, fingerprints)
        is_older = any(damaged > copy for damaged in self._damaged)
        if is_older or source.lacks_pictures:
            self.event = Trouble.OLDER_COPY if is_older else Trouble.LOST_PICTURES, now()
            # Otherwise a later run could take the damaged copy as its base, and share its parts.
            self._send(copies_at(self._place, self._campaign), [copy])
        return True

    def _send(self, copies: Sequence[Copy], own: Sequence[Copy]) -> None:
        base, shared = self._base(own)
        with TemporaryDirectory(dir=self._scratch) as folder:
            # The files are written first, so that no transaction stays open while the place is slow.
            with campaign_rows(self._database, self._campaign) as rows:
                position, fingerprints, name = rows.position(), rows.fingerprints(), rows.name()
                parts = {key: one for key, one in shared.items() if one.fingerprint == fingerprints.get(key)}
                files = {key: Path(folder, str(n)) for n, key in enumerate(fingerprints) if key not in parts}
                for key, file in files.items():
                    rows.write(key, file)
            for key, file in files.items():
                parts[key] = self._history.add_part(fingerprints[key], file.read_bytes())
        if position is None:
            return
        if base and base == copies[0] and parts == shared and base.position == position:
            self.in_step = InStep(base, fingerprints)
            return
        serial = copies[0].serial + 1 if copies else 1
        self.newest_seen = self._history.add(
            serial, position, name, {key: parts[key] for key in fingerprints}
        )
        self.in_step = InStep(self.newest_seen, fingerprints)
        self._history.prune([self.newest_seen, *copies], outdated=own)

    def _base(self, own: Sequence[Copy]) -> tuple[Copy | None, dict[str, Part]]:
        """The newest of these copies that can be read, and its parts."""
        for copy in own:
            try:
                if copy not in self._damaged:
                    return copy, self._history.whole_parts(self._history.contents(copy))
            except Damaged:
                self._damaged.add(copy)
        return None, {}
