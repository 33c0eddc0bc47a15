"""Finding words as people type them: in any order, in any case, with or without accents."""

from rules.core.typed_text import plain


def matches(query: str, *texts: str) -> bool:
    haystack = plain(" ".join(texts))
    return all(word in haystack for word in plain(query).split())
