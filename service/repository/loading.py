"""Loading one aggregate, and one ruleset, as they were at any `seq`."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from typing import Any
from uuid import UUID

import msgspec
from eventsourcing.domain import OriginatorIDError, OriginatorVersionError

from domain.campaign.attributes import attribute_aggregate_ids
from domain.history.envelope import AnyEntry
from domain.history.replay import Replay, aggregate_before
from domain.kernel.aggregate import Snapshot
from domain.kernel.event import Rewound
from domain.rules.ruleset import Ruleset
from service.store.tables import snapshots
from service.store.tables.events import Log

# What folding raises at an event that reads well, but does not follow from those before it.
FOLD_ERRORS = (LookupError, ValueError, OriginatorIDError, OriginatorVersionError)


async def load(log: Log, aggregate_id: UUID, at: int) -> Snapshot[Any] | None:
    """The last stored snapshot, with the events since folded in."""
    _, stored = log.committed(at)
    snapshot = await snapshots.latest(log.database, log.campaign_id, aggregate_id, stored)
    tail = await log.entries(snapshot.seq if snapshot else 0, at, aggregate=aggregate_id)
    if _goes_back(tail):
        return await _replayed(log, aggregate_id, at)
    return await _folded(log, snapshot, tail) if tail else snapshot


async def caught_up(
    log: Log, known: Mapping[UUID, Snapshot[Any]], since: Sequence[AnyEntry]
) -> dict[UUID, Snapshot[Any] | None]:
    """The characters that these events create, and the `known` aggregates that they change."""
    tails = defaultdict[UUID, list[AnyEntry]](list)
    for entry in since:
        if entry.originator_id in known or entry.aggregate == "character":
            tails[entry.originator_id].append(entry)
    return {
        each: await (
            load(log, each, tail[-1].seq)
            if _goes_back(tail)
            else _folded(log, known.get(each), tail)
        )
        for each, tail in tails.items()
    }


def _goes_back(entries: Sequence[AnyEntry]) -> bool:
    return any(isinstance(entry.data, Rewound) for entry in entries)


async def _folded(
    log: Log, snapshot: Snapshot[Any] | None, tail: Sequence[AnyEntry]
) -> Snapshot[Any]:
    aggregate = aggregate_before(tail[0], snapshot)
    for entry in tail:
        try:
            entry.mutate(aggregate)
        except FOLD_ERRORS as error:
            raise await log.damaged_by(entry.seq) from error
    return aggregate.snapshot()


async def _replayed(log: Log, aggregate_id: UUID, at: int) -> Snapshot[Any]:
    """Each rewind stores a snapshot, so this runs only while those are missing, as in a rebuild."""
    replay = await replay_for(log, aggregate_id, at)
    async for record in log.scan(0, at, aggregate=aggregate_id):
        try:
            replay.fold(record.entry)
        except FOLD_ERRORS as error:
            raise await log.damaged_by(record.entry.seq) from error
    return replay.aggregates[aggregate_id].snapshot()


async def replay_for(log: Log, aggregate_id: UUID, upto: int) -> Replay:
    """Ready to fold one aggregate's events, from its first."""
    return Replay(jump for jump in await log.jumps(0, upto) if jump.aggregate == aggregate_id)


async def load_rules(log: Log, adopted_at: int) -> Ruleset:
    try:
        return decode_rules(bytes((await log.entry(adopted_at)).rules))
    except msgspec.DecodeError as error:
        raise await log.damaged_at(adopted_at) from error


@lru_cache(maxsize=64)
def decode_rules(stored: bytes) -> Ruleset:
    """Cached by content, so that campaigns playing the same game share one copy."""
    return msgspec.json.decode(stored, type=Ruleset)


async def load_campaign_attributes(
    log: Log, rules: Ruleset, at: int, known: Collection[UUID]
) -> dict[UUID, Snapshot[Any]]:
    """Those that are not `known`. One never set is blank, which spares reads a look for it."""
    return {
        each: (at and await load(log, each, at)) or Snapshot(id=each, kind="attribute")
        for each in attribute_aggregate_ids(rules)
        if each not in known
    }
