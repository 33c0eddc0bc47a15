"""One object for each distinct value, so that caches keyed by identity recognise equal records."""

from typing import Any, TypeVar, cast

from rules.core.model import Model

T = TypeVar("T")
_SCALARS = int, str, float, type(None)


class Interner:
    """It forgets everything when it holds `most` values, which only costs some speed."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._by_content: dict[object, object] = {}
        self._ids: set[int] = set()

    def __call__(self, value: T) -> T:
        """A value equal to this one, and the same object for all that are equal."""
        if len(self._ids) > self._most:
            self._by_content, self._ids = {}, set()
        return value if id(value) in self._ids else cast(T, self._intern(value))

    def _intern(self, value: Any) -> object:
        kind, ids = type(value), self._ids
        is_model = issubclass(kind, Model)
        if is_model or kind is dict:
            given = value.__dict__ if is_model else value
            parts = given | {name: self._intern(one) for name, one in given.items() if id(one) not in ids}
            key: object = kind, () if is_model else (*parts,), *map(id, parts.values())
            if (found := self._by_content.get(key)) is not None:
                return found
            value = kind.unchecked(parts) if is_model else parts
        elif kind is tuple:
            value = tuple(map(self._intern, value))
            key = kind, *map(id, value)
        else:
            key = (kind, value) if isinstance(value, _SCALARS) else id(value)
        value = self._by_content.setdefault(key, value)
        ids.add(id(value))
        return value
