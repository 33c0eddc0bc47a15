"""Journal exports: a CSV file of its lines, and an evening's recap as plain text."""

from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime, tzinfo
from typing import NamedTuple

from rules.core.phrase import Text, msg
from rules.world.character import without_number
from tablee.campaign.views.journal import EntryView, RollLine
from tablee.campaign.views.recap import FightSummary, NotableRoll, Recap
from tablee.text.translator import Translator
from tablee.transfer.spreadsheets.writer import Line, csv_file

_COLUMNS = "at", "day", "author", "who", "what", "dice", "value", "goal", "chance", "outcome", "marks"


def journal_file(entries: Iterable[EntryView], translator: Translator, zone: tzinfo) -> bytes:
    """`entries` are newest first. The file is oldest first."""
    # Convert entries one at a time: a long journal's views would not fit in a small server's memory.
    lines = [line for entry in entries for line in reversed(list(_lines(entry, translator, zone)))]
    return csv_file([[msg(f"journal.column.{name}") for name in _COLUMNS], *reversed(lines)], translator)


def _lines(entry: EntryView, translator: Translator, zone: tzinfo) -> Iterator[Line]:
    head = entry.at.replace(tzinfo=UTC).astimezone(zone), entry.day, entry.author
    for line in entry.lines:
        marks = {
            "roll.real_dice": isinstance(line, RollLine) and line.real,
            "journal.secret": entry.secret or line.secret,
            "journal.undone": entry.undone,
        }
        cells = (
            _roll(line, translator)
            if isinstance(line, RollLine)
            else ["", translator.of(line.phrase), *[""] * 5]
        )
        yield *head, *cells, ", ".join(translator(key) for key, applies in marks.items() if applies)


def _roll(line: RollLine, translator: Translator) -> Line:
    return (
        translator.of(line.who or ""),
        translator.of(line.title),
        " · ".join("+".join(map(str, die.shown)) for die in line.dice),
        line.value,
        "" if line.goal is None else line.goal,
        "" if line.chance is None else round(line.chance, 6),
        ", ".join(map(translator.of, line.outcome(translator))),
    )


class WordedRecap(NamedTuple):
    title: str
    days: str
    sections: dict[str, list[str]]
    """The points under each heading."""

    @property
    def text(self) -> str:
        sections = ([heading, *(f"• {one}" for one in points)] for heading, points in self.sections.items())
        return "\n\n".join(map("\n".join, [[self.title, self.days], *sections]))


def recap_text(recap: Recap, campaign: str, start: datetime, translator: Translator, zone: tzinfo) -> str:
    return worded_recap(recap, campaign, start, translator, zone).text


def worded_recap(
    recap: Recap, campaign: str, start: datetime, translator: Translator, zone: tzinfo
) -> WordedRecap:
    first, last = recap.days
    days = msg("frame.day", day=first) if first == last else msg("recap.days", first=first, last=last)
    moves = "recap.moves_through" if recap.places else "recap.moves"
    joined = msg("recap.joined", who=tuple(recap.newcomers), count=len(recap.newcomers))
    quiet = [msg("recap.quiet", count=recap.quiet_cards)] if recap.quiet_cards else []
    food = msg("recap.food_left", count=recap.food) if recap.food else msg("recap.no_food_left")
    sections: dict[str, Iterable[Text]] = {
        "journey": [msg(moves, count=recap.moves, places=tuple(recap.places))] if recap.moves else [],
        "cards": [*recap.cards.values(), *quiet],
        "fights": (_fight_text(fight, translator) for fight in recap.fights),
        "loot": recap.loot,
        "events": [*([joined] if recap.newcomers else []), *recap.events],
        "rolls": (
            _notable_roll(key, one) for key, one in (("best", recap.best), ("worst", recap.worst)) if one
        ),
        "gains": recap.gains,
        "supplies": [] if recap.food is None else [food],
        "notes": (msg("recap.note", author=note.author, text=note.text) for note in recap.notes),
    }
    points = {name: [translator.of(text) for text in texts] for name, texts in sections.items()}
    headed = {translator(f"recap.section.{name}"): texts for name, texts in points.items() if texts}
    return WordedRecap(f"{campaign} — {translator.date(start, zone)}", translator.of(days), headed)


def _fight_text(fight: FightSummary, translator: Translator) -> str:
    foes = (
        msg("recap.against", foes=_grouped_names(fight.foes.values())) if fight.foes else msg("recap.a_fight")
    )
    length = msg("recap.unfinished") if fight.rounds is None else msg("recap.rounds", count=fight.rounds)
    summary = msg("recap.fight", day=fight.day, foes=foes, length=length)
    fallen = [msg("recap.fallen", who=_grouped_names(fight.fallen.values()))] if fight.fallen else []
    return " ".join(map(translator.of, [summary, *fallen]))


def _grouped_names(names: Iterable[str]) -> tuple[str, ...]:
    """Collapses "Wolf 1", "Wolf 2" into "Wolf ×2". A lone "Guard 7" keeps its name."""
    listed = list(names)
    namesakes = Counter(map(without_number, listed))
    groups: dict[str, list[str]] = {}
    for name in listed:
        stem = without_number(name)
        numbers = range(1, namesakes[stem] + 2)
        is_of_group = name == stem or name in (f"{stem} {number}" for number in numbers)
        groups.setdefault(stem if is_of_group else name, []).append(name)
    return tuple(f"{stem} ×{len(group)}" if group[1:] else group[0] for stem, group in groups.items())


def _notable_roll(key: str, one: NotableRoll) -> Text:
    return msg(f"recap.{key}", who=one.who, title=one.roll.title, value=one.roll.value, chance=one.chance)
