import pytest

from rules.core.refusal import Refusal
from tablee.campaign.commands import record_limits
from tablee.campaign.commands.editing import FieldEdit
from tablee.campaign.commands.notes import AddNote, DeleteNote, EditNote, ShowNote
from tablee.records.state import RecordKind


@pytest.fixture
def anne(table):
    return table.join("Anne")


@pytest.fixture
def ben(table):
    return table.join("Ben")


def write(person, **fields):
    person.do(AddNote(topic="quest", title="The lost bell", text="Find it.", **fields))
    return list(person.view.notes)[-1]


def revise(id_, field, before, after):
    edit = FieldEdit(path=(field,), before=before, after=after, label=field)
    return EditNote(kind=RecordKind.NOTES, id=id_, edits=(edit,))


def knows(person, words):
    return words in repr(person.view) + person.journal()


def test_a_note_shown_to_one_player_leaves_no_trace_for_another(table, anne, ben):
    before = ben.journal()
    note = write(table.gm, secret="The priest has it.")
    assert not knows(anne, "bell")
    table.gm.do(ShowNote(id=note, seat=anne.key.seat))
    assert anne.view.notes[note].text == "Find it."
    assert "A note awaits Anne" in anne.journal()
    table.gm.do(revise(note, "done", False, True)).do(DeleteNote(id=note)).undo()
    assert anne.view.notes[note].done
    assert not knows(anne, "priest")
    assert (ben.journal(), ben.view.notes) == (before, {})


def test_showing_is_taken_back_by_the_gm_alone(table, anne):
    note = write(table.gm)
    table.gm.do(ShowNote(id=note, seat=anne.key.seat))
    assert not anne.seat.journal(1)[0].may_undo
    table.gm.undo()
    assert not anne.view.notes
    table.gm.do(ShowNote(id=note))
    assert "shows the note “The lost bell” to the whole table" in anne.journal()
    table.gm.do(ShowNote(id=note, shown=False))
    assert not anne.view.notes


def test_the_table_hears_of_a_finished_quest_but_not_of_a_new_secret(table, anne):
    note = write(table.gm, shown_to_all=True)
    before = anne.journal()
    table.gm.do(revise(note, "secret", "", "The priest has it."))
    assert anne.journal() == before
    table.gm.do(revise(note, "done", False, True))
    assert "Quest done" in anne.journal()
    table.restart()
    assert table.gm.view.notes[note].secret == "The priest has it."


def test_a_player_shares_a_note_and_two_writers_lose_nothing(table, anne, ben):
    note = write(anne)
    assert not knows(ben, "bell")
    anne.do(ShowNote(id=note, seat=ben.key.seat))
    anne.do(revise(note, "title", "The lost bell", "The stolen bell"))
    ben.do(revise(note, "text", "Find it.", "Ask the priest."))
    with pytest.raises(Refusal, match="just changed"):
        anne.do(revise(note, "text", "Find it.", "Forget it."))
    kept = anne.view.notes[note]
    assert (kept.title, kept.text) == ("The stolen bell", "Ask the priest.")


def test_a_player_changes_only_what_is_theirs_to_change(table, anne, ben):
    gms, annes, private = write(table.gm, shown_to_all=True), write(anne, shown_to_all=True), write(anne)
    for person, command in (
        (anne, revise(gms, "text", "Find it.", "No.")),
        (anne, revise(annes, "secret", "", "Mine.")),
        (anne, revise(annes, "author", anne.key.seat, ben.key.seat)),
        (anne, AddNote(topic="place", title="Lair", secret="Mine.")),
        (anne, ShowNote(id=gms, shown=False)),
        (ben, DeleteNote(id=annes)),
        (ben, ShowNote(id=private, seat=ben.key.seat)),
        (ben, revise(private, "text", "Find it.", "No.")),
    ):
        with pytest.raises(Refusal, match="cannot do that"):
            person.do(command)


@pytest.mark.parametrize(
    ("title", "text", "complaint"),
    [(" ", "", "needed"), ("Lair", "o" * 200_001, "too long")],
    ids=["title", "text"],
)
def test_a_note_needs_a_title_and_has_a_limit(table, title, text, complaint):
    with pytest.raises(Refusal, match=complaint):
        table.gm.do(AddNote(topic="place", title=title, text=text))


def test_what_the_gm_does_for_one_player_alone_does_not_bear_their_name(table, anne):
    table.gm.do(ShowNote(id=write(table.gm), seat=anne.key.seat))
    write(anne)
    table.gm.undo()
    assert [entry.author for entry in anne.seat.journal(3)] == ["", "Anne", ""]


def test_a_topic_is_any_name_and_is_not_split_by_its_spelling(table, anne):
    for topic in "Légende", "legende", "QUÊTE", "Place":
        table.gm.do(AddNote(topic=topic, title="A note"))
    anne.do(AddNote(topic="LEGENDE", title="Hers"))
    table.restart()
    assert [one.topic for one in table.state.notes.values()] == [
        *["Légende"] * 2,
        "quest",
        "place",
        "LEGENDE",
    ]


def test_the_notes_of_a_campaign_have_a_limit_in_all(monkeypatch, table):
    note = write(table.gm)
    monkeypatch.setattr(record_limits, "ALL_TEXTS_LIMIT", 5)
    with pytest.raises(Refusal, match="in all"):
        table.gm.do(revise(note, "secret", "", "More"))
    table.gm.do(revise(note, "text", "Find it.", "Find it"))
    assert table.state.notes[note].text == "Find it"
