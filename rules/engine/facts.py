"""What an action reports to the journal: messages and rolls, translated for each reader."""

from rules.core.model import Model, Polymorphic
from rules.core.phrase import CharacterRef, Phrase, Text
from rules.dice.roll import Roll
from rules.dice.throws import Die
from rules.world.character import Modifier


class Check(Model):
    """A roll about to be made, filled in from a sheet."""

    title: Text
    roll: Polymorphic[Roll]
    modifiers: tuple[Modifier, ...] = ()
    hidden: tuple[str, ...] = ()
    """The roll's parameters that only the GM knows."""
    judged: bool = True
    """False when no difficulty was given, so that the app cannot tell success from failure."""

    @property
    def goal_known(self) -> bool:
        """Whether players know the difficulty."""
        return self.judged and self.roll.goal not in self.hidden


class Message(Model):
    phrase: Phrase
    secret: bool = False
    reader: str = ""
    """The seat that a whisper is for. It reads this message although the entry is secret."""


class RollReport(Model):
    who: CharacterRef | None
    check: Check
    dice: tuple[Die, ...]
    value: int
    events: tuple[str, ...]
    notes: tuple[Phrase, ...] = ()
    real: bool = False
    chance: float | None = None
    """The chance of the roll's first event, before the dice were thrown."""
    secret: bool = False
    player: str = ""
    """The seat whose luck statistics count this roll. The journal fills it in."""
    rolled_by: str = ""
    """The seat that threw the dice, if it did so in answer to a question."""


Fact = Message | RollReport
