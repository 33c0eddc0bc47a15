"""Tables as people paste them: with bars or tabs, with or without a line under the header.

The standard rule wants that line, with exactly as many cells as the header, and drops a row's extra cells.
"""

import re

from markdown_it.rules_block import StateBlock

from tablee.text.markdown.budget import spend

_BAR = re.compile(r"(?<!\\)\|")
_KEPT_WHOLE = re.compile(r"\[\[[^\[\]\n]*\]\]|`[^`\n]*`")
_RULE_CELL = re.compile(r":?[-–—=]+:?")
_OTHER_BLOCK = re.compile(r"\s*(?:(?:[-+*•◦▪·]|\d+[.)])\t|[-+*] (?!\s*\|)|#+ |>(?![=\d])|```|~~~)")
_STEPS_OF_A_CELL = 3
_SHORT_CELL = 30
_ALIGNMENTS = {(True, True): "center", (False, True): "right"}


def pasted_table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    def line(number: int) -> str:
        """With its leading tabs, each of which is an empty cell."""
        if number >= end or (state.sCount[number] < state.blkIndent and not state.isEmpty(number)):
            return ""
        indent = state.tShift[number] if state.blkIndent else 0
        return state.src[state.bMarks[number] + indent : state.eMarks[number]]

    first = line(start)
    # Some chats and editors put an empty line after every line.
    step = 2 if not line(start + 1).strip() and _is_rule(_barred(line(start + 2))) else 1
    second = line(start + step)
    is_barred = _is_rule(_barred(second)) or all(one.lstrip().startswith("|") for one in (first, second))
    cells_of = _barred if is_barred else _tabbed
    # A first cell that is empty in both lines is an indentation.
    if not (cells_of(first) and cells_of(second)) or (first[0] == second[0] == "\t" and not is_barred):
        return False
    if not silent:
        rows, number = [], start
        while cells := cells_of(line(number)):
            spend(state.env, _STEPS_OF_A_CELL * (1 + len(cells)))
            rows.append(cells)
            state.line, number = number + 1, number + step
            if step == 2 and line(number - 1).strip():
                number -= 1
        _push_table(state, rows)
    return True


def _barred(line: str) -> list[str]:
    line = _KEPT_WHOLE.sub(lambda kept: _BAR.sub(r"\\|", kept[0]), line.strip())
    if _OTHER_BLOCK.match(line) or len(cells := _BAR.split(line)) < 2:
        return []
    return [cell.strip().replace("\\|", "|") for cell in cells[not cells[0] : len(cells) - (not cells[-1])]]


def _tabbed(line: str) -> list[str]:
    if _OTHER_BLOCK.match(line) or "\t" not in line or not line.strip():
        return []
    return [cell.strip() for cell in line.split("\t")]


def _is_rule(cells: list[str]) -> bool:
    return any(cells) and all(_RULE_CELL.fullmatch(cell) for cell in cells if cell)


def _push_table(state: StateBlock, rows: list[list[str]]) -> None:
    rule = rows.pop(1) if _is_rule(rows[1]) else []
    alignments = {n: _ALIGNMENTS.get((cell[:1] == ":", cell[-1:] == ":")) for n, cell in enumerate(rule)}
    state.push("table_open", "table", 1)
    for section, cell_tag, part in ("thead", "th", rows[:1]), ("tbody", "td", rows[1:]):
        state.push(f"{section}_open", section, 1)
        for row in part:
            state.push("tr_open", "tr", 1)
            for column, text in enumerate(row):
                cell = state.push(f"{cell_tag}_open", cell_tag, 1)
                # A narrow screen scrolls the table, and does not set a sentence one word to a line.
                if look := alignments.get(column) or ("sentence" if len(text) > _SHORT_CELL else None):
                    cell.attrs = {"class": look}
                inline = state.push("inline", "", 0)
                inline.content, inline.children = text, []
                state.push(f"{cell_tag}_close", cell_tag, -1)
            state.push("tr_close", "tr", -1)
        state.push(f"{section}_close", section, -1)
    state.push("table_close", "table", -1)
