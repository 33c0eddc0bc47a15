"""The notes: their list, a new one, or one that is open."""

from collections.abc import Callable

from rules.core.phrase import Text, msg
from rules.core.typed_text import plain
from rules.world.picture import Picture
from tablee.campaign.commands.notes import AddNote, DeleteNote, EditNote
from tablee.campaign.seat_client import SeatClient
from tablee.campaign.views.campaign import CampaignView
from tablee.campaign.views.notes import searchable_text
from tablee.records.notes import OTHER_TOPIC, TOPICS, CampaignNote, NoteTopic
from tablee.records.state import RecordKind
from tablee.text.markdown import picture_ids, picture_reference
from tablee.text.search import matches
from tablee.ui.pages.journal.note_import import note_import
from tablee.ui.panels.notes.handout import enlarge_note
from tablee.ui.panels.notes.sharing import handout_upload, sharing_buttons
from tablee.ui.panels.notes.text import excerpt, gm_part, note_card, print_buttons, topic_name, whole_note
from tablee.ui.session.language import plain_label, t
from tablee.ui.session.markup import heading, hint, show
from tablee.ui.session.state import ui_state
from tablee.ui.widgets import scoped
from tablee.ui.widgets.buttons import value_of
from tablee.ui.widgets.controls import pick, row, switch, text_field
from tablee.ui.widgets.detail_list import NEW, DetailList
from tablee.ui.widgets.fields import Fields, is_being_edited
from tablee.ui.widgets.picture_upload import picture_upload
from tablee.ui.widgets.pictures import picture_tag
from tablee.ui.widgets.scoped import box
from tablee.ui.widgets.search_list import SearchList

_LIST = SearchList("notes", page=12)
_DETAILS = DetailList("lore-open")
_IMPORT = "import"


def notes(client: SeatClient) -> None:
    if client.view.is_gm and ui_state.get(_DETAILS.key) == _IMPORT:
        _DETAILS.back_button(t("notes.back"))
        note_import(client, then=_DETAILS.opener(""))
    else:
        _DETAILS.draw(client, client.view.notes, index=_list, new_form=_new_note, item=_note)


def _open(id_: str) -> None:
    ui_state[_DETAILS.key] = id_


def _topics(view: CampaignView) -> dict[str, Text]:
    """The usual ones, and those that the reader's notes have been given."""
    named = sorted({note.topic for note in view.notes.values()} - set(TOPICS), key=plain)
    topics = sorted((*TOPICS, *named), key=lambda topic: topic == OTHER_TOPIC)
    return {topic: topic_name(topic) for topic in topics}


def _list(client: SeatClient) -> None:
    view = client.view
    with row("lore-bar"):
        query = _LIST.search_field()
        scoped.button(t("notes.new"), icon=":material/add:", type="primary", on_click=_DETAILS.opener(NEW))
    if view.is_gm:
        with row("lore-tools"):
            handout_upload(client, key="handout", then=_open)
            label, icon = t("notes.import.open"), ":material/upload_file:"
            scoped.button(label, icon=icon, type="tertiary", on_click=_DETAILS.opener(_IMPORT))
    if not view.notes:
        hint(t("notes.none_gm" if view.is_gm else "notes.none"))
        return
    in_use = {note.topic for note in view.notes.values()}
    filters = {
        one: t(f"notes.filter.{one}") if one in TOPICS else one for one in _topics(view) if one in in_use
    }
    topic = pick(t("field.topic"), {"": t("notes.filter.all"), **filters}, key="lore-filter")
    found = [
        id_
        for id_, note in reversed(list(view.notes.items()))
        if topic in ("", note.topic) and (not query or matches(query, note.title, searchable_text(note)))
    ]
    found.sort(key=lambda id_: view.notes[id_].done)
    with box(key="lore-cards"):
        for id_ in found[: _LIST.length]:
            _opening_card(view, id_)
    if not found:
        hint(t("notes.not_found"))
    _LIST.more_button(t("notes.more"), len(found))


def _opening_card(view: CampaignView, id_: str) -> None:
    note = view.notes[id_]
    text, secret = (excerpt(part, is_markdown=note.markdown) for part in (note.text, note.secret))
    first = next((one for one in picture_ids(note.text) if one in note.pictures), None)
    with box(key=f"lore-card-{id_}", gap=None):
        show(note_card(view, note, picture_tag(first, "thumbnail") if first else None, text, gm_part(secret)))
        scoped.button(
            plain_label(msg("notes.open", title=note.title)),
            key=f"iconic-lore-{id_}",
            icon=":material/chevron_right:",
            type="tertiary",
            on_click=_DETAILS.opener(id_),
        )


def _add_picture(client: SeatClient, key: str, text: str, write: Callable[[str], None]) -> None:
    def add(picture: Picture) -> None:
        write(f"{text}\n\n{picture_reference(picture.id)}".strip())

    picture_upload(client, t("notes.add_picture"), key=key, on_picture=add)


def _new_note(client: SeatClient) -> None:
    is_gm = client.view.is_gm

    def add(command_id: str) -> None:
        written = {
            name: value_of(f"lore-{name}") for name in ("title", "text", *(["secret"] if is_gm else []))
        }
        named = value_of("lore-new-topic").strip() if topic == OTHER_TOPIC else ""
        to_all = value_of("lore-to-all")
        client.do(
            AddNote(topic=named or topic, shown_to_all=to_all, is_handout=to_all, **written), command_id
        )

    heading(t("notes.new"))
    topic = pick(t("field.topic"), _topics(client.view), key="lore-topic")
    with box():
        if topic == OTHER_TOPIC:
            text_field(t("notes.new_topic"), key="lore-new-topic", placeholder=t("notes.topic_example"))
    text_field(t("field.title"), key="lore-title")
    text_field(t("field.text"), key="lore-text", area=True, height=180)
    hint(t("notes.about_markdown"))
    _add_picture(client, "new-note", value_of("lore-text"), lambda text: ui_state.update({"lore-text": text}))
    if is_gm:
        text_field(t("field.secret"), key="lore-secret", area=True, placeholder=t("notes.about_secret"))
    switch(t("notes.show_to_all"), key="lore-to-all")
    texts = dict.fromkeys(("lore-title", "lore-text", "lore-secret", "lore-new-topic"), "")
    _DETAILS.form_buttons(add, empty={**texts, "lore-to-all": False})


def _note(client: SeatClient, id_: str) -> None:
    view, note = client.view, client.view.notes[id_]
    fields = Fields(client, RecordKind.NOTES, id_, lambda: note.model_dump(mode="json"), EditNote)
    with row("lore-head"):
        _DETAILS.back_button(t("notes.back"))
        label, icon = t("notes.enlarge"), ":material/open_in_full:"
        scoped.button(label, icon=icon, type="tertiary", on_click=enlarge_note, args=(id_,))
    is_mine = view.is_gm or note.author == view.me.id
    may_edit = view.is_gm or note.is_editable_by(view.me.id)
    with box(key="columns-note"):
        with box():
            whole_note(client, id_, note, key="note", open_note=_open)
            with row("note-tools"):
                if may_edit:
                    _editor(fields, note)
                show(print_buttons(note))
                if is_mine:
                    _DETAILS.delete_button(client, id_, DeleteNote(id=id_))
            if may_edit:
                _topic_choice(fields, note)
        with box(key="lore-sharing"):
            if is_mine:
                heading(t("notes.show_to"), 3)
                sharing_buttons(client, id_, note)
                hint(t("notes.about_shared" if note.author else "notes.about_shown"))
            if view.is_gm:
                fields.toggle("pinned", msg("notes.pin"))


def _editor(fields: Fields, note: CampaignNote) -> None:
    client, view = fields.client, fields.client.view
    areas = {"text": msg("field.text"), **({"secret": msg("field.secret")} if view.is_gm else {})}
    fields.texts(t("notes.edit"), {"title": msg("field.title")}, areas, height=260)
    with box():
        if not note.markdown:
            fields.toggle("markdown", msg("notes.use_markdown"))
        elif is_being_edited(fields.id):
            hint(t("notes.about_markdown"))
        else:
            _add_picture(
                client,
                f"note-{fields.id}",
                note.text,
                lambda text: client.do(fields.edit(fields.change("text", text, msg("field.text")))),
            )


def _topic_choice(fields: Fields, note: CampaignNote) -> None:
    with row("note-topic"):
        fields.choice("topic", msg("field.topic"), _topics(fields.client.view))
        if note.topic == NoteTopic.QUEST or note.done:
            fields.toggle("done", msg("notes.mark_done"))
    with box():
        if note.topic == OTHER_TOPIC:
            bound = fields.binding(
                "new-topic", "", lambda name: [fields.change("topic", name, msg("field.topic"))]
            )
            scoped.text_input(t("notes.new_topic"), placeholder=t("notes.topic_example"), **bound)
