"""What is stored for each event, and the hash chain over those bytes."""

from collections.abc import Iterator, Sequence
from hashlib import sha256
from typing import Any, Generic, Literal, TypeVar
from uuid import UUID

import msgspec
from msgspec.structs import replace

from domain.kernel.actors import Author
from domain.kernel.event import DomainEvent, Kind
from domain.kernel.unit_of_work import CommandWarning, Reliance
from domain.kernel.values import Value

E_co = TypeVar("E_co", covariant=True)

GENESIS = bytes(32)
NO_RULES = msgspec.Raw(b"null")

ResultKind = Literal[
    "sheet", "campaign", "ruleset", "play", "bond", "roll", "session", "scene", "rewind",
    "npc", "clock", "note", "thread", "batch", "retraction", "recap",
]  # fmt: skip


class ResultRef(Value):
    """What a command's receipt shows as its `result`. Only one that is made of steps has any."""

    kind: ResultKind
    key: str = ""
    steps: "tuple[StepRef, ...] | msgspec.UnsetType" = msgspec.UNSET


class StepRef(Value):
    """One command within another. `end` is where the log stood after it."""

    name: str
    result: ResultRef
    end: int


class Header(Value, omit_defaults=True):
    """Stored with the first event of each command."""

    name: str
    as_gm: bool
    relied_on: tuple[Reliance, ...]
    result: ResultRef
    warnings: tuple[CommandWarning, ...] = ()


class Replaced(Value, omit_defaults=True):
    """What an edit overwrote: the old value of each field that it changed, and names for ids.

    It holds nothing that is secret from anyone who may see the edit.
    """

    values: dict[str, Any] = msgspec.field(default_factory=dict)
    names: dict[str, str] = msgspec.field(default_factory=dict)


class Undid(Value, omit_defaults=True):
    """What an undo took back or, if it `redoes`, brought back, as the log then worded it.

    `text` is for anyone who may see the undo, and `gm_text` is set where the GMs may know more.
    """

    text: str | None = None
    gm_text: str | None = None
    redoes: bool = False
    with_later: bool = False


class Entry(DomainEvent[E_co], Generic[E_co], omit_defaults=True):
    """One line of a campaign's log. It holds nothing that a rewind, fork or import changes."""

    type: str
    version: int
    aggregate: Kind
    name: str | None
    command_id: UUID
    command_end: int
    actor: Author
    session: int | None
    interlude: bool
    scene_id: UUID | None
    # The delegate who sent the command for `actor`. Like every default, None is not stored.
    via: Author | None = None
    command: Header | None = None
    # For the event's sentence. The first release stored neither, so they can be worked out too.
    replaced: Replaced | None = None
    undid: Undid | None = None
    # Kept beside the event that adopts a ruleset, so that listing events does not repeat it.
    rules: msgspec.Raw = NO_RULES


AnyEntry = Entry[Any]


def attributed(entry: AnyEntry, header: Header | None) -> AnyEntry:
    """With its actor's `as_gm`, which the first release stored only in the command's `header`."""
    if header is None or entry.actor.as_gm is not msgspec.UNSET:
        return entry
    return replace(entry, actor=replace(entry.actor, as_gm=header.as_gm))


def steps_of(command: Sequence[AnyEntry]) -> Iterator[tuple[StepRef, Sequence[AnyEntry]]]:
    """A whole command's steps, each with its events. Most commands are one step."""
    header, start = command[0].command, command[0].seq
    assert header is not None
    whole = StepRef(name=header.name, result=header.result, end=command[0].command_end)
    done = 0
    for step in header.result.steps or (whole,):
        yield step, command[done : (done := step.end - start + 1)]


# Every key is ASCII and no number is a float, so sorted, compact JSON is exactly RFC 8785.
canonical = msgspec.json.Encoder(order="sorted").encode


def chained(previous_hash: bytes, stored: bytes) -> bytes:
    return sha256(previous_hash + stored).digest()
