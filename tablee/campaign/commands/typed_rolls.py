"""A roll from typed dice, in which `@` and a name stand for a score of the roller's sheet."""

import re
from collections.abc import Sequence

from rules.actions.rolls import FreeRoll
from rules.core.refusal import Refusal
from rules.dice.notation import read_formula, split_rolls
from rules.dice.notation.expression import Expression
from rules.dice.roll import build
from rules.engine.facts import Check
from rules.world.character import Character, Modifier, Role
from tablee.campaign.commands.actions import Play
from tablee.campaign.views.campaign import CampaignView
from tablee.campaign.views.named_scores import SheetScores, playable_named

_LABEL_OR_SCORE = re.compile(r"(?<!\[)\[[^\W\d][^\[\]]*\]|(?<![0-9])#.*|#(?=[^\W\d]{2}).*|@", re.S)
"""A label and a comment keep their `@`. The `#` of `3#1d20` starts no comment."""
_BRACED = re.compile(r"\{(?:(?P<whose>[^{}|]*)\|)?(?P<name>[^{}]*)\}")
_SELECTED = "selected"
"""Roll20's word for the character in hand, as in `@{selected|strength}`."""


def free_roll(
    expression: str, target: int | None = None, name: str = "", scores: Sequence[Modifier] = ()
) -> FreeRoll:
    first, *more = (_check(one, target, name, scores) for one in split_rolls(expression))
    return FreeRoll(check=first, more=tuple(more))


def _check(expression: str, target: int | None, name: str, scores: Sequence[Modifier]) -> Check:
    roll = build(Expression, {"expression": expression, "target": target}).for_journal()
    spelling = (Modifier(label=roll.canonical),) if name else ()
    return Check(title=name or roll.canonical, roll=roll, modifiers=(*spelling, *scores))


class TypedRoll:
    """`expression` is what was typed, with each score replaced by its value."""

    def __init__(self, typed: str, view: CampaignView, actor: str | None) -> None:
        self._view, self._actor = view, actor
        self._scores: list[Modifier] = []
        self._is_of_a_secret = False
        self.expression = ""
        while found := _LABEL_OR_SCORE.search(typed):
            self.expression, typed = self.expression + typed[: found.start()], typed[found.end() :]
            if found[0] != "@":
                self.expression += found[0]
                continue
            value, typed = self._read_score(typed)
            # Brackets keep a sign, or a digit on either side, from changing the number.
            stands_alone = value >= 0 and not (self.expression[-1:].isdigit() or typed[:1].isdigit())
            self.expression += str(value) if stands_alone else f"({value})"
        self.expression += typed

    @property
    def comment(self) -> str:
        return read_formula(split_rolls(self.expression)[0]).comment

    def action(self, target: int | None = None) -> FreeRoll:
        """It may be rolled in the open, so it names nobody whom players cannot see."""
        return free_roll(self.expression, target, scores=() if self._is_of_a_secret else self._scores)

    def play(self, name: str = "", *, secret: bool = False, rewrite: str = "") -> Play:
        """A roll with the score of someone whom players cannot see is always secret.

        `rewrite` is the meaning that was chosen, among those that a refusal of the expression offered.
        """
        action = free_roll(rewrite or self.expression, name=name, scores=self._scores)
        return Play(action=action, secret=secret or self._is_of_a_secret)

    def _read_score(self, text: str) -> tuple[int, str]:
        """The value of the score named at the start of the text, and the rest of the text."""
        braced = _BRACED.match(text)
        character = self._character(braced["whose"] if braced else None)
        scores = SheetScores(self._view, character)
        score, length = (scores.named(braced["name"]), braced.end()) if braced else scores.at_start_of(text)
        used = Modifier(label=character.who), Modifier(label=score.names[0], amount=score.value)
        self._scores += [one for one in used if one not in self._scores]
        is_offstage = character.role is Role.FOE and self._view.fight is None
        self._is_of_a_secret |= character.hidden or is_offstage
        return score.value, text[length:]

    def _character(self, whose: str | None) -> Character:
        if whose and whose.strip().lower() != _SELECTED:
            return playable_named(self._view, whose)
        actor = self._view.characters.get(self._actor or "")
        if actor is None or not actor.may_play:
            message = "'@' reads a character's sheet. Open one first, or name it, as in '{example}'."
            raise Refusal("no_sheet", message, example="@{Ysolde|…}")
        return actor.full
