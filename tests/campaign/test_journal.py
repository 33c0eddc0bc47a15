"""Searching the journal, its evenings, its recap and its luck."""

from datetime import UTC, timedelta

import pytest

from rules.actions.characters import AddNpc, Award, Hurt, RemoveCharacter
from rules.actions.fight import EndFight
from rules.actions.maps import DrawRegion
from rules.actions.rolls import FreeRoll
from rules.actions.travel import Move, PassDays
from rules.core.refusal import Refusal
from rules.dice.notation.expression import Expression
from rules.engine.facts import Check
from rules.games.oltree.attack import Strike
from rules.games.oltree.checks import UseVocation
from tablee.campaign import gate
from tablee.campaign.commands import unit_of_work
from tablee.campaign.commands.editing import WriteNote
from tablee.campaign.commands.undo import Undo
from tablee.campaign.views.search import Search
from tablee.records.ids import now
from tablee.records.journal import Entry, Luck, LuckVerdict
from tablee.text.topics import JournalTopic
from tablee.text.translator import translator_for
from tablee.transfer.journal import recap_text


@pytest.fixture(params=["in memory", "in the database"])
def wherever(request, monkeypatch):
    if request.param == "in the database":
        monkeypatch.setattr(gate, "RECENT", 1)


def found(person, text="", language="fr", **filters):
    return [entry.command for entry in person.seat.journal(99, Search(text, language, **filters))]


def d20(target):
    return FreeRoll(check=Check(title="d20", roll=Expression(expression="d20", target=target)))


def later(monkeypatch, hours):
    monkeypatch.setattr(unit_of_work, "now", lambda: now() + timedelta(hours=hours))


def recap(person, language="en", **options):
    journal_reader = person.seat.journal_reader
    evening = journal_reader.evenings()[0]
    return recap_text(
        journal_reader.recap(evening, **options), "The Marches", evening.start, translator_for(language), UTC
    )


def test_a_search_reads_as_the_reader_does(wherever, table, anne):
    anne.do(WriteNote(text="Le CŒUR de Noël bat à l’e\u0301cluse n° 0405, dit Ἑλένη"))
    anne.do(Hurt(actor=anne.hero, amount=2)).do(d20(15), [3]).do(d20(15), [17]).do(PassDays())
    for text in "coeur", "ECLUSE noel", "l'écluse", "0405", "ελενη", "anne cœur":
        assert found(anne, text) == ["note"], text
    assert found(anne, "degats ysolde") == found(anne, "DAMAGE", "en") == ["hurt"]
    assert found(anne, "echec") == found(anne, "d20 success 17", "en") == ["free_roll"]
    for text in "damage", "coeur morgane", "phrase", "false", "'; -- .* \\ xyzzy":
        assert found(anne, text) == [], text


def test_a_search_past_its_limits_is_refused():
    for text in "word " * 13, "a" * 51:
        with pytest.raises(Refusal, match="at most 12 words"):
            Search(text)


def test_filters_narrow_together(wherever, table, anne, ben):
    wolf = table.gm.add_foe("Wolf")
    anne.do(PassDays()).do(WriteNote(text="Howls"))
    ben.do(d20(10))
    table.gm.do(Strike(actor=wolf, target=ben.hero), [1, 2]).do(WriteNote(text="Rain"))
    assert found(table.gm, about="rolls") == ["oltree.strike", "free_roll"]
    assert found(table.gm, about=JournalTopic.FIGHTS) == ["oltree.strike", "add_foes"]
    assert found(table.gm, about=JournalTopic.TRAVEL)[0] == "pass_days"
    assert found(table.gm, about=JournalTopic.NOTES) == ["note", "note"]
    assert found(table.gm, about=JournalTopic.NOTES, who=anne.key.seat) == ["note"]
    assert found(table.gm, about="rolls", who=ben.hero) == ["oltree.strike"]


def test_a_long_silence_ends_an_evening_and_secret_work_makes_none(wherever, monkeypatch, table, anne):
    for hours, secret in (3, False), (6, False), (30, True), (170, False):
        later(monkeypatch, hours)
        table.gm.do(WriteNote(text="Rain", secret=secret))
    assert len(table.gm.seat.journal_reader.evenings()) == 3
    evenings = anne.seat.journal_reader.evenings()
    assert [len(found(anne, "rain", evening=evening)) for evening in evenings] == [1, 2]


def test_a_recap_tells_what_the_group_will_remember(table, anne):
    there = table.world.hexes[table.world.party.position].spot.neighbours[2].label
    anne.do(Move(to=there))
    table.answer_everything()
    anne.do(PassDays()).do(d20(19), [20]).do(d20(11), [12]).do(d20(3), [2]).do(d20(2), [1])
    table.gm.undo()
    wolf = table.gm.add_foe("Wolf", count=2)
    table.start_fight()
    table.gm.do(Hurt(actor=wolf, amount=99)).do(EndFight())
    table.answer_everything()
    table.gm.do(Award(heroes=(anne.hero,), what=table.state.game.awards[0], amount=1))
    told = recap(anne.do(WriteNote(text="The ferryman lies")))
    for line in (
        "Days 1 to 2",
        "• One move",
        "• Day 2: against Wolf ×2 (1 round). Down: Wolf 2.",
        "• The best: Anne, d20. Made with 20, when the chance was 10%.",
        "• The worst: Anne, d20. Missed with 2, although the chance was 90%.",
        "Awards\n• For Ysolde",
        "• Anne: The ferryman lies",
    ):
        assert line in told
    assert "Du jour 1 au jour 2" in recap(anne, "fr")


def test_luck_sets_successes_against_the_chances_faced(table, anne, ben):
    anne.do(d20(11), [15]).do(d20(16), [2]).do(d20(1)).do(d20(None)).do(d20(20), [20])
    table.gm.undo().do(UseVocation(actor=ben.hero, calling="soldier", difficulty=16), [1, 2, 2])
    (first, hers), (second, his) = anne.seat.journal_reader.luck()
    assert (first, hers.rolls, hers.successes, hers.expected, hers.variance) == ("Anne", 2, 1, 0.75, 0.4375)
    assert (second, his.rolls, his.successes) == ("Ben", 1, 0)


@pytest.mark.parametrize(
    ("rolls", "successes", "verdict"),
    [
        (3, 3, LuckVerdict.UNKNOWN),
        (20, 14, LuckVerdict.ORDINARY),
        (20, 15, LuckVerdict.LUCKY),
        (20, 6, LuckVerdict.ORDINARY),
        (20, 5, LuckVerdict.UNLUCKY),
    ],
)
def test_a_gap_is_remarkable_where_the_binomial_law_says_so(rolls, successes, verdict):
    """Of twenty coins, 15 or more fall alike 4.1 % of the time, and 14 or more 11.5 %."""
    luck = Luck(player="", rolls=rolls, successes=successes, expected=rolls / 2, variance=rolls / 4)
    assert luck.verdict is verdict


def test_only_the_entries_that_matter_are_read(monkeypatch, table, anne):
    monkeypatch.setattr(gate, "RECENT", 2)
    hurt = anne.do(Hurt(actor=anne.hero, amount=2)).seat.journal(1)[0]
    table.gm.do(DrawRegion(seed=1))
    for n in range(10):
        anne.edit(anne.hero, "money", 100 + n)
    for _ in range(10):
        table.gm.do(WriteNote(text="A plot", secret=True))
    read, validate = [], Entry.model_validate
    monkeypatch.setattr(Entry, "model_validate", lambda row, **how: read.append(row) or validate(row, **how))
    assert anne.seat.journal(1)[0].command == "edit"
    assert not any(row["secret"] or "changes" in row for row in read)
    read.clear()
    assert found(anne, "subit") == ["hurt"]
    table.gm.seat.do(Undo(entry=hurt.id))
    assert (table.sheet(anne.hero).damage, [row["id"] for row in read]) == (0, [hurt.id] * 2)


def test_a_recap_names_the_foes_who_share_an_initiative_but_none_who_stayed_hidden(table, anne):
    table.gm.add_foe("Wolf", count=3)
    table.gm.add_foe("Lurker", hidden=True)
    table.start_fight()
    table.gm.do(EndFight())
    assert "against Wolf ×3 (1 round)" in recap(anne)


def test_a_recap_takes_neither_a_friend_nor_a_deleted_hero_for_a_foe(table, anne):
    table.gm.do(AddNpc(name="Guide", template=next(iter(table.gm.view.bestiary.values()))))
    guide = list(table.state.characters)[-1]
    table.gm.add_foe("Wolf")
    table.start_fight()
    table.gm.do(Hurt(actor=guide, amount=1)).do(EndFight()).do(RemoveCharacter(character=anne.hero))
    assert "against Wolf (1 round)" in recap(table.gm)
