"""The host's button that shares the server on the internet, and the state of the tunnel."""

from tablee.campaign.seat_client import SeatClient
from tablee.server.sharing import describe, share
from tablee.server.tunnel import TUNNEL, Phase, TunnelStatus
from tablee.ui.session.host import is_host, listening_on, require_host
from tablee.ui.session.language import t
from tablee.ui.session.markup import show, tag
from tablee.ui.widgets.buttons import tap_button
from tablee.ui.widgets.controls import row
from tablee.ui.widgets.scoped import box

_LOST = Phase.RECONNECTING, Phase.DROPPED


def tunnel_status(client: SeatClient) -> TunnelStatus:
    """Read through the client, so that the panel is redrawn when it changes."""
    return client.select(lambda _: TUNNEL.status)


def sharing_controls(client: SeatClient) -> None:
    status, may_share = tunnel_status(client), is_host()
    with box(key="sharing", gap="xsmall"):
        if status.is_running or (may_share and status.phase is not Phase.OFF):
            show(
                tag(f"p.tunnel.{status.phase}", describe(status), role="status"),
                tag("p.hint", status.detail) if status.detail else None,
            )
        if may_share and status.is_running:
            tap_button(t("sharing.stop"), _stop, key="stop-sharing", icon=":material/public_off:")
        elif may_share:
            tap_button(t("sharing.start"), _start, key="share", icon=":material/public:", type="primary")


def tunnel_alert(client: SeatClient) -> None:
    """For a GM, on every page."""
    if client.select(lambda _: TUNNEL.status.phase in _LOST):
        status = tunnel_status(client)
        with row("tunnel-alert"):
            show(tag(f"p.tunnel.{status.phase}", describe(status), role="alert"))
            if status.phase is Phase.DROPPED and is_host():
                tap_button(t("sharing.again"), _start, key="share-again", type="primary")
                tap_button(t("button.dismiss"), _stop, key="leave-unshared")


def _start(_command_id: str) -> None:
    require_host()
    share(*listening_on())


def _stop(_command_id: str) -> None:
    require_host()
    TUNNEL.close()
