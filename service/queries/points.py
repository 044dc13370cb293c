"""The ways to name a point in a campaign's history."""

from datetime import datetime
from typing import Annotated

from msgspec import Meta

from domain.kernel.codes import Code
from domain.kernel.refusals import Missing, Refusal
from domain.kernel.values import Request, Seq
from service.queries.entities import session_at
from service.repository.campaign_at import CampaignAt
from service.repository.campaigns import CampaignHead


class Point(Request):
    at: Annotated[
        Seq | None,
        Meta(description="Answer as at this `seq`. One inside a command means that command's end."),
    ] = None
    before: Annotated[
        Seq | None, Meta(description="Answer as just before the command that holds this `seq`.")
    ] = None
    at_time: Annotated[
        Annotated[datetime, Meta(tz=True)] | None, Meta(description="Answer as at this time.")
    ] = None
    at_session: Annotated[Seq | None, Meta(description="Answer as at the end of this session.")] = (
        None
    )


NOW = Point()


async def resolve_point(head: CampaignHead, point: Point) -> CampaignAt:
    named = [name for name in point.__struct_fields__ if getattr(point, name) is not None]
    if len(named) > 1:
        raise Refusal(Code.ONE_POINT_ONLY, f"Give only one of {' and '.join(named)}.")
    seq = head.seq
    if point.at:
        seq = await command_end(head, point.at)
    elif point.before:
        seq = await _before(head, point.before)
    elif point.at_time:
        seq = await _at_time(head, point.at_time)
    elif point.at_session:
        end = (await session_at(CampaignAt(head), point.at_session)).end_seq
        if end is None:
            raise Refusal(Code.SESSION_OPEN, f"Session {point.at_session} has not ended yet.")
        seq = await command_end(head, end)  # A batch may go on after it.
    if seq == 0:
        raise Missing("campaign at that point")
    return CampaignAt(head, seq)


async def command_end(head: CampaignHead, seq: int) -> int:
    if seq > head.seq:
        raise Refusal(Code.PAST_THE_HEAD, f"The log ends at seq {head.seq}; there is no {seq} yet.")
    return seq if seq == head.seq else (await head.log.entry(seq)).command_end


async def _before(head: CampaignHead, seq: int) -> int:
    await command_end(head, seq)
    return await head.log.command_start(seq) - 1


async def _at_time(head: CampaignHead, time: datetime) -> int:
    """Times never go backwards in a log, so it can be bisected without an index."""
    low, high = 0, head.seq
    while low < high:
        middle = (low + high + 1) // 2
        if (await head.log.entry(middle)).timestamp <= time:
            low = middle
        else:
            high = middle - 1
    return low
