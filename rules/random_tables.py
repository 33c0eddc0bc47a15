"""Lists to draw from: prompts, weather, names."""

from pydantic import Field

from rules.model import Frozen
from rules.phrase import Bilingual
from rules.typed import Label, Line

ENCOUNTERS = "encounters"
"""The id of the table that a journey draws from, in a game with no patrol cards."""


class Result(Frozen):
    text: Line | Bilingual
    weight: int = Field(1, ge=1, le=1000)


class RandomTable(Frozen):
    name: Label
    results: tuple[Result, ...] = Field(min_length=1, max_length=1000)
