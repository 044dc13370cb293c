"""The `checkpoints` table. It only speeds reports up: every row can be made again from the log."""

import zlib
from hashlib import sha256
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple
from uuid import UUID

from service.store import bulk
from service.store.database import Queries, Row


class Checkpoint(NamedTuple):
    """A fold's `basis` is the point from which it saw the log. An index's is its rules' `seq`."""

    seq: int
    basis: int
    body: bytes


def _hash_of_source() -> str:
    digest = sha256()
    for package in ("domain", "projections", "service"):
        for source in sorted(Path(str(files(package))).rglob("*.py")):
            digest.update(source.read_bytes())
    return digest.hexdigest()[:16]


# Rows that other code made are ignored, since to reword one sentence outdates an index of words.
# It is read at the start: an upgrade may replace the files under a running server.
_CODE = _hash_of_source()


async def between(
    queries: Queries, campaign_id: UUID, name: str, after: int, upto: int, most: int
) -> list[Checkpoint]:
    """The last `most` with `after` < seq <= `upto`, latest first. A damaged one has no body."""
    sql = (
        "SELECT seq, basis, body FROM checkpoints WHERE campaign_id = $1 AND name = $2 "
        "AND seq > $3 AND seq <= $4 AND code = $5 ORDER BY seq DESC LIMIT $6"
    )
    rows = await queries.fetch(sql, campaign_id, name, after, upto, _CODE, most)
    return [Checkpoint(seq, basis, _unpacked(body)) for seq, basis, body in rows]


def _unpacked(body: bytes) -> bytes:
    try:
        return zlib.decompress(body)
    except (zlib.error, TypeError):
        return b""


async def places(queries: Queries, campaign_id: UUID, upto: int) -> dict[str, list[int]]:
    """Under each name, its `seq`s in order."""
    sql = (
        "SELECT name, seq FROM checkpoints WHERE campaign_id = $1 AND seq <= $2 AND code = $3 "
        "ORDER BY name, seq"
    )
    found: dict[str, list[int]] = {}
    for name, seq in await queries.fetch(sql, campaign_id, upto, _CODE):
        found.setdefault(name, []).append(seq)
    return found


def to_row(campaign_id: UUID, name: str, checkpoint: Checkpoint) -> Row:
    seq, basis, body = checkpoint
    return campaign_id, name, seq, basis, _CODE, zlib.compress(body, level=1)


async def insert(queries: Queries, row: Row, *, replace: bool) -> None:
    update = "UPDATE SET basis = excluded.basis, code = excluded.code, body = excluded.body"
    clause = f"ON CONFLICT (campaign_id, name, seq) DO {update if replace else 'NOTHING'}"
    await bulk.insert_batch(queries, "checkpoints", [row], clause)


async def delete_some(queries: Queries, campaign_id: UUID) -> bool:
    return await bulk.delete_batch(queries, "checkpoints", "seq", "campaign_id = $1", campaign_id)
