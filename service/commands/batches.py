"""Several commands as one. Each step is decided just as if those before it had been committed."""

from collections.abc import Awaitable, Callable, Sequence
from uuid import UUID

from domain.history.catalogue import AGGREGATES, RESIDENT
from domain.history.envelope import AnyEntry, ResultKind, ResultRef, StepRef
from domain.history.retraction.decision import backdated
from domain.procedures.unit_of_work import CampaignUnitOfWork
from service.commands.context import CommandContext
from service.commands.outcomes import build_outcome
from service.repository.pending import pending_campaign
from service.store.records import Record

Decide = Callable[[CommandContext], Awaitable[ResultRef]]


class Batch:
    """Gives each step a context of its own, and gathers what it records into the `whole`.

    Once `told_as` is set, steps belong to the session and the scene of that earlier event.
    """

    def __init__(self, whole: CommandContext) -> None:
        self.campaign_id = whole.before.head.id
        self.told_as: AnyEntry | None = None
        self._whole = whole
        self._campaign = whole.before
        self._records: list[Record] = []
        self._steps: list[StepRef] = []

    async def run(self, name: str, decide: Decide) -> None:
        step = self._next_context()
        result = await decide(step)
        # The id is never stored: the step's events take the whole command's.
        outcome = await build_outcome(step, UUID(int=0), name, result)
        entries = outcome.entries
        self._gather(step, backdated(result, entries, self.told_as) if self.told_as else entries)
        self._records += outcome.records
        self._steps.append(StepRef(name=name, result=result, end=outcome.after.seq))
        self._campaign = pending_campaign(self._whole.before, outcome.after.head, self._records)

    def result(self, kind: ResultKind) -> ResultRef:
        return ResultRef(kind=kind, steps=tuple(self._steps))

    def _next_context(self) -> CommandContext:
        whole, head = self._whole, self._campaign.head
        work = CampaignUnitOfWork(
            snapshots=head.aggregates,
            rules=head.rules,
            head=head.seq,
            actor=head.actor(whole.user),
            now=whole.work.now,
            chance=whole.work.chance,
        )
        for each in whole.work.loaded.values():
            if each.KIND not in RESIDENT:  # So that this step can name what an earlier one made.
                work.snapshots[each.id] = each.snapshot()
                work.load(type(each), each.id)
        return CommandContext(
            work, self._campaign, whole.user, head.member(whole.user), whole.library
        )

    def _gather(self, step: CommandContext, entries: Sequence[AnyEntry]) -> None:
        whole, work = self._whole, self._whole.work
        work.snapshots = step.work.snapshots | work.snapshots
        work.rules = step.work.rules
        for entry in entries:
            aggregate = work.load(AGGREGATES[entry.aggregate], entry.originator_id)
            with work.within(entry.play_id, entry.secrecy):
                work.record(aggregate, entry.data)
        work.happenings.clear()  # The step has run its own triggers.
        work.relied_on |= step.work.relied_on
        for warning in step.work.warnings:
            work.warn(warning)
        whole.claimed += step.claimed
        whole.step_entries += entries
