"""Working out what a rewind or an undo changes."""

from collections.abc import Mapping, Sequence
from uuid import UUID

from domain.history.envelope import AnyEntry
from domain.history.rewind import LivenessChange, Reversion
from domain.history.timeline import Jump, Retraction, Timeline
from domain.history.undo import (
    BlockedUndo,
    CommandRef,
    LoggedCommand,
    LogTail,
    Undo,
    require_may_undo,
)
from domain.kernel.actors import Actor
from domain.kernel.aggregate import Snapshot
from domain.kernel.codes import Code
from domain.kernel.refusals import Missing, Refusal
from projections.commands import lead_of
from projections.sentences import sentence
from projections.visibility import seen_by
from service.pacing import computed, finish
from service.queries.hindsight import Hindsight
from service.repository.campaign_at import CampaignAt

_MAX_LISTED = 100
_WAYS_ROUND = (
    "To keep that play, take this back with a retraction instead. "
    "To lose it, undo that play first, or along with this."
)


async def command_entries(campaign: CampaignAt, reader: Actor, command_id: UUID) -> list[AnyEntry]:
    """All its events, secret ones too, if the reader may know of the command at all."""
    first = await campaign.log.first_of_command(command_id)
    if first and first.seq <= campaign.seq:
        entries = await campaign.log.entries(first.seq - 1, first.command_end)
        if seen_by(reader, entries):
            return entries
    raise Missing("command")


async def reversions_to(campaign: CampaignAt, to: int) -> list[Reversion]:
    written = await campaign.log.aggregates_written(to, campaign.seq)
    _, jumps = await _rewinds_since(campaign, to)
    return await _reversions(campaign, jumps, dict.fromkeys(written, to))


async def reversions_undoing(
    campaign: CampaignAt, actor: Actor, entries: Sequence[AnyEntry], request: Undo
) -> list[Reversion]:
    require_may_undo(actor, entries, request)
    floor, jumps = await _rewinds_since(campaign, entries[0].seq - 1)
    tail = LogTail()
    async for record in campaign.log.scan(floor, campaign.seq):
        tail.add(record.entry)
    plan = await finish(tail.planning(entries[0].seq))
    if plan is None or await _is_already_undone(campaign, entries):
        raise Refusal(
            Code.ALREADY_UNDONE, "That is undone already. To redo it, undo what undid it."
        )
    if not request.cascade and all(map((await campaign.timeline(floor)).is_retracted, entries)):
        detail = "That is retracted already. To bring it back, retract its retraction."
        raise Refusal(Code.ALREADY_UNDONE, detail)
    if plan.dependents and not request.cascade:
        how = _WAYS_ROUND if actor.is_gm else "Ask a GM to retract it."
        detail = f"Later play builds on this command. {how}"
        raise BlockedUndo(
            Code.HAS_DEPENDENTS, detail, await _command_refs(campaign, actor, plan.dependents)
        )
    if plan.lacking:
        detail = "That would bring back play which needs something that has been undone since."
        raise BlockedUndo(
            Code.RELIES_ON_UNDONE, detail, await _command_refs(campaign, actor, plan.lacking)
        )
    return await _reversions(campaign, jumps, plan.points)


async def _rewinds_since(campaign: CampaignAt, point: int) -> tuple[int, list[Jump]]:
    """The earliest point that rewinds after this one reach back to, and all rewinds since then.

    With a rewind at 50 to 10, asking from 30 gives 10, or less if one in between goes further.
    """
    jumps, upto = list[Jump](), campaign.seq
    while point < upto:
        found = await campaign.log.jumps(point, upto)
        jumps += found
        point, upto = min((point, *(jump.to for jump in found))), point
    return point, jumps


async def _is_already_undone(campaign: CampaignAt, entries: Sequence[AnyEntry]) -> bool:
    before = campaign.at(entries[0].seq - 1)
    for aggregate_id in {entry.originator_id for entry in entries}:
        present, past = await campaign.snapshot(aggregate_id), await before.snapshot(aggregate_id)
        if (present.tip if present else 0) != (past.tip if past else 0):
            return False
    return True


async def _command_refs(
    campaign: CampaignAt, reader: Actor, commands: Sequence[LoggedCommand]
) -> list[CommandRef]:
    refs: list[CommandRef] = []
    for command in commands:
        if seen := seen_by(reader, await campaign.log.entries(command.first - 1, command.last)):
            lead = await Hindsight(campaign).with_role(lead_of(seen))
            refs.append(
                CommandRef(
                    command_id=lead.command_id,
                    seq=command.last,
                    actor=lead.actor,
                    text=sentence(lead, await campaign.rules()),
                )
            )
        if len(refs) == _MAX_LISTED:
            break
    return refs


async def _reversions(
    campaign: CampaignAt, jumps: Sequence[Jump], points: Mapping[UUID, int]
) -> list[Reversion]:
    """A reversion for each aggregate whose live events would change by going back to its point."""
    next_seq = campaign.seq + 1
    floor = min((*points.values(), *(jump.to for jump in jumps)), default=campaign.seq)
    revisions = await campaign.log.revisions(floor, campaign.seq)
    retractions = [each for each in revisions if isinstance(each, Retraction)]
    present = Timeline(jumps, campaign.seq, retractions)
    coming = (Jump(each, next_seq, to) for each, to in points.items())
    future = await computed(lambda: Timeline([*jumps, *coming], next_seq, retractions), len(points))
    reversions = []
    for aggregate_id, to in points.items():
        # The two timelines agree up to the first edge that only one has, so scan from there.
        fork = min(set(future.edges(aggregate_id)) ^ set(present.edges(aggregate_id)), default=to)
        # A retraction that comes or goes takes earlier events with it.
        fork = min(each.agreeing_point({aggregate_id}, fork) for each in (present, future))
        liveness_changes = [
            LivenessChange(
                seq=entry.seq,
                session=entry.session,
                secrecy=entry.secrecy,
                live=future.is_live(entry),
            )
            async for entry, _, _ in campaign.log.scan(fork, campaign.seq, aggregate=aggregate_id)
            if future.is_live(entry) != present.is_live(entry)
        ]
        if liveness_changes and (snapshot := await campaign.snapshot(aggregate_id)):
            past = snapshot.first_seq <= to and await campaign.at(to).snapshot(aggregate_id)
            then = past or Snapshot(id=snapshot.id, kind=snapshot.kind)
            reversions.append(
                Reversion(to=to, now=snapshot, then=then, liveness_changes=tuple(liveness_changes))
            )
    return reversions
