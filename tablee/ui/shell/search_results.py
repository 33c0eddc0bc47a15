"""What the search box finds among the things that a seat may see, and where each one is shown."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from rules.actions.maps import map_name
from rules.core.shipped import SHIPPED
from rules.core.typed_text import plain
from tablee.campaign.seat_client import SeatClient
from tablee.campaign.views.campaign import CampaignView
from tablee.campaign.views.notes import searchable_text
from tablee.text.search import matches
from tablee.ui.panels.destinations import (
    Destination,
    character_destinations,
    hex_destination,
    note_destination,
)
from tablee.ui.panels.game_ui import ui_of
from tablee.ui.panels.map.hex_selection import hex_title
from tablee.ui.session.language import translate, translator
from tablee.ui.widgets.buttons import state_setter
from tablee.ui.widgets.forms import field_specs


class Result(NamedTuple):
    kind: str
    id: str
    title: str
    text: str
    destination: Destination


def search(client: SeatClient, query: str) -> list[Result]:
    """Titles that begin with the query come first, then titles that hold it, then texts."""
    view = client.view
    everything = (*_characters(view), *_prepared(view), *_hexes(client, query), *_rules(view))
    return sorted(
        (one for one in everything if matches(query, one.title, one.text)),
        key=lambda one: (not plain(one.title).startswith(plain(query)), not matches(query, one.title)),
    )


def _characters(view: CampaignView) -> Iterator[Result]:
    for one, destination in character_destinations(view):
        yield Result(one.role, one.id, one.name, one.player or "", destination)


def _prepared(view: CampaignView) -> Iterator[Result]:
    for id_, note in view.notes.items():
        yield Result("note", id_, note.title, searchable_text(note), note_destination(id_))
    for id_, table in view.random_tables.items():
        choose = state_setter(**{"journal-tab": "tables", "table-open": id_})
        yield Result("table", id_, translate(table.name), "", Destination("journal", choose))
    for id_, foe in view.bestiary.items():
        choose = state_setter(**{"campaign-tab": "bestiary", "foe-edited": id_})
        yield Result("bestiary", id_, translate(foe.name), foe.notes, Destination("campaign", choose))


def _hexes(client: SeatClient, query: str) -> Iterator[Result]:
    """A hex with nothing but its terrain is found only by its number."""
    if client.view.party.position is None:
        return
    maps = client.maps_view
    for id_, name in maps.maps.items():
        where = [translate(map_name(name))] if len(maps.maps) > 1 else []
        for label, hex_ in maps.map_view(id_).hexes.items():
            if label == query or hex_.name or hex_.landmark or hex_.notes or hex_.secret:
                title, text = " · ".join([hex_title(hex_), *where]), f"{hex_.notes} {hex_.secret}"
                yield Result("hex", f"{id_}/{label}", title, text, hex_destination(id_, label))


def _rules(view: CampaignView) -> Iterator[Result]:
    system = view.game.id
    choose = state_setter(**{"rules-of": system})
    written = ui_of(system).written_rules(view.settings)
    for n, passage in enumerate(written):
        yield Result("rule", str(n), passage.title, passage.text, Destination("rules", choose, passage.title))
    for n, (title, text) in enumerate(() if written else _passages(system, translator().language)):
        yield Result("rule", str(n), title, text, Destination("rules", choose, f"{title} {text}"))
    for field in field_specs(type(view.settings), system, view.settings):
        label = translate(field.label)
        yield Result("rule", field.name, label, "", Destination("rules", choose, label))


@cache
def _passages(system: str, language: str) -> list[tuple[str, str]]:
    """Each paragraph, list item or table row of the summary: any opening words in bold, and the rest."""
    summary = (SHIPPED / system / f"rules.{language}.md").read_text(encoding="utf-8")
    blocks = (
        " ".join(block.split()).strip("| ").replace(" | ", " · ")
        for block in re.split(r"\n+[-|] |\n\n", summary)
        if re.match(r"[^#]*\w", block)
    )
    parts = (re.findall(r"^(?:\*\*(.+?)\*\*)?(.*)", block)[0] for block in blocks)
    return [(title.rstrip("."), re.sub("[*`]", "", text).strip()) for title, text in parts]
