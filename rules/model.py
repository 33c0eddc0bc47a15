"""The base of every value that the rules exchange or that a campaign stores."""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Self, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, PlainSerializer


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    def but(self, **changes: Any) -> Self:
        """A copy with some fields changed, unchecked: the gate validates whatever it stores."""
        return self.model_copy(update=changes)


class Tagged(Frozen):
    """A model stored with its `tag`, so that a field can hold any game's variant of it.

    Tags are part of the stored format: renaming one needs a migration.
    """

    tag: ClassVar[str]

    @classmethod
    def __pydantic_init_subclass__(cls, **kwargs: Any) -> None:
        if "tag" in vars(cls) and _BY_TAG.setdefault(cls.tag, cls) is not cls:
            raise TypeError(f"Two models claim the tag {cls.tag!r}")


_BY_TAG: dict[str, type[Tagged]] = {}


def _pack(model: Tagged) -> dict[str, Any]:
    return {"tag": model.tag, **model.model_dump(mode="json")}


def _unpack(value: object) -> object:
    if not isinstance(value, dict):
        return value
    fields = dict(value)
    tag = str(fields.pop("tag", ""))
    if tag not in _BY_TAG:
        raise ValueError(f"unknown tag {tag!r}")
    return _BY_TAG[tag].model_validate(fields)


T = TypeVar("T")
AnyKind = Annotated[T, BeforeValidator(_unpack), PlainSerializer(_pack)]
"""`AnyKind[Sheet]` is a field that holds any tagged subclass of `Sheet`."""


def without(items: Mapping[str, T], *keys: str) -> dict[str, T]:
    return {key: item for key, item in items.items() if key not in keys}
