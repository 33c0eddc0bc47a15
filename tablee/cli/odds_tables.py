"""What `tablee odds` and `tablee roll` print for people."""

from collections.abc import Mapping

from rich.console import Console
from rich.padding import Padding
from rich.table import Column, Table
from rich.text import Text

from rules import Odds, Result
from rules.dice import display
from rules.dice.notation.expression import Expression
from rules.dice.parameters import Parameter, ParameterKind
from rules.dice.roll import Roll, RollKind, spelt_arguments
from rules.dice.throws import Die, Mark
from tablee.cli.refusals import printable

BAR_WIDTH = 36
_DIE_FORMS = {Mark.PLAIN: ("{}", ""), Mark.HIT: ("{}*", "bold green"), Mark.DROPPED: ("({})", "dim")}
_MARK_LEGENDS = {Mark.HIT: "* a success", Mark.DROPPED: "( ) does not count"}


def print_odds(name: str, roll: Roll, odds: Odds) -> None:
    console = _console()
    console.print(_heading(name, roll), style="bold")
    summary = Table.grid(padding=(0, 2))
    for event, chance in odds.events.items():
        summary.add_row(event, display.chance_in_words(chance))
    summary.add_row("mean", f"{odds.mean:.2f}")
    console.print(summary, "")

    solid, light = ("#", "-") if console.options.ascii_only else ("█", "░")
    rows = display.rows(odds)
    scale = BAR_WIDTH / max(row.chance for row in rows)
    figures = (Column(heading, justify="right", no_wrap=True) for heading in ("value", "chance", "at least"))
    legend = f"{solid} {next(iter(odds.events))}" if odds.marked else ""
    table = Table(*figures, Column(legend, no_wrap=True), box=None, pad_edge=False)
    for row in rows:
        length, marked = round(row.chance * scale), round(row.marked * scale)
        bar = Text.assemble((solid * marked, "green"), (light if odds.events else solid) * (length - marked))
        table.add_row(row.values, display.percent(row.chance), display.percent(row.at_least), bar)
    console.print(table)


def print_result(name: str, roll: Roll, result: Result) -> None:
    console = _console()
    console.print(_heading(name, roll), style="bold")
    table = Table.grid(padding=(0, 2))
    for role, dice in display.dice_by_role(result.dice):
        table.add_row(printable(role), Text(" ").join(map(_die_text, dice)))
    marks = {die.mark for die in result.dice}
    if legends := [legend for mark, legend in _MARK_LEGENDS.items() if mark in marks]:
        table.add_row("", ", ".join(legends), style="dim")
    table.add_row("value", str(result.value), style="bold")
    table.add_row("events", ", ".join(sorted(result.events)) or "none")
    console.print(table)


def print_summary(systems: Mapping[str, Mapping[str, RollKind]]) -> None:
    table = Table("system", "roll", "parameters, with their defaults", box=None, pad_edge=False)
    for system, rolls in systems.items():
        for place, (name, kind) in enumerate(rolls.items()):
            table.add_row("" if place else system, name, " ".join(map(_usage, kind.parameters.values())))
    hint = "'tablee odds SYSTEM' explains the parameters. Try: tablee odds dice 4d6kh3 target=15"
    _console().print(table, "", hint, sep="\n")


def print_parameters(system: str, rolls: Mapping[str, RollKind]) -> None:
    console = _console()
    for name, kind in rolls.items():
        parameters = kind.parameters.values()
        table = Table.grid(Column(no_wrap=True), padding=(0, 2))
        for parameter in parameters:
            table.add_row(_usage(parameter), _range(parameter), printable(parameter.description))
        example = " ".join(f"{one.name}={one.typical}" for one in parameters if one.required)
        console.print(
            Text.assemble((f"{system} {name}", "bold"), f": {printable(kind.description)}"),
            Padding(table, (0, 2)),
        )
        console.print(f"  Events: {', '.join(kind.events) or 'none'}")
        console.print(f"  Try: tablee odds {system} {name} {example}\n", soft_wrap=True)


def _console() -> Console:
    return Console(markup=False, emoji=False, highlight=False)


def _heading(name: str, roll: Roll) -> str:
    words = spelt_arguments(roll)
    if isinstance(roll, Expression):
        name = roll.canonical
        del words["expression"]
    return printable(" ".join([name, *(f"{parameter}={word}" for parameter, word in words.items())]))


def _die_text(die: Die) -> Text:
    form, style = _DIE_FORMS[die.mark]
    return Text(form.format(display.die_in_words(die)), style)


def _usage(parameter: Parameter) -> str:
    if parameter.required:
        return parameter.name
    return (
        f"[{parameter.name}]" if parameter.optional else f"{parameter.name}={str(parameter.default).lower()}"
    )


def _range(parameter: Parameter) -> str:
    return {
        ParameterKind.INTEGER: f"{parameter.minimum} to {parameter.maximum}",
        ParameterKind.BOOLEAN: "true, false",
        ParameterKind.CHOICE: ", ".join(parameter.choices),
        ParameterKind.NOTATION: "notation",
    }[parameter.kind]
