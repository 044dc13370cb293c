"""Verifying a log: its hash chain, and its sheets, snapshots and checkpoints against a replay."""

from collections.abc import Mapping
from functools import partial
from typing import IO, Any
from uuid import UUID

from domain.campaign.setup import AdoptedRuleset
from domain.history.validation import InvalidEvent, LogValidator
from domain.kernel.aggregate import Aggregate, Snapshot
from domain.kernel.refusals import Missing
from domain.kernel.values import Value
from domain.rules.ruleset import Ruleset
from service.pacing import computed, paced
from service.queries.checking import wrong_checkpoints
from service.repository.rebuilding import Progress, rendered_sheets
from service.store.database import Queries, Row
from service.store.records import encode
from service.store.tables import campaigns, sheets, snapshots
from service.store.tables.events import Log
from service.transfer.chain import BrokenChain, Chain
from service.transfer.export_validation import ExportValidator
from service.transfer.format import BadExport, ExportFile

_MAX_PROBLEMS = 100
_HOW_TO_FIX = "`scribe rebuild` mends it."


class Flaw(Value):
    """`seq` is the event at fault or, for a stored sheet, the last event of its character."""

    seq: int | None
    detail: str
    character_id: UUID | None = None


class Verification(Value):
    """`events` and `head_hash` are as far as the chain holds. Nothing after a break is checked."""

    ok: bool
    events: int
    head_hash: str
    noted_seq: int | None
    problems: tuple[Flaw, ...]


def _verification(chain: Chain, flaws: list[Flaw], noted: bytes | None) -> Verification:
    if noted and chain.noted_seq is None:
        detail = "No event has the noted hash: the log was rewritten or cut short, or is another's."
        flaws.append(Flaw(seq=None, detail=detail))
    return Verification(
        ok=not flaws,
        events=chain.seq,
        head_hash=chain.hash.hex(),
        noted_seq=chain.noted_seq,
        problems=tuple(flaws[:_MAX_PROBLEMS]),
    )


async def verify_export(
    file: IO[bytes], noted: bytes | None, advance: Progress = int
) -> Verification:
    chain, flaws = Chain(), []
    try:
        validator = ExportValidator(ExportFile(file), noted)
        chain = validator.chain
        async for record, _ in validator.records():
            advance(len(record.body))
    except BadExport as fault:
        flaws.append(Flaw(seq=fault.seq, detail=str(fault)))
    return _verification(chain, flaws, noted)


async def verify_stored(
    database: Queries, campaign_id: UUID, noted: bytes | None, advance: Progress = int
) -> Verification:
    """Marks the campaign as damaged if its log is, and takes the mark off if it is not."""
    stored = await sheets.with_head(database, campaign_id)
    if stored is None:
        raise Missing("campaign")
    head, head_hash, stored_sheets = stored
    log = Log(database, campaign_id)
    chain, validator = Chain(noted), LogValidator(await log.readable_jumps(head))
    flaws: list[Flaw] = []
    try:
        async for chunk in log.rows(head):
            first, last = chunk[0][0], chunk[-1][0]
            unmatched = await snapshots.bodies_between(database, campaign_id, first, last)
            async for row in paced(chunk):
                aggregate = await _follow(chain, validator, row)
                place = aggregate.id, aggregate.seq
                if place in unmatched and _as_bytes(unmatched[place]) == encode(
                    aggregate.snapshot()
                ):
                    del unmatched[place]
            flaws += (
                Flaw(seq=seq, detail=f"A snapshot differs from the replay. {_HOW_TO_FIX}")
                for _, seq in unmatched
            )
            advance(len(chunk))
        await _check_end(log, chain, head, head_hash)
        flaws += await _sheet_flaws(validator.replay.snapshots(), validator.finish(), stored_sheets)
        # These are made again through the snapshots, so a flaw in one of those would mislead.
        flaws = flaws or await _checkpoint_flaws(database, campaign_id, head)
    except BrokenChain as fault:
        flaws.insert(0, await _damage(log, fault.seq, fault.detail))
    except InvalidEvent as fault:
        flaws.insert(0, await _damage(log, chain.seq, f"Event {chain.seq} {fault}."))
    else:
        await campaigns.mark_whole(database, campaign_id)
    return _verification(chain, flaws, noted)


async def _damage(log: Log, seq: int, detail: str) -> Flaw:
    if not await campaigns.mark_damaged(log.database, log.campaign_id, seq):
        raise Missing("campaign")  # It was erased from under the verification.
    return Flaw(seq=seq, detail=detail)


async def _follow(chain: Chain, validator: LogValidator, row: Row) -> Aggregate[Any]:
    if row[0] != chain.seq + 1:
        raise BrokenChain(chain.seq + 1, f"Event {chain.seq + 1} is missing.")
    record = chain.follow(row[-1], row[-2])
    seq, aggregate, type_, key, command = record.lookups
    if (seq, str(aggregate), type_, key, command and str(command)) != tuple(row[:-2]):
        raise BrokenChain(chain.seq, f"Event {chain.seq} is filed under other keys than its own.")
    if isinstance(record.entry.data, AdoptedRuleset):
        return await computed(partial(validator.read, record.entry))
    return validator.read(record.entry)


def _as_bytes(stored: bytes | str) -> bytes:
    """An edit with SQLite's text functions leaves text where there was a blob."""
    return stored.encode() if isinstance(stored, str) else stored


async def _check_end(log: Log, chain: Chain, head: int, head_hash: bytes) -> None:
    if chain.seq < head:
        raise BrokenChain(chain.seq + 1, f"Event {chain.seq + 1} is missing.")
    if chain.hash != head_hash:
        raise BrokenChain(head, "The campaign's head hash is not its last event's.")
    if (stray := await log.first_beyond_head(head)) is not None:
        raise BrokenChain(stray, f"Event {stray} lies beyond the campaign's head.")


async def _sheet_flaws(
    aggregates: Mapping[UUID, Snapshot[Any]], rules: Ruleset, stored: Mapping[UUID, bytes]
) -> list[Flaw]:
    replayed, flaws = {who: body async for who, body in rendered_sheets(aggregates, rules)}, []
    for each in {**replayed, **stored}:
        if _as_bytes(stored.get(each, b"")) != replayed.get(each):
            snapshot = aggregates.get(each)
            whose = (
                f"of {snapshot.state.name}"
                if snapshot and each in replayed and snapshot.state
                else each
            )
            detail = f"The stored sheet {whose} differs from the replay. {_HOW_TO_FIX}"
            flaws.append(
                Flaw(seq=snapshot.seq if snapshot else None, detail=detail, character_id=each)
            )
    return flaws


async def _checkpoint_flaws(database: Queries, campaign_id: UUID, head: int) -> list[Flaw]:
    return [
        Flaw(seq=seq, detail=f"A checkpoint of '{name}' differs from the replay. {_HOW_TO_FIX}")
        async for name, seq in wrong_checkpoints(database, campaign_id, head)
    ]
