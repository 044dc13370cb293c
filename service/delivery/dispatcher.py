"""Sends webhooks' pending messages: at least once, in order, under a lease for each webhook."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from datetime import datetime, timedelta
from uuid import UUID

import structlog
from msgspec.structs import replace

from domain.kernel.refusals import Missing
from service.chance import new_id
from service.clock import Clock
from service.delivery import messages
from service.delivery.addresses import AddressGuard
from service.delivery.http_client import TIMEOUT_SECONDS, Reply, post
from service.delivery.messages import Message
from service.delivery.webhooks import Delivery, Hook, Webhooks
from service.metrics import Metrics
from service.repository.campaign_at import CampaignAt
from service.repository.campaigns import CampaignRepository
from service.store.database import StoreUnavailable

POLL_SECONDS = 0.5
_MAX_CONCURRENT = 32
# Longer than any one POST, and renewed before each.
_LEASE = timedelta(seconds=TIMEOUT_SECONDS + 5)
_BACKOFF_SECONDS = (1, 5, 30, 120, 600, 1800, 3600, 2 * 3600, 4 * 3600)
_GIVE_UP_AFTER = timedelta(days=1)

log = structlog.get_logger()


class WebhookDispatcher:
    def __init__(
        self,
        hooks: Webhooks,
        campaigns: CampaignRepository,
        guard: AddressGuard,
        clock: Clock,
        metrics: Metrics,
    ) -> None:
        self._metrics = metrics
        self._hooks = hooks
        self._campaigns = campaigns
        self._guard = guard
        self._clock = clock
        self._tasks: set[asyncio.Task[None]] = set()

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        polling = asyncio.create_task(self._poll())
        try:
            yield
        finally:
            tasks = [polling, *self._tasks]
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)

    async def _poll(self) -> None:
        while True:
            with suppress(StoreUnavailable):
                for hook_id in await self._hooks.pending(_MAX_CONCURRENT - len(self._tasks)):
                    task = asyncio.create_task(self._deliver(hook_id))
                    self._tasks.add(task)
                    task.add_done_callback(self._tasks.discard)
            await asyncio.sleep(POLL_SECONDS)

    async def _deliver(self, hook_id: UUID) -> None:
        """If this dies, the lease runs out and the message under way is sent again."""
        lease_id = new_id()
        try:
            if hook := await self._hooks.claim(hook_id, lease_id, self._clock() + _LEASE):
                await self._catch_up(hook, lease_id)
        except (StoreUnavailable, Missing):
            pass
        except Exception:
            log.exception("a webhook's round failed", webhook=str(hook_id))

    async def _catch_up(self, hook: Hook, lease_id: UUID) -> None:
        head = await self._campaigns.current(hook.campaign_id)
        creator = head.members.get(hook.target.created_by)
        if creator is None or creator.role != "gm":
            hook = replace(hook, disabled="The member who added it is no longer a GM.")
            await self._hooks.save(hook, lease_id, release=True)
            return
        async for message in messages.pending(CampaignAt(head), hook):
            hook = replace(hook, due=self._clock() + _LEASE)
            if not await self._hooks.save(hook, lease_id, release=False):
                return
            hook, delivery = await self._attempt(hook, message)
            await self._hooks.save(hook, lease_id, release=not delivery.ok, delivery=delivery)
            if not delivery.ok:
                return
        done = replace(hook, sent_seq=head.seq, sent_parts=0, due=self._clock())
        await self._hooks.save(done, lease_id, release=True)

    async def _attempt(self, hook: Hook, message: Message) -> tuple[Hook, Delivery]:
        message_id = f"{hook.target.id.hex}_{message.seq}_{message.part}"
        reply = await post(self._guard, hook.target, message_id, message.body, self._clock())
        self._metrics.deliveries.labels("ok" if reply.ok else "failed").inc()
        now = self._clock()
        delivery = Delivery(
            id=new_id(),
            time=now,
            message_id=message_id,
            seq=message.seq,
            attempt=hook.failures + 1,
            ok=reply.ok,
            status=reply.status,
            error=reply.error,
        )
        if not reply.ok:
            return _after_failure(
                replace(hook, sent_seq=message.seq - 1, sent_parts=message.part), reply, now
            ), delivery
        seq, parts = (message.seq, 0) if message.last else (message.seq - 1, message.part + 1)
        return replace(
            hook, sent_seq=seq, sent_parts=parts, failures=0, failing_from=None
        ), delivery


def _after_failure(hook: Hook, reply: Reply, now: datetime) -> Hook:
    since, disabled = hook.failing_from or now, None
    gone = (404, 410) if hook.target.format == "discord" else (410,)
    if reply.status in gone:
        disabled = f"The receiver answered {reply.status}."
    elif now - since >= _GIVE_UP_AFTER:
        disabled = "Deliveries failed for a day."
    backoff = _BACKOFF_SECONDS[min(hook.failures, len(_BACKOFF_SECONDS) - 1)]
    asked = min(reply.retry_after, _GIVE_UP_AFTER.total_seconds())
    due = now + timedelta(seconds=asked if asked > 0 else backoff)
    return replace(hook, failures=hook.failures + 1, failing_from=since, disabled=disabled, due=due)
