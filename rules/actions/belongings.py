"""Items and money, held by a character or by the party's stash."""

from pydantic import Field

from rules.character import Item
from rules.model import without
from rules.phrase import Text, say
from rules.play.action import Action, Deed, Right
from rules.play.table import AnyTable
from rules.refusal import Refusal, gone

Holder = str | None
"""A character, or `None` for the stash."""


def _items(table: AnyTable, holder: Holder) -> dict[str, Item]:
    return table.character(holder).items if holder else table.party.stash


def _set_items(table: AnyTable, holder: Holder, items: dict[str, Item]) -> None:
    if holder:
        table.change(holder, items=items)
    else:
        table.change_party(stash=items)


def _name(table: AnyTable, holder: Holder) -> Text:
    return table.who(holder) if holder else say("belongings.the_stash")


def _unseen(table: AnyTable, *holders: Holder) -> bool:
    return all(holder and not table.character(holder).is_hero for holder in holders)


def receive(table: AnyTable, holder: Holder, item: Item) -> None:
    """Like items make one pile."""
    items = _items(table, holder)
    for key, held in items.items():
        if held.but(quantity=item.quantity, equipped=item.equipped) == item:
            _set_items(table, holder, items | {key: held.but(quantity=held.quantity + item.quantity)})
            return
    _set_items(table, holder, items | {table.new_id(): item})


def _take(table: AnyTable, holder: Holder, key: str, quantity: int) -> Item:
    items = _items(table, holder)
    if key not in items:
        raise gone()
    item = items[key]
    if (left := item.quantity - quantity) < 0:
        raise Refusal("not_enough", "There are only {count}.", count=item.quantity)
    _set_items(table, holder, items | {key: item.but(quantity=left)} if left else without(items, key))
    return item.but(quantity=quantity, equipped=False)


def _pay(table: AnyTable, holder: Holder, amount: int) -> None:
    held = table.character(holder).money if holder else table.party.money
    if held + amount < 0:
        raise Refusal("not_enough", "There are only {count}.", count=held)
    if holder:
        table.change(holder, money=held + amount)
    else:
        table.change_party(money=held + amount)


def _hand_over(table: AnyTable, giver: Holder, taker: Holder, item: str | None, quantity: int) -> None:
    what: Text = say("belongings.coins", count=quantity)
    if item is None:
        _pay(table, giver, -quantity)
        _pay(table, taker, quantity)
    else:
        taken = _take(table, giver, item, quantity)
        receive(table, taker, taken)
        what = say("belongings.pile", name=taken.name, count=quantity)
    phrase = say("belongings.given", giver=_name(table, giver), taker=_name(table, taker), what=what)
    table.tell(phrase, secret=_unseen(table, giver, taker))


def _gain(table: AnyTable, holder: Holder, item: Item) -> None:
    receive(table, holder, item)
    what = say("belongings.pile", name=item.name, count=item.quantity)
    table.tell(say("belongings.gained", who=_name(table, holder), what=what), secret=_unseen(table, holder))


class GainItem(Deed):
    tag = "gain_item"

    item: Item

    def run(self, table: AnyTable) -> None:
        _gain(table, self.actor, self.item)


class StashLoot(Action):
    tag = "stash_loot"
    right = Right.PARTY

    item: Item | None = None
    money: int = Field(0, ge=0)

    def run(self, table: AnyTable) -> None:
        if self.item:
            _gain(table, None, self.item)
        if self.money:
            _pay(table, None, self.money)
            table.tell(
                say(
                    "belongings.gained",
                    who=_name(table, None),
                    what=say("belongings.coins", count=self.money),
                )
            )


class DropItem(Deed):
    tag = "drop_item"

    item: str
    quantity: int = Field(1, ge=1)

    def run(self, table: AnyTable) -> None:
        what = say(
            "belongings.pile",
            name=_take(table, self.actor, self.item, self.quantity).name,
            count=self.quantity,
        )
        table.tell(
            say("belongings.dropped", who=table.who(self.actor), what=what), secret=_unseen(table, self.actor)
        )


class Give(Deed):
    """An item, or money if `item` is `None`."""

    tag = "give"

    to: Holder
    item: str | None
    quantity: int = Field(1, ge=1)

    def run(self, table: AnyTable) -> None:
        _hand_over(table, self.actor, self.to, self.item, self.quantity)


class TakeFromStash(Deed):
    tag = "take_from_stash"

    item: str | None
    quantity: int = Field(1, ge=1)

    def run(self, table: AnyTable) -> None:
        _hand_over(table, None, self.actor, self.item, self.quantity)
