"""Loading one aggregate, and one ruleset, as they were at any `seq`."""

from functools import lru_cache
from typing import Any
from uuid import UUID

import msgspec

from domain.log.aggregate import Held
from domain.log.envelope import AnyEntry
from domain.log.timeline import Rewound
from domain.rules.ruleset import Ruleset
from service.store.log import Log


async def load(log: Log, aggregate_id: UUID, at: int) -> Held[Any] | None:
    """Walks back, jumping at each rewind, until it lands on a snapshot or on the beginning."""
    newest: Held[Any] | None = None
    effective: list[AnyEntry] = []
    while True:
        snapshot = await log.snapshot(aggregate_id, at)
        entries = await log.entries(snapshot.seq if snapshot else 0, at, aggregate=aggregate_id)
        if newest is None and entries:
            start = snapshot or Held(id=aggregate_id, kind=entries[0].aggregate).after(
                entries[0], None
            )
            newest = start.after(entries[-1], None)
        jump = next((e for e in reversed(entries) if isinstance(e.data, Rewound)), None)
        effective[:0] = [entry for entry in entries if jump is None or entry.seq > jump.seq]
        if jump is None:
            break
        at = jump.data.to
    if newest is None:
        return snapshot
    state = snapshot.state if snapshot else None
    for entry in effective:
        state = entry.data.fold(state, entry)
    return msgspec.structs.replace(newest, state=state)


async def load_rules(log: Log, adopted_at: int) -> Ruleset:
    return decode_rules(bytes((await log.entry(adopted_at)).rules))


@lru_cache(maxsize=64)
def decode_rules(stored: bytes) -> Ruleset:
    """Cached by content, so that campaigns playing the same game share one copy."""
    return msgspec.json.decode(stored, type=Ruleset)
