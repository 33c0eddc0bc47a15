"""Widgets bound to the fields of a stored record. Each change is sent as an `Edit` command."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

from pydantic import JsonValue
from pydantic_core import to_jsonable_python

from rules.core.model import Model
from rules.core.phrase import Text, msg
from rules.core.refusal import Refusal
from tablee.campaign.commands.editing import Edit, FieldEdit
from tablee.campaign.seat_client import SeatClient
from tablee.campaign.views.campaign import CharacterView
from tablee.records.ids import new_id
from tablee.records.journal import ChangeKind
from tablee.records.state import SINGLETON_ID, RecordKind
from tablee.ui.session.language import plain_label, t
from tablee.ui.session.state import clear_keys, ui_state
from tablee.ui.widgets import scoped
from tablee.ui.widgets.buttons import (
    CommandTarget,
    command_button,
    showing_refusals,
    state_setter,
    tap_button,
    value_of,
)
from tablee.ui.widgets.confirmation import confirmed_button
from tablee.ui.widgets.controls import (
    choice_widget,
    row,
    text_field,
    unique_labels,
    widget_key,
    widget_showing,
)
from tablee.ui.widgets.scoped import box
from tablee.ui.widgets.unsaved import save_on_leaving

_MISSING: Any = object()


@dataclass(frozen=True)
class FieldWidgets:
    """The editable fields of one record. Paths are dotted: `sheet.trades.<id>.bonus`."""

    client: CommandTarget
    kind: RecordKind
    id: str
    source: Callable[[], Mapping[str, Any]]
    command: Callable[..., Edit] = Edit

    @cached_property
    def _record(self) -> Mapping[str, Any]:
        return self.source()

    def value(self, path: str, default: Any = _MISSING) -> Any:
        value: Any = self._record
        for key in path.split("."):
            value = value.get(key, default) if isinstance(value, Mapping) else default
        return value

    # Commands

    def change(
        self, path: str, after: JsonValue | Model, label: Text, reads: Text | None = None
    ) -> FieldEdit:
        """Sets the field, or adds it to its dictionary."""
        after = after.model_dump(mode="json") if isinstance(after, Model) else after
        edit = FieldEdit(
            path=tuple(path.split(".")), step=ChangeKind.ADD, after=after, label=label, reads=reads
        )
        return (
            edit if (before := self.value(path)) is _MISSING else edit.but(step=ChangeKind.SET, before=before)
        )

    def removal(self, path: str, label: Text) -> FieldEdit:
        return FieldEdit(
            path=tuple(path.split(".")), step=ChangeKind.REMOVE, before=self.value(path), label=label
        )

    def edit(self, *edits: FieldEdit) -> Edit:
        return self.command(kind=self.kind, id=self.id, edits=edits)

    def adding(self, path: str, item: Model, label: Text) -> Edit:
        return self.edit(self.change(f"{path}.{new_id()}", item, label))

    # Widgets that save at once

    def binding(
        self, path: str, shown: object, edit: Callable[[Any], Sequence[FieldEdit]], labels: Iterable[str] = ()
    ) -> dict[str, Any]:
        """A widget's key and callback. It always shows the stored value, so a refused change is reverted."""
        slot = widget_key(f"field-{self.id}-{path}", labels)
        key = widget_showing(slot, shown)

        def save() -> None:
            with showing_refusals():
                self.client.do(self.edit(*edit(value_of(key))))

        return {"key": key, "on_change": save}

    def number(self, path: str, label: Text, *, default: int = 0, **style: Any) -> None:
        bound = self.binding(path, self.value(path, default), lambda value: [self.change(path, value, label)])
        scoped.number_input(plain_label(label), step=1, **bound, **{"value": value_of(bound["key"])} | style)

    def toggle(self, path: str, label: Text, **style: Any) -> None:
        bound = self.binding(path, self.value(path, False), lambda value: [self.change(path, value, label)])
        scoped.toggle(plain_label(label), value_of(bound["key"]), **bound, **style)

    def choice(
        self,
        path: str,
        label: Text,
        options: Mapping[Any, Text],
        *,
        default: Any = None,
        caption: Text | None = None,
        **style: Any,
    ) -> None:
        def edit(value: Any) -> list[FieldEdit]:
            return [self.change(path, value, label, None if options[value] == str(value) else options[value])]

        value, labels = self.value(path, default), unique_labels(options)
        bound = self.binding(
            path, next((option for option in options if option == value), None), edit, labels.values()
        )
        title = f"**{plain_label(label)}** · {plain_label(caption)}" if caption else plain_label(label)
        choice_widget(title, labels, **bound, **style)

    def scale(self, path: str, label: Text, values: Sequence[int], **style: Any) -> None:
        """Pills for a small number. A stored value outside `values` is offered too."""
        stored = self.value(path, values[0])
        options = {value: str(value) for value in sorted({*values, stored})}
        self.choice(path, label, options, default=values[0], **style)

    def flags(self, label: Text, flags: Mapping[str, Text], **style: Any) -> None:
        """Several true-or-false fields, by path, as one row of pills."""
        stored = [path for path in flags if self.value(path, False)]

        def edit(chosen: list[str]) -> list[FieldEdit]:
            return [self.change(path, path in chosen, flags[path]) for path in set(stored) ^ set(chosen)]

        labels = unique_labels(flags)
        bound = self.binding("flags", stored, edit, labels.values())
        choice_widget(plain_label(label), labels, many=True, **bound, **style)

    def remove_button(self, path: str, label: Text, *, named: bool = False) -> None:
        """With `named`, the button shows the item's name and not "Delete"."""
        button = command_button
        # A seat's own data is not journalled, so its removal cannot be undone.
        if self.kind is RecordKind.SEATS:
            warning = msg("bin.for_good", name=label)
            button = partial(confirmed_button, warning=warning, confirm=t("bin.for_good_sure"))
        button(
            self.client,
            plain_label(label) if named else t("button.delete"),
            lambda: self.edit(self.removal(path, label)),
            key=f"remove-{self.id}-{path}",
            icon=":material/close:",
        )

    # Text fields, saved with a button

    def texts(self, button: str, lines: Mapping[str, Text], areas: Mapping[str, Text], **style: Any) -> None:
        """A form that remembers its initial values, and sends only the fields that were changed."""
        labels = {**lines, **areas}
        key = f"texts-{self.id}-{'+'.join(labels)}"
        current = {path: self.value(path) for path in labels}
        with box(key=f"box-{key}"):
            if (initial := ui_state.get(key)) is None:
                scoped.button(
                    button, key=f"open-{key}", icon=":material/edit:", on_click=state_setter(**{key: current})
                )
                return
            if ui_state.pop(f"{key}-refused", False):
                # The user has been warned of the conflict and sees the other text: saving again overwrites
                # it.
                ui_state[f"{key}-told"] = current
            for path, label in lines.items():
                text_field(plain_label(label), key=f"{key}-{path}", default=initial[path])
            for path, label in areas.items():
                text_field(plain_label(label), key=f"{key}-{path}", default=initial[path], area=True, **style)
            save = partial(self._save_texts, key, labels)
            save_on_leaving(partial(save, ""))
            with row():
                tap_button(t("button.save"), save, key=key, type="primary")
                scoped.button(t("button.cancel"), key=f"close-{key}", on_click=clear_keys, args=(key,))

    def _save_texts(self, key: str, labels: Mapping[str, Text], command_id: str) -> None:
        if (initial := ui_state.get(key)) is None:
            return
        edits = [
            self.change(path, value_of(f"{key}-{path}"), label).but(
                before=ui_state.get(f"{key}-told", initial)[path]
            )
            for path, label in labels.items()
            if value_of(f"{key}-{path}") != initial[path]
        ]
        try:
            self.client.do(self.edit(*edits), command_id)
        except Refusal as refusal:
            ui_state[f"{key}-refused"] = refusal.code == "edited_meanwhile"
            raise
        clear_keys(key)


@dataclass(frozen=True)
class Fields(FieldWidgets):
    """Those of a campaign's record, as one seat sees it."""

    client: SeatClient

    @staticmethod
    def of(client: SeatClient, character: CharacterView) -> "Fields":
        return Fields(
            client, RecordKind.CHARACTERS, character.id, lambda: character.full.model_dump(mode="json")
        )

    @staticmethod
    def of_party(client: SeatClient) -> "Fields":
        return Fields(
            client, RecordKind.PARTIES, SINGLETON_ID, lambda: client.view.party.model_dump(mode="json")
        )

    @staticmethod
    def of_campaign(client: SeatClient) -> "Fields":
        def shown() -> dict[str, Any]:
            fields = "name", "settings", "bestiary", "encounters"
            return {field: to_jsonable_python(getattr(client.view, field)) for field in fields}

        return Fields(client, RecordKind.CAMPAIGNS, client.view.campaign_id, shown)


def is_being_edited(record: object) -> bool:
    return any(str(name).startswith(f"texts-{record}-") for name in ui_state)
