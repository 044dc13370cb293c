"""The audit view: findings from the log, interleaved with changes of membership."""

from collections import defaultdict
from collections.abc import AsyncIterator, Collection, Sequence
from functools import partial
from typing import NamedTuple, get_args
from uuid import UUID

from msgspec.structs import replace

from domain.history.envelope import AnyEntry
from domain.history.timeline import spans_of
from domain.kernel.event import Retracted, Rewound
from domain.kernel.text import fold, matches
from domain.rules.ruleset import Ruleset
from projections.audit import (
    DICE_EVENTS,
    AuditKind,
    Finding,
    Flag,
    dice_source,
    flags_in,
    groups_of,
    is_undone,
    text_of,
    view_finding,
)
from projections.audit_summary import AuditSummary, Seated, Summariser
from service.accounts.members import membership_changes
from service.pacing import computed, paced
from service.queries.commands import commands_begun_by, commands_between
from service.queries.dice import dice_count
from service.queries.hindsight import Hindsight
from service.queries.membership_flags import membership_flags
from service.repository.campaign_at import CampaignAt
from service.repository.checkpoints import Checkpoints
from service.repository.folds import Fold
from service.repository.indexes import Clause, Containing, Finder, Index, OneOf, Terms

_MAX_DISCARDED = 100


class Wanted(NamedTuple):
    """Whatever is given must hold of a finding."""

    kinds: Collection[AuditKind] = ()
    actor: UUID | None = None
    character: UUID | None = None
    session: int | None = None
    fields: Collection[str] = ()
    words: str | None = None

    def facets(self) -> list[OneOf]:
        one = {"actor": self.actor, "character": self.character, "session": self.session}
        return [
            OneOf.of("kind", self.kinds or get_args(AuditKind)),
            *(OneOf.of(facet, [each]) for facet, each in one.items() if each is not None),
            *([OneOf.of("field", self.fields)] if self.fields else []),
        ]

    def clauses(self) -> list[Clause]:
        words: list[Clause] = [[Containing("word", w)] for w in fold(self.words or "").split()]
        return [*words, *([each] for each in self.facets())]

    def among(self, flags: Sequence[Flag]) -> list[Flag]:
        """By all but `words`, which need a finding's text."""
        wanted = self.facets()
        filed = ((flag, _facets_of(flag)) for flag in flags)
        return [flag for flag, has in filed if all(has[w.facet] & w.terms for w in wanted)]


def _facets_of(flag: Flag) -> dict[str, set[str]]:
    return {
        "kind": {flag.kind},
        "actor": {str(each.id) for each in (flag.actor, flag.via) if each},
        "character": set(map(str, flag.characters)),
        "session": {str(flag.session)},
        "field": {group for each in flag.fields for group in groups_of(each)},
    }


async def _terms(
    campaign: CampaignAt, rules: Ruleset, after: int, upto: int
) -> AsyncIterator[tuple[int, Terms]]:
    """A command's findings are filed under its first event."""
    hindsight, end = Hindsight(campaign), (await campaign.log.entry(upto)).command_end
    async for command in commands_between(campaign.log, after, end, descending=False):
        terms: dict[str, set[str]] = defaultdict(set)
        for flag in flags_in(command) if command[0].seq > after else ():
            for facet, own in _facets_of(flag).items():
                terms[facet] |= own
            terms["word"].update(fold(text_of(await _told(hindsight, flag), rules)).split())
        yield command[0].seq, terms


async def _count(summariser: Summariser, campaign: CampaignAt, after: int, upto: int) -> None:
    async for command in commands_between(campaign.log, after, upto, descending=False):
        await _add(summariser, campaign, list(flags_in(command)))


async def _add(summariser: Summariser, campaign: CampaignAt, flags: Sequence[Flag]) -> None:
    for flag in flags:
        undone = bool(flag.entries) and is_undone(flag, await campaign.timeline(flag.seq - 1))
        summariser.add(flag, undone)


FINDINGS = Index("findings", _terms)
SUMMARY = Fold("summary", Summariser, _count)


async def findings(
    campaign: CampaignAt, kept: Checkpoints, wanted: Wanted, *, resume_at: int, descending: bool
) -> AsyncIterator[tuple[int, list[Finding]]]:
    """For each command from the one at `resume_at`, if that is not 0: its last `seq` and findings.

    It reads the log only as far as it is itself read.
    """
    first, last = 1, campaign.seq
    if resume_at and descending:
        last = min(last, resume_at)
    elif resume_at:
        first = resume_at
    hindsight, rules = Hindsight(campaign), await campaign.rules()
    async for seq, flags in _flags(campaign, kept, wanted, first, last, descending):
        found = []
        for flag in flags:
            told = await _told(hindsight, flag)
            if wanted.words is None or matches(wanted.words, text_of(told, rules)):
                rolls = [await hindsight.on(each) for each in await _discarded(campaign, flag)]
                view = partial(
                    view_finding, told, rules, await campaign.timeline(flag.seq - 1), rolls
                )
                found.append(await computed(view, len(told.entries)))
        yield seq, found


async def summary(campaign: CampaignAt, kept: Checkpoints, session: int | None) -> AuditSummary:
    if session is None:
        summariser = await SUMMARY.at(campaign, kept)
        await _add(summariser, campaign, await _memberships(campaign, 1, campaign.seq))
    else:
        summariser = Summariser()
        async for _, flags in _flags(campaign, kept, Wanted(session=session), 1, campaign.seq):
            await _add(summariser, campaign, flags)
    seated = {
        user_id: Seated(replace(each.user, as_gm=each.role == "gm"), each.characters)
        for user_id, each in campaign.head.members.items()
    }
    return summariser.summary(seated, await dice_count(campaign, kept, session))


async def _told(hindsight: Hindsight, flag: Flag) -> Flag:
    return replace(flag, entries=tuple([await hindsight.on(each) for each in flag.entries]))


async def _flags(
    campaign: CampaignAt,
    kept: Checkpoints,
    wanted: Wanted,
    first: int,
    last: int,
    descending: bool = False,
) -> AsyncIterator[tuple[int, list[Flag]]]:
    """By the end of each command. Changes of membership go with the one that they followed."""
    if first > last:
        return
    memberships: dict[int, list[Flag]] = defaultdict(list)
    for flag in wanted.among(await _memberships(campaign, first, last)):
        memberships[flag.seq].append(flag)
    waiting = sorted(memberships, reverse=not descending)
    after = await campaign.log.command_start(first) - 1 if first > 1 else 0
    finder = Finder(FINDINGS, campaign, kept)
    async for firsts in finder.entries(wanted.clauses(), after, last, descending=descending):
        ending = [each for each in firsts if each.command_end <= last]
        async for command in commands_begun_by(campaign.log, ending):
            end = command[-1].seq
            while waiting and (waiting[-1] >= end if descending else waiting[-1] <= end):
                if (seq := waiting.pop()) != end:
                    yield seq, memberships[seq]
            yield end, [*wanted.among(list(flags_in(command))), *memberships.get(end, ())]
    async for seq in paced(reversed(waiting)):
        yield seq, memberships[seq]


async def _memberships(campaign: CampaignAt, first: int, last: int) -> list[Flag]:
    changes = await membership_changes(campaign.log.database, campaign.head.id)
    flags = [each for each in membership_flags(changes) if first <= each.seq <= last]
    followed = campaign.log.picked(list({each.seq for each in flags}))
    sessions = {entry.seq: entry.session async for entry, _, _ in followed}
    return [replace(each, session=sessions[each.seq]) for each in flags]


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
