"""The workbench page."""

from rules.core.phrase import Text, msg
from rules.games.content import declared_content, game_content
from rules.games.declared.game_file import text_of
from rules.games.declared.templates import TEMPLATES
from rules.games.registry import GAMES, PLAYABLE
from tablee.campaign.seat_client import SeatClient
from tablee.ui.pages.workbench.applying import apply_buttons
from tablee.ui.pages.workbench.changes import version_card
from tablee.ui.pages.workbench.editing import edit_version
from tablee.ui.pages.workbench.running import report_panel
from tablee.ui.pages.workbench.workspace import LETTERS, Workspace, bench_of_campaign, bench_of_content
from tablee.ui.session.language import daggers_in_full, t
from tablee.ui.session.markup import heading, hint, show, tag
from tablee.ui.session.screen import key_scope
from tablee.ui.session.state import tab_state
from tablee.ui.widgets import scoped
from tablee.ui.widgets.buttons import showing_refusals, uploaded, value_of
from tablee.ui.widgets.controls import drawer, dropdown
from tablee.ui.widgets.scoped import box

_CAMPAIGN, _FILE = "campaign", "file"


def workbench_page(client: SeatClient | None) -> None:
    heading(t("nav.workbench"), 1)
    hint(t("workbench.about"))
    origins = _origins(client)
    playing = client.select(lambda view: view.game.id) if client else ""
    default = next(one for one in (_CAMPAIGN, playing, *origins) if one in origins)
    origin = dropdown(t("workbench.origin"), origins, key="workbench-origin", default=default)
    with box():
        workspace = _workspace(client, origin)
    if workspace:
        with key_scope(workspace.id):
            _versions(workspace)
            with box():
                if client and workspace.campaign:
                    apply_buttons(client, workspace)
            report_panel(client, workspace)


def _origins(client: SeatClient | None) -> dict[str, Text]:
    """Only its GM can start from a campaign, whose bestiary is secret."""
    origins: dict[str, Text] = {}
    if client and client.select(lambda view: view.is_gm):
        origins[_CAMPAIGN] = msg("workbench.campaign", name=client.select(lambda view: view.name))
    for key in PLAYABLE:
        content = game_content(key)
        name = GAMES[content.system].name(content.settings)
        origins[key] = msg("workbench.template", name=name) if key in TEMPLATES else name
    return origins | {_FILE: msg("workbench.file")}


def _workspace(client: SeatClient | None, origin: str) -> Workspace | None:
    """Each starting point keeps its own, so that a look at another game loses nothing."""
    slot = f"workspace-{origin}"
    if origin == _FILE:
        _file_picker(slot)
    elif client and origin == _CAMPAIGN:
        slot += client.key.campaign
        _follow_campaign(client, slot)
    elif slot not in tab_state:
        tab_state[slot] = Workspace(bench_of_content(game_content(origin)))
    return tab_state.get(slot)


def _file_picker(slot: str) -> None:
    def load() -> None:
        with showing_refusals():
            if value_of("workbench-file"):
                content = declared_content(text_of(uploaded("workbench-file")))
                tab_state[slot] = Workspace(bench_of_content(content))

    scoped.file_uploader(
        t("own.start.upload"), type=["toml", "txt"], key="workbench-file", max_upload_size=1, on_change=load
    )


def _follow_campaign(client: SeatClient, slot: str) -> None:
    """The party and the bestiary are always the present ones. The rules are, until a version is changed."""
    now = client.select(bench_of_campaign)

    def start_again() -> None:
        tab_state[slot] = Workspace(now)

    workspace = tab_state.get(slot)
    if workspace is None or (workspace.is_untouched and not workspace.knows(now.settings)):
        start_again()
    workspace = tab_state[slot]
    workspace.campaign = now
    hint(t("workbench.campaign_about"))
    if not workspace.knows(now.settings):
        show(tag("p.warning", t("workbench.campaign_changed")))
        scoped.button(t("workbench.start_again"), key="start-again", on_click=start_again)


def _versions(workspace: Workspace) -> None:
    start, mistaken = workspace.start, tag("p.warning", t("workbench.has_mistake"))
    with daggers_in_full():
        cards = [
            version_card(
                letter, start.game.id, start.settings, one.settings, mistaken if one.mistake else None
            )
            for letter, one in workspace.versions.items()
        ]
    show(tag("div.sides", *cards))
    for letter in LETTERS:
        with (
            key_scope(letter),
            drawer(t("workbench.edit", letter=letter), key="edit-version", icon="edit") as is_open,
        ):
            if is_open:
                edit_version(workspace, workspace.versions[letter])
