"""Type-checking one expression, so that evaluating it can never fail."""

from collections.abc import Collection, Mapping, Sequence
from types import EllipsisType
from typing import NamedTuple

from msgspec.structs import replace

from domain.dice.grammar import BadExpression, Call, Constant, Dice, Name, Node, Sum
from domain.dice.notation import dice_problem
from domain.kernel.lookup import suggestion
from domain.rules.expressions import Reference
from domain.rules.fields import FLAG, NUMBER, Field, Fields, Type

_LARGEST_CONSTANT = 1_000_000
_MOST_INDEXED = 50
TYPE_WORDS: dict[Type, str] = {
    "number": "a number",
    "flag": "true or false",
    "text": "an id or text",
    "ids": "a list",
    "numbers": "a list of numbers",
}
# The types of the arguments, and of the result. A last `...` repeats the one before it.
_SIGNATURES: dict[str, tuple[Sequence[Type | EllipsisType], Type]] = {
    **dict.fromkeys(("*", "/"), (("number", "number"), "number")),
    **dict.fromkeys(("<", "<=", ">", ">="), (("number", "number"), "flag")),
    **dict.fromkeys(("and", "or"), (("flag", "flag", ...), "flag")),
    **dict.fromkeys(("min", "max"), (("number", "number", ...), "number")),
    "not": (("flag",), "flag"),
    "count": (("ids",), "number"),
    "sum": (("numbers",), "number"),
    "has": (("ids", "text"), "flag"),
}
_FUNCTIONS = ("if", "min", "max", "count", "sum", "has", "lookup")


class Place(NamedTuple):
    """What an expression may use where it stands: fields by their owner, tables, and dice.

    Where its value is `shown` to the table, it may not read a secret.
    """

    owners: Mapping[str, Fields]
    tables: Mapping[str, Mapping[str, int]]
    dice: bool = False
    shown: bool = False

    def plus(self, owner: str, fields: Fields) -> "Place":
        return self._replace(
            owners={**self.owners, owner: {**self.owners.get(owner, {}), **fields}}
        )

    def with_dice(self) -> "Place":
        return self._replace(dice=True)


def require_type(node: Node, place: Place, *wanted: Type) -> Field:
    found = type_of(node, place)
    if found.type not in wanted:
        needed = " or ".join(TYPE_WORDS[each] for each in wanted)
        hint = " Compare it, as in `> 0`." if (found.type, wanted) == ("number", ("flag",)) else ""
        raise BadExpression(
            node.column, f"This is {TYPE_WORDS[found.type]}, and must be {needed}.{hint}"
        )
    return found


def require_among(node: Node, found: Field, options: Collection[str]) -> None:
    if found.ids is None:
        raise BadExpression(node.column, "This could be any text, and must be one of `options`.")
    for each in found.ids:
        if each and each not in options:
            raise BadExpression(node.column, f"There is no '{each}'. {suggestion(each, options)}")


def type_of(node: Node, place: Place) -> Field:
    match node:
        case Constant():
            return _type_of_constant(node)
        case Dice():
            _require_dice_allowed(node, place)
            if problem := dice_problem(node.pool):
                raise BadExpression(node.column, f"This {problem}.")
        case Name():
            field = field_named(node, place)
            if field.rolls:
                _require_dice_allowed(node, place)
            return field
        case Sum():
            for _, term in node.terms:
                require_type(term, place, "number")
        case Call():
            return _type_of_call(node, place)
    return NUMBER


def _type_of_constant(constant: Constant) -> Field:
    if isinstance(constant.value, str):
        return Field(type="text", ids=(constant.value,))
    if constant.value > _LARGEST_CONSTANT:
        raise BadExpression(constant.column, f"A number is at most {_LARGEST_CONSTANT:,}.")
    return FLAG if isinstance(constant.value, bool) else NUMBER


def field_named(name: Name, place: Place) -> Field:
    if name.index is None:
        return _field_at(name.path, name.column, place)
    keys = require_type(name.index, place._replace(dice=False), "text").ids
    if keys and len(keys) > _MOST_INDEXED:
        detail = f"This could be any of {len(keys)} ids; {_MOST_INDEXED} is the most."
        raise BadExpression(name.index.column, detail)
    if not keys:
        raise BadExpression(name.index.column, "This could be any text, so it names no one field.")
    first, *others = (_field_at((*name.path, key), name.column, place) for key in keys)
    # Where nothing is picked it names no field, and reads as 0.
    if any(each.type != "number" or each.rolls for each in (first, *others)):
        raise BadExpression(name.column, "Each field that this can name must be a number.")
    return replace(first, writable=all(each.writable for each in (first, *others)))


def _field_at(path: Sequence[str], column: int, place: Place) -> Field:
    owner, key = Reference.of(path)
    if field := place.owners.get(owner, {}).get(key):
        if place.shown and field.attribute and field.attribute.visibility == "gm":
            detail = f"{field.attribute.name} is secret, and players would see it here."
            raise BadExpression(column, detail)
        return field
    written = _written(".".join(path))
    if owner not in place.owners or (owner == "play"):
        raise BadExpression(
            column, f"`{written if owner == 'play' else owner}` means nothing here."
        )
    prefix = f"{owner}." if path[0] == owner and path[1:] else ""
    known = [_written(prefix + each) for each in place.owners[owner] if "attributes." not in each]
    if joined := [each for each in known if each.startswith(f"{written}_")]:
        detail = f"There is no `{written}`. In a name, write `_` for `-`: {joined[0]}."
        raise BadExpression(column, detail)
    if not prefix:
        known += [
            _written(f"{o}.{k}")
            for o, fields in place.owners.items()
            if o not in ("self", "play", "named")
            for k in fields
            if k == path[-1]
        ]
    raise BadExpression(
        column, f"There is no `{written}`. {suggestion(written, known, nearest=True)}"
    )


def _written(path: str) -> str:
    return path.replace("-", "_")


def _require_dice_allowed(node: Node, place: Place) -> None:
    if not place.dice:
        raise BadExpression(node.column, "Dice cannot be rolled here, only in an effect or a roll.")


def _type_of_call(call: Call, place: Place) -> Field:
    arguments = call.arguments
    match call.function:
        case "[":
            return Field(
                type="ids", ids=_union([require_type(a, place, "text") for a in arguments])
            )
        case "==" | "!=":
            left = type_of(arguments[0], place)
            right = require_type(arguments[1], place, left.type)
            _require_known(arguments[1], left.ids)
            _require_known(arguments[0], None if isinstance(arguments[1], Constant) else right.ids)
            return FLAG
        case "if":
            _require_count(call, 3)
            require_type(arguments[0], place._replace(dice=False), "flag")
            then = type_of(arguments[1], place)
            return Field(
                type=then.type, ids=_union([then, require_type(arguments[2], place, then.type)])
            )
        case "lookup":
            _require_count(call, 2)
            return _type_of_lookup(call, place)
    if call.function not in _SIGNATURES:
        detail = f"There is no function `{call.function}`. {suggestion(call.function, _FUNCTIONS)}"
        raise BadExpression(call.column, detail)
    takes, gives = _SIGNATURES[call.function]
    types = [each for each in takes if isinstance(each, str)]
    if takes[-1] is ...:
        types += types[-1:] * (len(arguments) - len(types))
    _require_count(call, len(types))
    found = [require_type(each, place, type_) for each, type_ in zip(arguments, types, strict=True)]
    if call.function == "has":
        _require_known(arguments[1], found[0].ids)
    return Field(type=gives)


def _type_of_lookup(call: Call, place: Place) -> Field:
    table, key = call.arguments
    name = ".".join(table.path) if isinstance(table, Name) and not table.index else ""
    if name not in place.tables:
        hint = suggestion(_written(name), map(_written, place.tables))
        raise BadExpression(table.column, f"There is no such table. {hint}")
    by = require_type(key, place, "number", "text", "ids").type
    if by == "number" and not all(row.removeprefix("-").isdigit() for row in place.tables[name]):
        raise BadExpression(key.column, f"The rows of {name} are by id, and this is a number.")
    return Field(type="numbers" if by == "ids" else "number")


def _require_count(call: Call, count: int) -> None:
    if len(call.arguments) != count:
        raise BadExpression(call.column, f"`{call.function}` takes {count} in its brackets.")


def _require_known(node: Node, known: Collection[str] | None) -> None:
    """An id that can never be there is a slip. The empty text is what an unset one reads as."""
    written = node.value if isinstance(node, Constant) else None
    if isinstance(written, str) and written and known is not None and written not in known:
        raise BadExpression(node.column, f"There is no '{written}'. {suggestion(written, known)}")


def _union(fields: Sequence[Field]) -> Collection[str] | None:
    if any(each.ids is None for each in fields):
        return None
    return tuple({each: None for field in fields for each in field.ids or ()})
