"""Whether a JSON Schema only adds to an older one. What counts as adding depends on who writes."""

import json
import re
import unicodedata
from enum import Enum
from functools import cache
from math import inf

import jsonschema_rs
from hypothesis import HealthCheck, given, settings, strategies


class Use(Enum):
    REQUEST = "may accept more, and never less"
    ANSWER = "may gain fields, enum values and union members, and keeps its fields and their types"
    RULESET = "an answer that repeats an upload, so it also gains whatever an upload may hold"


_TYPES = {str: "string", int: "integer", bool: "boolean", float: "number", type(None): "null"}
_FLOORS = ("minimum", "minLength", "minItems", "minProperties")
_CEILINGS = ("maximum", "maxLength", "maxItems", "maxProperties")
_ANNOTATIONS = {"title", "description", "examples", "default", "deprecated", "discriminator"}
_UNDERSTOOD = {
    "$schema", "$defs", "type", "enum", "pattern", "properties", "required", "additionalProperties",
    "propertyNames", "items", "prefixItems", *_FLOORS, *_CEILINGS, *_ANNOTATIONS,
}  # fmt: skip


def resolved(document, node):
    while "$ref" in node:
        reference, node = node["$ref"], document
        for part in reference.split("/")[1:]:
            node = node[part]
    return node


def _members(document, schema, name=None):
    """A schema as a flat union: pairs of a name, if it has one, and a schema of a single type."""
    if isinstance(schema, bool):
        return [(None, {})] if schema else []
    if "$ref" in schema:
        target, name = resolved(document, schema), schema["$ref"].rpartition("/")[2]
        beside = {k: v for k, v in schema.items() if k != "$ref" and k not in _ANNOTATIONS}
        return _members(document, target | beside, None if beside else name)
    if keyword := next((each for each in ("anyOf", "oneOf") if each in schema), None):
        beside = {k: v for k, v in schema.items() if k != keyword and k not in _ANNOTATIONS}
        beside = {k: v for k, v in beside.items() if not k.startswith("$")}
        return [member for each in schema[keyword] for member in _members(document, each | beside)]
    if "allOf" in schema:
        return _members(document, _merged(document, schema), name)
    if "const" in schema or "enum" in schema:
        values = schema.get("enum") or [schema["const"]]
        by_type = {_TYPES[type(v)]: [w for w in values if type(w) is type(v)] for v in values}
        return [(None, {"type": type_, "enum": each}) for type_, each in by_type.items()]
    if isinstance(schema.get("type"), list):
        return [(None, schema | {"type": each}) for each in schema["type"]]
    return [(name, schema)]


def _merged(document, schema):
    own = {key: value for key, value in schema.items() if key != "allOf"}
    parts = [own, *(resolved(document, each) for each in schema["allOf"])]
    return {key: value for part in parts for key, value in part.items()} | {
        "properties": {k: v for part in parts for k, v in part.get("properties", {}).items()},
        "required": [field for part in parts for field in part.get("required", ())],
    }


@cache
def _samples(pattern):
    found = []

    @settings(
        max_examples=300,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    @given(strategies.from_regex(pattern, fullmatch=True))
    def collect(text):
        found.append(text)

    collect()
    return sorted(found, key=len)


class Comparison:
    """Schemas of two documents. `breaks` gives a sentence for each change that takes away."""

    def __init__(self, old_document, new_document):
        self.old, self.new = old_document, new_document
        self._named = {}

    @property
    def compared(self):
        return {old_name for old_name, _, _ in self._named}

    def breaks(self, old, new, use, where):
        olds, news = _members(self.old, old), _members(self.new, new)
        found = [each for member in olds for each in self._kept(member, news, use, where)]
        if use is Use.ANSWER:
            found += _new_types(olds, news, where)
        if use is Use.REQUEST and isinstance(old, dict) and isinstance(new, dict):
            before = old.get("default", new.get("default"))
            if before != new.get("default", before):
                found.append(f"{where}: the default was {before!r}, and is {new['default']!r}")
        return list(dict.fromkeys(found))

    def _kept(self, member, news, use, where):
        name, old = member
        type_ = old.get("type")
        wider = (None, "number" if type_ == "integer" else None) if use is Use.REQUEST else ()
        heirs = [each for each in news if each[1].get("type") in (type_, *wider)]
        if not heirs:
            return [f"{where}: can no longer be {name or type_ or 'anything'}"]
        if "enum" in old:
            lost = (v for v in old["enum"] if not any(_admits(new, v) for _, new in heirs))
            return [f"{where}: can no longer be {value!r}" for value in lost]
        if namesake := next((each for each in heirs if name and each[0] == name), None):
            return self._member(member, namesake, use, where)
        found = min((self._member(member, heir, use, where) for heir in heirs), key=len)
        return [f"{where}: can no longer be {name}"] if found and name else found

    def _member(self, old_member, new_member, use, where):
        (old_name, old), (new_name, new) = old_member, new_member
        if old_name == "Ruleset" and use is Use.ANSWER:
            use = Use.RULESET
        if not (old_name and new_name):
            return list(self._shape(old, new, use, where))
        key = old_name, new_name, use
        if key not in self._named:
            self._named[key] = []  # A schema that holds itself is judged by the rest of it.
            self._named[key] = list(self._shape(old, new, use, old_name))
        return self._named[key]

    def _shape(self, old, new, use, where):
        if use is Use.REQUEST:
            yield from _tightened(old, new, where)
        elif old.get("format") != new.get("format"):
            yield f"{where}: the format was {old.get('format')}, and is {new.get('format')}"
        if old.get("type") == "object":
            yield from self._fields(old, new, use, where)
        if old.get("type") == "array":
            yield from self.breaks(old.get("items", {}), new.get("items", {}), use, f"{where}[]")
            olds, news = old.get("prefixItems", ()), new.get("prefixItems", ())
            if len(olds) != len(news):
                yield f"{where}: had {len(olds)} fixed places, and has {len(news)}"
            for place, pair in enumerate(zip(olds, news, strict=False)):
                yield from self.breaks(*pair, use, f"{where}[{place}]")

    def _fields(self, old, new, use, where):
        fields = new.get("properties", {})
        for field, schema in old.get("properties", {}).items():
            if field in fields:
                yield from self.breaks(schema, fields[field], use, f"{where}.{field}")
            else:
                yield f"{where}.{field}: is gone"
        before, now = set(old.get("required", ())), set(new.get("required", ()))
        if use is Use.REQUEST:
            yield from (f"{where}.{field}: is now required" for field in sorted(now - before))
        else:
            optional = sorted((before - now) & set(fields))
            yield from (f"{where}.{field}: may now be left out" for field in optional)
        others = [each.get("additionalProperties", True) for each in (old, new)]
        yield from self.breaks(*others, use, f"{where}.*") if others[0] is not False else ()
        keys = [{"type": "string"} | each.get("propertyNames", {}) for each in (old, new)]
        yield from self.breaks(*keys, use, f"{where}'s keys")


def _admits(schema, value):
    return jsonschema_rs.is_valid(schema, value)


def _new_types(olds, news, where):
    """A reader of a union has a default case. One that expects one type, or no null, has none."""
    before, now = ({schema.get("type") for _, schema in each} for each in (olds, news))
    is_union = len([schema for _, schema in olds if schema.get("type") != "null"]) > 1
    gained = set() if None in before else now - before
    unexpected = gained & {"null"} if is_union else gained
    return [f"{where}: may now be {type_ or 'anything'}" for type_ in sorted(unexpected, key=str)]


def _shows_nothing(text):
    """A corrected result: a name that refused ASCII's blank space now refuses Unicode's too."""
    return all(unicodedata.category(each) in ("Zs", "Zl", "Zp", "Cc", "Cf") for each in text)


@cache
def _lost_sample(old_json, pattern):
    """Whether one pattern holds another is tried on samples, so this finds most losses, not all."""
    old = json.loads(old_json)
    admits = jsonschema_rs.validator_for(old).is_valid
    is_name = old.get("maxLength") == 200 and not admits(" ")
    samples = filter(admits, _samples(old.get("pattern", "(?s).*")))
    owed = (text for text in samples if not (is_name and _shows_nothing(text)))
    return next((text for text in owed if not re.search(pattern, text)), None)


def _tightened(old, new, where):
    for bound in _FLOORS:
        lowest = -inf if bound == "minimum" else 0
        if new.get(bound, lowest) > old.get(bound, lowest):
            yield f"{where}: {bound} rose to {new[bound]}"
    for bound in _CEILINGS:
        if new.get(bound, inf) < old.get(bound, inf):
            yield f"{where}: {bound} fell to {new[bound]}"
    if "enum" in new:
        yield f"{where}: is now limited to {new['enum']}"
    changed = new.get("pattern") not in (None, old.get("pattern"))
    if changed and (lost := _lost_sample(json.dumps(old), new["pattern"])) is not None:
        yield f"{where}: the pattern no longer matches {lost!r}"
    # Any other keyword may refuse something, so it counts as a break until it is understood here.
    for keyword in sorted(set(new) - _UNDERSTOOD):
        if new[keyword] != old.get(keyword):
            yield f"{where}: has a new {keyword}"
