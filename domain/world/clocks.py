"""Countdown clocks."""

from typing import Annotated
from uuid import UUID

from msgspec import UNSET, Meta, UnsetType

from domain.refusals import Refusal
from domain.table import Table
from domain.values import Name, Request, Visibility, given, given_fields
from domain.world import things

Segments = Annotated[int, Meta(ge=1, le=100)]
Filled = Annotated[int, Meta(ge=0, le=100)]


class ClockState(things.ThingState):
    name: str
    segments: int
    filled: int


class Clock(things.Thing[ClockState]):
    KIND = "clock"

    @classmethod
    def label(cls, state: ClockState) -> str:
        return state.name


class ClockShown(things.Shown[ClockState]):
    clock: ClockState

    def shown(self) -> ClockState:
        return self.clock


class AddedClock(ClockShown):
    """A clock started."""


class ChangedClock(ClockShown):
    """A clock, as it now is."""


class RevealedClock(ClockShown):
    """A secret clock is now known to the table, as it is at this point."""


class RemovedClock(things.Removed[ClockState]):
    """A clock was put away or, if `hidden`, became a secret."""


class AddClock(Request):
    name: Name
    segments: Segments
    filled: Filled = 0
    visibility: Visibility = "table"


class EditClock(Request):
    name: Name | UnsetType = UNSET
    segments: Segments | UnsetType = UNSET
    filled: Filled | UnsetType = UNSET
    visibility: Visibility | UnsetType = UNSET


def add_clock(table: Table, request: AddClock) -> UUID:
    _require_fit(request.filled, request.segments)
    clock = table.wake(Clock, table.chance.new_id())
    things.show(table, clock, AddedClock(clock=ClockState(id=clock.id, **given_fields(request))))
    return clock.id


def edit_clock(table: Table, clock: Clock, request: EditClock) -> None:
    old = clock.state
    _require_fit(given(request.filled, old.filled), given(request.segments, old.segments))
    things.edit(
        table,
        clock,
        given_fields(request),
        changed=lambda state: ChangedClock(clock=state),
        revealed=lambda state: RevealedClock(clock=state),
        removed=RemovedClock,
    )


def remove_clock(table: Table, clock: Clock) -> None:
    things.remove(table, clock, RemovedClock())


def _require_fit(filled: int, segments: int) -> None:
    if filled > segments:
        raise Refusal("clock-overfull", f"A clock of {segments} cannot have {filled} filled.")
