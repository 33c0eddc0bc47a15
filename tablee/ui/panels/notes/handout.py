"""The handout in front of a seat, or a note that its reader has enlarged. It covers any page."""

from functools import partial
from typing import NamedTuple

from markupsafe import Markup

from tablee.campaign.commands.handouts import CloseHandout
from tablee.campaign.seat_client import SeatClient
from tablee.campaign.views.campaign import CampaignView
from tablee.records.notes import CampaignNote
from tablee.text.markdown import picture_reference
from tablee.ui.panels.notes.links import Links
from tablee.ui.panels.notes.text import (
    ENLARGED,
    Enlarged,
    NotePictures,
    TappableEmbeds,
    note_tapped,
    text_markup,
)
from tablee.ui.session.assets import asset
from tablee.ui.session.language import t
from tablee.ui.session.markup import tag
from tablee.ui.session.screen import panel
from tablee.ui.session.state import tab_state
from tablee.ui.widgets import scoped
from tablee.ui.widgets.buttons import showing_refusals
from tablee.ui.widgets.pictures import picture_tag
from tablee.ui.widgets.scoped import box
from tablee.ui.widgets.tappable import tap_target, tappable


class _Open(NamedTuple):
    id: str
    note: CampaignNote
    picture: str
    """Set when a picture is shown by itself."""
    showing: str
    """Empty for a note that the reader has opened."""


class _HandoutEmbeds(TappableEmbeds):
    """Pictures are zoomed with the text here, so a tap on one does nothing."""

    picture = NotePictures.picture


def _open(enlarged: Enlarged | None, view: CampaignView) -> _Open | None:
    handout = view.handouts.get(view.me.id)
    id_, picture = Enlarged(handout.note) if handout else enlarged or Enlarged("")
    if (note := view.notes.get(id_)) is None:
        return None
    alone = (one for one in note.pictures if one == picture or note.text == picture_reference(one))
    return _Open(id_, note, next(alone, ""), handout.showing if handout else "")


@panel
def handout_viewer(client: SeatClient) -> None:
    opened = client.select(partial(_open, tab_state.get(ENLARGED)))
    with box(key="handout", gap=None):
        if opened is None:
            tab_state[ENLARGED] = None
            return
        is_display = client.view.is_display
        view = tag("div.handout-view", _content(client, opened), tabindex="0")
        tappable(
            tag("div.handout", _bar(opened.note), view, role="dialog", aria_label=opened.note.title),
            key="handout",
            on_tap=(lambda _: None) if is_display else partial(_tapped, client, opened),
        )
        data = {"showing": opened.showing or f"{opened.id} {opened.picture}", "isAcrossRoom": is_display}
        scoped.component("handout", js=asset("handout.js"))(key="handout-viewer", data=data)


def _bar(note: CampaignNote) -> Markup:
    def named(text: str) -> dict[str, str]:
        return {"title": t(f"handout.{text}"), "aria_label": t(f"handout.{text}")}

    return tag(
        "div.handout-bar",
        tag("h2", note.title),
        tag("button.tap", "−", type="button", data_zoom="-1", **named("zoom_out")),
        tag("button.tap", "+", type="button", data_zoom="1", **named("zoom_in")),
        tap_target("glyph.close", "close", **named("close")),
    )


def _content(client: SeatClient, opened: _Open) -> Markup:
    """Never the GM's part: a GM may enlarge a note in order to turn their screen to the table."""
    note = opened.note
    if opened.picture:
        return picture_tag(opened.picture, alt=note.title, draggable="false")
    embeds = NotePictures(note) if client.view.is_display else _HandoutEmbeds(note, Links(client))
    return tag("div.handout-page", text_markup(note, note.text, embeds))


def _tapped(client: SeatClient, opened: _Open, value: str) -> None:
    """Anything but a roll leaves the handout."""
    if not value.partition(":")[0].endswith("roll"):
        tab_state[ENLARGED] = None
        if opened.showing:
            with showing_refusals():
                client.do(CloseHandout(showing=opened.showing))
    if value != "close":
        note_tapped(client, opened.id, value, enlarge_note)


def enlarge_note(id_: str) -> None:
    """Call it in a callback."""
    tab_state[ENLARGED] = Enlarged(id_)
