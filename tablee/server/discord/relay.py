"""Queues each campaign's posts, and sends them in the background at the pace that Discord asks for."""

import threading
import time
from collections import defaultdict, deque
from collections.abc import Sequence
from contextlib import suppress
from datetime import timedelta
from functools import cache
from typing import Any

from tablee.campaign.gate import Gate
from tablee.campaign.rate_limits import MINUTE, RateLimit
from tablee.records.ids import now
from tablee.records.journal import Entry, Evening
from tablee.records.state import State
from tablee.server.discord.posts import Post, last_evening, messages_for, post_of
from tablee.server.discord.webhook import Message, Outcome, Webhook, post
from tablee.server.workers import Workers
from tablee.store.discord_channels import Channel, Subject, campaigns_posting, channel_of, set_channel
from tablee.store.journal import BREAK_HOURS

MOST_WAITING = 200
"""Past this many posts in a campaign's queue, the oldest are dropped."""
RETRY_DELAYS = 0.0, 2.0, 5.0, 15.0, 40.0
"""The least seconds before each new try of a message. After the last, it is dropped."""
RECAP_CHECK_INTERVAL = 600.0

_BREAK = timedelta(hours=BREAK_HOURS)
_ROLLS_AT_ONCE = 8
_EVERY_WEBHOOK = ""


class Relay:
    def __init__(self, gate: Gate) -> None:
        self._gate, self._database = gate, gate.store.database
        self._workers = Workers(self._send_waiting, most=32)
        self._waiting: defaultdict[str, deque[Post]] = defaultdict(lambda: deque(maxlen=MOST_WAITING))
        self._without_channel: set[str] = set()
        self._not_before: dict[str, float] = {}
        self._outcomes: dict[str, Outcome] = {}
        self._changing = threading.RLock()
        self.campaign_limit, self.server_limit = RateLimit(10, MINUTE), RateLimit(200, MINUTE)
        """On the posts that GMs ask for by hand."""
        gate.observers.append(self._observe)

    def channel(self, campaign: str) -> Channel | None:
        with self._changing:
            if found := channel_of(self._database, campaign):
                self._without_channel.discard(campaign)
            else:
                self._without_channel.add(campaign)
            return found

    def replace(self, campaign: str, channel: Channel | None) -> None:
        with self._changing:
            set_channel(self._database, campaign, channel)
            self._without_channel.discard(campaign)
            self._waiting[campaign].clear()
            self._outcomes.pop(campaign, None)

    def change(self, campaign: str, only_at: str | None = None, **fields: Any) -> None:
        """With `only_at`, nothing changes if the GM has given another address since."""
        with self._changing:
            if (channel := self.channel(campaign)) and only_at in (None, channel.address):
                set_channel(self._database, campaign, channel.but(**fields))

    def last_outcome(self, campaign: str) -> Outcome | None:
        return self._outcomes.get(campaign)

    def add(self, campaign: str, one: Post) -> None:
        self._waiting[campaign].append(one)
        self._workers.add(campaign)

    def add_test(self, campaign: str) -> None:
        self._outcomes[campaign] = Outcome.SENDING
        self.add(campaign, Post(None))

    def add_recap(self, campaign: str, evening: Evening) -> None:
        # Whatever is added before the next break is part of the same evening, which is then not posted again.
        self.change(campaign, recap_until=evening.end + _BREAK)
        self._outcomes[campaign] = Outcome.SENDING
        self.add(campaign, Post(Subject.RECAP, evening))

    def add_due_recaps(self) -> None:
        for campaign in campaigns_posting(self._database, Subject.RECAP):
            channel, evening = self.channel(campaign), last_evening(self._gate, campaign)
            if channel and evening and channel.recap_until < evening.end <= now() - _BREAK:
                self.add_recap(campaign, evening)

    def flush(self, seconds: float) -> bool:
        return self._workers.wait(seconds)

    def _observe(self, state: State, entries: Sequence[Entry]) -> None:
        """Runs inside every command, so it only queues."""
        if (campaign := state.campaign.id) not in self._without_channel:
            for one in filter(None, (post_of(entry, state) for entry in entries)):
                self.add(campaign, one)

    def _send_waiting(self, campaign: str) -> None:
        while self._waiting[campaign]:
            if channel := self._open_channel(campaign):
                self._wait_for_turn(Webhook.at(channel.address))
            posts, channel = self._take(campaign), self._open_channel(campaign)
            if channel:
                wanted = [one for one in posts if one.subject in (None, *channel.subjects)]
                for message in messages_for(self._gate, channel, wanted):
                    self._send(channel, message)

    def _take(self, campaign: str) -> list[Post]:
        """The next post, or the next few rolls, which piled up while Discord made them wait."""
        waiting, posts = self._waiting[campaign], list[Post]()
        with suppress(IndexError):
            posts.append(waiting.popleft())
            while posts[0].subject is waiting[0].subject is Subject.ROLLS and len(posts) < _ROLLS_AT_ONCE:
                posts.append(waiting.popleft())
        return posts

    def _open_channel(self, campaign: str) -> Channel | None:
        channel = self.channel(campaign)
        return None if channel is None or channel.refusal else channel

    def _send(self, meant_for: Channel, message: Message) -> None:
        campaign, first, new_thread = meant_for.campaign_id, Webhook.at(meant_for.address), ""
        for delay in (*RETRY_DELAYS, 0.0):
            self._wait_for_turn(first)
            channel = self._open_channel(campaign)
            if channel is None or (webhook := Webhook.at(channel.address)).token != first.token:
                return
            reply = post(webhook, message, new_thread)
            will_retry = reply.outcome in (Outcome.LIMITED, Outcome.UNREACHABLE)
            until = time.monotonic() + max(reply.wait, delay if will_retry else 0)
            key = _EVERY_WEBHOOK if reply.is_global else webhook.id
            self._not_before[key] = max(until, self._not_before.get(key, 0))
            if reply.outcome is Outcome.NEEDS_THREAD and not new_thread:
                new_thread = self._gate.snapshot(campaign).state.campaign.name
                continue
            if reply.outcome in (Outcome.GONE, Outcome.FORBIDDEN):
                self.change(campaign, channel.address, refusal=reply.outcome)
            elif new_thread and reply.outcome is Outcome.POSTED:
                self.change(campaign, channel.address, address=webhook._replace(thread=reply.channel).address)
            self._report(campaign, reply.outcome)
            if not will_retry:
                return

    def _wait_for_turn(self, webhook: Webhook) -> None:
        keys = webhook.id, _EVERY_WEBHOOK
        while (left := max(self._not_before.get(key, 0) for key in keys) - time.monotonic()) > 0:
            time.sleep(left)

    def _report(self, campaign: str, outcome: Outcome) -> None:
        if self._outcomes.get(campaign) is not outcome:
            self._outcomes[campaign] = outcome
            self._gate.notify_gms(campaign)


@cache
def relay_of(gate: Gate) -> Relay:
    return Relay(gate)
