"""A webhook's pending messages. They are made from the log, so a retry sends the same."""

from collections.abc import AsyncIterator
from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from domain.campaign.sessions import SessionEnded
from domain.history.envelope import AnyEntry
from domain.kernel.values import Value
from projections.events import AnyEvent, view_recorded
from projections.recap.discord import as_discord, line_as_discord
from projections.sentences import sentence
from projections.visibility import as_seen_by
from service.delivery.webhooks import Hook
from service.queries.recaps import THE_GMS, THE_TABLE, session_recap
from service.repository.campaign_at import CampaignAt
from service.store.records import encode


class WebhookPayload(Value):
    """What a webhook in the `events` format is sent, once for each event."""

    type: str
    timestamp: datetime
    campaign_id: UUID
    data: AnyEvent


class Message(NamedTuple):
    seq: int
    part: int
    last: bool
    body: bytes


async def pending(campaign: CampaignAt, hook: Hook) -> AsyncIterator[Message]:
    target = hook.target
    audience = THE_GMS if target.audience == "gm" else THE_TABLE
    if target.types == ():
        return
    async for entry, _, hash_ in campaign.log.scan(
        hook.sent_seq, campaign.seq, types=target.types or ()
    ):
        if (seen := as_seen_by(audience, entry)) is None:
            continue
        rules = await campaign.at(seen.command_end).rules()
        if target.format == "events":
            bodies = [_as_payload(campaign, seen, view_recorded(audience, seen, hash_, rules))]
        elif isinstance(seen.data, SessionEnded):
            recap = await session_recap(campaign.at(seen.command_end), audience, seen.data.number)
            bodies = [encode(message) for message in as_discord(recap).messages]
        else:
            bodies = [encode(message) for message in line_as_discord(sentence(seen, rules))]
        sent = hook.sent_parts if entry.seq == hook.sent_seq + 1 else 0
        for part, body in enumerate(bodies[sent:], start=sent):
            yield Message(entry.seq, part, part == len(bodies) - 1, body)


def _as_payload(campaign: CampaignAt, entry: AnyEntry, event: AnyEvent) -> bytes:
    return encode(
        WebhookPayload(
            type=entry.type, timestamp=entry.timestamp, campaign_id=campaign.head.id, data=event
        )
    )
