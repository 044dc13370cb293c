"""Folds of the live events that resume from a checkpoint, and not from the start of the log.

A checkpoint holds the state at its `seq`, given what had been undone and retracted by its `basis`.
It serves a reader at any other point, unless an undo or a retraction between the two reaches
behind it. Then an earlier one does.
"""

from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Generic, TypeVar
from uuid import UUID

import msgspec

from domain.history.timeline import Jump
from service.repository.campaign_at import CampaignAt
from service.repository.checkpoints import Checkpoints
from service.store.tables import checkpoints
from service.store.tables.checkpoints import Checkpoint
from service.store.tables.events import Log

S = TypeVar("S")

_SPACING = 512
# More than one, since an undo reaches behind the latest.
_KEPT_IN_MEMORY = 4
_KEPT_TO_VERIFY = 64


@dataclass(frozen=True)
class Fold(Generic[S]):
    """`advance(state, campaign, after, upto)` adds a range of the log to the state, in place.

    Of anything beyond that range it may ask only whether the events up to `upto` are live.
    """

    name: str
    state: type[S]
    advance: Callable[[S, CampaignAt, int, int], Awaitable[None]]

    async def at(self, campaign: CampaignAt, kept: Checkpoints) -> S:
        log, now = campaign.log, campaign.seq
        async with kept.turn(log, self.name):
            recent: list[Checkpoint] = kept.recall(log, self.name) or []
            done, state = await self._resume(campaign, sorted(recent, reverse=True))
            if done // _SPACING < now // _SPACING:
                done, state = await self._stored(campaign, done) or (done, state)
            for upto in range(done - done % _SPACING + _SPACING, now + 1, _SPACING):
                await self.advance(state, campaign, done, upto)
                done, made = upto, Checkpoint(upto, now, msgspec.json.encode(state))
                await kept.save(log, self.name, made, replace=now == campaign.head.seq)
            if done < now:
                await self.advance(state, campaign, done, now)
            if all(each.seq != now for each in recent):
                latest = Checkpoint(now, now, msgspec.json.encode(state))
                recent = [latest, *recent][:_KEPT_IN_MEMORY]
                kept.remember(log, self.name, recent, sum(len(each.body) for each in recent))
            return state

    async def _resume(self, campaign: CampaignAt, among: Iterable[Checkpoint]) -> tuple[int, S]:
        """From the first that holds for this reader, or else from nothing."""
        for each in among:
            if each.seq <= await _agreed_upto(campaign.log, each.basis, campaign.seq):
                with suppress(msgspec.DecodeError):
                    return each.seq, msgspec.json.decode(each.body, type=self.state)
        return 0, self.state()

    async def _stored(self, campaign: CampaignAt, after: int) -> tuple[int, S] | None:
        log, upto = campaign.log, campaign.seq
        while found := await checkpoints.between(
            log.database, log.campaign_id, self.name, after, upto, most=1
        ):
            seq, basis, _ = found[0]
            if basis > campaign.head.seq:  # Another process is ahead of this one.
                upto = seq - 1
            elif (resumed := await self._resume(campaign, found))[0]:
                return resumed
            else:
                upto = min(seq - 1, await _agreed_upto(log, basis, campaign.seq))
        return None

    async def wrong_among(
        self, campaign: CampaignAt, stored: AsyncIterator[Checkpoint]
    ) -> AsyncIterator[int]:
        """Each, oldest first, is made again from one that has been found right."""
        right: list[Checkpoint] = []
        then = campaign
        async for each in stored:
            if each.basis <= campaign.seq:
                then = then.at(max(each.basis, each.seq))
                done, state = await self._resume(then, right)
                await self.advance(state, then, done, each.seq)
                right.insert(0, Checkpoint(each.seq, then.seq, msgspec.json.encode(state)))
                if right[0] != each:
                    yield each.seq
                del right[_KEPT_TO_VERIFY:]


async def _agreed_upto(log: Log, one: int, other: int) -> int:
    """A `seq` up to which the same events are live at both of these points."""
    earlier, upto = sorted((one, other))
    agreed = after = earlier
    # A rewind also takes back its aggregate's own rewinds and retractions, which reach further.
    rewound_to: dict[UUID, int] = {}
    while after < upto:
        for each in reversed(await log.revisions(after, upto)):
            floor = rewound_to.get(each.aggregate, earlier)
            if each.seq <= floor:
                continue
            if isinstance(each, Jump):
                rewound_to[each.aggregate] = min(floor, each.to)
                agreed = min(agreed, each.to)
            else:
                agreed = min(agreed, each.since - 1)
        after, upto = min(rewound_to.values(), default=after), after
    return agreed
