"""The records of a campaign, its seats and its pending actions."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any

from pydantic import Field

from rules.core.model import Model, Polymorphic
from rules.core.phrase import Phrase
from rules.core.refusal import not_allowed
from rules.core.typed_text import Line, ProperName
from rules.engine.action import Action
from rules.engine.facts import Fact
from rules.engine.questions import Question, RollPrompt
from rules.engine.replay import Script
from rules.world.character import Character, Template
from rules.world.world import Settings
from tablee.records.game_draft import GameDraft

PROPOSAL = "proposal.made"
"""The text key of a `Pending.request` that is a proposal."""


class Encounter(Model):
    """Foes as the GM prepared them, hidden ones included."""

    name: ProperName
    foes: tuple[Character, ...] = Field(min_length=1, max_length=100)


class Campaign(Model):
    id: str
    name: ProperName
    system: str
    settings: Polymorphic[Settings]
    bestiary: dict[str, Template] = Field({}, max_length=2000)
    encounters: dict[str, Encounter] = Field({}, max_length=200)
    invitation: str
    """Kept in clear, unlike other tokens, since the GM must be able to show it again."""
    demo: bool = False
    created_at: datetime
    deleted_at: datetime | None = None


class Shortcut(Model):
    """A dice expression that a player saved."""

    name: ProperName
    expression: Line
    secret: bool = False
    """Whether it rolls for the GM's eyes only."""


class Handout(Model):
    """A note that is open in front of a seat."""

    note: str
    showing: str
    """The id of the command that showed it, which tells one showing from the next."""


class Seat(Model):
    id: str
    name: ProperName
    is_gm: bool = False
    gm_until: int = 0
    """The number of the last journal entry when this seat stopped being a GM."""
    is_display: bool = False
    """A read-only shared screen, which shows what all the players know."""
    removed: bool = False
    link_hash: str | None = None
    """The hash of the token of a link that gives this seat to whoever opens it."""
    link_lasts: bool = False
    """Whether that link is reusable, as demo, display and recovery links are."""
    return_link_hash: str | None = None
    """The hash of a single-use link issued by a GM. Using it signs the seat's other devices out."""
    sign_outs: int = 0
    """Counts sign-outs. A screen that sees this number change has been signed out."""
    shortcuts: dict[str, Shortcut] = Field({}, max_length=40)
    handout: Handout | None = None
    game_draft: GameDraft | None = None

    @property
    def is_person(self) -> bool:
        return not (self.removed or self.is_display)

    def owns(self, author: str, number: int) -> bool:
        """Whether this seat may undo an entry. A former GM cannot undo what they did as a GM."""
        return self.is_gm or (author == self.id and number > self.gm_until)

    def plays(self, character: Character) -> bool:
        return self.is_gm or character.player == self.id


class Pending(Model):
    """A paused action. It ends as a journal entry with the same id."""

    id: str
    seat: str
    secret: bool = False
    parent: str | None = None
    action: Polymorphic[Action]
    script: Script = Script()
    asked: str = ""
    question: Polymorphic[Question] | None = None
    facts: tuple[Fact, ...] = ()
    """The facts that the action produced before it paused."""
    request: Phrase | None = None
    """The consent question put to the GM first, for a proposal or for an action out of turn."""
    answered_by: dict[str, str] = {}
    """For each character asked so far, the seat that answered."""

    @property
    def is_proposed(self) -> bool:
        """Whether it is a player's proposal that the GM has yet to answer."""
        return self.request is not None and self.request.key == PROPOSAL and not self.script.steps

    @property
    def is_out_of_turn(self) -> bool:
        return self.request is not None and self.request.key != PROPOSAL

    @property
    def is_untouched(self) -> bool:
        """Whether it is paused before its first roll, which therefore still reflects changes to the sheet."""
        return isinstance(self.question, RollPrompt) and len(self.script.steps) == 1

    def with_options(self, options: Mapping[str, Any]) -> Action:
        if not options:
            return self.action
        if not self.is_untouched or not set(options) <= set(self.action.options):
            raise not_allowed()
        return self.action.model_validate({**dict(self.action), **options})
