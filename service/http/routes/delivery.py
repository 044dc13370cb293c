from datetime import datetime
from functools import partial
from typing import Annotated
from uuid import UUID

from litestar.response import Stream
from msgspec import Meta
from msgspec.structs import asdict

from domain.kernel.codes import Code
from domain.kernel.refusals import Refusal
from domain.kernel.values import MAX_SEQ, Request, Value, Visibility
from projections.recap.model import Length
from service.accounts.tickets import Ticket
from service.delivery.messages import types_to_send
from service.delivery.stream import follow
from service.delivery.webhooks import CreateWebhook, Delivery, Format, Hook, When
from service.http import roles
from service.http.authentication import is_still_authenticated
from service.http.decoding import decode_header
from service.http.paging import IdPage, IdPaging, id_page
from service.http.paths import CAMPAIGN
from service.http.requests import ApiRequest
from service.http.router import SubjectRouter
from service.http.routes.history import event_type

router = SubjectRouter("Delivery", "Hearing of events as they happen: the stream, and webhooks.")

HOOK = CAMPAIGN + "/webhooks/{webhook}"
EVENT_STREAM = "text/event-stream"
Position = Annotated[int, Meta(ge=0, le=MAX_SEQ)]


class StreamQuery(Request):
    after: Annotated[
        Position | None, Meta(description="Begin after this `seq`; by default, at the present.")
    ] = None
    follow: Annotated[bool, Meta(description="False ends the stream once it has caught up.")] = True
    ticket: Annotated[str | None, Meta(description="In place of a bearer token.")] = None


class Webhook(Value):
    """It has had all that it wants up to `sent_seq`. `disabled_reason` is null while it runs."""

    id: UUID
    url: str
    format: Format
    types: tuple[str, ...] | None
    audience: Visibility
    length: Length
    when: When
    sent_seq: int
    failures: int
    retry_at: datetime | None
    disabled_reason: str | None


class NewWebhook(Webhook):
    """`secret` signs its messages, and is not shown again."""

    secret: str


def _shown(hook: Hook) -> Webhook:
    target = hook.target
    return Webhook(
        id=target.id,
        url=target.url,
        format=target.format,
        types=target.types,
        audience=target.audience,
        length=target.length,
        when=target.when,
        sent_seq=hook.sent_seq,
        failures=hook.failures,
        retry_at=hook.due if hook.failures and not hook.disabled else None,
        disabled_reason=hook.disabled,
    )


@router.plain(
    "GET",
    CAMPAIGN + "/stream",
    allow=roles.members,
    token="or-ticket",
    produces={EVENT_STREAM: None},
    other_statuses=(409,),
)
async def stream_events(request: ApiRequest, campaign: UUID, query: StreamQuery) -> Stream:
    """Follow the log as server-sent events.

    Each `Event` has its `seq` as `id`, so `Last-Event-ID` resumes with no gap and no duplicate.
    A frame named `commit`, which holds a `Commit`, closes each command. One named
    `members` holds a `MemberList`.
    """
    head = await request.services.campaigns.current(campaign)
    resumed = decode_header(request.headers, "Last-Event-ID", Position)
    after = next(each for each in (resumed, query.after, head.seq) if each is not None)
    if after > head.seq:
        raise Refusal(Code.PAST_THE_HEAD, f"The log ends at seq {head.seq}.")
    if head.damaged_seq and after < head.damaged_seq <= head.seq:
        await head.log.entry(head.damaged_seq)  # A stream that met it could only end, unexplained.
    admitted = partial(is_still_authenticated, request)
    frames = follow(
        request.services.hub, head, request.user, after, live=query.follow, admitted=admitted
    )
    headers = {
        "Cache-Control": "no-store",
        "X-Accel-Buffering": "no",
        "Scribe-Seq": str(head.seq),
    }
    return Stream(frames, media_type=EVENT_STREAM, headers=headers)


@router.plain("POST", CAMPAIGN + "/stream-tickets", allow=roles.members, status=201)
async def create_stream_ticket(request: ApiRequest, campaign: UUID) -> Ticket:
    """Get a ticket for the stream, good for 12 hours, since browsers cannot send a token there."""
    return await request.services.tickets.issue(request.auth, campaign)


@router.plain(
    "POST",
    CAMPAIGN + "/webhooks",
    allow=roles.gms,
    token="in-person",
    status=201,
    example={"url": "https://hooks.example/scribe", "types": ["SessionEnded", "Died"]},
    yields={"webhook": "/id"},
)
async def create_webhook(request: ApiRequest, campaign: UUID, body: CreateWebhook) -> NewWebhook:
    """Add a webhook, for the events from now on."""
    request.services.addresses.require_plausible(body.url)
    types = types_to_send(body, None if body.types is None else list(map(event_type, body.types)))
    hook = await request.services.hooks.create(campaign, request.user.id, body, types)
    return NewWebhook(secret=hook.target.secret, **asdict(_shown(hook)))


@router.plain("GET", CAMPAIGN + "/webhooks", allow=roles.gms)
async def list_webhooks(request: ApiRequest, campaign: UUID, query: IdPaging) -> IdPage[Webhook]:
    """List the webhooks."""
    return id_page(
        map(_shown, await request.services.hooks.of(campaign)), query, lambda each: each.id
    )


@router.plain("DELETE", HOOK, allow=roles.gms, status=204)
async def delete_webhook(request: ApiRequest, campaign: UUID, webhook: UUID) -> None:
    """Delete a webhook, with whatever it has not been sent."""
    await request.services.hooks.delete(await request.services.hooks.get(campaign, webhook))


@router.plain("POST", HOOK + "/resume", allow=roles.gms)
async def resume_webhook(request: ApiRequest, campaign: UUID, webhook: UUID) -> Webhook:
    """Try a failing or disabled webhook again now, from where it stopped."""
    hooks = request.services.hooks
    await hooks.resume(await hooks.get(campaign, webhook))
    return _shown(await hooks.get(campaign, webhook))


@router.plain("GET", HOOK + "/deliveries", allow=roles.gms)
async def list_deliveries(
    request: ApiRequest, campaign: UUID, webhook: UUID, query: IdPaging
) -> IdPage[Delivery]:
    """List a webhook's attempts of the last 30 days."""
    hooks = request.services.hooks
    found = await hooks.deliveries(
        await hooks.get(campaign, webhook), query.start, query.limit + 1, query.descending
    )
    return id_page(found, query, lambda each: each.id)
