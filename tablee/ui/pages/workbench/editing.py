"""Changing one version: its house rules and lists, or a declared game's text."""

import re

from rules.games.declared.game_file import text_of
from rules.games.declared.settings import DeclaredSettings
from tablee.records.state import RecordKind
from tablee.ui.pages.workbench.workspace import Version, Workspace
from tablee.ui.panels.campaign.house_rules import house_rules_form, list_form
from tablee.ui.session.language import t, translate, translator
from tablee.ui.session.markup import show, tag
from tablee.ui.widgets import scoped
from tablee.ui.widgets.buttons import showing_refusals, uploaded, value_of
from tablee.ui.widgets.controls import row, tabs, widget_showing
from tablee.ui.widgets.downloads import save_button
from tablee.ui.widgets.fields import FieldWidgets
from tablee.ui.widgets.scoped import box


def edit_version(workspace: Workspace, version: Version) -> None:
    settings, system = version.settings, workspace.start.game.id
    if isinstance(settings, DeclaredSettings):
        _game_text(version, settings)
    else:
        record = {"settings": settings.model_dump(mode="json")}
        fields = FieldWidgets(version, RecordKind.CAMPAIGNS, "workbench", lambda: record)
        is_rules = tabs("rules", "lists", key="workbench", prefix="workbench.tab") == "rules"
        with box():
            (house_rules_form if is_rules else list_form)(fields, system, settings)
    scoped.button(
        t("workbench.reset"),
        key="reset",
        icon=":material/restart_alt:",
        type="tertiary",
        disabled=settings == workspace.start.settings and not version.mistake,
        on_click=lambda: version.reset(workspace.start.settings),
    )


def _game_text(version: Version, settings: DeclaredSettings) -> None:
    text = settings.source if version.typed is None else version.typed
    key = widget_showing("game-text", text)
    with box(key="workbench-text"):
        scoped.text_area(
            t("workbench.text"), text, height=420, key=key, on_change=lambda: version.write(value_of(key))
        )
    show(tag("p.warning", translator().refusal(version.mistake), role="alert") if version.mistake else None)

    def exported() -> bytes:
        return str(value_of(key)).encode()

    def load() -> None:
        with showing_refusals():
            if value_of("other-file"):
                version.write(text_of(uploaded("other-file")))

    with row():
        # The text is sent when the field loses the focus, so this button only needs to be tapped.
        scoped.button(t("workbench.check"), key="check", icon=":material/spellcheck:")
        name = re.sub(r"[^\w-]+", "-", translate(settings.game.name)).strip("-").lower() or "game"
        save_button(t("workbench.export"), f"{name}.toml", exported, key="export-version")
    scoped.file_uploader(
        t("workbench.other_file"), type=["toml", "txt"], key="other-file", max_upload_size=1, on_change=load
    )
