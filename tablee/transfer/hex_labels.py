"""The hex that a cell names, whatever a spreadsheet has done to its zeros."""

import re
from collections.abc import Sequence
from contextlib import suppress

from rules.hexes import FARTHEST, Spot
from rules.refusal import Refusal
from tablee.transfer.cells import Cell

_DRESSED = re.compile(r"(?:hex[a-z]* ?)?[#'=\"(\[ ]*(.*?)[\")\] ]{0,3}", re.IGNORECASE)
_PACKED = re.compile(r"(-?\d\d?)(-?\d\d)")
_PARTED = re.compile(r"(-?\d{1,4}) ?[.,; ] ?(-?\d{1,4})")
_SHORT = re.compile(r"\d\d?")
_WHOLE = re.compile(r"(-?\d{3,4})[.,]0+")
_DECIMAL = re.compile(r"-?(?:0|[1-9]\d*)[.,](\d+)")


def within_reach(col: int, row: int) -> bool:
    return max(abs(col), abs(row)) <= FARTHEST


def _written(cell: Cell) -> str:
    """Without what people put around it: `Hex 0101`, `(1, 1)`, `="0101"`."""
    found = _DRESSED.fullmatch(cell.line)
    return found[1] if found else cell.line


class HexLabels:
    """A column of them. How the others are written tells what a doubtful one went through."""

    def __init__(self, cells: Sequence[Cell]) -> None:
        texts = [_written(cell) for cell in cells if cell.text]
        decimals = [found[1] for text in texts if (found := _DECIMAL.fullmatch(text))]
        # `1.02` has lost its first zero, so `2.1` may have lost its last.
        self._were_numbers = any(len(digits) > 1 and digits.startswith("0") for digits in decimals)
        self._row_digits = max([2, *map(len, decimals)])
        self._are_whole = all(_WHOLE.fullmatch(text) for text in texts)
        self._certain: set[Spot] = set()
        for cell in cells:
            if not _SHORT.fullmatch(_written(cell)):
                with suppress(Refusal):
                    self._certain.add(self.spot(cell))

    def spot(self, cell: Cell) -> Spot:
        text = _written(cell)
        if cell.is_blank:
            raise Refusal("row_without_hex", "Row {row}: the hex is missing.", row=cell.row)
        if (whole := _WHOLE.fullmatch(text)) and (self._are_whole or text[-2] in ".,"):
            text = whole[1]
        if _SHORT.fullmatch(text) and (spot := self._in_column_zero(int(text))):
            return spot
        if not (found := _PACKED.fullmatch(text) or _PARTED.fullmatch(text)):
            raise _no_hex(cell)
        self._check_row(cell, text)
        if not within_reach(*(spot := Spot(int(found[1]), int(found[2])))):
            message = "Row {row}: '{value}' is too far. Columns and rows go from -{limit} to {limit}."
            raise Refusal("hex_too_far", message, limit=FARTHEST, **cell.place)
        return spot

    def _in_column_zero(self, row: int) -> Spot | None:
        """`12` is `0012` only beside a hex of the file: it might as well be `1,2`, or a mere rank."""
        spot = Spot(0, row)
        return spot if self._certain.intersection(spot.neighbours) else None

    def _check_row(self, cell: Cell, text: str) -> None:
        found = _DECIMAL.fullmatch(text)
        was_number = isinstance(cell.content, float) or (self._were_numbers and found and len(found[1]) == 1)
        if found and was_number and len(found[1]) < self._row_digits and not found[1].startswith("0"):
            message = (
                "Row {row}, column {column}: the number {value} could mean row {short} or row {long} of the "
                "map. Write the hex as text, such as 0101."
            )
            raise Refusal("hex_ambiguous", message, short=found[1], long=f"{found[1]}0", **cell.place)


def _no_hex(cell: Cell) -> Refusal:
    if cell.is_date:
        message = "Row {row}, column {column}: '{value}' is a date, where a hex such as 0101 should be."
        return Refusal("hex_is_date", message, **cell.place)
    message = (
        "Row {row}, column {column}: '{value}' is not a hex. Write its column then its row: 0101 or 1,1."
    )
    return Refusal("cell_not_hex", message, **cell.place)


def is_a_label(text: str) -> bool:
    return bool(_PACKED.fullmatch(text) or _PARTED.fullmatch(text))
