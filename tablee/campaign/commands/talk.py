"""Saying something to the table, or whispering it. A GM reads every whisper, as they can export them all."""

from typing import Annotated

from pydantic import Field

from rules.core.phrase import Phrase, msg
from rules.core.refusal import Refusal
from rules.engine.facts import Message
from tablee.campaign.commands.unit_of_work import OpenToAll, UnitOfWork
from tablee.records.journal import TALK

LONGEST_MESSAGE = 2000
TABLE, GM = "", "gm"
"""The recipients that are not a seat's id."""


class Say(OpenToAll):
    text: Annotated[str, Field(min_length=1)]
    to: str = TABLE
    acted: bool = False
    """The text says what the speaker does, and follows their name."""

    def run(self, uow: UnitOfWork) -> None:
        if len(self.text) > LONGEST_MESSAGE:
            raise Refusal("long_message", "A message has at most {limit} characters.", limit=LONGEST_MESSAGE)
        uow.journal(TALK, [self._message(uow)], secret=self.to != TABLE, undoable=False)

    def _message(self, uow: UnitOfWork) -> Message:
        text: str | Phrase = msg("talk.acted", who=uow.seat.name, text=self.text) if self.acted else self.text
        if self.to == TABLE:
            return Message(phrase=msg("talk.said", text=text))
        seat = uow.state.seats.get(self.to)
        if self.to == GM or (seat and seat.is_gm):
            return Message(phrase=msg("talk.to_gm", text=text))
        if seat is None or not seat.is_person:
            raise Refusal("recipient_gone", "That person is no longer at the table. Choose someone else.")
        return Message(phrase=msg("talk.to_player", whom=seat.name, text=text), reader=seat.id)
