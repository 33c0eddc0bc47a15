"""How a text refers to pictures and links. These patterns are quick enough to run over every note."""

import re
from functools import lru_cache

from rules.core.typed_text import plain

PICTURE_SCHEME = "picture:"
NAMED_LINK = re.compile(r"!?\[\[(?P<target>[^\[\]|\n]+?)(?:\\?\|(?P<label>[^\[\]\n]*))?\]\]")
"""`[[Name]]` or `[[Name|label]]`. In a table, Obsidian puts a backslash before the bar."""

_PICTURE = re.compile(rf"!\[(?P<caption>[^\[\]\n]*)\]\({PICTURE_SCHEME}(?P<id>[\w-]+)\)")
_WEB_LINK = re.compile(r"!?\[([^\[\]\n]*)\]\([^()\s]*\)")
_MARKS = re.compile(r"^[ \t]*+(?:#+ |>+|[-:| \t]{3,}$)|\*\*|~~|`|(?<!\d)\*(?!\s)|(?<=[^\s\d])\*", re.M)


def picture_reference(id_: str, caption: str = "") -> str:
    return f"![{caption}]({PICTURE_SCHEME}{id_})"


def picture_ids(text: str) -> list[str]:
    return list(dict.fromkeys(found["id"] for found in _PICTURE.finditer(text)))


def link_label(link: re.Match[str]) -> str:
    return (link["label"] or "").strip() or link["target"].strip()


@lru_cache(maxsize=4096)
def link_name(name: str) -> str:
    """The form in which names are compared. A link cannot hold brackets or a bar."""
    return " ".join(plain(re.sub(r"[][|]", " ", name)).split())


def names_meant_by(target: str) -> list[str]:
    """The target itself, and then as Obsidian means it: `Folder/Name.md#Heading` names `Name`."""
    file = target.partition("#")[0]
    return [link_name(one) for one in (target, file, file.rpartition("/")[2].removesuffix(".md"))]


def readable_text(text: str) -> str:
    """The words that a reader sees, for excerpts and searches. A labelled link keeps its label alone."""
    words = _WEB_LINK.sub(r"\1", NAMED_LINK.sub(link_label, text))
    return _MARKS.sub("", words).replace("|", " ").strip()
