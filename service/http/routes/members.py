from uuid import UUID

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from domain.kernel.refusals import Missing
from domain.kernel.values import Request, given
from domain.procedures.scenes import Cast
from service.accounts.invites import Accepted, AcceptInvite, CreateInvite, Invite, NewInvite
from service.accounts.members import Member, Role, author, changing, members_of
from service.http import guards
from service.http.calls import Call
from service.http.operations import C
from service.http.paging import IdPage, IdPaging, id_page
from service.http.routing import Routes
from service.repository.campaign_at import CampaignAt

routes = Routes("Members", "Who is in a campaign. None of this is in the log, or ever rewound.")


class EditMember(Request):
    """Naming a character takes it from whoever played it."""

    role: Role | UnsetType = UNSET
    characters: Cast | UnsetType = UNSET


@routes.plain(
    "POST",
    C + "/invites",
    guards.gms,
    status=201,
    example={"role": "player"},
    yields={"invite": "/id"},
)
async def create_invite(call: Call, campaign: UUID, body: CreateInvite) -> NewInvite:
    """Make a single-use invite."""
    return await call.services.invites.create(campaign, call.user, body)


@routes.plain("GET", C + "/invites", guards.gms)
async def list_invites(call: Call, campaign: UUID, query: IdPaging) -> IdPage[Invite]:
    """List the invites that can still be used."""
    return id_page(await call.services.invites.open_in(campaign), query, lambda each: each.id)


@routes.plain("DELETE", C + "/invites/{invite}", guards.gms, status=204)
async def revoke_invite(call: Call, campaign: UUID, invite: UUID) -> None:
    """Revoke an invite."""
    await call.services.invites.revoke(campaign, call.user, invite)


@routes.plain(
    "POST",
    "/v1/invites/accept",
    token="optional",
    example={"code": "invite_...", "name": "Pip's player"},
    other_statuses=(404, 409),
)
async def accept_invite(call: Call, body: AcceptInvite) -> Accepted:
    """Join a campaign.

    Without a bearer token this makes a new user, and answers with their token.
    """
    return await call.services.invites.accept(call.caller.user if call.caller else None, body)


@routes.plain("GET", C + "/members", guards.members, yields={"user": "/items/0/user/id"})
async def list_members(call: Call, campaign: UUID, query: IdPaging) -> IdPage[Member]:
    """List the members, and whom each plays."""
    members = await members_of(call.services.database, campaign)
    existing = await _characters(call, campaign)
    shown = (_playing_only(existing, member) for member in members.values())
    return id_page(shown, query, lambda member: member.user.id)


@routes.plain("PATCH", C + "/members/{user}", guards.gms, example={"role": "gm"})
async def edit_member(call: Call, campaign: UUID, user: UUID, body: EditMember) -> Member:
    """Change a member's role, or whom they play.

    The last GM cannot be demoted.
    """
    existing = await _characters(call, campaign)
    if not set(given(body.characters, ())) <= existing:
        raise Missing("character")
    async with changing(call.services.database, call.services.clock, campaign) as membership:
        old = await membership.member(user)
        role = given(body.role, old.role)
        played = given(body.characters, () if role == "viewer" else old.characters)
        new = replace(old, role=role, characters=tuple(sorted(set(played))))
        if new != old:
            await membership.put(author(call.user), "changed", new)
    return _playing_only(existing, new)


@routes.plain("DELETE", C + "/members/{user}", guards.members, status=204)
async def remove_member(call: Call, campaign: UUID, user: UUID) -> None:
    """Leave the campaign or, as a GM, remove another member.

    Their characters stay, unplayed. The last GM cannot leave.
    """
    leaving = user == call.user.id
    async with changing(call.services.database, call.services.clock, campaign) as membership:
        if not leaving:
            guards.gms(await membership.member(call.user.id), None)
        member = await membership.member(user)
        await membership.remove(author(call.user), "left" if leaving else "removed", member)


async def _characters(call: Call, campaign: UUID) -> set[UUID]:
    return set(await CampaignAt(await call.services.campaigns.current(campaign)).characters())


def _playing_only(existing: set[UUID], member: Member) -> Member:
    """A seat outlives a rewind of its character's creation, ready for a redo."""
    return replace(member, characters=tuple(c for c in member.characters if c in existing))
