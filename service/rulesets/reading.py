"""From a document to a checked ruleset, reading each value as its author meant it."""

import re
from collections.abc import Sequence
from types import NoneType
from typing import Any, Literal, get_args, get_origin

import msgspec

from domain.lookup import normalise
from domain.rules.checks import Fault, Path, faults_in
from domain.rules.extending import extended
from domain.rules.moves import PLAIN_ROLL
from domain.rules.ruleset import Ruleset
from domain.rules.terms import Id
from service.rulesets.documents import Bare, Document
from service.shapes import alternatives, struct_for, type_within
from service.validation import MISSING, MOST_FAULTS, explained

_NULLS = ("", "~", "null")
_BOOLEANS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_OMITTED = object()


class BadRuleset(Exception):
    """`schema` faults break the published schema; the others break the rules of the format."""

    def __init__(self, faults: Sequence[Fault], document: Document, *, schema: bool) -> None:
        super().__init__(faults[0].detail)
        self.faults = [(fault, document.line_of(fault.path)) for fault in faults[:MOST_FAULTS]]
        self.schema = schema


class Draft:
    """A ruleset file that has been parsed, but not yet laid over the one that it extends."""

    def __init__(self, document: Document) -> None:
        self.document = document
        own = _as_meant(document.root, Ruleset)
        if not isinstance(own, dict):
            detail = "A ruleset is a mapping with an `id`, a `name` and `stats`."
            raise BadRuleset([Fault(path=(), detail=detail)], document, schema=True)
        self.own: dict[str, Any] = own

    @property
    def extends(self) -> str | None:
        parent = self.own.get("extends")
        return parent if isinstance(parent, str) else None

    def fault(self, field: str, detail: str) -> BadRuleset:
        return BadRuleset([Fault(path=(field,), detail=detail)], self.document, schema=False)

    def resolve(self, parent: Ruleset | None = None) -> Ruleset:
        base = (
            msgspec.to_builtins(parent) if parent else {"moves": [msgspec.to_builtins(PLAIN_ROLL)]}
        )
        merged = extended(base, self.own)
        if parent:
            merged["extends"] = f"{parent.id}@{parent.version}"
        try:
            rules = msgspec.convert(merged, Ruleset)
            msgspec.json.encode(rules)
        except (msgspec.ValidationError, UnicodeError) as error:
            faults = explained(merged, Ruleset, error).faults
            # What an extension leaves out is the parent's business, which no schema can know.
            schema = parent is None or any(fault.detail != MISSING for fault in faults)
            raise BadRuleset(self._located(faults, merged), self.document, schema=schema) from None
        if faults := faults_in(rules):
            raise BadRuleset(self._located(faults, merged), self.document, schema=False)
        return rules

    def _located(self, faults: Sequence[Fault], merged: dict[str, Any]) -> list[Fault]:
        return [Fault(path=self._own_path(f.path, merged), detail=f.detail) for f in faults]

    def _own_path(self, path: Path, merged: dict[str, Any]) -> Path:
        """A list's inherited entries come first, so its positions differ from the file's."""
        if len(path) < 2 or not isinstance(path[1], int):
            return path
        entries, own = merged[str(path[0])], self.own.get(str(path[0]), [])
        if entries is own:
            return path
        entry = entries[path[1]]
        same = [i for i, each in enumerate(own) if each is entry]
        alike = [i for i, each in enumerate(own) if each["id"] == entry["id"]]
        return (path[0], next(iter(same + alike), entry["id"]), *path[2:])


def _as_meant(value: Any, annotation: Any) -> Any:
    kinds = alternatives(annotation)
    if isinstance(value, list):
        return [_entry(value, index, annotation) for index in range(len(value))]
    if isinstance(value, dict):
        entries = ((key, _entry(value, key, annotation)) for key in value)
        return {key: each for key, each in entries if each is not _OMITTED}
    if not isinstance(value, str):
        return value
    if isinstance(value, Bare):
        word = value.lower()
        if word in _NULLS and NoneType in kinds:
            return None
        if bool in kinds and word in _BOOLEANS:
            return _BOOLEANS[word]
        literals = [
            each for kind in kinds if get_origin(kind) is Literal for each in get_args(kind)
        ]
        numeric = int in kinds or any(isinstance(each, int) for each in literals)
        if numeric and re.fullmatch("[+-]?[0-9]{1,18}", value):
            return int(value)
    return normalise(value) if Id in (annotation, *get_args(annotation)) else str(value)


def _entry(container: Any, key: str | int, annotation: Any) -> Any:
    value, inner = container[key], type_within(container, key, annotation)
    is_field = isinstance(container, dict) and struct_for(container, annotation) is not None
    if is_field and isinstance(value, Bare) and not value and inner is not None:
        return None if NoneType in alternatives(inner) else _OMITTED
    return _as_meant(value, inner)
