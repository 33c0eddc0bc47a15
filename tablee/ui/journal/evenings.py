"""Choosing an evening, and its recap."""

from collections.abc import Sequence
from itertools import chain

import streamlit as st

from rules.phrase import Text, say
from tablee.campaign.seated import Seated
from tablee.records.journal import Evening
from tablee.transfer.journal import recap_text
from tablee.ui.controls import dropdown, switch
from tablee.ui.language import reader, reader_zone, t
from tablee.ui.markup import asset, hint


def pick_evening(evenings: Sequence[Evening], *, key: str, optional: bool = False) -> Evening | None:
    """By default all of them if `optional`, or else the last with dice: a stray note is no evening."""
    words, zone = reader(), reader_zone()
    by_start = {evening.start.isoformat(): evening for evening in evenings}
    labels: dict[str, Text] = {"": say("journal.all_evenings")} if optional else {}
    labels |= {start: words.moment(evening.start, zone) for start, evening in by_start.items()}
    played = (start for start, evening in by_start.items() if evening.has_dice and not optional)
    return by_start.get(dropdown(t("journal.evening"), labels, key=key, default=next(chain(played, labels))))


def recap(seat: Seated) -> None:
    evenings = seat.chronicle.evenings()
    evening = pick_evening(evenings, key="recap-evening") if evenings else None
    secrets = switch(t("recap.secrets" if seat.view.is_gm else "recap.my_secrets"), key="recap-secrets")
    found = evening and seat.chronicle.recap(evening, secrets=secrets)
    if not evening or not found:
        hint(t("recap.nothing"))
        return
    data = {
        "text": recap_text(found, seat.view.name, evening.start, reader(), reader_zone()),
        "copy": t("recap.copy"),
        "copied": t("recap.copied"),
    }
    st.components.v2.component("copying", js=asset("copying.js"), isolate_styles=False)(
        key="recap", data=data
    )
    hint(t("recap.how"))
