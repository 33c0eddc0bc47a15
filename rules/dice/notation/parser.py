"""Parses the arithmetic around the dice terms into a tree."""

import re
from typing import cast

from lark import Lark, Token, Transformer, UnexpectedCharacters, UnexpectedToken, v_args

from rules.core.refusal import Refusal
from rules.dice.notation import limits, tree
from rules.dice.notation.bounds import bounds, constant
from rules.dice.notation.lookalikes import refuse_lookalikes
from rules.dice.notation.rewrites import in_context, unreadable
from rules.dice.notation.term import Keep, Term
from rules.dice.notation.term_reader import KEEP, TERM, keep_of, read_term
from rules.dice.notation.tree import ROUNDINGS, Node, Number, Operation
from rules.dice.notation.typed_text import LABEL

_GRAMMAR = rf"""
?sum: product | sum "+" product -> add | sum "-" product -> subtract
?product: signed
    | product "*" signed -> multiply
    | product "/" signed -> divide
    | product "//" signed -> divide_down
?signed: labelled | "+" signed | "-" signed -> negate
?labelled: atom | atom LABEL -> label
?atom: TERM -> term
    | NUMBER -> number
    | "(" sum ")"
    | "(" sum ")" TERM -> rolled_count
    | "(" sum ("," sum)+ ")" KEEP -> group
    | "{{" sum ("," sum)* "}}" KEEP -> group
    | FUNCTION "(" sum ")" -> function
    | EXTREME "(" sum ("," sum)+ ")" -> extreme

TERM.2: /{TERM.pattern}/
KEEP.3: /(?<=[)}}])(?i:k[hl]?|[dp][hl]|(?<=}})d)[0-9]*/
FUNCTION: /(?i:{"|".join(ROUNDINGS)}|abs)/
EXTREME: /(?i:min|max)/
NUMBER: /[0-9]+/
LABEL: /{LABEL.pattern}/
%ignore " "
"""


class _TermRefused(Exception):
    def __init__(self, refusal: Refusal, token: Token) -> None:
        self.refusal, self.start, self.end = refusal, token.start_pos, token.end_pos


@v_args(inline=True)
class _Builder(Transformer[Token, Node]):
    def term(self, text: Token) -> Node:
        try:
            return read_term(text)
        except Refusal as refusal:
            raise _TermRefused(refusal, text) from None

    def number(self, digits: Token) -> Node:
        return Number(int(digits))

    def label(self, operand: Node, text: Token) -> Node:
        label = text[1:-1].strip()
        return tree.Labelled(operand, label) if label else operand

    def negate(self, operand: Node) -> Node:
        return operand.operand if isinstance(operand, tree.Negative) else tree.Negative(operand)

    def add(self, left: Node, right: Node) -> Node:
        if isinstance(right, tree.Negative):
            return Operation("-", left, right.operand)
        return Operation("+", left, right)

    def subtract(self, left: Node, right: Node) -> Node:
        return self.add(left, self.negate(right))

    def multiply(self, left: Node, right: Node) -> Node:
        return Operation("*", left, right)

    def divide(self, left: Node, right: Node) -> Node:
        return Operation("/", left, _divisor(right))

    def divide_down(self, left: Node, right: Node) -> Node:
        return Operation("//", left, _divisor(right))

    def function(self, name: Token, operand: Node) -> Node:
        return tree.Absolute(operand) if name.lower() == "abs" else tree.Rounded(name.lower(), operand)

    def extreme(self, name: Token, *members: Node) -> Node:
        return tree.Group(members, Keep(1, highest=name.lower() == "max"))

    def group(self, *parts: Node | Token) -> Node:
        """A group with one member, as in `{4d6+3d8}kh4`, keeps among that member's individual dice."""
        members, found = cast(tuple[Node, ...], parts[:-1]), KEEP.fullmatch(str(parts[-1]).lower())
        assert found
        each = members if len(members) > 1 else _single_dice(members[0])
        limits.check_dice(len(each))
        if not (keep := keep_of(found, len(each))).dice:
            raise Refusal("nothing_kept", "'{keep}' leaves no dice.", keep=found[0])
        group = tree.Group(each, keep)
        return group if len(members) > 1 else tree.Shorthand(f"{{{members[0]}}}{keep}", group)

    def rolled_count(self, count: Node, text: Token) -> Node:
        found = bounds(count)
        if text[0].isdigit() or KEEP.search(re.sub(r"^d|df|!p|sd", "", text.lower())):
            raise unreadable(text)
        if found.low < 0 or found.unbounded or found.denominator > 1:
            message = "'{count}' cannot count dice: it must be whole, never negative, and must not explode."
            raise Refusal("bad_dice_count", message, count=str(count))
        if not isinstance(die := self.term(text), Term):
            raise unreadable(text)
        limits.check_term(die._replace(count=int(found.high)))
        return tree.RolledCount(count, die)


def _single_dice(node: Node) -> tuple[Node, ...]:
    match node:
        case Operation("+", left, right):
            return _single_dice(left) + _single_dice(right)
        case Term(keep=None, counted=None) if node.compounds or not node.explosion:
            return (node._replace(count=1),) * node.count
    message = "To keep the best dice of a sum, add up dice alone, as in '{{4d6+3d8}}kh4', without '{part}'."
    raise Refusal("not_a_pool", message, part=str(node))


def _divisor(node: Node) -> Node:
    value = constant(node)
    if value is None:
        message = "Dice cannot be a divisor: put a number in the place of '{divisor}'."
        raise Refusal("dice_divisor", message, divisor=str(node))
    if value == 0:
        message = "Division by 0: put another number in the place of '{divisor}'."
        raise Refusal("zero_divisor", message, divisor=str(node))
    return node


_PARSER = Lark(_GRAMMAR, start="sum", parser="lalr", lexer="basic", transformer=_Builder())


def parse_arithmetic(text: str) -> Node:
    refuse_lookalikes(text)
    # Skip the grammar for a lone term: parsing would take longer than computing its odds.
    node = read_term(text) if TERM.fullmatch(text) else _by_grammar(text)
    bounds(node)
    return node


def _by_grammar(text: str) -> Node:
    try:
        return cast(Node, _PARSER.parse(text))
    except _TermRefused as error:
        raise in_context(error.refusal, text[: error.start], text[error.end :]) from None
    except (UnexpectedCharacters, UnexpectedToken) as error:
        ended = isinstance(error, UnexpectedToken) and error.token.type == "$END"
        raise _syntax_error(text, len(text) if ended else error.pos_in_stream or 0) from None


def _syntax_error(text: str, at: int) -> Refusal:
    if not _balanced(text):
        message = "The brackets do not balance: give each ( its ) and each [ its ], as in '(1d6+2)*2[fire]'."
        return Refusal("unbalanced_brackets", message)
    if at < len(text):
        return unreadable(text[at:])
    if text.endswith((")", "}")):
        return Refusal("group_without_keep", "A group needs a keep, as in '{{1d8,1d6}}kh1'.")
    message = "The expression is incomplete: it must end on dice or a number, as in '2d6+3'."
    return Refusal("incomplete_expression", message)


def _balanced(text: str) -> bool:
    brackets = "".join(re.findall(r"[()\[\]{}]", LABEL.sub("", text)))
    while "()" in brackets or "{}" in brackets:
        brackets = brackets.replace("()", "").replace("{}", "")
    return not brackets
