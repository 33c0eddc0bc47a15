"""What a GM must see on any page: people who ask for their seat, and a tunnel that is down."""

from functools import partial

from rules.core.phrase import msg
from tablee.campaign.seat_client import SeatClient
from tablee.server.seat_requests import SEAT_REQUESTS, ShownRequest
from tablee.server.startup import gate
from tablee.ui.panels.seats.returning import spaced
from tablee.ui.panels.seats.sharing import tunnel_alert
from tablee.ui.session.language import t
from tablee.ui.session.markup import show, tag
from tablee.ui.session.state import ui_state
from tablee.ui.widgets import scoped
from tablee.ui.widgets.buttons import tap_button, value_of
from tablee.ui.widgets.controls import row
from tablee.ui.widgets.scoped import box

_CODE = "request-code"


def seat_alerts(client: SeatClient) -> None:
    """Draws nothing when there is nothing to say, so call it last in its panel."""
    if not client.select(lambda view: view.is_gm):
        return
    waiting = client.select(lambda view: SEAT_REQUESTS.waiting(gate(), view.campaign_id))
    if waiting.shown or waiting.by_code:
        with box(key="seat-requests", gap="xsmall"):
            # Any change gives a new key, and the style sheet makes new rows ignore taps for a second.
            # A request that slides under the GM's finger therefore cannot be accepted by accident.
            layout = hash(waiting) % 10**8
            with box(key=f"request-rows-{layout}", gap="xsmall"):
                for request in waiting.shown:
                    _request_row(client, request, layout)
            if waiting.by_code:
                _code_form(client, waiting.by_code)
    tunnel_alert(client)


def _request_row(client: SeatClient, request: ShownRequest, layout: int) -> None:
    with row(f"request-row-{layout}-{request.code}"):
        asks = tag("p", tag("strong", msg("returning.asks", name=request.name)))
        code = tag("p.hint", t("returning.check"), " ", tag("b.code", spaced(request.code)))
        show(tag("div", asks, code, role="alert"))
        accept = partial(SEAT_REQUESTS.accept, gate(), client, request.code)
        tap_button(t("returning.accept"), accept, key=f"accept-{request.code}", type="primary")
        tap_button(
            t("returning.refuse"),
            lambda _: SEAT_REQUESTS.refuse(gate(), client, request.code),
            key=f"iconic-refuse-{request.code}",
            icon=":material/close:",
        )


def _code_form(client: SeatClient, names: tuple[str, ...]) -> None:
    def accept(command_id: str) -> None:
        SEAT_REQUESTS.accept(gate(), client, value_of(_CODE), command_id)
        ui_state[_CODE] = ""

    show(tag("p", tag("strong", msg("returning.by_code", names=names)), role="alert"))
    with scoped.form("request-form", border=False), row("request-typed"):
        scoped.text_input(t("returning.their_code"), key=_CODE, autocomplete="off")
        tap_button(t("returning.accept"), accept, key="accept-typed", submits=True, type="primary")
        tap_button(
            t("returning.refuse"),
            lambda _: SEAT_REQUESTS.refuse(gate(), client),
            key="iconic-refuse-others",
            icon=":material/close:",
            submits=True,
        )
