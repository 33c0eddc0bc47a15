"""A character's state: damage, the other gauges, advancement, and the whole sheet at a glance."""

from markupsafe import Markup

from rules.games.declared.health import gauge_of
from rules.games.declared.perform import ChangeGauge
from rules.games.declared.values import Values
from tablee.campaign.seat_client import SeatClient
from tablee.campaign.views.campaign import CharacterView
from tablee.ui.games.declared.advancement import advancement
from tablee.ui.games.declared.settings import sheet_values
from tablee.ui.games.declared.sheet import overview
from tablee.ui.panels.characters.conditions import quick_health
from tablee.ui.session.language import t, translator
from tablee.ui.session.markup import show, tag
from tablee.ui.session.state import ui_state
from tablee.ui.widgets.buttons import showing_refusals
from tablee.ui.widgets.character_cards import bar
from tablee.ui.widgets.scoped import box
from tablee.ui.widgets.tappable import tap_target, tappable


def state_panel(client: SeatClient, character: CharacterView) -> None:
    values = sheet_values(client, character)
    quick_health(client, character)
    with box():
        _other_gauges(client, values)
    with box():
        if character.full.is_hero:
            advancement(client, character)
    show(overview(values))


def _amount() -> int:
    return max(1, int(ui_state.get("amount", 1)))


def _other_gauges(client: SeatClient, values: Values) -> None:
    """Their buttons move them by the amount that is typed for damage."""

    def tapped(value: str) -> None:
        sign, key = int(f"{value[0]}1"), value[1:]
        harm = sign * _amount() * (1 if values.game.gauges[key].rises else -1)
        with showing_refusals():
            client.do(ChangeGauge(actor=values.character.id, gauge=key, harm=harm))

    def button(key: str, sign: int) -> Markup:
        label = t("modifier", label=values.label(key), amount=sign * _amount())
        text = translator().number(sign * _amount(), signed=True)
        return tap_target("step", f"{'+' if sign > 0 else '-'}{key}", text, aria_label=label)

    gauges = {key: gauge_of(values, key) for key in list(values.game.gauges)[1:]}
    rows = [
        tag("li", bar(gauge, is_health=False), button(key, -1), button(key, 1))
        for key, gauge in gauges.items()
        if gauge.maximum
    ]
    if rows:
        tappable(tag("ul.own-gauges", *rows), key="gauges", on_tap=tapped)
