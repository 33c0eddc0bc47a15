"""A hero or a foe on paper."""

from collections.abc import Iterator

from rules.core.phrase import msg
from rules.games.declared.declaration import ListKind
from rules.games.declared.values import Values
from tablee.ui.games.declared.sheet import progress, score_sections, shown_derived
from tablee.ui.widgets.sheet_blocks import Block, Box, Boxes, Lines, Table

_MOST_BOXES = 8
_SPARE_ROWS = 3


def sheet_blocks(values: Values) -> Iterator[Block]:
    game = values.game
    for title, keys in score_sections(game):
        pairs = [(values.label(key), values.text(key)) for key in keys]
        if len(pairs) <= _MOST_BOXES:
            yield Boxes(title, [Box(*pair) for pair in pairs])
        else:
            yield Table(title, (), pairs, fixed_columns=1)
    figures = [(values.label(key), values.text(key)) for key in shown_derived(game)]
    yield Boxes(msg("own.derived"), [Box(*pair) for pair in (*figures, *progress(values))])
    for key, rule in game.lists.items():
        if rule.kind is not ListKind.CONDITION and rule.entries:
            rows = [
                (
                    entry.label(name),
                    *(values.picking({key: name}).text(f"{key}.{one}") for one in rule.fields),
                )
                for name, entry in values.entries(key).items()
            ]
            columns = msg("field.name"), *map(rule.field_label, rule.fields)
            yield Table(rule.label(key), columns, rows, 1 if rule.most == "1" else _SPARE_ROWS)
    written = [(rule.label(key), values.sheet.texts.get(key)) for key, rule in game.texts.items()]
    yield Lines(msg("own.step.texts"), [one for one in written if one[1] or values.character.is_hero])
