"""The actions that play what a game declares: a roll, an attack, a spell, a change to a gauge."""

from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Annotated

from pydantic import Field

from rules.actions.inventory import take_item
from rules.actions.turns import can_act
from rules.core.phrase import Text, msg
from rules.core.refusal import Refusal, gone, unable
from rules.engine.action import CharacterAction
from rules.engine.questions import ChoiceQuestion, Option
from rules.formulas import Formula
from rules.games.declared.choices import action_named, candidates, is_for, pick_label, possible_picks
from rules.games.declared.declaration import ActionRule, Order
from rules.games.declared.effects import Consequences, costs_of, require_means
from rules.games.declared.fields import Number
from rules.games.declared.health import STANDING, is_down
from rules.games.declared.rolling import Rolling
from rules.games.declared.rolls import DeclaredRoll
from rules.games.declared.scopes import TARGET, ActionScope, values_in
from rules.games.declared.settings import DeclaredContext
from rules.games.declared.sheet import entry_key
from rules.games.declared.values import bounded
from rules.games.shared.checks import HideableDifficulty
from rules.world.character import Status

MOST_DEPTH = 3
"""How many rolls may each be called for by the last."""


def call_rolls(ctx: DeclaredContext, consequences: Consequences, depth: int = 0) -> None:
    if depth < MOST_DEPTH:
        for who, action in consequences.calls:
            ctx.follow_up(Perform(actor=who, action=action, depth=depth + 1))


class Perform(HideableDifficulty):
    """One of the game's rolls or actions. What `picks` leaves out is the character's best."""

    tag = "declared.perform"
    placeholders = {"difficulty": None}
    options = ("taken",)

    action: str
    picks: dict[str, str] = {}
    numbers: dict[str, Number | bool] = {}
    """Parameters that the sheet does not fill in."""
    difficulty: Number | None = None
    taken: dict[str, Annotated[int, Field(ge=0)]] = {}
    """How many times each option is taken."""
    depth: int = Field(0, ge=0)
    """Above 0 for a roll that the rules call for, which is skipped if it does not apply."""

    @property
    def target_id(self) -> str | None:
        return None

    def run(self, ctx: DeclaredContext) -> None:
        action, actor = action_named(ctx.settings.game, self.action), ctx.character(self.actor)
        if action.has_target != (self.target_id is not None):
            raise gone()
        picks = self._picks(ctx, action) if is_for(action, actor) else None
        scope = ActionScope(ctx, self.actor, self.target_id, picks or {})
        if picks is None or not scope.holds(action.when) or (self.depth and actor.status is Status.DEAD):
            if self.depth:
                return
            raise Refusal("not_for_them", "{who} cannot do that.", who=actor.who)
        consequences, title = Consequences(ctx), self._title(ctx, action, picks)
        fails = self._roll(action, scope, title, consequences)
        is_stopped = not fails and _defend(action, scope, consequences)
        hits = scope.holds(action.hit) if action.hit else not (fails or is_stopped)
        scope.note("blow", {"hit": hits, "damage": _strike(action, scope, consequences) if hits else 0})
        consequences.apply(action.effects, scope)
        if action.consumes:
            self._use_up(ctx, picks)
        call_rolls(ctx, consequences, self.depth)

    def _use_up(self, ctx: DeclaredContext, picks: Mapping[str, str]) -> None:
        held = {item.key: id_ for id_, item in ctx.character(self.actor).items.items()}
        for pick in picks.items():
            if id_ := held.get(entry_key(*pick)):
                take_item(ctx, self.actor, id_, 1)

    def _picks(self, ctx: DeclaredContext, action: ActionRule) -> dict[str, str] | None:
        values = values_in(ctx, self.actor)
        given = {table: self.picks[table] for table in action.choose if table in self.picks}
        if any(pick not in candidates(values, action, table) for table, pick in given.items()):
            raise gone()
        if len(given) == len(set(action.choose)):
            return given
        best = next(possible_picks(values, action), None)
        return None if best is None else best | given

    def _title(self, ctx: DeclaredContext, action: ActionRule, picks: Mapping[str, str]) -> Text:
        title: Text = action.label(self.action)
        if picked := tuple(pick_label(ctx.settings.game, *one) for one in picks.items() if one[1]):
            title = msg("declared.title.with", title=title, picks=picked)
        return msg("declared.title.on", title=title, who=ctx.who(self.target_id)) if self.target_id else title

    def _roll(self, action: ActionRule, scope: ActionScope, title: Text, consequences: Consequences) -> bool:
        """Pays for the action and makes its roll. Returns whether that failed."""
        ctx, costs = scope.ctx, costs_of(action.cost, scope)
        if action.roll is None:
            require_means(scope.own, costs)
            ctx.log(msg("declared.acts", who=ctx.who(self.actor), title=title))
            consequences.pay(self.actor, costs)
            return False
        rule = ctx.settings.game.rolls[action.roll]
        if not self.numbers.keys() <= rule.parameters.keys():
            raise gone()
        given: dict[str, int] = dict(self.numbers)
        if rule.difficulty and self.difficulty is not None:
            given[rule.difficulty] = self.difficulty
        given = _filled(action.sheet, scope) | {
            name: value for name, value in given.items() if name not in action.sheet
        }
        hidden = _secrets(action.sheet, scope)
        hidden += self.if_hidden(rule.difficulty) if rule.difficulty else ()
        scores = {key: pick for key, pick in scope.own.picks.items() if key in ctx.settings.game.groups}
        rolling = Rolling(ctx, self.actor, rule, given, hidden, scores)
        results = rolling.make(title, consequences, rolling.prepare(self.taken, costs))
        scope.note("roll", results)
        return "success" in rule.events and not results["success"]


class PerformOn(Perform):
    tag = "declared.perform_on"
    is_turn_action = True

    target: str

    @property
    def target_id(self) -> str:
        return self.target

    def uses_turn(self, ctx: DeclaredContext) -> bool:
        fight = ctx.settings.game.fight
        return fight is not None and fight.order is not Order.FREE

    def run(self, ctx: DeclaredContext) -> None:
        if not can_act(ctx, self.actor):
            raise unable(ctx.who(self.actor))
        super().run(ctx)


def _filled(sheet: Mapping[str, Formula], scope: ActionScope) -> dict[str, int]:
    return {name: formula.evaluate(scope) for name, formula in sheet.items()}


def _secrets(sheet: Mapping[str, Formula], scope: ActionScope) -> list[str]:
    """The parameters that would tell players what they may not know of the target."""
    return [name for name, formula in sheet.items() if _reveals_target(formula, scope)]


def _reveals_target(formula: Formula, scope: ActionScope) -> bool:
    read = [name.removeprefix(TARGET).partition(".")[0] for name in formula.names if name.startswith(TARGET)]
    if not (read and scope.target):
        return False
    target, gauges = scope.ctx.character(scope.target), scope.ctx.settings.game.gauges
    return target.defence_hidden or (not target.health_known and any(key in gauges for key in read))


@lru_cache(maxsize=1024)
def _chance_of_success(roll: DeclaredRoll) -> float:
    with suppress(Refusal):
        return float(roll.chance("success"))
    return 0


def _defend(action: ActionRule, scope: ActionScope, consequences: Consequences) -> bool:
    """A hero chooses among their defences, and anyone else takes the best. Returns whether it succeeded."""
    ctx, target = scope.ctx, scope.target
    if not (action.defences and target) or is_down(values_in(ctx, target)):
        return False
    rollings = {
        key: Rolling(
            ctx,
            target,
            ctx.settings.game.rolls[one.roll],
            _filled(one.sheet, scope),
            _secrets(one.sheet, scope),
        )
        for key, one in action.defences.items()
        if scope.holds(one.when)
    }
    if not rollings:
        return False
    for rolling in rollings.values():
        rolling.prepare({})
    key, *others = rollings
    if is_asked := bool(others) and ctx.character(target).is_hero:
        key = _choose_defence(
            action, scope, {key: _chance_of_success(one.roll) for key, one in rollings.items()}
        )
    elif others:
        key = max(rollings, key=lambda key: _chance_of_success(rollings[key].roll))
    results = rollings[key].make(action.defences[key].label(key), consequences, {}, prompt=not is_asked)
    scope.note("target.roll", results)
    return bool(results.get("success"))


def _choose_defence(action: ActionRule, scope: ActionScope, chances: Mapping[str, float]) -> str:
    ctx, target = scope.ctx, scope.target or ""
    options = tuple(
        Option(
            key=key,
            label=action.defences[key].label(key),
            details=(msg("declared.chance", chance=chance),) if chance else (),
        )
        for key, chance in sorted(chances.items(), key=lambda one: -one[1])
    )
    prompt = msg("declared.ask.defence", who=ctx.who(target))
    return ctx.ask(target, ChoiceQuestion(prompt=prompt, options=options, throws=True)).picks[0]


def _strike(action: ActionRule, scope: ActionScope, consequences: Consequences) -> int:
    """Returns the damage that got through the armour."""
    ctx, target, fight = scope.ctx, scope.target, scope.ctx.settings.game.fight
    if action.damage is None or target is None:
        return 0
    damage = scope.total(action.damage, msg("declared.damage"), prompt=True)
    if damage > 0 and fight and not action.pierces:
        damage -= max(0, ActionScope(ctx, target).total(fight.armour, msg("declared.armour")))
    scope.note("blow", {"damage": max(0, damage)})
    loss = bounded(action.loss.evaluate(scope)) if action.loss and damage > 0 else damage
    if loss > 0:
        consequences.damage(target, loss)
    else:
        ctx.log(msg("declared.unharmed", who=ctx.who(target)))
    return max(0, damage)


class ChangeGauge(CharacterAction):
    """By hand. A negative `harm` restores the gauge."""

    tag = "declared.change_gauge"

    gauge: str
    harm: Number

    def run(self, ctx: DeclaredContext) -> None:
        consequences, gauges = Consequences(ctx), ctx.settings.game.gauges
        if self.gauge in gauges:
            consequences.harm(self.actor, self.gauge, self.harm)
        elif not gauges and self.gauge == STANDING:
            consequences.damage(self.actor, self.harm)
        else:
            raise gone()
        call_rolls(ctx, consequences)
