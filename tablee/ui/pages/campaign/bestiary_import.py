"""The bestiary import form and its preview. Parsing is in `tablee/transfer/bestiary/`."""

from markupsafe import Markup

from rules.core.phrase import Text, msg
from rules.core.refusal import Refusal
from rules.world.character import Role, Template
from tablee.campaign.commands.bestiary import ImportFoes, matching_entries, merged_entry
from tablee.campaign.seat_client import SeatClient
from tablee.campaign.views.campaign import CampaignView
from tablee.transfer.bestiary.reader import Bestiary, foe_columns, open_bestiary, read_bestiary
from tablee.transfer.spreadsheets.column_matching import NAME
from tablee.ui.session.language import t, translate
from tablee.ui.session.markup import chips, hint, tag
from tablee.ui.session.width import is_wide
from tablee.ui.widgets.controls import drawer
from tablee.ui.widgets.import_form import (
    cached_parser,
    column_pickers,
    import_button,
    show_errors,
    show_preview,
    source_input,
)

_TOPIC = "foes"

_open_cached = cached_parser(open_bestiary)


def bestiary_import(client: SeatClient) -> None:
    with drawer(t("imports.bestiary"), key="import-foes", icon="upload", expanded=is_wide()) as is_open:
        if is_open:
            hint(t("imports.foes.how"))
            if (source := source_input(_TOPIC, "json", "md")) is not None:
                bestiary_file = _read(client.view, source)
                if bestiary_file.errors:
                    show_errors(bestiary_file.errors)
                else:
                    _preview(client, bestiary_file)


def _read(view: CampaignView, source: bytes | str) -> Bestiary:
    columns = foe_columns(view.game.id, view.settings)
    options = {meaning: columns.label(meaning) for meaning in columns.meanings}
    try:
        table, guessed = _open_cached(source, view.game.id, view.settings)
        meanings = column_pickers(table, guessed, options, needed=NAME)
        return read_bestiary(table, meanings, view.game.id, view.settings)
    except Refusal as refusal:
        return Bestiary([], [], [refusal])


def _preview(client: SeatClient, bestiary_file: Bestiary) -> None:
    bestiary = client.view.bestiary
    replaced = {name: bestiary[id_] for name, id_ in matching_entries(bestiary_file.foes, bestiary).items()}
    show_preview(
        [_card(client.view, foe, replaced.get(foe.name)) for foe in bestiary_file.foes],
        [*bestiary_file.notices, *([msg("imports.replaced", count=len(replaced))] if replaced else [])],
    )
    label = t("imports.do", count=len(bestiary_file.foes))
    import_button(client, _TOPIC, label, lambda: ImportFoes(foes=tuple(bestiary_file.foes)))


def _card(view: CampaignView, foe: Template, entry: Template | None) -> Markup:
    """Previews the foe after the import. `entry` is the existing foe of that name, if any."""
    after = merged_entry(entry, foe) if entry else foe
    scores = _scores(view, after)
    changed = tuple(one for one in _scores(view, entry) if one not in scores) if entry else ()
    columns = foe_columns(view.game.id, view.settings)
    abilities = [
        f"{translate(columns.label(field))} {columns.value(foe.sheet, field)}"
        for field in columns.abilities
        if field in foe.sheet.model_fields_set
    ]
    lost_notes = entry.notes if entry and entry.notes not in after.notes else ""
    return tag(
        "div.card",
        tag("strong.name", translate(after.name)),
        chips(scores),
        chips(abilities) if abilities else None,
        tag("p.hint.written", after.notes) if after.notes else None,
        chips([t("imports.replaces")], "state") if entry else None,
        tag("p.hint", msg("imports.before", scores=changed)) if changed else None,
        tag("p.hint.written", msg("imports.notes_replaced", text=lost_notes)) if lost_notes else None,
    )


def _scores(view: CampaignView, foe: Template) -> list[Text]:
    name = translate(foe.name)
    return view.game.summary(foe.to_character(name, name, Role.FOE), view.settings)
