"""Guided creation, in every game: nothing is lost by a reload, by Next, or by one tap."""

from rules.games.runeterra.creation import RollScores
from rules.world.character import Status
from tablee.campaign.commands.heroes import BeginDraft, DiscardDraft
from tablee.ui.panels.game_ui import game_ui
from tests.ui.screens import draw, text_fields, text_of
from tests.ui.widgets.test_form_state import labelled, press, seat_a_player


def begin(table, **options):
    return table.join("Anne").do(BeginDraft(name="Fauve", **options))


def asking(page):
    """The labels of the buttons that are behind a question."""
    return [button.label for popover in page.get("popover") for button in popover.button]


def test_a_reload_stays_on_the_same_step(monkeypatch, any_table):
    anne = begin(any_table)
    page = press(press(draw(monkeypatch, any_table, "characters", anne, "en"), "Next"), "Next")
    reloaded = draw(monkeypatch, any_table, "rules", anne, "en")
    reloaded.query_params.update(page.query_params)
    reloaded.session_state["wanted"] = "characters"
    assert "<h1>3/" in text_of(reloaded.run())


def test_next_keeps_whatever_is_typed_in_a_step(monkeypatch, any_table):
    anne = begin(any_table, seed=1)
    page, typed = draw(monkeypatch, any_table, "characters", anne, "en"), []
    for _ in game_ui(anne.seat).creation_steps(anne.seat):
        for key in [one.key for one in page.button if (one.key or "").startswith("open-texts-")]:
            page.button(key=key).click().run()
        for field in *text_fields(page), *page.text_area:
            typed.append(f"Typed {len(typed)}")
            field.set_value(typed[-1])
        press(page, "Next")
    text_fields(page)[0].set_value("Mira").run()
    draft = anne.view.draft.full.model_dump_json()
    assert [text for text in (*typed, "Mira") if text not in draft] == []


def test_next_stays_on_the_step_if_what_is_typed_is_refused(monkeypatch, open_table):
    table = open_table("praedonis")
    page = draw(monkeypatch, table, "characters", begin(table), "en", creation_step=3)
    page.text_input(key="heir-bond").set_value("Sister")
    assert "A name is needed" in text_of(press(page, "Next"))
    assert page.text_input(key="heir-bond").value == "Sister"


def test_finishing_asks_first_only_while_something_is_unspent(monkeypatch, any_table):
    for seed, button in (None, "Enter anyway"), (1, "Enter play"):
        player = any_table.join(button).do(BeginDraft(name="Fauve", seed=seed))
        last = len(game_ui(player.seat).creation_steps(player.seat))
        page = draw(monkeypatch, any_table, "characters", player, "en", creation_step=last)
        assert (button in asking(page), "Not everything is spent" in text_of(page)) == (not seed, not seed)
        press(page, button)
        assert any_table.state.characters[player.hero].status is Status.ACTIVE
        assert not page.query_params


def test_discarding_asks_first(monkeypatch, table):
    anne = begin(table)
    page = draw(monkeypatch, table, "characters", anne, "en")
    assert "Discard this draft" not in [button.label for button in page.button]
    assert "Yes, discard it" in asking(page)
    press(page, "Cancel")
    assert anne.view.draft
    press(page, "Yes, discard it")
    assert not table.state.characters


def test_a_discarded_draft_takes_its_question_with_it(open_table):
    table = open_table("runeterra")
    anne = begin(table)
    anne.do(RollScores(actor=anne.view.draft.id), real=True)
    assert table.state.pending
    anne.do(DiscardDraft(character=anne.view.draft.id))
    assert not table.state.pending


def test_a_draft_leaves_a_players_hero_within_reach(monkeypatch, any_table):
    anne = seat_a_player(any_table)
    hero = anne.hero
    page = draw(monkeypatch, any_table, "characters", anne.do(BeginDraft(name="…")), "en")
    assert "<h1>1/" in text_of(page)
    labelled(page.button_group, "Sheets").set_value(hero).run()
    assert "sheet-head" in text_of(page)
    assert "<h1>1/" not in text_of(draw(monkeypatch, any_table, "home", anne, "en"))
