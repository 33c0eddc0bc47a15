"""Talk, whispers and typed rolls, from the line that is typed to what each seat can read."""

from datetime import UTC

import pytest

from rules.actions.characters import Hurt
from rules.core.refusal import Refusal
from rules.core.typed_text import plain
from tablee.campaign.commands.editing import WriteNote
from tablee.campaign.commands.seats import OpenDisplay, RemoveSeat, RenameSeat
from tablee.campaign.commands.talk import GM, LONGEST_MESSAGE, TABLE
from tablee.campaign.commands.typed_rolls import TypedRoll
from tablee.campaign.commands.typed_talk import read_favourite, read_line
from tablee.campaign.commands.undo import Undo
from tablee.campaign.lobby import Lobby
from tablee.campaign.views.search import Search
from tablee.store.campaigns import SeatKey
from tablee.text.catalogue import LANGUAGES
from tablee.text.topics import JournalTopic
from tablee.text.translator import translator_for
from tablee.transfer.campaign.file_format import export_campaign, import_campaign
from tablee.transfer.journal import journal_file
from tests.evening import ENGLISH, Person


def types(person, line, to=TABLE, dice=(), actor=None):
    view = person.view
    own = None if view.is_gm else next((one.id for one in view.playable), None)
    return person.do(read_line(line, to, view, actor or own), dice)


def refusal_of(person, line, to=TABLE):
    before = person.table.gm.seat.journal(1)
    with pytest.raises(Refusal) as refused:
        types(person, line, to)
    assert person.table.gm.seat.journal(1) == before
    assert translator_for("fr").refusal(refused.value) != str(refused.value)
    return refused.value


def readers(people, word):
    return {person.view.me.name for person in people if word in person.everything_seen()}


@pytest.fixture
def everyone(table, anne, ben):
    table.gm.do(OpenDisplay(name="Screen", token="t"))
    display = next(seat for seat in table.state.seats.values() if seat.is_display)
    return (
        table.gm,
        anne,
        ben,
        table.join("Jean Chloé"),
        Person(table, SeatKey(anne.key.campaign, display.id)),
    )


@pytest.mark.parametrize(
    "line", ["Hello there", "/ooc Hello there", "/me says Hello there", "/ 2 Hello there"]
)
def test_what_is_said_reaches_the_whole_table(anne, everyone, line):
    types(anne, line)
    assert len(readers(everyone, "Hello there")) == len(everyone)


@pytest.mark.parametrize(
    ("line", "other"),
    [
        ("/w gm psst", None),
        ("/W MJ psst", None),
        ("/w morgane psst", None),
        ("/w Ben psst", "Ben"),
        ("  /whisper ben, psst", "Ben"),
        ("\\w ben psst", "Ben"),
        ("/w Bastien psst", "Ben"),
        ("/w ben /me psst", "Ben"),
        ("/w jean chloe psst", "Jean Chloé"),
        ('/w "Jean Chloé" psst', "Jean Chloé"),
        ("/w jean psst", "Jean Chloé"),
    ],
)
def test_a_whisper_is_read_by_its_author_its_recipient_and_the_gm(anne, everyone, line, other):
    types(anne, line)
    assert readers(everyone, "psst") == {"Anne", "Morgane", other or "Anne"}


def test_a_whisper_keeps_all_its_words(anne, ben):
    types(anne, "/w ben :) ... ben oui")
    assert ben.journal().endswith("Whispered to Ben: :) ... ben oui")


@pytest.mark.parametrize("is_old", [False, True])
def test_a_whisper_reaches_nobody_else_in_any_way(table, anne, ben, everyone, monkeypatch, is_old):
    other = everyone[3]
    before = other.view, other.seat.journal_reader.evenings()
    types(anne, "psst", to=ben.key.seat)
    assert (other.view, other.seat.journal_reader.evenings()) == before
    assert [len(list(one.seat.journal_reader.whispers())) for one in everyone] == [0, 0, 1, 0, 0]
    whisper = anne.seat.journal(1)[0]
    if is_old:
        table.gm.do(WriteNote(text="Later"))
        monkeypatch.setattr("tablee.campaign.gate.RECENT", 1)
        table.restart()
    for person in everyone:
        reader, may_read = person.seat.journal_reader, person in everyone[:3]
        assert bool(person.seat.journal(9, Search("PSST"))) == may_read
        assert bool(person.seat.journal(9, Search(about=JournalTopic.TALK))) == may_read
        assert (b"psst" in journal_file(reader.entries(Search()), ENGLISH, UTC)) == may_read
        assert "psst" not in repr(reader.recap(reader.evenings()[0], secrets=True))
        with pytest.raises(Refusal, match="cannot"):
            person.do(Undo(entry=whisper.id))


def test_a_whisper_keeps_its_readers_in_an_imported_campaign(table, anne, ben, everyone):
    types(anne, "psst", to=ben.key.seat)
    token = import_campaign(table.gate, export_campaign(table.gate, table.gm.key))
    campaign = Lobby(table.gate, "another browser").take_seat(token).campaign
    seats = table.gate.snapshot(campaign).state.seats.values()
    people = [Person(table, SeatKey(campaign, seat.id)) for seat in seats if seat.is_person]
    assert readers(people, "psst") == {"Anne", "Ben", "Morgane"}


def test_the_gm_is_told_of_a_whisper_to_them(table, anne):
    table.gm.do(RenameSeat(seat=table.gm.key.seat, name="MJ"))
    types(anne, "/w mj psst")
    assert [entry.author for entry in table.gm.seat.journal_reader.whispers()] == ["Anne"]


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("/w Benn psst", "unknown_recipient"),
        ("/w", "no_recipient"),
        ("/w Ben", "empty_whisper"),
        ("/wBen psst", "unknown_command"),
        ("/wisper Ben psst", "unknown_command"),
        ("/w Ben /r 1d6", "whispered_roll"),
        ("/me", "empty_message"),
        ("x" * (LONGEST_MESSAGE + 1), "long_message"),
        ("/r 1d6+@{Bastien|Soldat}", "unknown_character"),
    ],
)
def test_a_line_that_is_unclear_is_sent_to_nobody(anne, ben, line, code):
    assert refusal_of(anne, line).code == code


def test_no_guess_is_made_about_a_recipient(table, anne, ben):
    assert refusal_of(anne, "/w Benn psst").values["nearest"] == "Ben"
    table.join("Jean Paul"), table.join("Jean Luc")
    assert refusal_of(anne, "/w Jean psst").code == "unclear_recipient"
    table.gm.do(RemoveSeat(seat=ben.key.seat))
    assert refusal_of(anne, "psst", to=ben.key.seat).code == "recipient_gone"


def test_talk_leaves_the_recap_and_undo_as_they_were(table, anne):
    table.gm.do(Hurt(actor=anne.hero, amount=3))

    def recap():
        return anne.seat.journal_reader.recap(anne.seat.journal_reader.evenings()[0], secrets=True)

    before = recap()
    types(anne, "Ouch")
    assert recap() == before
    table.gm.undo()
    assert table.sheet(anne.hero).damage == 0


@pytest.mark.parametrize(
    "line", ["/r 2d6+3", "/roll 2d6 + 3", "/R2d6+3", "/r [[2d6+@SOL]]", "/r 2d6+3 # a@b"]
)
def test_a_roll_is_typed_as_in_roll20(anne, ben, line):
    types(anne, line, dice=[2, 4])
    assert ben.last_roll.value == 9


@pytest.mark.parametrize(
    ("line", "to"), [("/gr 1d6", ""), ("/gmroll 1d6", ""), ("/w gm /r 1d6", ""), ("/r 1d6", GM)]
)
def test_a_roll_for_the_gm_is_secret(anne, everyone, line, to):
    types(anne, line, to)
    assert readers(everyone, "RollLine") == {"Anne", "Morgane"}


def test_every_score_answers_to_each_of_its_names(any_table):
    key = next(iter(any_table.content.heroes))
    actors = any_table.join("Anne", key).hero, any_table.gm.add_foe("Wolf")
    view = any_table.gm.view
    for actor in actors:
        values = {}
        for score in view.game.named_scores(view.characters[actor].full, view.settings):
            for name in score.names:
                for language in LANGUAGES:
                    values.setdefault(translator_for(language, daggers=False).of(name), score.value)
        assert len(values) > 6
        for name, value in values.items():
            for typed in f"@{name}", f"@{plain(name).upper().replace(' ', '_')}", f"@{{{name}}}":
                read = TypedRoll(f"1d6+{typed}-1", view, actor).expression
                assert read.replace("(", "").replace(")", "") == f"1d6+{value}-1", typed


@pytest.mark.parametrize(
    ("typed", "expression"),
    [
        ("1d20+@FOR", "1d20+3"),
        ("1d20+@str+@Dextérité", "1d20+3+(-1)"),
        ("1d20+@{selected|strength}", "1d20+3"),
        ("@FORd6", "3d6"),
        ("2#1d20+@FOR", "2#1d20+3"),
        ("1d20+@FOR porte", "1d20+3 porte"),
        ("1d20+@FOR[at @home] # with @Ben", "1d20+3[at @home] # with @Ben"),
        ("1d2@FOR", "1d2(3)"),
        ("@Score de FOR + 1d4", "16 + 1d4"),
    ],
)
def test_a_score_takes_the_place_of_its_name(open_table, typed, expression):
    table = open_table("runeterra")
    anne = table.join("Anne", table.state.game.blank(table.world.settings).but(strength=16, dexterity=8))
    assert TypedRoll(typed, anne.view, anne.hero).expression == expression


@pytest.mark.parametrize(
    ("typed", "nearest"), [("@Soldta", "Soldat"), ("@voya", "Voyageur"), ("@{scolar}", "Scholar")]
)
def test_a_mistaken_score_is_refused_with_the_nearest(anne, typed, nearest):
    assert refusal_of(anne, f"/r 1d6+{typed}+1").values["nearest"] == nearest


def test_the_gm_rolls_with_any_sheet_and_gives_no_hidden_foe_away(table, anne):
    assert refusal_of(table.gm, "/r 1d6+@Soldat").code == "no_sheet"
    types(table.gm, "/r 1d6+@{ysolde|Soldat}", dice=[1])
    assert anne.last_roll.value == 4
    lurker = table.gm.add_foe("Lurker", hidden=True)
    types(table.gm, "/r 1d6+@CA", actor=lurker)
    assert anne.last_roll.value == 4
    table.gm.do(TypedRoll("1d6+@CA", table.gm.view, lurker).action())
    assert "Lurker" not in anne.everything_seen()


def test_a_favourite_follows_the_sheet(anne):
    favourite = read_favourite("/gr 1d6+@Soldat # Sword", TABLE, anne.view, anne.hero)
    assert (favourite.name, favourite.expression, favourite.secret) == ("Sword", "1d6+@Soldat", True)
    anne.edit(anne.hero, "sheet.soldier", 2)
    anne.do(TypedRoll(favourite.expression, anne.view, anne.hero).play(favourite.name), [5])
    assert (anne.last_roll.title, anne.last_roll.value) == ("Sword", 7)
