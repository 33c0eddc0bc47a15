"""Commands that start an action of the rules, answer its questions, or give it up."""

from typing import Any

from pydantic import ValidationError

from rules.actions.travel import PartyTime
from rules.phrase import say
from rules.play.action import Action, Deed, Right
from rules.play.facts import Fact, Rolled, Told
from rules.play.questions import Answer, Asked, Choose
from rules.play.replay import Pause, Replay, Script
from rules.play.table import Table
from rules.refusal import Refusal, not_allowed
from tablee.campaign.views.odds import chance_of
from tablee.campaign.work import Command, Work, plays
from tablee.records.campaign import Pending, Seat
from tablee.records.ids import new_id
from tablee.records.state import Kind, State


def may_start(seat: Seat, state: State, action: Action) -> bool:
    if action.right is Right.OWNER and isinstance(action, Deed):
        return plays(seat, state, action.actor)
    return action.right is Right.PARTY


def is_asked(seat: Seat, state: State, pending: Pending) -> bool:
    """Whether the question is for this seat. The GM stands in for nobody's characters, and in a secret."""
    match pending.asked:
        case Asked.PARTY:
            return True
        case Asked.GM:
            return seat.is_gm
        case Asked.AUTHOR:
            return seat.id == pending.seat
    character, author = state.characters.get(pending.asked), state.seats[pending.seat]
    if character and pending.secret and author.plays(character):
        return seat.id == author.id
    player = state.player_of(character) if character else None
    return player.id == seat.id if player else seat.is_gm


def may_cancel(seat: Seat, pending: Pending) -> bool:
    """A player cannot walk away from dice that the app has thrown, nor from what an earlier action owes."""
    return seat.is_gm or (pending.seat == seat.id and not pending.parent and not pending.script.has_app_dice)


def start(work: Work, pending: Pending) -> None:
    """Plays the action to its end and then its follow-ups, or stores it at its next question."""
    state = work.state
    people = Replay(pending.script, work.faces)
    table = Table(state.game, state.world, people, pending.id)
    try:
        pending.action.run(table)
    except Pause as pause:
        paused = {"script": people.script, "asked": pause.asked, "question": pause.question}
        work.put(Kind.PENDING, pending.id, pending.but(facts=tuple(table.facts), **paused))
        return
    work.state = state.with_world(table.world).with_records(Kind.PENDING, {pending.id: None})
    if table.facts:
        work.journal(
            pending.action.tag,
            map(_with_chance, table.facts),
            id=pending.id,
            seat=pending.seat,
            parent=pending.parent,
            secret=pending.secret,
            minor=pending.action.minor and len(table.facts) == 1,
            vetoable=pending.action.vetoable,
            has_dice=people.script.has_dice,
        )
    parent = pending.id if table.facts else pending.parent
    for action in table.follow_ups:
        twin = next(
            (one for one in work.state.pending.values() if action.once and one.action == action), None
        )
        if twin is None:
            _resume(
                work,
                Pending(id=new_id(), seat=pending.seat, secret=pending.secret, parent=parent, action=action),
            )
        elif any(one.waits for one in table.follow_ups):
            # A question that time keeps raising, such as a death, is asked once, and still holds up the days.
            work.put(Kind.PENDING, twin.id, twin.but(parent=parent))


def update_choices(work: Work, before: State) -> None:
    """A choice that was already waiting shows the options and the odds that an answer would now meet."""
    state = work.state
    for pending in state.pending.values():
        if isinstance(pending.question, Choose) and pending is before.pending.get(pending.id):
            people = Replay(pending.script, _no_more_dice)
            try:
                pending.action.run(Table(state.game, state.world, people, pending.id))
            except Pause as pause:
                is_the_same = people.script == pending.script and pause.asked == pending.asked
                if is_the_same and pause.question != pending.question:
                    work.put(Kind.PENDING, pending.id, pending.but(question=pause.question))
            except (Refusal, ValidationError):
                continue  # The answer will find that out, and tell the table.


def _no_more_dice(sides: int, role: str) -> int:
    raise Refusal("diverged", "Too much has changed since the dice were thrown.")


def _is_held(state: State, pending: Pending) -> bool:
    siblings = (other for other in state.pending.values() if other.parent == pending.parent)
    return pending.action.waits and pending.question is None and any(other.question for other in siblings)


def _release(work: Work) -> None:
    for pending in list(work.state.pending.values()):
        if pending.question is None and not _is_held(work.state, pending):
            _resume(work, pending)


def _resume(work: Work, pending: Pending) -> None:
    """An action that is already owed cannot be refused: it is cancelled, with a notice."""
    if _is_held(work.state, pending):
        work.put(Kind.PENDING, pending.id, pending)
        return
    try:
        start(work, pending)
    except (Refusal, ValidationError):
        _drop(work, pending, "pending.lapsed")


def _drop(work: Work, pending: Pending, notice: str) -> None:
    work.put(Kind.PENDING, pending.id, None)
    concerned = work.state.characters.get(pending.asked)
    unseen = concerned is not None and not work.state.world.is_seen(concerned)
    fact = Told(phrase=say(notice, seat=work.seat.name), secret=unseen or pending.asked == Asked.GM)
    work.journal("cancel", [fact], undoable=False, id=pending.id, seat=pending.seat, secret=pending.secret)


def _with_chance(fact: Fact) -> Fact:
    return fact.but(chance=chance_of(fact.check)) if isinstance(fact, Rolled) else fact


def _repeats(action: Action, pending: Pending) -> bool:
    """Starting it again would pass a second night, or roll again for whoever dislikes their dice."""
    if isinstance(action, PartyTime) and isinstance(pending.action, PartyTime):
        return True
    same_actor = getattr(action, "actor", None) == getattr(pending.action, "actor", None)
    return (
        pending.parent is None
        and action.tag == pending.action.tag
        and same_actor
        and (isinstance(action, Deed) or action == pending.action)
    )


class Play(Command):
    action: Action
    secret: bool = False
    real: bool = False

    def allowed(self, seat: Seat, state: State) -> bool:
        return may_start(seat, state, self.action)

    def run(self, work: Work) -> None:
        game, dot, _ = self.action.tag.partition(".")
        if dot and game != work.state.campaign.system:
            raise not_allowed()
        if any(_repeats(self.action, other) for other in work.state.pending.values()):
            raise Refusal("already_waiting", "That is already waiting for an answer.")
        hand = self.action.actor if isinstance(self.action, Deed) else Asked.AUTHOR
        script = Script(ready={hand: self.real})
        start(
            work,
            Pending(
                id=work.command_id, seat=work.seat.id, secret=self.secret, action=self.action, script=script
            ),
        )


class AboutPending(Command):
    """A command about a question. It does nothing if someone else has dealt with that question first."""

    pending: str
    step: int
    """How long the action's script was when the question was shown."""

    def current(self, state: State) -> Pending | None:
        pending = state.pending.get(self.pending)
        return pending if pending and len(pending.script.steps) == self.step else None

    def allowed(self, seat: Seat, state: State) -> bool:
        pending = self.current(state)
        return pending is None or is_asked(seat, state, pending)


class Reply(AboutPending):
    answer: Answer
    options: dict[str, Any] = {}
    """What the roller adds to a roll that someone else set up."""

    def run(self, work: Work) -> None:
        if (pending := self.current(work.state)) and pending.question:
            script = pending.script.answered(pending.question, self.answer)
            _resume(work, pending.but(action=pending.with_options(self.options), script=script))
            _release(work)


class TakeBackFace(AboutPending):
    """A real die's face was mistyped."""

    def run(self, work: Work) -> None:
        if (pending := self.current(work.state)) and pending.script.ends_on_real_die:
            _resume(work, pending.but(script=pending.script.but(steps=pending.script.steps[:-1])))


class Cancel(AboutPending):
    def allowed(self, seat: Seat, state: State) -> bool:
        pending = self.current(state)
        return pending is None or may_cancel(seat, pending)

    def run(self, work: Work) -> None:
        if pending := self.current(work.state):
            if pending.parent or pending.script.has_app_dice:
                _drop(work, pending, "pending.cancelled")
            else:
                work.put(Kind.PENDING, pending.id, None)
            _release(work)
