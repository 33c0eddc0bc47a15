"""The talk box's exchange with the server, and talk in the feed."""

import re

import pytest

from rules.actions.characters import Hurt
from tablee.campaign.commands.talk import Say
from tests.ui.screens import draw, text_of
from tests.ui.taps import component_data, component_named, trigger


def send(page, *texts, kind="say", to="", **fields):
    """Returns the answers. The same text has the same id, as when a browser repeats it."""
    lines = [{"id": f"{text} {fields}", "kind": kind, "text": text, "to": to, **fields} for text in texts]
    trigger(page, component_named(page, "talk"), "outbox", lines)
    assert not page.exception
    return list(component_data(page, "talk")["answers"].values())


def test_each_line_is_answered_and_done_once(monkeypatch, table, anne):
    page = draw(monkeypatch, table, "home", anne)
    first, refused, last = send(page, "<b>Un</b>", "/r 1d6+@Soldta", "Deux")
    assert (first, last) == ({}, {})
    assert "@Soldat" in refused["reason"]
    assert send(page, "Deux") == [{}]
    assert anne.journal().endswith("<b>Un</b>\nDeux")
    assert "&lt;b&gt;Un" in "".join(one.proto.body for one in page.get("html"))


def test_a_meaning_of_an_unclear_roll_keeps_its_secrecy_and_comment(monkeypatch, table, anne, ben):
    page, line = draw(monkeypatch, table, "home", anne), "/w mj /r 2d6r1+@SOL # Axe"
    (answer,) = send(page, line)
    assert len(answer["rewrites"]) == 2
    assert send(page, line, rewrite=answer["rewrites"][0]) == [{}]
    assert anne.last_roll.title.endswith("+3 # Axe")
    assert "Axe" not in ben.everything_seen()


def test_a_favourite_is_a_button_in_the_box_and_on_the_roll_page(monkeypatch, table, anne):
    page = draw(monkeypatch, table, "roll", anne, roll_tab="free")
    assert send(page, "/r 1d1+@Soldat Hache", kind="keep") == [{}]
    ((id_, name, *_),) = component_data(page, "talk")["favourites"]
    assert send(page, id_, kind="favourite") == [{}]
    assert (name, anne.last_roll.value) == ("Hache", 4)
    anne.edit(anne.hero, "sheet.soldier", 1)
    page = draw(monkeypatch, table, "roll", anne, roll_tab="free")
    next(button for button in page.button if button.label == "Hache").click().run()
    assert anne.last_roll.value == 2


@pytest.mark.parametrize("is_wide", [False, True])
def test_a_long_talk_leaves_the_last_action_to_undo(monkeypatch, table, anne, is_wide):
    monkeypatch.setattr("tablee.ui.panels.feed.is_wide", lambda: is_wide)
    blow = table.gm.do(Hurt(actor=anne.hero, amount=3)).seat.journal(1)[0]
    for n in range(20):
        anne.do(Say(text=f"Line {n}"))
    page = draw(monkeypatch, table, "roll", table.gm)
    html = "".join(one.proto.body for one in page.get("html"))
    assert re.findall(r'data-tap="(\w+)"[^>]*class="tap undo last"', html) == [blow.id]
    assert "Line 19" in text_of(page)
