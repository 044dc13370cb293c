"""The one grammar for dice and for a ruleset's expressions, and the tree that it reads."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any, Literal, cast

from lark import Lark, Token, Transformer, UnexpectedCharacters, UnexpectedToken, v_args

from domain.kernel.values import Value

MAX_LENGTH = 500
MAX_NESTING = 32
DASHES = "\u2010\u2011\u2012\u2013\u2014\u2015\u2212"

_GRAMMAR = r"""
    dice_sum: SIGN* _dice_term (SIGN+ _dice_term)*      -> sum
    _dice_term: dice | number | stat
    stat: PATH | TRUE | FALSE

    ?expression: conjunction (OR conjunction)*          -> connect
    ?conjunction: negation (AND negation)*              -> connect
    ?negation: comparison | NOT negation                -> negate
    ?comparison: addition | addition COMPARE addition   -> operate
    ?addition: SIGN* product (SIGN+ product)*           -> sum
    ?product: atom | product TIMES factor               -> operate
    ?factor: atom | SIGN atom                           -> sum
    ?atom: dice | number | "(" expression ")"
        | (TRUE | FALSE)                                -> flag
        | QUOTED                                        -> text
        | PATH ("[" expression "]")?                    -> name
        | PATH "(" _arguments? ")"                      -> call
        | OPEN_LIST _arguments? "]"                     -> call
    _arguments: expression ("," expression)*
    dice: DICE
    number: NUMBER

    DICE.2: /[bw]\[ *\d*d(\d+|%) *\]|\d*d(\d+|%)([kd]([hl]\d*|\d+))?(?![\w.])/i
    NUMBER: /\d+/
    PATH: /[a-z]\w*(\.\w+)*/i
    QUOTED: /'[^']*'|"[^"]*"/
    SIGN: "+" | "-"
    TIMES: "*" | "/"
    COMPARE: "==" | "!=" | "<=" | ">=" | "<" | ">"
    OPEN_LIST: "["
    OR: "or"i
    AND: "and"i
    NOT: "not"i
    TRUE: "true"i
    FALSE: "false"i
    %ignore /\s+/
"""
_DICE = re.compile(
    r"(?:(?P<pick>[bw])\[ *)?(?P<count>\d*)d(?P<sides>\d+|%)"
    r"(?:(?P<how>[kd])(?P<end>[hl]?)(?P<many>\d*))?"
)
# What a rulebook, a word processor or a phone puts in place of plain characters.
_PLAIN = str.maketrans(
    dict.fromkeys(DASHES, "-")
    | dict.fromkeys("\u2018\u2019", "'")
    | dict.fromkeys("\u201c\u201d", '"')
    | {"\u00d7": "*", "\u2264": "<=", "\u2265": ">=", "\u2260": "!=", "\u200b": " "}
)
_INSTEAD = {"=": "==", "&": "and", "|": "or", "!": "not"}


class BadExpression(Exception):
    def __init__(self, column: int, detail: str) -> None:
        super().__init__(detail)
        self.column = column
        self.detail = detail


class Pool(Value):
    """Dice of one size, of which the highest or lowest `keep` count."""

    count: int
    sides: int
    keep: int
    end: Literal["highest", "lowest"] = "highest"
    sign: int = 1


class Node(Value):
    column: int


class Constant(Node):
    value: int | bool | str


class Dice(Node):
    """`spelled` is the one way that Scribe writes them."""

    pool: Pool
    spelled: str


class Name(Node):
    """`path` is its parts as ids. `index` is the expression in `stats[...]`."""

    path: tuple[str, ...]
    index: Node | None = None


class Sum(Node):
    terms: tuple[tuple[int, Node], ...]  # (sign, term)


class Call(Node):
    """A function, an operator other than + and -, or with `[` a list."""

    function: str
    arguments: tuple[Node, ...]


@lru_cache(maxsize=16_384)
def read(text: str, start: Literal["expression", "dice_sum"] = "expression") -> Node:
    try:
        return cast(Node, _parser().parse(plain(text), start=start))
    except UnexpectedCharacters as error:
        hint = f" Write {_INSTEAD[error.char]}." if error.char in _INSTEAD else ""
        hint = " Close the quote." if error.char in "'\"" else hint
        raise BadExpression(error.column, f"{error.char!a} cannot stand here.{hint}") from None
    except UnexpectedToken as error:
        if error.token.type == "$END":
            raise BadExpression(len(text), "The expression stops short.") from None
        raise BadExpression(error.column, f"'{error.token}' cannot stand here.") from None


def read_within_limits(text: str) -> Node:
    """For what an author wrote. Translating an older spelling may make it longer and deeper."""
    if len(text) > MAX_LENGTH:
        raise BadExpression(MAX_LENGTH, f"An expression has at most {MAX_LENGTH} characters.")
    tree = read(text)
    for node, depth in _walk(tree):
        if depth > MAX_NESTING:
            raise BadExpression(node.column, f"It nests more than {MAX_NESTING} deep.")
    return tree


def plain(text: str) -> str:
    """On one line, with full-width forms, odd spaces and dashes as their ASCII kin."""
    return re.sub(r"\s", " ", unicodedata.normalize("NFKC", text).translate(_PLAIN))


def nodes(tree: Node) -> Iterator[Node]:
    return (node for node, _ in _walk(tree))


def terms_of(tree: Node, sign: int = 1) -> Iterator[tuple[int, Node]]:
    """What is added up at the top of an expression, each with its sign."""
    if isinstance(tree, Sum):
        for own, term in tree.terms:
            yield from terms_of(term, sign * own)
    else:
        yield sign, tree


def _walk(tree: Node) -> Iterator[tuple[Node, int]]:
    waiting = [(tree, 1)]
    while waiting:
        node, depth = waiting.pop()
        yield node, depth
        if isinstance(node, Sum):
            waiting += ((term, depth + 1) for _, term in node.terms)
        elif isinstance(node, Call):
            waiting += ((argument, depth + 1) for argument in node.arguments)
        elif isinstance(node, Name) and node.index:
            waiting.append((node.index, depth + 1))


@cache
def _parser() -> Lark:
    return Lark(
        _GRAMMAR,
        parser="lalr",
        start=["expression", "dice_sum"],
        transformer=_Builder(),
        g_regex_flags=re.ASCII,
    )


def _column(part: Token | Node) -> int:
    return part.column or 1


@v_args(inline=True)
class _Builder(Transformer[Token, Node]):
    """One method for each name in the grammar."""

    def number(self, token: Token) -> Node:
        return Constant(column=_column(token), value=int(token))

    def flag(self, token: Token) -> Node:
        return Constant(column=_column(token), value=token.lower() == "true")

    def text(self, token: Token) -> Node:
        return Constant(column=_column(token), value=token[1:-1])

    def stat(self, token: Token) -> Node:
        return Name(column=_column(token), path=(token.lower(),))

    def name(self, token: Token, index: Node | None = None) -> Node:
        path = tuple(token.lower().replace("_", "-").split("."))
        return Name(column=_column(token), path=path, index=index)

    def dice(self, token: Token) -> Node:
        written = _DICE.match(token.lower())
        assert written is not None
        count = keep = int(written["count"] or 1)
        sides = 100 if written["sides"] == "%" else int(written["sides"])
        highest, spelled = True, f"{written['count']}d{sides}"
        if written["pick"]:
            keep, highest = 1, written["pick"] == "b"
        elif written["how"] == "k":
            keep, highest = int(written["many"] or 1), written["end"] != "l"
        elif written["how"] == "d":
            keep, highest = count - int(written["many"] or 1), written["end"] != "h"
        if written["pick"] or written["how"]:
            spelled += f"k{'h' if highest else 'l'}{keep}"
        pool = Pool(count=count, sides=sides, keep=keep, end="highest" if highest else "lowest")
        return Dice(column=_column(token), pool=pool, spelled=spelled)

    def sum(self, *parts: Token | Node) -> Node:
        terms, sign = [], 1
        for part in parts:
            if isinstance(part, Node):
                terms.append((sign, part))
                sign = 1
            elif part == "-":
                sign = -sign
        if len(terms) == 1 and terms[0][0] == 1:
            return terms[0][1]
        return Sum(column=_column(parts[0]), terms=tuple(terms))

    def call(self, function: Token, *arguments: Node) -> Node:
        return Call(column=_column(function), function=function.lower(), arguments=arguments)

    def operate(self, left: Node, operator: Token, right: Node) -> Node:
        return self.call(operator, left, right)

    def negate(self, operator: Token, operand: Node) -> Node:
        return self.call(operator, operand)

    def connect(self, first: Node, *rest: Any) -> Node:
        return self.call(rest[0], first, *rest[1::2]) if rest else first
