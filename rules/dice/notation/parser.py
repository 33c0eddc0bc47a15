"""From text to a tree, or to a refusal that says what to write instead."""

import re
from functools import lru_cache
from typing import Annotated, cast

from lark import Lark, Token, Transformer, UnexpectedCharacters, UnexpectedToken, v_args
from pydantic import AfterValidator

from rules.dice.notation import limits
from rules.dice.notation.bounds import bounds
from rules.dice.notation.term_reader import read_term
from rules.dice.notation.tree import Labelled, Negative, Node, Number, Operation, Rounded, constant
from rules.refusal import Refusal

_TERM = re.compile("[0-9]*[dD][a-zA-Z0-9%!<>=]*")
_LABEL = re.compile(r"\[[^\[\]]*\]")
_GRAMMAR = rf"""
?sum: product | sum "+" product -> add | sum _MINUS product -> subtract
?product: signed
    | product ("*" | "×") signed -> multiply
    | product ("/" | "÷") signed -> divide
    | product "//" signed -> divide_down
?signed: labelled | "+" signed | _MINUS signed -> negate
?labelled: atom | atom LABEL -> label
?atom: TERM -> term
    | NUMBER -> number
    | "(" sum ")"
    | "floor"i "(" sum ")" -> floor
    | "ceil"i "(" sum ")" -> ceil

TERM.2: /{_TERM.pattern}/
NUMBER: /[0-9]+/
LABEL: /{_LABEL.pattern}/
_MINUS: "-" | "−"
%ignore " "
"""
_COMPARISON = re.compile(r"(?P<sign>[<>]=?|==?) ?(?P<number>[-−]?[0-9]+)")


@v_args(inline=True)
class _Builder(Transformer[Token, Node]):
    def term(self, text: Token) -> Node:
        return read_term(text)

    def number(self, digits: Token) -> Node:
        return Number(int(digits))

    def label(self, operand: Node, text: Token) -> Node:
        label = text[1:-1].strip()
        return Labelled(operand, label) if label else operand

    def negate(self, operand: Node) -> Node:
        return operand.operand if isinstance(operand, Negative) else Negative(operand)

    def add(self, left: Node, right: Node) -> Node:
        if isinstance(right, Negative):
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

    def floor(self, operand: Node) -> Node:
        return Rounded("floor", operand)

    def ceil(self, operand: Node) -> Node:
        return Rounded("ceil", operand)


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


def parse(text: str) -> Node:
    if len(text) > limits.CHARACTERS:
        message = "The expression is too long: the limit is {limit} characters."
        raise Refusal("expression_too_long", message, limit=limits.CHARACTERS)
    return _parse(" ".join(text.split()))


@lru_cache(maxsize=256)
def _parse(text: str) -> Node:
    # The grammar would take longer over a lone term than its odds do.
    tree = read_term(text) if _TERM.fullmatch(text) else _arithmetic(text)
    bounds(tree)
    return tree


def _arithmetic(text: str) -> Node:
    try:
        return cast(Node, _PARSER.parse(text))
    except (UnexpectedCharacters, UnexpectedToken) as error:
        ended = isinstance(error, UnexpectedToken) and error.token.type == "$END"
        raise _unreadable(text, len(text) if ended else error.pos_in_stream or 0) from None


def _unreadable(text: str, at: int) -> Refusal:
    if not _balanced(text):
        message = "The brackets do not balance: give each ( its ) and each [ its ], as in '(1d6+2)*2[fire]'."
        return Refusal("unbalanced_brackets", message)
    if at == len(text):
        message = "The expression is incomplete: it must end on dice or a number, as in '2d6+3'."
        return Refusal("incomplete_expression", message)
    if at and (comparison := _COMPARISON.fullmatch(text, at)):
        message = (
            "A total is not compared inside the expression: write '{rewrite}' with target={target}, "
            "the total to reach. To count dice, put the condition right after them, as in '8d6>=5'."
        )
        target = int(comparison["number"].replace("−", "-")) + (comparison["sign"] in (">", "<="))
        return Refusal("compared_total", message, rewrite=text[:at].strip(), target=target)
    message = "'{rest}' cannot be read. Write dice and arithmetic, as in '4d6kh3 + 2'."
    return Refusal("unreadable_expression", message, rest=text[at:])


def _balanced(text: str) -> bool:
    brackets = "".join(re.findall(r"[()\[\]]", _LABEL.sub("", text)))
    while "()" in brackets:
        brackets = brackets.replace("()", "")
    return not brackets


def _readable(text: str) -> str:
    parse(text)
    return text


Notation = Annotated[str, AfterValidator(_readable)]
"""A field that holds an expression as it was typed, and refuses one that cannot be read."""
