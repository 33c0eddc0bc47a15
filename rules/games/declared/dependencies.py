"""Which values of a sheet are worked out from which others, and which of them hold dice."""

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from rules.games.declared.amounts import Amount
from rules.games.declared.declaration import Declaration, ListKind
from rules.games.declared.names import KeyPath

Uses = dict[str, dict[str, KeyPath]]
"""For each name, the names that it is worked out from, and where each is written."""


class Dependencies(NamedTuple):
    uses: Uses
    lengths: dict[str, list[int]]
    """For each name, the length of each formula that gives it."""

    def work(self, names: Collection[str], chosen: Collection[str]) -> int:
        """The characters read to work these out, at most. A chosen list counts for one entry."""
        reached, due = set[str](), set(names)
        while due:
            reached |= due
            due = {used for name in due for used in self.uses.get(name, ())} - reached
        return sum(
            (max if name.partition(".")[0] in chosen else sum)(self.lengths.get(name) or [0])
            for name in reached
        )


def dependencies(game: Declaration) -> Dependencies:
    uses: Uses = defaultdict(dict)
    lengths: dict[str, list[int]] = defaultdict(list)

    def note(name: str, formula: str | None, *path: str) -> None:
        lengths[name].append(len(formula or ""))
        uses[name].update(dict.fromkeys(getattr(formula, "names", ()), path))

    for key, score in game.scores.items():
        if score.start is None and (group := game.groups.get(score.group or "")):
            note(key, group.start, "groups", score.group or "", "start")
        note(key, score.start, "scores", key, "start")
    for key, derived in game.derived.items():
        note(key, derived.formula, "derived", key, "formula")
    for key, gauge in game.gauges.items():
        note(f"{key}.max", gauge.max, "gauges", key, "max")
        note(key, gauge.start, "gauges", key, "start")
        uses[key][f"{key}.max"] = "gauges", key, "max"
    for key, list_ in game.lists.items():
        if list_.kind is ListKind.ITEM:
            note(key, list_.most, "lists", key, "most")
        for part in (*list_.fields, *list_.entries):
            uses[f"{key}.{part}"][key] = "lists", key, "most"
            note(f"{key}.{part}", list_.fields.get(part), "lists", key, "fields", part)
        for entry_key, entry in list_.entries.items():
            path = "lists", key, "entries", entry_key
            for field, amount in entry.fields.items():
                note(f"{key}.{field}", amount, *path, "fields", field)
            for changed, formula in entry.modifiers.items():
                name = f"{changed}.max" if changed in game.gauges else changed
                note(name, formula, *path, "modifiers", changed)
                uses[name][key] = (*path, "modifiers", changed)
    return Dependencies(dict(uses), dict(lengths))


def names_with_dice(game: Declaration) -> set[str]:
    """The derived values and the fields that hold dice for some character."""
    amounts: list[tuple[str, Amount]] = [(key, derived.formula) for key, derived in game.derived.items()]
    for key, list_ in game.lists.items():
        for fields in (list_.fields, *(entry.fields for entry in list_.entries.values())):
            amounts += [(f"{key}.{field}", amount) for field, amount in fields.items()]
    for character in (*game.heroes.values(), *game.foes.values()):
        amounts += [(key, amount) for key, amount in character.values.items() if key in game.derived]
    found = {name for name, amount in amounts if amount.throws}
    uses = {(name, used) for name, amount in amounts for used in amount.names}
    while more := {name for name, used in uses if used in found} - found:
        found |= more
    return found
