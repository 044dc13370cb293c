"""A batch of everyday commands as one PostgreSQL statement.

A transaction of several statements moves on only between requests, and leaves the process idle
once those run out. One statement commits while the next batch is being decided.
"""

from collections.abc import Sequence

from service.store.database import Queries, as_json
from service.store.postgres import PostgresDialect
from service.store.writes import Append, Rows

_rows_in = PostgresDialect().rows_in
_HEADS = _rows_in("$1", id="uuid", revision="bigint", head="bigint", head_hash="bytes")
_KEYS = _rows_in("$2", sender="uuid", key="text", id="uuid", body="bytes")
_EVENTS = _rows_in(
    "$3", id="uuid", seq="bigint", aggregate="uuid", type="text", thread="text", command="uuid",
    hash="bytes", body="bytes",
)  # fmt: skip
_SHEETS = _rows_in("$4", id="uuid", whose="uuid", body="bytes")
_SNAPSHOTS = _rows_in("$5", id="uuid", aggregate="uuid", seq="bigint", kind="text", body="bytes")

# Campaigns are locked in id order, so that two processes' batches cannot deadlock.
_APPEND = f"""
WITH heads AS ({_HEADS}), locked AS MATERIALIZED (
    SELECT id, revision FROM campaigns WHERE id = ANY(ARRAY(SELECT id FROM heads))
    ORDER BY id FOR NO KEY UPDATE
), won AS (
    UPDATE campaigns SET revision = heads.revision, head = heads.head, head_hash = heads.head_hash
    FROM heads JOIN locked ON locked.id = heads.id AND locked.revision = heads.revision - 1
    WHERE campaigns.id = locked.id
    RETURNING campaigns.id, heads.place
), keys AS (
    INSERT INTO idempotency_keys SELECT sender, key, id, body
    FROM ({_KEYS}) AS sent JOIN won USING (id) ORDER BY sent.place
), events AS (
    INSERT INTO events SELECT id, seq, aggregate, type, thread, command, hash, body
    FROM ({_EVENTS}) AS sent JOIN won USING (id)
), sheets AS (
    INSERT INTO sheets SELECT id, whose, body FROM ({_SHEETS}) AS sent JOIN won USING (id)
    ON CONFLICT (campaign_id, character_id) DO UPDATE SET body = excluded.body
), snapshots AS (
    INSERT INTO snapshots SELECT id, aggregate, seq, kind, body
    FROM ({_SNAPSHOTS}) AS sent JOIN won USING (id) ON CONFLICT DO NOTHING
)
SELECT place FROM won
"""


def fits(batch: Sequence[Append]) -> bool:
    """It founds nothing, removes nothing and writes to no other table, once for each campaign."""
    return len({each.campaign_id for each in batch}) == len(batch) and all(
        each.revision and not each.also and all(each.sheets.values()) for each in batch
    )


async def append(database: Queries, batch: Sequence[Append]) -> list[bool]:
    won = {row[0] for row in await database.fetch(_APPEND, *map(as_json, Rows.of(batch)))}
    return [place in won for place in range(len(batch))]
