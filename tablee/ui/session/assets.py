"""The style sheets and scripts that are sent to the browser."""

import re
from functools import cache
from pathlib import Path

import streamlit as st

_ASSETS = Path(__file__).parents[1] / "assets"
_INDENT_AND_COMMENT = re.compile(r"^ *(//.*\n|/\*(?s:.*?)\*/\n?)?", re.MULTILINE)


@cache
def asset(name: str) -> str:
    """Without its indentation and its lines of comment, since a script is sent again with each page."""
    return _INDENT_AND_COMMENT.sub("", (_ASSETS / name).read_text(encoding="utf-8"))


def common_style_sheets() -> list[str]:
    """The sheets of every page. Those of `styles/` come last, by name."""
    extra = sorted(f"styles/{sheet.name}" for sheet in _ASSETS.glob("styles/*.css"))
    return ["frame.css", "widgets.css", "blocks.css", *extra]


@cache
def game_styles(system: str) -> str:
    """Every sheet in the game's own folder."""
    sheets = sorted((_ASSETS.parent / "games" / system).glob("*.css"))
    return "".join(sheet.read_text(encoding="utf-8") for sheet in sheets)


def add_style_sheet(name: str) -> None:
    st.html(f"<style>{asset(name)}</style>")
