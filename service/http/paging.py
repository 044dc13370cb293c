"""Lists answer `{items, next}`, and take `limit` and `after`. Those in time order take `order`."""

import operator
from collections.abc import AsyncIterable, AsyncIterator, Callable, Iterable, Sequence
from typing import Annotated, Generic, Literal, TypeVar
from uuid import UUID

from msgspec import Meta

from domain.kernel.lookup import HasUuid
from domain.kernel.values import MAX_SEQ, Request, Value

T = TypeVar("T")
U = TypeVar("U", bound=HasUuid)

_GROUP = 1_000_000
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


def page(numbered: Iterable[tuple[int, T]], paging: Paging) -> Page[T]:
    """From items in ascending order of their cursors."""
    rest = [each for each in numbered if paging.reaches(each[0])]
    return _cut(rest[::-1] if paging.descending else rest, paging.limit)


def page_by_position(items: Iterable[T], paging: Paging) -> Page[T]:
    return page(enumerate(items, start=1), paging)


async def first_page(numbered: AsyncIterable[tuple[int, T]], limit: int) -> Page[T]:
    """From a stream that already begins after the cursor. It is read one item past the page."""
    taken = []
    async for each in numbered:
        taken.append(each)
        if len(taken) > limit:
            break
    return _cut(taken, limit)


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


def _cut(numbered: Sequence[tuple[int, T]], limit: int) -> Page[T]:
    return Page(
        items=tuple(item for _, item in numbered[:limit]),
        next=numbered[limit - 1][0] if len(numbered) > limit else None,
    )


def id_page(items: Iterable[T], paging: IdPaging, id_of: Callable[[T], UUID]) -> IdPage[T]:
    follows = operator.lt if paging.descending else operator.gt
    beyond = (each for each in items if follows(id_of(each), paging.start))
    rest = sorted(beyond, key=id_of, reverse=paging.descending)
    more = len(rest) > paging.limit
    return IdPage(
        items=tuple(rest[: paging.limit]), next=id_of(rest[paging.limit - 1]) if more else None
    )
