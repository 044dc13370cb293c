"""The ways to name a point in a campaign's history."""

from datetime import datetime
from typing import Annotated

from msgspec import Meta

from domain.refusals import Missing, Refusal
from domain.rewind import Seq
from domain.values import Request
from service.history.moment import Moment
from service.history.story import session_at
from service.history.worlds import World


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


async def moment_at(world: World, point: Point) -> Moment:
    named = [name for name in point.__struct_fields__ if getattr(point, name) is not None]
    if len(named) > 1:
        raise Refusal("one-point-only", f"Give only one of {' and '.join(named)}.")
    seq = world.head
    if point.at:
        seq = await command_end(world, point.at)
    elif point.before:
        seq = await _before(world, point.before)
    elif point.at_time:
        seq = await _at_time(world, point.at_time)
    elif point.at_session:
        end = (await session_at(Moment(world), point.at_session)).end_seq
        if end is None:
            raise Refusal("session-open", f"Session {point.at_session} has not ended yet.")
        seq = end
    if seq == 0:
        raise Missing("campaign at that point")
    return Moment(world, seq)


async def command_end(world: World, seq: int) -> int:
    if seq > world.head:
        raise Refusal("past-the-head", f"The log ends at seq {world.head}; there is no {seq} yet.")
    return seq if seq == world.head else (await world.log.entry(seq)).command_end


async def _before(world: World, seq: int) -> int:
    await command_end(world, seq)
    return await world.log.command_start(seq) - 1


async def _at_time(world: World, time: datetime) -> int:
    """Times never go backwards in a log, so it can be bisected without an index."""
    low, high = 0, world.head
    while low < high:
        middle = (low + high + 1) // 2
        if (await world.log.entry(middle)).timestamp <= time:
            low = middle
        else:
            high = middle - 1
    return low
