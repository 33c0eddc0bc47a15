"""The import of Markdown files as notes, with a preview."""

from collections.abc import Callable

from markupsafe import Markup

from rules.core.phrase import msg
from tablee.campaign.commands.notes import ImportNotes
from tablee.campaign.seat_client import SeatClient
from tablee.records.notes import NoteDraft
from tablee.transfer.markdown_notes import EXTENSIONS, SIZE_LIMIT, read_notes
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
        type=EXTENSIONS,
        accept_multiple_files=True,
        key=import_key("notes", "files"),
        max_upload_size=SIZE_LIMIT // 10**6,
    )
    found = read_notes(((file.name, file.getvalue()) for file in files), client.view.notes.values())
    if found.errors:
        show_errors(found.errors)
    known = [msg("notes.import.known", count=len(found.known), files=tuple(found.known))]
    show_preview([_preview(note) for note in found.notes], known if found.known else [])
    if found.notes:
        label = t("notes.import.do", count=len(found.notes))
        import_button(client, "notes", label, lambda: ImportNotes(notes=tuple(found.notes)), then=then)


def _preview(note: NoteDraft) -> Markup:
    name, topic = tag("strong.name", note.title), chips([topic_name(note.topic)])
    return tag("div.card.lore", name, topic, excerpt(note.text), gm_part(excerpt(note.secret)))
