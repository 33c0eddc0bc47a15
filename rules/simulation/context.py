"""The context of a simulated fight, in which each side's tactics take the place of people."""

from collections.abc import Callable
from typing import Any

from rules.core.interning import Interner
from rules.engine.context import ActionContext, Responder
from rules.engine.game import AnyGame
from rules.engine.questions import Answer, Question, Recipient
from rules.engine.tactics import Tactics
from rules.world.character import Character, Role
from rules.world.world import World

interned = Interner(most=50_000)


class SimulationContext(ActionContext[Any]):
    def __init__(
        self, game: AnyGame, world: World, responder: Responder, party: Tactics, foes: Tactics
    ) -> None:
        super().__init__(game, world, responder, "forecast")
        self._party_tactics, self._foe_tactics = party, foes

    def put(self, character: Character) -> None:
        """Fights keep coming back to the same states, for which the rules have already worked things out."""
        super().put(interned(character))

    def tactics_of(self, asked: str) -> Tactics:
        character = self.world.characters.get(asked)
        is_foe = character.role is Role.FOE if character else asked == Recipient.GM
        return self._foe_tactics if is_foe else self._party_tactics

    def ask(self, asked: str, question: Question) -> Answer:
        return self.tactics_of(asked).answer(self, asked, question)

    def fill_in(self, who: str, situation: object, default: Answer, form: Callable[[], Question]) -> Answer:
        return self.tactics_of(who).fill_in(self, who, situation, default)

    def decide(self, who: str, situation: object, default: str, question: Callable[[], Question]) -> str:
        return self.tactics_of(who).decide(self, who, situation, default)
