import lzma
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import tablee
from rules.actions.characters import Hurt
from rules.core.refusal import Refusal
from tablee.campaign.commands.bin import DeleteCampaign
from tablee.store import snapshot
from tablee.store.backups import Reason
from tablee.transfer.campaign.file_format import export_campaign
from tests.evening import Table
from tests.rules.games.fights import seated
from tests.store.saved_games import RELEASED

ROOT = Path(__file__).parents[2]


@pytest.fixture
def table(tmp_path):
    """In a data folder, whose database stays open as a running server's does."""
    yield (table := Table(tmp_path / "tablee.duckdb", "oltree"))
    table.gate.store.close()


def contents(folder):
    return {one: (one.stat().st_mtime_ns, one.is_file() and one.read_bytes()) for one in folder.rglob("*")}


def test_importing_the_package_loads_no_heavy_library():
    script = "import sys, tablee; tablee.open; print(*sys.modules)"
    run = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True, check=True)
    assert not {"pandas", "pydantic", "streamlit", "duckdb"} & set(run.stdout.split())


def test_every_kind_of_source_gives_the_same_campaign_and_is_left_as_it_was(table):
    table.gm.do(Hurt(actor=seated(table).hero, amount=2))
    folder, backup = table.path.parent, table.gate.store.database.back_up(Reason.MANUAL)
    (file := folder / "no extension").write_bytes(export_campaign(table.gate, table.gm.key))
    before = contents(folder)
    for source in folder, str(table.path), backup, file:
        campaign = tablee.open(source)
        assert (campaign.id, campaign.name) == (table.gm.key.campaign, "The Marches")
        assert list(campaign.harm.damage) == [2]
    assert contents(folder) == before


def test_a_database_that_is_folded_while_it_is_copied_is_copied_again(table, monkeypatch):
    hero, copy, amounts = seated(table).hero, shutil.copyfile, [3]

    def copy_during_play(source, target):
        copy(source, target)
        if amounts:
            table.gm.do(Hurt(actor=hero, amount=amounts.pop()))
            table.restart()

    monkeypatch.setattr(snapshot.shutil, "copyfile", copy_during_play)
    assert list(tablee.open(table.path.parent).harm.damage) == [3]


def is_the_released_evening(campaign):
    assert campaign.fights[["fight", "heroes", "foes"]].to_numpy().tolist() == [[1, 1, 2]]
    assert campaign.harm.query("by_hand")[["fight", "target_role", "damage"]].to_numpy().tolist() == [
        [1, "foe", 1]
    ]
    assert campaign.rolls.player.notna().all()


@pytest.mark.parametrize("file", sorted(RELEASED.glob("campaign-*")), ids=lambda file: file.stem)
def test_a_released_campaign_file_opens(file):
    is_the_released_evening(tablee.open(file))


@pytest.mark.parametrize("packed", sorted(RELEASED.glob("*.xz")), ids=lambda file: file.stem)
@pytest.mark.parametrize("name", ["tablee.duckdb", "backup.duckdb"])
def test_a_released_database_opens_and_is_not_migrated(tmp_path, packed, name):
    (path := tmp_path / name).write_bytes(lzma.decompress(packed.read_bytes()))
    before = contents(tmp_path)
    with pytest.raises(Refusal, match="name or the id") as refusal:
        tablee.open(path)
    is_the_released_evening(tablee.open(path, str(refusal.value).splitlines()[-1].split()[0]))
    assert contents(tmp_path) == before


def test_one_campaign_among_several_is_chosen_by_name_or_id(table):
    first, folder = table.gm.key.campaign, table.path.parent
    second = table.begin("runeterra").gm.key.campaign
    for wanted in None, "The Marches", "Elsewhere":
        with pytest.raises(Refusal, match=f"(?s)(?=.*{first}  The Marches)(?=.*{second}  The Marches)"):
            tablee.open(folder, wanted)
    table.gm.seat.do(DeleteCampaign())
    assert tablee.open(folder).id == tablee.open(folder, "the marches").id == first
    assert tablee.open(folder, campaign=second).system == "runeterra"


def test_what_is_no_campaign_is_refused_and_nothing_is_created(tmp_path):
    whole = (RELEASED / "campaign-2-oltree.tablee").read_bytes()
    (tmp_path / "cut.tablee").write_bytes(whole[:-20])
    (tmp_path / "notes.txt").write_text("The miller lies.")
    (tmp_path / "hero.json").write_text('{"name": "Ysolde"}')
    (tmp_path / "empty").mkdir()
    before = contents(tmp_path)
    causes = {"cut.tablee": "damaged", "notes.txt": "not a backup", "empty": "no campaign", "a/b": "no file"}
    for name, cause in (causes | {"hero.json": "not a backup"}).items():
        with pytest.raises(Refusal, match=cause):
            tablee.open(tmp_path / name)
    assert contents(tmp_path) == before
