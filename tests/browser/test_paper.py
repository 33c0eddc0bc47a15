"""The PDFs that Chromium makes."""

import re

import pytest

from rules.world.character import Item
from tablee.text.catalogue import LANGUAGES
from tablee.text.translator import translator_for
from tablee.ui.panels import sheet_on_paper
from tablee.ui.panels.characters import printed_sheet
from tablee.ui.session import language
from tablee.ui.session.assets import asset, common_style_sheets
from tests.browser.harness import LAPTOP

A4_POINTS = {595, 842}


def pages(page):
    """How many there are. All must be A4."""
    pdf = page.pdf(prefer_css_page_size=True)
    sizes = re.findall(rb"/MediaBox \[0 0 ([\d.]+) ([\d.]+)\]", pdf)
    assert all({round(float(side)) for side in size} == A4_POINTS for size in sizes)
    return len(sizes)


@pytest.fixture(scope="module")
def bare_page(browser):
    """The app's style sheets, without the app."""
    with browser.new_context() as context:
        page = context.new_page()
        page.set_content(
            f"<style>{''.join(map(asset, common_style_sheets()))}</style><div id=paper class=tablee>"
        )
        yield page


@pytest.mark.parametrize("code", LANGUAGES)
def test_a_sheet_takes_one_or_two_pages(any_table, bare_page, monkeypatch, code):
    monkeypatch.setattr(language._thread, "translator", translator_for(code, daggers=False), raising=False)
    monkeypatch.setattr(sheet_on_paper, "tab_state", {})
    monkeypatch.setattr(printed_sheet, "show", (shown := []).append)
    monkeypatch.setattr(sheet_on_paper, "show", shown.append)
    gm = any_table.gm

    def pages_of(markup):
        bare_page.evaluate(
            "(html) => paper.innerHTML = html", re.search("<article.*</article>", markup, re.S)[0]
        )
        assert bare_page.evaluate("paper.scrollWidth <= paper.clientWidth")
        return pages(bare_page)

    anne = any_table.join("Anne", next(iter(any_table.content.heroes)))
    printed_sheet.print_blank_sheet(gm.seat)
    sheet_on_paper.print_foe(gm.seat, next(iter(gm.view.bestiary.values())))
    new_hero = printed_sheet.printable_sheet(anne.seat, anne.view.characters[anne.hero])
    assert [pages_of(markup) for markup in (*shown, new_hero)] == [1, 1, 1]

    bag = {f"item{n}": Item(name=f"Relic {n}", note="found in a barrow").model_dump() for n in range(60)}
    anne.edit(anne.hero, "items", bag).edit(anne.hero, "notes", "She owes the miller three coins. " * 300)
    assert pages_of(printed_sheet.printable_sheet(anne.seat, anne.view.characters[anne.hero])) <= 2


def test_a_page_prints_its_paper_in_black_from_the_dark_theme(server, person):
    player = person(LAPTOP, color_scheme="dark").open(server.demo()["player"]).go("Fiches")
    paper = player.page.locator("#paper")
    assert pages(player.page) == 1
    assert "Ysolde" in paper.text_content()
    player.page.emulate_media(media="print")
    assert paper.evaluate("(one) => getComputedStyle(one).color") == "rgb(0, 0, 0)"
    assert not player.top.is_visible()
    player.page.emulate_media(media="null")

    assert pages(player.tap("Imprimer une fiche vierge").page) == 1
    assert "Ysolde" not in paper.text_content()
    assert pages(player.go("Carte").page) == 1
    assert paper.locator("svg").count() == 1
    assert pages(player.go("Journal").tap("Résumé").page) == 1
    assert "Les Marches de Brume" in paper.locator("h1").text_content()
