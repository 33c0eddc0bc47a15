"""House rules and lists: displayed on the rules page, and edited on the campaign page."""

from typing import get_args, get_origin

import streamlit as st

from rules.core.model import Model
from rules.core.phrase import Text, msg
from rules.core.shipped import SHIPPED
from rules.world.world import Settings
from tablee.campaign.commands.editing import Edit
from tablee.campaign.seat_client import SeatClient
from tablee.records.ids import new_id
from tablee.ui.session.game_look import game_look, grouped
from tablee.ui.session.language import daggers_in_full, t, translator
from tablee.ui.session.markup import heading, hint, show, tag
from tablee.ui.widgets.buttons import command_button
from tablee.ui.widgets.controls import pick, pick_from_list, row
from tablee.ui.widgets.fields import Fields, FieldWidgets
from tablee.ui.widgets.forms import FieldSpec, bound_fields, draft_form, field_specs, form_key
from tablee.ui.widgets.scoped import box

_NEW = ""


def _by_heading(system: str, settings: Settings) -> dict[str, list[FieldSpec]]:
    specs = {spec.name: spec for spec in field_specs(type(settings), system, settings)}
    groups = grouped(specs, game_look(system).house_rules, rest="other")
    return {group: [specs[name] for name in names] for group, names in groups.items()}


@daggers_in_full()
def rules_summary(system: str) -> None:
    st.markdown((SHIPPED / system / f"rules.{translator().language}.md").read_text(encoding="utf-8"))
    heading(t("rules.bestiary_title"), 3)
    st.markdown(t("rules.bestiary"))


@daggers_in_full()
def defaults_table(system: str, settings: Settings) -> None:
    def value(slot: FieldSpec) -> Text | int:
        current = getattr(settings, slot.name)
        if slot.kind is bool:
            return msg("button.yes" if current else "button.no")
        return slot.options.get(current, current)

    heading(t("rules.settings"))
    hint(t("rules.dagger"))
    cards = []
    for group, slots in _by_heading(system, settings).items():
        rows = (tag("li.spread", tag("span", slot.label), tag("strong", value(slot))) for slot in slots)
        cards.append(tag("section.card.settings", tag("h3", t(f"heading.{group}")), tag("ul.ruled", *rows)))
    show(*cards)


def house_rules_editor(client: SeatClient) -> None:
    house_rules_form(Fields.of_campaign(client), client.view.game.id, client.view.settings)


@daggers_in_full()
def house_rules_form(fields: FieldWidgets, system: str, settings: Settings) -> None:
    hint(t("rules.dagger"))
    with box(key="house-rules"):
        for group, specs in _by_heading(system, settings).items():
            with box(border=True, key=f"house-rules-{group}"):
                heading(t(f"heading.{group}"), 3)
                bound_fields(fields, "settings", specs)


def lists_of(settings: Settings) -> dict[str, type[Model]]:
    """A list is a setting that maps keys to models, each with a `name`."""
    types = {name: field.annotation for name, field in type(settings).model_fields.items()}
    entries = {name: get_args(type_)[1] for name, type_ in types.items() if get_origin(type_) is dict}
    return {name: entry for name, entry in entries.items() if issubclass(entry, Model)}


def list_editor(client: SeatClient) -> None:
    list_form(Fields.of_campaign(client), client.view.game.id, client.view.settings)


@daggers_in_full()
def list_form(fields: FieldWidgets, system: str, settings: Settings) -> None:
    hint(t("rules.dagger"))
    lists = lists_of(settings)
    name = pick(t("campaign.tab.lists"), {name: msg(f"{system}.field.{name}") for name in lists}, key="list")
    entries = getattr(settings, name)
    options = {**{key: entry.name for key, entry in entries.items()}, _NEW: t("campaign.new_entry")}
    key = pick_from_list(t("campaign.entry"), options, key=f"entry-{name}")
    read = draft_form(
        lists[name],
        system,
        key=form_key(f"list-{name}-{key}", entries.get(key) or len(entries)),
        start=entries.get(key),
        settings=settings,
    )

    def saved() -> Edit:
        values = read()
        return fields.edit(
            fields.change(
                f"settings.{name}.{key or new_id()}", lists[name].model_validate(values), values["name"]
            )
        )

    with row():
        command_button(fields.client, t("button.save"), saved, key="save-entry", type="primary")
        if key:
            fields.remove_button(f"settings.{name}.{key}", entries[key].name)
