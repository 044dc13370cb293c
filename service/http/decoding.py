"""Strict reading of bodies, queries and paths. Litestar's is lax, and fails on deep nesting."""

import codecs
import re
from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime
from functools import cache, lru_cache
from typing import Any, TypeVar, get_origin
from urllib.parse import parse_qsl
from uuid import UUID

import msgspec

from domain.kernel.codes import Code
from domain.kernel.lookup import suggestion
from domain.kernel.refusals import Missing
from domain.kernel.text import is_blank
from domain.rules.faults import Fault
from service.annotations import alternatives, fields_of
from service.http.naming import Unresolved, converted
from service.http.problems import HttpProblem
from service.validation import Invalid, explained, whole_if_whole

T = TypeVar("T", bound=msgspec.Struct)

_HALF_A_PAIR = re.compile(rb"\\ud[89ab][0-9a-f]{2}(?!\\ud[c-f])", re.IGNORECASE)


@cache
def _decoder(body_type: type) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(body_type)


def decode_body(raw: bytes, body_type: type[T]) -> T | Unresolved:
    raw = raw.removeprefix(codecs.BOM_UTF8).strip() or b"{}"
    try:
        body: T = _decoder(body_type).decode(raw)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        body = _convert(_any_json(raw), body_type)
    return body


def _convert(document: Any, wanted: Any) -> Any:
    try:
        return msgspec.convert(document, wanted)
    except msgspec.ValidationError:
        return converted(document, wanted)


def _any_json(raw: bytes) -> Any:
    try:
        return msgspec.json.Decoder(float_hook=whole_if_whole).decode(raw)
    except msgspec.ValidationError:
        raise Invalid([Fault(path=(), detail="A number is far out of range.")]) from None
    except RecursionError:
        raise Invalid([Fault(path=(), detail="The body is nested too deeply.")]) from None
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        cause = str(error).removeprefix("JSON is malformed: ")
        if _HALF_A_PAIR.search(raw):
            cause = "it has half of a surrogate pair, as when a text is cut inside an emoji"
        raise HttpProblem(Code.UNREADABLE_BODY, f"The body is not UTF-8 JSON: {cause}.") from None


def decode_query(raw: bytes, *query_types: type[msgspec.Struct]) -> list[Any]:
    """One value for each type. A parameter that none has is refused: it may be a typo of one."""
    if not raw:
        return [_defaults(each) for each in query_types]
    given: dict[str, list[str]] = defaultdict(list)
    for name, value in parse_qsl(raw.decode(errors="replace"), keep_blank_values=True):
        given[name].append(value)
    known = [name for each in query_types for name in fields_of(each)]
    if unknown := [name for name in given if name not in known][:20]:
        hints = {n: suggestion(n, known) if known else "This route takes none." for n in unknown}
        raise Invalid(
            [Fault(path=(n,), detail=f"Unknown parameter. {h}") for n, h in hints.items()]
        )
    return [_converted(given, each) for each in query_types]


@cache
def _defaults(query_type: type) -> Any:
    return _convert({}, query_type)


def _converted(given: dict[str, list[str]], query_type: type[msgspec.Struct]) -> Any:
    fields = fields_of(query_type)
    values = {name: _typed(given[name], fields[name].type) for name in given if name in fields}
    return _convert(values, query_type)


def _typed(values: list[str], annotation: Any) -> Any:
    kinds = alternatives(annotation)
    if any(get_origin(kind) is tuple for kind in kinds):
        return [part for value in values for part in _split(value)]
    if len(values) > 1:
        return values
    [value] = values
    if int in kinds and re.fullmatch("-?[0-9]{1,18}", value):
        return int(value)
    if bool in kinds:
        return {"true": True, "false": False}.get(value.lower(), value)
    # The + of an offset, left unescaped, arrives as a space.
    return re.sub(r" (?=\d\d:\d\d$)", "+", value) if datetime in kinds else value


def _split(value: str) -> list[str]:
    """A stray comma is forgiven."""
    return [part for part in value.split(",") if not is_blank(part)] or [value]


@lru_cache(maxsize=4096)
def _id(value: str) -> UUID:
    return msgspec.convert(value, UUID)


def decode_path(name: str, value: str, annotation: Any) -> Any:
    if annotation is str:
        return value
    if getattr(annotation, "__origin__", annotation) is UUID:
        with suppress(msgspec.ValidationError):
            return _id(value)
    try:
        return _convert(_typed([value], annotation), annotation)
    except Invalid as invalid:
        # Text is the client's own choice, as a namespace is, and not the id of something absent.
        if getattr(annotation, "__origin__", None) is str:
            raise Invalid([Fault(path=(name,), detail=invalid.faults[0].detail)]) from None
        raise Missing(name) from None


def decode_header(headers: Mapping[str, str], name: str, annotation: Any) -> Any:
    if (value := headers.get(name)) is None:
        return None
    try:
        return msgspec.convert(_typed([value], annotation), annotation)
    except msgspec.ValidationError as error:
        [fault, *_] = explained(_typed([value], annotation), annotation, error).faults
        raise Invalid([Fault(path=(name,), detail=fault.detail)]) from None
