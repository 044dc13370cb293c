from uuid import UUID

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from domain.kernel.refusals import Missing
from domain.kernel.values import Request, given
from domain.procedures.scenes import Cast
from service.accounts.invites import Accepted, AcceptInvite, CreateInvite, Invite, NewInvite
from service.accounts.members import Member, Role, author, members_of, membership_transaction
from service.http import roles
from service.http.paging import IdPage, IdPaging, id_page
from service.http.paths import CAMPAIGN
from service.http.requests import ApiRequest
from service.http.router import SubjectRouter
from service.repository.campaign_at import CampaignAt

router = SubjectRouter(
    "Members", "Who is in a campaign. None of this is in the log, or ever rewound."
)


class EditMember(Request):
    """Naming a character takes it from whoever played it."""

    role: Role | UnsetType = UNSET
    characters: Cast | UnsetType = UNSET


@router.plain(
    "POST",
    CAMPAIGN + "/invites",
    allow=roles.gms,
    status=201,
    example={"role": "player"},
    yields={"invite": "/id"},
)
async def create_invite(request: ApiRequest, campaign: UUID, body: CreateInvite) -> NewInvite:
    """Make a single-use invite."""
    return await request.services.invites.create(campaign, request.user, body)


@router.plain("GET", CAMPAIGN + "/invites", allow=roles.gms)
async def list_invites(request: ApiRequest, campaign: UUID, query: IdPaging) -> IdPage[Invite]:
    """List the invites that can still be used."""
    return id_page(await request.services.invites.open_in(campaign), query, lambda each: each.id)


@router.plain("DELETE", CAMPAIGN + "/invites/{invite}", allow=roles.gms, status=204)
async def revoke_invite(request: ApiRequest, campaign: UUID, invite: UUID) -> None:
    """Revoke an invite."""
    await request.services.invites.revoke(campaign, request.user, invite)


@router.plain(
    "POST",
    "/v1/invites/accept",
    token="optional",
    example={"code": "invite_...", "name": "Pip's player"},
    other_statuses=(404, 409),
)
async def accept_invite(request: ApiRequest, body: AcceptInvite) -> Accepted:
    """Join a campaign.

    Without a bearer token this makes a new user, and answers with their token.
    """
    return await request.services.invites.accept(
        request.caller.user if request.caller else None, body
    )


@router.plain(
    "GET", CAMPAIGN + "/members", allow=roles.members, yields={"user": "/items/0/user/id"}
)
async def list_members(request: ApiRequest, campaign: UUID, query: IdPaging) -> IdPage[Member]:
    """List the members, and whom each plays."""
    members = await members_of(request.services.database, campaign)
    existing = await _characters(request, campaign)
    shown = (_playing_only(existing, member) for member in members.values())
    return id_page(shown, query, lambda member: member.user.id)


@router.plain("PATCH", CAMPAIGN + "/members/{user}", allow=roles.gms, example={"role": "gm"})
async def edit_member(request: ApiRequest, campaign: UUID, user: UUID, body: EditMember) -> Member:
    """Change a member's role, or whom they play.

    The last GM cannot be demoted.
    """
    existing = await _characters(request, campaign)
    if not set(given(body.characters, ())) <= existing:
        raise Missing("character")
    async with membership_transaction(
        request.services.database, request.services.clock, campaign
    ) as membership:
        old = await membership.member(user)
        role = given(body.role, old.role)
        played = given(body.characters, () if role == "viewer" else old.characters)
        new = replace(old, role=role, characters=tuple(sorted(set(played))))
        if new != old:
            await membership.put(author(request.user), "changed", new)
    return _playing_only(existing, new)


@router.plain("DELETE", CAMPAIGN + "/members/{user}", allow=roles.members, status=204)
async def remove_member(request: ApiRequest, campaign: UUID, user: UUID) -> None:
    """Leave the campaign or, as a GM, remove another member.

    Their characters stay, unplayed. The last GM cannot leave.
    """
    leaving = user == request.user.id
    async with membership_transaction(
        request.services.database, request.services.clock, campaign
    ) as membership:
        if not leaving:
            roles.gms(await membership.member(request.user.id), None)
        member = await membership.member(user)
        await membership.remove(author(request.user), "left" if leaving else "removed", member)


async def _characters(request: ApiRequest, campaign: UUID) -> set[UUID]:
    return set(await CampaignAt(await request.services.campaigns.current(campaign)).characters())


def _playing_only(existing: set[UUID], member: Member) -> Member:
    """A seat outlives a rewind of its character's creation, ready for a redo."""
    return replace(member, characters=tuple(c for c in member.characters if c in existing))
