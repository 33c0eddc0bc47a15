"""How scores and entries are chosen: budgets, dice, what a sheet exceeds, and random heroes."""

from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from random import Random

from rules.core.phrase import Phrase, msg
from rules.core.refusal import Refusal, gone
from rules.dice.source import DiceRoller
from rules.engine.action import CharacterAction
from rules.formulas import Formula
from rules.games.declared.amounts import Amount
from rules.games.declared.declaration import Declaration, Group, ListKind
from rules.games.declared.ready_made import items_of
from rules.games.declared.scopes import ActionScope
from rules.games.declared.settings import DeclaredContext
from rules.games.declared.sheet import DeclaredSheet
from rules.games.declared.values import UNKNOWN, Scope, Value, Values
from rules.world.character import Role, Template


class AtScore(Scope):
    """A sheet's names with this score chosen in its group, and `@score` for the value that it reaches."""

    def __init__(self, values: Values, score: str, reached: int = 0) -> None:
        self._values, self._reached = values, reached
        self._group = values.game.scores[score].group or ""
        self._chosen = values.picking({self._group: score})

    def value(self, name: str) -> Value:
        if name == "score":
            return self._reached
        # The sheet's own values are already worked out, and serve every score.
        return (self._chosen if name.partition(".")[0] == self._group else self._values).value(name)


def _within(group: Group, value: int) -> int:
    return max(group.min, min(value, group.max))


def _step_prices(values: Values, score: str) -> Callable[[int], int]:
    """The points for the step that brings the score to a value."""
    cost, scope = values.group_of(score).cost, AtScore(values, score)
    return _prices(cost, tuple((name, n) for name in cost.names if (n := scope.number(name)) is not None))


@lru_cache(maxsize=512)
def _prices(cost: Formula, known: tuple[tuple[str, int], ...]) -> Callable[[int], int]:
    """Shared between scores and sheets, since a group may have hundreds of scores of a thousand steps."""

    @cache
    def price(reached: int) -> int:
        try:
            return cost.evaluate(dict(known, score=reached))
        except Refusal:
            return 0

    return price


def _price(values: Values, score: str, start: int) -> int:
    """Of the score as it was chosen. Negative for one that is lowered."""
    group, end = values.group_of(score), values.base(score)
    low, high = sorted((_within(group, start), _within(group, end)))
    total = sum(map(_step_prices(values, score), range(low + group.step, high + group.step, group.step)))
    return total if end >= start else -total


def _start(values: Values, score: str) -> int:
    try:
        return values.start(score)
    except Refusal:
        return 0


def dice_of(game: Declaration, group: str) -> dict[str, Amount]:
    scores = game.scores_of(group).items()
    return {key: dice for key, score in scores if (dice := score.dice or game.groups[group].dice)}


def points_left(values: Values, key: str) -> int | None:
    """None for a group that is chosen freely. The array or the dice go to the highest scores."""
    group, scores = values.game.groups[key], list(values.game.scores_of(key))
    dice = dice_of(values.game, key)
    if not (group.points or group.array or dice):
        return None
    pool = sorted(group.array or (values.sheet.rolled[one] for one in dice if one in values.sheet.rolled))
    takers = [one for one in scores if group.array or (one in dice and one in values.sheet.rolled)]
    if len(pool) < len(takers):
        takers = [one for one in takers if values.base(one) != _start(values, one)]
    given = dict(zip(sorted(takers, key=values.base, reverse=True), reversed(pool), strict=False))
    prices = [_price(values, one, given.get(one, _start(values, one))) for one in scores]
    spent = sum(max(0, price) for price in prices) if group.array or dice else sum(prices)
    return (values.attempt(group.points) or 0) - spent


def cap(values: Values, score: str) -> int:
    """The highest that the score may be chosen."""
    group = values.group_of(score)
    given = AtScore(values, score).attempt(group.cap)
    return group.max if given is None else _within(group, given)


def picks_left(values: Values, key: str) -> int | None:
    """None for a list with no limit on choices."""
    rule = values.game.lists[key]
    if rule.kind is not ListKind.CHOICE or (most := values.attempt(rule.most)) is None:
        return None
    return max(0, most) + values.sheet.bought.get(key, 0) - len(values.owned(key))


def allowed_entries(values: Values, key: str) -> list[str]:
    return [
        one for one, entry in values.game.lists[key].entries.items() if values.attempt(entry.requires) != 0
    ]


def broken_values(values: Values) -> Iterator[Phrase]:
    for key in (*values.game.scores, *values.game.derived, *values.game.gauges):
        if values.text(key) == UNKNOWN:
            yield msg("declared.violation.broken", name=values.label(key))


def rule_violations(values: Values) -> Iterator[Phrase]:
    game = values.game
    yield from broken_values(values)
    for key in game.scores:
        group, base = values.group_of(key), values.base(key)
        highest = max(cap(values, key), _start(values, key))
        if not min(group.min, _start(values, key)) <= base <= highest:
            yield msg("declared.violation.range", name=values.label(key), low=group.min, high=highest)
    for key, group in game.groups.items():
        if (left := points_left(values, key) or 0) < 0:
            kind = "points" if group.points else "array" if group.array else "dice"
            array = " ".join(map(str, group.array))
            yield msg(f"declared.violation.{kind}", name=group.label(key), count=-left, array=array)
    for key, rule in game.lists_of(ListKind.CHOICE).items():
        if (left := picks_left(values, key) or 0) < 0:
            yield msg("declared.violation.picks", name=rule.label(key), count=-left)
    for key, rule in game.lists.items():
        for entry_key, entry in values.entries(key).items():
            counts = rule.kind is ListKind.CHOICE or any(
                item.equipped and item.key == f"{key}.{entry_key}" for item in values.character.items.values()
            )
            if counts and values.attempt(entry.requires) == 0:
                yield msg("declared.violation.requires", name=entry.label(entry_key))
    for key in values.sheet.fixed.keys() & {*game.derived, *game.gauges}:
        if not _is_shipped(values, key):
            yield msg("declared.violation.fixed", name=values.label(key))


def _is_shipped(values: Values, key: str) -> bool:
    return any(hero.values.get(key) == values.sheet.fixed[key] for hero in values.game.heroes.values())


class RollScores(CharacterAction):
    tag = "declared.roll_scores"

    group: str

    def run(self, ctx: DeclaredContext) -> None:
        game, scope = ctx.settings.game, ActionScope(ctx, self.actor)
        if self.group not in game.groups:
            raise gone()
        for key, dice in dice_of(game, self.group).items():
            value = _within(
                game.groups[self.group], scope.total(dice, game.scores[key].label(key), prompt=True)
            )
            sheet = scope.own.sheet
            ctx.change_sheet(
                self.actor, scores=sheet.scores | {key: value}, rolled=sheet.rolled | {key: value}
            )


def random_hero(generator: Random, game: Declaration, name: str) -> Template:
    """Entries are chosen before the points, which may depend on them, and again after, for their needs."""
    maker = _Maker(generator, game, name)
    for key in game.groups:
        maker.deal(key)
    maker.pick_entries()
    for key in game.groups:
        maker.spend_points(key)
    maker.pick_entries()
    maker.equip()
    return maker.template


class _Maker:
    def __init__(self, generator: Random, game: Declaration, name: str) -> None:
        self._generator, self._game = generator, game
        self.template = Template(name=name, sheet=DeclaredSheet())

    @property
    def _values(self) -> Values:
        return Values(self.template.to_character("", str(self.template.name), Role.HERO), self._game)

    def _change(self, **fields: dict[str, object]) -> None:
        sheet = self.template.sheet
        merged = {field: getattr(sheet, field) | more for field, more in fields.items()}
        self.template = self.template.but(sheet=sheet.but(**merged))

    def deal(self, key: str) -> None:
        group, scores = self._game.groups[key], list(self._game.scores_of(key))
        dealt = zip(
            self._generator.sample(scores, len(scores)), sorted(group.array, reverse=True), strict=False
        )
        self._change(scores={score: min(value, cap(self._values, score)) for score, value in dealt})
        roller = DiceRoller(lambda sides, _role: self._generator.randint(1, sides))
        for score, dice in dice_of(self._game, key).items():
            amount = self._values.amount(dice)
            outcome = amount if isinstance(amount, int) else amount.outcome
            value = _within(group, outcome if isinstance(outcome, int) else outcome.play(roller).value)
            self._change(scores={score: min(value, cap(self._values, score))}, rolled={score: value})

    def spend_points(self, key: str) -> None:
        group, values = self._game.groups[key], self._values
        scores = {one: values.base(one) for one in self._game.scores_of(key)}
        left, open_ = points_left(values, key) or 0, list(scores)
        caps, raised = {one: cap(values, one) for one in scores}, dict[str, object]()
        prices = {one: _step_prices(values, one) for one in scores}
        while left > 0 and open_:
            score = self._generator.choice(open_)
            higher = scores[score] + group.step
            if higher > caps[score] or (price := prices[score](higher)) > left:
                open_.remove(score)
            else:
                raised[score] = scores[score] = higher
                left -= price
        self._change(scores=raised)

    def pick_entries(self) -> None:
        for key in self._game.lists_of(ListKind.CHOICE):
            values = self._values
            allowed, left = allowed_entries(values, key), picks_left(values, key)
            kept = [one for one in values.owned(key) if one in allowed]
            others = [one for one in allowed if one not in kept]
            count = len(values.owned(key)) + (left or 0)
            self._change(picks={key: tuple([*kept, *self._generator.sample(others, len(others))][:count])})

    def equip(self) -> None:
        """With the gear of a ready-made hero, the most alike, or else with one item of each list."""
        values, lists = self._values, self._game.lists_of(ListKind.ITEM)
        allowed = {key: allowed_entries(values, key) for key in lists}
        gear: dict[str, tuple[str, ...]] = {
            key: (self._generator.choice(entries),) for key, entries in allowed.items() if entries
        }
        if heroes := self._generator.sample(list(self._game.heroes.values()), len(self._game.heroes)):
            model = max(
                heroes, key=lambda hero: sum(hero.has.get(k) == v for k, v in values.sheet.picks.items())
            )
            gear = {key: tuple(one for one in model.has.get(key, ()) if one in allowed[key]) for key in lists}
            self.template = self.template.but(money=model.money)
        self.template = self.template.but(items=items_of(self._game, gear))
