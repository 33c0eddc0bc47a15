"""The picture files that imported Markdown refers to."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from io import BytesIO
from urllib.parse import unquote

from rules.core.refusal import Refusal
from tablee.pictures.encoding import opened
from tablee.records.notes import NoteDraft
from tablee.text.markdown.references import PICTURE_SCHEME, picture_reference

PICTURE_EXTENSIONS = "jpg", "jpeg", "png", "webp", "heic", "heif", "gif"

# Obsidian writes `![[file|size]]`, and other tools `![caption](file "title")`.
_PICTURE = re.compile(
    r"!\[\[(?P<embedded>[^\[\]|\\\n]+)(?:\\?\|[^\[\]\n]*)?\]\]"
    r'|!\[(?P<caption>[^\[\]\n]*)\]\(<?(?P<linked>(?:[^()<>"\n]|\([^()\n]*\))++)>?(?: *+"[^"\n]*")?\)'
)


def is_picture_file(name: str) -> bool:
    return name.rpartition(".")[2].lower() in PICTURE_EXTENSIONS


def _file_key(path: str) -> str:
    """A browser sends a file's name without its folder."""
    return unicodedata.normalize("NFC", re.split(r"[/\\]", path.strip())[-1]).casefold()


def _file_of(reference: re.Match[str]) -> str:
    """Empty for a picture on the web, or an embedded note."""
    path = reference["embedded"] or unquote(reference["linked"])
    return key if "://" not in path and is_picture_file(key := _file_key(path)) else ""


def without_pictures(text: str) -> str:
    """Drops references to files and to stored pictures, since an import turns one into the other."""
    return _PICTURE.sub(
        lambda one: "" if _file_of(one) or (one["linked"] or "").startswith(PICTURE_SCHEME) else one[0], text
    )


def files_named(notes: Iterable[NoteDraft]) -> list[str]:
    references = (one for note in notes for one in _PICTURE.finditer(f"{note.text}\n{note.secret}"))
    return list(dict.fromkeys(filter(None, map(_file_of, references))))


def read_pictures(files: Sequence[tuple[str, bytes]]) -> tuple[dict[str, bytes], list[Refusal]]:
    """By the names that `files_named` gives. Only their headers are read."""
    namesakes = Counter(key for key, _ in {(_file_key(name), content) for name, content in files})
    pictures, errors = {}, []
    for name, content in files:
        if namesakes[key := _file_key(name)] > 1:
            message = "Several pictures are named {file}. Import them separately, each with its notes."
            errors.append(Refusal("picture_namesakes", message, file=name))
            continue
        try:
            opened(BytesIO(content))
            pictures[key] = content
        except Refusal:
            message = "{file} is not a picture that Tablée can read, or it is too large."
            errors.append(Refusal("bad_note_picture", message, file=name))
    return pictures, errors


def with_pictures(note: NoteDraft, ids: Mapping[str, str]) -> NoteDraft:
    """A file's name is not kept as the caption, since it may give a secret away."""

    def replace(reference: re.Match[str]) -> str:
        id_ = ids.get(_file_of(reference))
        return picture_reference(id_, reference["caption"] or "") if id_ else reference[0]

    return note.but(text=_PICTURE.sub(replace, note.text), secret=_PICTURE.sub(replace, note.secret))
