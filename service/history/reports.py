"""A character's history and lives, a diff, and dice statistics: the reading that each needs."""

from collections import Counter
from collections.abc import AsyncIterator
from uuid import UUID

from domain.campaign.adoption import AdoptedRuleset
from domain.campaign.state import CAMPAIGN_ID
from domain.log.envelope import AnyEntry
from domain.log.timeline import Rewound
from domain.play.making import RolledMove
from domain.play.second_thoughts import AmendedRoll
from domain.play.state import Roll
from domain.rules.ruleset import Ruleset
from domain.table import Actor
from projections import changes
from projections.lives import Life, Lives
from projections.sheet import Sheet, render
from projections.statistics import Sample, Statistics, statistics
from projections.visibility import as_seen_by
from service.history.folding import decode_rules
from service.history.moment import Moment
from service.history.story import campaign_at


async def sheet_changes(
    moment: Moment, reader: Actor, character_id: UUID, after: int
) -> AsyncIterator[list[changes.SheetChange]]:
    """The changes that each event after `after` made, undone ones and their undoing included."""
    timeline = await moment.timeline(after)
    after = max(after, moment.world.aggregates[character_id].first_seq - 1)
    state, rules = await moment.at(after).character(character_id), await moment.at(after).rules()
    fields = changes.sheet_fields(render(character_id, state, rules) if state else None)
    async for entry in _with_changes_of_rules(moment, character_id, after):
        old = state, rules
        if entry.aggregate == "campaign":
            rules = await moment.at(entry.seq).rules()
        elif isinstance(entry.data, Rewound):
            state = await moment.at(entry.seq).character(character_id)
        else:
            state = entry.data.fold(state, entry)
        if state is not old[0] or rules is not old[1]:
            sheet = render(character_id, state, rules) if state else None
            before, fields = fields, changes.sheet_fields(sheet)
            cause, undone = as_seen_by(reader, entry), not timeline.is_live(entry)
            made = changes.differences(before, fields)
            yield [changes.caused(change, entry.seq, cause, undone) for change in made]


async def _with_changes_of_rules(
    moment: Moment, character_id: UUID, after: int
) -> AsyncIterator[AnyEntry]:
    types = [AdoptedRuleset.__name__, Rewound.__name__]
    waiting = await moment.log.entries(after, moment.seq, aggregate=CAMPAIGN_ID, types=types)
    async for entry, _, _ in moment.log.scan(after, moment.seq, aggregate=character_id):
        while waiting and waiting[0].seq < entry.seq:
            yield waiting.pop(0)
        yield entry
    for entry in waiting:
        yield entry


class _RulesOverTime:
    """The live adoptions, for asking in order of `seq` which rules were in force."""

    def __init__(self, adoptions: list[AnyEntry]) -> None:
        self._coming = adoptions[::-1]
        self._rules = decode_rules(bytes(self._coming.pop().rules))

    @classmethod
    async def of(cls, moment: Moment) -> "_RulesOverTime":
        return cls([entry async for entry in moment.live(types=[AdoptedRuleset.__name__])])

    def at(self, seq: int) -> Ruleset:
        while self._coming and self._coming[-1].seq < seq:
            self._rules = decode_rules(bytes(self._coming.pop().rules))
        return self._rules


async def lives_of(moment: Moment, reader: Actor, character_id: UUID) -> list[Life]:
    lives, rules = Lives(reader), await _RulesOverTime.of(moment)
    async for entry in moment.live(aggregate=character_id):
        lives.fold(entry, rules.at(entry.seq))
    return lives.lives


async def diff_between(start: Moment, end: Moment) -> changes.Diff:
    campaigns = [changes.campaign_fields(await campaign_at(each)) for each in (start, end)]
    return changes.Diff(
        from_=start.seq,
        to=end.seq,
        campaign=tuple(changes.differences(*campaigns)),
        sheets=tuple(changes.sheet_diffs(await sheets_at(start), await sheets_at(end))),
    )


async def sheets_at(moment: Moment) -> dict[UUID, Sheet]:
    return {each: await moment.sheet(each) for each in await moment.characters()}


async def dice_statistics(moment: Moment, reader: Actor, session: int | None) -> Statistics:
    over_time = await _RulesOverTime.of(moment)
    mended: dict[UUID | None, Roll] = {
        entry.play_id: entry.data.roll async for entry in moment.live(types=[AmendedRoll.__name__])
    }
    samples: Counter[Sample] = Counter()
    async for entry in moment.live(types=[RolledMove.__name__]):
        if reader.sees(entry.secrecy) and session in (None, entry.session):
            event, rules = entry.data, over_time.at(entry.seq)
            move = rules.moves_by_id.get(event.move)
            bands = rules.bands_of(move) if move else rules.bands
            fell = mended.get(entry.play_id, event.roll)
            samples[Sample.of(entry.originator_id, event.move, event.roll, fell, bands)] += 1
    characters = await moment.characters()
    return statistics(samples, {each: state.name for each, state in characters.items()})
