"""What is stored for each event, and the hash chain over those bytes."""

from hashlib import sha256
from typing import Any, Generic, Literal, TypeVar
from uuid import UUID

import msgspec

from domain.kernel.actors import Author
from domain.kernel.event import DomainEvent, Kind
from domain.kernel.unit_of_work import CommandWarning, Reliance
from domain.kernel.values import Value

E_co = TypeVar("E_co", covariant=True)

GENESIS = bytes(32)
NO_RULES = msgspec.Raw(b"null")

ResultKind = Literal[
    "sheet", "campaign", "ruleset", "play", "bond", "roll", "session", "scene", "rewind",
    "npc", "clock", "note", "thread",
]  # fmt: skip


class ResultRef(Value):
    """What a command's receipt shows as its `result`."""

    kind: ResultKind
    key: str = ""


class Header(Value, omit_defaults=True):
    """Stored with the first event of each command."""

    name: str
    as_gm: bool
    relied_on: tuple[Reliance, ...]
    result: ResultRef
    warnings: tuple[CommandWarning, ...] = ()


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
    # Kept beside the event that adopts a ruleset, so that listing events does not repeat it.
    rules: msgspec.Raw = NO_RULES


AnyEntry = Entry[Any]

# Every key is ASCII and no number is a float, so sorted, compact JSON is exactly RFC 8785.
canonical = msgspec.json.Encoder(order="sorted").encode


def chained(previous_hash: bytes, stored: bytes) -> bytes:
    return sha256(previous_hash + stored).digest()
