"""What a change of game does to characters, their belongings and the rolls that they have begun."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import reduce
from typing import Any, TypeVar

from rules.core.phrase import Name, Phrase, Text, msg
from rules.engine.action import Action
from rules.engine.facts import Check
from rules.games.declared.creation import picks_left, points_left, rule_violations
from rules.games.declared.declaration import Declaration
from rules.games.declared.editing.renaming import renamed, renamed_path, with_key
from rules.games.declared.editing.tables import table_at
from rules.games.declared.health import gauge_of, is_down
from rules.games.declared.history import Rename, TablePath
from rules.games.declared.perform import Perform
from rules.games.declared.rolls import DeclaredRoll, RollRule
from rules.games.declared.sheet import DeclaredSheet, entry_key
from rules.games.declared.values import Values
from rules.world.character import Character, Condition, Item, Template

Holder = TypeVar("Holder", Character, Template)
Listed = TypeVar("Listed", Item, Condition)

_SHEET_FIELDS: dict[TablePath, tuple[str, ...]] = {
    ("scores",): ("scores", "rolled", "raised"),
    ("derived",): ("fixed",),
    ("gauges",): ("fixed", "harm"),
    ("texts",): ("texts",),
    ("lists",): ("picks", "bought"),
}
_ACTION_FIELDS = {
    ("scores",): "score",
    ("gauges",): "gauge",
    ("groups",): "group",
    ("lists",): "list",
    ("rolls",): "action",
    ("actions",): "action",
}


class GameChange:
    def __init__(self, before: Declaration, after: Declaration, renames: Sequence[Rename]) -> None:
        self.before, self.after, self.renames = before, after, renames

    def new_key(self, *path: str) -> str:
        return renamed_path(path, self.renames)[-1]

    def sheet(self, sheet: DeclaredSheet) -> DeclaredSheet:
        return reduce(_renamed_sheet, self.renames, sheet)

    def holder(self, holder: Holder) -> Holder:
        assert isinstance(holder.sheet, DeclaredSheet)
        changed = holder.but(sheet=self.sheet(holder.sheet), items=self.listed(holder.items))
        if isinstance(changed, Character):
            origin = self.new_key("heroes", changed.origin) if changed.is_hero else changed.origin
            return changed.but(conditions=self.listed(changed.conditions), origin=origin)
        return changed

    def listed(self, things: Mapping[str, Listed]) -> dict[str, Listed]:
        return {id_: self._listed(thing) for id_, thing in things.items()}

    def _listed(self, thing: Listed) -> Listed:
        """It takes its entry's new name, unless someone has given it another."""
        list_, _, entry = thing.key.partition(".")
        _, new_list, _, new_entry = renamed_path(("lists", list_, "entries", entry), self.renames)
        name = _entry_name(self.after, new_list, new_entry)
        follows = name and thing.name == _entry_name(self.before, list_, entry)
        key = entry_key(new_list, new_entry) if entry else thing.key
        return thing.but(key=key, name=name if follows else thing.name)

    def action(self, action: Action) -> Action:
        if not action.tag.startswith("declared."):
            return action
        fields = dict(action)
        changes = {
            field: self.new_key(*table, fields[field])
            for table, field in _ACTION_FIELDS.items()
            if field in fields and self.new_key(*table, fields[field]) != fields[field]
        }
        if "entry" in fields:
            changes["entry"] = self.new_key("lists", fields["list"], "entries", fields["entry"])
        return action.but(**changes | (self._choices(action) if isinstance(action, Perform) else {}))

    def _choices(self, action: Perform) -> dict[str, Any]:
        rule = self.before.playable.get(action.action)
        roll, picks = ("rolls", (rule and rule.roll) or ""), {}
        for table, pick in action.picks.items():
            if table in self.before.groups:
                picks[self.new_key("groups", table)] = self.new_key("scores", pick)
            else:
                picks[self.new_key("lists", table)] = self.new_key("lists", table, "entries", pick)
        return {
            "picks": picks,
            "numbers": {self.new_key(*roll, "parameters", key): n for key, n in action.numbers.items()},
            "taken": {self.new_key(*roll, "options", key): n for key, n in action.taken.items()},
        }

    def still_has(self, action: Action) -> bool:
        """Whether a waiting action can be made after the change."""
        if not isinstance(action := self.action(action), Perform):
            return True
        rule, after = self.after.playable.get(action.action), self.after
        return rule is not None and all(
            pick in (after.scores_of(table) if table in after.groups else ("", *after.lists[table].entries))
            for table, pick in action.picks.items()
            if table in rule.choose
        )

    def check(self, check: Check) -> Check:
        """A roll whose dice are thrown keeps its rule, but the game must still find its parts."""
        roll = check.roll
        if not isinstance(roll, DeclaredRoll):
            return check
        its_own = roll.rule.name, roll.rule.value, roll.rule.events
        key = next(
            (k for k, one in self.before.rolls.items() if (one.name, one.value, one.events) == its_own), ""
        )
        tables = renamed({"rolls": {key: roll.rule.model_dump(exclude_none=True)}}, self.renames)
        rule = RollRule.model_validate(table_at(tables, ("rolls", self.new_key("rolls", key))))
        keys = {name: self.new_key("rolls", key, "parameters", name) for name in roll.values}
        values = {keys[name]: value for name, value in roll.values.items()}
        return check.but(
            roll=roll.but(rule=rule, values=values), hidden=tuple(keys[one] for one in check.hidden)
        )

    def differences(self, character: Character) -> list[Phrase]:
        """All that the GM would see change on this sheet."""
        was, now = Values(character, self.before), Values(self.holder(character), self.after)
        old, new = dict(_readings(was)), dict(_readings(now))
        old = {renamed_path(path, self.renames): reading for path, reading in old.items()}
        found = [one for path in old | new if (one := _difference(old.get(path), new.get(path)))]
        if is_down(now) != is_down(was):
            found.append(msg("editor.effect.falls" if is_down(now) else "editor.effect.stands"))
        if character.is_hero:
            had = list(_to_settle(was))
            found += [one for one in _to_settle(now) if one not in had]
        return found


def _entry_name(game: Declaration, list_: str, entry: str) -> Name | None:
    entries = game.lists[list_].entries if list_ in game.lists else {}
    return entries[entry].label(entry) if entry in entries else None


def _renamed_sheet(sheet: DeclaredSheet, rename: Rename) -> DeclaredSheet:
    match rename.table:
        case ("lists", list_, "entries") if list_ in sheet.picks:
            return sheet.but(
                picks=sheet.picks | {list_: with_key(sheet.picks[list_], rename.old, rename.new)}
            )
    fields = _SHEET_FIELDS.get(rename.table, ())
    return sheet.but(**{field: with_key(getattr(sheet, field), rename.old, rename.new) for field in fields})


_Reading = tuple[Text, str]


def _readings(values: Values) -> Iterable[tuple[TablePath, _Reading]]:
    game = values.game
    for key in game.scores:
        yield ("scores", key), (values.label(key), values.text(key))
    for key in (key for key, one in game.derived.items() if one.shown):
        yield ("derived", key), (values.label(key), values.text(key))
    for key in game.gauges:
        if (gauge := gauge_of(values, key)).maximum:
            yield ("gauges", key), (gauge.label, f"{gauge.current}/{gauge.maximum}")
    for key in game.lists:
        for name, entry in values.entries(key).items():
            yield ("lists", key, "entries", name), (entry.label(name), "")
    for key in (key for key in game.texts if values.sheet.texts.get(key)):
        yield ("texts", key), (game.texts[key].label(key), "")


def _difference(old: _Reading | None, new: _Reading | None) -> Phrase | None:
    def shown(reading: _Reading) -> Text:
        return msg("score", label=reading[0], value=reading[1]) if reading[1] else reading[0]

    if old and new:
        after = shown(new) if old[0] != new[0] else new[1]
        return None if old == new else msg("editor.effect.becomes", before=shown(old), after=after)
    if old:
        return msg("editor.effect.set_aside", what=shown(old))
    return msg("editor.effect.gains", what=shown(new)) if new else None


def _to_settle(values: Values) -> Iterator[Phrase]:
    yield from rule_violations(values)
    for key in values.game.groups:
        if (points := points_left(values, key) or 0) > 0:
            yield msg("own.left.points", name=values.label(key), count=points)
    for key in values.game.lists:
        if (picks := picks_left(values, key) or 0) > 0:
            yield msg("own.left.picks", name=values.label(key), count=picks)
