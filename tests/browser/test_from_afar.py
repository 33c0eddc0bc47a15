"""An evening through the tunnel, and the next one at another address and on an empty disk."""

import re
import shutil
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.browser.harness import LAPTOP, Person, Server, free_port
from tests.cloudflare import Cloudflare, eventually


@pytest.fixture
def cleanup():
    with ExitStack() as stack:
        yield stack


def test_everyone_gets_their_seat_back_at_a_new_address_on_a_wiped_disk(browser, tmp_path, cleanup):
    (disk := tmp_path / "disk").mkdir()
    cloudflare, server = Cloudflare(tmp_path), Server(disk)
    server.environment, server.options = cloudflare.environment, ["--backups", tmp_path / "elsewhere"]
    cleanup.callback(server.kill)
    gm, anne, ben = (
        Person(browser, server, LAPTOP),
        *(Person(browser, server, **cloudflare.for_browsers) for _ in range(2)),
    )
    for one in gm, anne, ben:
        cleanup.enter_context(one.context)

    server.start()
    gm.found()
    first = gm.tap("Partager sur internet").sees("marche de partout").page.locator("code").inner_text()
    assert first.startswith(cloudflare.url)
    anne.join(first, "Anne").tap("Jouer Ysolde")
    ben.join(first, "Ben").tap("Jouer Bastien")
    server.load(2)
    anne.go("Dés").tap("Formule").type("Formule", "1d6+4321").tap("Lancer")
    ben.sees("4323", ben.dock)

    for one in gm, anne, ben:
        one.page.goto("about:blank")
    server.stop()
    assert eventually(lambda: not cloudflare.is_running)
    assert not server.complaints()
    shutil.rmtree(disk)
    disk.mkdir()
    server.port = free_port()
    server.url, server.options = f"http://127.0.0.1:{server.port}", [*server.options, "--share"]
    server.start()

    gm.open(f"http://localhost:{server.port}").tap("Reprendre ma place de MJ").tap(re.compile("Les Marches"))
    gm.sees("Morgane", gm.top).sees("4323").open(f"http://localhost:{server.port}/campaign")
    second = gm.sees("marche de partout").page.locator("code").inner_text()
    assert second.startswith(cloudflare.url) and second != first

    for player, name in (anne, "Anne"), (ben, "Ben"):
        player.open(second).tap("J’ai déjà une place").tap(name)
    for player, seat in (anne, "Anne · Ysolde"), (ben, "Ben · Bastien"):
        code = player.page.locator(".seat-request .code").inner_text()
        request = gm.page.locator('[class*="st-key-request-row-"]').filter(has_text=code)
        expect(request).to_contain_text(f"{seat.split()[0]} demande à revenir")
        gm.tap("Faire entrer", request)
        player.sees(seat, player.top).sees("4323")
    server.load(5)
    ben.go("Dés").tap("Formule").type("Formule", "1d6+8760").tap("Lancer")
    anne.sees("8765", anne.dock)
    assert not server.complaints()


def test_a_gm_pastes_an_old_link_and_a_new_request_cannot_be_tapped_by_accident(server, person):
    links, gm = server.demo(), person()
    gm.open(links["invite"]).tap("J’ai déjà une place").tap("Camille")
    gm.tap("J’ai un lien à une ancienne adresse").type("Lien", "nonsense").tap("Ouvrir").sees("incorrect")
    gm.type("Lien", f" https://old.example{links['gm']} ").tap("Ouvrir").sees("MJ", gm.top)
    gm.sees("Camille demande à revenir", gm.dock)
    at_first = """(button) => {
      button.style.animation = "none";
      button.offsetWidth;
      button.style.animation = "";
      return getComputedStyle(button).pointerEvents;
    }"""
    assert gm.control("Faire entrer").evaluate(at_first) == "none"
    gm.tap("Refuser")
    expect(gm.dock).not_to_contain_text("demande à revenir")
