"""Checks the dice that someone has just typed into a model's fields."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from pydantic import BaseModel


@dataclass(frozen=True)
class ReadBy:
    """Marks a field that holds dice as text."""

    read: Callable[[str], object]


def check_typed_dice(old: object, new: object) -> None:
    """Refuse unreadable dice anywhere in the model `new`, unless `old` has the same text in that field."""
    if new is old or new is None or isinstance(new, (str, int)):
        return
    if isinstance(new, BaseModel):
        for name, field in type(new).__pydantic_fields__.items():
            before, after = getattr(old, name, None), getattr(new, name)
            check_typed_dice(before, after)
            for marker in field.metadata:
                if isinstance(marker, ReadBy) and after != before:
                    marker.read(after)
    elif isinstance(new, Mapping):
        for key, value in new.items():
            check_typed_dice(old.get(key) if isinstance(old, Mapping) else None, value)
