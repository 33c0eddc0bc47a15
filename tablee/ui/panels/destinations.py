"""Where a character, a note or a hex is shown. Search results and the links of notes lead there."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

import streamlit as st

from rules.world.character import Role
from tablee.campaign.views.campaign import CampaignView, CharacterView
from tablee.ui.panels.map.hex_selection import go_to_hex
from tablee.ui.session.navigation import page
from tablee.ui.session.selection import select_character
from tablee.ui.session.state import tab_state
from tablee.ui.session.width import is_wide
from tablee.ui.widgets.buttons import state_setter

_NEXT_PAGE = "next-page"


class Destination(NamedTuple):
    page: str
    choose: Callable[[], None]
    """Sets what the page will show."""
    passage: str = ""
    """The words that the browser scrolls to."""

    def go(self) -> None:
        """Call it in a callback."""
        self.choose()
        tab_state[_NEXT_PAGE] = self.page


def leave_for_destination() -> None:
    """A callback cannot change the page, so a panel that is on every page calls this."""
    if name := tab_state.pop(_NEXT_PAGE, None):
        st.switch_page(page(name))


def character_destinations(view: CampaignView) -> Iterator[tuple[CharacterView, Destination]]:
    fighting = {one.id for one, _ in view.fight.order} if view.fight else set()
    for one in view.characters.values():
        if one is view.draft:
            continue
        if view.is_gm and is_wide():
            yield one, Destination("home", partial(select_character, view, one.id))
        elif one.character and one.role is not Role.FOE:
            yield one, Destination("characters", state_setter(**{"sheet-of": one.id}))
        elif view.is_gm or one.id in fighting:
            yield one, Destination("combat", state_setter(), one.name)


def note_destination(id_: str) -> Destination:
    return Destination("journal", state_setter(**{"journal-tab": "notes", "lore-open": id_}))


def hex_destination(map_id: str, label: str) -> Destination:
    return Destination("explore", partial(go_to_hex, map_id, label))
