"""In every game, a journal export holds exactly what its reader may see."""

import re
from datetime import UTC

import pytest

from rules.actions.characters import Hurt
from rules.actions.fight import EndFight
from rules.actions.travel import EndScene
from rules.engine.context import ActionContext as Rules
from tablee.campaign import gate
from tablee.campaign.commands.actions import Play
from tablee.campaign.commands.editing import WriteNote
from tablee.campaign.views.journal import RollLine
from tablee.campaign.views.search import Search
from tablee.text.translator import translator_for
from tablee.transfer.journal import journal_file, recap_text

ENGLISH = translator_for("en")


@pytest.fixture
def anne(any_table):
    """She has fought a brute whose defence is hidden, with a hidden foe present."""
    table, game = any_table, any_table.state.game
    anne = table.join("Anne", next(iter(table.content.heroes)))
    brute = table.gm.add_foe("Brute")
    table.gm.edit(brute, "defence_hidden", True)
    table.start_fight()
    table.gm.add_foe("Lurker", hidden=True)
    hero = table.state.characters[anne.hero]
    usual = game.usual_rolls(hero, table.world.settings)[0]
    strike = game.tactic(Rules(game, table.world, None, ""), hero, [table.state.characters[brute]])
    for order in usual, Play(action=usual, secret=True), strike, Hurt(actor=brute, amount=999), EndFight():
        table.answer_everything()
        table.gm.do(order)
    table.answer_everything()
    table.gm.do(WriteNote(text="The duke is a traitor", secret=True))
    anne.do(WriteNote(text="I keep the ruby", secret=True))
    return anne


def exported(person):
    return journal_file(person.seat.journal_reader.entries(Search()), ENGLISH, UTC).decode()


def recap(person, **options):
    journal_reader = person.seat.journal_reader
    (evening,) = journal_reader.evenings()
    return recap_text(journal_reader.recap(evening, **options), "", evening.start, ENGLISH, UTC)


def test_search_export_recap_and_luck_keep_secrets(monkeypatch, any_table, anne):
    gm = any_table.gm
    monkeypatch.setattr(gate, "RECENT", 1)
    ben = any_table.join("Ben")
    knowers = {"Brute": [gm, anne, ben], "Lurker": [gm], "traitor": [gm], "ruby": [gm, anne]}
    for person in gm, anne, ben:
        file, shared, whole = exported(person), recap(person), recap(person, secrets=True)
        for word, knowing in knowers.items():
            assert bool(person.seat.journal(1, Search(word))) == (word in file) == (person in knowing)
            assert (word in shared) == (ben in knowing)
            assert (word in whole) == (person in knowing)
        assert "Down: Brute" in shared
    counted = [sum(luck.rolls for _, luck in person.seat.journal_reader.luck()) for person in (gm, ben)]
    assert counted == [len(_gambles(person)) for person in (gm, ben)]
    assert counted[0] >= counted[1] + 1
    assert anne.seat.journal_reader.luck() == ben.seat.journal_reader.luck()


def test_the_database_sifts_out_nothing_that_a_reader_would_find(monkeypatch, any_table, anne):
    monkeypatch.setattr(gate, "RECENT", 1)
    seat = any_table.gm.do(WriteNote(text="The end")).seat
    entries = seat.journal(999)
    written = sorted(set(re.findall(r"[^\W\d]+", journal_file(entries, translator_for("fr"), UTC).decode())))
    for word in "e", "12", *written[::4]:
        search = Search(word, "fr")
        assert seat.journal(999, search) == list(filter(search.finds, entries)), word


def _gambles(person):
    lines = (line for entry in person.seat.journal(999) for line in entry.lines)
    return [line for line in lines if isinstance(line, RollLine) and 0 < (line.chance or 0) < 1]


def test_the_aftermath_of_a_fight_outlasts_the_entries_kept_in_memory(monkeypatch, any_table, anne):
    shown = anne.seat.journal_reader.aftermath()
    monkeypatch.setattr(gate, "RECENT", 1)
    anne.do(WriteNote(text="Much later"))
    assert anne.seat.journal_reader.aftermath() == shown
    assert shown[0].command == EndFight.tag
    any_table.gm.do(EndScene())
    assert anne.seat.journal_reader.aftermath() == []
