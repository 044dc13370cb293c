"""Expressions, compiled once to closures. They have been checked, so none can fail here."""

import operator
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple, Protocol

from msgspec.structs import replace

from domain.dice.grammar import (
    BadExpression,
    Call,
    Constant,
    Dice,
    Name,
    Node,
    Pool,
    Sum,
    nodes,
    read,
    terms_of,
)
from domain.rules.older import as_expression
from domain.rules.ruleset import Ruleset
from domain.rules.terms import Condition, Conditional, Formula

Written = int | bool | str | Condition | Formula

# Whose field a path names. A path that begins with none of these is the actor's own.
OWNERS = frozenset({
    "self", "target", "named", "ally", "party", "pair", "reverse", "campaign", "input", "weapon",
    "roll", "scene", "session", "answer", "change", "harm", "game", "others",
})  # fmt: skip
OF_THE_PLAY = frozenset({"situations", "chosen", "option"})
# A product stops here, so that no chain of derived values can grow without end.
_LARGEST_PRODUCT = 10**9


class Reference(NamedTuple):
    """`target.stats.might` has the owner `target` and the key `stats.might`."""

    owner: str
    key: str

    @classmethod
    def of(cls, path: Sequence[str]) -> "Reference":
        if path[0] in OWNERS and path[1:]:
            return cls(path[0], ".".join(path[1:]))
        key = ".".join(path)
        return cls("play" if key in OF_THE_PLAY else "self", key)


class Scope(Protocol):
    """What an expression is evaluated against."""

    @property
    def rules(self) -> Ruleset: ...

    def read(self, reference: Reference) -> Any: ...

    def throw(self, pool: Pool) -> int: ...


Closure = Callable[[Scope], Any]


def evaluate(written: Written, scope: Scope) -> Any:
    return written if isinstance(written, int) else _compiled(written)(scope)


def holds(written: Written | None, scope: Scope) -> bool:
    return written is None or bool(evaluate(written, scope))


def allows(rule: Conditional, scope: Scope) -> bool:
    return holds(rule.when, scope) and not (rule.unless is not None and holds(rule.unless, scope))


def reference_at(path: str, scope: Scope) -> Reference:
    """The field that a change names, which for `stats[option]` depends on the scope."""
    name = read(path)
    assert isinstance(name, Name)
    return Reference.of((*name.path, _closure(name.index)(scope)) if name.index else name.path)


class Addends(NamedTuple):
    """A sum taken apart, so that its dice can join a roll's and its terms be shown one by one."""

    pools: tuple[Pool, ...]
    terms: tuple[tuple[int, Reference | None, Closure], ...]  # (sign, the field if just one, term)


@lru_cache(maxsize=4096)
def addends(written: int | str | Formula) -> Addends:
    pools, terms = [], []
    for sign, term in terms_of(
        read(str(written) if isinstance(written, int) else as_expression(written))
    ):
        if isinstance(term, Dice):
            pools.append(replace(term.pool, sign=sign))
        else:
            field = Reference.of(term.path) if isinstance(term, Name) and not term.index else None
            terms.append((sign, field, _closure(term)))
    return Addends(tuple(pools), tuple(terms))


@lru_cache(maxsize=4096)
def situations_in(written: Written | None) -> frozenset[str]:
    """Those that it asks about with `has(situations, ...)`."""
    if written is None or isinstance(written, int):
        return frozenset()
    asked = set()
    for node in nodes(read(as_expression(written))):
        match node:
            case Call(
                function="has", arguments=[Name(path=["situations"]), Constant(value=str(s))]
            ):
                asked.add(s)
    return frozenset(asked)


@lru_cache(maxsize=4096)
def owners_in(written: str) -> frozenset[str]:
    """Whose fields it reads. The bare words that a change may give read none."""
    try:
        tree = read(written)
    except BadExpression:
        return frozenset()
    return frozenset(Reference.of(n.path).owner for n in nodes(tree) if isinstance(n, Name))


def own_fields_in(written: str, known: Iterable[str]) -> Iterator[str]:
    """The keys, among `known`, of the actor's own fields that it may read."""
    for name in (node for node in nodes(read(written)) if isinstance(node, Name)):
        owner, key = Reference.of((*name.path, "") if name.index else name.path)
        if owner == "self":
            yield from (
                each for each in known if (each.startswith(key) if name.index else each == key)
            )


def listed_ids(written: str | tuple[str, ...], scope: Scope) -> tuple[str, ...]:
    """Of a list that is written out, or that an expression gives."""
    return tuple(dict.fromkeys(evaluate(written, scope) if isinstance(written, str) else written))


@lru_cache(maxsize=16_384)
def _compiled(written: str | Condition | Formula) -> Closure:
    return _closure(read(as_expression(written)))


def _closure(node: Node) -> Closure:
    match node:
        case Constant(value=value):
            return lambda scope: value
        case Dice(pool=pool):
            return lambda scope: scope.throw(pool)
        case Name(path=path, index=Node() as index):
            key = _closure(index)
            # Where nothing is picked it names no field.
            return lambda scope: scope.read(Reference.of((*path, k))) if (k := key(scope)) else 0
        case Name():
            reference = Reference.of(node.path)
            return lambda scope: scope.read(reference)
        case Sum():
            terms = [(sign, _closure(term)) for sign, term in node.terms]
            return lambda scope: sum([sign * term(scope) for sign, term in terms])
    assert isinstance(node, Call)
    return _call(node)


def _call(call: Call) -> Closure:
    arguments = [_closure(each) for each in call.arguments]
    match call.function, call.arguments:
        case "and", [_, _]:  # Pairs are the usual case, and cost half as much spelled out.
            return lambda scope: bool(arguments[0](scope) and arguments[1](scope))
        case "or", [_, _]:
            return lambda scope: bool(arguments[0](scope) or arguments[1](scope))
        case "and", _:
            return lambda scope: all(each(scope) for each in arguments)
        case "or", _:
            return lambda scope: any(each(scope) for each in arguments)
        case "if", _:
            condition, then, otherwise = arguments
            return lambda scope: then(scope) if condition(scope) else otherwise(scope)
        case "lookup", [Name(path=[table]), _]:
            return lambda scope: _look_up(scope.rules.tables[table], arguments[1](scope))
    function = _FUNCTIONS[call.function]
    if len(arguments) == 1:
        return lambda scope: function(arguments[0](scope))
    if len(arguments) == 2:
        first, second = arguments
        return lambda scope: function(first(scope), second(scope))
    return lambda scope: function(*[each(scope) for each in arguments])


def _look_up(table: Mapping[str, int], key: int | str | tuple[str, ...] | None) -> Any:
    if isinstance(key, tuple):
        return tuple(table.get(each, 0) for each in key)
    if not isinstance(key, int):
        return table.get(key or "", 0)
    rows = sorted(zip(map(int, table), table.values(), strict=True))
    return rows[max(0, bisect_right(rows, key, key=operator.itemgetter(0)) - 1)][1]


_FUNCTIONS: dict[str, Callable[..., Any]] = {
    "*": lambda a, b: max(-_LARGEST_PRODUCT, min(_LARGEST_PRODUCT, a * b)),
    "/": lambda a, b: a // b if b else 0,
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "not": operator.not_,
    "[": lambda *ids: ids,
    "min": min,
    "max": max,
    "sum": sum,
    "has": operator.contains,
    # An older formula counts an input without knowing whether it is a list or a number.
    "count": lambda value: value if isinstance(value, int) else len(value),
}
