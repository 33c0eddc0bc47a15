"""A patroller or a foe on paper."""

from rules.core.phrase import msg
from rules.games.oltree.sheet import Calling, Fighter, Foe, Patroller
from rules.world.character import Character
from tablee.campaign.seat_client import SeatClient
from tablee.ui.games.oltree.settings import house_rules
from tablee.ui.widgets.sheet_blocks import Block, Box, Boxes, Lines, Table

_TRADE_ROWS = 5


def sheet_blocks(client: SeatClient, character: Character) -> list[Block]:
    sheet, rules = character.sheet_as(Fighter), house_rules(client)
    armour = Box(msg("oltree.field.armour_class"), sheet.armour_class(rules).value)
    if isinstance(sheet, Foe):
        scores = [
            Box(*sheet.score(Calling.SOLDIER)),
            armour,
            Box(msg("oltree.die.exaltation"), sheet.exalted),
        ]
        return [Boxes(msg("paper.combat"), scores)]
    hero = character.sheet_as(Patroller)
    saves = [(msg(f"oltree.save.{one}"), one.label, hero.score(one)[1]) for one in Calling]
    trades = [(trade.name, msg("paper.signed", count=trade.bonus)) for trade in hero.trades.values()]
    bonus = msg("oltree.field.bonus")
    state = {
        "armour": hero.armour,
        "shield": hero.shield,
        "constrained": hero.constrained,
        "weakened": hero.is_weak(rules),
        "endangered": hero.is_in_danger(rules),
        "unfed": hero.unfed,
    }
    return [
        Boxes(msg("oltree.step.vocations"), [Box(*hero.score(calling)) for calling in Calling]),
        Boxes(msg("paper.combat"), [Box(msg("oltree.field.level"), hero.level), armour]),
        Table(
            msg("paper.saves"), (msg("field.name"), msg("oltree.field.score"), bonus), saves, fixed_columns=2
        ),
        Table(msg("oltree.field.trades"), (msg("field.name"), bonus), trades, _TRADE_ROWS),
        Lines(msg("paper.defence"), [(msg(f"oltree.field.{name}"), value) for name, value in state.items()]),
    ]
