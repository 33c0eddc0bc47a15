"""The character file format, for moving a character to another campaign of the same game."""

import json
from base64 import b64decode, b64encode
from collections.abc import Iterator

from pydantic import Field, ValidationError

from rules.actions.imported_heroes import ListEntries, entries_in
from rules.core.model import Model
from rules.core.refusal import Refusal, file_newer, file_too_big, other_game
from rules.games.content import game_content
from rules.games.registry import GAMES
from rules.world.character import Character, Condition, Status, Template
from rules.world.world import Settings, World
from tablee.campaign.commands.heroes import ImportHero
from tablee.campaign.gate import Gate
from tablee.pictures.encoding import PORTRAIT
from tablee.pictures.storing import add_picture
from tablee.store.campaigns import SeatKey

FORMAT = "tablee.character"
VERSION = 3
SIZE_LIMIT = 1_500_000


class CharacterFile(Model):
    format: str = FORMAT
    version: int = VERSION
    system: str
    character: Template
    conditions: dict[str, Condition] = {}
    dead: bool = False
    lists: ListEntries = {}
    """The custom list entries (skills, spells, gear, conditions) that the character uses."""
    portrait: str = Field("", pattern=r"^([A-Za-z0-9+/]{4})*([A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?$")
    """A picture file, in base64."""


def write_character_file(character: Character, system: str, world: World, portrait: bytes = b"") -> bytes:
    """Conditions measured in rounds are left out, since they end with the fight."""
    template = Template(
        name=character.name,
        sheet=GAMES[system].sheet_for_export(character.sheet, world),
        items=character.items,
        money=character.money,
        notes=character.notes,
    )
    file = CharacterFile(
        system=system,
        character=template,
        conditions={key: condition for key, condition in character.conditions.items() if not condition.until},
        dead=character.status is Status.DEAD,
        portrait=b64encode(portrait).decode(),
    )
    return file.but(lists=_house_entries(file, world.settings)).model_dump_json(indent=1).encode()


def _house_entries(file: CharacterFile, settings: Settings) -> ListEntries:
    """The custom entries that the file refers to, directly or through another (a weapon's skill)."""
    shipped = entries_in(game_content(file.system).settings)
    house = {
        key: (name, entry)
        for name, entries in entries_in(settings).items()
        for key, entry in entries.items()
        if key not in shipped[name]
    }
    used: ListEntries = {}
    named = list(_strings(file.model_dump(mode="json")))
    while named:
        if (key := named.pop(0)) in house:
            name, entry = house.pop(key)
            used.setdefault(name, {})[key] = entry
            named.extend(_strings(entry))
    return used


def _strings(value: object) -> Iterator[str]:
    """Every key and string in a JSON value, except keys whose value is false."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, list):
        for item in value:
            yield from _strings(item)
    elif isinstance(value, dict):
        yield from _strings([[key, held] for key, held in value.items() if held is not False])


def read_character_file(content: bytes, system: str) -> CharacterFile:
    if len(content) > SIZE_LIMIT:
        raise file_too_big(SIZE_LIMIT)
    try:
        fields = json.loads(content)
    except (ValueError, RecursionError):
        fields = None
    if not isinstance(fields, dict) or fields.get("format") != FORMAT:
        raise Refusal("not_a_character", "This is not a character file from Tablée, or it is damaged.")
    if isinstance(fields.get("version"), int) and fields["version"] > VERSION:
        raise file_newer()
    if fields.get("system") != system:
        raise other_game()
    try:
        return CharacterFile.model_validate(fields)
    except ValidationError as error:
        raise Refusal.of(error) from error


def import_command(gate: Gate, key: SeatKey, file: CharacterFile) -> ImportHero:
    """Stores the file's portrait, like any picture that this seat sends."""
    portrait = add_picture(gate, key, b64decode(file.portrait), PORTRAIT).id if file.portrait else ""
    template = file.character.but(portrait=portrait)
    return ImportHero(template=template, conditions=file.conditions, dead=file.dead, lists=file.lists)
