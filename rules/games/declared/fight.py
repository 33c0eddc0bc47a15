"""Initiative, the fallen, and the usual attack."""

from rules.actions.fight import RollInitiative
from rules.core.model import cache_by_identity
from rules.core.phrase import msg
from rules.core.refusal import Refusal
from rules.engine.action import Permission
from rules.games.declared.choices import is_for, possible_picks
from rules.games.declared.declaration import Declaration, FightRule, Order
from rules.games.declared.effects import MOST_CALLS, costs_of, lacking
from rules.games.declared.health import is_down
from rules.games.declared.perform import Perform, PerformOn
from rules.games.declared.scopes import ActionScope, reported, values_in
from rules.games.declared.settings import DeclaredContext
from rules.games.declared.values import values_of
from rules.world.character import Character, Role
from rules.world.turn_order import Initiative

_NO_RULES = FightRule(order=Order.FREE)


def fight_rule(game: Declaration) -> FightRule:
    return game.fight or _NO_RULES


def initiative(ctx: DeclaredContext, combatant: str) -> Initiative:
    """The party wins ties. With sides, whoever comes first rolls for theirs."""
    rule, character = fight_rule(ctx.settings.game), ctx.character(combatant)
    is_party = character.role is not Role.FOE
    if rule.order is Order.FREE:
        return 0, is_party
    if rule.order is Order.SIDES and ctx.world.fight:
        for other, slot in ctx.fight.places.items():
            # A foe in sight takes nothing from a hidden one, whose roll was secret.
            if slot.rank[1] == is_party and (character.hidden or not ctx.character(other).hidden):
                return slot.rank[0], is_party
    with reported(ctx, msg("declared.no_initiative", who=character.who)):
        return ActionScope(ctx, combatant).total(
            rule.initiative, msg("fight.initiative"), prompt=True
        ), is_party
    return 0, is_party


class RollOwnInitiative(RollInitiative):
    """With sides, the first hero rolls for the whole party."""

    tag = "declared.roll_initiative"

    def run(self, ctx: DeclaredContext) -> None:
        if fight_rule(ctx.settings.game).order is not Order.SIDES:
            super().run(ctx)
        elif [self.actor] == [hero.id for hero in ctx.world.heroes[:1]]:
            for hero in ctx.world.heroes:
                RollInitiative(actor=hero.id).run(ctx)


def call_round_rolls(ctx: DeclaredContext) -> None:
    """What the entries of those who stand call for, and then the rolls of fallen heroes."""
    for who in ctx.fight.places:
        values = values_in(ctx, who)
        due = values.round_actions()
        if due and not is_down(values):
            for action in due[:MOST_CALLS]:
                ctx.follow_up(Perform(actor=who, action=action, depth=1))
    if roll := fight_rule(ctx.settings.game).dying:
        for hero in ctx.world.heroes:
            if hero.id in ctx.fight.places and is_down(values_in(ctx, hero.id)):
                ctx.follow_up(DyingRoll(actor=hero.id, action=roll, depth=1))


class DyingRoll(Perform):
    tag = "declared.dying_roll"
    right = Permission.NOBODY
    needs_fight = True

    def run(self, ctx: DeclaredContext) -> None:
        if is_down(values_in(ctx, self.actor)):
            super().run(ctx)


@cache_by_identity
def _attacks(character: Character, game: Declaration) -> list[tuple[str, dict[str, str]]]:
    values = values_of(character, game)
    return [
        (key, picks)
        for key, action in game.actions.items()
        if action.is_attack and is_for(action, character)
        for picks in possible_picks(values, action)
    ]


def tactic(ctx: DeclaredContext, actor: Character, opponents: list[Character]) -> PerformOn | None:
    """The first attack in the file that the actor can make and pay for."""
    game, target = ctx.settings.game, opponents[0].id
    for key, picks in _attacks(actor, game):
        action, scope = game.actions[key], ActionScope(ctx, actor.id, target, picks)
        try:
            if scope.holds(action.when) and not lacking(scope.own, costs_of(action.cost, scope)):
                return PerformOn(actor=actor.id, target=target, action=key, picks=picks)
        except Refusal:
            continue
    return None
