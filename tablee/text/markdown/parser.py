"""CommonMark without raw HTML, and with pasted tables, `[[links]]` and dice."""

import re
from collections.abc import Iterator
from threading import Lock

from cachetools import LRUCache, cached
from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markdown_it.utils import EnvType

from tablee.text.markdown.budget import (
    MOST_STEPS,
    CountingInlineParser,
    OverBudget,
    count_block,
    count_inline,
    spend,
)
from tablee.text.markdown.dice import DICE, DIE, is_roll
from tablee.text.markdown.references import NAMED_LINK, link_label
from tablee.text.markdown.tables import pasted_table

_MARK_THEN_HARD_SPACE = re.compile(r"^([ \t]*+(?:#{1,6}|[-+*]|\d+[.)]))[\u00a0\u202f]", re.M)
"""A French keyboard easily types a non-breaking space after `#`."""
_PRODUCT = re.compile(r"(?<=\d)\*(?=\d)")
_STEPS_OF_A_ROLL, _STEPS_OF_EMPHASIS = 10, 2
_CHARACTERS_IN_A_STEP = 10


def _named_link(state: StateInline, silent: bool) -> bool:
    if not (link := NAMED_LINK.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        token = state.push("named_link", "", 0)
        token.info, token.content = link["target"].strip(), link_label(link)
    state.pos = link.end()
    return True


def _product(state: StateInline, silent: bool) -> bool:
    """The stars of `2d6*10 or 3d6*10` are no emphasis."""
    if not _PRODUCT.match(state.src, state.pos):
        return False
    state.pending += "" if silent else "*"
    state.pos += 1
    return True


def _mark_dice(state: StateCore) -> None:
    for block in state.tokens:
        if block.children:
            block.children = list(_with_dice(block.children, state.env))


def _is_roll(text: str, env: EnvType) -> bool:
    spend(env, _STEPS_OF_A_ROLL + len(text))
    return is_roll(text)


def _with_dice(tokens: list[Token], env: EnvType) -> Iterator[Token]:
    """The text of a web link is left alone, since a tap there follows the link."""
    in_link = False
    for token in tokens:
        in_link = token.type == "link_open" or (in_link and token.type != "link_close")
        # `[[2d6]]` is how Roll20 writes a roll, and `dice: 2d6` in backticks how Obsidian does.
        whole = token.content.removeprefix("dice:").strip()
        if in_link:
            yield token
        elif token.type in ("code_inline", "named_link") and DIE.search(whole) and _is_roll(whole, env):
            yield Token("dice", "", 0, content=whole)
        elif token.type == "text":
            position = 0
            for dice in (one for one in DICE.finditer(token.content) if _is_roll(one[0], env)):
                yield Token("text", "", 0, content=token.content[position : dice.start()])
                yield Token("dice", "", 0, content=dice[0])
                position = dice.end()
            yield Token("text", "", 0, content=token.content[position:])
        else:
            yield token


def _count_addresses(state: StateCore) -> None:
    """A reference repeats its address, however long, at each use."""
    values = (value for block in state.tokens for one in block.children or () for value in one.attrs.values())
    spend(state.env, sum(len(str(value)) for value in values) // _CHARACTERS_IN_A_STEP)


# Pasted text is often indented, so indentation makes no code block.
PARSER = MarkdownIt("js-default", {"html": False, "breaks": True, "maxNesting": 40}).disable("code")
PARSER.inline = CountingInlineParser()
PARSER.block.ruler.at("table", pasted_table, {"alt": ["paragraph", "reference"]})
PARSER.block.ruler.before("table", "count", count_block, {"alt": ["paragraph", "reference", "blockquote"]})
PARSER.inline.ruler.before("text", "count", count_inline)
PARSER.inline.ruler.before("link", "named_link", _named_link)
PARSER.inline.ruler.before("emphasis", "product", _product)
PARSER.core.ruler.push("count", _count_addresses)
PARSER.core.ruler.push("dice", _mark_dice)


def _cached_size(tokens: list[Token] | None) -> int:
    """In tokens. The minimum stands for the text itself, which the cache keeps too."""
    return max(MOST_STEPS // 8, sum(1 + len(one.children or ()) for one in tokens or ()))


@cached(LRUCache(2 * MOST_STEPS, getsizeof=_cached_size), lock=Lock())
def tokens_of(text: str) -> list[Token] | None:
    """None for a text that is too much work to read. Callers must not change them."""
    env: EnvType = {}
    try:
        # One step of the parser can go over any number of these.
        spend(env, text.count("\n") + _STEPS_OF_EMPHASIS * sum(map(text.count, "*_~`")))
        return PARSER.parse(_MARK_THEN_HARD_SPACE.sub(r"\1 ", text), env)
    except OverBudget:
        return None
