"""Making a patroller."""

from rules.core.phrase import Text, msg
from rules.games.oltree.settings import NO_TRADE_LIMIT
from rules.games.oltree.sheet import Calling, Patroller, Trade
from tablee.campaign.seat_client import SeatClient
from tablee.campaign.views.campaign import CharacterView
from tablee.ui.games.oltree.settings import house_rules
from tablee.ui.session.language import t, translate
from tablee.ui.session.markup import hint
from tablee.ui.session.state import ui_state
from tablee.ui.widgets import scoped
from tablee.ui.widgets.buttons import showing_refusals, value_of
from tablee.ui.widgets.controls import row
from tablee.ui.widgets.fields import Fields
from tablee.ui.widgets.scoped import box

_TRADE_BONUSES = range(1, 5)


def vocations(client: SeatClient, hero: CharacterView) -> None:
    fields, scores = Fields.of(client, hero), range(house_rules(client).vocation_cap + 1)
    for calling in Calling:
        fields.scale(f"sheet.{calling}", calling.label, scores, caption=msg(f"oltree.about.{calling}"))


def trades(client: SeatClient, hero: CharacterView) -> None:
    """A trade is added as soon as it is typed, so that going on to the next step loses nothing."""
    fields = Fields.of(client, hero)

    def add() -> None:
        with showing_refusals():
            if name := value_of("trade-name").strip():
                client.do(fields.adding("sheet.trades", Trade(name=name), name))
            ui_state["trade-name"] = ""

    hint(t("oltree.about.trades"))
    scoped.text_input(
        t("oltree.add_trade"), key="trade-name", placeholder=t("oltree.trade_example"), on_change=add
    )
    with box():
        if (rules := house_rules(client)).trade_points < NO_TRADE_LIMIT:
            left = hero.full.sheet_as(Patroller).trade_points_left(rules)
            hint(msg("oltree.trade_points_left", count=max(0, left)))
        for key, trade in hero.full.sheet_as(Patroller).trades.items():
            with row():
                fields.scale(f"sheet.trades.{key}.bonus", trade.name, _TRADE_BONUSES)
                fields.remove_button(f"sheet.trades.{key}", trade.name)


def gear(client: SeatClient, hero: CharacterView) -> None:
    fields, rules = Fields.of(client, hero), house_rules(client)

    def label(bonus: int) -> Text:
        """A sheet holds only the bonus, so armours that give the same one are a single choice."""
        names = [translate(armour.name) for armour in rules.armours.values() if armour.bonus == bonus]
        return msg("modifier", label=" / ".join(names) or msg("oltree.armour.bonus_0"), amount=bonus)

    armours = {bonus: label(bonus) for bonus in rules.armour_bonuses}
    fields.choice("sheet.armour", msg("daggered", text=msg("oltree.field.armour")), armours)
    fields.toggle("sheet.shield", msg("oltree.field.shield"))
    with box():
        if burden := hero.full.sheet_as(Patroller).burden(rules):
            hint(msg("oltree.about.burden", count=burden))
    hint(t("oltree.about.animal"))
