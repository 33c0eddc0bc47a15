"""What each place in a game file holds, as the models declare it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin

from rules.core.model import Model
from rules.core.phrase import Bilingual
from rules.games.declared.declaration import Declaration
from rules.games.declared.history import TablePath


@dataclass(frozen=True)
class Shape:
    kind: type
    """`Bilingual` stands for any text that people read, and `object` for a number or a switch."""
    marks: tuple[object, ...] = ()
    key: "Shape | None" = None
    item: "Shape | None" = None
    """With `key`, what a dictionary holds. Alone, what a tuple holds."""
    default: Any = None

    @property
    def is_model(self) -> bool:
        return issubclass(self.kind, Model) and self.kind is not Bilingual

    @property
    def fields(self) -> Mapping[str, "Shape"]:
        return _fields(self.kind) if self.is_model else {}

    def child(self, key: str) -> "Shape | None":
        return self.item if self.key else self.fields.get(key)


GAME = Shape(Declaration)


@cache
def _fields(model: type[Model]) -> dict[str, Shape]:
    return {
        name: replace(
            _shape(one.annotation, *one.metadata), default=None if one.is_required() else one.default
        )
        for name, one in model.model_fields.items()
        if name != "version"
    }


def _shape(annotation: Any, *marks: object) -> Shape:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return _shape(*arguments, *marks)
    if origin in (Union, UnionType):
        kinds = [one for one in arguments if one is not NoneType]
        if len(kinds) == 1:
            return _shape(kinds[0], *marks)
        return Shape(Bilingual if Bilingual in kinds else object, marks)
    if origin is dict:
        return Shape(dict, marks, *map(_shape, arguments))
    return Shape(tuple, marks, item=_shape(arguments[0])) if origin is tuple else Shape(annotation, marks)


def shape_at(path: TablePath) -> Shape | None:
    """None for a place that the format does not have."""
    shape: Shape | None = GAME
    for key in path:
        shape = shape and shape.child(key)
    return shape


def places(value: Any, shape: Shape = GAME, path: TablePath = ()) -> Iterator[tuple[TablePath, Shape, Any]]:
    """Every place that holds something, each table before its contents."""
    yield path, shape, value
    for key, inner in value.items() if isinstance(value, Mapping) else ():
        if child := shape.child(key):
            yield from places(inner, child, (*path, key))
