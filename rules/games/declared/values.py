"""Works out the names of a sheet: scores, derived values, gauges and the fields of lists."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cached_property

from rules.core.model import cache_by_identity
from rules.core.phrase import Name
from rules.core.refusal import Refusal
from rules.formulas import Formula
from rules.games.declared.amounts import Amount
from rules.games.declared.consistency import dice_for_a_number
from rules.games.declared.declaration import Declaration, Display, Entry, Group, ListKind
from rules.games.declared.fields import LARGEST
from rules.games.declared.sheet import DeclaredSheet, entry_key
from rules.world.character import Character

Value = int | Amount
"""A number, or dice without names."""

UNKNOWN = "?"
_NO_GROUP = Group(min=-LARGEST, max=LARGEST)
_FORMATS = {Display.NUMBER: "{}", Display.SIGNED: "{:+}", Display.DIE: "d{}", Display.PERCENT: "{}\u00a0%"}


def displayed(number: int, display: Display) -> str:
    return _FORMATS[display].format(number).replace("-", "−")


def bounded(number: int) -> int:
    return max(-LARGEST, min(number, LARGEST))


class Scope(Mapping[str, int]):
    """What a formula can read. Names are worked out on demand, so they cannot be listed."""

    def value(self, name: str) -> Value:
        raise NotImplementedError

    def __getitem__(self, name: str) -> int:
        if isinstance(value := self.value(name), int):
            return value
        raise dice_for_a_number(name)

    def __iter__(self) -> Iterator[str]:
        return iter(())

    def __len__(self) -> int:
        return 0

    def amount(self, amount: Amount) -> Value:
        if not (self._reads_dice(amount.names) or amount.throws):
            return amount.arithmetic.evaluate(self)
        filled = amount.filled(self, lambda name: str(self.value(name)))
        return outcome if isinstance(outcome := filled.outcome, int) else filled

    def _reads_dice(self, names: Iterable[str]) -> bool:
        found = False
        for name in names:
            with suppress(Refusal):
                found |= not isinstance(self.value(name), int)
        return found

    def holds(self, formula: Formula) -> bool:
        return bool(formula.evaluate(self))

    def attempt(self, formula: Formula | None) -> int | None:
        """For screens, which must still be drawn when a formula fails."""
        return None if formula is None else _unless_refused(lambda: formula.evaluate(self))

    def number(self, name: str) -> int | None:
        """None for dice, and for a formula that fails."""
        return _unless_refused(lambda: self[name])


def _unless_refused(work: Callable[[], int]) -> int | None:
    try:
        return work()
    except Refusal:
        return None


class Values(Scope):
    """One character's names. `picks` is the score or the entry that an action has chosen in each table."""

    def __init__(self, character: Character, game: Declaration, picks: Mapping[str, str] = {}) -> None:
        self.character, self.game, self.picks = character, game, picks
        self.sheet = character.sheet_as(DeclaredSheet)
        self._known: dict[str, Value | Refusal] = {}

    def picking(self, picks: Mapping[str, str]) -> "Values":
        if not picks:
            return self
        picked = Values(self.character, self.game, picks)
        picked._owned, picked._modifying = self._owned, self._modifying
        return picked

    def value(self, name: str) -> Value:
        if (value := self._known.get(name)) is None:
            try:
                value = self._work_out(name)
            except Refusal as refusal:
                value = refusal if refusal.code.startswith("declared.") else _failed(name, self.character)
            self._known[name] = value = bounded(value) if isinstance(value, int) else value
        if isinstance(value, Refusal):
            raise value.with_values()
        return value

    def _result(self, formula: Formula) -> int:
        """Its names are worked out first, so that the stack never holds one deep formula inside another."""
        self._reads_dice(formula.names)
        return formula.evaluate(self)

    def text(self, name: str) -> str:
        """As a sheet shows it."""
        try:
            value = self.value(name)
        except Refusal:
            return UNKNOWN
        display = (self.game.derived.get(name) or self.group_of(name)).display
        return displayed(value, display) if isinstance(value, int) else value.shortened

    def label(self, name: str) -> Name:
        key = name.partition(".")[0]
        tables = self.game.scores, self.game.derived, self.game.gauges, self.game.lists, self.game.groups
        return next((table[key].label(key) for table in tables if key in table), name)

    # Scores

    def group_of(self, score: str) -> Group:
        rule = self.game.scores.get(score)
        return self.game.groups[rule.group] if rule and rule.group else _NO_GROUP

    def start(self, score: str) -> int:
        group = self.group_of(score)
        if (formula := self.game.scores[score].start or group.start) is not None:
            return bounded(self._result(formula))
        if len(group.array) >= len(self.game.scores_of(self.game.scores[score].group or "")) > 0:
            return min(group.array)
        return max(group.min, min(0, group.max))

    def base(self, score: str) -> int:
        """As it was chosen, before advancement and modifiers."""
        if score in self.sheet.scores:
            return self.sheet.scores[score]
        return _unless_refused(lambda: self.start(score)) or 0

    def own(self, score: str) -> int:
        """Before modifiers."""
        return self.base(score) + self.sheet.raised.get(score, 0)

    # Gauges

    def maximum(self, gauge: str) -> int:
        return self[f"{gauge}.max"]

    def harm(self, gauge: str) -> int:
        """How far the gauge is from its best. It may exceed a maximum that has since dropped."""
        rule = self.game.gauges[gauge]
        if gauge in self.sheet.harm or rule.start is None:
            return max(0, self.sheet.harm.get(gauge, 0))
        start = self._result(rule.start)
        return max(0, start if rule.rises else self.maximum(gauge) - start)

    def left(self, gauge: str) -> int:
        """The harm that it can still take."""
        return self.maximum(gauge) - self[gauge] if self.game.gauges[gauge].rises else self[gauge]

    # Lists

    def owned(self, list_: str) -> list[str]:
        """The entries that the character has chosen, carries or suffers. Equipped items come first."""
        return list(self._owned.get(list_, ()))

    def held(self, list_: str) -> list[str]:
        """The entries that count. An item counts only while it is equipped."""
        rule, owned = self.game.lists[list_], self._owned.get(list_, {})
        in_use = [entry for entry, is_in_use in owned.items() if is_in_use]
        if rule.kind is ListKind.ITEM and rule.most and in_use:
            return in_use[: max(0, self._result(rule.most))]
        return in_use

    def entries(self, list_: str) -> dict[str, Entry]:
        return {key: self.game.lists[list_].entries[key] for key in self._owned.get(list_, ())}

    @cached_property
    def _owned(self) -> dict[str, dict[str, bool]]:
        items = sorted(self.character.items.values(), key=lambda item: not item.equipped)
        had = [
            (ListKind.CHOICE, entry_key(key, one), True)
            for key, all_ in self.sheet.picks.items()
            for one in all_
        ]
        had += [(ListKind.ITEM, item.key, item.equipped) for item in items]
        had += [(ListKind.CONDITION, one.key, True) for one in self.character.conditions.values()]
        owned: dict[str, dict[str, bool]] = {}
        for kind, key, is_in_use in had:
            list_, _, entry = key.partition(".")
            if (rule := self.game.lists.get(list_)) and rule.kind is kind and entry in rule.entries:
                owned.setdefault(list_, {}).setdefault(entry, is_in_use)
        return owned

    def modifiers(self, key: str) -> Iterator[tuple[Name, int]]:
        """What each entry adds to a score, a derived value or a gauge's maximum."""
        for list_, entries in self._modifying.get(key, {}).items():
            held = set(self.held(list_))
            for entry_key_, entry in entries.items():
                if entry_key_ in held:
                    yield entry.label(entry_key_), self._result(entry.modifiers[key])

    @cached_property
    def _modifying(self) -> dict[str, dict[str, dict[str, Entry]]]:
        """The owned entries, by the value that they modify and then by list."""
        found: dict[str, dict[str, dict[str, Entry]]] = {}
        for list_ in self._owned:
            for entry_key_, entry in self.entries(list_).items():
                for key in entry.modifiers:
                    found.setdefault(key, {}).setdefault(list_, {})[entry_key_] = entry
        return found

    def round_actions(self) -> list[str]:
        """What the entries that count call for at each round."""
        due: dict[str, None] = {}
        for list_ in self._owned:
            calls = {key: one.each_round for key, one in self.entries(list_).items() if one.each_round}
            # A limit that cannot be worked out is reported on the sheet, and must not stop the fight.
            with suppress(Refusal):
                due |= {calls[key]: None for key in self.held(list_) if key in calls}
        return list(due)

    def _work_out(self, name: str) -> Value:
        game, sheet = self.game, self.sheet
        key, _, part = name.partition(".")
        if key in game.scores:
            base = sheet.scores[key] if key in sheet.scores else self.start(key)
            return self._modified(key, base + sheet.raised.get(key, 0))
        if key in game.derived:
            return self._modified(key, self.amount(self._fixed(key) or game.derived[key].formula))
        if key in game.gauges:
            return self._gauge_maximum(key) if part else self._gauge(key)
        if key in game.lists:
            return self._in_list(key, part)
        if key in game.groups:
            return self._in_group(key, part)
        return {"level": sheet.level, "xp": sheet.xp - sheet.xp_spent}[name]

    def _fixed(self, key: str) -> Amount | None:
        """One that names other values is ignored, since nothing has checked it for cycles."""
        fixed = self.sheet.fixed.get(key)
        return None if fixed is None or fixed.names else fixed

    def _modified(self, key: str, value: Value) -> Value:
        return _plus(value, sum(amount for _, amount in self.modifiers(key)))

    def _gauge_maximum(self, key: str) -> int:
        fixed = self._fixed(key)
        maximum = self._modified(
            key, self.amount(fixed) if fixed else self._result(self.game.gauges[key].max)
        )
        if not isinstance(maximum, int):
            raise dice_for_a_number(key)
        # Nobody is down before they are hurt.
        return max(maximum, 1 if key == next(iter(self.game.gauges)) else 0)

    def _gauge(self, key: str) -> int:
        harm = min(self.harm(key), self.maximum(key))
        return harm if self.game.gauges[key].rises else self.maximum(key) - harm

    def _in_group(self, key: str, part: str) -> int:
        """All of it reads 0 if nothing was chosen in the group."""
        if (score := self.picks.get(key)) is None:
            return 0
        if part == "linked":
            return self._result(self.game.scores[score].linked)
        return int(part == score) if part else self[score]

    def _in_list(self, key: str, part: str) -> Value:
        rule = self.game.lists[key]
        entries = [self.picks[key]] if self.picks.get(key) else [] if key in self.picks else self.held(key)
        if part not in rule.fields:
            return int(part in entries) if part else len(entries)
        if not entries:
            return self.amount(rule.fields[part])
        values = [self.amount(rule.entries[entry].fields.get(part, rule.fields[part])) for entry in entries]
        numbers = [value for value in values if isinstance(value, int)]
        total = sum(numbers) if len(numbers) == len(values) else values[0]
        return _plus(total, self._bonus(key, entries)) if part == next(iter(rule.fields)) else total

    def _bonus(self, list_: str, entries: list[str]) -> int:
        """An item's own bonus goes to the first field of its list."""
        items = sorted(self.character.items.values(), key=lambda item: item.equipped)
        bonuses = {item.key: item.bonus for item in items}
        return sum(bonuses.get(entry_key(list_, entry), 0) for entry in entries)


def _plus(value: Value, more: int) -> Value:
    if isinstance(value, int):
        return value + more
    return Amount(f"({value}) + ({more})") if more else value


def _failed(name: str, character: Character) -> Refusal:
    message = (
        "'@{name}' cannot be worked out for {who}: its formula divides by zero or gives too large a number."
    )
    return Refusal("declared.value_failed", message, name=name, who=character.who)


@cache_by_identity
def values_of(character: Character, game: Declaration) -> Values:
    return Values(character, game)
