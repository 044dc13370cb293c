"""Going back. A rewind deletes nothing: it appends one `Rewound` to each aggregate it changes."""

from collections.abc import Generator, Sequence
from typing import Any, NamedTuple, Self
from uuid import UUID

from domain.character.state import Character
from domain.history.catalogue import AGGREGATES
from domain.history.timeline import spans_of
from domain.kernel.actors import GMS_ONLY, PUBLIC, Secrecy
from domain.kernel.aggregate import Snapshot
from domain.kernel.event import Rewound, Span
from domain.kernel.values import Request, Seq, Text, Value
from domain.procedures.sessions import lapse_pending
from domain.procedures.unit_of_work import CampaignUnitOfWork

# What describes the whole command is repeated in each of its events only while it is brief.
# Otherwise it is in the first that each reader sees.
_MOST_REPEATED_SPANS = 10
_MOST_REPEATED_TEXT = 100_000
_REASON_IN_BRIEF = 100


class Rewind(Request):
    """A `seq` inside a command means that command's end."""

    to: Seq
    reason: Text | None = None


class LivenessChange(Value):
    """An event that leaves the story or, if `live` afterwards, returns to it."""

    seq: int
    session: int | None
    secrecy: Secrecy
    live: bool


class Reversion(Value):
    """One aggregate's way back: what it is now, and what it was at `seq` `to`."""

    to: int
    now: Snapshot[Any]
    then: Snapshot[Any]
    liveness_changes: tuple[LivenessChange, ...]


class _Extent(NamedTuple):
    """The events that leave the story and return to it, and the sessions that they belong to."""

    undone: tuple[Span, ...]
    restored: tuple[Span, ...]
    sessions: tuple[int, ...]

    @classmethod
    def of(cls, changes: Sequence[LivenessChange]) -> Self:
        return cls(
            spans_of(change.seq for change in changes if not change.live),
            spans_of(change.seq for change in changes if change.live),
            tuple(sorted({change.session for change in changes if change.session is not None})),
        )


def revert(
    work: CampaignUnitOfWork,
    reversions: Sequence[Reversion],
    reason: str | None,
    undoes: UUID | None = None,
) -> None:
    for _ in reverting(work, reversions, reason, undoes):
        pass


def reverting(
    work: CampaignUnitOfWork,
    reversions: Sequence[Reversion],
    reason: str | None,
    undoes: UUID | None = None,
) -> Generator[None, None, None]:
    """`revert`, an aggregate at a time, for a caller that has to give way in between."""
    work.lift_event_limit()
    whole = _Extent.of([change for each in reversions for change in each.liveness_changes])
    is_brief = sum(map(len, whole)) <= _MOST_REPEATED_SPANS
    told: set[Secrecy] = set()
    for each in sorted(reversions, key=lambda each: each.now.first_seq):
        secrecy = _secrecy(each)
        is_first = told.isdisjoint((PUBLIC, secrecy))
        told.add(secrecy)
        extent = whole if is_first or is_brief else _Extent.of(each.liveness_changes)
        event = Rewound(
            to=each.to,
            to_version=each.then.version,
            last_seq=each.then.tip,
            reason=reason if is_first else _repeatable(reason, len(reversions)),
            undoes=undoes,
            undone=extent.undone,
            restored=extent.restored,
            sessions=extent.sessions,
        )
        work.snapshots[each.now.id] = each.now
        aggregate = work.load(AGGREGATES[each.now.kind], each.now.id)
        aggregate.prepare_rewind(each.then)
        work.record(aggregate, event, secrecy)
        yield
    for each in reversions:
        # What waited for an answer then would not have outlasted a session that has ended since.
        character = work.loaded[each.now.id]
        too_late = each.then.state and each.to < work.campaign.state.session_end_seq
        if too_late and isinstance(character, Character):
            lapse_pending(work, character)


def _repeatable(reason: str | None, times: int) -> str | None:
    if reason and len(reason) > max(_REASON_IN_BRIEF, _MOST_REPEATED_TEXT // times):
        return f"{reason[:_REASON_IN_BRIEF]}…"
    return reason


def _secrecy(reversion: Reversion) -> Secrecy:
    """Public if the table sees the aggregate on either side of the jump, and saw it change."""
    kind = AGGREGATES[reversion.now.kind]
    sides = [
        kind.secrecy(snapshot.state)
        for snapshot in (reversion.then, reversion.now)
        if snapshot.state
    ]
    if reversion.now.kind == "character":
        return PUBLIC
    if PUBLIC in sides:  # Though it may be only a secret link or attribute that changes.
        unseen = all(each.secrecy == GMS_ONLY for each in reversion.liveness_changes)
        return GMS_ONLY if unseen else PUBLIC
    return sides[0] if sides else GMS_ONLY
