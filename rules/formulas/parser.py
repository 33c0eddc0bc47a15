"""Parses a formula into a tree. A refusal gives the `position` of the mistake, counted from 1."""

import re
from functools import lru_cache
from typing import cast

from lark import Lark, Token, Transformer, UnexpectedCharacters, UnexpectedToken, v_args

from rules.core.refusal import Refusal
from rules.dice.parameters import nearest, quoted
from rules.formulas.tree import LARGEST, TOTAL, Node, Operation, Variable

LONGEST = 500
DEEPEST = 30
"""How many operations may be nested in one another."""

NAME = re.compile(r"@([^\W\d]\w*(?:\.\w+)*)")
_SIGNS = {"×": "*", "≥": ">=", "≤": "<=", "≠": "!=", "=": "==", "−": "-", "–": "-"}
_FUNCTIONS = {
    "min": "min(1, @a)",
    "max": "max(1, @a)",
    "abs": "abs(@a)",
    "highest": "highest(@pool)",
    "lowest": "lowest(@pool)",
    "count": "count(@pool, 5, 6)",
    "matching": "matching(@pool)",
}
"""Each function, with the example that its refusal shows."""

_GRAMMAR = rf"""
?formula: either | either _IF either _ELSE formula -> choice
?either: both (_OR both)*
?both: negation (_AND negation)*
?negation: comparison | _NOT negation -> opposite
?comparison: sum (COMPARE sum)*
?sum: product ((PLUS | MINUS) product)*
?product: signed | product TIMES signed
?signed: atom | (PLUS | MINUS) signed
?atom: NUMBER -> number | NAME -> name | "(" formula ")" | WORD "(" formula ("," formula)* ")" -> call

_IF.2: /if\b/i
_ELSE.2: /else\b/i
_OR.2: /or\b/i
_AND.2: /and\b/i
_NOT.2: /not\b/i
COMPARE: /[<>=!]=|[<>=≥≤≠]/
PLUS: "+"
MINUS: /[-−–]/
TIMES: /\/\/|[*×%]/
NUMBER: /[0-9]+/
NAME: /{NAME.pattern}/
WORD: /[^\W\d][\w.]*/
%ignore /\s+/
"""


@v_args(inline=True)
class _Builder(Transformer[Token, Node]):
    def number(self, digits: Token) -> Node:
        if int(digits) > LARGEST:
            message = "The number at character {position} is too large: the limit is {limit}."
            raise Refusal("number_too_large", message, position=_position(digits), limit=LARGEST)
        return int(digits)

    def name(self, text: Token) -> Node:
        return Variable(text[1:])

    def choice(self, if_true: Node, test: Node, if_false: Node) -> Node:
        return Operation("if", (test, if_true, if_false))

    def either(self, *operands: Node) -> Node:
        return Operation("or", operands)

    def both(self, *operands: Node) -> Node:
        return Operation("and", operands)

    def opposite(self, operand: Node) -> Node:
        return Operation("not", (operand,))

    def comparison(self, *parts: Node) -> Node:
        return Operation(" ".join(map(_sign, parts[1::2])), parts[::2])

    def sum(self, first: Node, *parts: Node) -> Node:
        terms = [first, *map(self.signed, parts[::2], parts[1::2])]
        # Bracketed sums are flattened, so that the odds can add up all their known terms.
        return Operation("+", tuple(one for term in terms for one in _terms_of(term)))

    def product(self, left: Node, sign: Token, right: Node) -> Node:
        return Operation(_sign(sign), (left, right))

    def signed(self, sign: object, operand: Node) -> Node:
        return Operation("-", (operand,)) if _sign(sign) == "-" else operand

    def call(self, word: Token, first: Node, *others: Node) -> Node:
        function, position = word.lower(), _position(word)
        if function not in _FUNCTIONS:
            message = "Unknown function '{name}' at character {position}. Did you mean '{nearest}'?"
            guess = nearest(word, _FUNCTIONS)
            raise Refusal("unknown_function", message, name=quoted(word), position=position, nearest=guess)
        if function in ("min", "max") or (function == "abs" and not others):
            return Operation(function, (first, *others))
        is_name = isinstance(first, Variable) and first.function == TOTAL
        if function == "abs" or not is_name or len(others) != (2 if function == "count" else 0):
            message = "Write the function at character {position} as in '{example}'."
            raise Refusal("function_misused", message, position=position, example=_FUNCTIONS[function])
        return Variable(cast(Variable, first).name, function, others)


def _position(token: Token) -> int:
    return (token.start_pos or 0) + 1


def _sign(token: object) -> str:
    return _SIGNS.get(str(token), str(token))


def _terms_of(node: Node) -> tuple[Node, ...]:
    return node.operands if isinstance(node, Operation) and node.sign == "+" else (node,)


@lru_cache(maxsize=1)
def _parser() -> Lark:
    """Built at the first formula, so that the other games do not pay for it at start-up."""
    return Lark(_GRAMMAR, start="formula", parser="lalr", lexer="basic", transformer=_Builder())


def check_length(text: str) -> None:
    if len(text) > LONGEST:
        message = "The formula is too long: the limit is {limit} characters."
        raise Refusal("formula_too_long", message, limit=LONGEST)


@lru_cache(maxsize=4096)
def parse(text: str) -> Node:
    check_length(text)
    try:
        tree = cast(Node, _parser().parse(text))
    except (UnexpectedCharacters, UnexpectedToken) as error:
        ended = isinstance(error, UnexpectedToken) and error.token.type == "$END"
        raise _syntax_error(text, len(text) if ended else error.pos_in_stream or 0) from None
    level = [tree]
    for _ in range(DEEPEST + 1):
        level = [inner for node in level if not isinstance(node, int) for inner in node.operands]
    if level:
        message = "The formula is nested too deeply: the limit is {limit} levels."
        raise Refusal("formula_too_deep", message, limit=DEEPEST)
    return tree


def _syntax_error(text: str, at: int) -> Refusal:
    if dice := re.search(r"(?<![\w@.])[0-9]*[dD](?:[0-9]+\b|[fF]\b|(?=\())", text):
        message = "A formula cannot throw '{dice}' (character {position}). Name that throw, and use its name."
        return Refusal("dice_in_formula", message, dice=quoted(dice[0]), position=dice.start() + 1)
    word = re.search(r"(?<![\w@.])([^\W\d][\w.]*)\s*$", text[:at])
    if word and word[1].lower() not in ("if", "else", "or", "and", "not"):
        message = "A name begins with @: write '@{name}' at character {position}."
        return Refusal("name_without_sign", message, name=quoted(word[1]), position=word.start() + 1)
    if text[at : at + 1] in ("/", "÷"):
        message = "Write // to divide, at character {position}. It rounds down."
        return Refusal("plain_division", message, position=at + 1)
    if text.count("(") != text.count(")"):
        return Refusal("formula_brackets", "The brackets do not balance.", position=min(at + 1, len(text)))
    if at == len(text):
        message = "The formula is incomplete. It could be '@a + 1', or '2 if @a > 3 else 0'."
        return Refusal("formula_incomplete", message, position=at)
    message = "The formula cannot be read from character {position}: '{rest}'."
    return Refusal("formula_unreadable", message, position=at + 1, rest=quoted(text[at:]))
