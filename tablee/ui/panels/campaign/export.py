"""The panels that export and import a campaign, and the warnings about backups."""

from collections.abc import Callable
from datetime import datetime

from tablee.campaign.seat_client import SeatClient
from tablee.paths import disk_may_be_wiped
from tablee.server.copies.copier import Copier
from tablee.server.startup import copier
from tablee.ui.panels.campaign.file_transfer import export_button, file_chooser, import_progress
from tablee.ui.session.language import t, time_zone, translator
from tablee.ui.session.markup import heading, hint, show, tag
from tablee.ui.widgets.controls import drawer
from tablee.ui.widgets.scoped import box


def _export_button(client: SeatClient) -> None:
    export_button(client, f"{client.view.name} {datetime.now(time_zone()):%Y-%m-%d}.tablee")


def export_panel(client: SeatClient) -> None:
    show(tag("p", t("keeping.export_what")))
    _export_button(client)
    hint(t("keeping.export_how"))
    heading(t("keeping.backups"))
    if copies := copier():
        last = client.select(lambda _: copies.last_copy(client.key.campaign))
        hint(t("copies.how"))
        hint(t("copies.last", when=translator().moment(last, time_zone())) if last else t("copies.none_yet"))
    elif disk_may_be_wiped():
        show(tag("p.warning", t("keeping.wiped")))
    else:
        hint(t("keeping.backups_how"))


def backup_warning(client: SeatClient | None) -> None:
    """Shown to GMs on every page, from a failed backup until the next successful one."""
    failure = client.backup_failure() if client else None
    with box():
        if failure:
            show(
                tag("p.warning", translator().refusal(failure), " ", t("keeping.backup_failed"), role="alert")
            )
        if copies := copier():
            _copies_warning(client, copies)


def _copies_warning(client: SeatClient | None, copies: Copier) -> None:
    if client is None:
        if trouble := copies.restore_trouble():
            text = t("copies.not_back", why=t(f"copies.trouble.{trouble}"))
            show(tag("p.warning", text, role="alert"))
    elif client.view.is_gm and (trouble := client.select(lambda _: copies.trouble(client.key.campaign))):
        show(tag("p.warning", t(f"copies.trouble.{trouble}"), " ", t("keeping.backup_failed"), role="alert"))


def wipe_warning(client: SeatClient) -> None:
    with box():
        if client.view.is_gm and disk_may_be_wiped() and not copier():
            show(tag("p.warning", t("keeping.wiped")))
            _export_button(client)


def import_drawer(check: Callable[[], object]) -> None:
    """`check` refuses if this visitor may not start a campaign."""
    with drawer(t("keeping.import"), key="import-campaign", icon="upload") as is_open:
        if is_open:
            hint(t("keeping.import_how"))
            file_chooser(check)
    import_progress()
