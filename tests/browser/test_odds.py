"""Odds shared by a link, and an expression saved at the table."""

import re

from playwright.sync_api import expect


def test_a_shared_link_is_changed_and_a_saved_expression_is_rolled(server, person):
    links = server.demo()
    zoe = person().open("/odds?system=aossyale&roll=test&dice=6&required=3")
    headline = zoe.main.locator(".chance strong")
    expect(headline).to_have_text("65,62 %")
    expect(headline).to_be_in_viewport()
    assert zoe.fits_the_screen()

    zoe.type("Dés", 7).tap("Au moins").sees("77,34")
    expect(zoe.page).to_have_url(re.compile(r"dice=7&required=3&view=at_least$"))
    with zoe.page.expect_download() as download:
        zoe.tap("Télécharger en CSV")
    assert ";7;0,0078125;" in download.value.path().read_text(encoding="utf-8-sig")
    zoe.page.go_back()
    zoe.settle().page.go_back()
    expect(zoe.field("Dés")).to_have_value("6")

    zoe.join(links["invite"], "Zoé").go("Dés").type("Formule", "2d6+3").tap("Mes formules")
    zoe.type("Garder cette formule sous le nom", "Hache").tap("Enregistrer")
    server.load(4, 5)
    zoe.tap("Hache").sees("Zoé · Hache", zoe.latest)
    expect(zoe.latest.locator(".total")).to_have_text("12")
