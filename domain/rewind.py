"""Going back. A rewind deletes nothing: it appends one `Rewound` to each aggregate it changes."""

from collections.abc import Sequence
from typing import Annotated, Any
from uuid import UUID

from msgspec import Meta
from msgspec.structs import replace

from domain.log.aggregate import Held
from domain.log.catalogue import AGGREGATES
from domain.log.event import GMS_ONLY, PUBLIC, Secrecy
from domain.log.timeline import Rewound, spans_of
from domain.table import Table
from domain.values import Request, Text, Value

MAX_SEQ = 2**53 - 1
Seq = Annotated[int, Meta(ge=1, le=MAX_SEQ)]


class Rewind(Request):
    """A `seq` inside a command means that command's end."""

    to: Seq
    reason: Text | None = None


class Flip(Value):
    """An event that leaves the story or, if `live` afterwards, returns to it."""

    seq: int
    session: int | None
    live: bool


class Return(Value):
    """One aggregate's way back: what it is now, and what it was at `seq` `to`."""

    to: int
    now: Held[Any]
    then: Held[Any]
    flips: tuple[Flip, ...]


def go_back(
    table: Table, returns: Sequence[Return], reason: str | None, undoes: UUID | None = None
) -> None:
    flips = [flip for each in returns for flip in each.flips]
    undone = spans_of(flip.seq for flip in flips if not flip.live)
    restored = spans_of(flip.seq for flip in flips if flip.live)
    sessions = tuple(sorted({flip.session for flip in flips if flip.session is not None}))
    for each in sorted(returns, key=lambda each: each.now.first_seq):
        event = Rewound(
            to=each.to,
            to_version=each.then.version,
            last_seq=each.then.tip,
            reason=reason,
            undoes=undoes,
            undone=undone,
            restored=restored,
            sessions=sessions,
        )
        table.at_start[each.now.id] = each.now
        aggregate = table.wake(AGGREGATES[each.now.kind], each.now.id)
        table.record(aggregate, event, _secrecy(each))
        aggregate.held = replace(aggregate.held, state=each.then.state)


def _secrecy(way_back: Return) -> Secrecy:
    """Public if the table sees the aggregate on either side of the jump."""
    kind = AGGREGATES[way_back.now.kind]
    sides = [kind.secrecy(held.state) for held in (way_back.then, way_back.now) if held.state]
    if PUBLIC in sides or way_back.now.kind == "character":
        return PUBLIC
    return sides[0] if sides else GMS_ONLY
