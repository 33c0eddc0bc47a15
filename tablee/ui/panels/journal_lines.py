"""HTML for dice, rolls and journal entries."""

from collections.abc import Iterable, Sequence
from typing import cast

from markupsafe import Markup

from rules.core.phrase import Phrase, Text, msg
from rules.dice.throws import FUDGE, Die, role_name
from tablee.campaign.views.journal import EntryView, JournalLine, MessageLine, RollLine
from tablee.text.topics import JournalTopic, keys_about
from tablee.ui.session.language import t, time_zone, translate, translator
from tablee.ui.session.markup import chips, joined, tag
from tablee.ui.session.state import tab_state
from tablee.ui.widgets.character_cards import modifier_text
from tablee.ui.widgets.patrol_cards import card_markup
from tablee.ui.widgets.portraits import portrait

_KEPT = 300
_SHAPES = (4, 6, 8, 10, 12, 20)
_FUDGE_FACES = {-1: "−", 0: "0", 1: "+"}
_MOST_DICE = 20
"""More dice than this are collapsed, or they would push the total off a phone's screen."""
_STRIKING_EVENTS = ("critical", "prowess", "fumble")


def face_labels(die: Die) -> list[str]:
    return [_FUDGE_FACES[face] if die.role == FUDGE else str(face) for face in die.shown]


def _faces(die: Die) -> list[Markup]:
    shape = "d6" if die.role == FUDGE else f"d{die.sides}" if die.sides in _SHAPES else "round"
    name = "dF" if die.role == FUDGE else f"d{die.sides}"
    return [tag(f"span.die.{shape}.{die.mark}", label, title=name) for label in face_labels(die)]


def dice_row(dice: Iterable[Die]) -> Markup:
    """A caption names each run of dice that have the same role."""
    groups: list[tuple[str, list[Markup]]] = []
    for die in dice:
        if not groups or groups[-1][0] != die.role:
            groups.append((die.role, []))
        groups[-1][1].extend(_faces(die))
    return tag(
        "div.dice",
        *(
            tag("span.throw", tag("span.faces", *faces), tag("small", role_name(role)) if role else None)
            for role, faces in groups
        ),
    )


def _verdict(line: RollLine) -> Markup | None:
    if line.success is None:
        return None
    return (
        tag("span.verdict.won", "✓ ", line.event_name("success", translator()))
        if line.success
        else tag("span.verdict.lost", "✗ ", t("event.failure"))
    )


def _roll(line: RollLine, author: str) -> Markup:
    context = [
        *map(modifier_text, line.modifiers),
        *([] if line.chance is None else [msg("roll.had_chance", chance=line.chance)]),
    ]
    events = [line.event_name(event, translator()) for event in line.events]
    dice, is_heap = dice_row(line.dice), len(line.dice) > _MOST_DICE
    folded = tag("details", tag("summary.hint", msg("roll.heap", count=len(line.dice))), dice)
    striking = next((event for event in _STRIKING_EVENTS if event in line.events), "")
    return tag(
        f"div.roll.{striking}",
        tag(
            "div.roll-title",
            portrait(line.who.name if line.who else author, line.portrait),
            tag("strong", line.who or author),
            " · ",
            line.title,
            joined([" ", line.goal_text]) if line.goal_text else None,
        ),
        tag(
            "div.outcome",
            None if is_heap else dice,
            tag("span.result", tag("span.total", translator().number(line.value)), _verdict(line)),
        ),
        folded if is_heap else None,
        chips([*events, *line.notes, *([msg("roll.real_dice")] if line.real else [])], "note"),
        tag("div.hint.context", " · ".join(map(translate, context))) if context else None,
    )


def _message(line: MessageLine) -> Markup:
    if card := card_markup(line.phrase):
        return card
    key = line.phrase.key
    is_fall = key == "character.dies" or key in keys_about(JournalTopic.FALLS)
    return tag("p.told.fall" if is_fall else "p.told", line.phrase)


def line_markup(line: JournalLine, author: str) -> Markup:
    body = _roll(line, author) if isinstance(line, RollLine) else _message(line)
    return tag("div.gm-only", body, title=t("journal.gm_only")) if line.secret else body


def entry_markup(entry: EntryView, *, signed: bool = False) -> Markup:
    """Cached per tab: rebuilding the same entries took a quarter of a redraw."""
    drawn: dict[object, Markup] = tab_state.setdefault("entries-drawn", {})
    faces = entry.portrait, *(line.portrait for line in entry.lines if isinstance(line, RollLine))
    key = entry.id, len(entry.lines), entry.undone, signed, translator().language, faces
    if key not in drawn:
        if len(drawn) >= _KEPT:
            drawn.clear()
        drawn[key] = _entry(entry, signed=signed)
    return drawn[key]


def _initiative(entry: EntryView, lines: Sequence[JournalLine]) -> Markup:
    """One line of results, which unfolds to the dice."""
    results = (
        tag("span", roll.who or entry.author, "\u00a0", tag("b", translator().number(roll.value)))
        for roll in sorted(entry.initiatives, key=lambda roll: -roll.value)
    )
    return tag(
        "details.initiative",
        tag("summary", tag("strong", t("fight.initiative")), " ", Markup(" · ").join(results)),
        *(line_markup(line, entry.author) for line in lines),
        data_fold=entry.id,
    )


def _spoken(entry: EntryView) -> Phrase:
    (line,) = entry.lines
    assert isinstance(line, MessageLine)
    return line.phrase


def spoken_words(entry: EntryView) -> Text:
    """What was said in an entry of talk."""
    return cast(Text, _spoken(entry).values["text"])


def _talk(entry: EntryView, *, signed: bool) -> Markup:
    words, whom = spoken_words(entry), _spoken(entry).values.get("whom")
    face = portrait(entry.author, entry.portrait)
    readers = msg("talk.readers.player", whom=whom) if whom else msg("talk.readers.gm")
    return tag(
        "article.entry.talk.whisper" if entry.secret else "article.entry.talk",
        tag("div.hint.signature", translator().time(entry.at, time_zone())) if signed else None,
        tag("p.said", tag("em", words))
        if isinstance(words, Phrase)
        else tag("p.said", face, tag("strong", entry.author), " ", tag("bdi", words)),
        tag("div.hint.readers", readers) if entry.secret else None,
        data_at=f"{entry.at.timestamp():.3f}",
    )


def _entry(entry: EntryView, *, signed: bool) -> Markup:
    if entry.is_talk:
        return _talk(entry, signed=signed)
    marks = [
        *([msg("journal.secret")] if entry.secret else []),
        *([msg("journal.undone")] if entry.undone else []),
    ]
    looks = {"note": entry.command == "note", "undone": entry.undone, "minor": entry.minor}
    places = [n for n, line in enumerate(entry.lines) if isinstance(line, RollLine) and line.is_initiative]
    start, end = (places[0], places[-1] + 1) if len(places) > 1 else (0, 0)
    before, folded, after = entry.lines[:start], entry.lines[start:end], entry.lines[end:]
    rolls = sum(isinstance(line, RollLine) for line in (*before, *after))
    looks |= {"exchange": rolls == 2, "long": rolls > 2}
    signature = " · ".join(filter(None, [translator().time(entry.at, time_zone()), entry.author]))
    return tag(
        f"article.entry.{'.'.join(look for look, applies in looks.items() if applies)}",
        tag("div.hint.signature", signature) if signed or looks["note"] else None,
        *(line_markup(line, entry.author) for line in before),
        _initiative(entry, folded) if folded else None,
        *(line_markup(line, entry.author) for line in after),
        chips(marks, "state"),
        data_at=f"{entry.at.timestamp():.3f}",
    )
