"""The form for a foe or an NPC."""

from collections.abc import Callable
from typing import Any

from rules.games.declared.declaration import ListKind
from rules.games.declared.ready_made import items_of
from rules.games.declared.sheet import DeclaredSheet
from rules.games.declared.values import Values
from rules.world.character import Role, Template
from tablee.campaign.seat_client import SeatClient
from tablee.ui.games.declared.settings import declaration
from tablee.ui.games.declared.sheet import fixed_amount, fixed_label, shown_derived
from tablee.ui.session.language import plain_label, t
from tablee.ui.session.state import ui_state
from tablee.ui.widgets.controls import drawer, optional_number, pick_many, row, text_field


def foe_form(client: SeatClient, key: str, start: Template | None) -> Callable[[], dict[str, Any]]:
    """What is left empty follows the game's formulas."""
    game, foe = declaration(client), start or Template(name="?", sheet=DeclaredSheet())
    values = Values(foe.to_character("", "?", Role.FOE), game)
    sheet, figures = values.sheet, [*game.gauges, *shown_derived(game)]
    lists = {
        name: one for name, one in game.lists.items() if one.entries and one.kind is not ListKind.CONDITION
    }
    with row(f"grid-{key}"):
        for name in figures:
            label, usual = (
                fixed_label(game, name),
                values.text(f"{name}.max" if name in game.gauges else name),
            )
            text_field(
                plain_label(label), key=f"{key}-{name}", default=sheet.fixed.get(name, ""), placeholder=usual
            )
    with drawer(
        t("own.foe_details"), key=f"details-{key}", icon="tune", expanded=not game.derived
    ) as is_open:
        if is_open:
            with row(f"grid-scores-{key}"):
                for name in game.scores:
                    label, given = values.label(name), sheet.scores.get(name)
                    optional_number(
                        plain_label(label), key=f"{key}-{name}", default=given, placeholder=values.text(name)
                    )
            for name, rule in lists.items():
                entries = {one: entry.label(one) for one, entry in rule.entries.items()}
                pick_many(
                    plain_label(rule.label(name)), entries, key=f"{key}-{name}", default=values.owned(name)
                )

    def read() -> dict[str, Any]:
        scores = sheet.scores | {
            name: ui_state.get(f"{key}-{name}", sheet.scores.get(name)) for name in game.scores
        }
        typed = {name: ui_state[f"{key}-{name}"] for name in figures}
        fixed = {name: amount for name, amount in sheet.fixed.items() if name not in typed}
        fixed |= {name: fixed_amount(game, name, text) for name, text in typed.items() if text.strip()}
        had = {name: ui_state.get(f"{key}-{name}", values.owned(name)) for name in lists}
        dropped = {f"{name}.{one}" for name in lists for one in values.owned(name) if one not in had[name]}
        added = {name: [one for one in had[name] if one not in values.owned(name)] for name in lists}
        changes = {
            "scores": {name: score for name, score in scores.items() if score is not None},
            "fixed": fixed,
            "picks": sheet.picks
            | {
                name: had[name]
                for name, one in lists.items()
                if one.kind is ListKind.CHOICE and (had[name] or name in sheet.picks)
            },
        }
        items = {id_: item for id_, item in foe.items.items() if item.key not in dropped}
        return {
            "sheet": DeclaredSheet.model_validate(dict(sheet) | changes),
            "items": items | items_of(game, added),
        }

    return read
