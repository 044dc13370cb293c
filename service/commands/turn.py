"""One attempt at one command: its table, and the past that it may bring to that table."""

from dataclasses import dataclass, field
from uuid import UUID

from domain.character.state import Character
from domain.log.aggregate import Held
from domain.play.making import RolledMove
from domain.play.second_thoughts import AmendedRoll
from domain.play.state import fold_play
from domain.table import Aftermath, Table
from service.accounts.members import Member
from service.accounts.users import User
from service.history.moment import Moment
from service.rulesets.library import Library


@dataclass(slots=True)
class Turn:
    """`claimed` are characters that become the member's own when the command commits."""

    table: Table
    before: Moment
    user: User
    member: Member
    library: Library
    claimed: list[UUID] = field(default_factory=list)

    def character(self, character_id: UUID) -> Character:
        return self.table.character(character_id)

    async def bring(self, aggregate_id: UUID | None) -> None:
        """Put an NPC, clock or note on the table, if there is one with this id."""
        if aggregate_id and (held := await self.before.held(aggregate_id)):
            self.table.at_start[aggregate_id] = held

    async def recall(self, play_id: UUID | None, *, to_change: bool) -> None:
        """Put a play on the table, with its target and with any play whose roll it may change."""
        while play_id and play_id not in self.table.plays:
            entries = await self.before.thread(str(play_id))
            play = fold_play(entries)
            if play is None:
                return
            self.table.plays[play.id] = play
            await self.bring(play.target.id if play.target else None)
            rolls = [e.seq for e in entries if isinstance(e.data, RolledMove | AmendedRoll)]
            if to_change and rolls:
                touched = [e.originator_id for e in entries if e.seq >= rolls[-1]]
                self.table.aftermaths[play.id] = Aftermath(
                    before=await self._as_at(rolls[-1], touched),
                    after=await self._as_at(entries[-1].seq, touched),
                )
            play_id, to_change = play.about, True

    async def _as_at(self, seq: int, aggregate_ids: list[UUID]) -> dict[UUID, Held[object]]:
        moment = self.before.at(seq)
        for aggregate_id in aggregate_ids:
            await self.bring(aggregate_id)
        return {each: held for each in aggregate_ids if (held := await moment.held(each))}
