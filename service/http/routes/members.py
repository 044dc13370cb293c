from collections.abc import Iterable
from uuid import UUID

from domain.kernel.refusals import Missing
from domain.kernel.values import given
from service.accounts.invites import Accepted, AcceptInvite, CreateInvite, Invite, NewInvite
from service.accounts.members import Member, member_for, member_seen_by, members_of, playing_only
from service.accounts.roster import AddMember, EditMember
from service.http import roles
from service.http.paging import IdPage, IdPaging, id_page
from service.http.paths import CAMPAIGN
from service.http.requests import ApiRequest
from service.http.router import SubjectRouter
from service.repository.campaign_at import CampaignAt

router = SubjectRouter(
    "Members", "Who is in a campaign. None of this is in the log, or ever rewound."
)


@router.plain(
    "POST",
    CAMPAIGN + "/invites",
    allow=roles.gms,
    token="in-person",
    status=201,
    example={"role": "player"},
    yields={"invite": "/id"},
)
async def create_invite(request: ApiRequest, campaign: UUID, body: CreateInvite) -> NewInvite:
    """Make an invite, for one person unless `uses` says more."""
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
    headers=("Idempotency-Key",),
)
async def accept_invite(request: ApiRequest, body: AcceptInvite) -> Accepted:
    """Join a campaign.

    Without a bearer token this makes a new user, and answers with their token. For a day, a
    retry under the same `Idempotency-Key` gets the same seat and token, so make the key random.
    """
    user, key = request.user if request.caller else None, request.idempotency_key(b"")
    return await request.services.invites.accept(user, body, key.value if key else None)


@router.plain(
    "GET", CAMPAIGN + "/members", allow=roles.members, yields={"user": "/items/0/user/id"}
)
async def list_members(request: ApiRequest, campaign: UUID, query: IdPaging) -> IdPage[Member]:
    """List the members, and whom each plays."""
    members = await members_of(request.services.database, campaign)
    reader, existing = member_for(members, request.user), await _characters(request, campaign)
    shown = (member_seen_by(reader, playing_only(existing, each)) for each in members.values())
    return id_page(shown, query, lambda member: member.user.id)


@router.plain(
    "POST",
    CAMPAIGN + "/members",
    allow=roles.gms,
    token="in-person",
    status=201,
    example={"name": "Bram's player", "role": "player", "external_id": "discord:1234"},
    yields={"user": "/user/id"},
)
async def add_member(request: ApiRequest, campaign: UUID, body: AddMember) -> Member:
    """Seat someone who has no token, for a delegate to act for."""
    _require_among(await _characters(request, campaign), body.characters)
    return await request.services.roster.add(campaign, request.user, body)


@router.plain("PATCH", CAMPAIGN + "/members/{user}", allow=roles.gms, example={"role": "gm"})
async def edit_member(request: ApiRequest, campaign: UUID, user: UUID, body: EditMember) -> Member:
    """Change a member's role, whom they play, their external id, or whether they are a delegate.

    The last GM cannot be demoted. Under `Scribe-As`, only `characters` and `name` can change.
    """
    existing = await _characters(request, campaign)
    _require_among(existing, given(body.characters, ()))
    edited = await request.services.roster.edit(campaign, request.user, user, body)
    return playing_only(existing, edited)


@router.plain("DELETE", CAMPAIGN + "/members/{user}", allow=roles.members, status=204)
async def remove_member(request: ApiRequest, campaign: UUID, user: UUID) -> None:
    """Leave the campaign or, as a GM, remove another member.

    Their characters stay, unplayed. The last GM cannot leave, nor any GM under `Scribe-As`.
    """
    await request.services.roster.remove(campaign, request.user, user)


def _require_among(existing: set[UUID], characters: Iterable[UUID]) -> None:
    if not existing.issuperset(characters):
        raise Missing("character")


async def _characters(request: ApiRequest, campaign: UUID) -> set[UUID]:
    return set(await CampaignAt(await request.services.campaigns.readable(campaign)).characters())
