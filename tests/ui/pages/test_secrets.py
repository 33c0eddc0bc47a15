"""No marked secret is in what is drawn for a player or a display, nor in a file that they can save."""

import json
import re
from base64 import b64decode
from codecs import BOM_UTF8
from io import BytesIO
from zipfile import ZipFile, is_zipfile

import pytest
from streamlit.elements.lib.mutable_expander_container import ExpanderContainer

from rules.actions.rolls import CallForRolls
from tablee.campaign.commands.actions import Cancel
from tablee.ui.session.navigation import ICONS
from tests.evening import with_a_difficulty
from tests.rights.marks import hide_secrets, veiled_roll
from tests.rights.people import open_display
from tests.ui.screens import draw


@pytest.fixture(autouse=True)
def open_drawers(monkeypatch):
    monkeypatch.setattr(ExpanderContainer, "open", property(lambda _: True, lambda *_: None), raising=False)


def messages(block):
    return [node.proto for node in block if getattr(node, "proto", None) is not None]


def sent(app):
    assert not app.exception, app.exception[0].message
    return b"".join(message.SerializeToString() for message in messages(app.main))


def saved(app):
    file = next(one for one in app.get("bidi_component") if one.proto.component_name == "saving")
    content = BytesIO(b64decode(json.loads(file.proto.json)["base64"]))
    if not is_zipfile(content):
        return content.getvalue()
    with ZipFile(content) as archive:
        return b"".join(map(archive.read, archive.namelist()))


def tab_bars(app):
    blocks = (node for node in app.main if "-tabs-" in getattr(getattr(node, "proto", None), "id", ""))
    return [bar for block in blocks for bar in block.button_group]


def explore(app, done):
    """The page as it is, each file that it offers, and the same under each tab not yet `done`."""
    yield sent(app)
    for label in [one.label for one in app.button if one.proto.icon == ":material/download:"]:
        if label not in done:
            done.add(label)
            yield saved(next(one for one in app.button if one.label == label).click().run())
    keys = [bar.key for bar in tab_bars(app) if bar.key not in done]
    done.update(keys)
    for key in reversed(keys):
        bar = app.button_group(key=key)
        for option in [one for one in bar.options if one not in bar.formatted_values]:
            yield from explore(app.button_group(key=key).set_value(option).run(), done)


def test_marked_secrets_reach_the_gm_alone(monkeypatch, any_table):
    table = any_table
    first, second, *_ = table.content.heroes
    anne, ben, display = table.join("Anne", first), table.join("Ben", second), open_display(table)
    marks, choices = hide_secrets(table, ben)
    # A declared campaign's page opens on its game, and not on the invitation.
    choices.append(("campaign", {"campaign_tab": "invitation"}))

    def received(person, pages, choices=()):
        chosen = (sent(draw(monkeypatch, table, name, person, "en", **state)) for name, state in choices)
        apps = (draw(monkeypatch, table, name, person, "en") for name in pages)
        return b"".join([*chosen, *(part for app in apps for part in explore(app, set()))])

    to_gm = received(table.gm, ["journal"], choices)
    to_anne, to_display = received(anne, ICONS, choices), received(display, ["home"])
    assert [mark for mark in marks if mark.encode() not in to_gm] == []
    assert [mark for mark in marks if mark.encode() in to_anne + to_display] == []
    assert b"Seen wolf" in to_display
    # Only a file has a byte order mark, and only another tab has the luck.
    assert all(open_ in to_anne for open_ in (b"Seen wolf", b"Floury", BOM_UTF8, b"journal-luck"))


@with_a_difficulty
def test_a_called_roll_is_drawn_alike_whatever_its_hidden_difficulty(monkeypatch, any_table):
    table = any_table
    anne = table.join("Anne", next(iter(table.content.heroes)))

    def drawn(*, hard, hidden):
        table.gm.do(CallForRolls(rolls=(veiled_roll(table, anne.hero, hard=hard, hidden=hidden),)))
        question, app = anne.question, draw(monkeypatch, table, "home", anne, "en")
        table.gm.do(Cancel(pending=question.pending, step=question.step))
        block = next(one for one in app.main if getattr(one.proto, "id", "").endswith("-asking"))
        return re.sub(r'\bid: "\$\$ID.*', "", "".join(map(str, messages(block))))

    assert drawn(hard=True, hidden=True) == drawn(hard=False, hidden=True)
    assert drawn(hard=True, hidden=False) != drawn(hard=False, hidden=False)
