"""Every command and action that the code defines, and one of each to try."""

import inspect
import pkgutil
from enum import Enum
from importlib import import_module
from typing import get_origin

import rules
import tablee


def every(base):
    for package in rules, tablee:
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            if not module.name.endswith("__main__"):
                import_module(module.name)
    return [kind for kind in _descendants(base) if _is_ours(kind) and not inspect.isabstract(kind)]


def _descendants(base):
    return dict.fromkeys(kind for child in base.__subclasses__() for kind in (child, *_descendants(child)))


def _is_ours(kind):
    return kind.__module__.startswith(("rules.", "tablee."))


def sample(kind, known):
    """A required field takes the value `known` by "Class.field" or by "field", or else a plain one."""
    values = {}
    for name, field in kind.model_fields.items():
        if (own := f"{kind.__name__}.{name}") in known:
            values[name] = known[own]
        elif field.is_required():
            values[name] = _value(name, field.annotation, known)
    return kind.model_validate(values)


def _value(name, annotation, known):
    if inspect.isclass(annotation) and issubclass(annotation, Enum):
        return next(iter(annotation))
    if name in known:
        return known[name]
    if hasattr(annotation, "model_fields"):
        return sample(annotation, known)
    return {int: 1, bool: True, tuple: (), dict: {}}.get(get_origin(annotation) or annotation, "thing")
