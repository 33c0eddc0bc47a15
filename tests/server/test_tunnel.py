"""The tunnel's process, against a stand-in for `cloudflared`. No server is behind it."""

import sys

import pytest

from tablee.server import tunnel as tunnel_module
from tablee.server.sharing import describe
from tablee.server.tunnel import Phase, Tunnel
from tablee.text.translator import translator_for
from tests.cloudflare import Cloudflare, eventually

TARGET = "http://127.0.0.1:1"


@pytest.fixture
def cloudflare(tmp_path, monkeypatch):
    cloudflare = Cloudflare(tmp_path)
    for name, value in cloudflare.environment.items():
        monkeypatch.setenv(name, value)
    yield cloudflare
    cloudflare.close()


class Watched(Tunnel):
    def __init__(self):
        super().__init__()
        self.history = []

    def start(self):
        self.open(TARGET, self.history.append)
        return self

    def becomes(self, phase):
        assert eventually(lambda: self.status.phase is phase), self.history
        return self.status


@pytest.fixture
def tunnel():
    yield (tunnel := Watched())
    tunnel.close()


@pytest.mark.parametrize("case", ["work", "no UDP", "talkative"])
def test_it_opens_at_the_address_in_the_box(cloudflare, tunnel, case):
    cloudflare.will(case)
    assert tunnel.start().becomes(Phase.OPEN).address == cloudflare.url
    assert cloudflare.last_run["target"] == TARGET
    assert [one.phase for one in tunnel.history] == [Phase.OPENING, Phase.OPEN]


def test_the_address_is_given_only_once_it_works(cloudflare, tunnel):
    cloudflare.will("slow")
    tunnel.start()
    assert eventually((cloudflare.folder / "listening").exists)
    assert cloudflare.get().status == 530
    assert tunnel.status == (Phase.OPENING, None, "")
    cloudflare.connect()
    assert tunnel.becomes(Phase.OPEN).address == cloudflare.url


def test_a_failure_that_names_cloudflares_own_address_is_a_failure(cloudflare, tunnel):
    cloudflare.will("no answer")
    failure = tunnel.start().becomes(Phase.FAILED)
    assert "failed to request quick Tunnel" in failure.detail
    assert not any(one.address for one in tunnel.history)
    cloudflare.will("work")
    assert tunnel.start().becomes(Phase.OPEN)


def test_one_that_never_connects_is_given_up(cloudflare, tunnel, monkeypatch):
    monkeypatch.setattr(tunnel_module.threading, "Timer", timer := _Timers())
    cloudflare.will("no network")
    tunnel.start()
    assert eventually((cloudflare.folder / "listening").exists)
    timer.ring()
    assert tunnel.becomes(Phase.FAILED).address is None
    assert eventually(lambda: not cloudflare.is_running)


class _Timers:
    def __call__(self, _seconds, ring):
        self.ring = ring
        return self

    def start(self):
        pass

    cancel = start


def test_a_drop_is_noticed_and_a_new_run_has_a_new_name(cloudflare, tunnel):
    first = tunnel.start().becomes(Phase.OPEN).address
    cloudflare.disconnect()
    assert tunnel.becomes(Phase.RECONNECTING).address == first
    cloudflare.connect()
    assert tunnel.becomes(Phase.OPEN).address == first
    cloudflare.crash()
    assert tunnel.becomes(Phase.DROPPED).address is None
    assert tunnel.start().becomes(Phase.OPEN).address == cloudflare.url != first


def test_a_refusal_is_waited_out_at_the_start_and_ends_a_tunnel_that_had_worked(cloudflare, tunnel):
    cloudflare.will("forgotten")
    tunnel.start().becomes(Phase.OPEN)
    cloudflare.disconnect()
    assert "Tunnel not found" in tunnel.becomes(Phase.DROPPED).detail
    assert eventually(lambda: not cloudflare.is_running)


@pytest.mark.parametrize("case", ["work", "deaf"])
def test_two_taps_open_one_and_closing_ends_it(cloudflare, tunnel, case):
    cloudflare.will(case)
    tunnel.start().start().becomes(Phase.OPEN)
    tunnel.close()
    assert eventually(lambda: not cloudflare.is_running)
    assert [one.phase for one in tunnel.history] == [Phase.OPENING, Phase.OPEN, Phase.OFF]


def test_a_program_that_cannot_run_is_a_failure(cloudflare, tunnel):
    (cloudflare.folder / "cloudflared").write_bytes(b"\0\0 for another processor")
    assert "Exec format error" in tunnel.start().becomes(Phase.FAILED).detail


@pytest.mark.parametrize(
    ("system", "advice"),
    [("darwin", "brew install"), ("win32", "winget install"), ("linux", "pkg.cloudflare")],
)
def test_without_cloudflared_one_line_says_how_to_install_it(tunnel, monkeypatch, tmp_path, system, advice):
    monkeypatch.setenv("PATH", str(tmp_path))
    status = tunnel.start().status
    with monkeypatch.context() as elsewhere:
        elsewhere.setattr(sys, "platform", system)
        phrase = describe(status)
    for language in "fr", "en":
        (line,) = translator_for(language).of(phrase).splitlines()
        assert advice in line
