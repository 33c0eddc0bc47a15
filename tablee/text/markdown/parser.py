"""CommonMark without raw HTML, and with pasted tables, `[[links]]` and dice."""

import re
from collections.abc import Iterator
from functools import lru_cache

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from tablee.text.markdown.dice import dice_in, is_roll
from tablee.text.markdown.references import NAMED_LINK, link_label
from tablee.text.markdown.tables import pasted_table

_MARK_THEN_HARD_SPACE = re.compile(r"^([ \t]*+(?:#{1,6}|[-+*]|\d+[.)]))[\u00a0\u202f]", re.M)
"""A French keyboard easily types a non-breaking space after `#`."""
_PRODUCT = re.compile(r"(?<=\d)\*(?=\d)")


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
            block.children = list(_with_dice(block.children))


def _with_dice(tokens: list[Token]) -> Iterator[Token]:
    """The text of a web link is left alone, since a tap there follows the link."""
    in_link = False
    for token in tokens:
        in_link = token.type == "link_open" or (in_link and token.type != "link_close")
        # `[[2d6]]` is how Roll20 writes a roll, and `dice: 2d6` in backticks how Obsidian does.
        whole = token.content.removeprefix("dice:").strip()
        if in_link:
            yield token
        elif token.type in ("code_inline", "named_link") and is_roll(whole):
            yield Token("dice", "", 0, content=whole)
        elif token.type == "text":
            position = 0
            for dice in dice_in(token.content):
                yield Token("text", "", 0, content=token.content[position : dice.start()])
                yield Token("dice", "", 0, content=dice[0])
                position = dice.end()
            yield Token("text", "", 0, content=token.content[position:])
        else:
            yield token


# Pasted text is often indented, so indentation makes no code block.
PARSER = MarkdownIt("js-default", {"html": False, "breaks": True, "maxNesting": 40}).disable("code")
PARSER.block.ruler.at("table", pasted_table, {"alt": ["paragraph", "reference"]})
PARSER.inline.ruler.before("link", "named_link", _named_link)
PARSER.inline.ruler.before("emphasis", "product", _product)
PARSER.core.ruler.push("dice", _mark_dice)


@lru_cache(maxsize=16)
def tokens_of(text: str) -> list[Token]:
    """Callers must not change them."""
    return PARSER.parse(_MARK_THEN_HARD_SPACE.sub(r"\1 ", text))
