"""Grouped commits: commands that arrive during one commit share the next."""

from itertools import compress

from service.metrics import Metrics
from service.store.appending import append
from service.store.database import Database
from service.store.grouping import Grouped
from service.store.writes import Append


class Committer:
    def __init__(self, database: Database, metrics: Metrics) -> None:
        self._metrics = metrics
        self._database = database
        self._grouped = Grouped(self._append)

    async def commit(self, command: Append) -> bool:
        return await self._grouped(command)

    async def finish(self) -> None:
        await self._grouped.finish()

    async def _append(self, batch: list[Append]) -> list[bool]:
        with self._metrics.commits.time():
            outcomes = await append(self._database, batch)
        won = list(compress(batch, outcomes))
        self._metrics.commands.inc(len(won))
        self._metrics.events.inc(sum(len(each.records) for each in won))
        self._metrics.lost_races.inc(len(batch) - len(won))
        return outcomes
