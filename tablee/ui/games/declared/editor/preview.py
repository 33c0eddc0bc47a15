"""What stands beside the forms: a roll's odds and a sample sheet, in the draft's rules."""

from collections.abc import Iterator

from rules.core.phrase import Text, msg
from rules.core.refusal import Refusal
from rules.engine.facts import Check
from rules.games.declared.declaration import Declaration
from rules.games.declared.health import shown_gauges
from rules.games.declared.history import TablePath
from rules.games.declared.names import result_names, sheet_names
from rules.games.declared.ready_made import foes_of, heroes_of
from rules.games.declared.sheet import DeclaredSheet
from rules.games.declared.values import Values, values_of
from rules.world.character import Role, Template
from tablee.campaign.views.odds import odds_view
from tablee.campaign.views.trial import usual_odds
from tablee.ui.games.declared.editor.draft import Draft
from tablee.ui.games.declared.editor.ranges import range_warning
from tablee.ui.games.declared.sheet import overview
from tablee.ui.games.declared.wording import field_name, name_label
from tablee.ui.panels.roll_panel import odds_display
from tablee.ui.session.language import plain_label, t, translate
from tablee.ui.session.markup import hint, show, show_refusal, tag
from tablee.ui.widgets.character_cards import bar, chance_rows
from tablee.ui.widgets.controls import pick, row, switch, whole_number
from tablee.ui.widgets.scoped import box


def preview(draft: Draft, section: str) -> None:
    opened = draft.opened(section)
    hint(t("editor.preview.outdated" if draft.mistakes else "editor.preview.current"))
    with box():
        if opened[:1] in (("groups",), ("scores",)) and not draft.mistakes:
            show(range_warning(draft))
    parts = (_odds, _sample) if section in ("game", "rolls", "fight") else (_sample, _odds)
    for part in parts:
        with box(border=True, key=f"editor-card{part.__name__}"):
            part(draft, opened)


def _odds(draft: Draft, opened: TablePath) -> None:
    game = draft.game
    if not game.rolls:
        hint(t("editor.preview.no_roll"))
        return
    action = game.actions.get(opened[1]) if opened[:1] == ("actions",) else None
    wanted = action.roll if action else opened[1] if opened[:1] == ("rolls",) else None
    key = wanted if wanted in game.rolls else next(iter(game.rolls))
    rule, chart, given = game.rolls[key], box(), dict[str, int]()
    with row("grid-trial"):
        for name, default in rule.parameters.items():
            control = switch if isinstance(default, bool) else whole_number
            label = plain_label(rule.label(name))
            given[name] = control(label, key=f"editor-try-{key}-{name}-{default}", default=default)  # type: ignore[arg-type]
    option = rule.options.get(opened[3]) if opened[2:3] == ("options",) else None
    with chart:
        try:
            roll = rule.but(dice=rule.dice | (option.dice if option else {})).roll(given)
            odds_display(
                odds_view(Check(title=rule.name or field_name(key), roll=roll), is_gm=True), key="editor"
            )
        except Refusal as refusal:
            show_refusal(refusal)


def _sample(draft: Draft, opened: TablePath) -> None:
    try:
        values = _sample_values(draft.game, opened)
    except Refusal as refusal:
        show_refusal(refusal)
        return
    gauges = (bar(gauge, is_health=not n) for n, gauge in enumerate(shown_gauges(values).values()))
    usual = usual_odds(draft.client.view.game, draft.sound, values.character)
    chances = [(title, chance, 0) for title, chance in usual]
    show(
        tag("strong.name", values.character.name),
        tag("div.gauges", *gauges),
        overview(values),
        tag("h3", t("gm.chances")) if chances else None,
        chance_rows(chances),
    )


def _sample_values(game: Declaration, opened: TablePath) -> Values:
    """The hero or the foe that is open, or else one of the ready-made heroes."""
    heroes, role = heroes_of(game), Role.HERO
    with box():
        if opened[:1] == ("foes",) and opened[1] in game.foes:
            sample, role = foes_of(game)[opened[1]], Role.FOE
        elif opened[:1] == ("heroes",) and opened[1] in heroes:
            sample = heroes[opened[1]]
        elif heroes:
            sample = heroes[
                pick(
                    t("editor.preview.sample"),
                    {key: one.name for key, one in heroes.items()},
                    key="editor-sample",
                )
            ]
        else:
            sample = Template(name=t("editor.preview.sample"), sheet=DeclaredSheet())
    return values_of(sample.to_character("sample", translate(sample.name), role), game)


def formula_help(draft: Draft, opened: TablePath) -> None:
    """How a formula is written, and the names that it can use here."""
    names = [
        tag("li", tag("code", f"@{name}"), " ", tag("span.hint", label))
        for name, label in _names(draft.game, opened)
    ]
    lines = (
        tag("li", tag("code", t(f"editor.help.{one}.example")), " ", t(f"editor.help.{one}.meaning"))
        for one in ("sum", "dice", "test", "choice", "pool")
    )
    body = tag("ul.ruled", *lines), tag("h3", t("editor.help.names")), tag("ul.names", *names)
    show(tag("details.formula-help", tag("summary", t("editor.help.title")), *body, data_fold="formula-help"))


def _names(game: Declaration, opened: TablePath) -> Iterator[tuple[str, Text]]:
    action = game.actions.get(opened[1]) if opened[:1] == ("actions",) else None
    roll = game.rolls.get((action.roll or "") if action else opened[1] if opened[:1] == ("rolls",) else "")
    groups = [key for key in (action.choose if action else roll.choose if roll else ()) if key in game.groups]
    names = [name for key in groups for name in (key, f"{key}.linked")]
    if roll and not action:
        yield from ((name, roll.label(name)) for name in (*roll.parameters, *roll.dice))
    names += [*sorted(result_names(roll)), *sorted(sheet_names(game))]
    yield from ((name, name_label(game, name, roll)) for name in names)
    if action:
        yield "target.…", msg("editor.help.target")
        yield from ((name, name_label(game, name)) for name in ("blow.hit", "blow.damage"))
