"""Finding words as people type them: in any order, in any case, with or without accents."""

import unicodedata

_SPELLINGS = str.maketrans({"œ": "oe", "æ": "ae", "’": "'"})


def plain(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.casefold().translate(_SPELLINGS))
    return letters if letters.isascii() else "".join(one for one in letters if not unicodedata.combining(one))


def matches(query: str, *texts: str) -> bool:
    haystack = plain(" ".join(texts))
    return all(word in haystack for word in plain(query).split())
