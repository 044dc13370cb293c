"""Finding things by id: forgiving about how a rules id is typed, helpful when it is unknown."""

import re
from collections.abc import Iterable
from typing import Protocol, TypeVar
from uuid import UUID

from rapidfuzz import process
from rapidfuzz.distance import OSA

from domain.kernel.codes import Code
from domain.kernel.refusals import Missing, Refusal

_APOSTROPHES = re.compile("['`\u2018\u2019\u02bc]")
_SEPARATORS = re.compile(r"[\s_-]+")
_WORDS = re.compile(r"[^\W_]+")
_MOST_SUGGESTED = 3
_MOST_LISTED = 24
_LONG_WORD = 8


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


def suggestion(typed: str, known: Iterable[str], *, nearest: bool = False) -> str:
    """A sentence that names what `typed` may have meant, or else what there is.

    With `nearest`, what there is comes in order of likeness, and only a few of them.
    """
    candidates = list(known)
    if not candidates:
        return "There are none to choose from."
    if alike := near(typed, candidates):
        return f"Did you mean {' or '.join(alike)}?"
    if nearest:
        closest = process.extract(
            typed[:200], candidates, scorer=OSA.distance, limit=_MOST_SUGGESTED
        )
        return f"The nearest names are {', '.join(each for each, *_ in closest)}."
    more = f", and {len(candidates) - _MOST_LISTED} more" if candidates[_MOST_LISTED:] else ""
    return f"Choose from {', '.join(candidates[:_MOST_LISTED])}{more}."


def near(typed: str, known: Iterable[str]) -> list[str]:
    """The few that have all of its words, or else that are a slip of the fingers away.

    Anything looser finds other words that only look alike: `bless` for `blows`.
    """
    typed, candidates = typed[:200], list(known)
    words = _words(typed)
    if containing := [each for each in candidates if words and words <= _words(each)]:
        return sorted(containing, key=len)[:_MOST_SUGGESTED]
    slips = 1 if len(typed) < _LONG_WORD else 2
    found = process.extract(
        typed, candidates, scorer=OSA.distance, processor=str.casefold, score_cutoff=slips
    )
    return [each for each, distance, _ in found if distance == found[0][1]][:_MOST_SUGGESTED]


def _words(text: str) -> set[str]:
    return set(_WORDS.findall(text.casefold()))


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
