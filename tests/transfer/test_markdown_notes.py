import pytest

from tablee.campaign.commands.notes import ImportNotes
from tablee.records.notes import TEXT_LIMIT
from tablee.transfer.markdown_notes import read_notes
from tablee.transfer.markdown_pictures import with_pictures
from tests.picture_files import plain_file

INN = "---\ntype: Lieu\n---\n# L’auberge du Gué\n\nOn y dîne à l’œil : 2d6 écus.\nOù ?\n"


def read(text, name="file.md"):
    (note,) = read_notes([(name, text.encode())], ()).notes
    return note


def imported(table, **files):
    found = read_notes(
        ((f"{name}.md", text.encode()) for name, text in files.items()), table.state.notes.values()
    )
    if found.notes:
        table.gm.do(ImportNotes(notes=tuple(found.notes)))
    return found


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_any_encoding_and_line_ending_gives_the_same_note(encoding, newline):
    (note,) = read_notes([("inn.md", INN.replace("\n", newline).encode(encoding))], ()).notes
    assert (note.topic, note.title, note.secret) == ("Lieu", "L’auberge du Gué", "")
    assert note.text == "On y dîne à l’œil : 2d6 écus.\nOù ?"


@pytest.mark.parametrize(
    ("content", "title", "text"),
    [
        ("Rain.", "Le gue\u0301", "Rain."),
        ("# **Orso** #\nRain.\n## Debts", "Orso", "Rain.\n## Debts"),
        ("#\u00a0Orso 👩\u200d🎨\nRain.", "Orso 👩\u200d🎨", "Rain."),
        ("# " + "o" * 90, "o" * 79 + "…", "# " + "o" * 90),
        ("Orso\n====\nRain.", "Orso", "Rain."),
        ("## Looks\nTall.\n## Debts", "Le gue\u0301", "## Looks\nTall.\n## Debts"),
        ("---\ntitle: No\n---\n# Yes\nRain.", "No", "# Yes\nRain."),
        ("---\nTitre: 'Orso: a life'\n---\n# Orso: a life\nRain.", "Orso: a life", "Rain."),
        ("---\nRain.\n\n---\nSun.", "Le gue\u0301", "---\nRain.\n\n---\nSun."),
        ("---\n---\nRain.", "Le gue\u0301", "Rain."),
    ],
)
def test_the_title_is_the_stated_one_or_the_heading_or_the_files_name(content, title, text):
    note = read(content, "Le gue\u0301.md")
    assert (note.title, note.text) == (title.replace("e\u0301", "é"), text)


@pytest.mark.parametrize("header", ["tags: [spy]\nlevel: 3", "title: Broken: [yaml"])
def test_properties_and_comments_are_kept_for_the_gm_alone(header):
    note = read(f"---\n{header}\n---\nA ferryman.%%He lies.%%")
    assert (note.text, note.secret) == ("A ferryman.", f"He lies.\n\n{header}")


def test_links_to_a_file_or_an_alias_reach_its_note(table):
    links = "[[npc-1]], [[Folk/npc-1#Debts|him]], [he](Folk/npc-1.md), [[the ferryman]], [[Nobody]], [[inn]]"
    imported(table, inn=links, **{"npc-1": "---\naliases: [The Ferryman]\n---\n# Orso"})
    expected = "[[Orso|npc-1]], [[Orso|him]], [[Orso|he]], [[Orso|the ferryman]], [[Nobody]], [[inn]]"
    assert next(iter(table.state.notes.values())).text == expected


def test_importing_again_overwrites_nothing_and_repeats_nothing(table):
    imported(table, a="# Inn\nSee [[b]].", b="# Mill\nFlour.", c="# inn\nAnother.")
    assert imported(table, a="# Inn\nSee [[b]].", c="# inn\nAnother.").known == ["a.md", "c.md"]
    imported(table, b="# Mill\nBurnt.")
    assert [note.title for note in table.state.notes.values()] == ["Inn", "Mill", "inn (2)", "Mill (2)"]


def test_an_import_is_hidden_from_players_and_is_one_undo(table, anne):
    version = anne.view.version
    imported(table, inn=INN, aid="word " * (TEXT_LIMIT // 5))
    assert [note.topic for note in table.state.notes.values()] == ["place", "other"]
    table.gm.undo()
    assert (table.state.notes, anne.view.version) == ({}, version)


def test_a_bad_file_is_named_and_does_not_stop_the_others():
    files = {
        "empty": b"",
        "picture": b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0",
        "long": b"a" * (TEXT_LIMIT + 1),
        "inn": b"Ale",
    }
    found = read_notes(files.items(), ())
    assert [error.values["file"] for error in found.errors] == ["empty", "picture", "long"]
    assert [note.text for note in found.notes] == ["Ale"]


@pytest.mark.parametrize(
    ("written", "caption"),
    [
        ("![[Le gué (1).png]]", ""),
        ("![[maps/le gué (1).PNG|300]]", ""),
        ("![The ford](../maps/Le%20gu%C3%A9%20(1).png)", "The ford"),
        ('![The ford](<Le gué (1).png> "By night")', "The ford"),
        ('![](maps\\Le gué (1).png "By night")', ""),
    ],
)
def test_a_picture_comes_with_the_file_that_shows_it(written, caption):
    web = "![](https://a.example/Le%20gué%20(1).png) ![[Orso]]"
    files = [("Le gue\u0301 (1).png", plain_file()), ("unused.png", plain_file())]
    files.append(("ford.md", f"{written} {web} %%{written}%%".encode()))
    found = read_notes(files, ())
    assert (len(found.pictures), found.missing, found.errors) == (1, [], [])
    note = with_pictures(found.notes[0], dict.fromkeys(found.pictures, "id"))
    assert (note.text, note.secret) == (f"![{caption}](picture:id) {web}", f"![{caption}](picture:id)")
    again = read_notes(files, [note])
    assert (again.known, again.pictures) == (["ford.md"], {})


def test_pictures_that_are_absent_damaged_or_ambiguous_are_named():
    files = [("bad.png", b"?"), ("twin.png", plain_file("red")), ("twin.png", plain_file("blue"))]
    found = read_notes([*files, ("a.md", b"![[absent.jpg]] ![[bad.png]] ![](a/twin.png)")], ())
    assert (found.pictures, found.missing) == ({}, ["absent.jpg", "bad.png", "twin.png"])
    assert {error.values["file"] for error in found.errors} == {"bad.png", "twin.png"}
