"""What stands between a draft and the table: its mistakes, its questions, and what it would change."""

from collections.abc import Container, Iterator

from markupsafe import Markup

from rules.core.phrase import Text, msg
from rules.games.declared.editing.characters import GameChange
from rules.games.declared.editing.merging import are_the_same
from rules.games.declared.editing.references import name_path
from rules.games.declared.editing.shapes import GAME
from rules.games.declared.editing.tables import Tables, table_at, value_at, with_value
from rules.games.declared.game_file import tables_of
from rules.games.declared.history import Removed, Rename, TablePath
from tablee.campaign.commands.game_changes import ChangeGame
from tablee.campaign.commands.game_drafts import (
    BringBackToDraft,
    MatchInDraft,
    UpdateDraft,
    WriteDraft,
    base_tables,
    joined,
    possible_renames,
    restorable,
)
from tablee.ui.games.declared.editor.draft import REVIEW, SECTION, SECTIONS, Draft, go_to
from tablee.ui.games.declared.editor.labels import place_name, thing_name
from tablee.ui.games.declared.editor.ranges import range_warning
from tablee.ui.session.language import plain_label, t, translator
from tablee.ui.session.markup import chips, heading, hint, show, tag
from tablee.ui.session.state import ui_state
from tablee.ui.widgets.buttons import command_button
from tablee.ui.widgets.confirmation import confirmed_button
from tablee.ui.widgets.controls import pick, row
from tablee.ui.widgets.scoped import box
from tablee.ui.widgets.tappable import tap_target, tappable

_REMOVED = ""
_MOST_LISTED = 30


def status_bar(draft: Draft) -> None:
    """It keeps one height, so that the field being typed in does not move."""
    if draft.mistakes:
        look, text = "wrong", msg("editor.status.mistakes", count=len(draft.mistakes))
    else:
        look = "changed" if draft.kept.has_changes else "current"
        text = msg(f"editor.status.{look}")
    label = t("editor.status.show" if draft.mistakes else "editor.status.review")
    button = tap_target("review", REVIEW, label) if draft.kept.has_changes else None
    with box(key="editor-status", gap=None):
        bar = tag(f"div.draft-status.{look}", tag("span", text, role="status"), button)
        tappable(bar, key="draft-status", on_tap=lambda _: ui_state.update({SECTION: REVIEW}))


def _mistake_list(draft: Draft) -> None:
    """A tap opens the form that has the mistake."""
    paths = list(draft.mistakes)
    items = (
        tap_target(
            "mistake.warning",
            str(n),
            tag("strong", place_name(draft.tables, path)),
            tag("span", translator().refusal(draft.mistakes[path])),
        )
        for n, path in enumerate(paths)
    )
    tappable(*items, key="mistakes", on_tap=lambda n: go_to(paths[int(n)]))


def _unreadable_line(draft: Draft) -> Markup | None:
    """The field has no line numbers, so the line is shown among its neighbours."""
    if () not in draft.mistakes or not isinstance(number := draft.mistakes[()].values.get("line"), int):
        return None
    lines = list(enumerate(draft.kept.text.split("\n"), 1))[max(0, number - 3) : number + 1]
    shown = (tag("mark" if n == number else "span", f"{n:>4}  {line[:200]}\n") for n, line in lines)
    return tag("div.mistake", tag("code", *shown))


def text_notices(draft: Draft) -> None:
    """A key that is changed in the text breaks all that names it, until the GM says that it is a rename."""
    if draft.is_readable and (asked := possible_renames(draft.kept)):
        _matches(draft, asked)
    else:
        show(_unreadable_line(draft))
        _mistake_list(draft)


def review(draft: Draft) -> None:
    with box():
        if not draft.kept.has_changes:
            hint(t("editor.review.nothing"))
        elif draft.is_readable and draft.kept.base != draft.settings.source:
            _changed_meanwhile(draft)
        elif draft.is_readable and (asked := possible_renames(draft.kept)):
            _matches(draft, asked)
        elif draft.mistakes:
            heading(t("editor.review.mend_first"))
            _mistake_list(draft)
        else:
            _effects(draft)
    with box():
        if draft.kept.has_changes:
            confirmed_button(
                draft.client,
                t("editor.review.discard"),
                WriteDraft(text=draft.settings.source, is_another_file=True),
                key="discard-game-draft",
                warning=t("editor.review.discard_warning"),
                confirm=t("create.discard_sure"),
                type="tertiary",
                icon=":material/delete:",
            )
    with box():
        if draft.is_readable:
            removed_list(draft, GAME.fields)


def _changed_meanwhile(draft: Draft) -> None:
    tables, conflicts = joined(draft.kept, draft.settings, mine_win=True)
    theirs = _changes(tables_of(draft.kept.base), tables_of(draft.settings.source))
    show(tag("h2", t("editor.meanwhile.title")), tag("p", t("editor.meanwhile.about")), _listed(list(theirs)))
    if conflicts:
        show(
            tag(
                "div.warning",
                tag("p", t("editor.meanwhile.conflicts")),
                chips(place_name(tables, one) for one in conflicts),
            )
        )
    answers = {"mine": True, "theirs": False} if conflicts else {"join": True}
    with row():
        for word, mine_win in answers.items():
            update = UpdateDraft(seen=draft.settings.source, mine_win=mine_win)
            command_button(
                draft.client, t(f"editor.meanwhile.{word}"), update, key=f"update-{word}", type="primary"
            )


def _matches(draft: Draft, asked: dict[TablePath, list[str]]) -> None:
    before, renames = base_tables(draft.kept), list[Rename]()
    show(tag("h2", t("editor.match.title")), tag("p", t("editor.match.about")))
    for path, keys in asked.items():
        table = path[:-1]
        options: dict[str, Text] = {
            key: msg("editor.match.renamed", name=thing_name(draft.tables, (*table, key)), key=key)
            for key in keys
        }
        free = [key for key in keys if not any((one.table, one.new) == (table, key) for one in renames)]
        new = pick(
            plain_label(f"{place_name(before, path)} ({path[-1]})"),
            options | {_REMOVED: msg("editor.match.removed")},
            key=f"editor-match-{'.'.join(path)}",
            default=_likely_key(before, draft.tables, path, free),
            titled=True,
        )
        renames += [Rename(table=table, old=path[-1], new=new)] if new else []
    command_button(
        draft.client, t("button.confirm"), MatchInDraft(renames=tuple(renames)), key="match", type="primary"
    )


def _likely_key(before: Tables, after: Tables, path: TablePath, keys: list[str]) -> str:
    """The one with the same name, or else the one in the same position."""
    table = path[:-1]
    namesakes = [key for key in keys if thing_name(after, (*table, key)) == thing_name(before, path)]
    position = list(table_at(before, table)).index(path[-1])
    in_place = [key for key in list(table_at(after, table))[position : position + 1] if key in keys]
    return next(iter(namesakes + in_place), _REMOVED)


def _changes(before: Tables, after: Tables) -> Iterator[Text]:
    for key in (key for keys in SECTIONS.values() for key in keys):
        old, new = table_at(before, (key,)), table_at(after, (key,))
        shape = GAME.fields[key]
        paths = [(key, one) for one in {**old, **new}] if shape.key else [(key,)]
        for path in paths:
            was, now = value_at(before, path), value_at(after, path)
            if not are_the_same(was, now):
                word = "added" if was is None else "removed" if now is None else "changed"
                yield msg(f"editor.review.{word}", what=place_name(before if now is None else after, path))
        if shape.key and [one for one in old if one in new] != [one for one in new if one in old]:
            yield msg("editor.review.reordered", what=place_name(after, (key,)))


def _listed(lines: list[Text]) -> Markup:
    more = len(lines) - _MOST_LISTED
    rest = tag("li.hint", msg("editor.review.more", count=more)) if more > 0 else None
    return tag("ul.ruled", *(tag("li", line) for line in lines[:_MOST_LISTED]), rest)


def _effects(draft: Draft) -> None:
    kept, view = draft.kept, draft.client.view
    change = GameChange(draft.settings.game, draft.game, kept.renames)
    keys = [msg("editor.review.renamed", old=one.old, new=one.new) for one in kept.renames]
    lines = [*keys, *_changes(base_tables(kept), draft.tables)] or [msg("editor.review.text_only")]
    cards = [
        tag("div.card", tag("strong.name", one.name), _listed(list(differences)))
        for one in view.characters.values()
        if (differences := change.differences(one.full))
    ]
    lost = [one for one in view.questions if one.called and not change.still_has(one.called)]
    warning = range_warning(draft)
    show(
        tag("h2", t("editor.review.game")),
        _listed(lines),
        tag("h2", t("editor.review.characters")),
        warning,
        tag("div.cards", *cards) if cards else None,
        None if cards or warning else tag("p.hint", t("editor.review.nobody")),
        tag("p.warning", msg("editor.review.cancels", count=len(lost))) if lost else None,
        tag("p.hint", t("editor.review.one_undo")),
    )
    applying = ChangeGame(base=kept.base, source=kept.text, renames=kept.renames)
    command_button(
        draft.client,
        t("editor.review.apply"),
        applying,
        key="apply-game",
        type="primary",
        icon=":material/check:",
    )


def removed_list(draft: Draft, keys: Container[str]) -> None:
    """What can be brought back under these keys of the file."""
    if not (things := [one for one in restorable(draft.kept, draft.settings) if one.path[0] in keys]):
        return
    items = (
        tag(
            "li.spread",
            tag("span", _former_name(draft, one)),
            tap_target("link", str(n), t("editor.removed.bring_back")),
        )
        for n, one in enumerate(things)
    )
    with box(border=True, key="editor-card-removed"):
        tappable(
            tag("h3", t("editor.removed.title")),
            tag("p.hint", t("editor.removed.about")),
            tag("ul.ruled", *items),
            key="removed",
            on_tap=lambda n: draft.send(BringBackToDraft(path=things[int(n)].path)),
        )


def _former_name(draft: Draft, removed: Removed) -> Text:
    tables = with_value(draft.tables, removed.path, removed.content)
    if (place := name_path(removed.path)) and (label := dict(removed.mentions).get(place)):
        tables = with_value(tables, place, label)
    return place_name(tables, removed.path)
