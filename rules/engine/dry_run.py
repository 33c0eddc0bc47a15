"""Runs an action up to its first roll or question, which tells its odds without throwing a die."""

from rules.dice.source import DiceRoller
from rules.engine.action import Action
from rules.engine.context import ActionContext, AnyContext
from rules.engine.facts import Check
from rules.engine.game import AnyGame
from rules.engine.questions import Answer, Question
from rules.world.character import Character
from rules.world.world import World


class _Stop(Exception):
    def __init__(self, check: Check | None) -> None:
        self.check = check


class _DryRun:
    """A `Responder` that stops the action at its first roll or question."""

    wants_messages = True

    def begin_check(self, thrower: Character | None, check: Check, *, prompt: bool) -> Check:
        raise _Stop(check)

    def roller_for(self, thrower: Character | None) -> DiceRoller:
        raise _Stop(None)

    def draw_number(self, among: int) -> int:
        raise _Stop(None)

    def has_real_dice(self, thrower: Character | None) -> bool:
        return False

    def answer(self, asked: str, question: Question) -> Answer:
        raise _Stop(None)


def dry_context(game: AnyGame, world: World) -> AnyContext:
    return ActionContext(game, world, _DryRun(), "rehearsal")


def check_of(ctx: AnyContext, action: Action) -> Check | None:
    """The action's first roll, in a `dry_context`."""
    try:
        action.run(ctx)
    except _Stop as stop:
        return stop.check
    return None
