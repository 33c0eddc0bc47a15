"""Keeps an author's comments when their file is written again from its tables."""

import re
from collections import defaultdict
from collections.abc import Iterator

from rules.games.declared.editing.tables import Tables
from rules.games.declared.game_file import write_tables
from rules.games.declared.history import TablePath

_TOKEN = re.compile(
    r'''"""(?:\\.|[^\\])*?"{3,5}|'{3}.*?'{3,5}|"(?:\\.|[^"\\])*"|'[^']*'|#[^\n]*|[^"'#\[\]{}\n]+|.''', re.S
)


def rewritten(source: str, tables: Tables) -> str:
    """The text of `tables`. Each comment of `source` goes above its key, or the nearest table still there."""
    statements = list(_statements(write_tables(tables)))
    first: dict[TablePath, int] = {}
    for number, (path, _, _) in enumerate(statements):
        for depth in range(len(path) + 1):
            first.setdefault(path[:depth], number)
    above, waiting = defaultdict[int, list[str]](list), list[str]()
    for path, _, comments in _statements(source):
        waiting += comments
        if path:
            outer = (path[:depth] for depth in reversed(range(len(path) + 1)))
            above[next(first[one] for one in outer if one in first)] += waiting
            waiting = []
    lines = [line for number, (_, text, _) in enumerate(statements) for line in (*above[number], text)]
    return "\n".join([*lines, *waiting]).strip("\n") + "\n"


def _statements(source: str) -> Iterator[tuple[TablePath, str, list[str]]]:
    """Each line, or run of lines that is one value: the path that it sets, its text and its comments."""
    table: TablePath = ()
    text, comments, depth = "", [], 0
    for token in _TOKEN.findall(f"{source.rstrip()}\n"):
        depth += (token in "[{") - (token in "]}")
        if token.startswith("#"):
            comments.append(token.rstrip())
        elif token != "\n" or depth:
            text += token
        else:
            keys, is_header = tuple(re.findall(r"[\w-]+", text.partition("=")[0])), text.strip()[:1] == "["
            table = keys if is_header else table
            yield keys if is_header or not keys else (*table, *keys), text, comments
            text, comments = "", []
