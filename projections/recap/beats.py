"""A beat is one thing that happened, in words, with a weight that says how much it mattered."""

from collections.abc import Iterable
from enum import IntEnum
from uuid import UUID

from domain.history.envelope import AnyEntry
from domain.kernel.values import Value
from projections.words import closed


class Weight(IntEnum):
    ROUTINE = 0
    AIMED = 5
    HURT = 8
    ARRIVAL = 9
    NOTED = 10
    BLOW = 12
    WON_OVER = 15
    NARRATION = 19
    # From here up, a beat is a turning point.
    SAVE = 20
    REVEAL = 25
    DYING = 35
    BOND = 45
    LEVEL = 50
    CLOCK = 55
    CATASTROPHE = 58
    RESCUE = 60
    VICTORY = 62
    CRITICAL = 70
    RETIREMENT = 85
    RESPAWN = 90
    DEATH = 100


class Beat(Value):
    """`clause` can stand in a headline, `told` in the story, `detail` among the turning points.

    A routine play and a note have no clause. `failed` is None for anything but a play.
    """

    weight: Weight
    subject: str | None
    failed: bool | None
    clause: str
    told: str
    detail: str
    seqs: tuple[int, ...]
    scene_id: UUID | None
    interlude: bool
    characters: frozenset[UUID]

    @property
    def turning(self) -> bool:
        return self.weight >= Weight.SAVE


def beat(
    weight: Weight,
    entries: Iterable[AnyEntry],
    clause: str,
    *,
    told: str = "",
    detail: str = "",
    also: Iterable[UUID] = (),
    failed: bool | None = None,
) -> Beat:
    first, *rest = entries
    involved = (e.originator_id for e in (first, *rest) if e.aggregate == "character")
    return Beat(
        weight=weight,
        subject=first.name,
        failed=failed,
        clause=clause,
        told=closed(told or clause),
        detail=closed(detail or clause),
        seqs=tuple(entry.seq for entry in (first, *rest)),
        scene_id=first.scene_id,
        interlude=first.interlude,
        characters=frozenset((*involved, *also)),
    )


def ranked(beats: Iterable[Beat]) -> list[Beat]:
    """Of two that weigh the same the later leads, since stories build."""
    return sorted(beats, key=lambda each: (-each.weight, -each.seqs[0]))
