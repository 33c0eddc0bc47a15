"""Works out a drawn result: its dice are rolled, and each `[[Table]]` in it is drawn on in turn."""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import suppress
from graphlib import CycleError, TopologicalSorter

from rules.core.phrase import Bilingual, Name, forms_of
from rules.core.refusal import Refusal
from rules.core.typed_text import plain
from rules.dice import notation
from rules.dice.source import DiceRoller
from rules.random_tables.table import RandomTable

MOST_DRAWS = 30
"""On other tables, for one result."""
MOST_DICE = 300

_TERM = r"\d{0,3}[dD](?:\d{1,4}|%)"
_TIMES = r" ?[×*x] ?"
_SUM = rf"(?:\d{{1,6}} ?\+ ?)?{_TERM}(?:(?: ?\+ ?|{_TIMES}|[-−–]| [−–] )(?:{_TERM}|\d{{1,6}}))*"
_DICE = rf"\({_SUM}\){_TIMES}\d{{1,6}}|{_SUM}"
_THE_DIE_ITSELF = r"\b(?i:an?|the|un|le|du|au) [dD]\d+\b(?![-+×*x])"
_PART = re.compile(
    rf"`(?P<literal>[^`]+)`|\[\[(?:1t\[(?P<roll20>[^\[\]]+)\]|(?P<linked>[^\[\]]+))\]\]"
    rf"|{_THE_DIE_ITSELF}|(?<!\w)(?<!\d[.,])(?P<dice>{_DICE})(?!\w|[.,]\d)"
)

Tables = Mapping[str, RandomTable]
DrawNumber = Callable[[int], int]
"""Gives a number from 1 to its argument."""


def drawn(table: RandomTable, tables: Tables, draw_number: DrawNumber) -> Name:
    return worked_out(table.at(draw_number(table.total_weight)), tables, draw_number)


def worked_out(result: Name, tables: Tables, draw_number: DrawNumber) -> Name:
    return _Draw(tables, draw_number).worked_out(result)


class _Draw:
    def __init__(self, tables: Tables, draw_number: DrawNumber) -> None:
        self._tables, self._draw_number = tables, draw_number
        self._dice, self._draws = DiceRoller(lambda sides, _role: draw_number(sides)), 0

    def worked_out(self, result: Name) -> Name:
        """Both languages get the same dice and the same draws."""
        parts: dict[tuple[str, int], Name | None] = {}

        def in_language(language: str) -> str:
            seen = Counter[str]()

            def replace(found: re.Match[str]) -> str:
                if found["literal"]:
                    return found["literal"]
                table = _linked_table(found, self._tables)
                source = table or found["dice"] or found["linked"] or ""
                seen[source] += 1
                if (key := (source, seen[source])) not in parts:
                    parts[key] = self._part(source, is_table=bool(table))
                return _in(language, parts[key] or found[0])

            return _PART.sub(replace, _in(language, result))

        french, english = in_language("fr"), in_language("en")
        return french if french == english and isinstance(result, str) else Bilingual(fr=french, en=english)

    def _part(self, source: str, *, is_table: bool) -> Name | None:
        """None for what is neither a table nor dice, which stays as it is written."""
        self._draws += is_table
        if self._draws > MOST_DRAWS or self._dice.rolled_count > MOST_DICE:
            message = "This result asks for too much: the limits are {draws} draws on tables and {dice} dice."
            raise Refusal("table_runaway", message, draws=MOST_DRAWS, dice=MOST_DICE)
        if is_table:
            table = self._tables[source]
            return self.worked_out(table.at(self._draw_number(table.total_weight)))
        with suppress(Refusal):
            # Beside dice in prose, an x multiplies.
            dice = notation.parse(re.sub(r"(?<=[\d%)]) ?x ?(?=\d)", "*", source))
            return str(notation.total(dice, self._dice)).replace("-", "−")
        return None


def _in(language: str, name: Name) -> str:
    return name if isinstance(name, str) else str(getattr(name, language))


def _linked_table(found: re.Match[str], tables: Tables) -> str | None:
    if not (name := found["roll20"] or found["linked"]):
        return None
    wanted = plain(name).split()
    return next(
        (
            id_
            for id_, table in tables.items()
            if any(plain(form).split() == wanted for form in forms_of(table.name))
        ),
        None,
    )


def refuse_loops(tables: Tables) -> None:
    def links_of(table: RandomTable) -> set[str]:
        texts = (form for row in table.results for form in forms_of(row.text) if "[[" in form)
        links = {found[0]: found for text in texts for found in _PART.finditer(text)}
        return {id_ for found in links.values() if (id_ := _linked_table(found, tables))}

    try:
        TopologicalSorter({id_: links_of(table) for id_, table in tables.items()}).prepare()
    except CycleError as error:
        names = tuple(tables[id_].name for id_ in error.args[1][:0:-1])
        raise Refusal(
            "table_loop", "A table cannot draw on itself, even through others: {names}.", names=names
        ) from None
