"""Saying exactly where, and in plain words why, a document breaks its schema.

msgspec stops at the first fault and cannot name a mapping's key, so once it has refused a
document, this looks again.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, Literal, get_args, get_origin

import msgspec

from domain.dice.notation import DAMAGE_PATTERN, ROLL_PATTERN
from domain.kernel.lookup import suggestion
from domain.kernel.values import (
    EXTERNAL_ID_PATTERN,
    NAMESPACE_PATTERN,
    NOT_BLANK_PATTERN,
    STORED_PATTERN,
    TEXT_PATTERN,
    URL_PATTERN,
)
from domain.rules.faults import Fault, Path
from domain.rules.ruleset import ROW_PATTERN
from domain.rules.terms import ID_PATTERN
from service.annotations import alternatives, fields_of, struct_for, structs_in, type_within

MOST_FAULTS = 20
MISSING = "This field is required."

_DICE = "Write dice like 2d6+1 or 3d6kh2: up to 100 dice of up to 1,000 sides."
_BLANK = "This cannot be blank, or contain the NUL character."
_PATTERNS = {
    TEXT_PATTERN: "Text cannot contain the NUL character.",
    NOT_BLANK_PATTERN: _BLANK,
    STORED_PATTERN: _BLANK,
    ROW_PATTERN: "A row's key is a whole number or an id.",
    ID_PATTERN: "An id is made of the letters a to z, digits and hyphens.",
    URL_PATTERN: "A URL starts with https:// or http://, and is ASCII without spaces.",
    EXTERNAL_ID_PATTERN: "An external id travels in a header, so it is ASCII without spaces.",
    NAMESPACE_PATTERN: "A namespace is like com.example.map: letters, digits and . _ : -",
    ROLL_PATTERN: _DICE,
    DAMAGE_PATTERN: _DICE,
}
_TYPE_WORDS = {
    "str": "text",
    "int": "a whole number",
    "bool": "true or false",
    "float": "a decimal",
    "array": "a list",
    "object": "an object",
    "uuid": "a UUID",
    "datetime": "a time",
}


class Invalid(Exception):
    def __init__(self, faults: Sequence[Fault]) -> None:
        super().__init__(faults[0].detail)
        self.faults = faults


def whole_if_whole(number: str) -> int | float:
    """To JSON Schema `3.0` is an integer, and some languages can write 3 no other way."""
    value = float(number)
    return int(value) if value.is_integer() else value


def pointer(path: Path) -> str:
    """RFC 6901."""
    return "".join("/" + str(part).replace("~", "~0").replace("/", "~1") for part in path)


def explained(document: Any, annotation: Any, error: Exception) -> Invalid:
    faults = list(islice(_faults(document, annotation, ()), MOST_FAULTS))
    return Invalid(faults or [Fault(path=(), detail=f"{error}.")])


def _faults(value: Any, annotation: Any, path: Path) -> Iterator[Fault]:
    try:
        msgspec.convert(value, annotation)
    except (msgspec.ValidationError, UnicodeError) as error:
        inner = _faults_within(value, annotation, path)
        yield next(inner, None) or Fault(path=path, detail=_in_words(value, annotation, error))
        yield from inner


def _faults_within(value: Any, annotation: Any, path: Path) -> Iterator[Fault]:
    if isinstance(value, dict) and structs_in(annotation):
        yield from _field_faults(value, annotation, path)
    if isinstance(value, dict | list):
        for key, each in value.items() if isinstance(value, dict) else enumerate(value):
            if (inner := type_within(value, key, annotation)) is not None:
                yield from _faults(each, inner, (*path, key))


def _field_faults(value: dict[str, Any], annotation: Any, path: Path) -> Iterator[Fault]:
    struct = struct_for(value, annotation)
    if struct is None:
        configs = [each.__struct_config__ for each in structs_in(annotation)]
        tag_field = str(configs[0].tag_field)
        hint = suggestion(str(value.get(tag_field, "")), (str(each.tag) for each in configs))
        detail = f"Unknown kind. {hint}" if tag_field in value else MISSING
        yield Fault(path=(*path, tag_field), detail=detail)
        return
    fields = fields_of(struct)
    for name in value:
        if name not in fields and name != struct.__struct_config__.tag_field:
            yield Fault(path=(*path, name), detail=f"Unknown field. {suggestion(name, fields)}")
    for name, field in fields.items():
        if field.required and name not in value:
            yield Fault(path=(*path, name), detail=MISSING)


def _in_words(value: Any, annotation: Any, error: Exception) -> str:
    message, _, place = str(error).partition(" - at `")
    prefix = "In a key: " if place.startswith("key") else ""
    for pattern, words in _PATTERNS.items():
        if message.endswith(repr(pattern)):
            return prefix + words
    known = [v for a in alternatives(annotation) if get_origin(a) is Literal for v in get_args(a)]
    if known and message.startswith("Invalid enum value"):
        return f"Not a known value. {suggestion(str(value), map(str, known))}"
    message = re.sub("`([a-z |]+)`", _type_words, message)
    return f"{prefix}{message}."


def _type_words(names: re.Match[str]) -> str:
    return " or ".join(_TYPE_WORDS.get(name, name) for name in names[1].split(" | "))
