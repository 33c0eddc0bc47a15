"""The entry point of every script run, and what happens when the server starts."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

# Loaded before any page, since plotly would use it while another thread is still importing it.
import pandas  # noqa: F401
import streamlit as st
from streamlit import config, net_util

from rules.core.refusal import Refusal
from rules.core.shipped import SHIPPED
from tablee.paths import database, on_community_cloud
from tablee.server import settings
from tablee.server.desktop import open_browser
from tablee.server.host_machine import LOOPBACK_NAMES
from tablee.server.sharing import share
from tablee.server.startup import damage, shut_down
from tablee.server.tunnel import TUNNEL
from tablee.ui.session.assets import add_style_sheet
from tablee.ui.session.browser import is_display_tab, keep_tab, recall_tab
from tablee.ui.session.host import listening_on
from tablee.ui.session.navigation import ICONS, page
from tablee.ui.shell.damage_page import damage_page
from tablee.ui.streamlit_fixes.patches import install_patches


def main() -> None:
    current = st.navigation([page(name) for name in ICONS], position="hidden")
    st.set_page_config(page_title=f"{current.title} · Tablée", page_icon=SHIPPED / "icon.svg", layout="wide")
    if is_display_tab() and current.url_path:
        st.switch_page(page("home"), query_params=st.query_params.to_dict())
    # If the database cannot be opened for another reason, the page says why.
    with suppress(Refusal):
        if damage_page():
            return
        add_style_sheet("tab.css")
        keep_tab()
        recall_tab()
    current.run()


@asynccontextmanager
async def serving(_app: st.App) -> AsyncIterator[None]:
    install_patches()
    # Before it refuses a page from another site, Streamlit would ask outside hosts for its own address.
    vars(net_util).update(get_external_ip=lambda: None, get_internal_ip=lambda: None)
    if public := settings.public_url():
        # Some tunnels do not forward the host name, so Streamlit would reject them as cross-origin.
        config.set_option("server.corsAllowedOrigins", [public])
    address, port = listening_on()
    print(_start_message(address, port), flush=True)
    # Damage is reported now. Any other refusal, such as a database in use, is shown on the page.
    with suppress(Refusal):
        damage()
    # The port is ours by now, so neither the tunnel nor the browser can reach another program on it.
    if settings.is_set(settings.SHARE):
        share(address, port)
    if settings.is_set(settings.BROWSER):
        open_browser(_local_url(address, port))
    try:
        yield
    finally:
        TUNNEL.close()
        shut_down()


def _local_url(address: str, port: int) -> str:
    name = "localhost" if address in ("0.0.0.0", "::") else f"[{address}]" if ":" in address else address
    return f"http://{name}:{port}"


def _start_message(address: str, port: int) -> str:
    """In place of Streamlit's welcome message, which the configuration turns off."""
    here, public = _local_url(address, port), settings.public_url()
    lines = [f"Tablée: {here}", f"Campaigns: {database()}"]
    link = settings.host_link(public or here)
    if link and (public or address not in LOOPBACK_NAMES or on_community_cloud()):
        lines.append(f"For you alone, to start campaigns: {link}")
    return "\n".join(lines)
