"""What a route's function is given to decide a command with."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from uuid import UUID

from msgspec.structs import replace

from domain.character.play_events import AmendedRoll, ChangedPlayNote, RolledMove, fold_play
from domain.character.state import Character
from domain.history.envelope import AnyEntry
from domain.kernel.aggregate import Snapshot
from domain.kernel.names import matching
from domain.procedures.moves.arguments import clock_names_among, ids_among
from domain.procedures.unit_of_work import CampaignUnitOfWork, OutcomeSnapshots
from service.accounts.members import Member
from service.accounts.users import User
from service.queries.directory import Directory
from service.repository.campaign_at import CampaignAt
from service.rulesets.library import Library


@dataclass(slots=True)
class CommandContext:
    """What one attempt at a command decides with: a unit of work, and the campaign before it.

    The unit of work starts with the campaign and its characters. Anything else is loaded into
    it first, since decisions do no I/O. `claimed` characters become the member's on commit.
    Only a batch has `step_entries`: its events, as each of its steps recorded them.
    """

    work: CampaignUnitOfWork
    before: CampaignAt
    user: User
    member: Member
    library: Library
    claimed: list[UUID] = field(default_factory=list)
    step_entries: list[AnyEntry] = field(default_factory=list)

    def character(self, character_id: UUID) -> Character:
        return self.work.character(character_id)

    def directory(self) -> Directory:
        """What the sender can name now, with all that this command has done so far."""
        actor = self.work.actor
        sender = replace(actor, characters=actor.characters.union(self.claimed))
        return Directory(self.before, sender, self.work.loaded.values())

    async def load_aggregate(self, aggregate_id: UUID | None) -> None:
        """Add an NPC, clock, note or thread to the unit of work, if there is one with this id."""
        if aggregate_id and (snapshot := await self.before.snapshot(aggregate_id)):
            self.work.snapshots[aggregate_id] = snapshot

    async def load_clocks(self, inputs: Mapping[str, int | tuple[str, ...] | str]) -> None:
        """Any that a move's inputs name."""
        for each in ids_among(inputs):
            await self.load_aggregate(each)
        for name in clock_names_among(self.work.rules, inputs):
            self.work.clocks = await self.directory().candidates("clock")
            for clock in matching(name, self.work.clocks)[:1]:
                await self.load_aggregate(clock.id)

    async def load_play(self, play_id: UUID | None, *, to_change: bool) -> None:
        """Add a play to the unit of work, with its target and any play that it is about.

        With `to_change`, also the snapshots that amending its roll needs.
        """
        while play_id and play_id not in self.work.plays:
            entries = await self.before.correlated_with(str(play_id))
            play = fold_play(entries)
            if play is None:
                return
            self.work.plays[play.id] = play
            # A note may be mended long after the outcome, and is no part of it.
            entries = [e for e in entries if not isinstance(e.data, ChangedPlayNote)]
            for party in filter(None, (play.target, *play.named)):
                await self.load_aggregate(party.id)
            rolls = [e.seq for e in entries if isinstance(e.data, RolledMove | AmendedRoll)]
            await self.load_clocks(play.inputs)
            if (to_change and rolls) or play.about:
                start = rolls[-1] if rolls else entries[0].seq
                own = [entry for entry in entries if entry.seq >= start]
                self.work.outcomes[play.id] = await self._outcome(own, bool(play.answers))
            play_id, to_change = play.about, True

    async def _outcome(self, entries: list[AnyEntry], answered: bool) -> OutcomeSnapshots:
        """From a play's events since its last roll."""
        touched = [entry.originator_id for entry in entries]
        before = await self._snapshots_at(entries[0].seq, touched)
        after = await self._snapshots_at(entries[-1].seq, touched)
        if not answered:
            return OutcomeSnapshots(before=before, after=after)
        # Play went on while a choice waited, so each is taken from when the outcome reached it.
        reached = {entry.originator_id: entry.seq for entry in reversed(entries[1:])}
        for each, seq in reached.items():
            before |= await self._snapshots_at(seq - 1, [each])
        own = Counter(touched[1:])
        since = {each: after[each].version - before[each].version for each in own if each in before}
        interrupted = any(count != own[each] for each, count in since.items())
        return OutcomeSnapshots(before=before, after=after, interrupted=interrupted)

    async def _snapshots_at(
        self, seq: int, aggregate_ids: list[UUID]
    ) -> dict[UUID, Snapshot[object]]:
        campaign = self.before.at(seq)
        for aggregate_id in aggregate_ids:
            await self.load_aggregate(aggregate_id)
        return {
            each: snapshot for each in aggregate_ids if (snapshot := await campaign.snapshot(each))
        }
