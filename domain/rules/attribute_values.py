"""What an attribute's value is, and what a change makes of it, whoever's it is."""

from collections.abc import Mapping
from typing import Annotated, Any, Generic, Literal, NamedTuple, TypeVar

from msgspec import Meta

from domain.dice.grammar import Pool
from domain.dice.notation import is_roll, parse
from domain.kernel.codes import Code
from domain.kernel.edits import By, Edits, Path, To, edits_between
from domain.kernel.event import Event
from domain.kernel.lookup import find_id
from domain.kernel.refusals import Refusal
from domain.kernel.unit_of_work import CommandWarning, UnitOfWork, WarningCode
from domain.kernel.values import MAX_LIST, Names, Text, Value, within
from domain.rules.attributes import BLANKS, Attribute, Attributes, AttributeType, Plain
from domain.rules.effects import How
from domain.rules.expressions import Reference, Scope, evaluate
from domain.rules.fields import fields_of
from domain.rules.ruleset import Ruleset

S = TypeVar("S")

# `table` is by hand. A `reset` and an outcome that is `taken-back` set off no triggers.
Cause = Literal["table", "rules", "reset", "taken-back"]

# Where the game sets no bound, this one keeps a number exact in every client.
LARGEST = 10**9
# Whatever play can leave on a sheet, which is more than one request may set.
AnyNumber = Annotated[int, Meta(ge=-LARGEST, le=LARGEST)]
AnyValue = AnyNumber | bool | Text | Names | None
_WHAT_IT_TAKES: dict[AttributeType, str] = {
    "number": "a whole number",
    "flag": "true or false",
    "text": "text",
    "one-of": "one of its options, or null",
    "set": "a list of its options",
    "dice": "dice, such as 1d8+1",
}


class Bounds(Value):
    """Null where there is none. For a set, they are of its size."""

    min: int | None = None
    max: int | None = None


class AttributeChanged(Event[S], Generic[S]):
    attribute: str
    name: str
    before: Plain
    value: Plain
    how: How
    by: int | None
    because: Cause
    reason: str | None

    def edits_at(self, path: Path) -> Edits:
        """What it intended, where its aggregate keeps the value."""
        if self.by is not None:
            return {path: By(self.by)}
        if self.how == "to" and self.because != "taken-back":
            return {path: To(self.value)}
        return edits_between(self.before, self.value, path)


class Operation(NamedTuple):
    """One change to one field. `in_full` refuses the command if a bound would cut it short.

    `level` is the one that bounds go by, while a character is reaching it. One made to a
    `group` is not expected to make a difference to each of its members' lists.
    """

    how: How
    operand: Any
    because: Cause = "rules"
    reason: str | None = None
    in_full: bool = False
    level: int | None = None
    group: bool = False

    @property
    def by(self) -> int | None:
        return self.operand if self.how == "by" else None

    def on_number(
        self, work: UnitOfWork[Ruleset], name: str | None, before: int, bounds: Bounds
    ) -> int:
        """`name` is the field's, for a warning or a refusal. A secret field has none."""
        wanted = before + self.operand if self.how == "by" else self.operand
        # A value that is past a bound already is not pulled back by a change away from it.
        least = None if bounds.min is None else min(bounds.min, before)
        most = None if bounds.max is None else max(bounds.max, before)
        after = within(within(wanted, least, most), -LARGEST, LARGEST)
        if after != wanted:
            limit = f"{'above' if wanted > after else 'below'} {after}"
            self._fall_short(work, "stopped-at-bound", name and f"{name} cannot go {limit}.")
        return after

    def on_list(
        self, work: UnitOfWork[Ruleset], name: str | None, before: tuple[str, ...], most: int | None
    ) -> tuple[str, ...]:
        named = tuple(dict.fromkeys(self.operand))
        if self.how == "remove":
            for each in (each for each in named if each not in before):
                self._fall_short(
                    work, "nothing-to-act-on", name and f"{name} lacks {work.rules.name_of(each)}."
                )
            return tuple(each for each in before if each not in named)
        kept = before if self.how == "add" else ()
        for each in (each for each in named if each in kept):
            self._fall_short(
                work,
                "nothing-to-act-on",
                name and f"{name} has {work.rules.name_of(each)} already.",
            )
        wanted = tuple(dict.fromkeys((*kept, *named)))
        room = max(len(kept), MAX_LIST if most is None else most)
        if len(wanted) > room:
            self._fall_short(work, "stopped-at-bound", name and f"{name} has room for only {room}.")
        return wanted[:room]

    def on_attribute(
        self, work: UnitOfWork[Ruleset], attribute: Attribute, before: Any, scope: Scope
    ) -> Plain:
        name = attribute.name if attribute.visibility == "table" else None
        if attribute.type == "number":
            return self.on_number(work, name, before, bounds_of(attribute, scope))
        if attribute.type == "set":
            offered = self._replace(
                operand=[each for each in self.operand if each in attribute.options]
            )
            return offered.on_list(work, name, before, bounds_of(attribute, scope).max)
        if attribute.type == "dice" and _fits(attribute, self.operand):
            return parse(self.operand).spelled
        value: Plain = (self.operand or None) if attribute.type == "one-of" else self.operand
        return value if _fits(attribute, value) else before

    def facts(self, attribute: Attribute, before: Plain, after: Plain) -> dict[str, Any]:
        """The fields of an `AttributeChanged`."""
        return {
            "attribute": attribute.id,
            "name": attribute.name,
            "before": before,
            "value": after,
            "how": self.how,
            "by": self.by,
            "because": self.because,
            "reason": self.reason,
        }

    def _fall_short(self, work: UnitOfWork[Ruleset], code: WarningCode, text: str | None) -> None:
        if self.in_full:
            raise Refusal(Code.CANNOT_PAY, f"That cannot be paid. {text or ''}".strip())
        expected = self.group and code == "nothing-to-act-on"
        if text and not expected and self.because in ("table", "rules"):
            work.warn(CommandWarning(code=code, text=text))


def bounds_of(attribute: Attribute, scope: Scope) -> Bounds:
    least, most = attribute.min, attribute.max
    return Bounds(
        min=None if least is None else evaluate(least, scope),
        max=None if most is None else evaluate(most, scope),
    )


def bounds_by_id(attributes: Mapping[str, Attribute], scope: Scope) -> dict[str, Bounds]:
    bounded = (each for each in attributes.values() if (each.min, each.max) != (None, None))
    return {each.id: bounds_of(each, scope) for each in bounded}


def value_of(attribute: Attribute, stored: Mapping[str, Any], key: str, scope: Scope) -> Plain:
    """What was stored under other rules may no longer fit, and then counts as never set."""
    if attribute.derived:
        value = evaluate(attribute.derived, scope)
    elif key in stored and _fits(attribute, stored[key]):
        value = stored[key]
    elif attribute.start is None and attribute.min is None and attribute.max is None:
        return BLANKS[attribute.type]  # As most of a large game's are, on any one sheet.
    else:
        value = start_of(attribute, scope)
    if attribute.type == "number":
        bounds = bounds_of(attribute, scope)
        return within(within(value, bounds.min, bounds.max), -LARGEST, LARGEST)
    if attribute.type == "set":
        return tuple(each for each in value if each in attribute.options)
    plain: Plain = value
    return plain


def start_of(attribute: Attribute, scope: Scope) -> Any:
    if attribute.start is None:
        return BLANKS[attribute.type]
    if attribute.type == "number" and isinstance(attribute.start, str):
        return evaluate(attribute.start, scope)
    return attribute.start


def _fits(attribute: Attribute, value: object) -> bool:
    match attribute.type:
        case "number":
            return type(value) is int
        case "flag":
            return isinstance(value, bool)
        case "one-of":
            return value is None or value in attribute.options
        case "set":
            return isinstance(value, tuple)
        case "dice":
            return isinstance(value, str) and is_roll(value)
    return isinstance(value, str)


def checked_value(attribute: Attribute, given: Any) -> Plain:
    """A value as someone typed it, with options read as loosely as any id."""
    if attribute.derived:
        raise Refusal(Code.DERIVED_VALUE, f"{attribute.name} follows from other values.")
    if attribute.type == "set" and isinstance(given, str | tuple):
        listed = (given,) if isinstance(given, str) else given
        given = tuple(find_id(each, attribute.options, Code.UNKNOWN_OPTION) for each in listed)
        return tuple(dict.fromkeys(given))
    if attribute.type == "one-of" and isinstance(given, str):
        return find_id(given, attribute.options, Code.UNKNOWN_OPTION)
    if not _fits(attribute, given):
        raise Refusal(Code.WRONG_VALUE, f"{attribute.name} is {_WHAT_IT_TAKES[attribute.type]}.")
    value: Plain = parse(given).spelled if attribute.type == "dice" else given
    return value


def checked_values(known: Mapping[str, Attribute], given: Mapping[str, Any]) -> Attributes:
    found = {find_id(typed, known, Code.UNKNOWN_ATTRIBUTE): each for typed, each in given.items()}
    if len(found) != len(given):
        raise Refusal(Code.WRONG_VALUE, "An attribute is given twice, under two spellings.")
    return {key: checked_value(known[key], each) for key, each in found.items()}


def require_within_bounds(attribute: Attribute, value: object, scope: Scope) -> None:
    size = len(value) if isinstance(value, tuple) else value
    if attribute.type in ("number", "set") and isinstance(size, int):
        bounds = bounds_of(attribute, scope)
        nearest = within(size, bounds.min, bounds.max)
        if nearest != size:
            verb = "has" if attribute.type == "set" else "is"
            side = "least" if nearest > size else "most"
            raise Refusal(Code.WRONG_VALUE, f"{attribute.name} {verb} at {side} {nearest}.")


def starting_values(known: Mapping[str, Attribute], given: Attributes, scope: Scope) -> Attributes:
    """Those given, and those whose start an expression decides, which must not drift with it."""
    for key, value in given.items():
        require_within_bounds(known[key], value, scope)
    computed = (
        each
        for each in known.values()
        if each.type == "number"
        and not each.derived
        and (
            isinstance(each.start, str)
            or value_of(each, {}, each.id, scope) != start_of(each, scope)
        )
    )
    return {each.id: value_of(each, {}, each.id, scope) for each in computed} | given


class OwnScope:
    """For an expression that reads only its owner's own fields, and rolls nothing."""

    rules: Ruleset

    def own(self, key: str) -> Any:
        raise NotImplementedError

    def read(self, reference: Reference) -> Any:
        if reference.owner == "game":
            return fields_of(self.rules).game[reference.key].ids
        value = self.own(reference.key)
        return "" if value is None else value

    def throw(self, pool: Pool) -> int:
        raise AssertionError("a ruleset with dice in a derived value does not load")
