"""A seat's saved rolls, and the sheet that their scores are read from."""

from tablee.campaign.commands.actions import Play
from tablee.campaign.commands.editing import Edit
from tablee.campaign.commands.typed_rolls import TypedRoll
from tablee.campaign.seat_client import SeatClient
from tablee.campaign.views.campaign import CampaignView
from tablee.records.campaign import Shortcut
from tablee.records.state import RecordKind
from tablee.ui.session.selection import selected_id
from tablee.ui.session.state import tab_state
from tablee.ui.widgets.controls import PAGE
from tablee.ui.widgets.fields import Fields

_PICKERS = {"characters": "sheet-of", "roll": "roller"}
"""The key of the choice of a character, on the pages that have one."""


def actor_in_hand(view: CampaignView) -> str | None:
    """The character that the page shows, or the selected or active one, or else a player's own."""
    playable = [one.id for one in view.playable]
    picker = _PICKERS.get(tab_state.get(PAGE, ""))
    picked = tab_state.get(picker) if picker else None
    own = [] if view.is_gm else playable
    choices = (view.characters.get(one or "") for one in (picked, selected_id(view), *own))
    return next((one.id for one in choices if one and one.may_play), None)


def play_favourite(view: CampaignView, favourite: Shortcut, *, secret: bool) -> Play:
    roll = TypedRoll(favourite.expression, view, actor_in_hand(view))
    return roll.play(favourite.name, secret=secret or favourite.secret)


def favourite_fields(client: SeatClient) -> Fields:
    saved = {id_: shortcut.model_dump(mode="json") for id_, shortcut in client.view.shortcuts.items()}
    return Fields(client, RecordKind.SEATS, client.key.seat, lambda: {"shortcuts": saved})


def saving_favourite(client: SeatClient, favourite: Shortcut) -> Edit:
    """Saving under an existing name replaces that favourite."""
    fields = favourite_fields(client)
    for id_, other in client.view.shortcuts.items():
        if other.name == favourite.name:
            return fields.edit(fields.change(f"shortcuts.{id_}", favourite, favourite.name))
    return fields.adding("shortcuts", favourite, favourite.name)
