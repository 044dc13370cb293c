"""Going back. A rewind deletes nothing: it appends one `Rewound` to each aggregate it changes."""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

from domain.character.state import Character
from domain.history.catalogue import AGGREGATES
from domain.history.timeline import spans_of
from domain.kernel.actors import GMS_ONLY, PUBLIC, Secrecy
from domain.kernel.aggregate import Snapshot
from domain.kernel.event import Rewound
from domain.kernel.values import Request, Seq, Text, Value
from domain.procedures.sessions import lapse_pending
from domain.procedures.unit_of_work import CampaignUnitOfWork


class Rewind(Request):
    """A `seq` inside a command means that command's end."""

    to: Seq
    reason: Text | None = None


class LivenessChange(Value):
    """An event that leaves the story or, if `live` afterwards, returns to it."""

    seq: int
    session: int | None
    live: bool


class Reversion(Value):
    """One aggregate's way back: what it is now, and what it was at `seq` `to`."""

    to: int
    now: Snapshot[Any]
    then: Snapshot[Any]
    liveness_changes: tuple[LivenessChange, ...]


def revert(
    work: CampaignUnitOfWork,
    reversions: Sequence[Reversion],
    reason: str | None,
    undoes: UUID | None = None,
) -> None:
    liveness_changes = [change for each in reversions for change in each.liveness_changes]
    undone = spans_of(change.seq for change in liveness_changes if not change.live)
    restored = spans_of(change.seq for change in liveness_changes if change.live)
    sessions = tuple(
        sorted({change.session for change in liveness_changes if change.session is not None})
    )
    for each in sorted(reversions, key=lambda each: each.now.first_seq):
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
        work.snapshots[each.now.id] = each.now
        aggregate = work.load(AGGREGATES[each.now.kind], each.now.id)
        aggregate.prepare_rewind(each.then)
        work.record(aggregate, event, _secrecy(each))
    for each in reversions:
        # What waited for an answer then would not have outlasted a session that has ended since.
        character = work.loaded[each.now.id]
        too_late = each.then.state and each.to < work.campaign.state.session_end_seq
        if too_late and isinstance(character, Character):
            lapse_pending(work, character)


def _secrecy(reversion: Reversion) -> Secrecy:
    """Public if the table sees the aggregate on either side of the jump."""
    kind = AGGREGATES[reversion.now.kind]
    sides = [
        kind.secrecy(snapshot.state)
        for snapshot in (reversion.then, reversion.now)
        if snapshot.state
    ]
    if PUBLIC in sides or reversion.now.kind == "character":
        return PUBLIC
    return sides[0] if sides else GMS_ONLY
