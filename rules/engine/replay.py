"""Replays an action from its recorded dice and answers, until it finishes or needs a new answer."""

from typing import TypeVar

from rules.core.model import Model
from rules.core.phrase import msg
from rules.core.refusal import Refusal
from rules.dice.source import DiceRoller, FaceSource
from rules.dice.throws import FUDGE, Die, Throw, role_name
from rules.engine.facts import Check
from rules.engine.questions import Answer, ChoiceQuestion, Question, RealDieQuestion, Recipient, RollPrompt
from rules.world.character import Character


class DieStep(Model):
    sides: int
    face: int
    real: bool = False


class CheckStep(Model):
    check: Check
    thrower: str | None = None


class AnswerStep(Model):
    prompt: str
    answer: Answer


ScriptStep = DieStep | CheckStep | AnswerStep
T = TypeVar("T", DieStep, CheckStep, AnswerStep)
R = TypeVar("R")


class Script(Model):
    """The dice and the answers of an action so far."""

    steps: tuple[ScriptStep, ...] = ()
    ready: dict[str, bool] = {}
    """Who needs no `RollPrompt`, mapped to whether they use real dice."""

    @property
    def has_dice(self) -> bool:
        return any(isinstance(step, DieStep) for step in self.steps)

    @property
    def has_app_dice(self) -> bool:
        return any(isinstance(step, DieStep) and not step.real for step in self.steps)

    @property
    def ends_on_real_die(self) -> bool:
        return any(isinstance(step, DieStep) and step.real for step in self.steps[-1:])

    def answered(self, question: Question, answer: Answer) -> "Script":
        question.check(answer)
        steps: list[ScriptStep] = [AnswerStep(prompt=question.prompt.key, answer=answer)]
        if isinstance(question, RealDieQuestion):
            steps = [DieStep(sides=question.sides, face=face, real=True) for face in question.faces(answer)]
        return self.but(steps=(*self.steps, *steps))


class Pause(Exception):
    def __init__(self, asked: str, question: Question) -> None:
        self.asked = asked
        self.question = question


class _BatchRoller(DiceRoller):
    batch_size = 1
    """How many real dice, starting with the next one, can be entered together."""

    def throw(self, throw: Throw[R], role: str = "") -> R:
        self.batch_size = throw.batch_size
        return super().throw(throw, role)


class Replay:
    """The `Responder` for real play: it repeats the script's steps, and raises `Pause` for a missing one."""

    wants_messages = True

    def __init__(self, script: Script, faces: FaceSource) -> None:
        self._script = script
        self._faces = faces
        self._steps = list(script.steps)
        self._played = 0
        self._ready = dict(script.ready)

    @property
    def script(self) -> Script:
        return self._script.but(steps=tuple(self._steps))

    def begin_check(self, thrower: Character | None, check: Check, *, prompt: bool) -> Check:
        step, fresh = self._next(CheckStep), CheckStep(check=check, thrower=_thrower_id(thrower))
        if step is None or step.check.roll.tag != check.roll.tag or step.thrower not in (None, fresh.thrower):
            step = self._record(fresh)
        elif not self._has_dice_ahead:
            # Until a die is rolled, the check follows changes to the sheet.
            step = self._steps[self._played] = fresh
        self._played += 1
        if prompt and thrower and thrower.is_hero and thrower.id not in self._ready:
            self.answer(thrower.id, RollPrompt(prompt=msg("ask.roll", who=thrower.who), about=step.check))
        return step.check

    def has_real_dice(self, thrower: Character | None) -> bool:
        return self._ready.get(_thrower_id(thrower), False)

    def draw_number(self, among: int) -> int:
        return self._roller(Recipient.AUTHOR, real=False).die(among)

    def roller_for(self, thrower: Character | None) -> DiceRoller:
        return self._roller(_thrower_id(thrower), real=self.has_real_dice(thrower))

    def _roller(self, thrower_id: str, *, real: bool) -> DiceRoller:
        rolled: list[Die] = []

        def face(sides: int, role: str) -> int:
            step = self._next(DieStep)
            if step is None or step.sides != sides:
                if real:
                    self._truncate()
                    raise Pause(thrower_id, _ask_for_face(sides, role, tuple(rolled), roller.batch_size))
                step = self._record(DieStep(sides=sides, face=self._faces(sides, role)))
            self._played += 1
            roller.batch_size = 1
            rolled.append(Die(sides, (step.face,), role=role))
            return step.face

        roller = _BatchRoller(face)
        return roller

    def answer(self, asked: str, question: Question) -> Answer:
        step = self._next(AnswerStep)
        if step is None or step.prompt != question.prompt.key or not _is_valid(question, step.answer):
            self._truncate()
            raise Pause(asked, question)
        self._played += 1
        if isinstance(question, RollPrompt) or (isinstance(question, ChoiceQuestion) and question.throws):
            self._ready[asked] = step.answer.real
        return step.answer

    def _next(self, kind: type[T]) -> T | None:
        step = self._steps[self._played] if self._played < len(self._steps) else None
        return step if isinstance(step, kind) else None

    @property
    def _has_dice_ahead(self) -> bool:
        return any(isinstance(step, DieStep) for step in self._steps[self._played :])

    def _record(self, step: T) -> T:
        self._truncate()
        self._steps.append(step)
        return step

    def _truncate(self) -> None:
        """Drop the steps that no longer match the action. Refuse if that would discard rolled dice."""
        if self._has_dice_ahead:
            raise Refusal("diverged", "Too much has changed since the dice were thrown.")
        del self._steps[self._played :]


def _ask_for_face(sides: int, role: str, rolled: tuple[Die, ...], batch_size: int) -> RealDieQuestion:
    prompt = msg("ask.face", sides=sides)
    if role:
        prompt = msg("ask.face_of", role=role_name(role), sides="F" if role == FUDGE else sides)
    return RealDieQuestion(prompt=prompt, sides=sides, role=role, dice=rolled, hand=batch_size)


def _thrower_id(thrower: Character | None) -> str:
    return thrower.id if thrower else Recipient.AUTHOR


def _is_valid(question: Question, answer: Answer) -> bool:
    try:
        question.check(answer)
    except Refusal:
        return False
    return True
