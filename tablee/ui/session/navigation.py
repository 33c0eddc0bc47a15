"""The pages and their addresses."""

from copy import copy
from functools import cache

import streamlit as st

from tablee.paths import APP
from tablee.ui.session.language import t

ICONS = {
    "home": "table_restaurant",
    "characters": "group",
    "roll": "casino",
    "combat": "swords",
    "explore": "explore",
    "journal": "history_edu",
    "odds": "bar_chart",
    "rules": "menu_book",
    "workbench": "science",
    "campaign": "tune",
}


def page(name: str) -> st.Page:
    """A copy, because `st.navigation` marks the page that it runs."""
    return copy(_page(name, t(f"nav.{name}")))


@cache
def _page(name: str, title: str) -> st.Page:
    icon = f":material/{ICONS[name]}:"
    return st.Page(
        APP / "pages" / f"{name}.py", title=title, icon=icon, url_path=name, default=name == "home"
    )
