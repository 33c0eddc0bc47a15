"""The form for one thing of a draft, such as a gauge or a roll, with the tables that it holds."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any

from markupsafe import Markup

from rules.core.phrase import Bilingual
from rules.games.declared import declaration as models
from rules.games.declared.editing.references import SHEET_TABLES, name_path, named_tables, new_key
from rules.games.declared.editing.shapes import GAME, Shape, shape_at
from rules.games.declared.editing.tables import table_at, value_at
from rules.games.declared.game_file import tables_of
from rules.games.declared.history import TablePath
from tablee.campaign.commands.game_drafts import (
    AddToDraft,
    MoveInDraft,
    RemoveFromDraft,
    RenameInDraft,
    SetInDraft,
)
from tablee.ui.games.declared.editor.draft import LAYOUT, SECTIONS, Draft, open_thing, owner_of, section_of
from tablee.ui.games.declared.editor.inputs import bound_to, key_names, mistakes_at, value_input
from tablee.ui.games.declared.editor.labels import field_text, in_language, thing_name
from tablee.ui.games.declared.editor.starters import starter
from tablee.ui.session.language import plain_label, t
from tablee.ui.session.markup import show, tag
from tablee.ui.session.state import ui_state
from tablee.ui.widgets import scoped
from tablee.ui.widgets.buttons import command_button, showing_refusals, value_of
from tablee.ui.widgets.controls import drawer, row, unique_labels
from tablee.ui.widgets.scoped import box
from tablee.ui.widgets.tappable import tap_target, tappable

_MAIN: dict[type, str] = {
    models.Group: "min max array dice points",
    models.Score: "group",
    models.DerivedValue: "formula",
    models.GaugeRule: "max rises night end",
    models.ListRule: "entries kind most fields",
    models.Entry: "description fields modifiers",
    models.GameRoll: "parameters dice value events difficulty choose sheet options",
    models.RollOption: "timing cost add dice",
    models.ActionRule: "choose cost roll sheet damage effects",
    models.Effect: "when on harm restore condition",
    models.ReadyMade: "description values has",
    models.Foe: "values has",
}
"""The fields that most games need. The others wait in a drawer until they are used."""
_SPARSE = "cost", "harm", "restore", "modifiers", "gains"
"""These tables show the keys that they have, and a list of the others. The rest show every key."""


def section_form(draft: Draft, section: str) -> None:
    if path := draft.opened(section):
        _thing_form(draft, section, path)
    else:
        _fields(draft, (), GAME, SECTIONS[section])


def _thing_form(draft: Draft, section: str, path: TablePath) -> None:
    shape, outer = shape_at(path), owner_of(path[:-1])
    back = thing_name(draft.tables, outer) if outer else t(f"editor.section.{section}")
    scoped.button(
        plain_label(back),
        key="editor-back",
        icon=":material/arrow_back:",
        type="tertiary",
        on_click=open_thing,
        args=(section, outer),
    )
    kind = field_text(path[:-1])
    show(
        tag("h2", thing_name(draft.tables, path), " ", tag("span.hint", kind)),
        *mistakes_at(draft, path) if shape and shape.is_model else (),
    )
    with row("grid-identity"):
        if place := name_path(path):
            value_input(draft, place, Shape(Bilingual), t("field.name"))
        _key_input(draft, section, path)
    if shape and shape.is_model:
        _model_form(draft, path, shape)
    elif shape:
        _own_value(draft, path, shape)
    _arranging_buttons(draft, section, path)


def _key_input(draft: Draft, section: str, path: TablePath) -> None:
    def rename(typed: str) -> None:
        with showing_refusals():
            draft.client.do(RenameInDraft(path=path, key=typed))
            open_thing(section, (*path[:-1], typed.strip().removeprefix("@")))

    with box(key="value-key", gap=None):
        bound = bound_to(f"key-{'.'.join(path)}", path[-1], rename)
        scoped.text_input(t("editor.key"), path[-1], autocomplete="off", **bound)
        show(tag("p.hint", t("editor.key_hint")))


def _own_value(draft: Draft, path: TablePath, shape: Shape) -> None:
    """A parameter, a throw, an outcome or a field, which has a key and one value."""
    value_input(draft, path, shape, field_text(path[:-1], "value"), field_text(path[:-1], "hint"), stays=True)
    if shape.kind is object:
        is_switch = isinstance(value_at(draft.tables, path), bool)

        def save(is_on: bool) -> None:
            draft.send(SetInDraft(path=path, value=False if is_on else 0))

        scoped.toggle(
            t("editor.is_switch"), is_switch, **bound_to(f"switch-{'.'.join(path)}", is_switch, save)
        )


def _model_form(draft: Draft, path: TablePath, shape: Shape) -> None:
    """A field stays where it was when the form opened, or it would move while it is being typed."""
    names = [name for name in shape.fields if name not in ("name", "labels")]
    usual = _MAIN.get(shape.kind, " ".join(names)).split()
    used = [name for name in names if name not in usual and name in table_at(draft.tables, path)]
    main = ui_state.setdefault(f"{LAYOUT}-{'.'.join(path)}", [*usual, *used])
    _fields(draft, path, shape, main)
    if rest := [name for name in names if name not in main]:
        with drawer(t("editor.more"), key=f"editor-more-{shape.kind.__name__}", icon="tune") as is_open:
            if is_open:
                _fields(draft, path, shape, rest)
                if shape.kind is models.GameRoll:
                    value_input(draft, (*path, "labels", "value"), Shape(Bilingual), t("editor.value_name"))


def _fields(draft: Draft, owner: TablePath, model: Shape, names: Iterable[str]) -> None:
    for name in names:
        path, shape = (*owner, name), model.fields[name]
        if shape.is_model:
            _part(draft, path, shape)
        elif not shape.key:
            value_input(draft, path, shape, field_text(path), field_text(path, "hint"))
        elif (tables := named_tables(draft.tables, path, shape)) is None:
            _own_table(draft, path, shape)
        elif (known := key_names(draft, tables)) or table_at(draft.tables, path):
            _table_of_others(draft, path, shape, known)


def _heading(draft: Draft, path: TablePath) -> list[Markup]:
    return [tag("h3", field_text(path)), tag("p.hint", field_text(path, "hint")), *mistakes_at(draft, path)]


def _part(draft: Draft, path: TablePath, shape: Shape) -> None:
    """The fight or the advancement. A game may do without what has no default."""
    with box(border=True, key=f"editor-card-{path[-1]}"):
        show(*_heading(draft, path))
        is_there = bool(shape.default) or value_at(draft.tables, path) is not None
        if not shape.default:
            _presence_switch(draft, path, is_there=is_there)
        if is_there:
            _fields(draft, path, shape, shape.fields)


def _presence_switch(draft: Draft, path: TablePath, *, is_there: bool) -> None:
    """Switched back on, it is as it was."""
    aside = f"editor-aside-{path[-1]}"

    def save(is_on: bool) -> None:
        earlier = ui_state.get(aside) or value_at(tables_of(draft.kept.base), path) or {}
        ui_state[aside] = value_at(draft.tables, path)
        draft.send(SetInDraft(path=path, value=earlier if is_on else None))

    scoped.toggle(field_text(path, "switch"), is_there, **bound_to(f"has-{path[-1]}", is_there, save))


def _own_table(draft: Draft, path: TablePath, shape: Shape) -> None:
    """Things that have their keys from this table. A tap opens one."""
    assert shape.item
    section, keys = section_of(path), list(table_at(draft.tables, path))
    with box(border=True, key=f"editor-card-{'-'.join(path)}"):
        if shape.item.is_model:
            tiles = tag("div.things", *(_tile(draft, (*path, key)) for key in keys)) if keys else None
            tappable(
                *_heading(draft, path),
                tiles,
                key=f"things-{path[-1]}",
                on_tap=lambda key: open_thing(section, (*path, key)),
            )
        else:
            show(*_heading(draft, path))
            with box(key=f"editor-rows-{path[-1]}"):
                for key in keys:
                    _own_row(draft, (*path, key), shape.item)
        _adding_field(draft, path, opens=shape.item.is_model)


def _own_row(draft: Draft, path: TablePath, shape: Shape) -> None:
    name, slot = thing_name(draft.tables, path), "-".join(path)
    prefix = {"fields": f"{path[1]}.", "events": "roll.", "counts": "roll."}.get(path[-2], "")
    with box(horizontal=True, wrap=False, key=f"editor-row-{slot}"):
        value_input(draft, path, shape, f"{name} · @{prefix}{path[-1]}", stays=True)
        label = plain_label(t("editor.open", name=name))
        scoped.button(
            label,
            key=f"iconic-open-{slot}",
            icon=":material/edit:",
            on_click=open_thing,
            args=(section_of(path), path),
        )


def _tile(draft: Draft, path: TablePath) -> Markup:
    held = table_at(draft.tables, path)
    is_wrong = any(place[: len(path)] == path for place in draft.mistakes)
    gist = [f"@{path[-1]}"] if path[-2] in SHEET_TABLES else []
    if "group" in held and len(table_at(draft.tables, ("groups",))) > 1:
        gist.append(thing_name(draft.tables, ("groups", str(held["group"]))))
    gist += [in_language(held[one]) for one in ("formula", "damage") if one in held]
    return tap_target(
        "thing.wrong" if is_wrong else "thing",
        path[-1],
        tag("strong", thing_name(draft.tables, path)),
        tag("small", " · ".join(gist)),
    )


def _adding_field(draft: Draft, table: TablePath, *, opens: bool) -> None:
    slot = "-".join(table)
    key = f"editor-new-{slot}"

    def command() -> AddToDraft:
        return AddToDraft(table=table, name=value_of(key), content=starter(draft.tables, table))

    def added() -> None:
        # Scores are often typed one after another, and need more only if there is a group to choose.
        if opens and (table != ("scores",) or len(table_at(draft.tables, ("groups",))) > 1):
            open_thing(section_of(table), (*table, new_key(draft.tables, table, value_of(key))))

    with (
        scoped.form(f"editor-add-{slot}", border=False, clear_on_submit=True),
        box(horizontal=True, wrap=False),
    ):
        label = field_text(table, "new")
        scoped.text_input(label, key=key, placeholder=label, label_visibility="collapsed", autocomplete="off")
        command_button(
            draft.client,
            t("button.add"),
            command,
            key=f"add-{slot}",
            then=added,
            submits=True,
            icon=":material/add:",
        )


def _table_of_others(draft: Draft, path: TablePath, shape: Shape, known: Mapping[str, Any]) -> None:
    """A value for some of the things that another table declares. An empty one is left out."""
    assert shape.item
    held = table_at(draft.tables, path)
    is_spelt_out = path[-1] not in _SPARSE
    rows = f"{LAYOUT}-rows-{'.'.join(path)}"
    shown = ui_state[rows] = list(
        dict.fromkeys([*(known if is_spelt_out else ui_state.get(rows, ())), *held])
    )
    with box(border=True, key=f"editor-card-{'-'.join(path)}"):
        show(*_heading(draft, path))
        with row(f"grid-others-{path[-1]}") if path[-1] in ("values", "fields") else box():
            for key in shown:
                if not (path[-1] == "has" and value_at(draft.tables, ("lists", key, "kind")) == "condition"):
                    value_input(draft, (*path, key), shape.item, known.get(key, key))
        if others := unique_labels({key: name for key, name in known.items() if key not in shown}):
            bound = bound_to(
                f"row-{'.'.join(path)}",
                None,
                lambda key: ui_state.update({rows: [*shown, key]}),
                others.values(),
            )
            scoped.selectbox(
                t("button.add"),
                list(others),
                None,
                others.__getitem__,
                placeholder=t("editor.add_row"),
                label_visibility="collapsed",
                **bound,
            )


def _arranging_buttons(draft: Draft, section: str, path: TablePath) -> None:
    keys = list(table_at(draft.tables, path[:-1]))
    at, button = keys.index(path[-1]), partial(command_button, draft.client)
    with row("editor-arrange"):
        for word, to, icon in ("up", at - 1, "arrow_upward"), ("down", at + 1, "arrow_downward"):
            move, is_at_end = MoveInDraft(path=path, position=to), not 0 <= to < len(keys)
            button(
                t(f"editor.move_{word}"),
                move,
                key=f"move-{word}",
                icon=f":material/{icon}:",
                disabled=is_at_end,
            )
        back = partial(open_thing, section, owner_of(path[:-1]))
        button(
            t("button.delete"),
            RemoveFromDraft(path=path),
            key="remove-thing",
            then=back,
            icon=":material/delete:",
        )
        show(tag("p.hint", t("editor.position", number=at + 1, count=len(keys))))
