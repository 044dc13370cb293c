"""From a document to a checked ruleset, or to faults located in the author's own file."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import chain, islice
from typing import Any

import msgspec

from domain.rules.checks import faults_in
from domain.rules.extending import Removals, extended, id_of, is_patch_of, with_removals
from domain.rules.faults import Fault, Path
from domain.rules.moves import PLAIN_ROLL
from domain.rules.ruleset import Ruleset
from service.annotations import fields_of
from service.rulesets.coercion import coerced
from service.rulesets.documents import Bare, Document, parse_json, text_of
from service.rulesets.limits import excesses, overlong_lists
from service.rulesets.yaml_documents import parse_yaml
from service.validation import MISSING, MOST_FAULTS, explained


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
        own = coerced(document.root, Ruleset)
        if not isinstance(own, dict):
            detail = "A ruleset is a mapping with an `id`, a `name` and `stats`."
            raise BadRuleset([Fault(path=(), detail=detail)], document, schema=True)
        # How a JSON file tells an editor where the schema is.
        own.pop("$schema", None)
        removes = own.get("extends") and "remove" in own
        self._removals = coerced(own.pop("remove"), Removals) if removes else None
        self.own: dict[str, Any] = own

    @classmethod
    def read(cls, data: bytes, *, is_json: bool) -> "Draft":
        text = text_of(data)
        return cls(parse_json(text) if is_json else parse_yaml(text))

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
        merged = extended(self._less_removals(base), self.own)
        if parent:
            merged["extends"] = f"{parent.id}@{parent.version}"
        self._refuse(overlong_lists(merged), merged)
        try:
            rules = msgspec.convert(merged, Ruleset)
        except msgspec.ValidationError as error:
            faults = explained(merged, Ruleset, error).faults
            schema = parent is None or any(self._is_own(fault, merged) for fault in faults)
            raise BadRuleset(self._located(faults, merged), self.document, schema=schema) from None
        self._refuse(faults_in(rules), merged)
        self._refuse(excesses(rules), merged)
        return rules

    def _less_removals(self, base: dict[str, Any]) -> dict[str, Any]:
        if self._removals is None or not self.extends:
            return base
        try:
            left, faults = with_removals(base, msgspec.convert(self._removals, Removals))
        except msgspec.ValidationError as error:
            found = explained(self._removals, Removals, error).faults
            located = [Fault(path=("remove", *each.path), detail=each.detail) for each in found]
            raise BadRuleset(located, self.document, schema=True) from None
        if faults:
            raise BadRuleset(faults, self.document, schema=False)
        return left

    def _is_own(self, fault: Fault, merged: dict[str, Any]) -> bool:
        """No schema can know what an extension inherits: a missing field, or a list's length."""
        field = fields_of(Ruleset).get(str(fault.path[0])) if len(fault.path) == 1 else None
        own = self.own.get(field.encode_name) if field else None
        if (
            field
            and own
            and isinstance(own, list | dict)
            and isinstance(whole := merged[field.encode_name], type(own))
        ):
            part = (
                dict(islice(whole.items(), len(own)))
                if isinstance(whole, dict)
                else whole[: len(own)]
            )
            with suppress(msgspec.ValidationError):
                msgspec.convert(part, field.type)
                return False
        return fault.detail != MISSING

    def _refuse(self, faults: Iterable[Fault], merged: dict[str, Any]) -> None:
        if first := list(islice(faults, MOST_FAULTS)):
            raise BadRuleset(self._located(first, merged), self.document, schema=False)

    def _located(self, faults: Sequence[Fault], merged: dict[str, Any]) -> list[Fault]:
        located = (Fault(path=self._own_path(f.path, merged), detail=f.detail) for f in faults)
        return [Fault(path=f.path, detail=self._hint(f.path) or f.detail) for f in located]

    def _own_path(self, path: Path, merged: dict[str, Any]) -> Path:
        """A list's inherited entries come first, so its positions differ from the file's."""
        if len(path) < 2 or not isinstance(path[1], int):
            return path
        entries, own = merged[str(path[0])], self.own.get(str(path[0]), [])
        if entries is own:
            return path
        entry = entries[path[1]]
        same = (i for i, each in enumerate(own) if each is entry)
        alike = (i for i, each in enumerate(own) if is_patch_of(each, entry))
        inherited = id_of(entry) or f"inherited-{path[1]}"
        return (path[0], next(chain(same, alike), inherited), *path[2:])

    def _hint(self, path: Path) -> str | None:
        """Better words for slips in writing that the schema's own words would obscure."""
        node: Any = self.own
        for part in path:
            if part not in (range(len(node)) if isinstance(node, list) else _keys(node)):
                return None
            node = node[part]
        if isinstance(node, Bare) and not node:
            return "Unknown field. If a comma split this from a text, put that text in quotes."
        if path[-2:] == ("roll", "stats") and isinstance(node, str):
            return f"Write a list, such as [{node[:60]}], or the word any."
        if path in (("legacies",), ("bonds",)) and not isinstance(node, dict):
            return "Write {} to turn this on with its defaults, or null to turn it off."
        return None


def _keys(node: Any) -> Iterable[Any]:
    return node if isinstance(node, dict) else ()
