"""The widget for one value of a draft, with its mistake under it. Each change is saved at once."""

import re
from collections.abc import Callable, Iterable, Mapping
from enum import Enum
from functools import partial
from typing import Any

from markupsafe import Markup

from rules.core.phrase import Bilingual, Text, msg
from rules.core.refusal import Refusal
from rules.games.declared.editing.references import named_tables
from rules.games.declared.editing.shapes import Shape
from rules.games.declared.editing.tables import table_at, value_at
from rules.games.declared.fields import LongText
from rules.games.declared.history import TablePath
from tablee.campaign.commands.game_drafts import SetInDraft
from tablee.text.catalogue import LANGUAGES
from tablee.ui.games.declared.editor.draft import Draft
from tablee.ui.games.declared.editor.labels import in_language, thing_name
from tablee.ui.session.language import plain_label, t, translator
from tablee.ui.session.markup import show, tag
from tablee.ui.session.state import ui_state
from tablee.ui.widgets import scoped
from tablee.ui.widgets.buttons import command_button, value_of
from tablee.ui.widgets.controls import choice_widget, unique_labels, widget_key, widget_showing
from tablee.ui.widgets.scoped import box

BOTH_LANGUAGES = "editor-both-languages"

_PAUSE = "400ms"
_NOTHING = ""
_WHOLE_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,11}")


def bound_to(
    slot: str, shown: object, save: Callable[[Any], None], labels: Iterable[str] = ()
) -> dict[str, Any]:
    """A widget's key and callback. It stays in place while it holds `shown`, so typing is not disturbed."""
    key = widget_showing(widget_key(f"editor-{slot}", labels), shown)
    return {"key": key, "on_change": lambda: save(value_of(key))}


def _bound(
    draft: Draft, path: TablePath, shown: object, stored: Callable[[Any], Any], *labels: str
) -> dict[str, Any]:
    def save(entered: Any) -> None:
        draft.send(SetInDraft(path=path, value=stored(entered)))

    return bound_to(".".join(path), shown, save, labels)


def value_input(
    draft: Draft, path: TablePath, shape: Shape, label: str, about: str = "", *, stays: bool = False
) -> None:
    """An emptied field goes back to its default, unless it `stays` because its key alone means something."""
    label, held = plain_label(label), value_at(draft.tables, path)
    with box(key=f"value-{'-'.join(path)}", gap=None):
        if (tables := named_tables(draft.tables, path, shape)) is not None:
            _key_choice(draft, path, shape, label, key_names(draft, tables))
        elif issubclass(shape.kind, Enum):
            options = {one.value: msg(f"editor.choice.{one.value}") for one in shape.kind}
            automatic = {} if shape.default else {_NOTHING: msg("editor.choice.automatic")}
            _choice(draft, path, label, automatic | options, shape.default)
        elif shape.kind is bool or (isinstance(held, bool) and shape.kind is object):
            is_on = bool(shape.default if held is None else held)
            scoped.toggle(
                label, is_on, **_bound(draft, path, is_on, lambda on: None if on == shape.default else on)
            )
        elif shape.item:
            shown = ", ".join(map(str, held)) if isinstance(held, list) else in_language(held)
            items = partial(_items, shape.item)
            scoped.text_input(label, shown, autocomplete="off", **_bound(draft, path, shown, items))
        elif shape.kind in (Bilingual, str):
            _written(draft, path, shape, label)
        else:
            shown, usual = in_language(held), in_language(shape.default)
            bound = _bound(
                draft, path, shown, lambda typed: _number_or_text(typed) if typed or stays else None
            )
            scoped.text_input(label, shown, placeholder=usual, autocomplete="off", live=_PAUSE, **bound)
        show(tag("p.hint", about) if about else None, *mistakes_at(draft, path))
        _correction(draft, path)


def _number_or_text(typed: str) -> int | str:
    return int(typed) if _WHOLE_NUMBER.fullmatch(typed) else typed


def _items(shape: Shape, typed: str) -> list[int | str] | None:
    if shape.kind is int:
        words = re.findall(r"[^\s,;]+", typed.replace("−", "-"))
        return [_number_or_text(word.removeprefix("+")) for word in words] or None
    return [word.strip() for word in re.split("[,;]", typed) if word.strip()] or None


def _written(draft: Draft, path: TablePath, shape: Shape, label: str) -> None:
    """A text that is changed in one language replaces both, or some readers would get the old one."""
    held, is_long = value_at(draft.tables, path), any(isinstance(one, LongText) for one in shape.marks)
    height = 260 if path == ("rules",) else 68
    draw: Any = (
        partial(scoped.text_area, height=height) if is_long else partial(scoped.text_input, live=_PAUSE)
    )
    if not (ui_state.get(BOTH_LANGUAGES) and shape.kind is Bilingual):
        shown = in_language(held)
        draw(label, shown, **_bound(draft, path, shown, lambda typed: typed or None))
        return
    forms = {one: str(held.get(one, "") if isinstance(held, Mapping) else held or "") for one in LANGUAGES}
    for language, shown in forms.items():
        stored = partial(_in_both, forms, language)
        draw(f"{label} ({language})", shown, **_bound(draft, path, shown, stored, language))


def _in_both(forms: dict[str, str], language: str, typed: str) -> dict[str, str] | None:
    changed = forms | {language: typed}
    return changed if any(changed.values()) else None


def key_names(draft: Draft, tables: Iterable[TablePath]) -> dict[str, Text]:
    return {
        key: thing_name(draft.tables, (*one, key)) for one in tables for key in table_at(draft.tables, one)
    }


def _key_choice(draft: Draft, path: TablePath, shape: Shape, label: str, names: dict[str, Text]) -> None:
    if not shape.item:
        _choice(draft, path, label, {_NOTHING: msg("form.none"), **names}, None)
        return
    held = value_at(draft.tables, path)
    listed = [str(one) for one in held] if isinstance(held, list) else []
    labels, chosen = unique_labels({key: key for key in listed} | names), list(dict.fromkeys(listed))
    labels = {key: labels[key] for key in (*names, *chosen)}

    def stored(picked: list[str]) -> list[str] | None:
        """An item that is listed twice is carried twice, and stays so."""
        return [
            *(one for one in listed if one in picked),
            *(one for one in picked if one not in listed),
        ] or None

    if labels:
        choice_widget(label, labels, many=True, **_bound(draft, path, chosen, stored, *labels.values()))


def _choice(draft: Draft, path: TablePath, label: str, options: Mapping[str, Text], default: object) -> None:
    held = value_at(draft.tables, path)
    chosen = str((default or _NOTHING) if held is None else held)
    labels = unique_labels({**options, chosen: options.get(chosen, chosen)})
    bound = _bound(
        draft, path, chosen, lambda key: None if key in (default, _NOTHING) else key, *labels.values()
    )
    choice_widget(label, labels, **bound)


def mistakes_at(draft: Draft, path: TablePath) -> list[Markup]:
    refusal = draft.mistakes.get(path)
    if refusal is None:
        return []
    text, position = value_at(draft.tables, path), refusal.values.get("position")
    marked = _marked(text, position - 1) if isinstance(text, str) and isinstance(position, int) else None
    return [tag("div.warning.mistake", marked, tag("p", translator().refusal(refusal)), role="alert")]


def _marked(text: str, start: int) -> Markup:
    wrong = re.match(r"@?[\w.]+|.?", text[start:])
    end = start + (wrong.end() if wrong else 0)
    return tag("code", text[:start], tag("mark", text[start:end] or "…"), text[end:])


def _correction(draft: Draft, path: TablePath) -> None:
    refusal: Refusal | None = draft.mistakes.get(path)
    text = value_at(draft.tables, path)
    if refusal and refusal.code == "unknown_name" and isinstance(text, str):
        name, nearest = refusal.values["name"], f"@{refusal.values['nearest']}"
        mended = nearest.join(re.split(rf"@{re.escape(str(name))}(?![\w.])", text))
        label = plain_label(t("editor.use_name", name=nearest))
        command_button(draft.client, label, SetInDraft(path=path, value=mended), key=f"mend-{'-'.join(path)}")
