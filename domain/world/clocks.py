"""Countdown clocks."""

from typing import Annotated
from uuid import UUID

from msgspec import UNSET, Meta, UnsetType
from msgspec.structs import replace

from domain.kernel.actors import GMS_ONLY
from domain.kernel.codes import Code
from domain.kernel.refusals import Refusal
from domain.kernel.unit_of_work import UnitOfWork
from domain.kernel.values import Name, Request, Visibility, given, given_fields
from domain.rules.attribute_values import Bounds, Operation
from domain.rules.ruleset import Ruleset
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


def add_clock(work: UnitOfWork[Ruleset], request: AddClock) -> UUID:
    _require_fit(request.filled, request.segments)
    clock = work.load(Clock, work.chance.new_id())
    things.show(work, clock, AddedClock(clock=ClockState(id=clock.id, **given_fields(request))))
    return clock.id


def edit_clock(work: UnitOfWork[Ruleset], clock: Clock, request: EditClock) -> None:
    old = clock.state
    _require_fit(given(request.filled, old.filled), given(request.segments, old.segments))
    things.edit(
        work,
        clock,
        given_fields(request),
        changed=lambda state: ChangedClock(clock=state),
        revealed=lambda state: RevealedClock(clock=state),
        removed=RemovedClock,
    )


def change_clock(work: UnitOfWork[Ruleset], clock: Clock, operation: Operation) -> None:
    state, secret = clock.state, clock.state.visibility == "gm"
    filled = operation.on_number(
        work, None if secret else state.name, state.filled, Bounds(min=0, max=state.segments)
    )
    if filled != state.filled:
        work.record(
            clock, ChangedClock(clock=replace(state, filled=filled)), GMS_ONLY if secret else None
        )


def remove_clock(work: UnitOfWork[Ruleset], clock: Clock) -> None:
    things.remove(work, clock, RemovedClock())


def _require_fit(filled: int, segments: int) -> None:
    if filled > segments:
        raise Refusal(Code.CLOCK_OVERFULL, f"A clock of {segments} cannot have {filled} filled.")
