"""How each game looks on screen: its accent, its emblem and its headings, read from `data/<game>/`."""

import tomllib
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Any, Literal
from urllib.parse import quote

from rules.core.model import Model
from rules.core.shipped import SHIPPED
from tablee.ui.streamlit_fixes.elements import html

WHOLE_PAGE = "body :is(.stApp, [data-testid=stPopoverBody])"


class Accent(Model):
    """One colour for each theme. It is used both for text on the paper and as a fill under it."""

    light: str
    dark: str


class GameLook(Model):
    accent: Accent
    house_rules: dict[str, tuple[str, ...]]
    """The settings under each heading. A heading's text is `heading.<key>`."""
    tables: dict[str, dict[str, str]]
    """The random tables under each heading, each with the name of its Material icon."""
    map_art: Literal["fantasy", "survey"] = "fantasy"
    """How its maps are drawn: with trees and towers, or with a surveyor's signs."""


@cache
def game_look(system: str) -> GameLook:
    def read(folder: Path) -> dict[str, Any]:
        return {"tables": {}} | tomllib.loads((folder / "look.toml").read_text(encoding="utf-8"))

    own, shared = read(SHIPPED / system), read(SHIPPED)
    for group, names in shared["house_rules"].items():
        own["house_rules"][group] = names + own["house_rules"].get(group, [])
    for group, icons in shared["tables"].items():
        own["tables"][group] = icons | own["tables"].get(group, {})
    return GameLook(**own)


def grouped(names: Iterable[str], groups: Mapping[str, Iterable[str]], *, rest: str) -> dict[str, list[str]]:
    """Each name goes in the first group that lists it, or else in `rest`. Empty groups are left out."""
    left = dict.fromkeys(names)
    found = {}
    for group, members in groups.items():
        found[group] = [name for name in members if name in left]
        left = {name: None for name in left if name not in members}
    return {group: members for group, members in (found | {rest: list(left)}).items() if members}


@cache
def look_rule(system: str, selector: str) -> str:
    """The CSS that gives the game's accent and emblem to what the selector matches."""
    accent = game_look(system).accent
    emblem = quote((SHIPPED / system / "emblem.svg").read_text(encoding="utf-8"))
    return (
        f"{selector} {{ --accent: light-dark({accent.light}, {accent.dark});"
        f' --emblem: url("data:image/svg+xml,{emblem}"); }}'
    )


def apply_look(system: str) -> None:
    """Gives the whole page the game's accent and emblem. The last call on a page wins."""
    html(f"<style>{look_rule(system, WHOLE_PAGE)}</style>")
