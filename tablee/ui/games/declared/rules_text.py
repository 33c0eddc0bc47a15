"""The rules page of a declared game: the author's own text, then all that the file declares."""

from collections.abc import Iterable, Iterator, Mapping

from markupsafe import Markup

from rules.core.phrase import Text, msg
from rules.games.declared.declaration import (
    ActionRule,
    Declaration,
    Effect,
    End,
    GameRoll,
    ListKind,
    RollOption,
    Subject,
    Users,
)
from rules.games.declared.values import displayed
from tablee.text.markdown import markdown_html
from tablee.ui.games.declared.wording import entry_traits, field_name, name_label, readable
from tablee.ui.panels.game_ui import RulePassage
from tablee.ui.session.language import t, translate
from tablee.ui.session.markup import chips, tag

_Row = tuple[Text, Text | None]


def written_rules(game: Declaration) -> Iterator[RulePassage]:
    about, reading = tag("p.hint.written", game.description), tag("p.hint", t("own.rules.reading"))
    yield RulePassage(
        "", translate(game.name), tag("div", about, markdown_html(translate(game.rules)), reading)
    )
    for key, roll in game.rolls.items():
        yield _passage("rolls", _roll_name(game, key), roll.description, _roll(game, roll))
    for key, action in game.actions.items():
        yield _passage("actions", action.label(key), action.description, _action(game, action))
    yield from _sheet(game)
    yield from _lists(game)
    if fight := game.fight:
        rows: list[_Row] = [
            (_label("order"), msg(f"editor.choice.{fight.order}")),
            *_formulas(game, fight, initiative="0", actions="1", armour="0"),
            (_label("gauge"), fight.gauge and name_label(game, fight.gauge)),
            (_label("dying"), fight.dying and game.playable[fight.dying].label(fight.dying)),
        ]
        yield _passage("play", _label("fight"), "", rows)
    growth = game.advancement
    if growth.levels > 1:
        rows = [(_label("levels"), str(growth.levels)), *_formulas(game, growth, next_level="")]
        yield _passage(
            "play", _label("advancement"), "", [*rows, (_label("gains"), _each(game, growth.gains))]
        )


def _label(name: str) -> Text:
    return msg(f"own.rules.{name}")


def _passage(part: str, title: Text, description: Text, rows: Iterable[_Row], *more: Markup) -> RulePassage:
    lines = (tag("li.pair", tag("span.hint", label), " ", tag("span", text)) for label, text in rows if text)
    body = tag("div", markdown_html(translate(description)), tag("ul.ruled", *lines, *more))
    return RulePassage(t(f"own.rules.part.{part}"), translate(title), body)


def _formulas(game: Declaration, rule: object, roll: GameRoll | None = None, **usual: str) -> Iterator[_Row]:
    """A row for each of these fields, unless it has its usual value."""
    for field, default in usual.items():
        if (formula := getattr(rule, field)) and formula != default:
            yield _label(field), readable(game, formula, roll)


def _each(game: Declaration, amounts: Mapping[str, str], roll: GameRoll | None = None) -> str:
    def one(key: str, amount: str) -> str:
        text = readable(game, amount, roll)
        return t(
            "own.rules.amount", name=name_label(game, key), value=text if amount.isalnum() else f"({text})"
        )

    return ", ".join(one(key, amount) for key, amount in amounts.items())


def _filled(game: Declaration, sheet: Mapping[str, str], roll: GameRoll) -> Iterator[_Row]:
    return ((roll.label(key), readable(game, formula, roll)) for key, formula in sheet.items())


def _chosen(game: Declaration, tables: Iterable[str]) -> _Row:
    return _label("choose"), ", ".join(translate(name_label(game, key)) for key in tables)


def _roll(game: Declaration, roll: GameRoll) -> Iterator[_Row]:
    def own(formula: str) -> str:
        return readable(game, formula, roll, is_own=True)

    yield _chosen(game, roll.choose)
    yield from ((roll.label(key), own(throw)) for key, throw in roll.dice.items())
    yield from _filled(game, roll.sheet, roll)
    if roll.difficulty and roll.difficulty not in roll.sheet:
        yield roll.label(roll.difficulty), t("own.rules.usually", count=int(roll.parameters[roll.difficulty]))
    yield roll.labels.get("value") or _label("value"), own(roll.value)
    yield from ((roll.label(key), own(formula)) for key, formula in (roll.events | roll.counts).items())
    yield from ((option.label(key), _option(game, option, roll)) for key, option in roll.options.items())
    yield from _effects(game, roll.effects, roll)


def _sentence(rows: Iterable[_Row]) -> str:
    return " · ".join(t("own.rules.pair", name=label, value=text) for label, text in rows if text)


def _option(game: Declaration, option: RollOption, roll: GameRoll) -> str:
    rows: list[_Row] = [
        (_label("cost"), _each(game, option.cost, roll)),
        *((roll.label(key), f"+ {readable(game, more, roll)}") for key, more in option.add.items()),
        *((roll.label(key), readable(game, dice, roll, is_own=True)) for key, dice in option.dice.items()),
        *_formulas(game, option, roll, keep="0", when="", forced="0"),
        (_label("times"), str(option.most) if option.most > 1 else None),
    ]
    parts = t(f"editor.choice.{option.timing}"), _sentence(rows), translate(option.description)
    return " · ".join(filter(None, parts))


def _effects(game: Declaration, effects: Mapping[str, Effect], roll: GameRoll | None) -> Iterator[_Row]:
    conditions = {
        key: one for rule in game.lists_of(ListKind.CONDITION).values() for key, one in rule.entries.items()
    }
    for effect in effects.values():
        given, ended = (key and conditions[key].label(key) for key in (effect.condition, effect.cures))
        rows: list[_Row] = [
            (_label("harm"), _each(game, effect.harm, roll)),
            (_label("restore"), _each(game, effect.restore, roll)),
            (_label("condition"), given),
            (_label("rounds"), str(effect.rounds) if effect.rounds else None),
            (_label("cures"), ended),
            (msg("declared.field.xp"), f"+{effect.xp}" if effect.xp else None),
            (_label("roll"), effect.roll and game.playable[effect.roll].label(effect.roll)),
        ]
        test = (
            "" if effect.when == "1" else f"{t('own.rules.if', formula=readable(game, effect.when, roll))} → "
        )
        yield _label("on_target" if effect.on is Subject.TARGET else "effect"), test + _sentence(rows)


def _roll_name(game: Declaration, key: str) -> Text:
    return game.rolls[key].name or field_name(key)


def _action(game: Declaration, action: ActionRule) -> Iterator[_Row]:
    roll = game.rolls.get(action.roll or "")
    yield _label("by"), None if action.by is Users.ALL else msg(f"editor.choice.{action.by}")
    yield from _formulas(game, action, when="1")
    yield _chosen(game, action.choose)
    yield _label("cost"), _each(game, action.cost)
    yield _label("item"), _label("consumed") if action.consumes else None
    if roll and action.roll:
        yield _label("roll"), _roll_name(game, action.roll)
        yield from _filled(game, action.sheet, roll)
    for key, defence in action.defences.items():
        rows = [
            (_label("roll"), _roll_name(game, defence.roll)),
            *_filled(game, defence.sheet, game.rolls[defence.roll]),
        ]
        yield (
            msg("own.rules.defence", name=defence.label(key)),
            _sentence([*rows, *_formulas(game, defence, roll, when="1")]),
        )
    yield from _formulas(game, action, roll, hit="", damage="")
    yield _label("armour"), _label("pierced") if action.pierces else None
    yield from _formulas(game, action, roll, loss="")
    yield from _effects(game, action.effects, roll)


def _sheet(game: Declaration) -> Iterator[RulePassage]:
    def score(key: str) -> Markup:
        rule = game.scores[key]
        about = [translate(rule.description), _sentence(_formulas(game, rule, start="", dice="", linked="0"))]
        return tag(
            "li", tag("strong", rule.label(key)), " ", tag("span.hint", " · ".join(filter(None, about)))
        )

    for key, group in game.groups.items():
        low, high = (displayed(one, group.display) for one in (group.min, group.max))
        rows: list[_Row] = [
            (_label("range"), t("own.chosen.range", low=low, high=high)),
            (_label("array"), ", ".join(displayed(one, group.display) for one in group.array)),
            *_formulas(game, group, start="0", dice="", points="", cost="1", cap="", xp=""),
        ]
        yield _passage("sheet", group.label(key), group.description, rows, *map(score, game.scores_of(key)))
    if loose := [key for key, one in game.scores.items() if not one.group]:
        yield _passage("sheet", msg("own.step.scores"), "", [], *map(score, loose))
    if game.derived:
        rows = [
            (
                one.label(key),
                " · ".join(filter(None, (readable(game, one.formula), translate(one.description)))),
            )
            for key, one in game.derived.items()
        ]
        yield _passage("sheet", msg("own.derived"), "", rows)
    for key, gauge in game.gauges.items():
        end = game.end_of(key)
        rows = [
            *_formulas(game, gauge, max="", start="", night="", scene=""),
            (_label("harm"), _label("fills") if gauge.rises else None),
            (_label("end"), None if end is End.NOTHING else msg(f"editor.choice.{end}")),
            (_label("overflow"), gauge.overflow and name_label(game, gauge.overflow)),
            *_effects(game, gauge.effects, None),
        ]
        yield _passage("sheet", gauge.label(key), gauge.description, rows)
    if game.texts:
        written = (
            tag("li", tag("strong", one.label(key)), " ", tag("span.hint", one.description))
            for key, one in game.texts.items()
        )
        yield _passage("sheet", msg("own.step.texts"), "", [], *written)


def _lists(game: Declaration) -> Iterator[RulePassage]:
    for key, rule in game.lists.items():
        entries = (
            tag(
                "li",
                tag("strong", entry.label(name)),
                " ",
                tag("span.hint.written", entry.description),
                chips(entry_traits(game, key, name)),
            )
            for name, entry in rule.entries.items()
        )
        yield _passage(
            "lists", rule.label(key), rule.description, _formulas(game, rule, most="", xp=""), *entries
        )
