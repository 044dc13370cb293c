"""A log read a command at a time."""

from collections.abc import AsyncIterator, Sequence

from domain.history.envelope import AnyEntry
from service.store.tables.events import Log


async def commands_between(
    log: Log, after: int, upto: int, *, descending: bool
) -> AsyncIterator[list[AnyEntry]]:
    """The events of each command that ends within `after` < seq <= `upto`."""
    if after >= upto:
        return
    start = await log.command_start(after + 1) - 1 if after else 0
    entries: list[AnyEntry] = []
    async for entry, _, _ in log.scan(start, upto, descending=descending):
        if entry.command_end > upto:
            continue
        entries.append(entry)
        if entry.command if descending else entry.seq == entry.command_end:
            yield entries[::-1] if descending else entries
            entries = []


async def commands_begun_by(log: Log, firsts: Sequence[AnyEntry]) -> AsyncIterator[list[AnyEntry]]:
    """The events of each of these commands, from its first."""
    rests = [range(each.seq + 1, each.command_end + 1) for each in firsts]
    records = log.picked([seq for rest in rests for seq in rest])
    for first, rest in zip(firsts, rests, strict=True):
        yield [first, *[(await anext(records)).entry for _ in rest]]
