"""`python -m tests.store.kills 200` kills a playing process that many times, and checks what it left."""

import os
import signal
import sys
import threading
import time
import traceback
from contextlib import closing
from itertools import count
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from rules.games.oltree.checks import UseVocation
from tablee.campaign.commands.actions import Play, Reply
from tablee.campaign.commands.editing import Edit, FieldEdit
from tablee.campaign.gate import Gate
from tablee.records.ids import new_id
from tablee.records.state import RecordKind
from tablee.server.copies.copier import Copier
from tablee.server.copies.place import Folder
from tablee.store import database
from tablee.store.backups import Reason, backups_of, discard_unfinished
from tablee.store.campaigns import Store
from tests.evening import Table

COIN, COPIED = "coin", "copied:"
KILLS_A_WIPE = 20


def place_of(path):
    return Folder(path.parent.with_name("copies"))


def play(gate, key, hero, turn):
    """A coin, a roll or an answer. Returns the id of the entry or of the question that it leaves."""
    state, id_ = gate.snapshot(key.campaign).state, new_id()
    if pending := next(iter(state.pending.values()), None):
        answer = pending.question.suggestion()
        gate.submit(key, Reply(pending=pending.id, step=len(pending.script.steps), answer=answer))
        # An offer that is turned down leaves no entry of its own.
        return gate.snapshot(key.campaign).recent[0].id
    if turn % 2:
        gate.submit(key, Play(action=UseVocation(actor=hero, calling="soldier", difficulty=12)), id_)
        return id_
    money = state.characters[hero].money
    coin = FieldEdit(path=("money",), before=money, after=money + 1, label=COIN)
    gate.submit(key, Edit(kind=RecordKind.CHARACTERS, id=hero, edits=(coin,)), COIN + id_)
    return COIN + id_


def victim(path, key, hero, pipe):
    """It checkpoints very often, and never stops backing up and copying, so that kills land in all three."""
    database.LONGEST_LOG = 30_000
    gate = Gate(path)

    def back_up():
        while True:
            gate.store.database.back_up(Reason.AUTOMATIC)

    def copy():
        copier = Copier(gate, place_of(path))
        copier.start()
        while True:
            done = gate.snapshot(key.campaign).recent[0].id
            if not copier.flush(60):
                os._exit(1)
            os.write(pipe, f"{COPIED}{done}\n".encode())
            time.sleep(0.01)

    threading.Thread(target=back_up).start()
    threading.Thread(target=copy).start()
    for turn in count():
        os.write(pipe, f"{play(gate, key, hero, turn)}\n".encode())


def kill_one(path, key, hero, generator, after_a_copy):
    """Returns what was acknowledged. One in five may still be recovering from the last kill."""
    reading, writing = os.pipe()
    if (pid := os.fork()) == 0:
        try:
            victim(path, key, hero, writing)
        finally:
            traceback.print_exc()
            os._exit(1)
    os.close(writing)
    with os.fdopen(reading) as pipe:
        first = "".join(pipe.readline() for _ in range(generator.randrange(5)))
        while after_a_copy and COPIED not in first and (line := pipe.readline()):
            first += line
        time.sleep(generator.uniform(0, 0.15))
        os.kill(pid, signal.SIGKILL)
        assert os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]) == -signal.SIGKILL
        return (first + pipe.read()).split()


def whole_commands(path, campaign, hero, purse):
    """Their ids, once it has checked that none is half there."""
    with closing(Store(path)) as store:
        state = store.load(campaign)
        journal = store.database.select("(SELECT id, number, has_dice FROM journal)", "ORDER BY number")
        rolled = {row["entry"] for row in store.database.select("(SELECT entry FROM rolls)")}
    ids = {row["id"] for row in journal}
    assert [row["number"] for row in journal] == list(range(1, len(ids) + 1))
    assert state.characters[hero].money == purse + sum(id_.startswith(COIN) for id_ in ids)
    assert rolled == {row["id"] for row in journal if row["has_dice"]}
    assert not ids & set(state.pending)
    return ids | set(state.pending)


def on_an_empty_disk(path, campaign, hero, purse):
    """The commands that come back from the copies, whose newest must be whole."""
    with TemporaryDirectory() as folder:
        gate = Gate(empty := Path(folder, path.name))
        with closing(gate.store):
            copier = Copier(gate, place_of(path))
            copier.start()
            assert copier.flush(60) and copier.trouble(campaign) is None
        return whole_commands(empty, campaign, hero, purse)


def main(kills, folder):
    table = Table(folder / "data" / "tablee.duckdb", "oltree")
    anne = table.join("Anne", "ysolde")
    key, hero = anne.key, anne.hero
    purse = table.state.characters[hero].money
    # Each victim is forked from here, with everything already loaded.
    acknowledged = {play(table.gate, key, hero, turn) for turn in range(4)}
    assert Copier(table.gate, place_of(table.path)).flush(60)
    table.gate.store.close()
    generator, backups, copied = Random(kills), 0, set()
    for left in reversed(range(kills)):
        for line in kill_one(table.path, key, hero, generator, after_a_copy=left % 5 == 1):
            (copied if line.startswith(COPIED) else acknowledged).add(line.removeprefix(COPIED))
        if left % KILLS_A_WIPE == 0:
            assert copied <= on_an_empty_disk(table.path, key.campaign, hero, purse)
        discard_unfinished(table.path)
        for backup in backups_of(table.path):
            whole_commands(backup.path, key.campaign, hero, purse)
            backup.path.unlink()
            backups += 1
    # Only now, so that each victim found the files as the last kill left them.
    assert acknowledged <= whole_commands(table.path, key.campaign, hero, purse)
    assert len(acknowledged) > kills / 2 and len(copied) >= kills // 5
    print(f"{kills} kills: {len(acknowledged)} acknowledged actions all there, {backups} backups all whole.")
    print(f"{len(copied)} actions that a finished copy held all came back on an empty disk.")


if __name__ == "__main__":
    with TemporaryDirectory() as name:
        main(int(sys.argv[1]), Path(name))
