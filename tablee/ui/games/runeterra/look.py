"""The game's own layouts and drawings."""

from pathlib import Path

import streamlit as st
from markupsafe import Markup
from streamlit.delta_generator import DeltaGenerator

from rules.phrase import Text
from tablee.ui.language import worded
from tablee.ui.markup import tag


def dress() -> None:
    st.html(Path(__file__).with_name("look.css"))


def tiles(key: str) -> DeltaGenerator:
    """Pills side by side, each with the two lines of a `tile`."""
    return st.container(key=f"tiles-{key}")


def snug(key: str) -> DeltaGenerator:
    """Pills whose words wrap on a phone, so that five take one row and leave the odds in sight."""
    return st.container(key=f"snug-{key}")


def tile(large: Text, small: Text) -> str:
    return f"{worded(large)}\n{worded(small)}"


def pips(label: Text, count: int, most: int, kind: str) -> Markup:
    drawn = (tag("span.pip.full" if n < count else "span.pip") for n in range(most))
    return tag(f"div.pips.{kind}", tag("strong", label), *drawn, tag("span.hint", f"{count}/{most}"))
