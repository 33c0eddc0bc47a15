"""Starting a report, following it, stopping it and downloading it."""

from dataclasses import dataclass
from functools import partial

from markupsafe import Markup

from rules.simulation.balance.report import Report
from tablee.campaign.seat_client import SeatClient
from tablee.forecast.reports import REPORTS, ReportTask
from tablee.ui.pages.workbench.report_html import report_document, report_sections
from tablee.ui.pages.workbench.workspace import Workspace
from tablee.ui.session.language import t, translator
from tablee.ui.session.markup import hint, show, show_refusal, tag
from tablee.ui.session.screen import panel
from tablee.ui.session.state import tab_state
from tablee.ui.widgets import scoped
from tablee.ui.widgets.buttons import tap_button
from tablee.ui.widgets.controls import row
from tablee.ui.widgets.downloads import save_button
from tablee.ui.widgets.scoped import box
from tablee.ui.widgets.timer import refresh_soon

_RUN = "workbench-run"


@dataclass(eq=False)
class _Run:
    """A tab has one at a time."""

    workspace: Workspace
    task: ReportTask
    _drawn: tuple[Report, str, list[Markup | None]] | None = None

    def sections(self, report: Report) -> list[Markup | None]:
        """The panel is redrawn twice a second, and the report grows far less often."""
        language = translator().language
        if not (self._drawn and self._drawn[0] is report and self._drawn[1] == language):
            self._drawn = report, language, report_sections(report, self.task.benches)
        return self._drawn[2]


@panel
def report_panel(client: SeatClient | None, workspace: Workspace) -> None:
    latest: _Run | None = tab_state.get(_RUN)
    run = latest if latest and latest.workspace is workspace else None
    # Read in this order, so that a report that ends meanwhile is still drawn once more.
    is_running = bool(run and run.task.is_running)
    report = run.task.report if run else None

    def start(_command_id: str) -> None:
        benches = workspace.benches()
        if latest:
            latest.task.stop()
        tab_state[_RUN] = _Run(workspace, REPORTS.start(benches, has_seat=client is not None))

    with row("workbench-run"):
        if run and is_running:
            scoped.button(
                t("workbench.stop"), key="stop-report", icon=":material/stop:", on_click=run.task.stop
            )
        else:
            label = t("workbench.run_two" if len(workspace.compared) > 1 else "workbench.run_one")
            tap_button(label, start, key="run-report", type="primary", icon=":material/play_arrow:")
        if run and report and not is_running:
            document = partial(report_document, report, workspace.start, run.task.benches)
            save_button(
                t("workbench.download"), "balance-report.html", lambda: document().encode(), key="save-report"
            )
    with box():
        if run:
            _status(run, is_running=is_running)
    # One element for each, since a redrawn element closes the folds that the reader has opened.
    for section in run.sections(report) if run and report else ():
        show(section and tag("div.report", section))


def _status(run: _Run, *, is_running: bool) -> None:
    task, done = run.task, round(run.task.progress, 2)
    if is_running:
        task.keep_going()
        fill = tag("span.track", tag("span.fill.other", style=f"width:{done:.0%}"))
        show(tag("div.gauge", tag("span.reading", t("workbench.running", share=done)), fill, role="status"))
        refresh_soon("report")
    elif task.refusal:
        show_refusal(task.refusal)
    elif done < 1:
        hint(t("workbench.stopped", share=done))
    if [one.settings for one in task.benches] != run.workspace.compared:
        show(tag("p.warning", t("workbench.outdated")))
