"""Finding a sheet's score by its name or abbreviation, in either language."""

import re

from rules.core.refusal import Refusal
from rules.engine.game import NamedScore
from rules.world.character import Character
from tablee.campaign.views.campaign import CampaignView
from tablee.text.catalogue import LANGUAGES
from tablee.text.names import name_key, nearest_name
from tablee.text.translator import translator_for

_INITIALS = 3
"""This many first letters also name a score, unless another starts with them."""

_WORDS = re.compile(r"(?:[\w\u0300-\u036f '’-]){0,100}")
# A name ends with a word, or before the dice that it counts, as in `@STRd6`.
_NAME_END = re.compile(r"(?<=[\w\u0300-\u036f])(?:(?![\w\u0300-\u036f])|(?=[dD][0-9]))")


class SheetScores:
    def __init__(self, view: CampaignView, character: Character) -> None:
        self._character = character
        gauges = view.game.gauges(character, view.settings)
        scores = [
            *view.game.named_scores(character, view.settings),
            *(NamedScore(gauge.current, (gauge.label,)) for gauge in gauges),
        ]
        self._by_key: dict[str, NamedScore] = {}
        self._spellings: list[str] = []
        for score in scores:
            for name in score.names:
                for language in LANGUAGES:
                    spelling = translator_for(language, daggers=False).of(name)
                    self._spellings.append(spelling)
                    self._by_key.setdefault(name_key(spelling), score)

    def named(self, name: str) -> NamedScore:
        if score := self._find(name):
            return score
        message = "{who} has no score called '{name}'. The nearest is '@{nearest}'."
        nearest = nearest_name(name, self._spellings)
        raise Refusal("unknown_score", message, who=self._character.who, name=name, nearest=nearest)

    def at_start_of(self, text: str) -> tuple[NamedScore, int]:
        """The score with the longest name that starts the text, and the length of that name."""
        words = _WORDS.match(text)
        ends = [end.start() for end in _NAME_END.finditer(words[0] if words else "")]
        for end in reversed(ends):
            if score := self._find(text[:end]):
                return score, end
        return self.named(text[: ends[0]] if ends else ""), 0

    def _find(self, name: str) -> NamedScore | None:
        key = name_key(name)
        if key in self._by_key or len(key) != _INITIALS:
            return self._by_key.get(key)
        found = [score for one, score in self._by_key.items() if one.startswith(key)]
        return found[0] if found and all(score is found[0] for score in found) else None


def playable_named(view: CampaignView, name: str) -> Character:
    """One of the characters that the seat may play."""
    characters = {one.name: one.full for one in view.characters.values() if one.may_play}
    for own_name, character in characters.items():
        if name_key(own_name) == name_key(name):
            return character
    raise Refusal("unknown_character", "You play nobody called '{name}'.", name=name)
