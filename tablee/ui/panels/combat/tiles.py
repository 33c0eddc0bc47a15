"""The turn order of a wide screen, whose tiles select a combatant and choose the target."""

from markupsafe import Markup

from tablee.campaign.seat_client import SeatClient
from tablee.campaign.views.campaign import CharacterView
from tablee.ui.panels.combat.targets import aim, target_of, targets_of
from tablee.ui.panels.combat.turn_order import acting_character, combatant_looks
from tablee.ui.panels.game_ui import game_ui
from tablee.ui.session.language import t
from tablee.ui.session.markup import tag
from tablee.ui.session.screen import panel
from tablee.ui.session.selection import select_character, selected_id
from tablee.ui.widgets.character_cards import health, states
from tablee.ui.widgets.portraits import portrait
from tablee.ui.widgets.tappable import tap_target, tappable


@panel
def turn_tiles(client: SeatClient) -> None:
    """A player has no block to open, so the whole tile aims."""
    view = client.view
    if (fight := view.fight) is None:
        return
    actor = acting_character(view)
    targets = {one.id: one for one in targets_of(client, actor)} if actor else {}
    aimed, selected = actor and target_of(client, actor), view.is_gm and selected_id(view)

    def tile(one: CharacterView, initiative: int) -> Markup:
        face = _face(client, one, initiative)
        if view.is_gm:
            body = tap_target("tile", f"select:{one.id}", face, aria_pressed=str(one.id == selected).lower())
        else:
            body = tag("div.tile", face, **({"data_tap": f"aim:{one.id}"} if one.id in targets else {}))
        sight = _sight(one, actor, is_aimed=one is aimed) if actor and one.id in targets else None
        looks = combatant_looks(fight, one)
        return tag(f"li.{looks}", body, sight, aria_current=str(one is fight.active).lower())

    def tapped(value: str) -> None:
        verb, _, character = value.partition(":")
        if verb == "select":
            select_character(view, character)
        elif actor:
            aim(actor, targets[character])

    order = tag("ol.order.tiles", *(tile(*place) for place in fight.order), aria_label=t("fight.order"))
    tappable(order, key="tiles", on_tap=tapped)


def _face(client: SeatClient, character: CharacterView, initiative: int) -> Markup:
    shield = None
    if client.view.is_gm and (defence := game_ui(client).main_scores(client, character).defence):
        label, value = defence
        shield = tag("span.shield", value, title=t("score", label=label, value=value))
    return tag(
        "div.tile-face.with-face",
        tag("span.rank", initiative, title=t("fight.initiative")),
        portrait(character.name, character.portrait),
        tag("div.spread", tag("strong", character.name), shield),
        health(character, most=1),
        states(character),
    )


def _sight(target: CharacterView, actor: CharacterView, *, is_aimed: bool) -> Markup:
    label = t("stage.aim", who=target.name)
    return tap_target(
        f"glyph.sight.{'ally' if target.is_ally_of(actor) else ''}",
        f"aim:{target.id}",
        title=label,
        aria_label=label,
        aria_pressed=str(is_aimed).lower(),
    )
