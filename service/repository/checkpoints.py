"""Where reports keep what they have worked out: in the store, and the latest of it in memory.

Reads make checkpoints, and commands know nothing of them. Each is a function of a part of the log
that never changes, so processes need not agree on who writes one, and to lose one costs only time.
"""

import asyncio
from time import monotonic
from typing import Any
from weakref import ref

from cachetools import LRUCache

from service.locks import KeyedLocks
from service.store.bulk import BATCH_BYTES, BulkWriter
from service.store.database import Database, StoreUnavailable
from service.store.tables import campaigns, checkpoints
from service.store.tables.checkpoints import Checkpoint
from service.store.tables.events import Log

_MEMORY_BYTES = 32 * 1024 * 1024
_OVERHEAD_BYTES = 1024
# Or a report would wait for a locked store again at each checkpoint.
_SECONDS_AFTER_A_FAILURE = 60


class Checkpoints:
    def __init__(self, database: Database) -> None:
        self._writer = BulkWriter(database)
        self._writes_from = 0.0
        self._locks = KeyedLocks()
        # By `Log` and not by id: a campaign that is restored from a backup gets a new one.
        self._memory: LRUCache[tuple[ref[Log], str], tuple[Any, int]] = LRUCache(
            _MEMORY_BYTES, lambda kept: kept[1]
        )

    def turn(self, log: Log, name: str) -> asyncio.Lock:
        """So that readers who come together do the work once."""
        return self._locks[log, name]

    def recall(self, log: Log, name: str) -> Any:
        return self._memory.get((ref(log), name), (None, 0))[0]

    def remember(self, log: Log, name: str, value: object, size: int) -> None:
        self._memory[ref(log), name] = value, min(size + _OVERHEAD_BYTES, _MEMORY_BYTES // 2)

    async def save(self, log: Log, name: str, checkpoint: Checkpoint, *, replace: bool) -> None:
        """A report is still answered from a store that cannot be written to."""
        row = checkpoints.to_row(log.campaign_id, name, checkpoint)
        if len(row[-1]) > BATCH_BYTES or monotonic() < self._writes_from:
            return
        try:
            async with self._writer.transaction() as transaction:
                # An erasure that has begun would miss this row.
                if await campaigns.head(transaction, log.campaign_id, lock=True) is not None:
                    await checkpoints.insert(transaction, row, replace=replace)
        except StoreUnavailable:
            self._writes_from = monotonic() + _SECONDS_AFTER_A_FAILURE
