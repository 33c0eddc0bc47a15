"""The import of Markdown files as notes, with a preview."""

from collections.abc import Callable

from markupsafe import Markup

from rules.core.phrase import msg
from tablee.campaign.commands.notes import ImportNotes
from tablee.campaign.seat_client import SeatClient
from tablee.pictures.storing import add_picture
from tablee.records.notes import NoteDraft
from tablee.server.startup import gate
from tablee.transfer.markdown_notes import EXTENSIONS, NoteImport, read_notes
from tablee.transfer.markdown_pictures import PICTURE_EXTENSIONS, with_pictures
from tablee.ui.panels.notes.text import excerpt, gm_part, topic_name
from tablee.ui.session.language import t
from tablee.ui.session.markup import chips, heading, hint, tag
from tablee.ui.widgets import scoped
from tablee.ui.widgets.import_form import import_button, import_key, show_errors, show_preview


def note_import(client: SeatClient, *, then: Callable[[], None]) -> None:
    heading(t("notes.import.title"))
    hint(t("notes.import.about"))
    files = scoped.file_uploader(
        t("notes.import.files"),
        type=(*EXTENSIONS, *PICTURE_EXTENSIONS),
        accept_multiple_files=True,
        key=import_key("notes", "files"),
    )
    found = read_notes(((file.name, file.getvalue()) for file in files), client.view.notes.values())
    if found.errors:
        show_errors(found.errors)
    lists = {"known": found.known, "pictures": found.pictures, "missing": found.missing}
    notices = [msg(f"notes.import.{name}", files=tuple(names)) for name, names in lists.items() if names]
    show_preview([_preview(note) for note in found.notes], notices)
    if found.notes:
        label = t("notes.import.do", count=len(found.notes))
        import_button(client, "notes", label, lambda: _command(client, found), then=then)


def _command(client: SeatClient, found: NoteImport) -> ImportNotes:
    """It stores the pictures. If the import is then refused, they are freed like any that are unused."""
    ids = {name: add_picture(gate(), client.key, content).id for name, content in found.pictures.items()}
    return ImportNotes(notes=tuple(with_pictures(note, ids) for note in found.notes))


def _preview(note: NoteDraft) -> Markup:
    name, topic = tag("strong.name", note.title), chips([topic_name(note.topic)])
    return tag("div.card.lore", name, topic, excerpt(note.text), gm_part(excerpt(note.secret)))
