"""Forms generated from a model's fields, for house rules, list entries and foes."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from enum import Enum
from types import UnionType
from typing import Any, NamedTuple, get_args, get_origin

from rules.core.model import Model
from rules.core.phrase import Bilingual, Phrase, Text, msg
from rules.world.world import Settings
from tablee.records.ids import new_id
from tablee.ui.session.language import plain_label, t, translate, translator
from tablee.ui.session.state import ui_state
from tablee.ui.widgets import scoped
from tablee.ui.widgets.buttons import value_of
from tablee.ui.widgets.controls import switch, text_field, unique_labels, whole_number
from tablee.ui.widgets.fields import Fields, FieldWidgets
from tablee.ui.widgets.scoped import box


class FieldSpec(NamedTuple):
    """A model field that a standard widget can edit."""

    name: str
    label: Phrase
    kind: type
    """`bool`, `int`, `str`, an enum, `tuple` for several members of one, or `dict` for ticks in a list."""
    options: Mapping[str, Text]
    default: Any
    is_optional: bool
    """A number that may be left empty."""


def _label(system: str, name: str) -> Phrase:
    return msg(f"{system}.field.{name}" if translator().has(f"{system}.field.{name}") else f"field.{name}")


def field_specs(model: type[Model], system: str, settings: Settings) -> Iterator[FieldSpec]:
    """Fields and enum members are labelled by the text `<system>.field.<name>`."""
    for name, field in model.model_fields.items():
        kind: Any = field.annotation
        members: Any = get_args(kind)[0] if get_origin(kind) is tuple else kind
        is_enum = isinstance(members, type) and issubclass(members, Enum)
        if isinstance(kind, UnionType) and Bilingual in get_args(kind):
            kind = str
        if is_optional := kind == int | None:
            kind = int
        extra = field.json_schema_extra if isinstance(field.json_schema_extra, dict) else {}
        if is_enum or kind in (bool, int, str) or "list" in extra:
            label = _label(system, name)
            if extra.get("dagger"):
                label = msg("daggered", text=label)
            options: dict[str, Text] = (
                {member.value: _label(system, member.value) for member in members} if is_enum else {}
            )
            if "list" in extra:
                options = {key: entry.name for key, entry in getattr(settings, str(extra["list"])).items()}
                options |= {"": msg("form.none")} if field.default == "" else {}
                kind = Enum if kind is str else kind
            default = None if field.is_required() else field.default
            yield FieldSpec(name, label, get_origin(kind) or kind, options, default, is_optional)


def bound_form(fields: Fields, path: str, model: type[Model], *, skip: tuple[str, ...] = ()) -> None:
    """Every number, switch and choice of a stored model, each saved as it changes."""
    view = fields.client.view
    specs = field_specs(model, view.game.id, view.settings)
    bound_fields(fields, path, [spec for spec in specs if spec.name not in skip])


def bound_fields(fields: FieldWidgets, path: str, specs: Sequence[FieldSpec]) -> None:
    with box(horizontal=True, vertical_alignment="bottom", key=f"grid-{fields.id}-{path}"):
        for spec in specs:
            if spec.is_optional:
                fields.number(f"{path}.{spec.name}", spec.label, value=None, placeholder=t("form.none"))
            elif spec.kind is int:
                fields.number(f"{path}.{spec.name}", spec.label)
    for spec in specs:
        if spec.kind is bool:
            fields.toggle(f"{path}.{spec.name}", spec.label)
        elif spec.options and spec.kind not in (tuple, dict):
            fields.choice(f"{path}.{spec.name}", spec.label, spec.options)


def draft_form(
    model: type[Model],
    system: str,
    *,
    settings: Settings,
    key: str,
    start: Model | None = None,
    only: tuple[str, ...] = (),
) -> Callable[[], dict[str, Any]]:
    """Widgets for a new model, or a new version of `start`. The function returned reads its fields."""
    specs = [spec for spec in field_specs(model, system, settings) if not only or spec.name in only]
    before = {spec.name: getattr(start, spec.name) if start else spec.default for spec in specs}
    for spec in specs:
        if spec.kind is str:
            text_field(
                plain_label(spec.label), key=f"{key}-{spec.name}", default=translate(before[spec.name] or "")
            )
    with box(horizontal=True, vertical_alignment="bottom", key=f"grid-{key}"):
        for spec in specs:
            if spec.kind is int:
                whole_number(
                    plain_label(spec.label), key=f"{key}-{spec.name}", default=before[spec.name] or 0
                )
            elif spec.options and spec.kind is not dict:
                _member_choice(spec, before[spec.name], f"{key}-{spec.name}")
    for spec in specs:
        if spec.kind is bool:
            switch(plain_label(spec.label), key=f"{key}-{spec.name}", default=bool(before[spec.name]))
        elif spec.kind is dict:
            ticked = [option for option in spec.options if before[spec.name].get(option)]
            _member_choice(spec, ticked, f"{key}-{spec.name}")

    def read() -> dict[str, Any]:
        values = {name: value_of(f"{key}-{name}") for name in before}
        values |= {spec.name: dict.fromkeys(values[spec.name], True) for spec in specs if spec.kind is dict}
        # An unchanged bilingual name keeps both languages.
        bilingual = {name: old for name, old in before.items() if isinstance(old, Bilingual)}
        kept = {name for name, old in bilingual.items() if translate(old) == values[name]}
        return dict(start or {}) | {name: value for name, value in values.items() if name not in kept}

    return read


def _member_choice(spec: FieldSpec, before: Any, key: str) -> None:
    labels = unique_labels(spec.options)
    style: dict[str, Any] = {"format_func": labels.__getitem__, "key": key, "placeholder": t("button.choose")}
    style["persist_state"] = "session"
    label, options = plain_label(spec.label), list(labels)
    if spec.kind in (tuple, dict):
        scoped.multiselect(
            label, options, [str(member) for member in before or ()], select_all=False, **style
        )
    else:
        scoped.selectbox(label, options, options.index(before) if before in labels else 0, **style)


def form_key(name: str, stored: object) -> str:
    """A key that changes whenever the stored value does, even back, so that a form is never outdated."""
    seen, key = ui_state.get(f"form-of-{name}", (None, ""))
    if not key or seen != stored:
        key = f"{name}-{new_id()}"
        ui_state[f"form-of-{name}"] = stored, key
    return str(key)
