from base64 import b64decode

import pytest

from rules.actions.characters import RemoveCharacter
from tablee.campaign.door import Door
from tablee.transfer.campaigns import export_campaign, import_campaign
from tests.ui.screens import draw, text_of


@pytest.fixture
def seats_taken(monkeypatch):
    """Sitting down would make the test's screen forget its page."""
    taken = []
    for module in "bin", "keeping":
        monkeypatch.setattr(f"tablee.ui.campaign.{module}.sit", taken.append)
    return taken


def tap(app, label):
    next(button for button in app.button if button.label == label).click().run()
    assert not app.exception


def test_a_character_comes_back_from_the_bin(table, monkeypatch):
    hero = table.join("Anne", "ysolde").hero
    table.gm.do(RemoveCharacter(character=hero))
    app = draw(monkeypatch, table, "campaign", table.gm, "en", campaign_tab="bin")
    assert "Character deleted on" in text_of(app)
    tap(app, "Bring back")
    assert hero in table.state.characters
    assert "The bin is empty" in text_of(app)


def test_a_deleted_campaign_comes_back_from_the_welcome_page(table, monkeypatch, seats_taken):
    tap(draw(monkeypatch, table, "campaign", table.gm, "en", campaign_tab="bin"), "Yes, delete The Marches")
    assert table.state.campaign.deleted_at
    app = draw(monkeypatch, table, "home", language="en", tab="the GM's browser")
    tap(app, "Bring back The Marches")
    assert (table.state.campaign.deleted_at, seats_taken) == (None, [None, table.gm.key])


def test_the_gm_alone_is_warned_of_a_disk_that_may_be_wiped_and_gets_the_export(table, monkeypatch):
    anne, warning = table.join("Anne"), "may lose its files"
    assert warning not in text_of(draw(monkeypatch, table, "home", table.gm, "en"))
    monkeypatch.setenv("TABLEE_EPHEMERAL", "1")
    assert warning not in text_of(draw(monkeypatch, table, "home", anne, "en"))
    app = draw(monkeypatch, table, "home", table.gm, "en")
    assert warning in text_of(app)
    tap(app, "Export the campaign")
    token = import_campaign(table.gate, b64decode(app.session_state["file-ready"]["base64"]))
    assert Door(table.gate, None).seat_link(token).campaign == "The Marches"


def test_a_visitor_imports_a_campaign_and_becomes_its_gm(table, monkeypatch, seats_taken):
    app = draw(monkeypatch, table, "home", language="en", import_campaign=True)

    def upload(content):
        app.file_uploader(key="campaign-file").set_value(("mine.tablee", content, "application/gzip"))
        app.session_state["import-campaign"] = True
        tap(app, "Import")

    upload(b"a,b")
    assert "damaged or altered" in text_of(app)
    upload(export_campaign(table.gate, table.gm.key))
    (key,) = seats_taken
    assert key.campaign != table.gm.key.campaign
    assert table.gate.snapshot(key.campaign).seat(key.seat).is_gm
