import json
import subprocess
import sys
from datetime import timedelta
from pathlib import Path

import pytest
from typer.testing import CliRunner

from tablee.campaign.commands.bin import DeleteCampaign
from tablee.campaign.commands.editing import WriteNote
from tablee.campaign.lobby import Lobby
from tablee.cli import app
from tablee.records.ids import now
from tablee.server.background_jobs import start_background_jobs
from tablee.server.copies import history
from tablee.server.copies.copier import Copier
from tablee.server.copies.place import Folder
from tablee.store.backups import Reason
from tablee.transfer.campaign.file_format import import_campaign
from tests.cli.commands import stopped
from tests.evening import Person, Table


@pytest.fixture
def table(tmp_path, monkeypatch):
    table = Table(tmp_path / "data" / "tablee.duckdb", "oltree")
    table.gm.do(WriteNote(text="The dragon sleeps", secret=True))
    (tmp_path / "here").mkdir()
    monkeypatch.chdir(tmp_path / "here")
    yield table
    table.gate.store.close()


def sit(table, link):
    return Person(table, Lobby(table.gate, "a new laptop" + link).take_seat(link.removeprefix("/?seat=")))


def journal_in(table, file):
    return sit(table, import_campaign(table.gate, Path(file.strip()).read_bytes())).journal()


def test_a_campaign_goes_out_and_back_in_with_a_link_for_everyone(table, anne, ben):
    (exported,) = json.loads(stopped(table, "export", "the marches", "--json").output)
    assert (exported["id"], exported["name"]) == (table.gm.key.campaign, "The Marches")
    links = json.loads(stopped(table, "import", exported["file"], "--json").output)
    gm = sit(table, links["gm"])
    assert gm.view.name == "The Marches (2)" and "The dragon sleeps" in gm.journal()
    assert list(links["players"]) == ["Anne", "Ben"] and sit(table, links["player"]).hero == anne.hero
    assert Lobby(table.gate, None).invitation(links["invite"].split("=")[1]).key.campaign == gm.key.campaign
    lines = [line.split() for line in stopped(table, "import", exported["file"]).output.splitlines()]
    assert [(words[0], *words[2:]) for words in lines] == [
        ("gm",),
        ("player", "Anne"),
        ("player", "Ben"),
        ("invite",),
    ]


def test_both_work_through_a_running_server(table):
    script = """
import sys
from tablee.cli import app
for words in (["export", "-o", "one.tablee"], ["import", "one.tablee", "--json"]):
    app([*words, "--data", sys.argv[1]], standalone_mode=False)
"""
    stop = start_background_jobs(table.gate)
    try:
        command = [sys.executable, "-c", f"import sys; sys.path[:0] = {sys.path!r}{script}", "../data"]
        file, links = subprocess.check_output(command, text=True).splitlines()
    finally:
        stop.set()
    assert file == str(Path("one.tablee").resolve())
    assert "The dragon sleeps" in sit(table, json.loads(links)["gm"]).journal()
    assert not list(table.path.parent.glob("transfer-*"))


def test_with_no_name_every_campaign_gets_a_file_of_its_own_but_the_deleted_ones(table):
    table.gm.seat.do(DeleteCampaign())
    for _ in range(2):
        Lobby(table.gate, None).create_campaign("../Sel: & Fer?", "oltree", "Morgane")
    files = [Path(line) for line in stopped(table, "export").output.splitlines()]
    assert set(files) == set(Path.cwd().iterdir()) and len(files) == 2
    assert all(file.name.startswith("Sel & Fer 20") for file in files)
    assert "`tablee recover` brings it back" in stopped(table, "export", "The Marches").output


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["export", "Elsewhere"], "`tablee export --list` lists them"),
        (["export", "-o", "notes.txt"], "already exists"),
        (["export", "-o", "nowhere/one.tablee"], "could not be read or written"),
        (["export", "--from", "notes.txt"], "is not a backup"),
        (["export", "--from", "."], "no campaign to export"),
        (["export", "--until", "2026-01-01 20:00"], "--from"),
        (["import", "notes.txt"], "not a campaign file"),
        (["import", "nowhere.tablee"], "No such file"),
    ],
)
def test_a_mistake_is_explained_and_changes_nothing(table, arguments, message):
    Path("notes.txt").write_text("Mine")
    result = stopped(table, *arguments)
    assert result.exit_code == 2 and message in result.output
    assert [file.read_text() for file in Path().iterdir()] == ["Mine"]
    assert len(stopped(table, "export", "--list").output.splitlines()) == 1


def test_one_campaign_is_taken_out_of_a_backup_while_the_server_runs(table):
    table.gm.seat.do(DeleteCampaign())
    table.begin("oltree")
    backup = table.gate.store.database.back_up(Reason.MANUAL)
    content = backup.read_bytes()
    deleted = next(iter(Lobby(table.gate, "the GM's browser").deleted())).key.campaign
    file = CliRunner().invoke(app, ["export", deleted, "--from", str(backup)]).output
    assert "The dragon sleeps" in journal_in(table, file) and backup.read_bytes() == content


def test_an_earlier_copy_is_taken_from_a_place(table, tmp_path, monkeypatch):
    copier, yesterday = Copier(table.gate, Folder(tmp_path / "copies")), now() - timedelta(days=1)
    with monkeypatch.context() as patch:
        patch.setattr(history, "now", lambda: yesterday)
        copier.start()
    table.gm.do(WriteNote(text="The dragon wakes"))
    assert copier.flush(30)

    def export(*arguments):
        return CliRunner().invoke(app, ["export", "--from", str(tmp_path / "copies"), *arguments]).output

    (listed,) = json.loads(export("--list", "--json"))
    assert "wakes" in journal_in(table, export("The Marches"))
    earlier = journal_in(table, export("The Marches", "--until", listed["copies"][1]))
    assert "sleeps" in earlier and "wakes" not in earlier
    assert "no whole copy" in export("--until", "2001-01-01 00:00")
