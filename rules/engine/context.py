"""The context through which an action reads and changes the world, rolls dice and asks questions."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import count
from typing import TYPE_CHECKING, Any, Generic, Protocol, TypeVar, cast

from rules.core.model import without
from rules.core.phrase import CharacterRef, Phrase, Value, characters_in, msg
from rules.core.refusal import Refusal, gone, unable
from rules.dice.odds import Outcome
from rules.dice.roll import Roll
from rules.dice.source import DiceRoller
from rules.dice.throws import Mark
from rules.engine.facts import Check, Fact, Message, RollReport
from rules.engine.questions import Answer, ChoiceQuestion, Option, Question
from rules.world.character import Character, Sheet, Status
from rules.world.hexes import Hex
from rules.world.turn_order import Fight
from rules.world.world import Party, PartyResources, Settings, World

if TYPE_CHECKING:
    from rules.engine.action import Action
    from rules.engine.game import Game

S = TypeVar("S", bound=Sheet)
H = TypeVar("H", bound=Settings)
R = TypeVar("R", bound=Roll)
P = TypeVar("P", bound=PartyResources)


class Responder(Protocol):
    """Supplies dice and answers to an action. `asked` is a character's id or a `Recipient`."""

    wants_messages: bool
    """False in simulations: skip building messages and take the default answer."""

    def begin_check(self, thrower: Character | None, check: Check, *, prompt: bool) -> Check:
        """Return the check to roll. On replay, that is the recorded one if its dice were already rolled."""

    def roller_for(self, thrower: Character | None) -> DiceRoller: ...

    def draw_number(self, among: int) -> int: ...

    def has_real_dice(self, thrower: Character | None) -> bool: ...

    def answer(self, asked: str, question: Question) -> Answer: ...


@dataclass(frozen=True)
class Attempt:
    """A roll in progress, for a rule that does more with the dice than `Roll.play`."""

    ctx: "AnyContext"
    thrower: Character | None
    check: Check
    dice: DiceRoller

    def roll(self, kind: type[R]) -> R:
        assert isinstance(self.check.roll, kind)
        return self.check.roll

    def mark(self, role: str, mark: Mark) -> None:
        self.dice.thrown[:] = [
            replace(die, mark=mark) if die.role == role else die for die in self.dice.thrown
        ]

    def report(self, result: Outcome, notes: Sequence[Phrase] = (), *, secret: bool = False) -> None:
        if not self.ctx.responder.wants_messages:
            return
        who = self.thrower.who if self.thrower and self.thrower.status is not Status.DRAFT else None
        fact = RollReport(
            who=who,
            check=self.check,
            dice=tuple(self.dice.thrown),
            value=result.value,
            events=tuple(sorted(result.events)) if self.check.judged else (),
            notes=tuple(notes),
            real=self.ctx.responder.has_real_dice(self.thrower),
            secret=secret or self.ctx.mentions_unseen((who or "", self.check.title, *notes)),
        )
        self.ctx.facts.append(fact)


class ActionContext(Generic[H]):
    """An action's working copy of the world. Its changes are saved only if the action finishes."""

    def __init__(self, game: "Game[H]", world: World, responder: Responder, action_id: str) -> None:
        self.game = game
        self.world = world
        self.settings = cast(H, world.settings)
        self.responder = responder
        self.facts: list[Fact] = []
        self.follow_ups: list[Action] = []
        self._prompts = True
        self._ids = (f"{action_id}-{n:03d}" for n in count())

    # Reading

    @property
    def party(self) -> Party:
        return self.world.party

    @property
    def fight(self) -> Fight:
        if self.world.fight is None:
            raise Refusal("no_fight", "No fight is under way.")
        return self.world.fight

    def require_no_fight(self) -> None:
        if self.world.fight:
            raise Refusal("fight_under_way", "A fight is under way.")

    def require_standing(self, id_: str) -> None:
        character = self.character(id_)
        if character.status is Status.DEAD or self.game.is_down(character, self.settings):
            raise unable(character.who)

    def character(self, id_: str) -> Character:
        try:
            return self.world.characters[id_]
        except KeyError:
            raise gone() from None

    def who(self, id_: str) -> CharacterRef:
        return self.character(id_).who

    def sheet(self, id_: str, kind: type[S]) -> S:
        return self.character(id_).sheet_as(kind)

    def stores(self, kind: type[P]) -> P:
        assert isinstance(self.party.stores, kind)
        return self.party.stores

    def mentions_unseen(self, value: Value) -> bool:
        here = self.world.characters
        return any(
            not self.world.is_seen(here[who.id]) if who.id in here else who.hidden
            for who in characters_in(value)
        )

    def new_id(self) -> str:
        """Return an id that is the same on each replay and sorts in creation order."""
        return next(self._ids)

    # Changing

    def put(self, character: Character) -> None:
        self.world = self.world._replace(characters={**self.world.characters, character.id: character})

    def remove(self, id_: str) -> None:
        self.world = self.world._replace(characters=without(self.world.characters, id_))

    def change(self, id_: str, **fields: Any) -> None:
        self.put(self.character(id_).but(**fields))

    def change_sheet(self, id_: str, **fields: Any) -> None:
        character = self.character(id_)
        self.put(character.but(sheet=character.sheet.but(**fields)))

    def change_party(self, **fields: Any) -> None:
        self.world = self.world._replace(party=self.party.but(**fields))

    def change_stores(self, **fields: Any) -> None:
        self.change_party(stores=self.party.stores.but(**fields))

    def change_settings(self, **fields: Any) -> None:
        self.settings = self.settings.but(**fields)
        self.world = self.world._replace(settings=self.settings)

    def put_hexes(self, hexes: Iterable[Hex]) -> None:
        if changed := {one.key: one for one in hexes}:
            self.world = self.world._replace(hexes={**self.world.hexes, **changed})

    def set_fight(self, fight: Fight | None) -> None:
        self.world = self.world._replace(fight=fight)

    # Dice, questions and messages

    def attempt(self, thrower: str | None, check: Check, *, prompt: bool = True) -> Attempt:
        """Start a roll. With `prompt`, a hero's first roll of the action waits for the player's tap."""
        character = self.character(thrower) if thrower else None
        check = self.responder.begin_check(character, check, prompt=prompt and self._prompts)
        return Attempt(self, character, check, self.responder.roller_for(character))

    def roll(self, thrower: str | None, check: Check, *, prompt: bool = True) -> Outcome:
        attempt = self.attempt(thrower, check, prompt=prompt)
        result = attempt.check.roll.play(attempt.dice)
        attempt.report(result)
        return result

    @contextmanager
    def unprompted(self) -> Iterator[None]:
        """Within this block, the app rolls without prompting, except for players already using real dice."""
        self._prompts = False
        try:
            yield
        finally:
            self._prompts = True

    def draw_number(self, among: int) -> int:
        """Draw a number from 1 to `among`, never with real dice and not shown in the journal."""
        return self.responder.draw_number(among)

    def ask(self, asked: str, question: Question) -> Answer:
        return self.responder.answer(asked, question)

    def decide(self, who: str, situation: object, default: str, question: Callable[[], Question]) -> str:
        """The key of the option that a combatant picks.

        People read the question. A simulation never builds it: its `Tactics` get the `situation` instead.
        """
        return self.ask(who, question()).picks[0]

    def fill_in(self, who: str, situation: object, default: Answer, form: Callable[[], Question]) -> Answer:
        """As `decide`, for a form."""
        return self.ask(who, form())

    def choose(self, asked: str, prompt: Phrase, options: Iterable[Option]) -> str:
        return self.ask(asked, ChoiceQuestion(prompt=prompt, options=tuple(options))).picks[0]

    def confirm(self, asked: str, prompt: Phrase) -> bool:
        options = (Option(key=key, label=msg(f"button.{key}")) for key in ("yes", "no"))
        return self.choose(asked, prompt, options) == "yes"

    def log(self, phrase: Phrase, *, secret: bool = False) -> None:
        if self.responder.wants_messages:
            self.facts.append(Message(phrase=phrase, secret=secret or self.mentions_unseen(phrase)))

    def follow_up(self, action: "Action") -> None:
        """Queue an action to run after this one. It shares this one's secrecy, and is undone with it."""
        self.follow_ups.append(action)


AnyContext = ActionContext[Any]
