"""The notes at the GM's hand: those that are pinned or in front of someone, and a picture to show."""

from tablee.campaign.seat_client import SeatClient
from tablee.campaign.views.campaign import CampaignView
from tablee.ui.panels.notes.sharing import handout_upload, sharing_buttons
from tablee.ui.panels.notes.text import whole_note
from tablee.ui.session.language import t
from tablee.ui.session.markup import tag
from tablee.ui.session.screen import panel
from tablee.ui.session.state import tab_state
from tablee.ui.widgets.controls import row
from tablee.ui.widgets.scoped import box
from tablee.ui.widgets.tappable import tap_target, tappable

_OPENED = "gm-note-opened"


def _open_note(id_: str) -> None:
    tab_state[_OPENED] = id_


@panel
def gm_notes(client: SeatClient) -> None:
    opened = tab_state.get(_OPENED, "")

    def tabs(view: CampaignView) -> list[tuple[str, str, bool]]:
        on_screen = {handout.note for handout in view.handouts.values()}
        listed = (
            (id_, note) for id_, note in view.notes.items() if note.pinned or id_ in (opened, *on_screen)
        )
        return [(id_, note.title, id_ in on_screen) for id_, note in listed]

    buttons = [
        tap_target(
            "on-screen" if is_on_screen else "",
            id_,
            t("handout.on_screen", title=title) if is_on_screen else title,
            aria_pressed=str(id_ == opened).lower(),
        )
        for id_, title, is_on_screen in client.select(tabs)
    ]
    with box(key="gm-notes"):
        with row("pins"):
            with box():
                tappable(
                    tag("div.pins", *buttons or [tag("span.hint", t("notes.no_pins"))]),
                    key="pins",
                    on_tap=lambda id_: _open_note("" if id_ == opened else id_),
                )
            handout_upload(client, key="gm-handout", then=_open_note)
        if note := client.select(lambda view: view.notes.get(opened)):
            sharing_buttons(client, opened, note, titled=True)
            whole_note(client, opened, note, key="gm-note", open_note=_open_note)
