"""The `events` table. A log only grows, so reads bounded by a `seq` need no transaction."""

from bisect import bisect_right
from collections.abc import AsyncIterator, Collection, Iterable, Sequence
from typing import Any
from uuid import UUID

from domain.history.envelope import AnyEntry
from domain.history.timeline import Jump
from domain.kernel.event import Rewound
from service.store.database import Dialect, Queries, Row, fetch_one
from service.store.records import Record

_FIRST_CHUNK = 128
_LARGEST_CHUNK = 2048


class Log:
    """Reads one campaign's events."""

    def __init__(self, database: Queries, campaign_id: UUID) -> None:
        self.database = database
        self.campaign_id = campaign_id
        self._jumps: tuple[int, int, list[Jump]] | None = None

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
        """Events with `after` < seq <= `upto`, fetched a chunk at a time."""
        where, filters = "campaign_id = $1 AND seq > $2 AND seq <= $3", list[Any]()
        if aggregate:
            filters.append(aggregate)
            where += f" AND aggregate_id = ${4 + len(filters)}"
        if types:
            marks = (f"${5 + len(filters) + n}" for n in range(len(types)))
            where += f" AND type IN ({', '.join(marks)})"
            filters += types
        order = "DESC" if descending else "ASC"
        sql = f"SELECT seq, body, hash FROM events WHERE {where} ORDER BY seq {order} LIMIT $4"
        size = _FIRST_CHUNK
        while after < upto:
            rows = await self.database.fetch(sql, self.campaign_id, after, upto, size, *filters)
            for row in rows:
                yield Record.read(row[1:])
            if len(rows) < size:
                return
            after, upto = (after, rows[-1][0] - 1) if descending else (rows[-1][0], upto)
            size = min(2 * size, _LARGEST_CHUNK)

    async def entries(
        self, after: int, upto: int, *, aggregate: UUID | None = None, types: Collection[str] = ()
    ) -> list[AnyEntry]:
        return [r.entry async for r in self.scan(after, upto, aggregate=aggregate, types=types)]

    async def entry(self, seq: int) -> AnyEntry:
        [entry] = await self.entries(seq - 1, seq)
        return entry

    async def jumps(self, after: int, upto: int) -> list[Jump]:
        """The rewinds in a range. Cached, since every read of an old session needs all since."""
        if after >= upto:
            return []
        low, high, known = self._jumps or (after, after, [])
        if after < low or upto > high:
            known = [
                *await self._read_jumps(after, low),
                *known,
                *await self._read_jumps(high, upto),
            ]
            self._jumps = min(after, low), max(upto, high), known
        first, last = (bisect_right(known, seq, key=lambda each: each.seq) for seq in (after, upto))
        return known[first:last]

    async def _read_jumps(self, after: int, upto: int) -> list[Jump]:
        return [Jump.of(r.entry) async for r in self.scan(after, upto, types=[Rewound.__name__])]

    async def rows(self, upto: int) -> AsyncIterator[Sequence[Row]]:
        """The log as it is stored, in chunks, undecoded: `Record.lookups`, then hash and body."""
        sql = (
            "SELECT seq, aggregate_id, type, thread, command_id, hash, body FROM events "
            "WHERE campaign_id = $1 AND seq > $2 AND seq <= $3 ORDER BY seq LIMIT $4"
        )
        after = 0
        while rows := await self.database.fetch(sql, self.campaign_id, after, upto, _LARGEST_CHUNK):
            yield rows
            after = rows[-1][0]

    async def correlated(self, keys: Collection[str], upto: int) -> list[AnyEntry]:
        # Filtered and sorted here: with seq in the query, a planner may scan the log by seq.
        rows = await self.database.fetch(
            "SELECT seq, body, hash FROM events WHERE campaign_id = $1 "
            f"AND thread {self.database.dialect.one_of('$2')}",
            self.campaign_id,
            list(keys),
        )
        wanted = sorted((row for row in rows if row[0] <= upto), key=lambda row: row[0])
        return [Record.read(row[1:]).entry for row in wanted]

    async def command_start(self, seq: int) -> int:
        """The first `seq` of the command that holds this one."""
        sql = (
            "SELECT seq FROM events WHERE campaign_id = $1 AND seq <= $2 "
            # With IS NOT NULL, a planner may read and sort the whole index of commands.
            "AND NOT (command_id IS NULL AND seq > 1) ORDER BY seq DESC LIMIT 1"
        )
        [[start]] = await self.database.fetch(sql, self.campaign_id, seq)
        return int(start)

    async def first_of_command(self, command_id: UUID) -> AnyEntry | None:
        sql = "SELECT body, hash FROM events WHERE campaign_id = $1 AND command_id = $2"
        row = await fetch_one(self.database, sql, self.campaign_id, command_id)
        return Record.read(row).entry if row else None

    async def aggregates_written(self, after: int, upto: int) -> set[UUID]:
        # DISTINCT would have SQLite walk the campaign's whole index of aggregates.
        sql = "SELECT aggregate_id FROM events WHERE campaign_id = $1 AND seq > $2 AND seq <= $3"
        return {row[0] for row in await self.database.fetch(sql, self.campaign_id, after, upto)}

    async def bodies_of_type(self, type_: str, upto: int) -> list[bytes]:
        """Undecoded and in no order, for a log that may be damaged."""
        sql = "SELECT body FROM events WHERE campaign_id = $1 AND type = $2 AND seq <= $3"
        return [row[0] for row in await self.database.fetch(sql, self.campaign_id, type_, upto)]

    async def has(self, seq: int) -> bool:
        sql = "SELECT 1 FROM events WHERE campaign_id = $1 AND seq = $2"
        return bool(await self.database.fetch(sql, self.campaign_id, seq))

    async def first_beyond_head(self, after: int) -> int | None:
        """The `seq` of a stray event. The head is read afresh, since play may have moved it."""
        sql = (
            "SELECT e.seq FROM events e JOIN campaigns c ON c.id = e.campaign_id "
            "WHERE c.id = $1 AND e.seq > $2 AND e.seq > c.head ORDER BY e.seq LIMIT 1"
        )
        row = await fetch_one(self.database, sql, self.campaign_id, after)
        return row[0] if row else None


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


async def copy(queries: Queries, source: UUID, target: UUID, upto: int) -> None:
    await queries.execute(
        "INSERT INTO events SELECT $1, seq, aggregate_id, type, thread, command_id, hash, body "
        "FROM events WHERE campaign_id = $2 AND seq <= $3",
        *(target, source, upto),
    )


async def delete_all(queries: Queries, campaign_id: UUID) -> None:
    await queries.execute("DELETE FROM events WHERE campaign_id = $1", campaign_id)
