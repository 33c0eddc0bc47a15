"""Campaigns worth keeping. `python -m tests.store.saved_games` writes this version's files in `released/`."""

import lzma
from copy import copy
from pathlib import Path
from tempfile import TemporaryDirectory

from rules.actions.characters import AddNpc, Hurt, RemoveCharacter
from rules.actions.rolls import CallForRolls
from rules.games.registry import GAMES
from rules.random_tables.table import RandomTable, TableRow
from tablee.campaign.commands.editing import WriteNote
from tablee.campaign.commands.seats import IssueSeatLink
from tablee.campaign.commands.unit_of_work import Command
from tablee.campaign.lobby import Lobby
from tablee.records.notes import CampaignNote, NoteTopic
from tablee.records.state import RecordKind
from tablee.store.backups import Reason
from tablee.store.database import MIGRATIONS
from tablee.transfer.campaign.file_format import VERSION, export_campaign
from tests.evening import Person, Table

RELEASED = Path(__file__).with_name("released")


def rows(database):
    return {table: database.select(table, "ORDER BY ALL") for table in database.tables}


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def table_at(table, key):
    """Another campaign of the same server, whose GM has that seat."""
    other = copy(table)
    other.gm = Person(other, key)
    return other


class Furnish(Command):
    def run(self, work):
        mill = CampaignNote(topic=NoteTopic.PLACE, title="The mill", secret="Haunted", author=work.seat.id)
        work.put(RecordKind.NOTES, "mill", mill)
        work.put(
            RecordKind.RANDOM_TABLES, "omens", RandomTable(name="Omens", results=(TableRow(text="A crow"),))
        )


def in_mid_play(table):
    """A house rule, notes, a deleted character, rolls, a fight, a wound to undo and a roll that waits."""
    gm, system = table.gm, table.state.campaign.system
    anne = table.join("Anne", next(iter(table.content.heroes)))
    gm.do(IssueSeatLink(seat=gm.key.seat, token=f"{system} GM")).house_rule("moves_a_day", 3)
    gm.do(Furnish()).do(WriteNote(text="The miller lies.", secret=True))
    gm.do(AddNpc(name="Old Tom", template=next(iter(table.content.foes.values()))))
    gm.do(RemoveCharacter(character=next(id_ for id_ in table.state.characters if id_ != anne.hero)))
    roll = table.state.game.usual_rolls(table.state.characters[anne.hero], table.world.settings)[0]
    anne.do(roll)
    table.answer_everything()
    wolf = gm.add_foe("Wolf", count=2)
    table.start_fight()
    table.answer_everything()
    gm.do(Hurt(actor=wolf, amount=1))
    table.answer_everything()
    gm.do(CallForRolls(rolls=(roll,)))


def write_once(name, content):
    """A format's sample stays as the first version to use that format wrote it."""
    if not (RELEASED / name).exists():
        (RELEASED / name).write_bytes(content)


def write_released_files():
    with TemporaryDirectory() as folder:
        first, *others = GAMES
        host = Table(Path(folder, "tablee.duckdb"), first)
        door = Lobby(host.gate, "the GM's browser")
        for table in (
            host,
            *(table_at(host, door.create_campaign("The Marches", one, "Morgane")) for one in others),
        ):
            in_mid_play(table)
            name = f"campaign-{VERSION}-{table.state.campaign.system}.tablee"
            write_once(name, export_campaign(table.gate, table.gm.key))
        content = host.gate.store.database.back_up(Reason.MANUAL).read_bytes()
        write_once(f"database-{len(MIGRATIONS)}.duckdb.xz", lzma.compress(content))
        host.gate.store.close()


if __name__ == "__main__":
    write_released_files()
