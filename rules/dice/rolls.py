"""Free notation as a roll, so that it goes wherever a game's roll does."""

from fractions import Fraction
from typing import Annotated

from pydantic import ConfigDict, Field

from rules.dice.notation import Notation, limits, parse, spreads, total
from rules.dice.notation.spread import Spread
from rules.dice.odds import Odds, Outcome, outcome
from rules.dice.source import Dice
from rules.rolls import Roll


class Expression(Roll):
    """Any dice, in the notation of Roll20, Foundry, Avrae or Rolisteam."""

    # Built on import: building it at the first call would take longer than most odds do.
    model_config = ConfigDict(defer_build=False)

    tag = "dice.expression"
    goal = "target"

    expression: Annotated[Notation, Field(examples=["4d6kh3"], description="The dice and their arithmetic")]
    target: int | None = Field(
        None, ge=-limits.MAGNITUDE, le=limits.MAGNITUDE, examples=[13], description="The total to reach"
    )

    @property
    def canonical(self) -> str:
        """What was understood, in the one spelling that is shown back."""
        return str(parse(self.expression))

    def play(self, dice: Dice) -> Outcome:
        value = total(parse(self.expression), dice)
        return outcome(value, success=self.target is not None and value >= self.target)

    def _spread(self) -> Spread:
        return spreads([parse(self.expression)], through=self.target)[0]

    def odds(self) -> Odds:
        return self._spread().odds(self.target)

    def chance(self, event: str) -> Fraction:
        if event == "success" and self.target is not None:
            return self._spread().at_least(self.target)
        return super().chance(event)


ROLLS = (Expression,)
