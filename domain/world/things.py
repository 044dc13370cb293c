"""What NPCs, clocks and notes share: each is added, changed, revealed and removed whole."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar
from uuid import UUID

from msgspec.structs import replace

from domain.log.aggregate import Aggregate
from domain.log.event import GMS_ONLY, PUBLIC, Change, Event, Secrecy
from domain.table import Table
from domain.values import Value, Visibility


class ThingState(Value):
    id: UUID
    visibility: Visibility


S = TypeVar("S", bound=ThingState)


class Thing(Aggregate[S], Generic[S]):
    @classmethod
    def secrecy(cls, state: S) -> Secrecy:
        return PUBLIC if state.visibility == "table" else GMS_ONLY


class Shown(Event[S], Generic[S]):
    """Carries the thing's whole state, so that revealing it shows nothing of its past."""

    def shown(self) -> S:
        raise NotImplementedError

    def fold(self, state: S | None, change: Change[Any]) -> S:
        return self.shown()


class Removed(Event[S], Generic[S]):
    hidden: bool = False

    def fold(self, state: S | None, change: Change[Any]) -> None:
        return None


def show(table: Table, thing: Thing[S], event: Shown[S]) -> None:
    table.record(thing, event, thing.secrecy(event.shown()))


def edit(
    table: Table,
    thing: Thing[S],
    changes: dict[str, Any],
    *,
    changed: Callable[[S], Shown[S]],
    revealed: Callable[[S], Shown[S]],
    removed: type[Removed[S]],
) -> None:
    old, new = thing.state, replace(thing.state, **changes)
    if (old.visibility, new.visibility) == ("table", "gm"):
        # The change itself is secret, so the table has to be told that the thing has gone.
        remove(table, thing, removed(hidden=True))
    if new != old:
        now_public = (old.visibility, new.visibility) == ("gm", "table")
        show(table, thing, revealed(new) if now_public else changed(new))


def remove(table: Table, thing: Thing[S], event: Removed[S]) -> None:
    table.record(thing, event, thing.secrecy(thing.state))
