"""What the formulas of an action can read: its actor, its target, and the results so far."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from rules.core.phrase import Phrase, Text
from rules.core.refusal import Refusal
from rules.engine.facts import Check
from rules.games.declared.amounts import Amount
from rules.games.declared.settings import DeclaredContext
from rules.games.declared.values import Scope, Value, Values, bounded, values_of

TARGET = "target."


def values_in(ctx: DeclaredContext, character: str) -> Values:
    return values_of(ctx.character(character), ctx.settings.game)


@contextmanager
def reported(ctx: DeclaredContext, failure: Phrase) -> Iterator[None]:
    """Logs a formula's failure and goes on, where a refusal would hold the whole party up."""
    try:
        yield
    except Refusal as refusal:
        if refusal.code == "diverged":
            raise
        ctx.log(failure)


class ActionScope(Scope):
    """It follows the sheets as the action changes them."""

    def __init__(
        self, ctx: DeclaredContext, actor: str, target: str | None = None, picks: Mapping[str, str] = {}
    ) -> None:
        self.ctx, self.actor, self.target, self._picks = ctx, actor, target, picks
        self.results: dict[str, int] = {}
        self._values: Values | None = None

    @property
    def own(self) -> Values:
        """The actor's."""
        if self._values is None or self._values.character is not self.ctx.character(self.actor):
            self._values = values_in(self.ctx, self.actor).picking(self._picks)
        return self._values

    def note(self, prefix: str, results: Mapping[str, int]) -> None:
        self.results.update({f"{prefix}.{name}": int(value) for name, value in results.items()})

    def value(self, name: str) -> Value:
        if name.startswith(("roll.", "target.roll.", "blow.")):
            # A defence that was not rolled reads as 0.
            return self.results.get(name, 0)
        if self.target and name.startswith(TARGET):
            return values_in(self.ctx, self.target).value(name.removeprefix(TARGET))
        return self.own.value(name)

    def total(self, amount: Amount, title: Text, *, prompt: bool = False) -> int:
        """Rolls the amount's dice, if it has any."""
        value = self.amount(amount)
        if not isinstance(outcome := value if isinstance(value, int) else value.outcome, int):
            check = Check(title=title, roll=outcome, judged=False)
            outcome = self.ctx.roll(self.actor, check, prompt=prompt).value
        return bounded(outcome)
