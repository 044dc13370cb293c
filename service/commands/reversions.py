"""Working out what a rewind or an undo changes."""

from collections.abc import Mapping, Sequence
from uuid import UUID

from domain.history.envelope import AnyEntry
from domain.history.rewind import LivenessChange, Reversion
from domain.history.timeline import Jump, Timeline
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
from service.repository.campaign_at import CampaignAt

_MOST_NAMED = 100


async def command_entries(moment: CampaignAt, reader: Actor, command_id: UUID) -> list[AnyEntry]:
    """All its events, secret ones too, if the reader may know of the command at all."""
    first = await moment.log.first_of_command(command_id)
    if first and first.seq <= moment.seq:
        entries = await moment.log.entries(first.seq - 1, first.command_end)
        if seen_by(reader, entries):
            return entries
    raise Missing("command")


async def reversions_to(now: CampaignAt, to: int) -> list[Reversion]:
    written = await now.log.aggregates_written(to, now.seq)
    _, jumps = await _reach(now, to)
    return await _reversions(now, jumps, dict.fromkeys(written, to))


async def reversions_undoing(
    now: CampaignAt, actor: Actor, entries: Sequence[AnyEntry], request: Undo
) -> list[Reversion]:
    require_may_undo(actor, entries, request)
    floor, jumps = await _reach(now, entries[0].seq - 1)
    tail = LogTail()
    async for record in now.log.scan(floor, now.seq):
        tail.add(record.entry)
    plan = tail.plan(entries[0].seq)
    if plan is None or await _all_as_before(now, entries):
        raise Refusal(
            Code.ALREADY_UNDONE, "That is undone already. To redo it, undo what undid it."
        )
    if plan.dependents and not request.cascade:
        how = "Undo the `dependents` first, or send `cascade`." if actor.is_gm else "Ask a GM."
        detail = f"Later play builds on this command. {how}"
        raise BlockedUndo(Code.HAS_DEPENDENTS, detail, await _named(now, actor, plan.dependents))
    if plan.lacking:
        detail = "That would bring back play which needs the undone commands in `dependents`."
        raise BlockedUndo(Code.RELIES_ON_UNDONE, detail, await _named(now, actor, plan.lacking))
    return await _reversions(now, jumps, plan.points)


async def _reach(now: CampaignAt, point: int) -> tuple[int, list[Jump]]:
    """The nearest point at or before this one that no later rewind goes behind, and those."""
    jumps, upto = list[Jump](), now.seq
    while point < upto:
        found = await now.log.jumps(point, upto)
        jumps += found
        point, upto = min((point, *(jump.to for jump in found))), point
    return point, jumps


async def _all_as_before(now: CampaignAt, entries: Sequence[AnyEntry]) -> bool:
    before = now.at(entries[0].seq - 1)
    for aggregate_id in {entry.originator_id for entry in entries}:
        present, past = await now.snapshot(aggregate_id), await before.snapshot(aggregate_id)
        if (present.tip if present else 0) != (past.tip if past else 0):
            return False
    return True


async def _named(
    now: CampaignAt, reader: Actor, commands: Sequence[LoggedCommand]
) -> list[CommandRef]:
    named: list[CommandRef] = []
    for command in commands:
        if seen := seen_by(reader, await now.log.entries(command.first - 1, command.last)):
            lead = lead_of(seen)
            named.append(
                CommandRef(
                    command_id=lead.command_id,
                    seq=command.last,
                    actor=lead.actor,
                    text=sentence(lead),
                )
            )
        if len(named) == _MOST_NAMED:
            break
    return named


async def _reversions(
    now: CampaignAt, jumps: Sequence[Jump], points: Mapping[UUID, int]
) -> list[Reversion]:
    """For each aggregate whose effective history at its point differs from the present one."""
    ahead = now.seq + 1
    present = Timeline(jumps, now.seq)
    future = Timeline([*jumps, *(Jump(each, ahead, to) for each, to in points.items())], ahead)
    reversions = []
    for aggregate_id, to in points.items():
        # Below the lowest edge that only one of them has, the two histories agree.
        fork = min(set(future.edges(aggregate_id)) ^ set(present.edges(aggregate_id)), default=to)
        liveness_changes = [
            LivenessChange(seq=entry.seq, session=entry.session, live=future.is_live(entry))
            async for entry, _, _ in now.log.scan(fork, now.seq, aggregate=aggregate_id)
            if future.is_live(entry) != present.is_live(entry)
        ]
        if liveness_changes and (snapshot := await now.snapshot(aggregate_id)):
            then = await now.at(to).snapshot(aggregate_id) or Snapshot(
                id=snapshot.id, kind=snapshot.kind
            )
            reversions.append(
                Reversion(to=to, now=snapshot, then=then, liveness_changes=tuple(liveness_changes))
            )
    return reversions
