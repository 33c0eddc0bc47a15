"""The pages and their addresses."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

# Loaded before any page, since plotly would use it while another thread is still importing it.
import pandas  # noqa: F401
import streamlit as st
from streamlit import net_util

from tablee.paths import APP, database
from tablee.ui.language import t
from tablee.ui.session import keep_tab

ICONS = {
    "home": "table_restaurant",
    "characters": "group",
    "roll": "casino",
    "combat": "swords",
    "explore": "explore",
    "journal": "history_edu",
    "odds": "bar_chart",
    "rules": "menu_book",
    "campaign": "tune",
}


def page(name: str) -> st.Page:
    icon = f":material/{ICONS[name]}:"
    return st.Page(
        APP / "pages" / f"{name}.py", title=t(f"nav.{name}"), icon=icon, url_path=name, default=name == "home"
    )


def main() -> None:
    current = st.navigation([page(name) for name in ICONS], position="hidden")
    st.set_page_config(
        page_title=f"{current.title} · Tablée", page_icon=APP / "data" / "icon.svg", layout="wide"
    )
    keep_tab()
    current.run()


@asynccontextmanager
async def serving(_app: st.App) -> AsyncIterator[None]:
    # Before it refuses a page from another site, Streamlit would ask outside hosts for its own address.
    vars(net_util).update(get_external_ip=lambda: None, get_internal_ip=lambda: None)
    # In place of Streamlit's welcome message, which the configuration turns off.
    host = st.get_option("server.address")
    here = f"http://{'localhost' if host in (None, '0.0.0.0') else host}:{st.get_option('server.port')}"
    print(f"Tablée: {here}\nCampaigns: {database()}", flush=True)
    yield
