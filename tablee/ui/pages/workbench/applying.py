"""Giving the campaign one of the two versions, in one step that can be undone."""

from functools import partial

from rules.core.phrase import msg
from rules.games.declared.settings import DeclaredSettings
from rules.world.world import Settings
from tablee.campaign.commands.editing import Edit, FieldEdit
from tablee.campaign.commands.game_changes import ChangeGame
from tablee.campaign.commands.undo import Undo
from tablee.campaign.commands.unit_of_work import Command
from tablee.campaign.seat_client import SeatClient
from tablee.records.state import RecordKind
from tablee.ui.pages.workbench.workspace import Version, Workspace, rules_of
from tablee.ui.session.language import t
from tablee.ui.session.markup import show, tag
from tablee.ui.session.state import ui_state
from tablee.ui.widgets.buttons import command_button, last_command
from tablee.ui.widgets.controls import row

_APPLIED = "applied-version"


def _known_rules(client: SeatClient, workspace: Workspace) -> Settings:
    """The campaign's rules as the workbench last saw them."""
    return client.view.settings if workspace.knows(client.view.settings) else workspace.start.settings


def _command(client: SeatClient, workspace: Workspace, version: Version) -> Command:
    """Either command is refused if the campaign's rules are no longer those that it names."""
    if version.mistake:
        raise version.mistake
    before, after = _known_rules(client, workspace), version.settings
    if isinstance(before, DeclaredSettings) and isinstance(after, DeclaredSettings):
        return ChangeGame(base=before.source, source=after.source)
    stored, new = ({"tag": one.tag, **one.model_dump(mode="json")} for one in (before, after))
    edit = FieldEdit(path=("settings",), before=stored, after=new, label=msg("workbench.tab.rules"))
    return Edit(kind=RecordKind.CAMPAIGNS, id=client.view.campaign_id, edits=(edit,))


def apply_buttons(client: SeatClient, workspace: Workspace) -> None:
    def applied(letter: str) -> None:
        workspace.applied.append(workspace.versions[letter].settings)
        ui_state[_APPLIED] = letter

    current = client.view.settings
    # This comes first, so that a double tap does not land on the button of the other version.
    with row("workbench-applied"):
        if (letter := ui_state.get(_APPLIED, "")) and rules_of(workspace.applied[-1]) == rules_of(current):
            show(tag("p", t("workbench.applied", letter=letter), role="status"))
            undo = Undo(entry=last_command(f"apply-{letter}"))
            command_button(client, t("workbench.undo"), undo, key="undo-version", icon=":material/undo:")
    with row("workbench-apply"):
        for letter, version in workspace.versions.items():
            if rules_of(version.settings) != rules_of(_known_rules(client, workspace)):
                command = partial(_command, client, workspace, version)
                label, then = t("workbench.apply", letter=letter), partial(applied, letter)
                command_button(
                    client, label, command, key=f"apply-{letter}", then=then, icon=":material/check:"
                )
