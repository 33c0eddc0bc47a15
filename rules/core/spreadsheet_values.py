"""What a spreadsheet shows in place of a plain value: an error, or a number in scientific notation."""

import re
from decimal import Decimal

_ERROR = re.compile(
    r"#N/[AD]|#DIV/0 ?!|#(?:REF|VALUE|VALEUR|NUM|NOMBRE|NULL?|ERROR|ERREUR|CALC|SPILL|[EÉ]PARS|PROPAGATION"
    r"|FIELD|CHAMP|BLOCKED|BLOQU[EÉ]|CONNECT|BUSY|OCCUP[EÉ]|UNKNOWN|INCONNU) ?!"
    r"|#(?:NAME|NOM) ?\?|#GETTING_DATA|#{5,}|Err ?: ?5\d\d",
    re.IGNORECASE,
)
_SCIENTIFIC = re.compile(r"[-+]?\d{1,9}(?:[.,]\d{1,20})?[eE][-+]?0?\d")


def is_error(text: str) -> bool:
    """In French or English, from Excel, LibreOffice or Google Sheets."""
    return _ERROR.fullmatch(" ".join(text.split())) is not None


def written_out(text: str, *, every_digit: bool = False) -> str:
    """`1.1E+01` gives `11`, and any other text stays as it is.

    With `every_digit`, so does a number that may have been rounded: `1.01E+03` could have been 1012.
    """
    if not _SCIENTIFIC.fullmatch(text):
        return text
    number = Decimal(text.replace(",", "."))
    if number != int(number) or (every_digit and int(number.as_tuple().exponent) > 0):
        return text
    return str(int(number))
