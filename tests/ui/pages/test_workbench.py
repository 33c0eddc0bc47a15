"""The workbench page."""

import re
from base64 import b64decode
from types import SimpleNamespace

import pytest

from rules.games.declared.templates import template_source
from rules.simulation.balance.report import full_report
from tablee.campaign.commands.game_changes import ChangeGame
from tablee.ui.pages.workbench import running
from tests.rules.simulation.balance.benches import few_fights, tiny
from tests.ui.screens import draw, text_of

BASE_HP = "base_hp"


def workspace_of(page):
    [workspace] = [one for key, one in page.session_state.items() if key.startswith("workspace-")]
    return workspace


def opened(monkeypatch, table, person, language="en", **state):
    """With version B's form on screen."""
    page = draw(monkeypatch, table, "workbench", person, language, **state)
    page.session_state[f"edit-version--{workspace_of(page).id}--B"] = True
    return redrawn(page)


def redrawn(page):
    page.session_state[f"edit-version--{workspace_of(page).id}--B"] = True
    page.run()
    assert not page.exception, page.exception[0].stack_trace
    return page


def set_rule(page, name, value):
    next(one for one in page.number_input if f"settings.{name}-" in one.key).set_value(value)
    return redrawn(page)


def write(page, text):
    page.text_area[0].set_value(text)
    return redrawn(page)


def press(page, key):
    next(one for one in page.button if one.key.startswith(key)).click()
    return redrawn(page)


@pytest.fixture
def started(monkeypatch):
    """The benches of each report, which is made at once if its game is tiny."""
    calls = []
    few_fights(monkeypatch)

    def start(benches, has_seat):
        calls.append(benches)
        report = full_report(*benches) if "Tiny" in getattr(benches[0].settings, "source", "") else None
        progress = report.progress if report else 0
        return SimpleNamespace(
            benches=benches,
            report=report,
            progress=progress,
            is_running=False,
            refusal=None,
            stop=lambda: None,
        )

    monkeypatch.setattr(running.REPORTS, "start", start)
    return calls


def test_a_visitor_compares_two_versions_and_no_campaign_changes(monkeypatch, table, started):
    before = table.state
    page = set_rule(opened(monkeypatch, table, None), BASE_HP, 7)
    assert re.search(r"12 → 7", text_of(page))
    press(page, "run-report")
    assert [one.settings.base_hp for one in started[0]] == [12, 7]
    assert table.state is before
    assert not [one for one in page.button if one.key.startswith("apply")]


def test_a_rule_out_of_bounds_is_refused(monkeypatch, table):
    page = set_rule(opened(monkeypatch, table, None), BASE_HP, 0)
    assert page.session_state["refusal"].values["field"] == BASE_HP
    assert workspace_of(page).is_untouched


def test_a_player_gets_nothing_from_the_campaign(monkeypatch, table, anne, started):
    table.gm.set("campaigns", table.state.campaign.id, "bestiary.wolf.name", "Traitor")
    page = press(opened(monkeypatch, table, anne, workbench_origin="campaign"), "run-report")
    assert "Traitor" not in repr(started) + text_of(page)
    assert workspace_of(page).campaign is None


def test_a_gm_starts_from_the_campaign_applies_a_version_and_undoes_it(monkeypatch, table, anne, started):
    table.gm.house_rule("shield_armour", 3)
    page = set_rule(set_rule(opened(monkeypatch, table, table.gm), BASE_HP, 7), "base_armour", 11)
    first, second = press(page, "run-report") and started[0]
    assert (list(first.heroes), first.foes) == ([anne.hero], table.state.campaign.bestiary)
    assert (second.settings.shield_armour, table.world.settings.base_hp) == (3, 12)
    press(page, "apply-B")
    assert table.world.settings == second.settings
    press(page, "undo-version")
    assert table.world.settings == first.settings


def test_a_version_is_refused_if_the_rules_have_changed_meanwhile(monkeypatch, table):
    page = set_rule(opened(monkeypatch, table, table.gm), BASE_HP, 7)
    table.gm.house_rule("shield_armour", 3)
    press(redrawn(page), "apply-B")
    assert (table.world.settings.base_hp, table.world.settings.shield_armour) == (12, 3)
    assert page.session_state["refusal"].code == "edited_meanwhile"
    assert "have changed since you began" in text_of(page)


def test_a_declared_game_is_changed_by_its_text(monkeypatch, open_table, started):
    table, source = open_table("d20"), template_source("d20")
    page = write(opened(monkeypatch, table, table.gm), typo := source.replace("hp = 40", "hp = = 55"))
    press(page, "run-report")
    assert (started, page.text_area[0].value) == ([], typo)
    press(write(page, changed := source.replace("hp = 40", "hp = 55")), "run-report")
    assert "foes.ogre.values.hp: 40 → 55" in text_of(page)
    assert [one.foes["ogre"].sheet.fixed["hp"] for one in started[0]] == ["40", "55"]
    press(page, "apply-B")
    assert table.world.settings.source == changed
    press(page, "undo-version")
    assert table.world.settings.source == source
    table.gm.do(ChangeGame(base=source, source=source + "\n"))
    press(redrawn(page), "apply-B")
    assert table.world.settings.source == source + "\n"


@pytest.mark.parametrize("language", ["fr", "en"])
def test_the_report_is_one_file_in_which_names_stay_text(monkeypatch, open_table, started, language):
    name, table = "<img src=x>", open_table("d20")
    source = tiny(a="1d4", b="1d10").replace("Rat", name).replace("Tiny", f"Tiny{name}")
    table.gm.do(ChangeGame(base=table.world.settings.source, source=source))
    page = write(opened(monkeypatch, table, table.gm, language), source.replace("max = 12", "max = 30"))
    press(press(page, "run-report"), "save-report")
    document = b64decode(page.session_state["file-ready"]["base64"]).decode()
    assert "&lt;img src=x&gt;" in document
    assert "12 → 30" in document
    assert not re.search(r"<(img|script|link|iframe)|url\(|@import|https?:", document)
    assert not any("<img" in one.proto.body for one in page.get("html"))
    assert "whisker" in text_of(page)


def compared(monkeypatch, open_table, before, after):
    """The page's pieces of HTML, once these two texts have been compared."""
    table = open_table("d20")
    table.gm.do(ChangeGame(base=table.world.settings.source, source=before))
    page = press(write(opened(monkeypatch, table, table.gm), after), "run-report")
    return [one.proto.body for one in page.get("html")]


def test_an_options_bars_have_one_scale_in_both_versions(monkeypatch, open_table, started):
    pieces = compared(monkeypatch, open_table, tiny(a="1d2", b="1d3"), tiny(a="1d2", b="9d10"))
    [options] = [one for one in pieces if "Options in a fight" in one]
    first, second = (
        max(map(float, re.findall(rf'<i (?=[^>]*class="{letter}")[^>]*width:([\d.]+)%', options)))
        for letter in "ab"
    )
    assert first < second / 2
    assert "The odds of each roll" not in options


def test_a_report_says_when_random_heroes_stand_in(monkeypatch, open_table, started):
    pieces = compared(monkeypatch, open_table, tiny(a="1d4"), tiny(a="1d6"))
    assert any("four were drawn at random" in one for one in pieces)
