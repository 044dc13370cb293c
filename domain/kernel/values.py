"""The base of every immutable record, and the bounded types that requests are made of."""

from functools import cache
from types import UnionType, new_class
from typing import (
    Annotated,
    Any,
    Literal,
    TypeVar,
    Union,
    dataclass_transform,
    get_args,
    get_origin,
)

from msgspec import Meta, Struct, StructMeta, UnsetType, field, structs

from domain.kernel.text import BLANKS, trimmed


class _KeywordOnly(StructMeta):
    # msgspec passes every other option on to subclasses, but not this one.
    def __new__(cls, *args: Any, **options: Any) -> "_KeywordOnly":
        return super().__new__(cls, *args, kw_only=True, **options)


def _wire_name(attribute: str) -> str:
    return attribute.removesuffix("_")


@dataclass_transform(frozen_default=True, kw_only_default=True, field_specifiers=(field,))
class Value(Struct, frozen=True, rename=_wire_name, metaclass=_KeywordOnly):
    pass


class Request(Value, forbid_unknown_fields=True):
    def __post_init__(self) -> None:
        """Trims each `Name`. Here, it holds for bodies, queries and their parts alike."""
        for name in _name_fields(type(self)):
            value = getattr(self, name)
            if isinstance(value, str):
                structs.force_setattr(self, name, trimmed(value))
            elif value and isinstance(value, tuple):
                entries = (trimmed(each) if isinstance(each, str) else each for each in value)
                structs.force_setattr(self, name, tuple(entries))


@cache
def _name_fields(request: type[Request]) -> tuple[str, ...]:
    return tuple(each.name for each in structs.fields(request) if _holds_names(each.type))


def _holds_names(annotation: Any) -> bool:
    origin, parts = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return _NAME in parts or _holds_names(parts[0])
    return origin in (Union, UnionType, tuple) and any(map(_holds_names, parts))


MAX_LIST = 500
MAX_NUMBER = 10_000
MAX_TEXT = 10_000

# PostgreSQL rejects NUL in text, so it is refused at the door.
TEXT_PATTERN = r"^[^\x00]*$"
NOT_BLANK_PATTERN = rf"^[{BLANKS}]*[^\x00{BLANKS}][^\x00]*$"
STORED_PATTERN = r"^[\x01-\x20]*[^\x00-\x20][^\x00]*$"
URL_PATTERN = r"^https?://[\x21-\x7e]+$"
# Python's `$` alone would let a last newline pass.
EXTERNAL_ID_PATTERN = r"^[\x21-\x7e]+$(?!\n)"
NAMESPACE_PATTERN = r"^[A-Za-z0-9][A-Za-z0-9._:-]*$(?!\n)"

_NAME = Meta(min_length=1, max_length=200, pattern=NOT_BLANK_PATTERN)
Name = Annotated[str, _NAME]
Text = Annotated[str, Meta(max_length=MAX_TEXT, pattern=TEXT_PATTERN)]
Statement = Annotated[str, Meta(min_length=1, max_length=MAX_TEXT, pattern=STORED_PATTERN)]
Names = Annotated[tuple[Name, ...], Meta(max_length=MAX_LIST)]

# For rulesets, and whatever else is checked each time that it is read back. The first release
# took any blank space beyond ASCII for a letter, and what it stored must still open.
StoredName = Annotated[str, Meta(min_length=1, max_length=200, pattern=STORED_PATTERN)]
StoredNames = Annotated[tuple[StoredName, ...], Meta(max_length=MAX_LIST)]

Count = Annotated[int, Meta(ge=0, le=MAX_NUMBER)]
Positive = Annotated[int, Meta(ge=1, le=MAX_NUMBER)]
Signed = Annotated[int, Meta(ge=-MAX_NUMBER, le=MAX_NUMBER)]
Bonus = Annotated[int, Meta(ge=-100, le=100)]

Mode = Literal["advantage", "disadvantage"]
Status = Literal["active", "dying", "stable", "dead", "retired"]
Visibility = Literal["table", "gm"]

T = TypeVar("T")
V = TypeVar("V", bound=Value)


def subtype(
    base: type[V], name: str, doc: str | None, fields: dict[str, Any], **options: Any
) -> type[V]:
    """A subclass that narrows some of its base's fields, for families too regular to write out."""
    body = {"__annotations__": fields, "__doc__": doc, "__module__": base.__module__}
    return new_class(name, (base,), options, lambda namespace: namespace.update(body))


def given(value: T | UnsetType, otherwise: T) -> T:
    """A field of a patch: its new value if the request named it, else the present one."""
    return otherwise if isinstance(value, UnsetType) else value


def given_fields(patch: Request) -> dict[str, Any]:
    values = ((name, getattr(patch, name)) for name in patch.__struct_fields__)
    return {name: value for name, value in values if not isinstance(value, UnsetType)}


MAX_SEQ = 2**53 - 1
Seq = Annotated[int, Meta(ge=1, le=MAX_SEQ)]


def within(number: int, least: int | None, most: int | None) -> int:
    """Where the bounds cross, the lower wins."""
    number = number if most is None else min(number, most)
    return number if least is None else max(number, least)


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, it leaves "XP" as it is."""
    return text[:1].upper() + text[1:]
