"""What the editor calls each place of a game file, and what it says of it."""

from collections.abc import Mapping

from rules.core.phrase import Bilingual, Text
from rules.games.declared.editing.references import name_path
from rules.games.declared.editing.shapes import shape_at
from rules.games.declared.editing.tables import Tables, value_at
from rules.games.declared.fields import name_or_key
from rules.games.declared.history import TablePath
from tablee.ui.session.language import t, translate, translator


def field_text(path: TablePath, kind: str = "label") -> str:
    """The text `editor.<model>.<field>.<kind>`, from the field's model or from one that it extends."""
    owner = shape_at(path[:-1])
    keys = (f"editor.{model.__name__}.{path[-1]}.{kind}" for model in (owner.kind.__mro__ if owner else ()))
    return next((t(key) for key in keys if translator().has(key)), "")


def in_language(text: object) -> str:
    """A draft's text, which may be given in each language, or be anything at all."""
    if isinstance(text, Mapping | Bilingual):
        text = dict(text).get(translator().language)
    return "" if text is None else str(text)


def thing_name(tables: Tables, path: TablePath) -> str:
    place = name_path(path)
    return translate(name_or_key(in_language(value_at(tables, place)).strip() if place else "", path[-1]))


def place_name(tables: Tables, path: TablePath) -> Text:
    """Such as "Gauges › HP › Maximum"."""
    steps = (path[:depth] for depth in range(1, len(path) + 1))
    names = (field_text(step) or (thing_name(tables, step) if shape_at(step) else step[-1]) for step in steps)
    return " › ".join(names)
