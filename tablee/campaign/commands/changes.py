"""Computing the field changes between two states, and applying them."""

from collections.abc import Iterable, Iterator
from copy import deepcopy
from typing import Any

from pydantic import ValidationError

from rules.core.model import Model
from tablee.records.journal import Change, ChangeKind, FieldPath
from tablee.records.state import RecordKind, State

ABSENT: Any = object()
_NOT_JOURNALLED = RecordKind.PENDING, RecordKind.SKETCHES


class ChangeConflict(Exception):
    """A field holds neither the change's old value nor its new one."""

    def __init__(self, change: Change) -> None:
        self.change = change


def _as_json(record: Model | None) -> Any:
    return ABSENT if record is None else record.model_dump(mode="json")


def changes_between(before: State, after: State) -> Iterator[Change]:
    for kind, id_, old, new in after.changed_since(before):
        if kind not in _NOT_JOURNALLED:
            yield from _differences(kind, id_, (), _as_json(old), _as_json(new))


def _differences(kind: RecordKind, id_: str, path: FieldPath, old: Any, new: Any) -> Iterator[Change]:
    if isinstance(old, dict) and isinstance(new, dict) and old.get("tag") == new.get("tag"):
        for key in old | new:
            yield from _differences(kind, id_, (*path, key), old.get(key, ABSENT), new.get(key, ABSENT))
    elif old is ABSENT:
        yield Change(kind=kind, id=id_, path=path, step=ChangeKind.ADD, after=new)
    elif new is ABSENT:
        yield Change(kind=kind, id=id_, path=path, step=ChangeKind.REMOVE, before=old)
    elif old != new:
        yield Change(kind=kind, id=id_, path=path, step=ChangeKind.SET, before=old, after=new)


def apply_changes(state: State, changes: Iterable[Change]) -> State:
    """Raises `ChangeConflict` if a field has changed since, unless it already holds the new value."""
    records: dict[RecordKind, dict[str, Any]] = {}
    touched: set[tuple[RecordKind, str]] = set()
    for change in changes:
        container = records.setdefault(change.kind, {})
        if (change.kind, change.id) not in touched:
            touched.add((change.kind, change.id))
            if (record := _as_json(state.of(change.kind).get(change.id))) is not ABSENT:
                container[change.id] = record
        _apply(container, change)
    for kind, plain in records.items():
        removed = [id_ for one, id_ in touched if one is kind and id_ not in plain]
        validated = {id_: kind.model.model_validate(record) for id_, record in plain.items()}
        state = state.with_records(kind, dict.fromkeys(removed) | validated)
    return state


def _apply(records: dict[str, Any], change: Change) -> None:
    before = ABSENT if change.step is ChangeKind.ADD else change.before
    after = ABSENT if change.step is ChangeKind.REMOVE else change.after
    found = _swap_value(records, change, after)
    if found not in (before, after) and not _equal_once_validated(records, change, found, before):
        raise ChangeConflict(change)


def _swap_value(container: Any, change: Change, value: Any) -> Any:
    """Puts a value in the change's field, and returns what was there."""
    *parents, last = change.id, *change.path
    for key in parents:
        container = container.get(key)
        if not isinstance(container, dict):
            raise ChangeConflict(change)
    found = container.get(last, ABSENT)
    if value is ABSENT:
        container.pop(last, None)
    else:
        container[last] = deepcopy(value)
    return found


def _equal_once_validated(records: dict[str, Any], change: Change, one: Any, other: Any) -> bool:
    """Compares two values after validation: entries from older releases lack fields added since."""
    if ABSENT in (one, other):
        return False
    validated = []
    for value in one, other:
        trial = {change.id: deepcopy(records.get(change.id))}
        _swap_value(trial, change, value)
        try:
            validated.append(change.kind.model.model_validate(trial[change.id]))
        except ValidationError:
            return False
    return validated[0] == validated[1]
