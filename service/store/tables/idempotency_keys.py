"""The `idempotency_keys` table: for each user and key, the command that it was sent with."""

from collections.abc import Iterable
from uuid import UUID

from service.store.bulk import BATCH_ROWS
from service.store.database import Dialect, Queries, Row
from service.store.grouping import Grouped, grouped_lookup
from service.store.records import UsedKey, encode

_LOOKUP = """
    (SELECT campaign_id FROM idempotency_keys WHERE user_id = wanted.sender AND key = wanted.sent),
    (SELECT body FROM idempotency_keys WHERE user_id = wanted.sender AND key = wanted.sent)
"""


def lookup(queries: Queries) -> Grouped[Row, Row]:
    """From (user, key) to (campaign, encoded `UsedKey`)."""
    return grouped_lookup(queries, _LOOKUP, sender="uuid", sent="text")


def to_row(campaign_id: UUID, user_id: UUID, key: str, used: UsedKey) -> Row:
    return user_id, key, campaign_id, encode(used)


async def insert(queries: Queries, rows: Iterable[Row]) -> None:
    await queries.execute_many("INSERT INTO idempotency_keys VALUES ($1, $2, $3, $4)", rows)


def insert_clause(dialect: Dialect, parameter: str) -> str:
    """`insert` within the one-statement commit, for the campaigns in `won`."""
    given = dialect.rows_in(parameter, sender="uuid", key="text", id="uuid", body="bytes")
    return (
        "INSERT INTO idempotency_keys SELECT sender, key, id, body "
        f"FROM ({given}) AS sent JOIN won USING (id) ORDER BY sent.place"
    )


async def delete_some(queries: Queries, campaign_id: UUID) -> bool:
    some = f"SELECT user_id, key FROM idempotency_keys WHERE campaign_id = $1 LIMIT {BATCH_ROWS}"
    sql = f"DELETE FROM idempotency_keys WHERE (user_id, key) IN ({some}) RETURNING 1"
    return bool(await queries.fetch(sql, campaign_id))
