"""What only the browser does for talk: it keeps what is typed, and shows a whisper until it is dismissed."""

import re

from playwright.sync_api import expect

from tests.browser.harness import LAPTOP

FIELD = "Dire quelque chose, ou lancer les dés"


def test_nothing_typed_is_lost_and_a_whisper_is_noticed(server, person):
    links = server.demo()
    gm, player = person(LAPTOP).open(links["gm"]), person().open(links["player"])
    field = player.field(FIELD)
    field.press_sequentially("Un\nDeux\nJe vou")
    gm.sees("Un", gm.dock).sees("Deux", gm.latest)
    gm.field(FIELD).press_sequentially("/w camille Derrière toi\n")
    whisper = player.page.locator(".talk-box .heard")
    expect(whisper).to_contain_text("Derrière toi")
    expect(player.page).to_have_title(re.compile("✉ MJ"))
    player.page.keyboard.type("drais")
    player.go("Journal").page.reload()
    expect(field).to_have_value("Je voudrais")
    expect(whisper).to_be_in_viewport()

    whisper.get_by_role("button", name="Répondre").click()
    expect(whisper).to_be_empty()
    player.sees("Seul le MJ lira ceci.", player.dock)
    field.fill("/r 1d6+@Soldta")
    field.press("Enter")
    player.sees("Le plus proche est « @Soldat »", player.dock)
    expect(field).to_have_value("/r 1d6+@Soldta")
    field.fill("/r 2d6r1 # Hache")
    field.press("Enter")
    player.page.locator(".talk-box .meaning").first.click()
    gm.sees("Hache", gm.latest).sees("Secret", gm.latest)
    expect(field).to_have_value("")
