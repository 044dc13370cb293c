"""The `sheets` table: each character's current sheet, already rendered."""

from collections.abc import Iterable, Mapping
from uuid import UUID

from service.store import bulk
from service.store.database import Dialect, Queries, Row
from service.store.grouping import Grouped, grouped_lookup

_OR_REPLACE = "ON CONFLICT (campaign_id, character_id) DO UPDATE SET body = excluded.body"
_LOOKUP = """
    (SELECT head FROM campaigns WHERE id = wanted.campaign),
    (SELECT body FROM sheets WHERE campaign_id = wanted.campaign AND character_id = wanted.whose),
    (SELECT 1 FROM members WHERE campaign_id = wanted.campaign AND user_id = wanted.reader)
"""


def lookup(queries: Queries) -> Grouped[Row, Row]:
    """From (campaign, character, reader) to (head, sheet, whether the reader is a member)."""
    return grouped_lookup(queries, _LOOKUP, campaign="uuid", whose="uuid", reader="uuid")


async def with_head(
    queries: Queries, campaign_id: UUID
) -> tuple[int, bytes, dict[UUID, bytes]] | None:
    """A campaign's head, head hash and sheets. One statement, so no commit comes between them."""
    rows = await queries.fetch(
        "SELECT c.head, c.head_hash, s.character_id, s.body FROM campaigns c "
        "LEFT JOIN sheets s ON s.campaign_id = c.id WHERE c.id = $1",
        campaign_id,
    )
    return (rows[0][0], rows[0][1], {row[2]: row[3] for row in rows if row[2]}) if rows else None


async def upsert(queries: Queries, rows: Iterable[Row]) -> None:
    """A row is campaign_id, character_id and body."""
    await queries.execute_many(f"INSERT INTO sheets VALUES ($1, $2, $3) {_OR_REPLACE}", rows)


def upsert_clause(dialect: Dialect, parameter: str) -> str:
    """`upsert` within the one-statement commit, for the campaigns in `won`."""
    given = dialect.rows_in(parameter, id="uuid", whose="uuid", body="bytes")
    return (
        f"INSERT INTO sheets SELECT id, whose, body FROM ({given}) AS sent JOIN won USING (id) "
        f"{_OR_REPLACE}"
    )


async def replace_all(
    transaction: Queries, campaign_id: UUID, sheets: Mapping[UUID, bytes]
) -> None:
    await transaction.execute("DELETE FROM sheets WHERE campaign_id = $1", campaign_id)
    rows = ((campaign_id, character, body) for character, body in sheets.items())
    await transaction.execute_many("INSERT INTO sheets VALUES ($1, $2, $3)", rows)


async def delete(queries: Queries, keys: Iterable[Row]) -> None:
    sql = "DELETE FROM sheets WHERE campaign_id = $1 AND character_id = $2"
    await queries.execute_many(sql, keys)


async def delete_some(queries: Queries, campaign_id: UUID) -> bool:
    return await bulk.delete_batch(
        queries, "sheets", "character_id", "campaign_id = $1", campaign_id
    )
