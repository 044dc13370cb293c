"""Seating, changing and removing members, and how little of that a delegate may do."""

from contextlib import suppress
from uuid import UUID

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from domain.kernel.actors import Author
from domain.kernel.codes import Code
from domain.kernel.refusals import Forbidden, Missing, Refusal, require_room
from domain.kernel.values import Name, Request, given
from domain.procedures.scenes import Cast
from service.accounts.members import (
    Action,
    ExternalId,
    Member,
    Role,
    author,
    campaigns_of,
    membership_transaction,
    require_gm,
)
from service.accounts.users import RepresentedUser, User, Users, set_name
from service.clock import Clock
from service.store.database import Database


class AddMember(Request):
    """`external_id` is what a delegate sends as `Scribe-As`, to act for them."""

    name: Name
    role: Role
    external_id: ExternalId | None = None
    characters: Cast = ()


class EditMember(Request):
    """Naming a character takes it from whoever played it. `name` is for a tokenless member."""

    role: Role | UnsetType = UNSET
    characters: Cast | UnsetType = UNSET
    external_id: ExternalId | UnsetType | None = UNSET
    delegate: bool | UnsetType = UNSET
    name: Name | UnsetType = UNSET


class Roster:
    def __init__(self, database: Database, clock: Clock, users: Users) -> None:
        self._database = database
        self._clock = clock
        self._users = users

    async def add(self, campaign_id: UUID, gm: User, request: AddMember) -> Member:
        async with membership_transaction(self._database, self._clock, campaign_id) as membership:
            members = await membership.members()
            require_gm(members, gm)
            require_room(members, "members")
            user = await self._users.add(membership.transaction, request.name, "guest")
            member = Member(
                user=author(user),
                role=request.role,
                characters=tuple(sorted(set(request.characters))),
                external_id=request.external_id,
                tokenless=True,
            )
            await membership.put(gm, member, "seated")
        return member

    async def edit(self, campaign_id: UUID, gm: User, user_id: UUID, request: EditMember) -> Member:
        async with membership_transaction(self._database, self._clock, campaign_id) as membership:
            require_gm(await membership.members(), gm)
            old = await membership.member(user_id)
            new = _edited(old, request)
            if isinstance(gm, RepresentedUser):
                _require_delegate_may_edit(gm.via, old, new)
            if new.user != old.user:
                await set_name(membership.transaction, user_id, new.user.name)
            if actions := _actions(old, new):
                await membership.put(gm, new, *actions)
        return new

    async def rename(self, user_id: UUID, name: str) -> None:
        """A user's own change of name, which the audit of each of their campaigns then lists."""
        old, after = await self._users.get(user_id), UUID(int=0)
        await self._users.rename(user_id, name)
        while name != old.name and (
            page := await campaigns_of(self._database, user_id, after, 100)
        ):
            for campaign_id in page:
                with suppress(Missing):  # It has just been erased, or they have just left it.
                    await self._record_renaming(campaign_id, old)
            after = page[-1]

    async def _record_renaming(self, campaign_id: UUID, old: User) -> None:
        async with membership_transaction(self._database, self._clock, campaign_id) as membership:
            member = await membership.member(old.id)
            await membership.record(old, "renamed", member.role, member)

    async def remove(self, campaign_id: UUID, sender: User, user_id: UUID) -> None:
        leaving = user_id == sender.id
        async with membership_transaction(self._database, self._clock, campaign_id) as membership:
            if leaving:
                await membership.sender(sender)
            else:
                require_gm(await membership.members(), sender)
            member = await membership.member(user_id)
            if isinstance(sender, RepresentedUser) and member.role == "gm":
                raise Forbidden("A delegate cannot remove a GM. Use a GM's own token.")
            await membership.remove(sender, member, "left" if leaving else "removed")


def _edited(old: Member, request: EditMember) -> Member:
    role = given(request.role, old.role)
    played = given(request.characters, () if role == "viewer" else old.characters)
    new = replace(
        old,
        user=replace(old.user, name=given(request.name, old.user.name)),
        role=role,
        characters=tuple(sorted(set(played))),
        external_id=given(request.external_id, old.external_id),
        delegate=given(request.delegate, old.delegate),
    )
    if new.user != old.user and not old.tokenless:
        raise Forbidden("A member with a token chooses their own name, at `PATCH /v1/me`.")
    if new.delegate and new.tokenless:
        detail = "A delegate needs a token of its own. Make an invite with `delegate`."
        raise Refusal(Code.TOKENLESS_DELEGATE, detail)
    return new


def _require_delegate_may_edit(delegate: Author, old: Member, new: Member) -> None:
    """Anything more could give the delegate rights that outlast its acting for a GM."""
    if new != old and old.user.id == delegate.id:
        raise Forbidden("A delegate cannot change its own seat. Use a GM's own token.")
    if replace(new, user=old.user, characters=old.characters) != old:
        raise Forbidden(
            "A delegate cannot change a `role`, an `external_id` or `delegate`. "
            "Use a GM's own token."
        )


def _actions(old: Member, new: Member) -> list[Action]:
    applies: dict[Action, bool] = {
        "renamed": new.user != old.user,
        "changed": (new.role, new.characters) != (old.role, old.characters),
        "external-id-changed": new.external_id != old.external_id,
        "delegate-granted": new.delegate and not old.delegate,
        "delegate-revoked": old.delegate and not new.delegate,
    }
    return [action for action in applies if applies[action]]
