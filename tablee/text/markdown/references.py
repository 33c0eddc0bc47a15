"""How a text refers to pictures and links. These patterns are quick enough to run over every note."""

import re

PICTURE_SCHEME = "picture:"
NAMED_LINK = re.compile(r"!?\[\[(?P<target>[^\[\]|\n]+?)(?:\\?\|(?P<label>[^\[\]\n]*))?\]\]")
"""`[[Name]]` or `[[Name|label]]`. In a table, Obsidian puts a backslash before the bar."""

_PICTURE = re.compile(rf"!\[(?P<caption>[^\[\]\n]*)\]\({PICTURE_SCHEME}(?P<id>[\w-]+)\)")
_WEB_LINK = re.compile(r"!?\[([^\[\]\n]*)\]\([^()\s]*\)")
_MARKS = re.compile(r"^[ \t]*+(?:#+ |>+|[-:| \t]{3,}$)|\*\*|~~|`|(?<!\d)\*(?!\s)|(?<=[^\s\d])\*|\|", re.M)


def picture_reference(id_: str) -> str:
    return f"![]({PICTURE_SCHEME}{id_})"


def picture_ids(text: str) -> list[str]:
    return list(dict.fromkeys(found["id"] for found in _PICTURE.finditer(text)))


def link_label(link: re.Match[str]) -> str:
    return (link["label"] or "").strip() or link["target"].strip()


def readable_text(text: str) -> str:
    """The words that a reader sees, for excerpts and searches. A labelled link keeps its label alone."""
    words = _WEB_LINK.sub(r"\1", NAMED_LINK.sub(link_label, text))
    return _MARKS.sub(lambda mark: " " if mark[0] == "|" else "", words).strip()
