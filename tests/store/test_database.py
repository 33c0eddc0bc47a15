import subprocess
import sys

import duckdb
import pytest

from rules.actions.characters import Hurt
from rules.oltree.deeds import UseVocation
from rules.refusal import Refusal
from tablee.campaign.editing import WriteNote
from tablee.campaign.gate import RECENT
from tablee.campaign.seating import IssueSeatLink
from tablee.records.state import Kind
from tablee.store.database import Database, Transaction


def query(table, sql):
    table.gate.store.close()
    with duckdb.connect(table.path, read_only=True) as connection:
        return connection.sql(sql).fetchall()


def test_a_curious_gm_can_query_the_rolls(table):
    anne = table.join("Anne", "ysolde")
    anne.do(UseVocation(actor=anne.hero, calling="soldier", difficulty=16), [8, 2, 7, 5])
    assert query(table, "SELECT character_name, faces, value, events, chance FROM rolls") == [
        ("Ysolde", [8, 2, 7, 5], 20, ["success"], 863 / 2048)
    ]


@pytest.mark.parametrize("kind", Kind)
def test_every_field_of_a_record_has_a_column(table, kind):
    assert {name for name, *_ in query(table, f"DESCRIBE {kind}")} == {
        "campaign_id",
        "id",
        *kind.model.model_fields,
    }


def test_tokens_are_stored_hashed(table):
    table.gm.do(IssueSeatLink(seat=table.gm.key.seat, token="my-recovery-token"))
    stored = repr([query(table, f"FROM {name}") for name in ("browsers", "seats", "journal")])
    assert "GM's browser" not in stored
    assert "my-recovery-token" not in stored


def test_any_text_comes_back_as_typed(table):
    text = "**Bob** <b> '; -- \\ \" \u0000 🎲 =1+1\n{0} %s"
    table.gm.do(WriteNote(text=text))
    table.restart()
    assert table.gm.journal().endswith(text)


def test_the_journal_reads_on_past_what_is_kept_in_memory(table):
    for n in range(RECENT + 5):
        table.gm.seat.do(WriteNote(text=str(n)))
    notes = [entry.lines[0].phrase.values.get("text") for entry in table.gm.seat.journal(RECENT + 5)]
    assert notes == [str(n) for n in reversed(range(RECENT + 5))]


def test_a_failed_write_leaves_nothing_half_done(table, monkeypatch):
    anne = table.join("Anne", "ysolde")
    before, insert = table.state, Transaction.insert

    def disk_fills_up(transaction, name, rows):
        if name == "journal":
            raise duckdb.IOException("No space left on device")
        insert(transaction, name, rows)

    monkeypatch.setattr(Transaction, "insert", disk_fills_up)
    with pytest.raises(Refusal, match="could not be saved"):
        anne.do(Hurt(actor=anne.hero, amount=3))
    assert table.state == table.gate.store.load(anne.key.campaign) == before


def test_a_file_from_a_newer_version_is_refused_untouched(table):
    table.gate.store.close()
    with duckdb.connect(table.path) as connection:
        connection.execute("INSERT INTO schema_version VALUES (999)")
    before = table.path.read_bytes()
    with pytest.raises(Refusal, match="newer"):
        Database(table.path)
    assert table.path.read_bytes() == before


def test_a_second_copy_of_the_app_is_told_plainly(tmp_path):
    database = Database(tmp_path / "tablee.duckdb")
    command = [sys.executable, "-m", "tablee.cli", "demo", "oltree", "--data", tmp_path]
    second = subprocess.run(command, capture_output=True, text=True, encoding="utf-8")
    database.close()
    assert (second.returncode, second.stderr.count("\n")) == (2, 1)
    assert "in use by another copy" in second.stderr
