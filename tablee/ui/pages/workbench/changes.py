"""How a version differs from the rules that it started from, in words."""

from collections.abc import Iterator, Mapping
from typing import Any

from markupsafe import Markup

from rules.core.model import Model
from rules.core.phrase import Phrase, Text, msg
from rules.games.declared.game_file import tables_of
from rules.games.declared.settings import DeclaredSettings
from rules.world.world import Settings
from tablee.ui.panels.campaign.house_rules import lists_of
from tablee.ui.session.markup import tag
from tablee.ui.widgets.forms import FieldSpec, field_specs

MOST_SHOWN = 12
_LONGEST_VALUE = 60


def badge(letter: str) -> Markup:
    return tag(f"span.letter.{letter.lower()}", letter)


def version_card(
    letter: str, system: str, start: Settings, settings: Settings, *more: Markup | None
) -> Markup:
    changes = list(_changes(system, start, settings))
    lines = changes[:MOST_SHOWN] or [msg("workbench.unchanged")]
    if len(changes) > MOST_SHOWN:
        lines.append(msg("workbench.more", count=len(changes) - MOST_SHOWN))
    title = tag("h3", msg("workbench.version", letter=letter))
    return tag(
        f"section.card.version.{letter.lower()}", title, tag("ul", *(tag("li", one) for one in lines)), *more
    )


def _changes(system: str, before: Settings, after: Settings) -> Iterator[Phrase]:
    if before is after:
        return
    if isinstance(before, DeclaredSettings) and isinstance(after, DeclaredSettings):
        yield from _in_tables("", tables_of(before.source), tables_of(after.source))
        return
    yield from _in_fields(system, after, before, after)
    for name in lists_of(after):
        old, new = getattr(before, name), getattr(after, name)
        for key, entry in (old | new).items():
            if key not in old or key not in new:
                what = msg("workbench.part", whole=msg(f"{system}.field.{name}"), part=entry.name)
                yield msg("workbench.added" if key in new else "workbench.removed", what=what)
            elif old[key] != entry:
                yield from _in_fields(system, after, old[key], entry, entry.name)


def _in_fields(
    system: str, settings: Settings, before: Model, after: Model, whole: Text = ""
) -> Iterator[Phrase]:
    for spec in field_specs(type(after), system, settings):
        if (old := getattr(before, spec.name)) != (new := getattr(after, spec.name)):
            what = msg("workbench.part", whole=whole, part=spec.label) if whole else spec.label
            yield msg("workbench.change", what=what, before=_reading(spec, old), after=_reading(spec, new))


def _reading(spec: FieldSpec, value: Any) -> Any:
    if spec.kind is bool:
        return msg("button.yes" if value else "button.no")
    if spec.kind in (tuple, dict):
        return tuple(spec.options.get(one, one) for one in value) or msg("form.none")
    return msg("form.none") if value is None else spec.options.get(value, value)


def _in_tables(path: str, before: Mapping[str, Any], after: Mapping[str, Any]) -> Iterator[Phrase]:
    for key in {**before, **after}:
        what, old, new = path + key, before.get(key), after.get(key)
        if isinstance(old, Mapping) and isinstance(new, Mapping):
            yield from _in_tables(f"{what}.", old, new)
        elif key not in after:
            yield msg("workbench.removed", what=what)
        elif isinstance(new, Mapping) and key not in before:
            yield msg("workbench.added", what=what)
        elif old != new:
            yield msg("workbench.change", what=what, before=_short(old), after=_short(new))


def _short(value: object) -> str:
    text = "—" if value is None else str(value)
    return text if len(text) <= _LONGEST_VALUE else f"{text[:_LONGEST_VALUE]}…"
