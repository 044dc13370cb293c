"""A batch of everyday commands as one PostgreSQL statement.

A transaction of several statements moves on only between requests, and leaves the process idle
once those run out. One statement commits while the next batch is being decided.
"""

from collections.abc import Sequence

from service.store.database import Queries
from service.store.writes import Append, Rows

_COLUMNS = (4, 4, 8, 3, 5)  # Of each of the `Rows`.
_APPEND = """
WITH locked AS MATERIALIZED (
    SELECT id, revision FROM campaigns WHERE id = ANY($1::uuid[]) ORDER BY id FOR NO KEY UPDATE
), won AS (
    UPDATE campaigns SET revision = new.revision, head = new.head, head_hash = new.head_hash
    FROM unnest($1, $2::bigint[], $3::bigint[], $4::bytea[]) AS new (id, revision, head, head_hash)
    JOIN locked ON locked.id = new.id AND locked.revision = new.revision - 1
    WHERE campaigns.id = locked.id
    RETURNING campaigns.id
), keys AS (
    INSERT INTO idempotency_keys
    SELECT * FROM unnest($5::uuid[], $6::text[], $7::uuid[], $8::bytea[]) AS new (who, key, id)
    WHERE id IN (TABLE won) ORDER BY who, key COLLATE "C"
), events AS (
    INSERT INTO events
    SELECT * FROM unnest(
        $9::uuid[], $10::bigint[], $11::uuid[], $12::text[], $13::text[], $14::uuid[],
        $15::bytea[], $16::bytea[]
    ) AS new (id)
    WHERE id IN (TABLE won)
), sheets AS (
    INSERT INTO sheets
    SELECT * FROM unnest($17::uuid[], $18::uuid[], $19::bytea[]) AS new (id)
    WHERE id IN (TABLE won)
    ON CONFLICT (campaign_id, character_id) DO UPDATE SET body = excluded.body
), snapshots AS (
    INSERT INTO snapshots
    SELECT * FROM unnest($20::uuid[], $21::uuid[], $22::bigint[], $23::text[], $24::bytea[])
        AS new (id)
    WHERE id IN (TABLE won)
    ON CONFLICT DO NOTHING
)
TABLE won
"""


def fits(batch: Sequence[Append]) -> bool:
    """It founds nothing, removes nothing and writes to no other table, once for each campaign."""
    return len({each.campaign_id for each in batch}) == len(batch) and all(
        each.revision and not each.also and all(each.sheets.values()) for each in batch
    )


async def append(database: Queries, batch: Sequence[Append]) -> list[bool]:
    columns = [
        [row[column] for row in rows]
        for rows, width in zip(Rows.of(batch), _COLUMNS, strict=True)
        for column in range(width)
    ]
    won = {row[0] for row in await database.fetch(_APPEND, *columns)}
    return [each.campaign_id in won for each in batch]
