"""What NPCs, clocks, notes and threads share: each is added, changed and revealed whole."""

from collections.abc import Callable
from typing import Any, Generic, Self, TypeVar
from uuid import UUID

from msgspec.structs import replace

from domain.kernel.actors import GMS_ONLY, PUBLIC, Secrecy
from domain.kernel.aggregate import Aggregate
from domain.kernel.event import DomainEvent, Event
from domain.kernel.unit_of_work import UnitOfWork
from domain.kernel.values import Value, Visibility
from domain.rules.ruleset import Ruleset


class ThingState(Value):
    id: UUID
    visibility: Visibility

    def public(self) -> Self:
        """Without the parts that only the GMs see."""
        return self


S = TypeVar("S", bound=ThingState)


class Thing(Aggregate[S], Generic[S]):
    @classmethod
    def secrecy(cls, state: S) -> Secrecy:
        return PUBLIC if state.visibility == "table" else GMS_ONLY


class Shown(Event[S], Generic[S]):
    """Carries the thing's whole state, so that revealing it shows nothing of its past."""

    def shown(self) -> S:
        raise NotImplementedError

    def next_state(self, state: S | None, change: DomainEvent[Any]) -> S:
        return self.shown()


class Removed(Event[S], Generic[S]):
    hidden: bool = False

    def next_state(self, state: S | None, change: DomainEvent[Any]) -> None:
        return None


def show(work: UnitOfWork[Ruleset], thing: Thing[S], event: Shown[S]) -> None:
    work.record(thing, event, thing.secrecy(event.shown()))


def edit(
    work: UnitOfWork[Ruleset],
    thing: Thing[S],
    changes: dict[str, Any],
    *,
    changed: Callable[[S], Shown[S]],
    revealed: Callable[[S], Shown[S]],
    removed: type[Removed[S]],
    old: S | None = None,
) -> None:
    """`old` is the thing as readers now see it, where that is not just its state."""
    old = old or thing.state
    new = replace(old, **changes)
    if (old.visibility, new.visibility) == ("table", "gm"):
        # The change itself is secret, so the table has to be told that the thing has gone.
        remove(work, thing, removed(hidden=True))
    if new == old:
        return
    if new.public() == old.public():
        work.record(thing, changed(new), GMS_ONLY)
    else:
        now_public = (old.visibility, new.visibility) == ("gm", "table")
        show(work, thing, revealed(new) if now_public else changed(new))


def remove(work: UnitOfWork[Ruleset], thing: Thing[S], event: Removed[S]) -> None:
    work.record(thing, event, thing.secrecy(thing.state))
