"""Forms to choose or create a foe, and to edit the campaign's bestiary."""

from collections.abc import Callable

from rules.world.character import Role, Template
from tablee.campaign.seat_client import SeatClient
from tablee.records.ids import new_id
from tablee.ui.panels.game_ui import game_ui
from tablee.ui.panels.portraits import bestiary_portrait
from tablee.ui.panels.sheet_on_paper import print_foe
from tablee.ui.session.language import t, translate
from tablee.ui.session.markup import chips, hint, show
from tablee.ui.widgets.buttons import command_button, value_of
from tablee.ui.widgets.controls import pick_from_list, row, text_field
from tablee.ui.widgets.fields import Fields
from tablee.ui.widgets.forms import form_key
from tablee.ui.widgets.scoped import box

_NEW = ""


def _pick_entry(client: SeatClient, key: str) -> str:
    names = {id_: foe.name for id_, foe in client.view.bestiary.items()}
    return pick_from_list(t("bestiary.foe"), {**names, _NEW: t("bestiary.new")}, key=f"foe-{key}")


def _foe_form(client: SeatClient, key: str, start: Template | None) -> Callable[[], Template]:
    text_field(t("field.name"), key=f"{key}-called", default=translate(start.name) if start else "")
    read = game_ui(client).foe_form(client, key, start)
    notes = f"{key}-written"
    text_field(t("field.notes"), key=notes, default=start.notes if start else "", area=True, height=68)

    def template() -> Template:
        typed_name = value_of(f"{key}-called")
        name = start.name if start and translate(start.name) == typed_name else typed_name
        return Template.model_validate(
            {**dict(start or {}), **read(), "name": name, "notes": value_of(notes)}
        )

    return template


def foe_choice(client: SeatClient, key: str) -> Callable[[], Template]:
    """Lets the GM pick a bestiary entry or type a new foe. Returns a function that gives the foe."""
    view, entry = client.view, _pick_entry(client, key)
    with box():
        if entry == _NEW:
            return _foe_form(client, f"new-{key}", None)
        foe = view.bestiary[entry]
        show(chips(view.game.summary(foe.to_character(entry, translate(foe.name), Role.FOE), view.settings)))
        return lambda: foe


def bestiary_editor(client: SeatClient) -> None:
    hint(t("editor.bestiary.own" if game_ui(client).has_editor else "rules.bestiary"))
    fields, entry = Fields.of_campaign(client), _pick_entry(client, "edited")
    stored = client.view.bestiary.get(entry)
    with box():
        if stored:
            bestiary_portrait(client, entry)
    # A new portrait must not reset what is being typed.
    version = stored.but(portrait="") if stored else len(client.view.bestiary)
    template = _foe_form(client, form_key(f"entry-{entry}", version), stored)
    with row():
        command_button(
            client,
            t("button.save"),
            lambda: fields.edit(fields.change(f"bestiary.{entry or new_id()}", template(), template().name)),
            key="save-foe",
            type="primary",
        )
        if entry:
            fields.remove_button(f"bestiary.{entry}", client.view.bestiary[entry].name)
    if stored:
        print_foe(client, stored)
