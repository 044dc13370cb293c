"""Invites, the only way into a campaign for someone with a token."""

from datetime import datetime, timedelta
from typing import Annotated
from uuid import UUID

from msgspec import Meta

from domain.kernel.actors import Author
from domain.kernel.codes import Code
from domain.kernel.refusals import Missing, Refusal, require_room
from domain.kernel.values import MAX_LIST, Name, Request, Value
from service.accounts.acceptances import KeyedAttempt
from service.accounts.members import (
    Member,
    Role,
    author,
    members_of,
    membership_transaction,
    require_gm,
)
from service.accounts.users import User, Users, hashed, new_secret
from service.chance import new_id
from service.clock import Clock
from service.store.database import Database, DuplicateKey
from service.store.tables import invites

_DAY = 24 * 60 * 60
_UNUSABLE = "It may have been used or revoked, or have expired. Ask a GM for another."


class Invite(Value):
    """`uses` is how many more people it admits."""

    id: UUID
    role: Role
    replaces: UUID | None
    expires: datetime
    delegate: bool
    uses: int


class NewInvite(Invite):
    """`code` is not shown again."""

    code: str


class CreateInvite(Request):
    """`expires_in` is in seconds. `replaces` hands over a member's seat, for a lost token.

    `delegate` lets whoever accepts it act for other members, with `Scribe-As`. `uses` is how
    many people it admits.
    """

    role: Role
    expires_in: Annotated[int, Meta(ge=1, le=365 * _DAY)] = 7 * _DAY
    replaces: UUID | None = None
    delegate: bool = False
    uses: Annotated[int, Meta(ge=1, le=MAX_LIST)] = 1


class AcceptInvite(Request):
    """`name` is for the new user, and is not used with a bearer token."""

    code: Name
    name: Name | None = None


class Accepted(Value):
    """`token` is the new user's, or null if the request came with one."""

    campaign_id: UUID
    user: Author
    role: Role
    token: str | None


class Invites:
    def __init__(self, database: Database, clock: Clock, users: Users) -> None:
        self._database = database
        self._clock = clock
        self._users = users

    async def create(self, campaign_id: UUID, gm: User, request: CreateInvite) -> NewInvite:
        require_room(await self.open_in(campaign_id), "open invites")
        if request.replaces and request.uses > 1:
            raise Refusal(Code.UNEXPECTED_FIELD, "A seat is handed over once. Leave out `uses`.")
        async with membership_transaction(self._database, self._clock, campaign_id) as membership:
            members = await membership.members()
            require_gm(members, gm)
            replaced = members.get(request.replaces) if request.replaces else None
            if request.replaces and replaced is None:
                raise Refusal(Code.UNKNOWN_MEMBER, "`replaces` must be the user id of a member.")
            invite = NewInvite(
                id=new_id(),
                role=request.role,
                replaces=request.replaces,
                expires=membership.now + timedelta(seconds=request.expires_in),
                delegate=request.delegate,
                uses=request.uses,
                code=new_secret("invite"),
            )
            await invites.insert(
                membership.transaction,
                invite_id=invite.id,
                campaign_id=campaign_id,
                code_hash=hashed(invite.code),
                role=invite.role,
                replaces=invite.replaces,
                created_by=gm.id,
                expires=invite.expires,
                delegate=invite.delegate,
                uses=invite.uses,
            )
            await membership.record(gm, "invited", invite.role, replaced)
        return invite

    async def open_in(self, campaign_id: UUID) -> list[Invite]:
        rows = await invites.unexpired(self._database, campaign_id, self._clock())
        return [
            Invite(
                id=id_,
                role=role,
                replaces=replaces,
                expires=expires,
                delegate=bool(delegate),
                uses=uses,
            )
            for id_, role, replaces, expires, delegate, uses in rows
        ]

    async def revoke(self, campaign_id: UUID, gm: User, invite_id: UUID) -> None:
        async with membership_transaction(self._database, self._clock, campaign_id) as membership:
            require_gm(await membership.members(), gm)
            row = await invites.delete(membership.transaction, campaign_id, invite_id)
            if row is None:
                raise Missing("invite")
            await membership.record(gm, "invite-revoked", row[0], None)

    async def accept(self, user: User | None, request: AcceptInvite, key: str | None) -> Accepted:
        if key is None:
            return await self._admit(user, request, None)
        attempt = KeyedAttempt(request.code.strip(), key, request.name, user)
        try:
            return await self._again(user, attempt) or await self._admit(user, request, attempt)
        except (Refusal, DuplicateKey):
            # A twin of this request may have got in since, and have taken the last use.
            if accepted := await self._again(user, attempt):
                return accepted
            raise

    async def _again(self, user: User | None, attempt: KeyedAttempt) -> Accepted | None:
        earlier = await attempt.earlier(self._database, self._clock())
        if earlier is None:
            return None
        member = (await members_of(self._database, earlier.campaign_id)).get(earlier.user_id)
        token = None if user else earlier.token
        if member is None or (token and not await self._users.bearer_of(token)):
            raise Missing("invite", _UNUSABLE)
        return Accepted(
            campaign_id=earlier.campaign_id, user=member.user, role=member.role, token=token
        )

    async def _admit(
        self, user: User | None, request: AcceptInvite, attempt: KeyedAttempt | None
    ) -> Accepted:
        row = await invites.by_code(self._database, hashed(request.code.strip()), self._clock())
        if row is None:
            raise Missing("invite", _UNUSABLE)
        invite_id, campaign_id, role, replaces, delegate, created_by = row
        async with membership_transaction(self._database, self._clock, campaign_id) as membership:
            transaction, token = membership.transaction, None
            if not await invites.consume(transaction, invite_id):
                raise Missing("invite", _UNUSABLE)
            members = await membership.members()
            replaced = members.get(replaces)
            if user is None:
                name = request.name or (replaced.user.name if replaced else f"A new {role}")
                user = await self._users.add(transaction, name, "guest")
                secret = attempt.token if attempt else None
                token = (await self._users.issue_token(transaction, user.id, secret=secret)).token
            elif user.id in members:
                raise Refusal(
                    Code.ALREADY_A_MEMBER, "You are in this campaign. The invite is unused."
                )
            if replaced:
                await membership.remove(user, replaced, "replaced")
            played = replaced.characters if replaced and role != "viewer" else ()
            member = Member(
                user=author(user),
                role=role,
                characters=played,
                external_id=replaced.external_id if replaced else None,
                delegate=bool(delegate),
            )
            await membership.put(user, member, "joined")
            if attempt:
                await attempt.record(transaction, campaign_id, user.id, membership.now)
            if delegate:
                await membership.record(members[created_by].user, "delegate-granted", role, member)
        return Accepted(campaign_id=campaign_id, user=member.user, role=role, token=token)
