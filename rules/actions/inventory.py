"""Items and money, held by a character or by the party's stash."""

from pydantic import Field

from rules.core.model import without
from rules.core.phrase import Text, msg
from rules.core.refusal import Refusal, gone
from rules.engine.action import Action, CharacterAction, Permission
from rules.engine.context import AnyContext
from rules.world.character import Item

Holder = str | None
"""A character, or `None` for the stash."""


def _items(ctx: AnyContext, holder: Holder) -> dict[str, Item]:
    return ctx.character(holder).items if holder else ctx.party.stash


def _set_items(ctx: AnyContext, holder: Holder, items: dict[str, Item]) -> None:
    if holder:
        ctx.change(holder, items=items)
    else:
        ctx.change_party(stash=items)


def _name(ctx: AnyContext, holder: Holder) -> Text:
    return ctx.who(holder) if holder else msg("belongings.the_stash")


def _is_secret(ctx: AnyContext, *holders: Holder) -> bool:
    return all(holder and not ctx.character(holder).is_hero for holder in holders)


def add_item(ctx: AnyContext, holder: Holder, item: Item) -> None:
    """Add an item, stacking it with an identical one if there is one."""
    items = _items(ctx, holder)
    for key, held in items.items():
        if held.but(quantity=item.quantity, equipped=item.equipped) == item:
            _set_items(ctx, holder, items | {key: held.but(quantity=held.quantity + item.quantity)})
            return
    _set_items(ctx, holder, items | {ctx.new_id(): item})


def take_item(ctx: AnyContext, holder: Holder, key: str, quantity: int) -> Item:
    items = _items(ctx, holder)
    if key not in items:
        raise gone()
    item = items[key]
    if (left := item.quantity - quantity) < 0:
        raise Refusal("not_enough", "There are only {count}.", count=item.quantity)
    _set_items(ctx, holder, items | {key: item.but(quantity=left)} if left else without(items, key))
    return item.but(quantity=quantity, equipped=False)


def _add_money(ctx: AnyContext, holder: Holder, amount: int) -> None:
    held = ctx.character(holder).money if holder else ctx.party.money
    if held + amount < 0:
        raise Refusal("not_enough", "There are only {count}.", count=held)
    if holder:
        ctx.change(holder, money=held + amount)
    else:
        ctx.change_party(money=held + amount)


def _transfer(ctx: AnyContext, giver: Holder, taker: Holder, item: str | None, quantity: int) -> None:
    what: Text = msg("belongings.coins", count=quantity)
    if item is None:
        _add_money(ctx, giver, -quantity)
        _add_money(ctx, taker, quantity)
    else:
        taken = take_item(ctx, giver, item, quantity)
        add_item(ctx, taker, taken)
        what = _stack(taken)
    phrase = msg("belongings.given", giver=_name(ctx, giver), taker=_name(ctx, taker), what=what)
    ctx.log(phrase, secret=_is_secret(ctx, giver, taker))


def _stack(item: Item) -> Text:
    return msg("belongings.pile", name=item.name, count=item.quantity)


def _gain(ctx: AnyContext, holder: Holder, item: Item) -> None:
    add_item(ctx, holder, item)
    ctx.log(
        msg("belongings.gained", who=_name(ctx, holder), what=_stack(item)), secret=_is_secret(ctx, holder)
    )


class GainItem(CharacterAction):
    tag = "gain_item"

    item: Item

    def run(self, ctx: AnyContext) -> None:
        _gain(ctx, self.actor, self.item)


class StashLoot(Action):
    tag = "stash_loot"
    right = Permission.PARTY

    item: Item | None = None
    money: int = Field(0, ge=0)

    def run(self, ctx: AnyContext) -> None:
        if self.item:
            _gain(ctx, None, self.item)
        if self.money:
            _add_money(ctx, None, self.money)
            coins = msg("belongings.coins", count=self.money)
            ctx.log(msg("belongings.gained", who=_name(ctx, None), what=coins))


class DropItem(CharacterAction):
    tag = "drop_item"

    item: str
    quantity: int = Field(1, ge=1)

    def run(self, ctx: AnyContext) -> None:
        item = take_item(ctx, self.actor, self.item, self.quantity)
        phrase = msg("belongings.dropped", who=ctx.who(self.actor), what=_stack(item))
        ctx.log(phrase, secret=_is_secret(ctx, self.actor))


class Give(CharacterAction):
    """Give an item, or money if `item` is `None`."""

    tag = "give"

    to: Holder
    item: str | None
    quantity: int = Field(1, ge=1)

    def run(self, ctx: AnyContext) -> None:
        _transfer(ctx, self.actor, self.to, self.item, self.quantity)


class TakeFromStash(CharacterAction):
    tag = "take_from_stash"

    item: str | None
    quantity: int = Field(1, ge=1)

    def run(self, ctx: AnyContext) -> None:
        _transfer(ctx, None, self.actor, self.item, self.quantity)
