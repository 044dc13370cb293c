"""JSON Schemas from msgspec, which keeps the constraints that Litestar's generator drops."""

import copy
import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

import msgspec

from domain.character.build import Step
from domain.kernel.names import CURRENT, ME, NAMES, SESSION, noun
from domain.kernel.values import Name
from domain.rules.effects import Effect
from domain.rules.extending import WITHOUT_IDS, Removals
from domain.rules.passives import Passive
from domain.rules.ruleset import Ruleset
from projections.events import AnyEvent
from projections.plays import WaitingChoice, WaitingProposal

Schema = dict[str, Any]

_ME = {"character": "the caller's own character", "member": "the caller"}
_ABOUT = ("description", "default")
_NAMED_UNIONS = {
    "Event": AnyEvent,
    "Effect": Effect,
    "Passive": Passive,
    "BuildStep": Step,
    "Waiting": WaitingChoice | WaitingProposal,
}


class Schemas:
    """`of` has a schema for each type given; `components`, the named ones that they refer to."""

    def __init__(self, types: Iterable[Any], prefix: str) -> None:
        self.prefix = prefix
        listed = list(dict.fromkeys([*types, Ruleset, Removals, *_NAMED_UNIONS.values()]))
        made = msgspec.json.schema_components(listed, ref_template=prefix + "{name}")
        schemas, self.components = _renamed(made, list(made[1]), prefix)
        for node in nodes([schemas, self.components]):
            # msgspec does not say that these hold anything. Generators refuse such a list, and
            # take such an object to be empty.
            if node.get("type") == "array" and "prefixItems" not in node:
                node.setdefault("items", {})
            if node.get("type") == "object" and "properties" not in node:
                node.setdefault("additionalProperties", True)
            # `maxItems` says the same of a tuple, and some generators cannot read this form.
            if node.get("items") is False and "maxItems" in node:
                del node["items"]
        _admit_names([schemas, self.components])
        self.of: dict[Any, Schema] = dict(zip(listed, schemas, strict=True))
        for name, union in _NAMED_UNIONS.items():
            self._name_union(name, dict(self.of[union]))
        self._add_ruleset_file()

    def ref(self, name: str) -> Schema:
        return {"$ref": self.prefix + name}

    def name_of(self, schema: Schema) -> str:
        return str(schema["$ref"]).removeprefix(self.prefix)

    def reachable(self, roots: Any) -> set[str]:
        found: set[str] = set()
        waiting = [roots]
        while waiting:
            names = {self.name_of(n) for n in nodes(waiting.pop()) if "$ref" in n} - found
            found |= names
            waiting += [self.components[name] for name in names]
        return found

    def _name_union(self, name: str, union: Schema) -> None:
        for node in list(nodes([self.of, self.components])):
            if node.get("discriminator") == union["discriminator"]:
                node.clear()
                node.update(self.ref(name))
        self.components[name] = {"oneOf": union["anyOf"], "discriminator": union["discriminator"]}

    def _add_ruleset_file(self) -> None:
        extension = copy.deepcopy(self.components["Ruleset"])
        extension |= {
            "title": "RulesetExtension",
            "description": "A ruleset that gives only what differs from the one that it `extends`.",
            "required": ["id", "name", "extends"],
        }
        extension["properties"]["extends"] = extension["properties"]["name"]
        for field, schema in extension["properties"].items():
            if "$ref" in schema.get("items", ()) and field not in WITHOUT_IDS:
                entry = self.name_of(schema["items"])
                patch: Schema = {"title": f"{entry}Patch", "required": ["id"]}
                self.components[patch["title"]] = self.components[entry] | patch
                schema["items"] = self.ref(f"{entry}Patch")
                schema.pop("minItems", None)
        extension["properties"]["remove"] = self.of[Removals]
        self.components["RulesetExtension"] = extension
        self.components["RulesetFile"] = {
            "anyOf": [self.ref("Ruleset"), self.ref("RulesetExtension")]
        }


def _renamed(made: Any, classes: list[str], prefix: str) -> tuple[list[Schema], dict[str, Schema]]:
    """`View` and `State` tell classes apart inside Scribe, and mean nothing to a client."""
    names = {each: re.sub("(View|State)$", "", each) for each in classes}
    # Where a record of the domain has the same name, what readers are shown gets it.
    names |= {each: f"{each}Facts" for each in classes if f"{each}View" in classes}
    if clashing := [each for each in classes if "__" in each]:
        raise TypeError(f"These schemas need names of their own: {clashing}")
    pattern = re.escape(prefix) + r"(\w+)"
    schemas, components = json.loads(
        re.sub(pattern, lambda m: prefix + names[m[1]], json.dumps(made))
    )
    return schemas, {names[each]: components[each] | {"title": names[each]} for each in classes}


def _admit_names(tree: Any) -> None:
    """Each id that takes a name becomes a union, so a generated client still takes a UUID there."""
    for node in reversed(list(nodes(tree))):
        if kinds := node.pop(NAMES, None):
            own = {key: node.pop(key) for key in list(node) if key not in _ABOUT}
            node["anyOf"] = [own, _name_of(kinds)]
        elif "anyOf" in node:
            node["anyOf"] = [each for part in node["anyOf"] for each in _members(part)]


def _members(schema: Schema) -> list[Schema]:
    return list(schema["anyOf"]) if set(schema) == {"anyOf"} else [schema]


def _name_of(kinds: list[Any]) -> Schema:
    if SESSION in kinds:
        return {"type": "string", "const": CURRENT, "description": "The latest session."}
    own = next((f", or `{ME}` for {_ME[kind]}" for kind in kinds if kind in _ME), "")
    return msgspec.json.schema(Name) | {"description": f"The name of the {noun(kinds)}{own}."}


def nodes(tree: Any) -> Iterator[Schema]:
    if isinstance(tree, dict):
        yield tree
    for child in (
        tree.values() if isinstance(tree, dict) else tree if isinstance(tree, list) else ()
    ):
        yield from nodes(child)


def ruleset_schema() -> Schema:
    schemas = Schemas([], "#/$defs/")
    root = schemas.components["RulesetFile"]
    for name in ("Ruleset", "RulesetExtension"):
        schemas.components[name]["properties"]["$schema"] = {"type": "string"}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "A Scribe ruleset",
        **root,
        "$defs": {name: schemas.components[name] for name in sorted(schemas.reachable(root))},
    }


def as_json(document: Schema) -> bytes:
    return (json.dumps(document, indent=1, ensure_ascii=False) + "\n").encode()
