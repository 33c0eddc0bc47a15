"""How a side plays in a simulated fight, and what the fight costs it."""

from collections.abc import Iterable
from typing import NamedTuple

from rules.core.phrase import Phrase, Text
from rules.engine.action import CharacterAction
from rules.engine.context import AnyContext
from rules.engine.questions import Answer, Question
from rules.world.character import Character


class Turn(NamedTuple):
    """What a combatant sees when it is time to act."""

    actor: Character
    allies: list[Character]
    """Their side, with themselves and those who are down, but not the dead."""
    opponents: list[Character]
    """Those who still stand, the proposed target first. It is never empty."""


class Tactics:
    """The usual attack and the default answers. A game's good play overrides what it does better.

    Tactics only choose: the real actions apply the rules. They read the world through `ctx`, change nothing
    and remember nothing, since one instance plays many fights.
    """

    gangs_up = True
    """The party is proposed the weakest foe first. Otherwise, and always for foes, the order is random."""

    def free_actions(self, ctx: AnyContext, turn: Turn) -> Iterable[CharacterAction]:
        """What the combatant does first, without using up the turn."""
        return ()

    def action(self, ctx: AnyContext, turn: Turn) -> CharacterAction | None:
        """Asked once for each action that the turn allows. One that the rules refuse is lost."""
        return ctx.game.tactic(ctx, turn.actor, turn.opponents)

    def decide(self, ctx: AnyContext, who: str, situation: object, default: str) -> str:
        """The key of an option, for a rule that calls `ctx.decide`."""
        return default

    def fill_in(self, ctx: AnyContext, who: str, situation: object, default: Answer) -> Answer:
        """For a rule that calls `ctx.fill_in`."""
        return default

    def answer(self, ctx: AnyContext, asked: str, question: Question) -> Answer:
        """For a rule that calls `ctx.ask`. The foes' tactics answer for the GM."""
        return question.suggestion()


class Careless(Tactics):
    """Everyone makes their usual attack on a random opponent, and takes the default answers."""

    gangs_up = False


class Cost(NamedTuple):
    """Something that a fight took from a character."""

    label: Text
    amount: int
    rises: bool = False
    """True for what piles up, such as wounds or stress, and false for what is spent."""
    lasting: bool = False
    """True if a night's rest does not bring it back."""

    @property
    def name(self) -> str:
        """What programs call it: the last word of the label's key, or its English name."""
        if isinstance(self.label, Phrase):
            return self.label.key.rpartition(".")[2].removesuffix("_short")
        return str(self.label)
