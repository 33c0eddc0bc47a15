import pytest

from tablee.server.discord import relay, webhook
from tests.discord import StandIn


@pytest.fixture
def discord(table, monkeypatch):
    stand_in = StandIn()
    monkeypatch.setattr(webhook, "ORIGIN", stand_in.origin)
    monkeypatch.setattr(relay, "RETRY_DELAYS", (0, 0))
    yield stand_in
    stand_in.answering.set()
    assert relay.relay_of(table.gate).flush(30)
    stand_in.close()
    assert not stand_in.faults
