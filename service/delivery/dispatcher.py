"""Sends webhooks' pending messages: at least once, in order, under a lease for each webhook."""

import asyncio
import random
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from datetime import datetime, timedelta
from uuid import UUID

import httpx
import structlog
from msgspec.structs import replace

from domain.kernel.refusals import Missing
from service.chance import new_id
from service.clock import Clock
from service.delivery import discord, messages
from service.delivery.http_client import HttpClient, Outcome, Post
from service.delivery.messages import Message
from service.delivery.turns import ALL_PLACES, Due, next_turns
from service.delivery.webhooks import Delivery, Hook, Webhooks
from service.metrics import Metrics
from service.repository.campaign_at import CampaignAt
from service.repository.campaigns import CampaignRepository
from service.store.database import StoreUnavailable

POLL_SECONDS = 0.5
# While others wait, a webhook gives up its place at the first message that ends after this long.
TURN_SECONDS = 1.0
_LEASE_MARGIN_SECONDS = 5
_BACKOFF_SECONDS = (1, 5, 30, 120, 600, 1800, 3600, 2 * 3600, 4 * 3600)
# So that webhooks which failed together do not all come back together.
_JITTER = 0.2
_LONGEST_WAIT_SECONDS = 24 * 3600
_GIVE_UP_AFTER = timedelta(days=3)

log = structlog.get_logger()


class WebhookDispatcher:
    def __init__(
        self,
        hooks: Webhooks,
        campaigns: CampaignRepository,
        client: HttpClient,
        clock: Clock,
        metrics: Metrics,
        timeout: float,
    ) -> None:
        self._metrics = metrics
        self._hooks = hooks
        self._campaigns = campaigns
        self._client = client
        self._clock = clock
        self._timeout = timeout
        # Longer than any one attempt, and renewed before each.
        self._lease = timedelta(seconds=timeout + _LEASE_MARGIN_SECONDS)
        self._tasks: set[asyncio.Task[None]] = set()
        self._under_way: dict[UUID, UUID] = {}
        self._others_wait = False
        # Turns that began together would queue all their writes ahead of the next command.
        self._claiming = asyncio.Lock()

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
                self._start(await self._hooks.pending(2 * ALL_PLACES))
            await asyncio.sleep(POLL_SECONDS)

    def _start(self, pending: list[Due]) -> None:
        due = [each for each in pending if each.hook_id not in self._under_way]
        starting = list(next_turns(due, self._under_way))
        self._others_wait = len(starting) < len(due)
        for hook_id, campaign_id in starting:
            self._under_way[hook_id] = campaign_id
            task = asyncio.create_task(self._take_turn(hook_id))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)

    async def _take_turn(self, hook_id: UUID) -> None:
        """If this dies, the lease runs out and the message under way is sent again."""
        lease_id = new_id()
        try:
            async with self._claiming:
                hook = await self._hooks.claim(hook_id, lease_id, self._clock() + self._lease)
            if hook:
                await self._catch_up(hook, lease_id)
        except (StoreUnavailable, Missing):
            pass
        except Exception:
            log.exception("a webhook's round failed", webhook=str(hook_id))
        finally:
            del self._under_way[hook_id]

    async def _catch_up(self, hook: Hook, lease_id: UUID) -> None:
        head = await self._campaigns.current(hook.campaign_id)
        creator = head.members.get(hook.target.created_by)
        if creator is None or creator.role != "gm":
            hook = replace(hook, disabled="The member who added it is no longer a GM.")
            await self._hooks.save(hook, lease_id, release=True)
            return
        turn_ends = time.monotonic() + TURN_SECONDS
        async for message in messages.pending(CampaignAt(head), hook):
            hook = replace(hook, due=self._clock() + self._lease)
            if not await self._hooks.save(hook, lease_id, release=False):
                return
            hook, outcome, delivery = await self._attempt(hook, message)
            gives_way = self._others_wait and time.monotonic() >= turn_ends
            stops = hook.failures > 0 or outcome.wait > 0 or gives_way
            if stops:
                hook = replace(hook, due=delivery.time + _pause(hook, outcome))
            await self._hooks.save(hook, lease_id, release=stops, delivery=delivery)
            if stops:
                return
        done = replace(hook, sent_seq=head.seq, sent_parts=0, due=self._clock())
        await self._hooks.save(done, lease_id, release=True)

    async def _attempt(self, hook: Hook, message: Message) -> tuple[Hook, Outcome, Delivery]:
        target = hook.target
        message_id = f"{target.id.hex}_{message.seq}_{message.part}"
        deadline = asyncio.get_running_loop().time() + self._timeout
        post = Post(httpx.URL(target.url), target.secret, message_id, message.body, deadline)
        if target.format == "discord":
            outcome, thread = await discord.send(self._client, post, message, hook.thread)
            hook = replace(hook, thread=thread)
        else:
            outcome = (await self._client.send(post)).outcome
        delivery = Delivery(
            id=new_id(),
            time=self._clock(),
            message_id=message_id,
            seq=message.seq,
            attempt=hook.failures + 1,
            ok=outcome.verdict == "sent",
            status=outcome.status,
            error=outcome.error,
            skipped=outcome.verdict == "skip",
        )
        if delivery.ok or delivery.skipped:
            hook = _past(hook, message)
        else:
            hook = _after_failure(hook, message, outcome, delivery.time)
        self._report(hook, delivery)
        return hook, outcome, delivery

    def _report(self, hook: Hook, delivery: Delivery) -> None:
        self._metrics.deliveries.labels("ok" if delivery.ok else "failed").inc()
        if not delivery.ok:
            log.warning(
                "a webhook's message was not delivered",
                campaign=str(hook.campaign_id),
                webhook=str(hook.target.id),
                seq=delivery.seq,
                status=delivery.status,
                cause=delivery.error,
                skipped=delivery.skipped,
                disabled=hook.disabled,
            )


def _past(hook: Hook, message: Message) -> Hook:
    seq, parts = (message.seq, 0) if message.last else (message.seq - 1, message.part + 1)
    return replace(hook, sent_seq=seq, sent_parts=parts, failures=0, failing_from=None)


def _after_failure(hook: Hook, message: Message, outcome: Outcome, now: datetime) -> Hook:
    since, disabled = hook.failing_from or now, None
    if outcome.verdict == "disable":
        disabled = f"The receiver answered {outcome.status}. {outcome.error or ''}".rstrip()
    elif now - since >= _GIVE_UP_AFTER:
        disabled = f"Deliveries failed for {_GIVE_UP_AFTER.days} days."
    return replace(
        hook,
        sent_seq=message.seq - 1,
        sent_parts=message.part,
        failures=hook.failures + 1,
        failing_from=since,
        disabled=disabled,
    )


def _pause(hook: Hook, outcome: Outcome) -> timedelta:
    """Until the webhook's next turn: what the receiver asked for, or else the backoff."""
    if outcome.wait > 0:
        return timedelta(seconds=min(outcome.wait, _LONGEST_WAIT_SECONDS))
    if not hook.failures:
        return timedelta()
    backoff = _BACKOFF_SECONDS[min(hook.failures, len(_BACKOFF_SECONDS)) - 1]
    return timedelta(seconds=backoff * random.uniform(1 - _JITTER, 1 + _JITTER))
