"""The world that a new campaign starts from, and the rows that make it its founder's."""

from collections.abc import Awaitable, Callable
from datetime import datetime
from functools import partial
from uuid import UUID

from msgspec.structs import replace

from domain.log.envelope import GENESIS, ResultRef
from domain.rules.ruleset import Ruleset
from service.accounts.members import Member, Membership, author
from service.accounts.users import User
from service.commands.idempotency import Key
from service.history.rebuilding import rendered_sheets
from service.history.worlds import World
from service.store.database import Queries
from service.store.log import Log
from service.store.writes import Append
from service.transfer.copying import Copy

THE_CAMPAIGN = ResultRef(kind="campaign")
_BULK = 1000


def blank_world(log: Log, founder: User, rules: Ruleset, now: datetime) -> World:
    return World(
        log=log,
        revision=0,
        head=0,
        head_hash=GENESIS,
        head_time=now,
        rules=rules,
        aggregates={},
        members={founder.id: Member(user=author(founder), role="gm", characters=())},
    )


def copied_world(blank: World, copy: Copy) -> World:
    return replace(
        blank,
        revision=1,
        head=copy.last.entry.seq,
        head_hash=copy.last.hash,
        head_time=copy.last.entry.timestamp,
        aggregates=copy.aggregates,
        alias=copy.alias,
    )


async def enrol(world: World, now: datetime, transaction: Queries) -> None:
    [founder] = world.members.values()
    await Membership(transaction, world.id, world.head, now).put(founder.user, "founded", founder)
    if world.alias:
        sql = "UPDATE campaigns SET alias = $2, alias_seq = $3 WHERE id = $1"
        await transaction.execute(sql, world.id, world.alias.name, world.alias.seq)


def append_copy(
    world: World, copy: Copy, command_id: UUID, key: Key | None, now: datetime
) -> Append:
    [founder] = world.members
    also: list[Callable[[Queries], Awaitable[None]]] = [
        partial(copy.write, world.id),
        partial(enrol, world, now),
    ]
    if world.head > _BULK:
        also.append(lambda transaction: transaction.execute(transaction.dialect.after_bulk_load))
    return Append(
        campaign_id=world.id,
        revision=0,
        head=world.head,
        head_hash=world.head_hash,
        sheets=rendered_sheets(world.aggregates, world.rules),
        key=key and key.used(founder, command_id, world.head, world.head, THE_CAMPAIGN),
        also=also,
    )
