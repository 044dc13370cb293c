"""Counting the live rolls of moves, in a whole campaign or in one session."""

from collections.abc import AsyncIterator, Sequence
from functools import partial

from domain.character.play_events import AmendedRoll, RolledMove
from domain.history.envelope import AnyEntry
from domain.kernel.actors import Actor
from domain.rules.rolls import Roll
from domain.rules.ruleset import Ruleset
from projections.statistics import DiceCount, Statistics, statistics
from service.pacing import computed, paced
from service.queries.rules_over_time import RulesOverTime, rules_at
from service.repository.campaign_at import CampaignAt
from service.repository.checkpoints import Checkpoints
from service.repository.folds import Fold
from service.repository.indexes import Finder, Index, OneOf, Terms


async def _count(count: DiceCount, campaign: CampaignAt, after: int, upto: int) -> None:
    rules = await RulesOverTime.of(campaign, after, upto)
    types = [RolledMove.__name__, AmendedRoll.__name__]
    async for entry in campaign.live(after, upto, types=types):
        if isinstance(entry.data, RolledMove):
            count.add(entry, entry.data.roll, rules.at(entry.seq))
        else:
            await _amend(count, campaign, entry)


async def _amend(count: DiceCount, campaign: CampaignAt, amendment: AnyEntry) -> None:
    play = [
        e for e in await campaign.correlated_with(str(amendment.play_id)) if e.seq < amendment.seq
    ]
    for rolled in (each for each in play if isinstance(each.data, RolledMove)):
        old, new = _as_it_fell(rolled, play), amendment.data.roll
        if (old.dice, old.against, old.source) != (new.dice, new.against, new.source):
            rules = await rules_at(campaign, rolled.seq)
            count.add(rolled, new, rules)
            count.add(rolled, old, rules, times=-1)


def _as_it_fell(rolled: AnyEntry, play: Sequence[AnyEntry]) -> Roll:
    amendments = (each for each in reversed(play) if isinstance(each.data, AmendedRoll))
    roll: Roll = next(amendments, rolled).data.roll
    return roll


async def _terms(
    campaign: CampaignAt, _: Ruleset, after: int, upto: int
) -> AsyncIterator[tuple[int, Terms]]:
    """A roll that is recorded instead of another lies far from the rest of its session."""
    async for record in campaign.log.scan(after, upto, types=[RolledMove.__name__]):
        yield record.entry.seq, {"session": [str(record.entry.session)]}


DICE = Fold("dice", DiceCount, _count)
ROLLS = Index("rolls", _terms)


async def dice_count(campaign: CampaignAt, kept: Checkpoints, session: int | None) -> DiceCount:
    if session is None:
        return await DICE.at(campaign, kept)
    count, finder = DiceCount(), Finder(ROLLS, campaign, kept)
    async for rolls in finder.entries([[OneOf.of("session", [session])]], 0, campaign.seq):
        timeline = await campaign.timeline(rolls[0].seq - 1)
        rules = await RulesOverTime.of(campaign, rolls[0].seq, rolls[-1].seq)
        plays = await campaign.correlated([str(each.play_id) for each in rolls])
        async for each in paced(filter(timeline.is_live, rolls)):
            if each.session == session:
                count.add(each, _as_it_fell(each, plays[str(each.play_id)]), rules.at(each.seq))
    return count


async def dice_statistics(
    campaign: CampaignAt, kept: Checkpoints, reader: Actor, session: int | None
) -> Statistics:
    piles = (await dice_count(campaign, kept, session)).seen_by(reader)
    rolled = {each.character_id for each in piles}
    every = (await campaign.characters(or_removed=True)).items()
    names = {c: s.name for c, s in every if c in rolled or not s.removed}
    return await computed(partial(statistics, piles, names), len(piles))
