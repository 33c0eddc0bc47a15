"""Each game's accent, emblem and headings, and the mark that stands for † in play."""

import re
from xml.etree import ElementTree

import pytest

from rules.core.phrase import Bilingual, msg
from rules.core.shipped import SHIPPED
from rules.games.content import game_content
from rules.games.registry import GAMES
from tablee.campaign.commands.random_tables import AddTable
from tablee.text.catalogue import LANGUAGES, catalogue
from tablee.text.translator import translator_for
from tablee.ui.session import language
from tablee.ui.session.game_look import WHOLE_PAGE, game_look, grouped, look_rule
from tablee.ui.session.markup import tag
from tablee.ui.widgets.forms import field_specs
from tests.ui.screens import draw, text_of

BACKGROUNDS = {"light": ("#faf6ee", "#fffdf9"), "dark": ("#1b1816", "#27221e")}
MARK = 'class="assumed"'


@pytest.fixture
def in_english(monkeypatch):
    monkeypatch.setattr(language._thread, "translator", translator_for("en", daggers=False), raising=False)


def luminance(colour):
    channels = (int(colour[n : n + 2], 16) / 255 for n in (1, 3, 5))
    linear = (one / 12.92 if one <= 0.04045 else ((one + 0.055) / 1.055) ** 2.4 for one in channels)
    return sum(weight * one for weight, one in zip((0.2126, 0.7152, 0.0722), linear, strict=True))


@pytest.mark.parametrize("system", GAMES)
@pytest.mark.parametrize("theme", BACKGROUNDS)
def test_an_accent_can_be_read_on_the_page(system, theme):
    for background in BACKGROUNDS[theme]:
        dim, bright = sorted(map(luminance, (getattr(game_look(system).accent, theme), background)))
        assert (bright + 0.05) / (dim + 0.05) >= 4.5


def test_each_game_has_an_accent_and_an_emblem_of_its_own():
    emblems = {ElementTree.canonicalize(from_file=SHIPPED / system / "emblem.svg") for system in GAMES}
    assert len(emblems) == len({game_look(system).accent for system in GAMES}) == len(GAMES)


EDITED_APART = {"source", "renames", "removed"}
"""A declared game has an editor of its own."""


@pytest.mark.parametrize("system", GAMES)
def test_the_headings_name_real_settings_and_tables(in_english, system):
    look, content = game_look(system), game_content(system)
    settings = {spec.name for spec in field_specs(type(content.settings), system, content.settings)}
    assert {name for names in look.house_rules.values() for name in names} == settings - EDITED_APART
    assert {name for names in look.tables.values() for name in names} == set(content.random_tables)
    for one in LANGUAGES:
        assert all(f"heading.{group}" in catalogue(one) for group in (*look.house_rules, *look.tables))


def test_what_no_heading_lists_is_still_shown():
    groups = {"first": ["b", "gone"], "empty": ["b"]}
    assert grouped("abc", groups, rest="other") == {"first": ["b"], "other": ["a", "c"]}


def test_a_rule_of_ours_is_marked_where_the_mark_can_be_tapped(in_english):
    rule = msg("oltree.hunt")
    assert language.plain_label(rule) == "Hunting"
    assert re.fullmatch(f"<p>Hunting<button {MARK} [^>]+></button></p>", tag("p", rule))
    assert tag("p", language.t("oltree.hunt")) == tag("p", rule)
    assert tag("button", tag("b", rule)) == "<button><b>Hunting</b></button>"
    assert MARK not in tag("tr", tag("td", rule), data_tap="row")
    assert tag("p", Bilingual(fr="Masse †", en="Mace †")) == "<p>Mace</p>"


def test_a_dagger_that_a_person_typed_stays(in_english):
    assert tag("p", msg("character.dies", who="Orso †")) == "<p>Orso † dies.</p>"


def test_only_the_rules_keep_the_dagger(monkeypatch, any_table):
    any_table.join("Anne", next(iter(any_table.content.heroes)))

    def shown(page, **state):
        return text_of(draw(monkeypatch, any_table, page, any_table.gm, **state))

    for page in ("home", "characters", "roll", "explore"):
        assert "†" not in shown(page)
    assert " †" in shown("rules")
    assert " †" in shown("campaign", campaign_tab="rules")


def test_a_page_has_its_game_s_look_and_the_note_that_a_mark_opens(monkeypatch, table):
    bodies = "".join(one.proto.body for one in draw(monkeypatch, table, "roll", table.gm).get("html"))
    assert look_rule("oltree", WHOLE_PAGE) in bodies
    assert bodies.count('id="assumed-note"') == 1


def test_house_rules_and_random_tables_are_under_headings(monkeypatch, table):
    def headings(page, **state):
        app = draw(monkeypatch, table, page, table.gm, "en", **state)
        return re.findall("<h3>(.*?)</h3>", "".join(one.proto.body for one in app.get("html")))

    assert headings("campaign", campaign_tab="rules")[-3:] == ["Travel", "Patrol cards", "Danger of a patrol"]
    table.gm.do(AddTable(name="Omens", text="Crows\nBells"))
    expected = ["Your tables", "Patrol cards", "By terrain", "Danger of a patrol", "At any time"]
    assert headings("journal", journal_tab="tables")[-5:] == expected
