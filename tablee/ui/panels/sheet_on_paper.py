"""Lays out a character on paper: a hero's sheet, filled in or blank, or a foe's block."""

from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from rules.core.phrase import Text, msg
from rules.world.character import Character, Role, Template
from tablee.campaign.seat_client import SeatClient
from tablee.ui.panels.game_ui import game_ui
from tablee.ui.session.language import t, translate, translator
from tablee.ui.session.markup import show, tag
from tablee.ui.session.state import tab_state
from tablee.ui.widgets.paper import printable
from tablee.ui.widgets.portraits import portrait
from tablee.ui.widgets.sheet_blocks import Block, Box, Boxes, Cell, Lines, Table

_BAG_ROWS = 6
_RULED_LINES = 30
_LONG = 14
"""A longer value is set smaller."""
_LINES_ON_TWO_PAGES, _NOTE_LINE = 75, 0.8
"""In rows of a table, under the heading and the boxes; and the height of a line of notes, in such rows."""
_LETTERS_A_CELL, _LETTERS_A_LINE = 36, 120
_SMALLEST = 0.6


class Subject(NamedTuple):
    character: Character
    portrait: str = ""
    player: str = ""
    tags: Sequence[Text] = ()
    is_blank: bool = False


def print_foe(client: SeatClient, foe: Template) -> None:
    subject = Subject(foe.to_character("", translate(foe.name), Role.FOE), foe.portrait)
    show(print_button(client, subject, t("paper.print")))


def print_button(client: SeatClient, subject: Subject, label: str) -> Markup:
    """Cached per tab, since a page is redrawn far more often than its sheet changes."""
    inputs = subject, client.view.settings, client.view.name, translator().language
    last: dict[bool, tuple[object, Markup]] = tab_state.setdefault("sheets-printable", {})
    if subject.is_blank not in last or last[subject.is_blank][0] != inputs:
        markup = printable(_sheet(client, subject), label=label, is_main=not subject.is_blank)
        last[subject.is_blank] = inputs, markup
    return last[subject.is_blank][1]


def _sheet(client: SeatClient, subject: Subject) -> Markup:
    character, is_hero = subject.character, subject.character.is_hero
    blocks = [*game_ui(client).paper(client, character), *_common_blocks(client, subject)]
    blocks = [_erased(block) for block in blocks] if subject.is_blank else blocks
    figures = (_boxes(block) for block in blocks if isinstance(block, Boxes) and block.boxes)
    lists = (
        _lines(block) if isinstance(block, Lines) else _table(block, has_room=is_hero)
        for block in blocks
        if not isinstance(block, Boxes)
    )
    ruling = tag("div.ruling", tag("div") * _RULED_LINES) if is_hero else None
    text = tag("p", character.notes) if character.notes else None
    notes = tag("section.sheet-notes", tag("h2", t("field.notes")), text, ruling)
    return tag(
        "article.paper-sheet.whole-page" if is_hero else "article.paper-sheet.foe",
        _header(client, subject),
        tag("div.figures", *figures),
        tag("div.lists", *lists),
        notes if is_hero or character.notes else None,
        style=f"zoom:{_scale(blocks, character.notes):.2f}",
    )


def _scale(blocks: Sequence[Block], notes: str) -> float:
    """A full sheet is set smaller, down to what can still be read, so as to stay on two pages."""
    rows: list[Sequence[Cell]] = []
    for block in blocks:
        if not isinstance(block, Boxes):
            rows += [(), (), *(block.lines if isinstance(block, Lines) else block.rows)]
    lengths = (max((len(_text(cell)) for cell in row), default=0) for row in rows)
    lines = sum(1 + length // _LETTERS_A_CELL for length in lengths) / 2
    lines += sum(1 + len(line) // _LETTERS_A_LINE for line in notes.splitlines()) * _NOTE_LINE
    return max(_SMALLEST, min(1, _LINES_ON_TWO_PAGES / lines))


def _header(client: SeatClient, subject: Subject) -> Markup:
    name, game = subject.character.name, client.view.game
    credits = (
        _written_on(msg("paper.player"), subject.player),
        _written_on(msg("paper.campaign"), client.view.name),
    )
    return tag(
        "header",
        tag("div.frame", None if subject.is_blank else portrait(name, subject.portrait)),
        tag(
            "div.identity",
            tag("div.game", tag("span.emblem"), game.name(client.view.settings)),
            _written_on(msg("field.name"), None) if subject.is_blank else tag("h1", name),
            tag("div.credits", *credits) if subject.character.is_hero else None,
        ),
    )


def _common_blocks(client: SeatClient, subject: Subject) -> list[Block]:
    character = subject.character
    gauges = [
        Box(
            gauge.label,
            gauge.current,
            msg("paper.out_of", count="……" if subject.is_blank else gauge.maximum),
            has_fixed_note=True,
        )
        for gauge in client.view.game.gauges(character, client.view.settings)
    ]
    if character.money or (character.is_hero and game_ui(client).has_coins):
        gauges.append(Box(msg("field.money"), character.money))
    items = [
        (
            msg("paper.noted", name=item.name, note=item.note) if item.note else item.name,
            item.quantity,
            item.equipped,
        )
        for item in character.items.values()
    ]
    columns = msg("paper.item"), msg("field.quantity"), msg("paper.equipped")
    return [
        Boxes(msg("paper.gauges"), gauges),
        Table(msg("paper.conditions"), (), [(one,) for one in subject.tags], least_rows=2),
        Table(msg("sheet.tab.bag"), columns, items, least_rows=max(_BAG_ROWS, len(items) + 2)),
    ]


def _erased(block: Block) -> Block:
    def erase(cell: Cell) -> Cell:
        return False if isinstance(cell, bool) else None

    if isinstance(block, Boxes):
        boxes = [
            Box(box.label, None, box.note if box.note is None or box.has_fixed_note else "")
            for box in block.boxes
        ]
        return block._replace(boxes=boxes)
    if isinstance(block, Lines):
        return block._replace(lines=[(label, erase(value)) for label, value in block.lines])
    kept = block.fixed_columns
    return block._replace(rows=[(*row[:kept], *map(erase, row[kept:])) for row in block.rows if kept])


def _text(cell: Cell) -> str:
    return translator().number(cell) if isinstance(cell, int) else translate(cell or "")


def _cell(name: str, cell: Cell) -> Markup:
    if isinstance(cell, bool):
        return tag(name, tag("span.tick.ticked" if cell else "span.tick"))
    text = _text(cell)
    return tag(f"{name}.long" if len(text) > _LONG else name, text)


def _written_on(label: Text, value: Cell) -> Markup:
    return tag("div.written-on", tag("small", label), _cell("span", value))


def _boxes(block: Boxes) -> Markup:
    boxes = (
        tag(
            "div.box",
            tag("small", box.label),
            _cell("strong", box.value),
            None if box.note is None else _cell("span", box.note),
        )
        for box in block.boxes
    )
    count = f"--count:{len(block.boxes)}"
    return tag("section", tag("h2", block.title), tag("div.boxes", *boxes), style=count)


def _lines(block: Lines) -> Markup | None:
    lines = [_written_on(label, value) for label, value in block.lines]
    return tag("section", tag("h2", block.title), *lines) if lines else None


def _table(block: Table, *, has_room: bool) -> Markup | None:
    spare = block.least_rows - len(block.rows) if has_room else 0
    rows = [*block.rows, *[[None] * max(1, len(block.columns))] * spare]
    if not rows:
        return None
    head = tag("thead", tag("tr", *(tag("th", one) for one in block.columns))) if block.columns else None
    body = tag("tbody", *(tag("tr", *(_cell("td", cell) for cell in row)) for row in rows))
    return tag("section", tag("h2", block.title), tag("table", head, body))
