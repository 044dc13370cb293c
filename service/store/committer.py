"""Grouped commits: commands that arrive during one commit share the next."""

import asyncio
from itertools import compress

from service.metrics import Metrics
from service.store.appending import append
from service.store.database import Database
from service.store.writes import Append

_LARGEST_BATCH = 256


class Committer:
    def __init__(self, database: Database, metrics: Metrics) -> None:
        self._metrics = metrics
        self._database = database
        self._waiting: list[tuple[Append, asyncio.Future[bool]]] = []
        self._draining: asyncio.Task[None] | None = None

    async def commit(self, command: Append) -> bool:
        outcome: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self._waiting.append((command, outcome))
        if self._draining is None or self._draining.done():
            # A task of its own, so that a caller who goes away cannot abort the others' commit.
            self._draining = asyncio.create_task(self._drain())
        return await outcome

    async def finish(self) -> None:
        if self._draining:
            await self._draining

    async def _drain(self) -> None:
        while batch := self._waiting[:_LARGEST_BATCH]:
            del self._waiting[:_LARGEST_BATCH]
            try:
                outcomes = await self._append([command for command, _ in batch])
            except Exception as error:
                for _, waiter in batch:
                    if not waiter.cancelled():
                        waiter.set_exception(error)
            else:
                for (_, waiter), committed in zip(batch, outcomes, strict=True):
                    if not waiter.cancelled():
                        waiter.set_result(committed)

    async def _append(self, batch: list[Append]) -> list[bool]:
        with self._metrics.commits.time():
            outcomes = await append(self._database, batch)
        won = list(compress(batch, outcomes))
        self._metrics.commands.inc(len(won))
        self._metrics.events.inc(sum(len(each.records) for each in won))
        self._metrics.lost_races.inc(len(batch) - len(won))
        return outcomes
