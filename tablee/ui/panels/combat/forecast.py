"""The fight forecast, which shows the GM how dangerous a fight is."""

from rules.actions.characters import RemoveCharacter
from rules.core.phrase import msg
from rules.engine.action import Action
from rules.world.character import Role, Status
from tablee.campaign.seat_client import SeatClient
from tablee.ui.panels.combat.foes import foes_by_kind, one_more
from tablee.ui.panels.combat.forecast_figures import fight_outlook, foe_counts
from tablee.ui.session.language import plain_label, t
from tablee.ui.session.markup import hint, show
from tablee.ui.widgets.controls import drawer, pick, switch
from tablee.ui.widgets.scoped import box
from tablee.ui.widgets.timer import refresh_soon


def forecast_panel(client: SeatClient, change: Action | None = None) -> None:
    view = client.view
    if not view.heroes or not any(character.role is Role.FOE for character in view.characters.values()):
        hint(t("forecast.needs_sides"))
        return
    outlook = box()
    absent = () if view.fight else _absent_allies(client)
    estimate = client.forecast(change, absent)
    with outlook:
        show(fight_outlook(estimate, view))
    is_sized = bool(view.fight) or _sizing(client, absent)
    if not (estimate.is_settled and is_sized):
        refresh_soon("forecast")


def _absent_allies(client: SeatClient) -> tuple[str, ...]:
    """The NPCs in sight fight beside the party, unless the GM leaves them out."""
    with box():
        return tuple(
            one.id
            for one in client.view.characters.values()
            if (one.role, one.status, one.hidden) == (Role.NPC, Status.ACTIVE, False)
            and not switch(
                plain_label(msg("forecast.with", who=one.name)), key=f"ally-{one.id}", default=True
            )
        )


def _sizing(client: SeatClient, absent: tuple[str, ...]) -> bool:
    """Returns whether there is nothing more to wait for."""
    with drawer(t("forecast.sizing.title"), key="sizing", icon="balance") as is_open:
        if not is_open:
            return True
        kinds = foes_by_kind(client)
        name, *others = kinds
        if others:
            name = pick(t("forecast.sizing.title"), {name: name for name in kinds}, key="sized")
        sizing = client.sizing(kinds[name][0].id, absent)
        is_settled = sizing.is_settled
        show(foe_counts(sizing, name, with_others=bool(others)))
        return is_settled


def what_if_forecast(client: SeatClient) -> None:
    """The forecast of the current fight, optionally with one foe more or fewer. It changes nothing."""
    changes: dict[str, Action | None] = {"": None}
    labels = {"": msg("forecast.as_it_is")}
    for name, foes in foes_by_kind(client).items():
        if standing := [foe for foe in foes if not foe.is_down]:
            changes |= {
                f"+{name}": one_more(name, standing),
                f"-{name}": RemoveCharacter(character=standing[-1].id),
            }
            labels |= {sign + name: msg("modifier", label=name, amount=int(f"{sign}1")) for sign in "+-"}
    forecast_panel(client, changes[pick(t("forecast.title"), labels, key="supposed")])
