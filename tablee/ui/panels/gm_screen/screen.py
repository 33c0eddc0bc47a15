"""The regions of the GM's wide screen. Each scrolls by itself, and the page does not."""

from tablee.campaign.seat_client import SeatClient
from tablee.ui.panels.gm_screen.block import selected_block
from tablee.ui.panels.gm_screen.notes import gm_notes
from tablee.ui.panels.gm_screen.party import party_table
from tablee.ui.panels.gm_screen.stage import stage
from tablee.ui.widgets.scoped import box


def gm_screen(client: SeatClient, *, has_party: bool = True) -> None:
    """Without the party it is the fight alone, and has no map either."""
    with box(key="gm-screen"):
        with box(key="stage"):
            stage(client, has_map=has_party)
        gm_notes(client)
        if has_party:
            with box(key="party"):
                party_table(client)
        with box(key="beside"):
            selected_block(client)
