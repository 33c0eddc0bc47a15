"""The search box finds what a seat may see, and opens it."""

import re

import pytest
import streamlit as st

from rules.actions.maps import DrawRegion
from tablee.campaign.commands.notes import AddNote
from tablee.campaign.commands.random_tables import AddTable
from tablee.records.notes import NoteTopic
from tablee.records.state import RecordKind
from tests.ui.screens import draw, text_of
from tests.ui.taps import tap_html


def found(page, query):
    field = next(one for one in page.text_input if one.key.startswith("search-query"))
    assert not field.set_value(query).run().exception
    results = next(one.proto.body for one in page.get("html") if 'data-taps="search"' in one.proto.body)
    return re.findall('data-tap="(.*?)"', results)


def kinds(page, query):
    return {value.partition(":")[0] for value in found(page, query)}


@pytest.fixture
def far_hex(table):
    table.gm.do(DrawRegion(seed=57))
    table.gm.set(RecordKind.HEXES, "0101", "name", "Zéphyr’s tower")
    return "0101"


def test_a_player_finds_nothing_that_is_hidden(monkeypatch, table, anne, far_hex):
    table.gm.add_foe("Zephyr", hidden=True)
    table.gm.set(RecordKind.HEXES, table.world.party.position, "secret", "Zephyr was here")
    table.gm.do(AddNote(topic=NoteTopic.PLACE, title="Zephyr’s lair"))
    table.gm.do(AddNote(topic=NoteTopic.PLACE, title="The inn", secret="Zephyr owns it", shown_to_all=True))
    table.start_fight()
    gm, player = (draw(monkeypatch, table, "roll", one) for one in (table.gm, anne))
    assert len(found(gm, "zephyr")) == 5
    assert found(player, "zephyr") == []
    assert kinds(player, "the inn") == {"note"}
    assert found(player, far_hex)
    assert "tower" not in text_of(player)
    assert kinds(gm, "gobelin") - kinds(player, "gobelin") >= {"bestiary"}


@pytest.mark.parametrize(
    ("query", "kind", "shown"),
    [
        ("ben", "hero", "</span>Ben<"),
        ("zephyr", "hex", "Zéphyr’s tower"),
        ("the inn", "note", "x" * 300),
        ("omens", "table", "table-odds"),
        ("gobelin", "bestiary", 'default: "Gobelin"'),
        ("explosent", "rule", "explosent"),
    ],
)
def test_a_result_opens_its_page_on_it(monkeypatch, table, anne, far_hex, query, kind, shown):
    table.join("Ben", table.sheet(anne.hero))
    table.gm.do(AddNote(topic=NoteTopic.PLACE, title="The inn", text="x" * 300))
    table.gm.do(AddTable(name="Omens", text="A crow\nA comet"))
    monkeypatch.setattr(st, "switch_page", lambda page: st.session_state.update(wanted=page.url_path))
    page = draw(monkeypatch, table, "odds", table.gm)
    tap_html(page, "search", next(one for one in found(page, query) if one.startswith(kind))).run()
    assert not page.exception
    assert page.session_state["wanted"] != "odds"
    main = next(one for one in page.main if "-page-" in str(getattr(one.proto, "id", "")))
    assert shown in "".join(str(one.proto) for one in main)


def test_every_game_has_rules_to_find(monkeypatch, any_table):
    word = "stress" if any_table.started_from == "best-die" else "initiative"
    for language in "fr", "en":
        assert "rule" in kinds(draw(monkeypatch, any_table, "roll", any_table.gm, language), word)
