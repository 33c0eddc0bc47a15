"""Harm, recovery, conditions, and what happens at the end of a gauge."""

from collections.abc import Mapping

from rules.actions.conditions import EndCondition, apply_condition
from rules.core.phrase import msg
from rules.core.refusal import Refusal
from rules.formulas import Formula
from rules.games.declared.declaration import Effect, End, ListKind, Subject
from rules.games.declared.health import STANDING, gauge_of, has_ended, is_down, shown_gauges
from rules.games.declared.scopes import ActionScope, values_in
from rules.games.declared.settings import DeclaredContext
from rules.games.declared.sheet import entry_key
from rules.games.declared.values import Scope, Values
from rules.games.shared.death import ConfirmDeath
from rules.world.character import Condition, Status

MOST_CALLS = 3
"""The rolls that one action may call for."""


def costs_of(cost: Mapping[str, Formula], scope: Scope) -> dict[str, int]:
    return {gauge: formula.evaluate(scope) for gauge, formula in cost.items()}


def lacking(values: Values, costs: Mapping[str, int]) -> str | None:
    """The first gauge that cannot pay."""
    return next((gauge for gauge, cost in costs.items() if cost > values.left(gauge)), None)


def require_means(values: Values, costs: Mapping[str, int]) -> None:
    if gauge := lacking(values, costs):
        message = "{who} cannot pay that: {gauge} {count}."
        who, label = values.character.who, values.label(gauge)
        raise Refusal("declared.cannot_pay", message, who=who, gauge=label, count=costs[gauge])


class Consequences:
    """Applies the changes of one action. `calls` collects who must then roll what."""

    def __init__(self, ctx: DeclaredContext) -> None:
        self._ctx, self._game = ctx, ctx.settings.game
        self._ended: set[tuple[str, str]] = set()
        self.calls: list[tuple[str, str]] = []

    def pay(self, who: str, costs: Mapping[str, int]) -> None:
        for gauge, cost in costs.items():
            self.harm(who, gauge, cost)

    def damage(self, who: str, amount: int) -> None:
        """A negative amount heals the first gauge. A foe has no other gauge unless it is given one."""
        if self._game.gauges:
            first = self._game.fight and self._game.fight.gauge
            is_first = first and amount > 0 and first in shown_gauges(values_in(self._ctx, who))
            self.harm(who, first if first and is_first else next(iter(self._game.gauges)), amount)
        else:
            self._store(who, STANDING, int(amount > 0))
            named = self._ctx.who(who)
            self._ctx.log(
                msg("declared.down", who=named, damage=1) if amount > 0 else msg("harm.healed", who=named)
            )

    def harm(self, who: str, key: str, amount: int) -> None:
        """A negative amount restores. A gauge ends once in an action, which stops any loop of effects."""
        if amount <= 0:
            self.restore(who, key, -amount)
            return
        ctx, rule, before = self._ctx, self._game.gauges[key], values_in(self._ctx, who)
        left = before.left(key)
        if left:
            self._store(who, key, before.maximum(key) - max(0, left - amount))
            self._log(who, key, amount if amount <= left or not rule.overflow else left)
        if amount < left or (who, key) in self._ended:
            return
        self._ended.add((who, key))
        if not is_down(before) and is_down(values_in(ctx, who)):
            ctx.log(msg("declared.down", who=ctx.who(who)))
        if left:
            self.apply(rule.effects, ActionScope(ctx, who))
            if self._game.end_of(key) is End.DEAD and before.character.is_hero:
                ctx.follow_up(DieAtEnd(hero=who, gauge=key))
        if rule.overflow:
            self.harm(who, rule.overflow, amount - left)

    def restore(self, who: str, key: str, amount: int) -> None:
        before = values_in(self._ctx, who)
        maximum = before.maximum(key)
        harm = min(before.harm(key), maximum or before.harm(key))
        if restored := min(max(0, amount), harm):
            self._store(who, key, harm - restored)
            if maximum:
                self._log(who, key, -restored)

    def apply(self, effects: Mapping[str, Effect], scope: ActionScope) -> None:
        for effect in effects.values():
            if scope.holds(effect.when):
                self._apply(
                    effect,
                    scope,
                    scope.target if effect.on is Subject.TARGET and scope.target else scope.actor,
                )

    def _apply(self, effect: Effect, scope: ActionScope, who: str) -> None:
        ctx, gauges = self._ctx, self._game.gauges
        for key, amount in effect.harm.items():
            self.harm(who, key, max(0, scope.total(amount, gauges[key].label(key))))
        for key, amount in effect.restore.items():
            self.restore(who, key, scope.total(amount, gauges[key].label(key)))
        if effect.condition:
            self._afflict(who, effect.condition, effect.rounds if ctx.world.fight else 0)
        if effect.cures:
            self._cure(who, effect.cures)
        if effect.xp and ctx.character(who).is_hero:
            ctx.change_sheet(who, xp=values_in(ctx, who).sheet.xp + effect.xp)
            ctx.log(
                msg("character.awarded", who=(ctx.who(who),), prize=msg("declared.award.xp", count=effect.xp))
            )
        if effect.roll and len(self.calls) < MOST_CALLS:
            self.calls.append((who, effect.roll))

    def _afflict(self, who: str, entry: str, rounds: int) -> None:
        ctx, values = self._ctx, values_in(self._ctx, who)
        key, rule = next(
            one for one in self._game.lists_of(ListKind.CONDITION).items() if entry in one[1].entries
        )
        if entry not in values.owned(key):
            until = ctx.fight.in_rounds(rounds) if rounds else None
            condition = Condition(
                name=rule.entries[entry].label(entry), key=entry_key(key, entry), until=until
            )
            apply_condition(ctx, who, condition, rounds)

    def _cure(self, who: str, entry: str) -> None:
        for id_, condition in self._ctx.character(who).conditions.items():
            if condition.key.partition(".")[2] == entry:
                EndCondition(actor=who, condition=id_).run(self._ctx)

    def _damaged_gauges(self) -> set[str]:
        """Health, the gauge that blows wear down first, and those that they overflow into."""
        gauges, fight = self._game.gauges, self._game.fight
        keys = {next(iter(gauges)), *([fight.gauge] if fight and fight.gauge else [])}
        for _ in gauges:
            keys |= {gauges[key].overflow or key for key in keys}
        return keys

    def _store(self, who: str, key: str, harm: int) -> None:
        self._ctx.change_sheet(who, harm=values_in(self._ctx, who).sheet.harm | {key: harm})

    def _log(self, who: str, key: str, harm: int) -> None:
        """Players do not learn a foe's gauge, nor what it recovers, which stops at its maximum."""
        ctx, character = self._ctx, self._ctx.character(who)
        gauge = gauge_of(values_in(ctx, who), key)
        change = msg("modifier", label=gauge.label, amount=harm if gauge.rises else -harm)
        # Notebooks read this value, since a label does not say whether its gauge takes damage.
        damage = {"damage": harm} if harm > 0 and key in self._damaged_gauges() else {}
        if character.health_known:
            ctx.log(
                msg(
                    "declared.gauge.now",
                    who=character.who,
                    change=change,
                    now=gauge.current,
                    full=gauge.maximum,
                    **damage,
                )
            )
        elif harm > 0:
            ctx.log(msg("declared.gauge.changed", who=character.who, change=change, **damage))
        else:
            ctx.log(msg("harm.healed", who=character.who))


class DieAtEnd(ConfirmDeath):
    tag = "declared.die_at_end"
    cause = msg("declared.cause")

    hero: str
    gauge: str

    def victim(self, ctx: DeclaredContext) -> str | None:
        is_alive = ctx.character(self.hero).status is Status.ACTIVE
        is_doomed = self.gauge in ctx.settings.game.gauges and has_ended(
            values_in(ctx, self.hero), self.gauge
        )
        return self.hero if is_alive and is_doomed else None

    def spare(self, ctx: DeclaredContext) -> None:
        Consequences(ctx).restore(self.hero, self.gauge, 1)
