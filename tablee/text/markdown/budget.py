"""A limit on the work of reading one text, since a text made of marks alone could take many seconds."""

from markdown_it.parser_inline import ParserInline
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.utils import EnvType

MOST_STEPS = 160_000
"""A step is a few microseconds. The longest note of prose, lists and tables takes most of these."""


class OverBudget(Exception):
    pass


def spend(env: EnvType, steps: int = 1) -> None:
    env["steps"] = env.get("steps", 0) + steps
    if env["steps"] > MOST_STEPS:
        raise OverBudget


def count_block(state: StateBlock, _start: int, _end: int, _silent: bool) -> bool:
    """A rule that never matches. It is tried first, and so at every step."""
    spend(state.env, 4)
    return False


def count_inline(state: StateInline, _silent: bool) -> bool:
    spend(state.env)
    return False


class CountingInlineParser(ParserInline):
    def skipToken(self, state: StateInline) -> None:
        """The search for a link's closing bracket goes over known text without trying any rule."""
        spend(state.env)
        super().skipToken(state)
