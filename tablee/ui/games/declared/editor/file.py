"""The draft as a file: its text, its export, and another file or a template in its place."""

import re
from functools import partial

from rules.games.declared.game_file import read_game, text_of
from rules.games.declared.templates import TEMPLATES, template_source
from tablee.campaign.commands.game_drafts import WriteDraft
from tablee.ui.games.declared.editor.draft import Draft
from tablee.ui.games.declared.editor.inputs import bound_to
from tablee.ui.session.language import t, translate
from tablee.ui.session.markup import hint
from tablee.ui.widgets import scoped
from tablee.ui.widgets.buttons import command_button, uploaded
from tablee.ui.widgets.confirmation import confirmed_button
from tablee.ui.widgets.controls import drawer, dropdown, row
from tablee.ui.widgets.downloads import save_button
from tablee.ui.widgets.scoped import box

_UPLOAD = "editor-file"


def file_form(draft: Draft) -> None:
    text = draft.kept.text
    hint(t("editor.text.hint"))
    with box(key="editor-text"):
        bound = bound_to("text", text, lambda typed: draft.send(WriteDraft(text=typed)))
        scoped.text_area(t("editor.text.label"), text, height=460, label_visibility="collapsed", **bound)
    with row():
        # The text is sent when the field loses the focus, so this button only needs to be tapped.
        scoped.button(t("editor.text.check"), key="editor-check", icon=":material/spellcheck:")
        name = re.sub(r"[^\w-]+", "-", translate(draft.game.name)).strip("-").lower() or "game"
        save_button(
            t("editor.text.export"), f"{name}.toml", lambda: draft.kept.text.encode(), key="export-game"
        )
    with drawer(t("editor.text.replace"), key="editor-replace", icon="upload") as is_open:
        if is_open:
            _replacements(draft)


def _replacements(draft: Draft) -> None:
    hint(t("editor.text.replace_hint"))
    button = command_button
    if draft.kept.has_changes:
        button = partial(confirmed_button, warning=t("editor.text.loses_draft"), confirm=t("button.confirm"))
    scoped.file_uploader(t("own.start.upload"), type=["toml", "txt"], key=_UPLOAD, max_upload_size=1)
    button(
        draft.client,
        t("editor.text.load_file"),
        lambda: WriteDraft(text=text_of(uploaded(_UPLOAD)), is_another_file=True),
        key="load-file",
    )
    names = {key: read_game(template_source(key)).name for key in TEMPLATES}
    template = dropdown(t("editor.text.template"), names, key="editor-template", default=TEMPLATES[0])
    loaded = WriteDraft(text=template_source(template), is_another_file=True)
    button(draft.client, t("editor.text.load_template"), loaded, key="load-template")
