"""The blocks in which a game describes a sheet on paper. A blank sheet has the same ones, without values."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.core.phrase import Text

Cell = Text | int | bool | None
"""A `bool` is a box to tick, and `None` is room to write in."""


class Box(NamedTuple):
    label: Text
    value: Cell
    note: Cell = None
    """Under the value, such as its modifier."""
    has_fixed_note: bool = False
    """The note is the same for everyone, so a blank sheet keeps it."""


class Boxes(NamedTuple):
    """Large figures, side by side across the page."""

    title: Text
    boxes: Sequence[Box]


class Lines(NamedTuple):
    """Labels, each with a line for its value."""

    title: Text
    lines: Sequence[tuple[Text, Cell]]


class Table(NamedTuple):
    title: Text
    columns: Sequence[Text]
    rows: Sequence[Sequence[Cell]]
    least_rows: int = 0
    """A hero's table is filled up to this many rows with empty ones."""
    fixed_columns: int = 0
    """How many columns, from the left, are the same for everyone. A blank sheet keeps them."""


Block = Boxes | Lines | Table
