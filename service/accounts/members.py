"""Who is in a campaign, playing whom: the tables `members`, `seats` and `membership_changes`."""

from collections import defaultdict
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import datetime
from typing import Literal
from uuid import UUID

import msgspec

from domain.kernel.actors import Author
from domain.kernel.codes import Code
from domain.kernel.refusals import Missing, Refusal
from domain.kernel.values import Value
from service.accounts.users import User
from service.chance import new_id
from service.clock import Clock
from service.store.database import Database, Queries
from service.store.records import encode
from service.store.tables import campaigns, invites

Role = Literal["gm", "player", "viewer"]
Action = Literal[
    "founded", "invited", "invite-revoked", "joined", "changed", "left", "removed", "replaced"
]


class Member(Value):
    user: Author
    role: Role
    characters: tuple[UUID, ...]


class MembershipChange(Value):
    """`seq` is where the log stood. `member` is as they were left; null for an invite."""

    id: UUID
    time: datetime
    seq: int
    actor: Author
    action: Action
    role: Role
    member: Member | None


def author(user: User) -> Author:
    return Author(id=user.id, name=user.name)


async def members_of(queries: Queries, campaign_id: UUID) -> dict[UUID, Member]:
    rows = await queries.fetch(
        "SELECT u.id, u.name, m.role, s.character_id FROM members m "
        "JOIN users u ON u.id = m.user_id "
        "LEFT JOIN seats s ON s.campaign_id = m.campaign_id AND s.user_id = m.user_id "
        "WHERE m.campaign_id = $1 ORDER BY u.id, s.character_id",
        campaign_id,
    )
    seats: dict[tuple[UUID, str, Role], list[UUID]] = defaultdict(list)
    for user_id, name, role, character in rows:
        seats[user_id, name, role] += [character] if character else []
    return {
        user_id: Member(user=Author(id=user_id, name=name), role=role, characters=tuple(played))
        for (user_id, name, role), played in seats.items()
    }


async def campaigns_of(queries: Queries, user_id: UUID, after: UUID, limit: int) -> list[UUID]:
    sql = (
        "SELECT campaign_id FROM members WHERE user_id = $1 AND campaign_id > $2 "
        "ORDER BY campaign_id LIMIT $3"
    )
    return [row[0] for row in await queries.fetch(sql, user_id, after, limit)]


async def membership_changes(queries: Queries, campaign_id: UUID) -> list[MembershipChange]:
    sql = "SELECT body FROM membership_changes WHERE campaign_id = $1 ORDER BY id"
    rows = await queries.fetch(sql, campaign_id)
    return [msgspec.json.decode(row[0], type=MembershipChange) for row in rows]


@dataclass(frozen=True)
class Membership:
    """A campaign's membership, inside a transaction that has locked the campaign's row."""

    transaction: Queries
    campaign_id: UUID
    head: int
    now: datetime

    async def members(self) -> dict[UUID, Member]:
        return await members_of(self.transaction, self.campaign_id)

    async def member(self, user_id: UUID) -> Member:
        if member := (await self.members()).get(user_id):
            return member
        raise Missing("member")

    async def put(self, actor: Author, action: Action, member: Member) -> None:
        """Add a member, or change one. A character has one player, so this takes it from others."""
        if member.role == "viewer" and member.characters:
            raise Refusal(
                Code.VIEWER_CANNOT_PLAY, "A viewer plays no characters. Make them a player."
            )
        ids = self.campaign_id, member.user.id
        await self.transaction.execute(
            "INSERT INTO members VALUES ($1, $2, $3) "
            "ON CONFLICT (campaign_id, user_id) DO UPDATE SET role = excluded.role",
            *ids,
            member.role,
        )
        sql = "DELETE FROM seats WHERE campaign_id = $1 AND user_id = $2"
        await self.transaction.execute(sql, *ids)
        await assign_characters(self.transaction, *ids, member.characters)
        await self.record(actor, action, member.role, member)

    async def remove(self, actor: Author, action: Action, member: Member) -> None:
        sql = "DELETE FROM members WHERE campaign_id = $1 AND user_id = $2"
        await self.transaction.execute(sql, self.campaign_id, member.user.id)
        await self.record(actor, action, member.role, member)

    async def record(
        self, actor: Author, action: Action, role: Role, member: Member | None
    ) -> None:
        change = MembershipChange(
            id=new_id(),
            time=self.now,
            seq=self.head,
            actor=actor,
            action=action,
            role=role,
            member=member,
        )
        sql = "INSERT INTO membership_changes VALUES ($1, $2, $3)"
        await self.transaction.execute(sql, self.campaign_id, change.id, encode(change))


async def assign_characters(
    queries: Queries, campaign_id: UUID, user_id: UUID, played: Collection[UUID]
) -> None:
    await queries.execute_many(
        "INSERT INTO seats VALUES ($1, $2, $3) "
        "ON CONFLICT (campaign_id, character_id) DO UPDATE SET user_id = excluded.user_id",
        ((campaign_id, character, user_id) for character in played),
    )


@asynccontextmanager
async def membership_transaction(
    database: Database, clock: Clock, campaign_id: UUID
) -> AsyncIterator[Membership]:
    """Raises the campaign's revision, so that no process goes on acting on the old members."""
    async with database.transaction() as transaction:
        head = await campaigns.bump_revision(transaction, campaign_id)
        if head is None:
            raise Missing("campaign")
        membership = Membership(transaction, campaign_id, head, clock())
        yield membership
        # Checked last and under the lock: two GMs who demote each other cannot both succeed.
        if all(member.role != "gm" for member in (await membership.members()).values()):
            raise Refusal(Code.LAST_GM, "A campaign needs a GM. Make another member a GM first.")
        await invites.delete_orphaned(transaction, campaign_id)
