"""Commands, and changes of membership, as server-sent events, for each kind of reader."""

from collections.abc import Sequence
from uuid import UUID

from msgspec import Raw

from domain.kernel.actors import Actor
from domain.kernel.values import Value
from domain.rules.ruleset import Ruleset
from projections.sheet import Sheet
from service.accounts.members import Member, Members, member_seen_by
from service.commands.receipts import CommandOutcome, events_seen_by
from service.pacing import paced
from service.queries.room import Room
from service.repository.campaign_at import CampaignAt
from service.store.records import Record, encode

_EVENTS_PER_BATCH = 100


class Commit(Value):
    """Closes a command on the stream. `command_id` is null if all of that command is secret."""

    command_id: UUID | None
    seq: int
    sheets: tuple[Sheet, ...]
    removed_characters: tuple[UUID, ...]


class MemberList(Value):
    """Sent on the stream whenever it changes: all the members, as the reader's list has them."""

    members: tuple[Member, ...]


def members_frame(members: Members, reader: Actor) -> bytes:
    shown = tuple(member_seen_by(members[reader.id], members[each]) for each in sorted(members))
    # No space after the colon. The first release's example client takes any `data: ` line outside
    # a commit for an event, and passes over this; to a standard parser the two are the same.
    return b"event: members\ndata:%b\n\n" % encode(MemberList(members=shown))


class CommandFrames:
    """One command as server-sent events. Readers who may see the same share one rendering."""

    def __init__(
        self, records: Sequence[Record], changed: dict[UUID, Sheet | None], rules: Ruleset
    ) -> None:
        self._rules = rules
        self.last = records[-1].entry.seq
        self._records = records
        self._changed = changed
        self._authors = {record.entry.secrecy.author_id for record in records}
        self._rendered: dict[object, bytes] = {}

    async def frames(self, reader: Actor, after: int) -> bytes:
        view = reader.is_gm, reader.id in self._authors and reader.id, after
        if view not in self._rendered:
            self._rendered[view] = await self._render(reader, after)
        return self._rendered[view]

    async def _render(self, reader: Actor, after: int) -> bytes:
        events = await events_seen_by(reader, self._records, self._rules)
        if not events and not self._changed:
            return b""
        commit = Commit(
            command_id=events[0].command_id if events else None,
            seq=self.last,
            sheets=tuple(filter(None, self._changed.values())),
            removed_characters=tuple(each for each, sheet in self._changed.items() if not sheet),
        )
        unsent = paced(event for event in events if event.seq > after)
        frames = [b"id: %d\ndata: %b\n\n" % (event.seq, encode(event)) async for event in unsent]
        return b"".join(frames) + b"event: commit\ndata: %b\n\n" % encode(commit)


async def commands_after(campaign: CampaignAt, after: int) -> list[CommandFrames]:
    """Whole commands, from the one that holds the event after `after`, up to a batch's worth."""
    batch: list[CommandFrames] = []
    records: list[Record] = []
    room = Room()
    async for record in campaign.log.scan(after, campaign.seq):
        if record.entry.seq == after + 1 and record.entry.command is None:
            # Its reader was cut off within a command.
            start = await campaign.log.command_start(after) - 1
            records = [each async for each in campaign.log.scan(start, after)]
        records.append(record)
        if record.entry.seq == record.entry.command_end:
            before, last = records[0].entry.seq - 1, record.entry.seq
            outcome = CommandOutcome(
                before=campaign.at(before), after=campaign.at(last), records=records
            )
            changed = await _changed_sheets(outcome)
            if not room.takes(([Raw(each.body) for each in records], list(changed.values()))):
                break
            batch.append(CommandFrames(records, changed, await outcome.after.rules()))
            records = []
            if room.is_full or last - after >= _EVENTS_PER_BATCH:
                break
    return batch


async def _changed_sheets(outcome: CommandOutcome) -> dict[UUID, Sheet | None]:
    """Sending an unchanged sheet would reveal which character had rolled in secret."""
    sheets = await outcome.sheets()
    if all(entry.secrecy.visibility == "table" for entry in outcome.entries):
        return sheets
    before = outcome.before
    return {
        each: sheet
        for each, sheet in sheets.items()
        if not await before.character(each) or await before.sheet(each) != sheet
    }
