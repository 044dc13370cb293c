"""Working out what a rewind changes."""

from collections.abc import Mapping
from uuid import UUID

from domain.log.aggregate import Held
from domain.log.timeline import Rewound, Timeline
from domain.rewind import Flip, Return
from service.history.moment import Moment


async def returns_to(now: Moment, to: int) -> list[Return]:
    written = await now.log.aggregates_written(to, now.seq)
    return await returns_for(now, dict.fromkeys(written, to))


async def returns_for(now: Moment, points: Mapping[UUID, int]) -> list[Return]:
    """For each aggregate whose effective history at its point differs from the present one."""
    rewinds = await now.log.entries(0, now.seq, types=[Rewound.__name__])
    present = Timeline(rewinds, now.seq)
    pasts = {to: Timeline(rewinds, to) for to in set(points.values())}
    returns = []
    for aggregate_id, to in points.items():
        past = pasts[to]
        # Below the lowest edge that only one of them has, the two histories agree.
        fork = min(set(past.edges(aggregate_id)) ^ set(present.edges(aggregate_id)), default=to)
        flips = [
            Flip(seq=entry.seq, session=entry.session, live=past.is_live(entry))
            async for entry, _, _ in now.log.scan(fork, now.seq, aggregate=aggregate_id)
            if past.is_live(entry) != present.is_live(entry) and not isinstance(entry.data, Rewound)
        ]
        if flips and (held := await now.held(aggregate_id)):
            then = await now.at(to).held(aggregate_id) or Held(id=held.id, kind=held.kind)
            returns.append(Return(to=to, now=held, then=then, flips=tuple(flips)))
    return returns
