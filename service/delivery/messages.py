"""A webhook's pending messages. They are made from the log, so a retry sends the same."""

from collections.abc import AsyncIterator, Sequence
from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from domain.campaign.recaps import PublishedRecap
from domain.campaign.sessions import SessionEnded
from domain.history.envelope import AnyEntry
from domain.kernel.actors import THE_GMS, THE_TABLE, Actor
from domain.kernel.values import Value
from projections.events import AnyEvent, view_recorded
from projections.recap.discord import as_discord, line_as_discord
from projections.recap.model import Recap
from projections.sentences import sentence
from projections.visibility import as_seen_by
from service.delivery.webhooks import CreateWebhook, Hook, Target
from service.queries.recaps import session_recap
from service.repository.campaign_at import CampaignAt
from service.store.records import encode


class WebhookPayload(Value, omit_defaults=True):
    """What a webhook in the `events` format is sent, once for each event.

    A `PublishedRecap` comes with the `recap`, if the webhook waits for it.
    """

    type: str
    timestamp: datetime
    campaign_id: UUID
    data: AnyEvent
    recap: Recap | None = None


class Message(NamedTuple):
    """`title` is that of the recap, if this is a part of one."""

    seq: int
    part: int
    last: bool
    body: bytes
    title: str | None


def types_to_send(request: CreateWebhook, asked: Sequence[str] | None) -> tuple[str, ...] | None:
    """None for all. For Discord, `SessionEnded` means the recap, which may be told to wait."""
    ended, published = SessionEnded.__name__, PublishedRecap.__name__
    if request.when == "published":
        kept = (each for each in asked or () if each != ended or request.format == "events")
        return tuple(dict.fromkeys((*kept, published)))
    if asked is None:
        return (ended,) if request.format == "discord" else None
    return tuple(dict.fromkeys(asked))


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
        recap = await _recap_for(campaign.at(seen.command_end), audience, target, seen)
        if target.format == "events":
            event = view_recorded(audience, seen, hash_, rules)
            bodies = [_as_payload(campaign, seen, event, recap)]
        elif recap:
            bodies = [encode(message) for message in as_discord(recap).messages]
        else:
            bodies = [encode(message) for message in line_as_discord(sentence(seen, rules))]
        sent = hook.sent_parts if entry.seq == hook.sent_seq + 1 else 0
        title = recap.title if recap else None
        for part, body in enumerate(bodies[sent:], start=sent):
            yield Message(entry.seq, part, part == len(bodies) - 1, body, title)


async def _recap_for(
    campaign: CampaignAt, audience: Actor, target: Target, entry: AnyEntry
) -> Recap | None:
    """The one that this event sends, if it is the event that the webhook waits for."""
    match entry.data, target.when, target.format:
        case (PublishedRecap(session=number), "published", _) | (
            SessionEnded(number=number),
            "ended",
            "discord",
        ):
            return await session_recap(campaign, audience, number, target.length)
    return None


def _as_payload(
    campaign: CampaignAt, entry: AnyEntry, event: AnyEvent, recap: Recap | None
) -> bytes:
    payload = WebhookPayload(
        type=entry.type,
        timestamp=entry.timestamp,
        campaign_id=campaign.head.id,
        data=event,
        recap=recap,
    )
    return encode(payload)
