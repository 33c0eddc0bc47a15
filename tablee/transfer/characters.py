"""A character as a file, which another campaign of the same game can take in."""

import json

from pydantic import ValidationError

from rules.character import Character, Template
from rules.model import Frozen
from rules.refusal import Refusal, file_newer, file_too_big, other_game

FORMAT = "tablee.character"
VERSION = 1
SIZE_LIMIT = 500_000


class CharacterFile(Frozen):
    format: str = FORMAT
    version: int = VERSION
    system: str
    character: Template


def export_character(character: Character, system: str) -> bytes:
    template = Template(
        name=character.name,
        sheet=character.sheet,
        items=character.items,
        money=character.money,
        notes=character.notes,
    )
    return CharacterFile(system=system, character=template).model_dump_json(indent=1).encode()


def read_character(content: bytes, system: str) -> Template:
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
        return CharacterFile.model_validate(fields).character
    except ValidationError as error:
        raise Refusal.of(error) from error
