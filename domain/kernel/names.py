"""Names in place of ids: which fields of a request take one, and what a typed name matches."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Annotated, Literal
from uuid import UUID

import msgspec
from msgspec import Meta

from domain.kernel.codes import Code
from domain.kernel.lookup import near, normalise
from domain.kernel.refusals import Missing, Refusal
from domain.kernel.text import fold
from domain.kernel.values import Seq, Value

NamedKind = Literal["character", "npc", "clock", "thread", "gear", "member"]

ME = "me"
CURRENT = "current"
# The keyword of a field's schema that lists the kinds of thing whose names it takes.
NAMES = "x-names"
# A session has a number in place of an id, and the only name for one is `CURRENT`.
SESSION = "session"

_NOUNS = {"npc": "NPC", "gear": "gear on this sheet"}
_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~\u2010-\u2027]")
_MOST_CANDIDATES = 20
_MOST_ALIKE = 3
_MOST_WORDS = 8
# Shorter words, such as "the", are in too many names to say which was meant.
_TELLING_WORD = 4


def _or_name_of(*kinds: NamedKind) -> Meta:
    return Meta(extra_json_schema={NAMES: list(kinds)})


# A decision is always given the id: a name is looked up before the request reaches it.
CharacterId = Annotated[UUID, _or_name_of("character")]
NpcId = Annotated[UUID, _or_name_of("npc")]
PartyId = Annotated[UUID, _or_name_of("character", "npc")]
ClockId = Annotated[UUID, _or_name_of("clock")]
ThreadId = Annotated[UUID, _or_name_of("thread")]
SubjectId = Annotated[UUID, _or_name_of("character", "npc", "thread", "clock")]
GearId = Annotated[UUID, _or_name_of("gear")]
MemberId = Annotated[UUID, _or_name_of("member")]
SessionNumber = Annotated[Seq, Meta(extra_json_schema={NAMES: [SESSION]})]


class Candidate(Value):
    """Something that a name may have meant."""

    id: UUID
    kind: NamedKind
    name: str


class AmbiguousName(Refusal):
    def __init__(self, typed: str, matches: Sequence[Candidate]) -> None:
        self.candidates = tuple(matches[:_MOST_CANDIDATES])
        listed = [f"{each.name} ({each.kind} {each.id})" for each in self.candidates]
        if unlisted := len(matches) - len(listed):
            listed.append(f"{unlisted} more")
        detail = f"'{typed}' could be {' or '.join(listed)}. Use an id, or rename one."
        super().__init__(Code.AMBIGUOUS_NAME, detail)


class UnknownName(Missing):
    def __init__(self, typed: str, kinds: Sequence[NamedKind], known: Sequence[Candidate]) -> None:
        by_key: dict[str, list[Candidate]] = {}
        for each in known:
            by_key.setdefault(_loosely(each.name), []).append(each)
        alike = [by_key[key] for key in _alike(_loosely(typed), list(by_key))]
        self.candidates = tuple(each for group in alike for each in group)[:_MOST_CANDIDATES]
        hint = f" Did you mean {' or '.join(group[0].name for group in alike)}?" if alike else ""
        super().__init__(noun(kinds), f"None is named '{typed}'.{hint}")


def _alike(typed: str, names: list[str]) -> list[str]:
    """The near names, or else those with a word like one typed: Mill Goose for "the goo"."""
    if found := near(typed, names):
        return found
    words = sorted({w for n in names for w in n.split("-") if len(w) >= _TELLING_WORD or w == n})
    parts = typed.split("-")[:_MOST_WORDS]
    beginnings = tuple(each for each in parts if len(each) >= _TELLING_WORD - 1)
    meant = {word for each in parts for word in near(each, words)}
    meant.update(word for word in words if word.startswith(beginnings))
    shared = {name: len(meant.intersection(name.split("-"))) for name in names}
    return sorted(filter(shared.get, names), key=lambda name: -shared[name])[:_MOST_ALIKE]


def noun(kinds: Iterable[NamedKind]) -> str:
    *others, last = (_NOUNS.get(kind, kind) for kind in kinds)
    return f"{', '.join(others)} or {last}" if others else last


def find_named(typed: str, kinds: Sequence[NamedKind], known: Sequence[Candidate]) -> UUID:
    """`known` must hold only what the caller may see, since both refusals quote from it."""
    if matches := matching(typed, known):
        return only(typed, matches)
    raise UnknownName(typed, kinds, known)


def matching(typed: str, known: Sequence[Candidate]) -> list[Candidate]:
    """Only a whole name does: with "Cultist" gone, a blow must not land on "Cultist 2"."""
    for key in (_closely, _loosely):
        wanted = key(typed)
        if matches := [each for each in known if key(each.name) == wanted]:
            return matches
    return []


def as_id(text: str) -> UUID | None:
    try:
        return msgspec.convert(text, UUID)
    except msgspec.ValidationError:
        return None


def only(typed: str, matches: Sequence[Candidate]) -> UUID:
    if len(matches) > 1:
        raise AmbiguousName(typed, matches)
    return matches[0].id


def namesakes(known: Iterable[Candidate]) -> dict[UUID, Candidate]:
    """For each that nothing typed can tell from another, the first such other."""
    groups: dict[str, list[Candidate]] = {}
    for each in known:
        groups.setdefault(_closely(each.name), []).append(each)
    shared = (group for group in groups.values() if len(group) > 1)
    return {each.id: group[1 if each is group[0] else 0] for group in shared for each in group}


@lru_cache(maxsize=8192)
def _closely(name: str) -> str:
    """As a rules id is read. It comes first, so that Rene and René can each be named."""
    return normalise(unicodedata.normalize("NFKC", name)) or name


@lru_cache(maxsize=8192)
def _loosely(name: str) -> str:
    """Also without accents and punctuation, unless the name is nothing else."""
    plain = fold(name)
    return normalise(_PUNCTUATION.sub(" ", plain)) or plain or name
