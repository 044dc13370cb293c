"""The `events` table. A log only grows, so reads bounded by a `seq` need no transaction."""

from bisect import bisect_right
from collections.abc import AsyncIterator, Collection, Iterable, Sequence
from contextlib import suppress
from uuid import UUID

from eventsourcing.persistence import MapperDeserialisationError

from domain.history.catalogue import MAPPER
from domain.history.envelope import GENESIS, AnyEntry, chained
from domain.history.timeline import Jump, Retraction
from domain.kernel.event import Retracted, Rewound
from domain.kernel.refusals import Missing
from service.pacing import give_way, paced
from service.store import bulk
from service.store.database import Dialect, Queries, Row, StoreError, fetch_one
from service.store.records import Record
from service.store.tables import campaigns

_REVISIONS = (Rewound.__name__, Retracted.__name__)
_FIRST_CHUNK = 128
# A longer body is fetched by itself, so that no chunk is large whatever the log holds.
_LONGEST_IN_CHUNK = 16 * 1024
_KEYS_PER_READ = 100
_IDS_PER_READ = 1000


class DamagedLog(StoreError):
    """The event at `seq` cannot be read. The last whole command before it ends at `whole_upto`."""

    def __init__(self, campaign_id: UUID, seq: int, whole_upto: int) -> None:
        self.seq = seq
        self.whole_upto = whole_upto
        rest = f"exported or forked at seq {whole_upto}, or erased" if whole_upto else "erased"
        super().__init__(
            f"The log of campaign {campaign_id} is damaged at event {seq}. "
            f"The campaign can be restored from a backup, {rest}."
        )


class Log:
    """Reads one campaign's events."""

    def __init__(self, database: Queries, campaign_id: UUID) -> None:
        self.database = database
        self.campaign_id = campaign_id
        self._revisions: tuple[int, int, list[Jump | Retraction]] | None = None

    def committed(self, seq: int) -> tuple["Log", int]:
        """The part of this log, up to `seq`, that the store and any index of it know."""
        return self, seq

    async def scan(
        self,
        after: int,
        upto: int,
        *,
        aggregate: UUID | None = None,
        types: Collection[str] = (),
        descending: bool = False,
    ) -> AsyncIterator[Record]:
        """Events with `after` < seq <= `upto`. It gives way, so its reader's loop need not."""
        has_no_gaps = not (aggregate or types or descending)
        async for chunk in self._chunks("seq", after, upto, aggregate, types, descending):
            for row in chunk:
                after += 1
                if has_no_gaps and row[0] != after:
                    raise await self.damaged_at(after)
                try:
                    record = Record(MAPPER.read(row[2]), row[2], row[1])
                except MapperDeserialisationError as error:
                    raise await self.damaged_at(row[0]) from error
                yield record
                await give_way()

    async def picked(self, seqs: Sequence[int]) -> AsyncIterator[Record]:
        """The events with these distinct `seq`s, in the order given."""
        sql = self._select("seq", f"campaign_id = $1 AND seq {self.database.dialect.one_of('$2')}")
        for start in range(0, len(seqs), bulk.BATCH_ROWS):
            some = list(seqs[start : start + bulk.BATCH_ROWS])
            rows = {row[0]: row for row in await self.database.fetch(sql, self.campaign_id, some)}
            for seq in some:
                _, hash_, body = rows.get(seq, (seq, b"", b""))
                body = await self._body(seq) if body is None else body
                try:
                    record = Record(MAPPER.read(body), body, hash_)
                except MapperDeserialisationError as error:
                    raise await self.damaged_at(seq) from error
                yield record
                await give_way()

    async def _chunks(
        self,
        columns: str,
        after: int,
        upto: int,
        aggregate: UUID | None = None,
        types: Collection[str] = (),
        descending: bool = False,
    ) -> AsyncIterator[Sequence[Row]]:
        """Rows of `columns`, which begin with seq, and then hash and body."""
        filters = [*types, *([aggregate] if aggregate else [])]
        sql = self._select(columns, _in_range(len(types), bool(aggregate), descending))
        size = _FIRST_CHUNK
        while after < upto:
            rows = await self.database.fetch(sql, self.campaign_id, after, upto, size, *filters)
            batch = bulk.Batch()
            for row in rows:
                batch.add(row if row[-1] is not None else (*row[:-1], await self._body(row[0])))
                if batch.is_full:
                    yield batch.take()
            if rest := batch.take():
                yield rest
            if len(rows) < size:
                return
            after, upto = (after, rows[-1][0] - 1) if descending else (rows[-1][0], upto)
            size = bulk.BATCH_ROWS

    def _select(self, columns: str, where: str) -> str:
        return (
            f"SELECT {columns}, {self._as_bytes('hash')}, "
            f"CASE WHEN length(body) <= {_LONGEST_IN_CHUNK} THEN {self._as_bytes('body')} END "
            f"FROM events WHERE {where}"
        )

    def _as_bytes(self, column: str) -> str:
        """An edit with SQLite's text functions leaves text where there was a blob."""
        return f"CAST({column} AS {self.database.dialect.types['bytes']})"

    async def _body(self, seq: int) -> bytes:
        """Empty if there is no such event."""
        sql = f"SELECT {self._as_bytes('body')} FROM events WHERE campaign_id = $1 AND seq = $2"
        row = await fetch_one(self.database, sql, self.campaign_id, seq)
        return row[0] if row else b""

    async def damaged_at(self, seq: int) -> DamagedLog | Missing:
        """Marks the campaign, and gives what to raise. A log also breaks as it is being erased."""
        if not await campaigns.mark_damaged(self.database, self.campaign_id, seq):
            return Missing("campaign")
        return DamagedLog(self.campaign_id, seq, await self._last_command_end(before=seq))

    async def damaged_by(self, seq: int) -> DamagedLog | Missing:
        """For an event that reads well but makes no sense: the fault may be in an earlier one."""
        await self.require_intact(seq)
        return await self.damaged_at(seq)

    async def _last_command_end(self, before: int) -> int:
        with suppress(MapperDeserialisationError):
            if MAPPER.read(await self._body(before - 1)).command_end == before - 1:
                return before - 1
        return await self.command_start(before - 1) - 1

    async def entries(
        self, after: int, upto: int, *, aggregate: UUID | None = None, types: Collection[str] = ()
    ) -> list[AnyEntry]:
        return [r.entry async for r in self.scan(after, upto, aggregate=aggregate, types=types)]

    async def entry(self, seq: int) -> AnyEntry:
        return (await self.record(seq)).entry

    async def record(self, seq: int) -> Record:
        for record in [each async for each in self.scan(seq - 1, seq)]:
            return record
        raise await self.damaged_at(seq)

    async def jumps(self, after: int, upto: int) -> list[Jump]:
        return [each for each in await self.revisions(after, upto) if isinstance(each, Jump)]

    async def revisions(self, after: int, upto: int) -> list[Jump | Retraction]:
        """The rewinds and retractions in a range. Cached: a read of the past needs all since."""
        if after >= upto:
            return []
        low, high, known = self._revisions or (after, after, [])
        if after < low or upto > high:
            known = [
                *await self._read_revisions(after, low),
                *known,
                *await self._read_revisions(high, upto),
            ]
            self._revisions = min(after, low), max(upto, high), known
        first, last = (bisect_right(known, seq, key=lambda each: each.seq) for seq in (after, upto))
        return known[first:last]

    async def _read_revisions(self, after: int, upto: int) -> list[Jump | Retraction]:
        return [
            Jump.of(entry) if isinstance(entry.data, Rewound) else Retraction.of(entry)
            async for entry, _, _ in self.scan(after, upto, types=_REVISIONS)
        ]

    def rows(self, upto: int) -> AsyncIterator[Sequence[Row]]:
        """The log as it is stored, in batches, undecoded: `Record.lookups`, then hash and body.

        The ids are text, since a damaged one may be no UUID.
        """
        columns = "seq, CAST(aggregate_id AS TEXT), type, thread, CAST(command_id AS TEXT)"
        return self._chunks(columns, 0, upto)

    async def intact_rows(self, upto: int) -> AsyncIterator[Sequence[Row]]:
        """Batches of seq, hash and body, for a copy: each event is there, and has its hash."""
        seq, previous = 0, GENESIS
        async for chunk in self._chunks("seq", 0, upto):
            for _, hash_, body in chunk:
                seq += 1
                if chained(previous, body) != hash_:
                    raise await self.damaged_at(seq)
                previous = hash_
            yield chunk
        if seq < upto:
            raise await self.damaged_at(seq + 1)

    async def require_intact(self, upto: int) -> None:
        async for _ in self.intact_rows(upto):
            pass

    async def correlated(self, keys: Collection[str], upto: int) -> list[AnyEntry]:
        # Filtered and sorted here: with seq in the query, a planner may scan the log by seq.
        sql = (
            "SELECT seq, body FROM events WHERE campaign_id = $1 "
            f"AND thread {self.database.dialect.one_of('$2')}"
        )
        entries, wanted = [], list(dict.fromkeys(keys))
        for start in range(0, len(wanted), _KEYS_PER_READ):
            some = wanted[start : start + _KEYS_PER_READ]
            async for seq, body in paced(await self.database.fetch(sql, self.campaign_id, some)):
                try:
                    entries += [MAPPER.read(body)] if seq <= upto else []
                except MapperDeserialisationError as error:
                    raise await self.damaged_at(seq) from error
        return sorted(entries, key=lambda entry: entry.seq)

    async def command_start(self, seq: int) -> int:
        """The first `seq` of the command that holds this one."""
        sql = (
            "SELECT seq FROM events WHERE campaign_id = $1 AND seq <= $2 "
            # With IS NOT NULL, a planner may read and sort the whole index of commands.
            "AND NOT (command_id IS NULL AND seq > 1) ORDER BY seq DESC LIMIT 1"
        )
        row = await fetch_one(self.database, sql, self.campaign_id, seq)
        return int(row[0]) if row else 1

    async def first_of_command(self, command_id: UUID) -> AnyEntry | None:
        sql = "SELECT seq FROM events WHERE campaign_id = $1 AND command_id = $2"
        row = await fetch_one(self.database, sql, self.campaign_id, command_id)
        return await self.entry(row[0]) if row else None

    async def aggregates_written(self, after: int, upto: int) -> set[UUID]:
        # DISTINCT would have SQLite walk the campaign's whole index of aggregates.
        sql = "SELECT aggregate_id FROM events WHERE campaign_id = $1 AND seq > $2 AND seq <= $3"
        written: set[UUID] = set()
        for start in range(after, upto, _IDS_PER_READ):
            end = min(upto, start + _IDS_PER_READ)
            written.update(
                r[0] for r in await self.database.fetch(sql, self.campaign_id, start, end)
            )
        return written

    async def readable_jumps(self, upto: int) -> list[Jump]:
        """For a pass over a log that may be damaged, which will come to any bad event itself."""
        jumps = []
        async for chunk in self._chunks("seq", 0, upto, types=[Rewound.__name__]):
            async for _, _, body in paced(chunk):
                with suppress(MapperDeserialisationError):
                    if isinstance((entry := MAPPER.read(body)).data, Rewound):
                        jumps.append(Jump.of(entry))
        return jumps

    async def first_beyond_head(self, after: int) -> int | None:
        """The `seq` of a stray event. The head is read afresh, since play may have moved it."""
        sql = (
            "SELECT e.seq FROM events e JOIN campaigns c ON c.id = e.campaign_id "
            "WHERE c.id = $1 AND e.seq > $2 AND e.seq > c.head ORDER BY e.seq LIMIT 1"
        )
        row = await fetch_one(self.database, sql, self.campaign_id, after)
        return row[0] if row else None


def _in_range(types: int, of_aggregate: bool, descending: bool) -> str:
    """The first $4 events with $2 < seq <= $3. Any types follow from $5, and then any aggregate."""
    where = "campaign_id = $1 AND seq > $2 AND seq <= $3"
    where += f" AND aggregate_id = ${5 + types}" if of_aggregate else ""
    first = f"ORDER BY seq {'DESC' if descending else 'ASC'} LIMIT $4"
    marks = [f"${5 + n}" for n in range(types)]
    if not marks:
        return f"{where} {first}"
    if of_aggregate or types == 1:
        return f"{where} AND type IN ({', '.join(marks)}) {first}"
    # The index gives only one type in order. Asked for several, a planner walks the whole log.
    each = " UNION ALL ".join(
        f"SELECT seq FROM (SELECT seq FROM events WHERE {where} AND type = {mark} {first}) AS one"
        for mark in marks
    )
    return f"campaign_id = $1 AND seq IN (SELECT seq FROM ({each}) AS merged {first}) {first}"


def to_row(campaign_id: UUID, record: Record) -> Row:
    return campaign_id, *record.lookups, record.hash, record.body


async def insert(queries: Queries, rows: Iterable[Row]) -> None:
    await queries.execute_many("INSERT INTO events VALUES ($1, $2, $3, $4, $5, $6, $7, $8)", rows)


def insert_clause(dialect: Dialect, parameter: str) -> str:
    """`insert` within the one-statement commit, for the campaigns in `won`."""
    given = dialect.rows_in(
        parameter, id="uuid", seq="bigint", aggregate="uuid", type="text", thread="text",
        command="uuid", hash="bytes", body="bytes",
    )  # fmt: skip
    return (
        "INSERT INTO events SELECT id, seq, aggregate, type, thread, command, hash, body "
        f"FROM ({given}) AS sent JOIN won USING (id)"
    )


async def insert_batch(queries: Queries, rows: Sequence[Row]) -> None:
    await queries.load("events", rows)


async def copy(queries: Queries, source: UUID, target: UUID, first: int, last: int) -> None:
    await queries.execute(
        "INSERT INTO events SELECT $1, seq, aggregate_id, type, thread, command_id, hash, body "
        "FROM events WHERE campaign_id = $2 AND seq BETWEEN $3 AND $4",
        *(target, source, first, last),
    )


async def delete_some(queries: Queries, campaign_id: UUID) -> bool:
    return await bulk.delete_batch(queries, "events", "seq", "campaign_id = $1", campaign_id)
