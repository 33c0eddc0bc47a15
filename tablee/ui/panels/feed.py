"""The latest entries of the journal, each with its Undo button if the reader may undo it."""

import json
import time
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import islice

from markupsafe import Markup

from tablee.campaign.commands.undo import Undo
from tablee.campaign.seat_client import SeatClient
from tablee.campaign.views.campaign import LATEST
from tablee.campaign.views.journal import EntryView
from tablee.ui.panels.journal_lines import entry_markup, line_markup, spoken_words
from tablee.ui.session.language import t, translate
from tablee.ui.session.markup import tag
from tablee.ui.session.state import tab_state
from tablee.ui.session.width import is_wide
from tablee.ui.widgets.buttons import DOUBLE_TAP, showing_refusals
from tablee.ui.widgets.scoped import box
from tablee.ui.widgets.tappable import tap_target, tappable

_ON_A_PHONE = 5
_WHISPERS = 3
_LAST_UNDO = "last-undo"


def feed(client: SeatClient) -> None:
    entries = _with_initiatives_merged(client.view.latest)
    if not is_wide():
        # Talk does not count, so that a conversation can be read and hides no roll.
        actions = [n for n, entry in enumerate(entries) if not entry.is_talk]
        entries = entries[: actions[_ON_A_PHONE]] if actions[_ON_A_PHONE:] else entries
    step = _last_step_left_out(client, entries)
    last = step or next(filter(_is_undoable_action, entries), None)
    entries += [step] if step and not is_wide() else []
    marks = {"data_seat": client.key.seat, "data_whispers": _whispers(client)}
    lines = (_line(entry, entry_markup(entry), is_last=entry is last) for entry in entries)
    with box(key="latest"):
        tappable(
            tag("h2", t("frame.latest")),
            _step_line(step) if step and is_wide() else None,
            tag("div", *lines, role="log", tabindex="0", **marks),
            key="feed",
            on_tap=partial(_undo, client),
        )


def _with_initiatives_merged(entries: Sequence[EntryView]) -> list[EntryView]:
    """The initiatives that players roll themselves join those of the entry that started the fight."""
    merged: dict[str, EntryView] = {}
    for entry in reversed(entries):
        if entry.initiatives and (start := merged.get(entry.parent or "")):
            merged[start.id] = replace(start, lines=start.lines + entry.lines)
        else:
            merged[entry.id] = entry
    return list(reversed(merged.values()))


def _is_undoable_action(entry: EntryView) -> bool:
    return entry.may_undo and not entry.parent


def _last_step_left_out(client: SeatClient, shown: Sequence[EntryView]) -> EntryView | None:
    """Undo must not skip a minor step such as passing the turn, nor lose one that talk has pushed out."""
    if not (is_wide() or any(entry.is_talk for entry in shown)):
        return None
    recent = (entry for entry in client.journal_reader.play() if is_wide() or not entry.minor)
    last = next(filter(_is_undoable_action, islice(recent, LATEST if is_wide() else _ON_A_PHONE)), None)
    return last if last and all(entry.id != last.id for entry in shown) else None


def _whispers(client: SeatClient) -> str:
    """For the talk box, which shows each until it is dismissed."""
    latest = islice(client.journal_reader.whispers(), _WHISPERS)
    return json.dumps(
        [[one.at.timestamp(), one.seat, one.author, translate(spoken_words(one))] for one in latest]
    )


def _step_line(step: EntryView) -> Markup:
    return _line(step, tag("div.step", line_markup(step.lines[-1], step.author)), is_last=True)


def _line(entry: EntryView, content: Markup, *, is_last: bool) -> Markup:
    if not entry.may_undo:
        return tag("div.feed-line", content)
    label = t("journal.reject" if entry.is_proposal else "feed.undo")
    button = tap_target("undo.last" if is_last else "undo", entry.id, title=label, aria_label=label)
    return tag("div.feed-line", button, content)


def _undo(client: SeatClient, entry: str) -> None:
    """The lines move after an undo, so a double tap would undo a second one."""
    if time.monotonic() - tab_state.get(_LAST_UNDO, 0) > DOUBLE_TAP:
        with showing_refusals():
            client.do(Undo(entry=entry))
            tab_state[_LAST_UNDO] = time.monotonic()
