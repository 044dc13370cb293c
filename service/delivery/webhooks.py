"""The `webhooks` and `deliveries` tables: each webhook, its cursor and lease, and its attempts."""

import base64
import secrets
from datetime import datetime, timedelta
from typing import Annotated, Literal
from uuid import UUID

import msgspec
from msgspec import Meta

from domain.kernel.codes import Code
from domain.kernel.refusals import Missing, Refusal
from domain.kernel.values import URL_PATTERN, Names, Request, Value, Visibility
from projections.recap.model import Length
from service.chance import new_id
from service.clock import Clock
from service.delivery.turns import Due
from service.store.database import Database, Row
from service.store.keyset import in_order_after
from service.store.records import encode

Format = Literal["events", "discord"]
When = Literal["ended", "published"]

_MAX_HOOKS = 20
_DELIVERIES_KEPT = timedelta(days=30)
_COLUMNS = "campaign_id, body, sent_seq, sent_parts, failures, failing_from, disabled, due, thread"


class CreateWebhook(Request):
    """`types` defaults to every type for `events`, and to `SessionEnded` for `discord`.

    `length` is that of its recaps. With `when: published` it waits for `PublishedRecap` instead.
    """

    url: Annotated[str, Meta(max_length=2000, pattern=URL_PATTERN)]
    format: Format = "events"
    types: Names | None = None
    audience: Visibility = "table"
    length: Length = "full"
    when: When = "ended"


class Target(Value):
    id: UUID
    url: str
    format: Format
    types: tuple[str, ...] | None
    audience: Visibility
    created_by: UUID
    secret: str
    length: Length = "full"
    when: When = "ended"


class Hook(Value):
    """`thread` is the post that Scribe has open, if the target is a Discord forum."""

    campaign_id: UUID
    target: Target
    sent_seq: int
    sent_parts: int = 0
    failures: int = 0
    failing_from: datetime | None = None
    disabled: str | None = None
    due: datetime
    thread: str | None = None


class Delivery(Value):
    """One attempt. `status` is the receiver's answer, if it gave one, and `error` what went wrong.

    A `skipped` message was refused for good, and is not tried again.
    """

    id: UUID
    time: datetime
    message_id: str
    seq: int
    attempt: int
    ok: bool
    status: int | None
    error: str | None
    skipped: bool = False


class Webhooks:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._clock = clock

    async def create(
        self, campaign_id: UUID, gm: UUID, request: CreateWebhook, types: tuple[str, ...] | None
    ) -> Hook:
        if len(await self.of(campaign_id)) >= _MAX_HOOKS:
            raise Refusal(Code.LIST_FULL, f"A campaign has at most {_MAX_HOOKS} webhooks.")
        target = Target(
            id=new_id(),
            url=request.url,
            format=request.format,
            types=types,
            audience=request.audience,
            length=request.length,
            when=request.when,
            created_by=gm,
            secret=f"whsec_{base64.b64encode(secrets.token_bytes(32)).decode()}",
        )
        await self._database.execute(
            "INSERT INTO webhooks (id, campaign_id, body, sent_seq, sent_parts, failures, due) "
            "SELECT $1, id, $3, head, 0, 0, $4 FROM campaigns WHERE id = $2",
            *(target.id, campaign_id, encode(target), self._clock()),
        )
        return await self.get(campaign_id, target.id)

    async def of(self, campaign_id: UUID) -> list[Hook]:
        sql = f"SELECT {_COLUMNS} FROM webhooks WHERE campaign_id = $1"
        return [_hook(row) for row in await self._database.fetch(sql, campaign_id)]

    async def get(self, campaign_id: UUID, hook_id: UUID) -> Hook:
        for hook in await self.of(campaign_id):
            if hook.target.id == hook_id:
                return hook
        raise Missing("webhook")

    async def delete(self, hook: Hook) -> None:
        await self._database.execute("DELETE FROM webhooks WHERE id = $1", hook.target.id)

    async def resume(self, hook: Hook) -> None:
        """Enable it and make it due at once, unless it is leased."""
        await self._database.execute(
            "UPDATE webhooks SET disabled = NULL, failures = 0, failing_from = NULL, due = $2 "
            "WHERE id = $1 AND sender IS NULL",
            hook.target.id,
            self._clock(),
        )

    async def deliveries(
        self, hook: Hook, after: UUID, limit: int, descending: bool
    ) -> list[Delivery]:
        following = in_order_after("id", "$2", descending)
        sql = f"SELECT body FROM deliveries WHERE webhook_id = $1 AND {following} LIMIT $3"
        rows = await self._database.fetch(sql, hook.target.id, after, limit)
        return [msgspec.json.decode(row[0], type=Delivery) for row in rows]

    async def pending(self, limit: int) -> list[Due]:
        """Each campaign's longest-waiting webhook, then each one's second, and so on."""
        sql = (
            "SELECT w.id, w.campaign_id FROM webhooks w JOIN campaigns c ON c.id = w.campaign_id "
            "WHERE w.disabled IS NULL AND w.sent_seq < c.head AND w.due <= $1 "
            "ORDER BY row_number() OVER (PARTITION BY w.campaign_id ORDER BY w.due), w.due LIMIT $2"
        )
        return [Due(*row) for row in await self._database.fetch(sql, self._clock(), limit)]

    async def claim(self, hook_id: UUID, lease_id: UUID, until: datetime) -> Hook | None:
        """Take the lease. Of several processes, only the first to move `due` forward gets it."""
        async with self._database.transaction() as transaction:
            rows = await transaction.fetch(
                "UPDATE webhooks SET sender = $2, due = $3 "
                f"WHERE id = $1 AND disabled IS NULL AND due <= $4 RETURNING {_COLUMNS}",
                *(hook_id, lease_id, until, self._clock()),
            )
        return _hook(rows[0]) if rows else None

    async def save(
        self, hook: Hook, lease_id: UUID, *, release: bool, delivery: Delivery | None = None
    ) -> bool:
        """False if the lease is lost: the webhook was deleted, or claimed after it ran out."""
        hook_id = hook.target.id
        async with self._database.transaction() as transaction:
            kept = await transaction.fetch(
                "UPDATE webhooks SET sent_seq = $3, sent_parts = $4, failures = $5, "
                "failing_from = $6, disabled = $7, due = $8, sender = $9, thread = $10 "
                "WHERE id = $1 AND sender = $2 RETURNING 1",
                *(hook_id, lease_id, hook.sent_seq, hook.sent_parts, hook.failures),
                *(hook.failing_from, hook.disabled, hook.due, None if release else lease_id),
                hook.thread,
            )
            if kept and delivery:
                sql = "INSERT INTO deliveries VALUES ($1, $2, $3, $4)"
                await transaction.execute(
                    sql, hook_id, delivery.id, delivery.time, encode(delivery)
                )
            if kept and release:
                sql = "DELETE FROM deliveries WHERE webhook_id = $1 AND time < $2"
                await transaction.execute(sql, hook_id, self._clock() - _DELIVERIES_KEPT)
        return bool(kept)


def _hook(row: Row) -> Hook:
    campaign_id, body, sent_seq, sent_parts, failures, failing_from, disabled, due, thread = row
    return Hook(
        campaign_id=campaign_id,
        target=msgspec.json.decode(body, type=Target),
        sent_seq=sent_seq,
        sent_parts=sent_parts,
        failures=failures,
        failing_from=failing_from,
        disabled=disabled,
        due=due,
        thread=thread,
    )
