"""Parses hex coordinates from cells, allowing for zeros that a spreadsheet has dropped or added."""

import re
from collections.abc import Sequence
from contextlib import suppress

from rules.core.refusal import Refusal
from rules.core.spreadsheet_values import written_out
from rules.dice.parameters import quoted
from rules.world.hexes import FARTHEST, HexCoord
from tablee.transfer.spreadsheets.cells import Cell

_DECORATED = re.compile(r"(?:hex[a-z]* ?)?[#'=\"(\[ ]*(.*?)[\")\] ]{0,3}", re.IGNORECASE)
_PACKED = re.compile(r"(-?\d\d?)(-?\d\d)")
_SEPARATED = re.compile(r"(-?\d{1,4}) ?[.,; ] ?(-?\d{1,4})")
_SHORT = re.compile(r"\d\d?")
_WHOLE = re.compile(r"(-?\d{3,4})[.,]0+")
_THOUSANDS = re.compile(r"-?[1-9][., ]\d{3}")
_DECIMAL = re.compile(r"-?(?:0|[1-9]\d*)([.,])(\d+)")


def check_in_range(spot: HexCoord, row: int, written: str) -> None:
    if max(map(abs, spot)) > FARTHEST:
        message = "Row {row}: '{value}' is too far. Columns and rows go from -{limit} to {limit}."
        raise Refusal("hex_too_far", message, row=row, value=quoted(written), limit=FARTHEST)


def _bare_label(cell: Cell) -> str:
    """Strips what people write around coordinates: `Hex 0101`, `(1, 1)`, `="0101"`."""
    found = _DECORATED.fullmatch(cell.line)
    return written_out(found[1] if found else cell.line, every_digit=True)


class HexLabels:
    """A column of hex labels. The format of the whole column is used to resolve ambiguous cells."""

    def __init__(self, cells: Sequence[Cell]) -> None:
        texts = [_bare_label(cell) for cell in cells if cell.text]
        decimals = [found.groups() for text in texts if (found := _DECIMAL.fullmatch(text))]
        # If `1.02` has lost its leading zero, then `2.1` may have lost its trailing one.
        self._decimal_signs = {sign for sign, digits in decimals if digits[0] == "0" and digits[1:]}
        self._row_digits = max([2, *(len(digits) for _, digits in decimals)])
        plain = [text for text in texts if not (_WHOLE.fullmatch(text) or _THOUSANDS.fullmatch(text))]
        self._has_separated = any(map(_SEPARATED.fullmatch, plain))
        self._has_packed = any(map(_PACKED.fullmatch, plain))
        self._certain: set[HexCoord] = set()
        for cell in cells:
            if not _SHORT.fullmatch(_bare_label(cell)):
                with suppress(Refusal):
                    self._certain.add(self.spot(cell))

    def spot(self, cell: Cell) -> HexCoord:
        if cell.is_blank:
            raise Refusal("row_without_hex", "Row {row}: the hex is missing.", row=cell.row)
        text = self._unformatted(cell)
        if _SHORT.fullmatch(text) and (spot := self._in_column_zero(int(text))):
            return spot
        if not (found := _PACKED.fullmatch(text) or _SEPARATED.fullmatch(text)):
            raise _no_hex(cell)
        spot = HexCoord(int(found[1]), int(found[2]))
        self._check_row(cell, text, spot)
        check_in_range(spot, cell.row, cell.text)
        return spot

    def _unformatted(self, cell: Cell) -> str:
        """Treats `101.0` and `1,003` as formatted numbers, unless other labels have two parts too."""
        text = _bare_label(cell)
        if self._has_separated:
            return text
        if _THOUSANDS.fullmatch(text):
            packed = re.sub("[., ]", "", text)
            if not self._has_packed:
                raise _ambiguous(
                    cell,
                    HexCoord(int(packed[:-2]), int(packed[-2:])),
                    HexCoord(int(text[:-4]), int(text[-3:])),
                )
            return packed
        # Among four-digit labels, `101.00` is our own spelling of column 101, row 0.
        whole = _WHOLE.fullmatch(text)
        return whole[1] if whole and not (self._has_packed and text.endswith("00")) else text

    def _in_column_zero(self, row: int) -> HexCoord | None:
        """Reads `12` as `0012` only if a neighbour is in the file: it could also be `1,2` or a row number."""
        spot = HexCoord(0, row)
        return spot if self._certain.intersection(spot.neighbours) else None

    def _check_row(self, cell: Cell, text: str, spot: HexCoord) -> None:
        if found := _DECIMAL.fullmatch(text):
            sign, digits = found.groups()
            was_number = isinstance(cell.content, float) or (sign in self._decimal_signs and not digits[1:])
            if was_number and len(digits) < self._row_digits and digits[0] != "0":
                raise _ambiguous(cell, spot, spot._replace(row=10 * spot.row))


def _ambiguous(cell: Cell, one: HexCoord, other: HexCoord) -> Refusal:
    message = (
        "Row {row}, column {column}: the number {value} is ambiguous: it could be hex {one} or hex {other}. "
        "Write the one that you mean, as text."
    )
    return Refusal("hex_ambiguous", message, one=one.label, other=other.label, **cell.error_values)


def _no_hex(cell: Cell) -> Refusal:
    if cell.is_date:
        message = "Row {row}, column {column}: '{value}' is a date, where a hex such as 0101 should be."
        return Refusal("hex_is_date", message, **cell.error_values)
    message = (
        "Row {row}, column {column}: '{value}' is not a hex. Write its column then its row: 0101 or 1,1."
    )
    return Refusal("cell_not_hex", message, **cell.error_values)


def is_hex_label(text: str) -> bool:
    return bool(_PACKED.fullmatch(text) or _SEPARATED.fullmatch(text))
