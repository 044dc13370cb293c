"""The audit view: findings from the log, interleaved with changes of membership."""

from collections import defaultdict
from collections.abc import AsyncIterator, Callable
from functools import partial
from uuid import UUID

from msgspec.structs import replace

from domain.campaign.sessions import SessionStarted
from domain.campaign.state import CAMPAIGN_ID
from domain.history.envelope import AnyEntry
from domain.history.timeline import Timeline, spans_of
from domain.kernel.event import Retracted, Rewound
from domain.kernel.text import matches
from projections.audit import (
    DICE_EVENTS,
    Finding,
    Flag,
    dice_source,
    flags_in,
    is_undone,
    text_of,
    view_finding,
)
from projections.audit_summary import AuditSummary, Seated, Summariser
from service.accounts.members import membership_changes
from service.pacing import computed, give_way
from service.queries.commands import commands_between
from service.queries.hindsight import Hindsight
from service.queries.membership_flags import membership_flags
from service.queries.reports import samples_of
from service.repository.campaign_at import CampaignAt

_MAX_DISCARDED = 100
_REWINDS_AHEAD = 2048


async def findings(
    campaign: CampaignAt,
    wanted: Callable[[Flag], bool],
    *,
    words: str | None,
    session: int | None,
    resume_at: int,
    descending: bool,
) -> AsyncIterator[tuple[int, list[Finding]]]:
    """For each command from the one at `resume_at`, if that is not 0: its last `seq` and findings.

    It reads the log only as far as it is itself read.
    """
    first, last = await _extent(campaign, session)
    if resume_at and descending:
        last = min(last, resume_at)
    elif resume_at:
        first = max(first, resume_at)
    hindsight, liveness, rules = Hindsight(campaign), _Liveness(campaign), await campaign.rules()
    async for seq, flags in _flags(campaign, first, last, descending):
        found = []
        for flag in flags:
            if session not in (None, flag.session) or not wanted(flag):
                continue
            told = replace(flag, entries=tuple([await hindsight.on(e) for e in flag.entries]))
            if words is None or matches(words, text_of(told, rules)):
                rolls = [await hindsight.on(each) for each in await _discarded(campaign, flag)]
                view = partial(view_finding, told, rules, await liveness.timeline_for(flag), rolls)
                found.append(await computed(view, len(told.entries)))
        yield seq, found


async def summary(campaign: CampaignAt, session: int | None) -> AuditSummary:
    seated: dict[UUID, Seated] = {
        user_id: Seated(replace(each.user, as_gm=each.role == "gm"), each.characters)
        for user_id, each in campaign.head.members.items()
    }
    summariser, liveness = Summariser(seated), _Liveness(campaign)
    async for _, flags in _flags(campaign, *await _extent(campaign, session), descending=False):
        for flag in flags:
            if session in (None, flag.session):
                summariser.add(flag, is_undone(flag, await liveness.timeline_for(flag)))
    async for entry, sample in samples_of(campaign):
        if session in (None, entry.session):
            summariser.add_roll(entry.actor.id, sample)
    return summariser.summary()


async def _extent(campaign: CampaignAt, session: int | None) -> tuple[int, int]:
    """The first and last `seq` between which a session's events lie, undone ones included."""
    if session is None:
        return 1, campaign.seq
    starts = await campaign.log.entries(0, campaign.seq, types=[SessionStarted.__name__])
    own = [entry.seq for entry in starts if entry.data.number == session]
    if not own:
        return 1, 0
    following = next((entry for entry in starts if entry.seq > own[-1]), None)
    if following is None:
        return own[0], campaign.seq
    jumps = await campaign.log.jumps(following.seq, campaign.seq)
    resumed = any(jump.aggregate == CAMPAIGN_ID and jump.to < following.seq for jump in jumps)
    return own[0], campaign.seq if resumed else following.command_end


async def _flags(
    campaign: CampaignAt, first: int, last: int, descending: bool
) -> AsyncIterator[tuple[int, list[Flag]]]:
    """Changes of membership are listed with the command that they followed."""
    memberships: dict[int, list[Flag]] = defaultdict(list)
    for flag in membership_flags(await membership_changes(campaign.log.database, campaign.head.id)):
        memberships[flag.seq].append(flag)
    async for command in commands_between(campaign.log, first - 1, last, descending=descending):
        end = command[-1]
        followed = (replace(each, session=end.session) for each in memberships.get(end.seq, ()))
        yield end.seq, [*flags_in(command), *followed]
        await give_way()


class _Liveness:
    """Only later rewinds bear on an event, so earlier ones are read as the reader gets to them."""

    def __init__(self, campaign: CampaignAt) -> None:
        self._campaign = campaign
        self._since, self._timeline = campaign.seq, Timeline((), campaign.seq)

    async def timeline_for(self, flag: Flag) -> Timeline:
        if flag.entries and flag.seq <= self._since:
            # Twice as far back each time, or a long read would build many timelines.
            self._since = max(0, flag.seq - max(_REWINDS_AHEAD, self._campaign.seq - flag.seq))
            self._timeline = await self._campaign.timeline(self._since)
        return self._timeline


async def _discarded(campaign: CampaignAt, flag: Flag) -> list[AnyEntry]:
    rolls: list[AnyEntry] = []
    event = flag.entries[0].data if flag.entries else None
    retracted = (
        seq for e in flag.entries if isinstance(e.data, Retracted) for seq in e.data.events
    )
    for span in event.undone if isinstance(event, Rewound) else spans_of(retracted):
        async for entry, _, _ in campaign.log.scan(span.first - 1, span.last, types=DICE_EVENTS):
            if dice_source(entry):
                rolls.append(entry)
            if len(rolls) == _MAX_DISCARDED:
                return rolls
    return rolls
