"""Retracting a command: the retraction, then anything recorded instead, as one batch."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from uuid import UUID

from domain.character.play_events import Chose
from domain.history.envelope import AnyEntry, ResultRef
from domain.history.retraction import decision
from domain.history.retraction.decision import Target
from domain.history.timeline import Timeline
from domain.kernel.event import Retracted
from domain.procedures.moves.choices import lapse
from domain.procedures.unit_of_work import CampaignUnitOfWork
from projections.commands import lead_of
from projections.sentences import sentence
from projections.visibility import public_part
from projections.words import shortened
from service.commands.batches import Batch
from service.commands.context import CommandContext
from service.commands.reversions import command_entries
from service.queries.hindsight import LONGEST_QUOTE, Hindsight
from service.repository.campaign_at import CampaignAt
from service.repository.story import Story

_NAME = "retract_command"
_NO_RESULT = ResultRef(kind="retraction")


async def retract(
    context: CommandContext,
    command_id: UUID,
    run_instead: Callable[[Batch], Awaitable[None]],
    *,
    reason: str | None,
    accept: bool,
) -> ResultRef:
    campaign = context.before
    command = await command_entries(campaign, context.work.actor, command_id)
    timeline = await campaign.timeline()
    decision.require_retractable(command, timeline)
    taken = await _with_its_plays(campaign, timeline, command)
    target = Target(first=command[0], taken=taken, told_at=_told_at(command[0]))

    batch = Batch(context)
    await batch.run(_NAME, partial(_take_out, target, timeline, reason=reason, accept=accept))
    batch.told_as = await _place(campaign, target.told_at)
    await run_instead(batch)
    await batch.run(_NAME, partial(_tidy_up, context, target, accept=accept))
    return batch.result("retraction")


async def _with_its_plays(
    campaign: CampaignAt, timeline: Timeline, command: Sequence[AnyEntry]
) -> list[AnyEntry]:
    """A play goes whole. Its answers go with all that they did, even to another play's roll."""
    plays = decision.plays_begun_by(command)
    taken = {entry.seq: entry for entry in command}
    for entry in await campaign.log.correlated(plays, campaign.seq) if plays else ():
        header = entry.command
        is_sent_to_it = header and header.result.kind == "play" and header.result.key in plays
        rest = await campaign.log.entries(entry.seq, entry.command_end) if is_sent_to_it else ()
        taken |= {each.seq: each for each in (entry, *rest)}
    return [taken[seq] for seq in sorted(taken) if timeline.is_logged(taken[seq])]


def _told_at(first: AnyEntry) -> int:
    """A retraction stands where the command that it retracts did."""
    return first.data.told_at if isinstance(first.data, Retracted) else first.seq


async def _place(campaign: CampaignAt, seq: int) -> AnyEntry:
    first = await campaign.log.entry(seq)
    return lead_of(await campaign.log.entries(seq - 1, first.command_end))


async def _take_out(
    target: Target, timeline: Timeline, step: CommandContext, *, reason: str | None, accept: bool
) -> ResultRef:
    campaign, work = step.before, step.work
    written = dict.fromkeys(entry.originator_id for entry in target.taken)
    for each in written:
        await step.load_aggregate(each)
    story = Story(campaign, timeline.without(entry.seq for entry in target.taken))
    start = await campaign.log.command_start(decision.first_seq_borne_on(target.taken)) - 1
    retelling = await story.retold([work.snapshots[each] for each in written], start, campaign.seq)

    hindsight = Hindsight(campaign)
    worded = {each.seq: await hindsight.with_past(each) for each in target.taken}

    def describe(entries: Sequence[AnyEntry]) -> str:
        lead = public_part(worded[lead_of(entries).seq])
        return shortened(sentence(lead, work.rules), LONGEST_QUOTE)

    decision.retract(work, target, retelling, describe, reason=reason, accept=accept)
    return _NO_RESULT


async def _tidy_up(
    whole: CommandContext, target: Target, step: CommandContext, *, accept: bool
) -> ResultRef:
    """It comes last, since what is recorded instead may pay a debt or answer a choice."""
    decision.settle_debts(step.work, whole.step_entries, accept=accept)
    await _lapse_reopened(step.work, whole.before, target)
    return _NO_RESULT


async def _lapse_reopened(work: CampaignUnitOfWork, before: CampaignAt, target: Target) -> None:
    """A choice that is open again stays so only if nobody ever answered, in this same session."""
    is_late = decision.first_seq_borne_on(target.taken) < work.campaign.state.session_end_seq
    for character in work.roster(or_removed=True):
        was = await before.character(character.id, or_removed=True)
        for choice in character.state.choices:
            if was and choice not in was.choices:
                play = await before.log.correlated([str(choice.play_id)], before.seq)
                if play and (is_late or any(isinstance(e.data, Chose) for e in play)):
                    lapse(work, character, choice)
