"""A real server behind the stand-in for Cloudflare, and screens with no browser."""

import re
import signal
from contextlib import ExitStack
from http.client import HTTPConnection

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.browser.harness import Server
from tests.cloudflare import Cloudflare, eventually
from tests.protocol import Screen

SHARE, SHARED = "Partager sur internet", "marche de partout"
FOR_THE_HOST = (
    "Essayer la démo",
    "Créer la campagne",
    "Importer une campagne",
    SHARE,
    "Arrêter le partage",
    "place de MJ",
)


@pytest.fixture
def cloudflare(tmp_path):
    yield (cloudflare := Cloudflare(tmp_path))
    cloudflare.close()


@pytest.fixture
def server(tmp_path, cloudflare):
    server = Server(tmp_path)
    server.environment = cloudflare.environment | {"HOME": str(tmp_path), "TUNNEL_LOGLEVEL": "fatal"}
    (tmp_path / ".cloudflared").mkdir()
    (tmp_path / ".cloudflared" / "config.yaml").write_text("ingress:\n  - service: http_status:404\n")
    yield server
    server.kill()
    assert not server.complaints()


@pytest.fixture
def screens():
    with ExitStack() as stack:
        yield stack.enter_context


def found(screen):
    screen.open("/").type("Nom de la campagne", "Les Marches").type("Votre nom", "Morgane")
    return screen.tap("Créer la campagne")


def invitation(screen):
    return re.search(r'https?://[^"]+\?join=\w+', screen.text)[0]


def offered(screen):
    return [label for label in FOR_THE_HOST if label in screen.text]


def test_the_button_shares_the_server_with_players_and_gives_strangers_nothing(server, cloudflare, screens):
    server.options = ["--open-to-all"]
    cloudflare.will("slow")
    gm = found(screens(Screen(server.start().url))).tap(SHARE).sees("Ouverture du lien")
    assert invitation(gm).startswith(server.url)
    cloudflare.connect()
    link = invitation(gm.sees(SHARED))
    assert link.startswith(f"{cloudflare.url}/?join=")
    assert {"Secure", "HttpOnly"} <= set(cloudflare.get().getheader("set-cookie").split("; "))

    anne = screens(cloudflare.screen()).open(link).type("Votre nom", "Anne").tap("Rejoindre la table")
    gm.sees("Anne")
    assert anne.live_path and not offered(anne)

    local = {"X-Forwarded-For": "127.0.0.1", "X-Real-IP": "127.0.0.1", "X-Forwarded-Host": "localhost"}
    for visitor, headers in ("203.0.113.9", {}), ("203.0.113.9", local), ("127.0.0.1", local):
        stranger = screens(cloudflare.screen(visitor, headers)).open("/")
        assert not offered(stranger)
        assert "Les Marches" not in stranger.text
    gm_afar = screens(cloudflare.screen(browser=gm.browser)).open("/campaign").sees(SHARED)
    assert not offered(gm_afar)

    cloudflare.disconnect()
    gm.open("/roll").sees("tente de se rétablir")
    cloudflare.crash()
    old_name = cloudflare.last_run["name"]
    cloudflare.will("work")
    gm.sees("s’est fermé").tap("Partager à nouveau").open("/campaign").sees(SHARED)
    assert invitation(gm) == link.replace(old_name, cloudflare.last_run["name"]) != link
    assert _get(server, Host=old_name).status == 403

    gm.tap("Arrêter le partage")
    assert eventually(lambda: not cloudflare.is_running)
    assert invitation(gm).startswith(server.url)


def _get(server, **headers):
    connection = HTTPConnection("127.0.0.1", server.port)
    connection.request("GET", "/", headers=headers)
    with connection.getresponse() as response:
        return response


def _started_shared(server):
    server.options += ["--share"]
    server.start()
    assert eventually(lambda: "For the players" in server.log.read_text())


def test_shared_from_the_start_it_limits_each_visitor_and_ends_even_if_killed(server, cloudflare, screens):
    _started_shared(server)
    assert f"For the players: {cloudflare.url}\n" in server.log.read_text()
    host_link = re.search(r"https://\S+\?host=\S+", server.log.read_text())[0]
    assert "Créer la campagne" in offered(screens(Screen(server.url)).open("/"))

    guesser = screens(cloudflare.screen("198.51.100.7"))
    for _ in range(30):
        guesser.open("/?host=wrong")
    disguised = screens(cloudflare.screen("198.51.100.7", {"X-Forwarded-For": "192.0.2.55"}))
    disguised.open(host_link).sees("trop en peu de temps")
    other_gm = screens(cloudflare.screen("198.51.100.8")).open(host_link)
    assert offered(other_gm) == ["Essayer la démo", "Créer la campagne", "Importer une campagne"]
    assert not offered(found(other_gm))

    assert _get(server).getheader("content-security-policy") == "frame-ancestors 'self'"
    for other_site in cloudflare.url, "https://other.trycloudflare.com", "http://localhost:3000":
        with pytest.raises(InvalidStatus):
            connect(f"ws://127.0.0.1:{server.port}/_stcore/stream", origin=other_site, proxy=None)

    server.kill()
    assert eventually(lambda: not cloudflare.is_running)


def test_at_cloudflares_limit_a_screen_plays_on_without_its_live_socket(server, cloudflare, screens):
    cloudflare.will(most_in_flight=1)
    _started_shared(server)
    player = screens(cloudflare.screen()).open(server.demo()["player"])
    assert cloudflare.get().status == 429
    player.open("/roll").tap("Lancer").sees("Maîtrise")
    server.process.send_signal(signal.SIGINT)
    assert eventually(lambda: not cloudflare.is_running and not server.is_running)


def test_without_cloudflared_it_serves_and_opens_the_browser_and_a_chosen_key_guards_the_host(
    server, screens, tmp_path
):
    (browser := tmp_path / "browser").write_text(f'#!/bin/sh\necho "$1" > "{tmp_path}/opened"')
    browser.chmod(0o755)
    server.environment = {"PATH": str(tmp_path), "BROWSER": str(browser)}
    server.options = ["--share", "--browser", "--host-key", "sesame"]
    links = server.start().demo()
    assert "Sharing needs cloudflared. Install" in server.log.read_text()
    opened = tmp_path / "opened"
    assert eventually(lambda: opened.exists() and opened.read_text() == f"{server.url}\n")
    assert not offered(screens(Screen(server.url)).open("/"))
    assert not offered(screens(Screen(server.url)).open(links["gm"]).open("/campaign"))
    assert "place de MJ" in offered(screens(Screen(server.url)).open("/?host=sesame"))
