"""What a GM can see and change of their campaign's Discord channel. The address never comes back out."""

from collections.abc import Collection
from datetime import timedelta
from typing import NamedTuple

from rules.core.refusal import Refusal, gone, not_allowed
from tablee.campaign.gate import Gate
from tablee.records.ids import now
from tablee.server.discord.posts import last_evening
from tablee.server.discord.relay import relay_of
from tablee.server.discord.webhook import Outcome, Webhook
from tablee.store.campaigns import SeatKey
from tablee.store.discord_channels import Channel, Subject
from tablee.text.catalogue import LANGUAGES


class ChannelView(NamedTuple):
    language: str
    subjects: tuple[Subject, ...]
    outcome: Outcome | None
    """Of the last post, or None if there has been none since the server started."""


class DiscordControls:
    def __init__(self, gate: Gate, key: SeatKey) -> None:
        if not gate.snapshot(key.campaign).seat(key.seat).is_gm:
            raise not_allowed()
        self._gate, self._campaign, self._relay = gate, key.campaign, relay_of(gate)

    def view(self) -> ChannelView | None:
        if (channel := self._relay.channel(self._campaign)) is None:
            return None
        outcome = Outcome(channel.refusal) if channel.refusal else self._relay.last_outcome(self._campaign)
        return ChannelView(channel.language, channel.subjects, outcome)

    def connect(
        self, address: str, subjects: Collection[Subject], language: str, utc_offset: timedelta
    ) -> None:
        """Sends a test at once."""
        channel = Channel(
            campaign_id=self._campaign,
            address=Webhook.at(address).address,
            language=_checked(language),
            utc_offset=utc_offset // timedelta(minutes=1),
            subjects=tuple(subjects),
            recap_until=now(),
        )
        self._spend()
        self._relay.replace(self._campaign, channel)
        self._relay.add_test(self._campaign)

    def disconnect(self) -> None:
        self._relay.replace(self._campaign, None)

    def choose(self, subjects: Collection[Subject], language: str) -> None:
        was = self._channel()
        # Turning recaps on must not post that of an evening long past.
        until = was.recap_until if Subject.RECAP in was.subjects else max(was.recap_until, now())
        self._relay.change(
            self._campaign, subjects=tuple(subjects), language=_checked(language), recap_until=until
        )

    def send_test(self) -> None:
        """It also resumes after Discord has refused access, but never for a webhook that is gone."""
        if self._channel().refusal == Outcome.GONE:
            raise gone()
        self._spend()
        self._relay.change(self._campaign, refusal="")
        self._relay.add_test(self._campaign)

    def send_recap(self) -> None:
        if (evening := last_evening(self._gate, self._campaign)) is None:
            raise Refusal("no_recap_yet", "There is no recap yet: nobody has rolled any dice.")
        self._spend()
        self._relay.add_recap(self._campaign, evening)

    def _channel(self) -> Channel:
        if (channel := self._relay.channel(self._campaign)) is None:
            raise gone()
        return channel

    def _spend(self) -> None:
        """Discord bans a server that sends it many bad requests, which would silence every table."""
        self._relay.campaign_limit.spend(self._campaign)
        self._relay.server_limit.spend("")


def _checked(language: str) -> str:
    if language not in LANGUAGES:
        raise not_allowed()
    return language
