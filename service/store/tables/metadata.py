"""The `metadata` table: frontends' own JSON, which is in no log and is never rewound."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Annotated, NamedTuple
from uuid import UUID

import msgspec
from msgspec import Meta

from domain.kernel.codes import Code
from domain.kernel.refusals import Refusal
from domain.kernel.values import NAMESPACE_PATTERN, Value
from service.store.bulk import batches
from service.store.database import Queries, fetch_one

MAX_BYTES = 16 * 1024
_MAX_NAMESPACES = 16
# All of a campaign's is copied in one transaction, and exported on one line.
_MAX_ENTRIES = 2000
_MAX_TOTAL_BYTES = 4 * 1024 * 1024
_AT = "campaign_id = $1 AND owner_id = $2 AND namespace = $3"

Namespace = Annotated[str, Meta(min_length=1, max_length=100, pattern=NAMESPACE_PATTERN)]


class MetadataKey(NamedTuple):
    campaign_id: UUID
    owner_id: UUID
    namespace: str


class MetadataEntry(Value):
    """`json` is text, so that a tool which reformats an export cannot alter it, or its ETag."""

    owner_id: UUID
    namespace: Namespace
    json: str


def checked_json(body: bytes) -> bytes:
    """Only its syntax is read, so that no number is rounded and no key is moved."""
    if len(body) > MAX_BYTES:
        raise Refusal(Code.TOO_LARGE, f"Metadata is at most {MAX_BYTES >> 10} KiB.")
    try:
        msgspec.json.decode(body.decode(), type=msgspec.Raw)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise Refusal(Code.UNREADABLE_BODY, f"Metadata must be UTF-8 JSON: {error}.") from None
    return body


def require_within_limits(sizes: Sequence[tuple[UUID, int]]) -> None:
    """Given the owner and the size of each of a campaign's entries."""
    if any(count > _MAX_NAMESPACES for count in Counter(owner for owner, _ in sizes).values()):
        detail = f"One thing has metadata in at most {_MAX_NAMESPACES} namespaces."
        raise Refusal(Code.LIST_FULL, detail)
    if len(sizes) > _MAX_ENTRIES or sum(size for _, size in sizes) > _MAX_TOTAL_BYTES:
        limits = f"{_MAX_ENTRIES:,} entries of metadata, and {_MAX_TOTAL_BYTES >> 20} MiB"
        raise Refusal(Code.LIST_FULL, f"A campaign has at most {limits}.")


async def get(queries: Queries, key: MetadataKey) -> bytes | None:
    row = await fetch_one(queries, f"SELECT body FROM metadata WHERE {_AT}", *key)
    return row[0] if row else None


async def put(transaction: Queries, key: MetadataKey, body: bytes) -> None:
    """The transaction must hold the campaign's row, so that the limits hold in a race."""
    await transaction.execute(
        "INSERT INTO metadata VALUES ($1, $2, $3, $4) "
        "ON CONFLICT (campaign_id, owner_id, namespace) DO UPDATE SET body = excluded.body",
        *(*key, body),
    )
    sql = "SELECT owner_id, length(body) FROM metadata WHERE campaign_id = $1"
    rows = await transaction.fetch(sql, key.campaign_id)
    require_within_limits([(owner_id, size) for owner_id, size in rows])


async def delete(queries: Queries, key: MetadataKey) -> None:
    await queries.execute(f"DELETE FROM metadata WHERE {_AT}", *key)


async def entries_in(queries: Queries, campaign_id: UUID) -> list[MetadataEntry]:
    sql = "SELECT owner_id, namespace, body FROM metadata WHERE campaign_id = $1"
    # Sorted here, since the two stores collate text differently.
    rows = sorted(map(tuple, await queries.fetch(sql, campaign_id)))
    return [MetadataEntry(owner_id=row[0], namespace=row[1], json=row[2].decode()) for row in rows]


async def insert(campaign_id: UUID, entries: Iterable[MetadataEntry], queries: Queries) -> None:
    rows = ((campaign_id, each.owner_id, each.namespace, each.json.encode()) for each in entries)
    for batch in batches(rows):
        await queries.load("metadata", batch)
