"""A campaign with many pictures, against one with none: `python -m benchmarks.pictures [PICTURES]`.

It is exported, imported and backed up. Then its imported copy and the plain campaign roll in turn.
"""

import re
import sys
from contextlib import ExitStack
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

import psutil
from PIL import Image

from benchmarks.stopwatch import delays, watched
from benchmarks.transfer import STEP, run
from tablee.campaign.commands.notes import AddNote
from tablee.campaign.commands.pictures import SetPortrait
from tablee.campaign.commands.seats import IssueSeatLink
from tablee.campaign.demo import create_demo
from tablee.campaign.gate import Gate
from tablee.campaign.lobby import Lobby
from tablee.paths import database
from tablee.pictures.encoding import HANDOUT, PORTRAIT
from tablee.pictures.storing import add_picture
from tablee.store.campaigns import SeatKey
from tablee.store.pictures import campaigns_with_pictures
from tablee.text.markdown import picture_reference
from tablee.text.translator import translator_for
from tests.browser.harness import ROOT, Person, Server, chromium

PICTURES = 200
WARM_UP, ROLLS = 3, 30
_PREPARE = "import sys, benchmarks.pictures as pictures; pictures.prepare(sys.argv[1], int(sys.argv[2]))"


def photograph(seed):
    """Grainy enough to be stored as about 600 kB."""
    grain = Image.frombytes("RGB", (400, 300), Random(seed).randbytes(400 * 300 * 3))
    grain.resize((2048, 1536), Image.Resampling.BILINEAR).save(file := BytesIO(), "JPEG")
    return file.getvalue()


def prepare(folder, count):
    """Every character has a portrait, and each other picture is in a note that the whole table sees."""
    gate = Gate(database(Path(folder)))
    gm = Lobby(gate, "the GM's browser").take_seat(create_demo(gate, "oltree", translator_for("fr")).gm)
    characters = list(gate.snapshot(gm.campaign).state.characters)[:count]
    for n, character in enumerate(characters):
        picture = add_picture(gate, gm, photograph(n), PORTRAIT).id
        gate.submit(gm, SetPortrait(character=character, picture=picture))
    for n in range(len(characters), count):
        text = picture_reference(add_picture(gate, gm, photograph(n), HANDOUT).id)
        gate.submit(gm, AddNote(topic="place", title=f"Picture {n}", text=text, shown_to_all=True))
    gate.store.close()


def digests(path):
    gate = Gate(path)
    (pictures,) = map(gate.store.pictures, campaigns_with_pictures(gate.store.database))
    found = {one.id: sha256(pictures.content(one.id)).digest() for one in pictures.all()}
    gate.store.close()
    return found


def move(folder, count):
    """Leaves the imported copy as the folder's database."""
    for step in "export", "import", "backup":
        wall, _, peak, size = map(float, run(ROOT, STEP, step, folder).split())
        print(
            f"{count} pictures, {step}: {wall:5.1f} s, peak {peak:4.0f} MB, file {size:5.1f} MB", flush=True
        )
    copy = folder / "new.duckdb"
    arrived = digests(copy)
    assert len(arrived) == count and arrived == digests(database(folder))
    print("Every picture arrived byte for byte.")
    copy.replace(database(folder))


def player_link(folder):
    gate = Gate(database(folder))
    (row,) = gate.store.database.select("campaigns")
    state = gate.snapshot(row["id"]).state
    gm = next(seat.id for seat in state.seats.values() if seat.is_gm)
    player = next(hero.player for hero in state.world.heroes if hero.player)
    gate.submit(SeatKey(row["id"], gm), IssueSeatLink(seat=player, token="player"))
    gate.store.close()
    return "/?seat=player"


def compare_rolls(folders):
    """Each campaign has its own server, and their taps alternate so that both meet the same load."""
    with ExitStack() as stack:
        browser, tables = stack.enter_context(chromium()), []
        for folder in folders:
            link, server = player_link(folder), Server(folder)
            stack.callback(server.kill)
            person = Person(browser, server.start()).open(link).tap(re.compile("^Reprendre ma place"))
            tables.append((watched(person.go("Dés")), psutil.Process(server.process.pid)))
        times, processor = [[], []], [0, 0]
        for roll in range(WARM_UP + ROLLS):
            for n, (person, process) in enumerate(tables):
                before = sum(process.cpu_times()[:2])
                (delay,) = delays(person, person.control("Lancer"))
                if roll >= WARM_UP:
                    times[n].append(delay)
                    processor[n] += 1000 * (sum(process.cpu_times()[:2]) - before) / ROLLS
    for what, (none, many) in ("tap to result", map(median, times)), ("the server's CPU", processor):
        print(f"A roll, {what}: {many:.0f} ms against {none:.0f} ms, {many / none:.2f} × (target 1.2)")


def main(count=PICTURES):
    with TemporaryDirectory() as none, TemporaryDirectory() as many:
        run(ROOT, _PREPARE, none, 0)
        run(ROOT, _PREPARE, many, count)
        move(Path(many), int(count))
        compare_rolls([Path(none), Path(many)])


if __name__ == "__main__":
    main(*sys.argv[1:])
