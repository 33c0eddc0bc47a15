"""The buttons that show a note and take it back, and the upload that makes a handout of a picture."""

from collections.abc import Callable
from itertools import count

from rules.world.picture import Picture
from tablee.campaign.commands.handouts import PutAway, ShowAgain
from tablee.campaign.commands.notes import AddNote, ShowNote
from tablee.campaign.commands.unit_of_work import Command
from tablee.campaign.seat_client import SeatClient
from tablee.records.ids import new_id
from tablee.records.notes import HANDOUT_TOPIC, SHARED_SCREEN, CampaignNote
from tablee.text.markdown import picture_reference
from tablee.ui.session.language import plain_label, t
from tablee.ui.session.markup import show, tag
from tablee.ui.widgets.buttons import command_button
from tablee.ui.widgets.controls import row
from tablee.ui.widgets.picture_upload import picture_upload


def sharing_buttons(client: SeatClient, id_: str, note: CampaignNote, *, titled: bool = False) -> None:
    view = client.view

    def reader_button(name: str, reader: str | None, shown: bool) -> None:
        command_button(
            client,
            plain_label(name),
            ShowNote(id=id_, seat=reader, shown=not shown),
            key=f"show-{id_}-{reader}-{shown}",
            icon=":material/visibility:" if shown else ":material/visibility_off:",
            type="primary" if shown else "secondary",
        )

    def tool(name: str, command: Command, icon: str) -> None:
        label, key = t(f"handout.{name}"), f"{name}-{id_}"
        command_button(client, label, command, key=key, icon=f":material/{icon}:", type="tertiary")

    players = (seat for seat in view.seats if not seat.is_gm and seat.id != note.author)
    readers = {seat.id: seat.name for seat in players}
    if view.has_display:
        readers[SHARED_SCREEN] = t("notes.shared_screen")
    with row("note-sharing"):
        if titled:
            show(tag("strong", t("notes.show_to")))
        reader_button(t("notes.all_players"), None, note.shown_to_all)
        for reader, name in () if note.shown_to_all else readers.items():
            reader_button(name, reader, reader in note.shown_to)
        if view.is_gm and (note.shown_to_all or note.shown_to):
            tool("again", ShowAgain(id=id_), "present_to_all")
            if client.select(lambda view: any(one.note == id_ for one in view.handouts.values())):
                tool("put_away", PutAway(id=id_), "close_fullscreen")
            tool("take_back", ShowNote(id=id_, shown=False), "undo")


def handout_upload(client: SeatClient, *, key: str, then: Callable[[str], None]) -> None:
    """Makes a note that nobody sees yet, and gives its id to `then`.

    Its title is a number, since the name of a file may give a secret away.
    """

    def add(picture: Picture) -> None:
        id_, taken = new_id(), {note.title for note in client.view.notes.values()}
        titles = (t("handout.title", number=number) for number in count(1))
        title = next(one for one in titles if one not in taken)
        client.do(AddNote(topic=HANDOUT_TOPIC, title=title, text=picture_reference(picture.id)), id_)
        then(id_)

    picture_upload(client, t("handout.upload"), key=key, on_picture=add)
