"""The editor: its tabs, with the forms on one side and the preview on the other."""

from tablee.campaign.seat_client import SeatClient
from tablee.ui.games.declared.editor.bestiary import bestiary_copy
from tablee.ui.games.declared.editor.draft import REVIEW, SECTION, SECTIONS, TEXT, Draft
from tablee.ui.games.declared.editor.file import file_form
from tablee.ui.games.declared.editor.forms import section_form
from tablee.ui.games.declared.editor.inputs import BOTH_LANGUAGES
from tablee.ui.games.declared.editor.preview import formula_help, preview
from tablee.ui.games.declared.editor.review import removed_list, review, status_bar, text_notices
from tablee.ui.session.assets import asset
from tablee.ui.session.language import t
from tablee.ui.session.markup import hint
from tablee.ui.widgets import scoped
from tablee.ui.widgets.controls import switch, tabs
from tablee.ui.widgets.scoped import box


def game_editor(client: SeatClient) -> None:
    draft = Draft.of(client)
    status_bar(draft)
    section = tabs(*SECTIONS, TEXT, REVIEW, key=SECTION, prefix="editor.section")
    place = {"place": ".".join([section, *draft.opened(section)]), "selector": ".st-key-tabs-editor-section"}
    scoped.component("reveal", js=asset("reveal.js"))(key="editor-reveal", data=place)
    if section == REVIEW:
        with box(key="editor-review"):
            review(draft)
        return
    is_text = section == TEXT or not draft.is_readable
    with box(key="columns-editor"):
        with box(key="editor-form"):
            if is_text:
                file_form(draft)
            else:
                _forms(draft, section)
        with box(key="editor-preview"):
            with box():
                if is_text:
                    text_notices(draft)
            preview(draft, section)


def _forms(draft: Draft, section: str) -> None:
    opened = draft.opened(section)
    with box():
        if section == "game":
            hint(t("editor.welcome"))
    with box(key=f"editor-{section}-{'-'.join(opened)}"):
        section_form(draft, section)
    with box():
        if not opened:
            removed_list(draft, SECTIONS[section])
    if section == "game":
        switch(t("editor.both_languages"), key=BOTH_LANGUAGES)
    elif section == "characters" and not opened:
        bestiary_copy(draft)
    else:
        formula_help(draft, opened)
