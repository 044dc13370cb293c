"""Reports: a character's lives, a diff between two points, and dice statistics."""

from collections import Counter
from collections.abc import AsyncIterator
from functools import partial
from uuid import UUID

from domain.campaign.setup import AdoptedRuleset
from domain.character.play_events import AmendedRoll, RolledMove
from domain.history.envelope import AnyEntry
from domain.kernel.actors import Actor
from domain.rules.rolls import Roll, shape_of
from domain.rules.ruleset import Ruleset
from projections import changes
from projections.lives import Life, Lives
from projections.sheet import Sheet
from projections.statistics import Sample, Statistics, statistics
from service.pacing import computed, paced
from service.queries.entities import campaign_view_at
from service.repository.campaign_at import CampaignAt
from service.repository.loading import decode_rules
from service.repository.story import Story


class _RulesOverTime:
    """Which rules were in force at a `seq`. It must be asked in ascending order."""

    def __init__(self, adoptions: list[AnyEntry]) -> None:
        self._coming = adoptions[::-1]
        self._rules = decode_rules(bytes(self._coming.pop().rules))

    @classmethod
    async def of(cls, campaign: CampaignAt) -> "_RulesOverTime":
        return cls([entry async for entry in campaign.live(types=[AdoptedRuleset.__name__])])

    def at(self, seq: int) -> Ruleset:
        while self._coming and self._coming[-1].seq < seq:
            self._rules = decode_rules(bytes(self._coming.pop().rules))
        return self._rules


async def lives_of(campaign: CampaignAt, reader: Actor, character_id: UUID) -> list[Life]:
    lives, rules = Lives(reader), await _RulesOverTime.of(campaign)
    async for entry, state in (await Story.of(campaign)).states_of(character_id):
        lives.add(entry, state, rules.at(entry.seq))
    return lives.lives


async def diff_between(start: CampaignAt, end: CampaignAt, reader: Actor) -> changes.Diff:
    fields_at = [
        changes.campaign_fields(await campaign_view_at(each, reader)) for each in (start, end)
    ]
    old, new = await sheets_at(start), await sheets_at(end)
    return changes.Diff(
        from_=start.seq,
        to=end.seq,
        campaign=tuple(changes.differences(*fields_at)),
        sheets=tuple([each async for each in paced(changes.sheet_diffs(old, new))]),
    )


async def sheets_at(campaign: CampaignAt) -> dict[UUID, Sheet]:
    return {each: await campaign.sheet(each) for each in await campaign.characters()}


async def samples_of(campaign: CampaignAt) -> AsyncIterator[tuple[AnyEntry, Sample]]:
    """Every live roll of a move, secret or not."""
    over_time = await _RulesOverTime.of(campaign)
    amended: dict[UUID | None, Roll] = {
        entry.play_id: entry.data.roll
        async for entry in campaign.live(types=[AmendedRoll.__name__])
    }
    async for entry in campaign.live(types=[RolledMove.__name__]):
        event, rules = entry.data, over_time.at(entry.seq)
        shape = shape_of(rules, rules.moves_by_id.get(event.move))
        final = amended.get(entry.play_id, event.roll)
        yield entry, Sample.of(entry.originator_id, event.move, event.roll, final, shape)


async def dice_statistics(campaign: CampaignAt, reader: Actor, session: int | None) -> Statistics:
    samples: Counter[Sample] = Counter()
    async for entry, sample in samples_of(campaign):
        if reader.sees(entry.secrecy) and session in (None, entry.session):
            samples[sample] += 1
    rolled = {sample.character_id for sample in samples}
    every = (await campaign.characters(or_removed=True)).items()
    names = {c: s.name for c, s in every if c in rolled or not s.removed}
    return await computed(partial(statistics, samples, names), len(samples))
