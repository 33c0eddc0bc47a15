"""Finds a creature's first attack in the sentences of its stat block."""

import re
from typing import NamedTuple

from rules.core.typed_text import NOTE_LIMIT
from tablee.transfer.spreadsheets.cells import one_line

DICE = r"(?<!\w)\d{0,2}d\d{1,3}(?: ?[-+] ?\d{1,2}(?:d\d{1,3})?(?!\w))*(?!\w| [WB]\d)"
"""Not the first of an old-school block's saving throws, as in `D12 W13`."""
ATTACK_WORDS = r"att|atk|at|attacks?|attaques?|melee|mêlée|ranged|corps à corps"
DAMAGE_WORDS = r"d|dm|dmg|dam|damage|dég|deg|dégâts|degats"

_BONUS = r"(?P<bonus>[-+] ?\d{1,2})(?![\dd])"
_RANGE = r"(?<![\w/])(?P<low>\d{1,2})-(?P<high>\d{1,2})(?![\w/]*d)"
_TO_HIT = re.compile(
    r"(?i)(?:attack roll|jet d.attaque[^:.]{0,40}|corps à corps|à distance) ?: ?([-+] ?\d{1,2})\b"
    r"|([-+] ?\d{1,2}) (?:to hit|(?:au|pour) toucher)\b(?! with | (?:avec|pour|aux)[^.]{0,30}sorts?\b)"
)
_HIT = re.compile(
    rf"(?i)\b(?:hit|touché|réussite|dégâts) ?: ?(?:(?:\d+ ?)?\(?(?P<dice>{DICE})|(?P<flat>\d+)\b)"
)
_DICE = re.compile(rf"(?i)(?P<dice>{DICE})")
_AS_A_LABEL = r"(?=(?-i:A[Tt][TtKk]|AT\b|[MRC])|at[tk]\b|\w+ ?:)"
"""In lower case and with no colon, `at` or `attacks` is a word in a sentence."""
_WEAPON = re.compile(
    r"(?:^|[,;(] ?)(?:[^\W\d]+ ){0,2}[^\W\d]{3,}(?<![A-Z])(?<!dice)(?<!Dice)(?<!ing)(?<!bre)(?<!ber)"
    rf"(?<!oss) ?:? \(?(?P<dice>{DICE})\)?(?:[,;]|$)"
)
"""A weapon and its dice in a list, as in `spear (d6)`. Hit dice, numbers appearing and losses are none."""
_OLD_SCHOOL = (
    rf"(?<!\w)(?<!base ){_AS_A_LABEL}(?:{ATTACK_WORDS})\b(?:(?:(?!{DICE})[^;.]){{0,60}}?(?<!\w){_BONUS})?"
    rf"[^;.]{{0,60}}?(?:(?P<dice>{DICE})|\({_RANGE})",
    rf"[^\W\d]\)?(?: ?:)? {_BONUS}[ ,(·]*(?:(?:{DAMAGE_WORDS}) ?:? ?)?(?P<dice>{DICE})",
    rf"(?<![\w’'])(?:{DAMAGE_WORDS})(?:/attack)?(?:\.| ?:)? (?:(?:\d+ \()?(?P<dice>{DICE})|{_RANGE})",
)
_ATTACK_BONUS = re.compile(r"(?i)\bTH?AC[0O] ?:? ?\d+ ?\[([-+]?\d+)\]|\b(?:AB|BA|BBA|BAB) ?:? ?([-+]\d+)")
_FRENCH = re.compile(r"(?i)dégâts|touch[eé]|attaque")
_REACH = 300
"""How many characters may come between a bonus to hit and its damage."""


class Attack(NamedTuple):
    bonus: str = ""
    damage: str = ""
    is_french: bool = False


def first_attack(text: str) -> Attack:
    """The first that does damage. Either part is empty if the text does not give it."""
    text = re.sub(
        r"(?i)\b1?d20 ?(?=[-+] ?\d+,? (?:to|au|pour|d[eé]g|dam|dm))", "", one_line(text[:NOTE_LIMIT])
    )
    is_french, rolls = _FRENCH.search(text) is not None, list(_TO_HIT.finditer(text))
    for roll, end in zip(rolls, [*(one.start() for one in rolls[1:]), len(text)], strict=False):
        rest = text[roll.end() : min(end, roll.end() + _REACH)]
        if found := _HIT.search(rest) or _DICE.search(rest):
            return Attack((roll[1] or roll[2]).replace(" ", ""), _damage(found), is_french)
    stated = _ATTACK_BONUS.search(text) or next(iter(rolls), None)
    bonus = (stated[1] or stated[2]) if stated else ""
    matches = (re.search(pattern, text, re.IGNORECASE) for pattern in _OLD_SCHOOL)
    if found := min(filter(None, matches), key=re.Match.start, default=None):
        return Attack((found.groupdict().get("bonus") or bonus).replace(" ", ""), _damage(found), is_french)
    found = _HIT.search(text)
    return Attack(bonus, _damage(found) if found and found["dice"] else "", is_french)


def weapon_in(line: str) -> Attack:
    found = _WEAPON.search(one_line(line))
    return Attack(damage=_damage(found)) if found else Attack()


def _damage(found: re.Match[str]) -> str:
    parts = found.groupdict()
    if written := parts["dice"] or parts.get("flat"):
        return written.replace(" ", "").lower()
    # The oldest books give a range: 2-8 is 2d4, and 2-7 is 1d6+1.
    low, high = int(parts["low"]), int(parts["high"])
    if not 0 < low < high:
        return ""
    return f"{low}d{high // low}" if high % low == 0 else f"1d{high - low + 1}+{low - 1}"
