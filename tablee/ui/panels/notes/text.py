"""A note as HTML, and what a tap on its dice, links and pictures does."""

import re
import time
from collections.abc import Callable
from textwrap import shorten
from typing import NamedTuple

from markupsafe import Markup

from rules.core.phrase import Text, msg
from tablee.campaign.commands.actions import Play
from tablee.campaign.commands.typed_rolls import free_roll
from tablee.campaign.seat_client import SeatClient
from tablee.campaign.views.campaign import CampaignView
from tablee.records.notes import SHARED_SCREEN, TOPICS, CampaignNote
from tablee.text.markdown import Embeds, markdown_html, readable_text
from tablee.ui.panels.notes.links import Links, follow_link
from tablee.ui.session.language import t
from tablee.ui.session.markup import chips, tag
from tablee.ui.session.state import tab_state
from tablee.ui.widgets.buttons import DOUBLE_TAP, showing_refusals
from tablee.ui.widgets.paper import printable
from tablee.ui.widgets.pictures import picture_tag
from tablee.ui.widgets.tappable import tap_target, tappable

ENLARGED = "note-enlarged"
_EXCERPT = 240
_UNPUNCTUATED_BREAK = re.compile(r"(?<=\w) *+\n\s*+(?:[-+] )?")
"""Follows a heading, a row or an item, which would otherwise run into the next line."""
_LAST_ROLL = "note-last-roll"


class Enlarged(NamedTuple):
    note: str
    picture: str = ""
    """Empty for the whole note."""


class NotePictures(Embeds):
    """For where nothing can be tapped: on paper and on the shared screen."""

    def __init__(self, note: CampaignNote) -> None:
        self.note = note

    def picture(self, id_: str, caption: str) -> Markup:
        if id_ not in self.note.pictures:
            return super().picture(id_, caption)
        return picture_tag(id_, alt=caption or self.note.title)


class TappableEmbeds(NotePictures):
    """Dice roll in the open only from a text that the whole table can read."""

    def __init__(self, note: CampaignNote, links: Links, *, is_gm_part: bool = False) -> None:
        super().__init__(note)
        self._links = links
        self._is_secret = is_gm_part or not note.shown_to_all

    def picture(self, id_: str, caption: str) -> Markup:
        drawn = super().picture(id_, caption)
        if id_ not in self.note.pictures:
            return drawn
        return tap_target("note-picture", f"picture:{id_}", drawn, title=t("notes.enlarge"))

    def link(self, target: str, label: str) -> Markup:
        value = self._links.find(target)
        return tap_target("note-link", value, label) if value else super().link(target, label)

    def dice(self, expression: str) -> Markup:
        kind = "secret_roll" if self._is_secret else "roll"
        return tap_target("note-dice", f"{kind}:{expression}", expression, title=t(f"notes.{kind}"))


def text_markup(note: CampaignNote, text: str, embeds: Embeds) -> Markup | None:
    if not text:
        return None
    return markdown_html(text, embeds) if note.markdown else tag("p.written", text)


def excerpt(text: str, *, is_markdown: bool = True) -> Markup | None:
    words = (readable_text(text) if is_markdown else text)[: 10 * _EXCERPT]
    words = _UNPUNCTUATED_BREAK.sub(" · ", words) if is_markdown else words
    return tag("p.written", shorten(words, _EXCERPT, placeholder="…")) if words else None


def gm_part(content: Markup | None) -> Markup | None:
    return content and tag("div.gm-only", tag("div.hint", t("field.secret")), content)


def print_buttons(note: CampaignNote) -> Markup:
    """A sheet may be handed to a player, so the GM's part is printed only on request."""
    text, secret = (text_markup(note, part, NotePictures(note)) for part in (note.text, note.secret))
    page, label = (tag("h1", note.title), text), t("notes.print_with_secret")
    whole = printable(*page, gm_part(secret), label=label, is_main=False) if secret else None
    return tag("div.chips", printable(*page), whole)


def topic_name(topic: str) -> Text:
    return msg(f"notes.topic.{topic}") if topic in TOPICS else topic


def _audience(view: CampaignView, note: CampaignNote) -> Text:
    if note.shown_to_all:
        return msg("notes.known_to_all")
    screen: list[Text] = [msg("notes.the_shared_screen")] if SHARED_SCREEN in note.shown_to else []
    if names := [*(seat.name for seat in view.seats if seat.id in note.shown_to), *screen]:
        return msg("notes.known_to", names=tuple(names))
    return msg("notes.private" if note.author else "notes.hidden")


def note_card(view: CampaignView, note: CampaignNote, *content: Markup | None, look: str = "") -> Markup:
    authors = [msg("notes.by", who=seat.name) for seat in view.seats if seat.id == note.author]
    states = [msg(f"notes.{name}") for name, holds in (("done", note.done), ("pinned", note.pinned)) if holds]
    return tag(
        f"div.card.lore.{look}.{'away' if note.done else ''}",
        tag("strong.name", note.title),
        chips([topic_name(note.topic), *states, *authors, _audience(view, note)]),
        *content,
    )


def whole_note(
    client: SeatClient, id_: str, note: CampaignNote, *, key: str, open_note: Callable[[str], None]
) -> None:
    """`open_note` gets the id of a note whose link is tapped."""
    links = Links(client)
    text = text_markup(note, note.text, TappableEmbeds(note, links))
    secret = text_markup(note, note.secret, TappableEmbeds(note, links, is_gm_part=True))
    tappable(
        note_card(client.view, note, text, gm_part(secret), look="whole"),
        key=key,
        on_tap=lambda value: note_tapped(client, id_, value, open_note),
    )


def note_tapped(client: SeatClient, id_: str, value: str, open_note: Callable[[str], None]) -> None:
    kind, _, argument = value.partition(":")
    if kind == "picture":
        tab_state[ENLARGED] = Enlarged(id_, argument)
    elif kind not in ("roll", "secret_roll"):
        follow_link(client, value, open_note)
    elif time.monotonic() - tab_state.get(_LAST_ROLL, {}).get(value, 0) > DOUBLE_TAP:
        with showing_refusals():
            client.do(Play(action=free_roll(argument), secret=kind == "secret_roll"))
            tab_state[_LAST_ROLL] = {value: time.monotonic()}
