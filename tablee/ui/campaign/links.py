"""Links that lead to a table or to a seat, and their QR codes."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any
from urllib.parse import urlencode, urlsplit

import segno
import streamlit as st

from tablee.campaign.seated import Seated
from tablee.campaign.work import Command
from tablee.records.ids import new_token
from tablee.ui.commands import tap_button
from tablee.ui.language import t
from tablee.ui.markup import hint, show, tag
from tablee.ui.session import address

_THIS_MACHINE = ("localhost", "127.0.0.1", "0.0.0.0", "::1")


def link_to(name: str, token: str) -> str:
    return address(f"./?{urlencode({name: token})}")


@lru_cache(maxsize=32)
def _qr_code(link: str) -> str:
    return segno.make(link).svg_data_uri(scale=6, border=3, light="#fff", omitsize=True)


def hand_out(link: str) -> None:
    show(tag("img.qr", src=_qr_code(link), alt=t("campaign.qr")))
    st.code(link, language=None, wrap_lines=True)
    if urlsplit(link).hostname in _THIS_MACHINE:
        hint(t("campaign.local_only"))


def issue_button(seat: Seated, label: str, order: Callable[[str], Command], *, key: str, **look: Any) -> None:
    """`order` gets a new token. Only its hash is stored, so this screen alone can show it: see `issued`."""

    def issue(command_id: str) -> None:
        token = new_token()
        seat.do(order(token), command_id)
        st.session_state[f"issued-{key}"] = token

    tap_button(label, issue, key=f"issue-{key}", icon=":material/link:", **look)


def issued(key: str) -> str | None:
    return st.session_state.get(f"issued-{key}")


def forget_issued(key: str) -> None:
    st.session_state.pop(f"issued-{key}", None)
