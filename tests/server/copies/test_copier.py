import errno
import gzip
import json
import threading
from datetime import timedelta

import pytest

from rules.games.oltree.checks import UseVocation
from tablee.campaign.commands.bin import DeleteCampaign
from tablee.campaign.commands.editing import WriteNote
from tablee.campaign.commands.seats import IssueSeatLink
from tablee.campaign.lobby import Lobby
from tablee.records.ids import new_token, now
from tablee.server import startup
from tablee.server.copies import copier, history
from tablee.server.copies.address import place_at
from tablee.server.copies.history import copies_at
from tablee.server.copies.place import Folder
from tablee.server.copies.trouble import Trouble
from tablee.store import campaign_parts, database
from tablee.store.backups import Reason
from tablee.store.campaign_list import campaigns
from tablee.store.pictures import StoredPicture
from tablee.store.restoring import restore
from tests.s3 import KEY_ID, SECRET
from tests.ui.screens import draw, text_of


class Unreliable(Folder):
    """Fails with `error`, waits for `answering`, and remembers what it was sent."""

    def __init__(self, root):
        super().__init__(root)
        self.error, self.writes_left, self.written, self.answering = None, float("inf"), [], threading.Event()
        self.answering.set()

    def files(self, folder):
        self.answering.wait()
        if self.error:
            raise OSError(self.error, "It is down")
        return super().files(folder)

    def write(self, name, content):
        if (left := self.writes_left) <= 0:
            raise OSError(errno.ENOSPC, "No space left on device")
        self.writes_left = left - 1
        self.written.append(content)
        super().write(name, content)


@pytest.fixture
def table(open_host, folder):
    return open_host(Unreliable(folder))


def note(host, text):
    host.gm.do(WriteNote(text=text))
    return host.copy()


def add_picture(host):
    id_, content = f"picture-{new_token()}", b"\x00\xff" + new_token().encode()
    picture = StoredPicture(id=id_, width=1, height=1, size=len(content), player="", added_at=now())
    host.gate.store.pictures(host.gm.key.campaign).add(picture, content, lambda: None)
    return id_, content


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def part_file(host, folder, name):
    contents = json.loads(gzip.decompress((folder / copies_at(host.place)[0].name).read_bytes()))
    return next(folder.rglob(f"{contents['parts'][name]['sha256']}.*"))


@pytest.mark.parametrize("kind", ["folder", "bucket"])
def test_a_disk_wiped_in_mid_fight_comes_back_with_its_seats_and_links(open_host, kind, request):
    host = open_host(place_at(str(request.getfixturevalue(kind))))
    anne, link = host.join("Anne", "ysolde"), new_token()
    host.gm.do(IssueSeatLink(seat=host.gm.key.seat, token=link))
    picture, content = add_picture(host)
    for turn in range(4):
        assert note(host, f"Turn {turn}")
    host.gm.add_foe("Wolf")
    host.start_fight()
    anne.do(UseVocation(actor=anne.hero, calling="soldier", difficulty=12))
    before = host.rows()
    assert host.copy()

    host.wipe()

    assert host.rows() == before
    assert host.gate.store.pictures(anne.key.campaign).content(picture) == content
    assert [seat.key for seat in Lobby(host.gate, "Anne's browser").seats()] == [anne.key]
    assert Lobby(host.gate, "a new laptop").take_seat(link) == host.gm.key
    host.join("Ben")
    host.answer_everything()
    assert host.copy() and host.trouble is None
    before = host.rows()
    host.wipe()
    assert host.rows() == before


def test_only_what_has_changed_is_sent(table, monkeypatch):
    monkeypatch.setitem(
        campaign_parts._SPLITS, "journal", campaign_parts._SPLITS["journal"]._replace(group="number // 2")
    )
    add_picture(table)
    table.gm.do(WriteNote(text="To be undone"))
    undone = table.gm.seat.journal(1)[0]
    for turn in range(4):
        note(table, f"Turn {turn}")
    table.place.written.clear()
    assert table.copy()
    table.restart()
    assert table.copy() and table.place.written == []
    note(table, "One more")
    assert len(table.place.written) == 2  # The end of the journal, and the list of parts.
    table.gm.undo(undone)
    table.copy()
    before = table.rows()
    table.wipe()
    assert table.rows() == before


def test_old_copies_thin_out_and_leave_no_part_behind(table, folder, monkeypatch):
    start = now() - timedelta(days=2)
    for minutes in (0, 1, 2, 120, 121, 122, 123, 124):
        monkeypatch.setattr(
            history, "now", lambda minutes=minutes: start + timedelta(days=3, minutes=minutes)
        )
        note(table, f"Minute {minutes}")
    copies = copies_at(table.place)
    assert 4 <= len(copies) <= 7
    listed = [json.loads(gzip.decompress((folder / copy.name).read_bytes()))["parts"] for copy in copies]
    assert {path.stem for path in folder.rglob("*.parquet")} == {
        part["sha256"] for parts in listed for part in parts.values()
    }


def test_an_empty_disk_waits_for_a_store_that_is_down_and_harms_nothing(table, folder, monkeypatch):
    note(table, "The dragon sleeps")
    kept, first, table.place.error = files_in(folder), table.gm, errno.ECONNREFUSED
    table.wipe()
    monkeypatch.setattr(startup, "_copiers", {startup.database(): table.copier})
    assert "may not be back from their backups yet" in text_of(draw(monkeypatch, table, "home", None, "en"))
    table.begin("oltree")
    assert not note(table, "Meanwhile") and files_in(folder) == kept

    table.place.error = None
    assert table.copy()
    assert "The dragon sleeps" in first.journal()
    assert "may not be back" not in text_of(draw(monkeypatch, table, "home", None, "en"))
    assert kept.items() < files_in(folder).items()
    table.wipe()
    assert len(campaigns(table.gate.store.database)) == 2


@pytest.mark.parametrize("written", [0, 1])
def test_the_gm_alone_is_told_of_a_full_store_and_a_half_written_copy_is_ignored(
    table, open_host, anne, monkeypatch, written
):
    monkeypatch.setattr(startup, "_copiers", {startup.database(): table.copier})
    note(table, "Safe")
    table.place.writes_left = written
    table.gm.do(WriteNote(text="Unsafe"))
    versions = table.gm.view.version, anne.view.version
    assert not table.copy()
    assert (table.gm.view.version, anne.view.version) == (versions[0] + 1, versions[1])
    assert "The backup storage is full" in text_of(draw(monkeypatch, table, "combat", table.gm, "en"))
    assert "backup storage" not in text_of(draw(monkeypatch, table, "combat", anne, "en"))
    assert open_host(same_as=table).gm.journal().endswith("Safe")

    table.place.writes_left = float("inf")
    assert table.copy()
    assert "backup storage" not in text_of(draw(monkeypatch, table, "combat", table.gm, "en"))
    table.wipe()
    assert "Unsafe" in table.gm.journal()


def test_a_store_that_hangs_holds_up_neither_the_start_nor_play_nor_the_stop(table, monkeypatch):
    monkeypatch.setattr(copier, "ANSWER_WAIT", 0)
    monkeypatch.setattr(copier, "LATE", 0)
    table.place.answering.clear()
    table.restart()
    table.gm.do(WriteNote(text="Played on"))
    assert not table.copier.flush(0.01)
    table.gm.do(WriteNote(text="And on"))
    assert table.trouble is Trouble.SLOW
    table.place.answering.set()
    assert table.copy() and table.trouble is None


@pytest.mark.parametrize("damage", ["cut list", "changed part", "missing part"])
def test_a_damaged_newest_copy_gives_way_to_the_one_before(table, folder, damage):
    note(table, "Safe")
    note(table, "Lost")
    file = (
        folder / copies_at(table.place)[0].name if "list" in damage else part_file(table, folder, "journal/0")
    )
    content = file.read_bytes()
    file.write_bytes(content[:-9] if "cut" in damage else content[::-1])
    if "missing" in damage:
        file.unlink()
    table.wipe()
    assert table.gm.journal().endswith("Safe") and table.trouble is Trouble.OLDER_COPY
    table.restart()
    note(table, "After")
    table.wipe()
    assert table.gm.journal().endswith("After") and table.trouble is None


def test_a_damaged_picture_costs_that_picture_alone(table, folder):
    (lost, _), (kept, _) = add_picture(table), add_picture(table)
    note(table, "Safe")
    part_file(table, folder, f"pictures/{lost}").write_bytes(b"?")
    table.wipe()
    assert [one.id for one in table.gate.store.pictures(table.gm.key.campaign).all()] == [kept]
    assert table.gm.journal().endswith("Safe") and table.trouble is Trouble.LOST_PICTURES


def test_copies_that_are_all_damaged_are_reported_and_left_alone(table, folder):
    part_file(table, folder, "seats/").write_bytes(b"?")
    kept = files_in(folder)
    table.wipe()
    assert not table.copy() and table.copier.restore_trouble() is Trouble.DAMAGED
    assert files_in(folder) == kept


def test_a_place_that_was_emptied_is_filled_again(table, folder):
    note(table, "Safe")
    for path in files_in(folder):
        path.unlink()
    table.copy()
    table.wipe()
    assert table.gm.journal().endswith("Safe")


def test_a_copy_from_a_newer_version_is_neither_used_nor_buried(table, open_host, folder):
    other = open_host(same_as=table)
    note(other, "From the future")
    file = folder / copies_at(table.place)[0].name
    file.write_bytes(gzip.compress(b'{"version": 999, "layout": "unknown"}'))
    kept = files_in(folder)
    assert not note(table, "Here") and table.trouble is Trouble.NEWER
    table.wipe()
    assert table.copier.restore_trouble() is Trouble.NEWER
    assert files_in(folder) == kept


def test_a_copy_from_an_older_version_is_migrated(table, tmp_path, monkeypatch):
    note(table, "Safe")
    (script := tmp_path / "next.sql").write_text(
        "ALTER TABLE browsers ADD COLUMN kind VARCHAR DEFAULT 'old';"
    )
    for module in (database, history):
        monkeypatch.setattr(module, "MIGRATIONS", [*module.MIGRATIONS, script])
    table.wipe()
    assert [row["kind"] for row in table.gate.store.database.select("browsers")] == ["old"]
    assert note(table, "After")
    table.wipe()
    assert table.gm.journal().endswith("After")


def test_a_server_catches_up_with_the_one_that_it_replaces(table, open_host):
    new = open_host(same_as=table)
    version = new.gm.view.version
    note(table, "The old server's last words")
    assert new.copy() and new.rows() == table.rows()
    assert new.gm.journal().endswith("last words") and new.gm.view.version > version
    assert new.trouble is None


def test_two_servers_that_both_play_keep_both_versions_and_say_so(table, open_host, folder):
    other = open_host(same_as=table)
    other.gm.do(WriteNote(text="There"))
    note(table, "Here")
    last_here = copies_at(table.place)[0]
    for turn in range(5):
        note(other, f"There {turn}")
    assert last_here in copies_at(table.place)
    kept = files_in(folder)
    assert table.copy() and other.copy() and files_in(folder) == kept
    assert table.gm.journal().endswith("Here") and "Here" not in other.gm.journal()
    assert table.trouble is other.trouble is Trouble.TWO_SERVERS


@pytest.mark.parametrize(("is_damaged", "last"), [(False, "Before"), (True, "After")])
def test_a_backup_wins_over_later_copies_unless_it_only_mends_damage(table, is_damaged, last):
    note(table, "Before")
    backup = table.gate.store.database.back_up(Reason.MANUAL)
    note(table, "After")
    table.gate.store.close()
    if is_damaged:
        table.path.write_bytes(b"?" * 20_000)
    restore(backup, table.path)
    table.restart()
    assert table.gm.journal().endswith(last) and table.trouble is None
    table.wipe()
    assert table.gm.journal().endswith(last)


def test_a_deleted_campaign_stays_in_the_bin_and_an_erased_one_stays_erased(table, folder):
    table.gm.seat.do(DeleteCampaign())
    table.copy()
    table.wipe()
    assert [one.key for one in Lobby(table.gate, "the GM's browser").deleted()] == [table.gm.key]
    table.gate.erase(table.gm.key.campaign)
    assert table.copy() and files_in(folder) == {}


@pytest.mark.parametrize("wrong", ["AWS_SECRET_ACCESS_KEY", "AWS_ACCESS_KEY_ID", "bucket"])
def test_a_store_that_refuses_is_logged_once_without_its_keys(open_host, bucket, monkeypatch, caplog, wrong):
    monkeypatch.setenv(wrong, "tablee-mistyped-key")
    host = open_host(place_at("s3://no-such-bucket" if wrong == "bucket" else bucket))
    assert not note(host, "Played on")
    logged = caplog.text
    assert not host.copy() and caplog.text == logged
    assert host.trouble is Trouble.REFUSED and "refuses access" in logged
    assert not any(secret in logged for secret in (KEY_ID, SECRET, "mistyped"))
