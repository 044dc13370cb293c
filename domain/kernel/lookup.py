"""Finding things by id: forgiving about how a rules id is typed, helpful when it is unknown."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from typing import Protocol, TypeVar
from uuid import UUID

from domain.kernel.codes import Code
from domain.kernel.refusals import Missing, Refusal

_APOSTROPHES = re.compile("['`\u2018\u2019\u02bc]")
_SEPARATORS = re.compile(r"[\s_-]+")
_FEW = 12


class HasRuleId(Protocol):
    @property
    def id(self) -> str: ...


class HasUuid(Protocol):
    @property
    def id(self) -> UUID: ...


R = TypeVar("R", bound=HasRuleId)
U = TypeVar("U", bound=HasUuid)


def normalise(typed: str) -> str:
    return _SEPARATORS.sub("-", _APOSTROPHES.sub("", typed).casefold()).strip("-")


def suggestion(typed: str, known: Iterable[str]) -> str:
    """A sentence that names the known ids nearest to `typed`."""
    candidates = list(known)
    if not candidates:
        return "There are none to choose from."
    if near := get_close_matches(typed[:200], candidates):
        return f"Did you mean {' or '.join(near)}?"
    if len(candidates) <= _FEW:
        return f"Choose from {', '.join(candidates)}."
    return f"The nearest are {', '.join(get_close_matches(typed[:200], candidates, cutoff=0))}."


def find_id(typed: str, known: Iterable[str], unknown: Code) -> str:
    candidates = list(known)
    wanted = normalise(typed)
    if wanted in candidates:
        return wanted
    kind = unknown.slug.removeprefix("unknown-")
    raise Refusal(unknown, f"Unknown {kind} '{typed}'. {suggestion(wanted, candidates)}")


def find(typed: str, rules: Iterable[R], unknown: Code) -> R:
    by_id = {rule.id: rule for rule in rules}
    return by_id.get(typed) or by_id[find_id(typed, by_id, unknown)]


def find_uuid(wanted: UUID, things: Iterable[U], kind: str) -> U:
    for thing in things:
        if thing.id == wanted:
            return thing
    raise Missing(kind)


def without(things: Iterable[U], *ids: UUID) -> tuple[U, ...]:
    return tuple(thing for thing in things if thing.id not in ids)


def swapped(things: Iterable[U], new: U) -> tuple[U, ...]:
    return tuple(new if thing.id == new.id else thing for thing in things)
