"""Batching: calls that arrive during one round trip to the store share the next."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Generic, TypeVar

from service.store.database import Queries, Row, as_json

Q = TypeVar("Q")
A = TypeVar("A")

_LARGEST_BATCH = 256


class Grouped(Generic[Q, A]):
    """No call joins a batch already sent, so each sees all that committed before it was made."""

    def __init__(self, answer_all: Callable[[list[Q]], Awaitable[Sequence[A]]]) -> None:
        self._answer_all = answer_all
        self._waiting: list[tuple[Q, asyncio.Future[A]]] = []
        self._draining: asyncio.Task[None] | None = None

    def __call__(self, question: Q) -> Awaitable[A]:
        answer: asyncio.Future[A] = asyncio.get_running_loop().create_future()
        self._waiting.append((question, answer))
        if self._draining is None or self._draining.done():
            # A task of its own, so that a caller who goes away cannot abort the others' trip.
            self._draining = asyncio.create_task(self._drain())
        return answer

    async def finish(self) -> None:
        if self._draining:
            await self._draining

    async def _drain(self) -> None:
        while batch := self._waiting[:_LARGEST_BATCH]:
            del self._waiting[:_LARGEST_BATCH]
            try:
                answers = await self._answer_all([question for question, _ in batch])
            except Exception as error:
                for _, waiter in batch:
                    if not waiter.cancelled():
                        waiter.set_exception(error)
            else:
                for (_, waiter), answer in zip(batch, answers, strict=True):
                    if not waiter.cancelled():
                        waiter.set_result(answer)


def grouped_lookup(queries: Queries, subqueries: str, **types: str) -> Grouped[Row, Row]:
    """One query for many callers. `subqueries` see each caller's arguments, `types`, as `wanted`.

    Subqueries rather than joins, so that no plan scans a table for the sake of one row.
    """
    wanted = queries.dialect.rows_in("$1", **types)
    sql = f"SELECT {subqueries} FROM ({wanted}) AS wanted ORDER BY place"

    async def fetch(arguments: list[Row]) -> Sequence[Row]:
        return await queries.fetch(sql, as_json(arguments))

    return Grouped(fetch)
