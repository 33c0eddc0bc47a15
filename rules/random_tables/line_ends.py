"""What the end of a line says about the next: a sentence left open, or a word cut in two."""

import re

FULL_LINE = 20
"""A shorter line than this was not ended by a margin."""

_HYPHEN = re.compile(r"(?P<start>[\w-]*[^\W\d])[-‐‑\xad]$")
_OPEN_END = re.compile(
    r"(?:[(«,]|(?<![\w-])(?:an?|the|and|or|but|of|to|at|by|for|from|with|into|than|that|which|who|whose"
    r"|is|are|has|have|their|its|his|least|about|worth|DC"
    r"|le|la|les|une?|des?|du|aux?|à|et|ou|mais|en|par|pour|avec|sans|sur|sous|dans|vers|chez|contre|depuis"
    r"|pendant|environ|qui|que|dont|sont|ont|ses|sa|leurs?|ces|DD))$"
)
_COMPOUND_START = re.compile(
    r"(?i).*-.*|demi|semi|non|sous|sans|arrière|avant|après|grand|petite?|belle|loups?|chauves?|morts?|hommes?"
    r"|porte|garde|coupe|lance|nord|sud|peut|dix|vingt|half|self|well|ill|one|two|three|four|long|twenty"
)
_COMPOUND_END = re.compile(
    r"(?:ci|là|mêmes?|t-\w+|ils?|elles?|vous|nous|dessus|dessous|like|eyed|headed|handed|legged|foot)\b"
)


def is_cut_word(text: str) -> bool:
    return _HYPHEN.search(text) is not None


def is_open(text: str) -> bool:
    """Whether the line stops where no result could."""
    return is_cut_word(text) or _OPEN_END.search(text) is not None


def is_closed(text: str) -> bool:
    return text.rstrip('"”»)\xa0 ').endswith((*".!?…",))


def continued(text: str, rest: str) -> str:
    """A hyphen at the margin is dropped, unless the word looks like a compound."""
    if not (cut := _HYPHEN.search(text)):
        return f"{text} {rest}"
    is_compound = (
        not rest[0].islower() or _COMPOUND_START.fullmatch(cut["start"]) or _COMPOUND_END.match(rest)
    )
    return text[:-1] + ("-" if is_compound and text[-1] != "\xad" else "") + rest
