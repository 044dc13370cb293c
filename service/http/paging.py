"""Lists answer `{items, next}`, and take `limit` and `after`. Those in time order take `order`."""

import operator
from collections.abc import AsyncIterable, AsyncIterator, Awaitable, Callable, Iterable, Sequence
from typing import Annotated, Generic, Literal, Self, TypeVar
from uuid import UUID

from msgspec import Meta

from domain.kernel.values import MAX_SEQ, Request, Value
from service.pacing import give_way
from service.queries.room import Room

T = TypeVar("T")
C = TypeVar("C")
K = TypeVar("K")

_GROUP = 1_000_000
_LOOKED_UP_AT_ONCE = 51
_AFTER = "The `next` of the page before."
Limit = Annotated[int, Meta(ge=1, le=1000, description="The most items to return.")]
Order = Annotated[Literal["asc", "desc"], Meta(description="Oldest first, or newest first.")]


class Paging(Request):
    limit: Limit = 100
    after: Annotated[int, Meta(ge=0, le=MAX_SEQ, description=_AFTER)] = 0

    @property
    def descending(self) -> bool:
        return False

    def reaches(self, cursor: int) -> bool:
        """Whether the item with this cursor is still to come."""
        return (cursor < self.after or not self.after) if self.descending else cursor > self.after


class TimePaging(Paging):
    order: Order = "asc"

    @property
    def descending(self) -> bool:
        return self.order == "desc"

    def span(self, last: int) -> tuple[int, int]:
        """Where cursors are `seq`s up to `last`: those still to come are > one and <= the other."""
        if not self.descending:
            return self.after, last
        return 0, min(last, self.after - 1) if self.after else last


class IdPaging(Request):
    """Ids sort by the time that they were made."""

    limit: Limit = 100
    after: Annotated[UUID | None, Meta(description=_AFTER)] = None
    order: Order = "asc"

    @property
    def descending(self) -> bool:
        return self.order == "desc"

    @property
    def start(self) -> UUID:
        return self.after or UUID(int=2**128 - 1 if self.descending else 0)


class Page(Value, Generic[T]):
    """`next` is null on the last page."""

    items: tuple[T, ...]
    next: int | None


class IdPage(Value, Generic[T]):
    """`next` is null on the last page."""

    items: tuple[T, ...]
    next: UUID | None


class _Filling(Generic[C, T]):
    """Takes items until it has `limit` of them, or all the bytes that one answer may have."""

    def __init__(self, limit: int) -> None:
        self.items: list[T] = []
        self.next: C | None = None
        self._limit = limit
        self._room = Room()
        self._last: C | None = None

    def takes(self, cursor: C, item: T) -> bool:
        if len(self.items) == self._limit or not self._room.takes(item):
            self.next = self._last
            return False
        self.items.append(item)
        self._last = cursor
        return True

    def fill(self, numbered: Iterable[tuple[C, T]]) -> Self:
        for cursor, item in numbered:
            if not self.takes(cursor, item):
                break
        return self


def page(numbered: Iterable[tuple[int, T]], paging: Paging) -> Page[T]:
    """From items in ascending order of their cursors."""
    rest = [each for each in numbered if paging.reaches(each[0])]
    filled = _Filling[int, T](paging.limit).fill(reversed(rest) if paging.descending else rest)
    return Page(items=tuple(filled.items), next=filled.next)


def page_by_position(items: Iterable[T], paging: Paging) -> Page[T]:
    return page(enumerate(items, start=1), paging)


async def first_page(numbered: AsyncIterable[tuple[int, T]], limit: int) -> Page[T]:
    """From a stream that already begins after the cursor. It is read one item past the page."""
    filling = _Filling[int, T](limit)
    async for cursor, item in numbered:
        if not filling.takes(cursor, item):
            break
        await give_way()
    return Page(items=tuple(filling.items), next=filling.next)


async def looked_up_page(
    keys: AsyncIterable[tuple[int, K]],
    limit: int,
    look_up: Callable[[list[K]], Awaitable[Iterable[T | None]]],
) -> Page[T]:
    """`first_page`, for items that are read several at a time. `look_up` gives one for each key."""

    async def numbered() -> AsyncIterator[tuple[int, T]]:
        rest, size = aiter(keys), min(limit + 1, _LOOKED_UP_AT_ONCE)
        while some := [key for _ in range(size) if (key := await anext(rest, None))]:
            items = await look_up([key for _, key in some])
            for (cursor, _), item in zip(some, items, strict=True):
                if item is not None:
                    yield cursor, item

    return await first_page(numbered(), limit)


async def grouped_page(groups: AsyncIterable[tuple[int, Sequence[T]]], paging: Paging) -> Page[T]:
    """From items in groups by `seq`, beginning at `resume_seq`. A page may end inside a group.

    The groups come in the order asked for, and the items of each oldest first.
    """

    async def numbered() -> AsyncIterator[tuple[int, T]]:
        async for seq, items in groups:
            group = list(enumerate(items, start=seq * _GROUP + 1))
            for cursor, item in reversed(group) if paging.descending else group:
                if paging.reaches(cursor):
                    yield cursor, item

    return await first_page(numbered(), paging.limit)


def resume_seq(paging: Paging) -> int:
    return paging.after // _GROUP


def id_page(items: Iterable[T], paging: IdPaging, id_of: Callable[[T], UUID]) -> IdPage[T]:
    follows = operator.lt if paging.descending else operator.gt
    beyond = (each for each in items if follows(id_of(each), paging.start))
    rest = sorted(beyond, key=id_of, reverse=paging.descending)
    filled = _Filling[UUID, T](paging.limit).fill((id_of(each), each) for each in rest)
    return IdPage(items=tuple(filled.items), next=filled.next)
