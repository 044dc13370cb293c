"""From a decided turn to the campaign as it will be, and to what the store must write."""

from functools import partial
from uuid import UUID

from msgspec import structs

from domain.campaign.state import CAMPAIGN_ID
from domain.log.envelope import ResultRef
from domain.log.sealing import seal
from service.accounts.members import seat
from service.commands.idempotency import Key
from service.commands.receipts import Outcome
from service.commands.turn import Turn
from service.history.folding import load_rules
from service.history.moment import Moment
from service.history.worlds import World
from service.store.records import Record, encode, snapshot_due
from service.store.writes import Append


async def outcome_of(turn: Turn, command_id: UUID, name: str, result: ResultRef) -> Outcome:
    table, world = turn.table, turn.before.world
    entries = seal(table, command_id, name, result)
    records, head_hash = [], world.head_hash
    for entry in entries:
        records.append(Record.following(head_hash, entry))
        head_hash = records[-1].hash
    touched = [each.held for each in table.awake.values() if each.held.seq > world.head]
    resident = {held.id: held for held in touched if held.kind in ("campaign", "character")}
    rules, adopted_at = table.rules, table.game.rules_seq
    if CAMPAIGN_ID in resident and adopted_at <= world.head and adopted_at != world.game.rules_seq:
        rules = await load_rules(world.log, adopted_at)  # A rewind crossed an adoption.
    members = world.members
    if turn.claimed:
        played = (*turn.member.characters, *turn.claimed)
        members = {**members, turn.user.id: structs.replace(turn.member, characters=played)}
    after = World(
        log=world.log,
        revision=world.revision + 1,
        head=table.seq,
        head_hash=head_hash,
        head_time=table.now if entries else world.head_time,
        rules=rules,
        aggregates={**world.aggregates, **resident},
        members=members,
        alias=world.alias,
    )
    return Outcome(before=turn.before, after=Moment(after, None, entries, touched), records=records)


async def append_for(
    turn: Turn, outcome: Outcome, command_id: UUID, result: ResultRef, key: Key | None
) -> Append:
    before, after = outcome.before.world, outcome.after.world
    due = {entry.originator_id for entry in outcome.entries if snapshot_due(entry)}
    claim = partial(seat, campaign_id=after.id, user_id=turn.user.id, played=turn.claimed)
    return Append(
        campaign_id=after.id,
        revision=before.revision,
        head=after.head,
        head_hash=after.head_hash,
        records=outcome.records,
        sheets={who: encode(s) if s else None for who, s in (await outcome.sheets()).items()},
        snapshots=[turn.table.awake[each].held for each in due],
        key=key and key.used(turn.user.id, command_id, before.head, after.head, result),
        also=[claim] if turn.claimed else (),
    )
