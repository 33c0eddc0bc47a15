"""A character's sheet, in any game."""

from markupsafe import Markup

from rules.actions.characters import RemoveCharacter, SetStatus
from rules.actions.foes import RevealFoe
from rules.core.phrase import msg
from rules.world.character import Role, Status
from tablee.campaign.commands.heroes import AssignHero
from tablee.campaign.seat_client import SeatClient
from tablee.campaign.views.campaign import CharacterView
from tablee.pictures.serving import picture_for
from tablee.server.startup import gate
from tablee.transfer.character_file import write_character_file
from tablee.ui.panels.characters.conditions import conditions
from tablee.ui.panels.characters.creation import budget_left, rule_violations
from tablee.ui.panels.characters.inventory import inventory, item_chips
from tablee.ui.panels.characters.printed_sheet import printable_sheet
from tablee.ui.panels.game_ui import game_ui
from tablee.ui.panels.portraits import portrait_button, portrait_editor, toggle_portrait_editor
from tablee.ui.session.language import plain_label, t
from tablee.ui.session.markup import chips, heading, show, tag
from tablee.ui.session.screen import key_scope
from tablee.ui.session.width import is_wide
from tablee.ui.widgets.buttons import command_button
from tablee.ui.widgets.character_cards import card, derived_values
from tablee.ui.widgets.controls import drawer, pick, row, tabs
from tablee.ui.widgets.downloads import save_button
from tablee.ui.widgets.fields import Fields
from tablee.ui.widgets.scoped import box
from tablee.ui.widgets.tappable import tappable


def sheet(client: SeatClient, character: CharacterView) -> None:
    ui, is_hero = game_ui(client), character.role is Role.HERO
    derived = derived_values(ui.derived(client, character))
    head = tag("div.with-portrait", portrait_button(character), card(character))
    tappable(
        tag("div.sheet-head", head, printable_sheet(client, character)),
        rule_violations(client, character) if is_hero else None,
        key="sheet-head",
        on_tap=lambda _: toggle_portrait_editor(character, "sheet"),
    )
    portrait_editor(client, character, "sheet")
    if not character.may_play:
        summary = client.view.game.summary(character.full, client.view.settings)
        show(derived, chips(summary), item_chips(character.full.items))
        return
    if is_wide():
        _whole_sheet(client, character, derived)
        return
    # The GM usually opens a sheet to change its state, not to roll.
    first = ("state", "rolls") if client.view.is_gm else ("rolls", "state")
    tab = tabs(*first, "bag", "notes", "edit", key="sheet-tab", prefix="sheet.tab")
    with box(key=f"sheet-{tab}-{character.id}"):
        # On the rolls tab, derived values go last, or they would push the odds off a phone's screen.
        show(None if tab == "rolls" else derived)
        _part(client, character, tab)
        show(derived if tab == "rolls" else None)


def _whole_sheet(client: SeatClient, character: CharacterView, derived: Markup) -> None:
    with row("sheet-bar"):
        show(derived)
        tab = tabs("play", "edit", key="whole-sheet-tab", prefix="whole_sheet")
    with box(key=f"sheet-{tab}-{character.id}"):
        if tab == "edit":
            _edit(client, character)
            return
        with box(key="whole-sheet"):
            for column in ("rolls",), ("state", "notes"), ("bag",):
                with box(), key_scope(column[0]):
                    for part in column:
                        heading(t(f"sheet.tab.{part}"))
                        _part(client, character, part)


def _part(client: SeatClient, character: CharacterView, part: str) -> None:
    match part:
        case "rolls":
            game_ui(client).rolls(client, character)
        case "state":
            game_ui(client).state(client, character)
            conditions(client, character)
        case "bag":
            inventory(client, character)
        case "notes":
            notes = character.full.notes
            show(tag("p.written", notes) if notes else tag("p.hint", t("sheet.no_notes")))
            Fields.of(client, character).texts(
                t("sheet.write"), {"name": msg("field.name")}, {"notes": msg("field.notes")}
            )
        case "edit":
            _edit(client, character)


def _edit(client: SeatClient, character: CharacterView) -> None:
    steps = game_ui(client).creation_steps(client) if character.role is Role.HERO else ()
    parts = {step.title: step.label for step in steps} | {"raw": t("sheet.every_value")}
    part = pick(t("nav.sections"), parts, key="edit-part")
    with box(key=f"edit-{part}"):
        for step in steps:
            if step.title == part:
                budget_left(client, character)
                step.draw(client, character)
        if part == "raw":
            game_ui(client).every_value(client, character)
    with drawer(t("sheet.manage"), key="manage", icon="manage_accounts") as is_open:
        if is_open:
            _manage(client, character)


def _character_file(client: SeatClient, character: CharacterView) -> bytes:
    portrait = picture_for(gate(), client.key, character.portrait) or b""
    return write_character_file(character.full, client.view.game.id, client.view.world, portrait)


def _manage(client: SeatClient, character: CharacterView) -> None:
    view = client.view
    if character.role is Role.HERO:
        heading(t("sheet.entrust"), 3)
        with row():
            for other in view.seats:
                if other.id != character.full.player and not (other.is_gm and character.player is None):
                    command_button(
                        client,
                        plain_label(other.name),
                        AssignHero(character=character.id, seat=other.id),
                        key=f"entrust-{character.id}-{other.id}",
                    )
        save_button(
            t("sheet.export"),
            f"{character.name}.tablee.json",
            lambda: _character_file(client, character),
            key=f"export-{character.id}",
        )
    if view.is_gm:
        if character.role is Role.HERO:
            Fields.of(client, character).toggle("excused", msg("field.excused"))
        with row():
            if character.hidden:
                command_button(
                    client, t("fight.reveal"), RevealFoe(foe=character.id), key=f"reveal-{character.id}"
                )
            for status in (Status.ACTIVE, Status.BENCHED, Status.DEAD):
                if status is not character.status:
                    command_button(
                        client,
                        t(f"sheet.make.{status}"),
                        SetStatus(character=character.id, status=status),
                        key=f"status-{character.id}-{status}",
                    )
            label = t("sheet.delete")
            action = RemoveCharacter(character=character.id)
            command_button(client, label, action, key=f"delete-{character.id}", icon=":material/delete:")
