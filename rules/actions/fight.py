"""Starting a fight, joining or leaving it, and ending it."""

from pydantic import Field

from rules.actions.conditions import expire_conditions
from rules.actions.foes import dismiss_foes, foes_of, put_foe
from rules.actions.travel import remember
from rules.actions.turns import add_to_fight, advance, remove_from_fight
from rules.core.phrase import msg
from rules.core.refusal import Refusal
from rules.engine.action import Action, CharacterAction, Permission
from rules.engine.context import AnyContext
from rules.world.character import Character, Role
from rules.world.turn_order import Fight, Initiative


class StageFoes(Action):
    """Add prepared foes to any already staged, and start the fight if `at_once`."""

    tag = "stage_foes"

    foes: tuple[Character, ...] = Field(min_length=1)
    at_once: bool = False
    players_roll: bool = False

    def run(self, ctx: AnyContext) -> None:
        ctx.require_no_fight()
        foes = [put_foe(ctx, foe) for foe in self.foes]
        if self.at_once:
            StartFight(players_roll=self.players_roll).run(ctx)
        else:
            ctx.log(msg("fight.arrive", count=len(foes), who=tuple(foe.who for foe in foes)))


class StartFight(Action):
    tag = "start_fight"

    players_roll: bool = False
    """Ask each player to roll their hero's initiative, so that they can use real dice."""

    def run(self, ctx: AnyContext) -> None:
        ctx.require_no_fight()
        if not (foes := foes_of(ctx)):
            raise Refusal("no_foe", "Add a foe first.")
        ctx.set_fight(Fight())
        ctx.log(msg("fight.started", foes=tuple(foe.who for foe in foes if not foe.hidden)))
        if not self.players_roll:
            add_to_fight(ctx, [*ctx.world.heroes, *foes])
            advance(ctx, announced=False)
            return
        add_to_fight(ctx, foes)
        roll = ctx.game.initiative_roll or RollInitiative
        for hero in ctx.world.heroes:
            ctx.follow_up(roll(actor=hero.id))
        ctx.follow_up(OpenFight())


class RollInitiative(CharacterAction):
    tag = "roll_initiative"
    needs_fight = True
    right = Permission.NOBODY

    def rank(self, ctx: AnyContext) -> Initiative:
        return ctx.game.initiative(ctx, self.actor)

    def run(self, ctx: AnyContext) -> None:
        if not (ctx.world.fight and self.actor in ctx.fight.places):
            rank = self.rank(ctx)
            # A dry run before any fight asks only whether there is a roll.
            if ctx.world.fight:
                ctx.set_fight(ctx.fight.joined_by(self.actor, rank))


class OpenFight(Action):
    """Start the first turn once all initiatives are rolled, unless the GM has already started it."""

    tag = "open_fight"
    minor = True
    waits = True

    def run(self, ctx: AnyContext) -> None:
        if ctx.world.fight and not ctx.fight.has_begun:
            advance(ctx)


class JoinFight(CharacterAction):
    tag = "join_fight"

    def run(self, ctx: AnyContext) -> None:
        if self.actor not in ctx.fight.places:
            ctx.log(msg("fight.arrive", count=1, who=ctx.who(self.actor)))
            add_to_fight(ctx, [ctx.character(self.actor)])


class LeaveFight(CharacterAction):
    """Flight or surrender. A foe who leaves is gone for good."""

    tag = "leave_fight"

    surrenders: bool = False

    def run(self, ctx: AnyContext) -> None:
        character = ctx.character(self.actor)
        ctx.log(msg("fight.surrenders" if self.surrenders else "fight.flees", who=character.who))
        remove_from_fight(ctx, self.actor)
        if character.role is Role.FOE:
            ctx.remove(self.actor)


class EndFight(Action):
    tag = "end_fight"

    def run(self, ctx: AnyContext) -> None:
        ctx.log(msg("fight.ended", count=ctx.fight.shown.round))
        ctx.game.on_fight_end(ctx)
        if seen := tuple(dict.fromkeys(foe.plain_name for foe in foes_of(ctx) if not foe.hidden)):
            remember(ctx, ctx.party.position, msg("travel.a_fight", foes=seen))
        dismiss_foes(ctx)
        ctx.set_fight(None)
        expire_conditions(ctx, None)
