"""Markdown files as notes, one a file."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from pathlib import PurePosixPath
from typing import Any
from urllib.parse import unquote

import yaml

from rules.core.refusal import Refusal
from rules.core.typed_text import NAME_LIMIT, plain
from tablee.records.notes import OTHER_TOPIC, TEXT_LIMIT, NoteDraft
from tablee.text.markdown import readable_text
from tablee.text.markdown.references import NAMED_LINK, link_label, link_name, names_meant_by
from tablee.transfer.decoding import decoded
from tablee.transfer.markdown_pictures import files_named, is_picture_file, read_pictures, without_pictures

EXTENSIONS = "md", "markdown", "txt"
SIZE_LIMIT = 1_000_000

_FRONT_MATTER = re.compile(r"---[ \t]*\n(\s*+[^\s:][^\n:]*:.*?\n|)(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.S)
_HEADING = re.compile(r"(?P<level>#{1,6})[^\S\n]+(?P<marked>.+)|(?P<underlined>.+)\n=+[ \t]*$", re.M)
_COMMENT = re.compile(r"%%(.*?)(?:%%|\Z)", re.S)
_FILE_LINK = re.compile(r"(?<!!)\[([^\[\]\n]+)\]\(<?([^():<>\n]+\.md)(?:#[^()\n]*)?>?\)", re.I)
_TITLE_KEYS = "title", "titre"
_TOPIC_KEYS = "type", "kind", "topic", "sujet", "category", "categorie"
_ALIAS_KEYS = "aliases", "alias"


@dataclass
class NoteImport:
    notes: list[NoteDraft] = field(default_factory=list)
    known: list[str] = field(default_factory=list)
    """The names of the files that are notes already."""
    pictures: dict[str, bytes] = field(default_factory=dict)
    """The picture files that the notes refer to, by name."""
    missing: list[str] = field(default_factory=list)
    """The names of those that were not given."""
    errors: list[Refusal] = field(default_factory=list)


def read_notes(files: Iterable[tuple[str, bytes]], existing: Iterable[NoteDraft]) -> NoteImport:
    """`files` are Markdown files, and any pictures that they show."""
    given = list(files)
    found = _read_texts([file for file in given if not is_picture_file(file[0])], existing)
    pictures, errors = read_pictures([file for file in given if is_picture_file(file[0])])
    named = files_named(found.notes)
    found.pictures = {name: pictures[name] for name in named if name in pictures}
    found.missing = [name for name in named if name not in pictures]
    found.errors += errors
    return found


def _read_texts(files: Sequence[tuple[str, bytes]], existing: Iterable[NoteDraft]) -> NoteImport:
    """No note is ever overwritten, since it may be shared: a new text under a taken title gets a number."""
    found, titles = NoteImport(), dict[str, str]()
    taken = {plain(note.title): _content(note) for note in existing}
    for name, content in files:
        try:
            note, other_names = _read_file(name, content)
        except Refusal as refusal:
            found.errors.append(refusal)
            continue
        same = _content(note)
        title = next(one for one in _numbered(note.title) if taken.get(plain(one), same) == same)
        if plain(title) in taken:
            found.known.append(name)
        else:
            taken[plain(title)] = same
            found.notes.append(note.but(title=title))
        titles = dict.fromkeys(map(link_name, other_names), title) | titles
    found.notes = [
        note.but(text=_relinked(note.text, titles), secret=_relinked(note.secret, titles))
        for note in found.notes
    ]
    return found


def _content(note: NoteDraft) -> str:
    """Without pictures and the targets of links, which depend on the files that are imported together."""
    return NAMED_LINK.sub(link_label, without_pictures(f"{note.text}\0{note.secret}"))


def _numbered(title: str) -> Iterator[str]:
    yield title
    for number in count(2):
        ending = f" ({number})"
        yield title[: NAME_LIMIT - len(ending)].rstrip() + ending


def _read_file(name: str, content: bytes) -> tuple[NoteDraft, list[str]]:
    """Also returns the names by which other files link to this one."""
    if len(content) > SIZE_LIMIT:
        raise _too_long(name)
    if (text := decoded(content)) is None:
        raise Refusal("note_not_text", "{file} is not a text file.", file=name)
    text = re.sub(r"\r\n?", "\n", unicodedata.normalize("NFC", text)).strip("\ufeff \t\n")
    if not text:
        raise Refusal("note_empty", "{file} is empty.", file=name)
    front = _FRONT_MATTER.match(text)
    header, text = (front[1], text[front.end() :]) if front else ("", text)
    fields = _fields(header)
    # Other tools keep comments and properties from the reader, so they go in the GM's part.
    hidden = [*map(str.strip, _COMMENT.findall(text)), "" if _is_all_used(fields) else header.strip()]
    text = _FILE_LINK.sub(lambda link: f"[[{unquote(link[2])}|{link[1]}]]", _COMMENT.sub("", text)).strip()
    stem = unicodedata.normalize("NFC", PurePosixPath(name).stem)
    title, text = _title_and_text(_first(fields, _TITLE_KEYS), text)
    secret = "\n\n".join(filter(None, hidden))
    if max(len(text), len(secret)) > TEXT_LIMIT:
        raise _too_long(name)
    topic = _short(_first(fields, _TOPIC_KEYS)) or OTHER_TOPIC
    note = NoteDraft(topic=topic, title=_short(title) or _short(stem) or "?", text=text, secret=secret)
    return note, [stem, *_values(fields, _ALIAS_KEYS)]


def _too_long(name: str) -> Refusal:
    message = "{file} is longer than the {limit} characters of a note. Split it into several files."
    return Refusal("note_too_long", message, file=name, limit=TEXT_LIMIT)


def _fields(header: str) -> dict[str, Any]:
    """Every value is read as text, so that a title such as `No` or `1984` stays as written."""
    with suppress(yaml.YAMLError, RecursionError):
        if isinstance(fields := yaml.load(header, yaml.BaseLoader), dict):
            return {plain(key): value for key, value in fields.items()}
    return {}


def _is_all_used(fields: Mapping[str, Any]) -> bool:
    used = (next((key for key in keys if key in fields), None) for keys in (_TITLE_KEYS, _TOPIC_KEYS))
    return bool(fields) and fields.keys() <= set(used)


def _values(fields: Mapping[str, Any], keys: Iterable[str]) -> list[str]:
    lists = (value if isinstance(value := fields.get(key), list) else [value] for key in keys)
    return [value for values in lists for value in values if value and isinstance(value, str)]


def _first(fields: Mapping[str, Any], keys: Iterable[str]) -> str:
    return next(iter(_values(fields, keys)), "")


def _title_and_text(stated: str, text: str) -> tuple[str, str]:
    """An opening heading is the title, unless it is one section among others of its level."""
    if not (opening := _HEADING.match(text)):
        return stated, text
    rest, level = text[opening.end() :], len(opening["level"] or "#")
    heading = readable_text(opening["marked"] or opening["underlined"]).rstrip("# \t")
    if any(len(one["level"] or "#") <= level for one in _HEADING.finditer(rest)):
        return stated, text
    is_repeated = plain(stated) in ("", plain(heading)) and len(heading) <= NAME_LIMIT
    return stated or heading, rest.strip() if is_repeated else text


def _short(name: str) -> str:
    words = " ".join(re.sub(r"[\x00-\x1f\x7f]", " ", name).split())
    if len(words) > NAME_LIMIT:
        return f"{words[: NAME_LIMIT - 1].rstrip()}…"
    return words if any(map(str.isprintable, words)) else ""


def _relinked(text: str, titles: Mapping[str, str]) -> str:
    """A link names a file, and the note made from that file may have another title."""

    def relink(link: re.Match[str]) -> str:
        name = next((one for one in names_meant_by(link["target"]) if one in titles), None)
        if name is None or link_name(title := titles[name]) == name:
            return link[0]
        return f"[[{re.sub(r'[][|]', ' ', title)}|{link_label(link)}]]"

    return NAMED_LINK.sub(relink, text)
