"""Who is in a campaign, playing whom: the tables `members`, `seats` and `membership_changes`."""

from collections import defaultdict
from collections.abc import AsyncIterator, Collection, Container, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import datetime
from typing import Annotated, Any, Literal
from uuid import UUID

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from domain.kernel.actors import Author
from domain.kernel.codes import Code
from domain.kernel.lookalikes import passes_for_gm
from domain.kernel.refusals import Forbidden, Missing, Refusal
from domain.kernel.values import EXTERNAL_ID_PATTERN, Value
from service.accounts import tickets
from service.accounts.users import RepresentedUser, User, delegate_of
from service.chance import new_id
from service.clock import Clock
from service.store.database import Database, Queries
from service.store.keyset import in_order_after
from service.store.records import encode
from service.store.tables import campaigns, invites

Role = Literal["gm", "player", "viewer"]
Action = Literal[
    "founded", "invited", "invite-revoked", "joined", "changed", "left", "removed", "replaced",
    "seated", "renamed", "external-id-changed", "delegate-granted", "delegate-revoked",
]  # fmt: skip

_MAX_EXTERNAL_ID = 200
# It travels in a header, so it is visible ASCII.
ExternalId = Annotated[
    str, Meta(min_length=1, max_length=_MAX_EXTERNAL_ID, pattern=EXTERNAL_ID_PATTERN)
]


class Member(Value):
    """A `delegate` may act for any member who has an `external_id`.

    `external_id` is shown to GMs, to delegates and to that member, and is null for anyone else.
    """

    user: Author
    role: Role
    characters: tuple[UUID, ...]
    external_id: str | None = None
    delegate: bool = False
    tokenless: bool = False


Members = Mapping[UUID, Member]


class MembershipChange(Value):
    """`seq` is where the log stood. `member` is as they were left; null for an invite."""

    id: UUID
    time: datetime
    seq: int
    actor: Author
    action: Action
    role: Role
    member: Member | None
    via: Author | None = None


def author(user: User | Author) -> Author:
    return Author(id=user.id, name=user.name)


def member_for(members: Members, user: User) -> Member:
    """Whose rights and sight a request has. A delegation is checked against these very members."""
    if isinstance(user, RepresentedUser):
        member = _represented_member(members, user.via.id, user.external_id)
        if member.user.id != user.id:
            raise Forbidden("That external id has just passed to another member.")
        return member
    if user.id not in members:
        raise Missing("campaign")
    return members[user.id]


def name_in_play(members: Members, member: Member, name: str) -> str:
    """What the log calls them. Many frontends show only that, so it must not pass for a GM's."""
    gms = (each.user.name for each in members.values() if each.role == "gm")
    return f"{name} ({member.role})" if member.role != "gm" and passes_for_gm(name, gms) else name


def require_gm(members: Members, user: User) -> None:
    if member_for(members, user).role != "gm":
        raise Forbidden("Only a GM may do this.")


def represent(members: Members, delegate: User, external_id: str) -> RepresentedUser:
    member = _represented_member(members, delegate.id, external_id).user
    return RepresentedUser(
        id=member.id, name=member.name, kind="guest", via=author(delegate), external_id=external_id
    )


def _represented_member(members: Members, delegate_id: UUID, external_id: str) -> Member:
    # Alike for a stranger and for a campaign that never was, so that it reveals neither.
    if delegate_id not in members or not members[delegate_id].delegate:
        raise Forbidden("Only a delegate of the campaign may send `Scribe-As`. Ask a GM.")
    for member in members.values():
        if member.external_id == external_id:
            return member
    detail = f"No member has the external id '{external_id[:_MAX_EXTERNAL_ID]}'. A GM can set it."
    raise Refusal(Code.UNKNOWN_EXTERNAL_ID, detail)


def playing_only(existing: Container[UUID], member: Member) -> Member:
    """A seat outlives a rewind of its character's creation, ready for a redo."""
    return replace(member, characters=tuple(sorted(c for c in member.characters if c in existing)))


def member_seen_by(reader: Member, member: Member) -> Member:
    if reader.role == "gm" or reader.delegate or reader.user.id == member.user.id:
        return member
    return replace(member, external_id=None)


async def members_of(queries: Queries, campaign_id: UUID) -> dict[UUID, Member]:
    rows = await queries.fetch(
        "SELECT u.id, u.name, m.role, m.external_id, m.delegate, m.tokenless, s.character_id "
        "FROM members m JOIN users u ON u.id = m.user_id "
        "LEFT JOIN seats s ON s.campaign_id = m.campaign_id AND s.user_id = m.user_id "
        "WHERE m.campaign_id = $1 ORDER BY u.id, s.character_id",
        campaign_id,
    )
    seats: dict[tuple[Any, ...], list[UUID]] = defaultdict(list)
    for *columns, character in rows:
        seats[tuple(columns)] += [character] if character else []
    return {
        user_id: Member(
            user=Author(id=user_id, name=name),
            role=role,
            characters=tuple(played),
            external_id=external_id,
            delegate=bool(delegate),
            tokenless=bool(tokenless),
        )
        for (user_id, name, role, external_id, delegate, tokenless), played in seats.items()
    }


async def campaigns_of(
    queries: Queries, user_id: UUID, after: UUID, limit: int, descending: bool = False
) -> list[UUID]:
    following = in_order_after("campaign_id", "$2", descending)
    sql = f"SELECT campaign_id FROM members WHERE user_id = $1 AND {following} LIMIT $3"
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

    async def sender(self, user: User) -> Member:
        return member_for(await self.members(), user)

    async def put(self, actor: User | Author, member: Member, *actions: Action) -> None:
        """Add a member, or change one. A character has one player, so this takes it from others."""
        if member.role == "viewer" and member.characters:
            raise Refusal(
                Code.VIEWER_CANNOT_PLAY, "A viewer plays no characters. Make them a player."
            )
        if member.external_id:
            await self._require_unique_external_id(member)
        ids = self.campaign_id, member.user.id
        await self.transaction.execute(
            "INSERT INTO members VALUES ($1, $2, $3, $4, $5, $6) "
            "ON CONFLICT (campaign_id, user_id) "
            "DO UPDATE SET role = $3, external_id = $4, delegate = $5",
            *(*ids, member.role, member.external_id, int(member.delegate), int(member.tokenless)),
        )
        sql = "DELETE FROM seats WHERE campaign_id = $1 AND user_id = $2"
        await self.transaction.execute(sql, *ids)
        await assign_characters(self.transaction, *ids, member.characters)
        for action in actions:
            await self.record(actor, action, member.role, member)

    async def _require_unique_external_id(self, member: Member) -> None:
        for other in (await self.members()).values():
            if other.external_id == member.external_id and other.user.id != member.user.id:
                detail = f"{other.user.name} has that external id. Set theirs to null first."
                raise Refusal(Code.EXTERNAL_ID_TAKEN, detail)

    async def remove(self, actor: User | Author, member: Member, action: Action) -> None:
        sql = "DELETE FROM members WHERE campaign_id = $1 AND user_id = $2"
        await self.transaction.execute(sql, self.campaign_id, member.user.id)
        await self.record(actor, action, member.role, member)

    async def record(
        self, actor: User | Author, action: Action, role: Role, member: Member | None
    ) -> None:
        change = MembershipChange(
            id=new_id(),
            time=self.now,
            seq=self.head,
            actor=author(actor),
            via=delegate_of(actor) if isinstance(actor, User) else None,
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
        # A tokenless GM does not count, since a delegate cannot invite or promote for them.
        if all(
            each.role != "gm" or each.tokenless for each in (await membership.members()).values()
        ):
            detail = "A campaign needs a GM who has a token. Make another such member a GM first."
            raise Refusal(Code.LAST_GM, detail)
        await tickets.delete_undelegated(transaction, campaign_id)
        await invites.delete_orphaned(transaction, campaign_id)
