"""The feed, and the questions beside it."""

import pytest

from rules.actions.characters import Hurt
from rules.actions.fight import EndFight, StartFight
from rules.games.oltree.attack import Strike
from tablee.campaign.commands.editing import WriteNote
from tests.ui.screens import draw
from tests.ui.taps import tap_html


def html_with(page, part):
    return next((one.proto.body for one in page.get("html") if f'{part}"' in one.proto.body), "")


def feed_of(page):
    return html_with(page, 'data-taps="feed')


def test_a_line_has_undo_only_for_a_reader_who_may_undo_it(monkeypatch, table, anne):
    table.gm.do(Hurt(actor=anne.hero, amount=3))
    blow, hurt = table.gm.view.latest[0].id, table.sheet(anne.hero)
    player = draw(monkeypatch, table, "roll", anne)
    assert blow not in feed_of(player)
    tap_html(player, "feed", blow)
    assert table.sheet(anne.hero) == hurt

    tap_html(draw(monkeypatch, table, "roll", table.gm), "feed", blow)
    assert table.sheet(anne.hero) != hurt
    assert table.gm.view.latest[0].command == "undo"


def test_the_undo_key_takes_back_a_passed_turn_before_an_older_line(monkeypatch, table, anne):
    table.gm.add_foe("Wolf")
    table.start_fight()
    table.gm.next_turn()
    feed = feed_of(draw(monkeypatch, table, "roll", table.gm, width="wide"))
    assert feed.count("undo last") == 1
    assert f'data-tap="{table.gm.view.fight.last_turn}"' in feed.partition("undo last")[0].rpartition("<")[2]


@pytest.mark.parametrize("players_roll", [False, True])
def test_initiative_is_one_line(monkeypatch, any_table, players_roll):
    table = any_table
    for name in "Anne", "Ben":
        table.join(name, next(iter(table.gm.view.ready_made)))
    table.gm.add_foe("Wolf")
    table.gm.do(StartFight(players_roll=players_roll))
    table.answer_everything()
    rolls = sum(len(entry.initiatives) for entry in table.gm.view.latest)
    feed = feed_of(draw(monkeypatch, table, "roll", table.gm, width="wide"))
    fewer = dict.fromkeys(("praedonis", "percentile", "two-dice", "best-die"), 0) | {"roll-under": 2}
    assert rolls == fewer.get(table.started_from, 3)
    assert feed.count("<details") == bool(rolls)
    assert feed.partition("</summary>")[0].count("<b>") == rolls
    assert 'class="roll' not in feed.partition("<details")[0] + feed.partition("</details>")[2]


def test_the_gm_accepts_or_refuses_an_action_out_of_turn_and_has_no_third_choice(monkeypatch, table, anne):
    wolf = table.gm.add_foe("Wolf")
    table.start_fight()
    if table.world.fight.active == anne.hero:
        table.gm.next_turn()
    anne.seat.do(Strike(actor=anne.hero, target=wolf))
    buttons = {one.label: one.proto.type for one in draw(monkeypatch, table, "journal", table.gm).button}
    assert (buttons["Accepter"], buttons["Refuser"]) == ("primary", "secondary")
    assert "Annuler l’action" not in buttons


def test_a_laptop_shows_more_lines_than_a_phone(monkeypatch, table, anne):
    for n in range(12):
        anne.do(WriteNote(text=f"Line {n}"))
    phone, laptop = (feed_of(draw(monkeypatch, table, "roll", anne, width=it)) for it in ("narrow", "wide"))
    assert (phone.count("Line "), laptop.count("Line ")) == (5, 12)


def test_a_fall_stands_out(monkeypatch, table, anne):
    wolf = table.gm.add_foe("Wolf")
    table.start_fight()
    table.gm.do(Hurt(actor=wolf, amount=99))
    assert 'class="told fall">Wolf' in feed_of(draw(monkeypatch, table, "roll", anne))


def test_the_loot_is_asked_once_and_the_question_can_be_folded(monkeypatch, table, anne):
    table.gm.add_foe("Wolf")
    table.start_fight()
    table.gm.do(EndFight())
    page = draw(monkeypatch, table, "combat", table.gm)
    assert html_with(page, "asked central")
    assert "loot" not in [one.key for one in (*page.expander, *page.status)]

    assert not html_with(page.button(key="iconic-fold").click().run(), "asked central")
    assert html_with(page.button(key="unfold").click().run(), "asked central")
    table.gm.answer("none")
    assert "loot" in [one.key for one in (*page.run().expander, *page.status)]
