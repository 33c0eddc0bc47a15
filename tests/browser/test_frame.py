"""The frame on a bad network, under a keyboard and in a crowd."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.harness import LAPTOP, Person
from tests.browser.relay import Relay
from tests.protocol import Screen


def test_a_screen_that_was_offline_catches_up_by_itself(browser, server):
    links = server.demo()
    with closing(Relay(server)) as network, Screen(server.url) as other:
        player = Person(browser, network).open(links["player"])
        warning = (
            "getComputedStyle(document.querySelector('.top'), '::after').content.includes('Connexion perdue')"
        )
        network.cut()
        player.page.wait_for_function(warning)
        server.load(7, 6, 5)
        other.open(links["player"]).open("/roll").tap("Lancer")
        expect(player.latest).not_to_contain_text("Soldat contre")

        network.mend()
        expect(player.latest.locator(".die")).to_have_text(["7", "6", "5"])
        assert not player.page.evaluate(warning)
        server.load(6, 5, 5)
        player.page.wait_for_timeout(600)  # Later than a double tap.
        other.tap("Lancer")
        expect(player.latest.locator(".die")).to_have_text(["6", "5", "5"])
        player.context.close()


@pytest.mark.parametrize("label", ["Combat", "Table"])
def test_a_slow_phone_that_hears_of_a_change_as_it_turns_the_page_draws_the_new_one(server, person, label):
    player = person().open(server.demo()["player"]).go("Journal")
    player.page.locator(".st-key-nav").get_by_text(label, exact=True).evaluate(
        """async (link) => {
          link.click();
          tableeLiveRefresh.refresh();
          await new Promise((done) => setTimeout(done, 5));
          for (const end = Date.now() + 1500; Date.now() < end; );
        }"""
    )
    expect(player.settle().page.locator(".st-key-nav-current")).to_contain_text(label)
    expect(player.latest).to_be_visible()


def tab_to(person, label, key="Tab"):
    control = person.control(label).element_handle()
    for _ in range(60):
        if control.evaluate("control => control === document.activeElement"):
            return person
        person.page.keyboard.press(key)
    raise AssertionError(f"Tab does not reach {label}")


def enter(person):
    """Later than a double tap."""
    person.page.wait_for_timeout(600)
    person.page.keyboard.press("Enter")
    return person.settle()


def test_a_keyboard_plays_a_fight_and_roll_stays_in_reach_in_a_crowd(server, person):
    links = server.demo()
    gm = person(LAPTOP).open(links["gm"]).go("Combat")
    server.load(3, 6, 4)
    enter(tab_to(gm, "Lancer")).sees("subit 4 dégâts", gm.latest)
    expect(gm.control("Lancer")).to_be_focused()
    enter(tab_to(gm, "J’ai de vrais dés")).sees("Répondre pour Ysolde", gm.dock)
    enter(tab_to(gm, "Répondre pour Ysolde"))
    expect(gm.dock.locator('[class*="st-key-question-"]')).to_be_focused()
    enter(tab_to(gm, "Annuler l’action"))
    expect(gm.main.locator(":focus")).to_have_count(1)

    tab_to(gm, "Au suivant", "Shift+Tab")
    for _ in range(2):
        turn = gm.top.locator(".turn").inner_text()
        expect(enter(gm).top.locator(".turn")).not_to_have_text(turn)
        expect(gm.control("Au suivant")).to_be_focused()

    gm.tap("Renforts").type("Nombre", 20).tap("Ajouter au combat")
    gm.page.set_viewport_size({"width": 390, "height": 667})
    gm.page.get_by_test_id("stMain").evaluate("main => main.scrollTop = 0")
    gm.settle()
    for in_sight in gm.main.locator(".combatant.active"), gm.panel.locator(".chance"), gm.control("Lancer"):
        gm.has_in_sight(in_sight)


def test_a_page_that_was_just_opened_outlives_a_restart(server, person):
    links = server.demo()
    player = person().open(links["player"]).go("Fiches")
    server.kill()
    server.start().load(7, 6, 5)
    with Screen(server.url) as other:
        other.open(links["player"]).open("/roll").tap("Lancer")
    expect(player.latest.locator(".die")).to_have_text(["7", "6", "5"])
