"""The evening meal."""

from collections.abc import Sequence

from rules.phrase import say
from rules.play.questions import Asked, Choose, Option
from rules.play.table import AnyTable


def who_goes_hungry(table: AnyTable, prompt: str, mouths: Sequence[Option], at_hand: int) -> tuple[str, ...]:
    """The party is asked only if there is a choice."""
    short = max(0, len(mouths) - at_hand)
    if 0 < short < len(mouths):
        question = Choose(prompt=say(prompt, count=short), options=tuple(mouths), count=short)
        return table.ask(Asked.PARTY, question).picks
    return tuple(mouth.key for mouth in mouths[:short])


def eat_rations(table: AnyTable, rations: int) -> None:
    """The games that use these say nothing of hunger, so what it does is the GM's call."""
    mouths = [Option(key=hero.id, label=hero.who) for hero in table.world.heroes]
    hungry = who_goes_hungry(table, "travel.ask_hungry", mouths, rations)
    if eaten := len(mouths) - len(hungry):
        table.change_party(rations=rations - eaten)
        table.tell(say("travel.eaten", count=eaten, left=rations - eaten))
    if hungry:
        table.tell(say("travel.hungry", who=tuple(map(table.who, hungry)), count=len(hungry)))
