"""A sheet's values, as an overview, as the party's columns and as fields to edit."""

from collections.abc import Iterable, Iterator

from markupsafe import Markup

from rules.core.phrase import Text, msg
from rules.core.refusal import Refusal
from rules.dice.parameters import quoted
from rules.games.declared.amounts import Amount
from rules.games.declared.declaration import Declaration, ListKind
from rules.games.declared.dependencies import names_with_dice
from rules.games.declared.values import Values
from rules.world.character import Derived, derive
from tablee.campaign.commands.editing import FieldEdit
from tablee.campaign.seat_client import SeatClient
from tablee.campaign.views.campaign import CharacterView
from tablee.ui.games.declared.creation import entry_choice, texts
from tablee.ui.games.declared.settings import sheet_values
from tablee.ui.panels.game_ui import MainScores
from tablee.ui.session.language import plain_label, t
from tablee.ui.session.markup import chips, hint, tag
from tablee.ui.widgets import scoped
from tablee.ui.widgets.controls import row
from tablee.ui.widgets.fields import Fields

_MOST_COLUMNS = 6


def score_sections(game: Declaration) -> Iterator[tuple[Text, list[str]]]:
    """Each group with its scores, then the scores that are in none."""
    sections: list[tuple[Text, list[str]]] = [
        (group.label(key), list(game.scores_of(key))) for key, group in game.groups.items()
    ]
    sections.append((msg("own.step.scores"), [key for key, score in game.scores.items() if not score.group]))
    return (section for section in sections if section[1])


def shown_derived(game: Declaration) -> list[str]:
    return [key for key, one in game.derived.items() if one.shown]


def progress(values: Values) -> list[tuple[Text, str]]:
    level = [(msg("declared.field.level"), str(values.sheet.level))] * (values.game.advancement.levels > 1)
    return [*level, (msg("declared.field.xp"), str(values["xp"]))] if values.character.is_hero else []


def overview(values: Values) -> Markup:
    def cells(pairs: Iterable[tuple[Text, str]]) -> Markup:
        return tag(
            "ul.own-cells", *(tag("li", tag("strong", value), tag("span", name)) for name, value in pairs)
        )

    def named(keys: Iterable[str]) -> list[tuple[Text, str]]:
        return [(values.label(key), values.text(key)) for key in keys]

    game, parts = values.game, list[Markup | None]()
    for title, keys in score_sections(game):
        parts += [tag("h3", title), cells(named(keys))]
    if figures := [*named(shown_derived(game)), *progress(values)]:
        parts += [tag("h3", t("own.derived")), cells(figures)]
    for key in game.lists_of(ListKind.CHOICE):
        if entries := values.entries(key):
            parts += [tag("h3", values.label(key)), chips(one.label(name) for name, one in entries.items())]
    for key, rule in game.texts.items():
        if text := values.sheet.texts.get(key):
            parts += [tag("h3", rule.label(key)), tag("p.written", text)]
    return tag("div.own-sheet", *parts)


def derived(values: Values) -> Iterator[Derived]:
    """Those that are numbers. The overview has the dice too."""
    for key in shown_derived(values.game):
        if (total := values.number(key)) is not None:
            modifiers = list(values.modifiers(key))
            base = total - sum(amount for _, amount in modifiers)
            yield derive(values.label(key), (msg("derived.base"), base), *modifiers)


def defence_key(game: Declaration) -> str | None:
    """The first score or derived value that an attack reads on its target."""
    attacks = (action for action in game.actions.values() if action.is_attack)
    formulas = (
        formula
        for action in attacks
        for use in (action.sheet, *(defence.sheet for defence in action.defences.values()))
        for formula in use.values()
    )
    read = (name.removeprefix("target.") for one in formulas for name in one.names if "target." in name)
    return next((name for name in read if name in game.derived or name in game.scores), None)


def main_scores(values: Values) -> MainScores:
    defence = defence_key(values.game)
    first = next((keys for _, keys in score_sections(values.game)), [])
    others = [key for key in first if key != defence][:_MOST_COLUMNS]
    return MainScores(
        (values.label(defence), values.text(defence)) if defence else None,
        [(values.label(key), values.text(key)) for key in others],
    )


def every_value(client: SeatClient, character: CharacterView) -> None:
    values, fields = sheet_values(client, character), Fields.of(client, character)
    game = values.game
    with row("grid-every-score"):
        for key in game.scores:
            fields.number(f"sheet.scores.{key}", values.label(key), default=values.base(key))
        for key in values.sheet.raised.keys() & game.scores.keys():
            fields.number(f"sheet.raised.{key}", msg("own.raised", name=values.label(key)))
        fields.number("sheet.level", msg("declared.field.level"))
        if character.full.is_hero:
            fields.number("sheet.xp", msg("own.xp_earned"))
            fields.number("sheet.xp_spent", msg("own.xp_spent"))
    if game.gauges or game.derived:
        hint(t("own.fixed_hint"))
    with row("grid-every-fixed"):
        for key in (*game.gauges, *game.derived):
            _fixed_field(fields, values, key)
    if not character.full.is_hero:
        for key in game.lists_of(ListKind.CHOICE):
            entry_choice(key, client, character)
        texts(client, character)


def _fixed_field(fields: Fields, values: Values, key: str) -> None:
    path, label = f"sheet.fixed.{key}", fixed_label(values.game, key)
    fixed = fields.value(path, "")

    def edit(typed: str) -> list[FieldEdit]:
        if typed.strip():
            return [fields.change(path, str(fixed_amount(values.game, key, typed)), label)]
        return [fields.removal(path, label)] if fixed else []

    usual = values.text(f"{key}.max" if key in values.game.gauges else key)
    scoped.text_input(plain_label(label), fixed, placeholder=usual, **fields.binding(path, fixed, edit))


def fixed_label(game: Declaration, key: str) -> Text:
    return (
        msg("own.maximum", name=game.gauges[key].label(key))
        if key in game.gauges
        else game.derived[key].label(key)
    )


def fixed_amount(game: Declaration, key: str, typed: str) -> Amount:
    """What may replace a formula on one sheet: a number or, where the game expects them, dice."""
    amount = Amount(typed.strip())
    if amount.names or (amount.throws and key not in names_with_dice(game)):
        message = "{label}: '{value}' does not fit here. Give a whole number."
        raise Refusal("declared.bad_fixed", message, label=fixed_label(game, key), value=quoted(typed))
    return amount
