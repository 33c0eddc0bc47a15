"""Requests to get a seat back, from people whose browser no longer knows it. They are kept in memory.

Anyone who has the invitation can ask for any seat. So each request has a code, shown to its author, by which
the GM tells their friend's request from any other.
"""

import secrets
import threading
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic
from typing import NamedTuple

from rules.core.refusal import Refusal, bad_link, gone, not_allowed
from tablee.campaign.commands.seats import LetBackIn
from tablee.campaign.gate import Gate
from tablee.campaign.lobby import Lobby
from tablee.campaign.seat_client import SeatClient
from tablee.records.state import State
from tablee.store.campaigns import SeatKey

LIFETIME = 15 * 60
"""In seconds."""
MOST_SHOWN = 4
CODE_DIGITS = 6


class SeatRequest(NamedTuple):
    key: SeatKey
    browser: str
    invitation: str
    code: str
    expires: float


class ShownRequest(NamedTuple):
    name: str
    code: str


class Waiting(NamedTuple):
    """What a GM sees. However many requests there are, it names each seat once at most."""

    shown: tuple[ShownRequest, ...] = ()
    """Each is the only request for a player's seat, and one tap accepts it."""
    by_code: tuple[str, ...] = ()
    """The names of the other seats asked for. The GM types the code that their friend gives them."""


class SeatRequests:
    def __init__(self) -> None:
        self._requests: dict[str, list[SeatRequest]] = {}
        self._lock = threading.RLock()

    def ask(self, gate: Gate, lobby: Lobby, invitation: str, seat: str) -> None:
        """Replaces this browser's last request at this table."""
        campaign, browser = lobby.invitation(invitation).key.campaign, lobby.browser_hash
        if not browser:
            raise bad_link()
        if seat not in lobby.names_at(invitation):
            raise gone()
        with self._changing(gate, campaign) as requests:
            taken = {one.code for one in requests}
            while (code := f"{secrets.randbelow(10**CODE_DIGITS):0{CODE_DIGITS}}") in taken:
                pass
            requests[:] = [one for one in requests if one.browser != browser]
            requests.append(
                SeatRequest(SeatKey(campaign, seat), browser, invitation, code, monotonic() + LIFETIME)
            )

    def made_by(self, gate: Gate, lobby: Lobby, campaign: str) -> SeatRequest | None:
        requests = self._current(gate.snapshot(campaign).state)
        return next((one for one in requests if one.browser == lobby.browser_hash), None)

    def withdraw(self, gate: Gate, lobby: Lobby, campaign: str) -> None:
        self._remove(gate, campaign, lambda one: one.browser == lobby.browser_hash)

    def waiting(self, gate: Gate, campaign: str) -> Waiting:
        return self._waiting(gate.snapshot(campaign).state) if campaign in self._requests else Waiting()

    def accept(self, gate: Gate, gm: SeatClient, code: str, command_id: str = "") -> None:
        """The other requests for that seat are refused."""
        digits = "".join(filter(str.isdigit, code))
        requests = self._current(gate.snapshot(gm.key.campaign).state) if gm.view.is_gm else []
        if (request := next((one for one in requests if one.code == digits), None)) is None:
            raise Refusal(
                "unknown_request", "Nobody is waiting with that code. Check it, or have them ask again."
            )
        gm.do(LetBackIn(seat=request.key.seat, browser=request.browser), command_id)
        self._remove(gate, gm.key.campaign, lambda one: one.key == request.key)

    def refuse(self, gate: Gate, gm: SeatClient, code: str | None = None) -> None:
        """With no code, all the requests that are not shown one by one."""
        if not gm.view.is_gm:
            raise not_allowed()
        shown = {one.code for one in self.waiting(gate, gm.key.campaign).shown}
        self._remove(gate, gm.key.campaign, lambda one: one.code == code if code else one.code not in shown)

    def _remove(self, gate: Gate, campaign: str, is_removed: Callable[[SeatRequest], bool]) -> None:
        with self._changing(gate, campaign) as requests:
            requests[:] = [one for one in requests if not is_removed(one)]

    @contextmanager
    def _changing(self, gate: Gate, campaign: str) -> Iterator[list[SeatRequest]]:
        """GMs' screens are redrawn only if they would show something else, so a flood leaves them alone."""
        state = gate.snapshot(campaign).state
        with self._lock:
            before, requests = self._waiting(state), self._current(state)
            yield requests
            changed = self._requests | {campaign: requests}
            self._requests = {
                id_: all_ for id_, all_ in changed.items() if all_ and all_[-1].expires > monotonic()
            }
            has_changed = self._waiting(state) != before
        if has_changed:
            gate.notify_gms(campaign)

    def _current(self, state: State) -> list[SeatRequest]:
        """The oldest first. Replacing the invitation ends the requests that were made with it."""
        campaign, now = state.campaign, monotonic()
        return [
            one
            for one in self._requests.get(campaign.id, ())
            if one.expires > now
            and one.invitation == campaign.invitation
            and state.seats[one.key.seat].is_person
        ]

    def _waiting(self, state: State) -> Waiting:
        requests = self._current(state)
        counts = Counter(one.key.seat for one in requests)
        alone = [one for one in requests if counts[one.key.seat] == 1 and not state.seats[one.key.seat].is_gm]
        shown = {one.key.seat: one.code for one in alone[:MOST_SHOWN]}
        return Waiting(
            tuple(ShownRequest(state.seats[seat].name, code) for seat, code in shown.items()),
            tuple(seat.name for seat in state.seats.values() if seat.id in counts and seat.id not in shown),
        )


SEAT_REQUESTS = SeatRequests()
