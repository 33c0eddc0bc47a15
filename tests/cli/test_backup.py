import json
import lzma
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import duckdb
import pytest
from typer.testing import CliRunner

from rules.core.refusal import Refusal
from tablee.campaign.commands.bin import DeleteCampaign
from tablee.campaign.commands.editing import WriteNote
from tablee.campaign.commands.seats import AppointGm
from tablee.campaign.lobby import Lobby
from tablee.cli import app
from tablee.server import request_files
from tablee.server.admin_requests import BackUp
from tablee.server.background_jobs import start_background_jobs
from tablee.store.backups import Reason, backups_of, log_of
from tablee.store.database import MIGRATIONS, version_of
from tests.cli.commands import stopped
from tests.evening import Table
from tests.store.saved_games import RELEASED, files_in


@pytest.fixture
def table(tmp_path):
    table = Table(tmp_path / "the GM's data" / "tablee.duckdb", "oltree")
    yield table
    table.gate.store.close()


def seat_of(table, output):
    return Lobby(table.gate, "a new laptop").take_seat(output.split("seat=")[1].strip())


def test_a_running_server_does_what_the_command_line_asks(table):
    script = """
import json, sys
from typer.testing import CliRunner
from tablee.cli import app
results = (CliRunner().invoke(app, [*words, "--data", sys.argv[2]]) for words in json.loads(sys.argv[1]))
print(json.dumps([(result.exit_code, result.output) for result in results]))
"""
    earlier = table.gate.store.database.back_up(Reason.AUTOMATIC)
    commands = [
        ["backup"],
        ["recover", "the marches"],
        ["demo", "oltree", "--json"],
        ["demo", "chess"],
        ["restore", str(earlier)],
    ]
    stop = start_background_jobs(table.gate)
    try:
        printed = subprocess.check_output(
            [sys.executable, "-c", script, json.dumps(commands), table.path.parent]
        )
    finally:
        stop.set()
    codes, (backup, link, demo, no_game, no_restore) = zip(*json.loads(printed), strict=True)
    assert codes == (0, 0, 0, 2, 2)
    assert backup.strip() == str(backups_of(table.path)[0].path) != str(earlier)
    assert seat_of(table, link) == table.gm.key
    assert seat_of(table, json.loads(demo)["gm"]).campaign != table.gm.key.campaign
    assert "Unknown game 'chess'" in no_game
    assert "Stop it, restore, and start it again" in no_restore
    folder = request_files.request_folder(table.path)
    assert (folder.stat().st_mode & 0o077, list(folder.iterdir())) == (0, [])


def test_a_request_that_no_server_takes_is_withdrawn(tmp_path, busy_database, monkeypatch):
    monkeypatch.setattr(request_files, "PICK_UP_TIMEOUT", 0)
    request_files.reset_request_folder(tmp_path / "tablee.duckdb")
    with pytest.raises(Refusal, match="In use"):
        request_files.send(BackUp(), tmp_path / "tablee.duckdb")
    assert files_in(tmp_path) == {}


@pytest.fixture
def busy_database(monkeypatch):
    def in_use(_path):
        raise Refusal("database_in_use", "In use")

    monkeypatch.setattr(request_files, "Gate", in_use)


def test_a_command_stops_waiting_for_a_server_that_died_with_its_request(table, busy_database, monkeypatch):
    monkeypatch.setattr(request_files, "HEARTBEAT_TIMEOUT", 0.2)
    request_files.reset_request_folder(table.path)
    with ThreadPoolExecutor() as pool:
        sent = pool.submit(request_files.send, BackUp(), table.path)
        while not (found := list(request_files.request_folder(table.path).glob("*.letter"))):
            time.sleep(0.01)
        found[0].replace(found[0].with_suffix(".taken"))
        with pytest.raises(Refusal, match="stopped before it answered"):
            sent.result()


def test_a_command_waits_for_a_server_that_is_still_at_work(table, busy_database, monkeypatch):
    """The sender's clock gains a second at each of its looks, and the request takes a hundred of them."""
    request_files.reset_request_folder(table.path)
    clock, finished = SimpleNamespace(seconds=0, started=False), threading.Event()

    def sleep(_seconds):
        time.sleep(0.005)
        request_files.send_heartbeats(table.path)
        clock.seconds += clock.started and not finished.is_set()
        if clock.seconds == 100:
            finished.set()

    def slowly(_request, _gate):
        clock.started = True
        assert finished.wait(60)
        return {"file": "late"}

    monkeypatch.setattr(request_files, "time", SimpleNamespace(monotonic=lambda: clock.seconds, sleep=sleep))
    monkeypatch.setattr(BackUp, "run", slowly)
    with ThreadPoolExecutor() as pool:
        sent = pool.submit(request_files.send, BackUp(), table.path)
        while not sent.done():
            request_files.serve_requests(table.gate)
            time.sleep(0.01)
    assert sent.result() == {"file": "late"}


def test_a_gm_gets_their_seat_back_even_in_a_deleted_campaign(table):
    anne = table.join("Anne")
    table.gm.do(AppointGm(seat=anne.key.seat)).seat.do(DeleteCampaign())
    Lobby(table.gate, None).create_campaign("The Marches", "oltree", "Merlin")
    assert "Several campaigns" in stopped(table, "recover", "The Marches").output
    assert "No campaign" in stopped(table, "recover", "The Moors").output
    id_, about = stopped(table, "recover").output.splitlines()[0].split(maxsplit=1)
    assert "deleted" in about
    assert "Morgane, Anne" in stopped(table, "recover", id_, "--gm", "Bob").output
    assert table.state.campaign.deleted_at
    link = stopped(table, "recover", id_, "--gm", "anne").output
    assert seat_of(table, link) == anne.key


def test_a_restore_keeps_what_it_replaces(table):
    backup = stopped(table, "backup").output.strip()
    table.gm.do(WriteNote(text="Later"))
    assert stopped(table, "restore").output.split("\n") == [backup, ""]
    told = stopped(table, "restore", backup).output
    assert "Later" not in table.gm.journal()
    (replaced,) = (one.path for one in backups_of(table.path) if one.reason is Reason.RESTORE)
    assert str(replaced) in told
    stopped(table, "restore", replaced)
    assert "Later" in table.gm.journal()


def test_an_old_backup_replaces_a_ruined_database(tmp_path):
    old, ruined = tmp_path / "old.duckdb", tmp_path / "tablee.duckdb"
    old.write_bytes(content := lzma.decompress((RELEASED / "database-1.duckdb.xz").read_bytes()))
    ruined.write_bytes(b"ruined")
    log_of(ruined).write_bytes(b"its log")
    assert CliRunner().invoke(app, ["restore", str(old), "--data", str(tmp_path)]).exit_code == 0
    assert (version_of(ruined), log_of(ruined).exists(), old.read_bytes()) == (
        len(MIGRATIONS),
        False,
        content,
    )
    assert sorted(files_in(tmp_path / "backups").values()) == [b"its log", b"ruined"]


def test_a_damaged_or_newer_backup_is_refused_with_nothing_touched(table, tmp_path):
    good = table.gate.store.database.back_up(Reason.MANUAL).read_bytes()
    table.gate.store.close()
    at = good.index(b"The Marches")
    files = {"empty": b"", "text": b"a,b\n", "cut": good[: len(good) // 2], "newer": good}
    files["rotten"] = good[:at] + b"X" + good[at + 1 :]
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    for name, sql in (
        ("newer", "INSERT INTO schema_version VALUES (999)"),
        ("foreign", "CREATE TABLE t (n INT)"),
    ):
        with duckdb.connect(tmp_path / name) as connection:
            connection.execute(sql)
    before = files_in(tmp_path)
    for name in *files, "foreign", "missing":
        result = CliRunner().invoke(app, ["restore", str(tmp_path / name), "--data", str(table.path.parent)])
        assert result.exit_code == 2, name
        assert {"newer": "a newer Tablée", "missing": "No such file"}.get(name, "damaged") in result.output
    assert files_in(tmp_path) == before


@pytest.mark.parametrize("command", ["backup", "recover"])
def test_a_mistyped_folder_is_not_taken_for_an_empty_one(tmp_path, command):
    result = CliRunner().invoke(app, [command, "--data", str(tmp_path)])
    assert (result.exit_code, files_in(tmp_path)) == (2, {})
    assert "no campaigns in" in result.output
