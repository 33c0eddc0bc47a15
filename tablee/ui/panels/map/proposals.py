"""What the players have proposed to the GM, as the whole table sees it on the map."""

from markupsafe import Markup

from rules.world.hexes import HexCoord
from tablee.campaign.commands.actions import Cancel
from tablee.campaign.seat_client import SeatClient
from tablee.campaign.views.itinerary import itinerary
from tablee.campaign.views.maps import MapView
from tablee.ui.panels.map.route_costs import route_costs
from tablee.ui.session.language import t
from tablee.ui.session.markup import show, tag
from tablee.ui.widgets.buttons import command_button
from tablee.ui.widgets.scoped import box


def must_propose(client: SeatClient) -> bool:
    return client.view.settings.gm_leads and not client.view.is_gm


def proposed_route(client: SeatClient, map_view: MapView, pending: str | None = None) -> list[HexCoord]:
    """That of one pending action, or by default of all."""
    keys = (key for one in client.view.proposals if pending in (None, one.pending) for key in one.route)
    hexes = (map_view.hexes.get(key.rpartition("/")[2]) for key in keys)
    return [hex_.spot for hex_ in hexes if hex_] if map_view.position else []


def proposal_costs(client: SeatClient, pending: str) -> Markup | None:
    """What the route that this pending action proposes would cost and risk, if it proposes one."""
    if not any(one.pending == pending and one.route for one in client.view.proposals):
        return None
    return route_costs(itinerary(client.view, client.map, proposed_route(client, client.map, pending)))


def proposals(client: SeatClient) -> None:
    """The GM reads and answers them among the questions."""
    with box():
        for proposal in () if client.view.is_gm else client.view.proposals:
            show(tag("p.proposal", proposal.text, role="status"))
            if proposal.is_mine:
                withdraw = Cancel(pending=proposal.pending, step=0)
                key = f"withdraw-{proposal.pending}"
                command_button(client, t("proposal.withdraw"), withdraw, key=key, icon=":material/close:")
