"""Experience, levels, and what experience buys."""

from rules.core.phrase import msg
from rules.core.refusal import Refusal, gone
from rules.engine.action import CharacterAction
from rules.games.declared.creation import AtScore, allowed_entries
from rules.games.declared.declaration import Declaration, ListKind
from rules.games.declared.scopes import ActionScope, values_in
from rules.games.declared.settings import DeclaredContext
from rules.games.declared.values import Values, bounded


def awards_of(game: Declaration) -> tuple[str, ...]:
    return ("xp", "level") if game.advancement.levels > 1 else ("xp",)


def award(ctx: DeclaredContext, hero: str, what: str, amount: int) -> None:
    sheet = values_in(ctx, hero).sheet
    if what == "xp":
        ctx.change_sheet(hero, xp=sheet.xp + amount)
    else:
        room = max(0, ctx.settings.game.advancement.levels - sheet.level)
        ctx.change_sheet(hero, levels_due=min(sheet.levels_due + amount, room))


def can_level_up(values: Values) -> bool:
    rule, sheet = values.game.advancement, values.sheet
    needed = values.attempt(rule.next_level)
    return sheet.level < rule.levels and (sheet.levels_due > 0 or (needed is not None and sheet.xp >= needed))


def raise_cost(values: Values, score: str) -> int | None:
    """The experience for the score's next step. None if it cannot be bought."""
    group = values.group_of(score)
    higher = values.own(score) + group.step
    cost = AtScore(values, score, higher).attempt(group.xp) if higher <= group.max else None
    return None if cost is None else max(0, cost)


def learn_cost(values: Values, list_: str) -> int | None:
    rule = values.game.lists[list_]
    cost = values.attempt(rule.xp) if rule.kind is ListKind.CHOICE else None
    return None if cost is None else max(0, cost)


def _spend(ctx: DeclaredContext, values: Values, cost: int | None) -> None:
    if cost is None:
        raise Refusal("declared.not_for_sale", "Experience cannot buy that.")
    if cost > (left := values.sheet.xp - values.sheet.xp_spent):
        message = "That costs {cost} XP, and {who} has {left}."
        raise Refusal("declared.not_enough_xp", message, cost=cost, who=values.character.who, left=left)
    ctx.change_sheet(values.character.id, xp_spent=values.sheet.xp_spent + cost)


def _raise_score(ctx: DeclaredContext, hero: str, score: str, amount: int) -> None:
    before = values_in(ctx, hero)
    amount = min(amount, max(0, before.group_of(score).max - before.own(score)))
    raised = before.sheet.raised
    ctx.change_sheet(hero, raised=raised | {score: bounded(raised.get(score, 0) + amount)})
    if amount:
        now = values_in(ctx, hero).text(score)
        ctx.log(msg("declared.raised", who=ctx.who(hero), name=before.label(score), value=now))


class LevelUp(CharacterAction):
    tag = "declared.level_up"

    def run(self, ctx: DeclaredContext) -> None:
        values, game = values_in(ctx, self.actor), ctx.settings.game
        if not can_level_up(values):
            raise Refusal("declared.no_level_due", "{who} has not earned a level.", who=ctx.who(self.actor))
        level = values.sheet.level + 1
        ctx.change_sheet(self.actor, level=level, levels_due=max(0, values.sheet.levels_due - 1))
        ctx.log(msg("declared.level_gained", who=ctx.who(self.actor), level=level))
        for score, gain in game.advancement.gains.items():
            amount = ActionScope(ctx, self.actor).total(gain, values.label(score), prompt=True)
            _raise_score(ctx, self.actor, score, amount)


class Improve(CharacterAction):
    tag = "declared.improve"

    score: str

    def run(self, ctx: DeclaredContext) -> None:
        values = values_in(ctx, self.actor)
        if self.score not in values.game.scores:
            raise gone()
        _spend(ctx, values, raise_cost(values, self.score))
        _raise_score(ctx, self.actor, self.score, values.group_of(self.score).step)


class Learn(CharacterAction):
    tag = "declared.learn"

    list: str
    entry: str

    def run(self, ctx: DeclaredContext) -> None:
        values = values_in(ctx, self.actor)
        sheet, rule = values.sheet, values.game.lists.get(self.list)
        if rule is None or self.entry not in rule.entries:
            raise gone()
        is_open = self.entry in allowed_entries(values, self.list) and self.entry not in values.owned(
            self.list
        )
        _spend(ctx, values, learn_cost(values, self.list) if is_open else None)
        ctx.change_sheet(
            self.actor,
            picks=sheet.picks | {self.list: (*sheet.picks.get(self.list, ()), self.entry)},
            bought=sheet.bought | {self.list: sheet.bought.get(self.list, 0) + 1},
        )
        ctx.log(
            msg("declared.learnt", who=ctx.who(self.actor), name=rule.entries[self.entry].label(self.entry))
        )
