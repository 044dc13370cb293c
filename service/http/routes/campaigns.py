from contextlib import suppress
from typing import Annotated
from uuid import UUID

from msgspec import Meta

from domain.campaign import setup
from domain.kernel.codes import Code
from domain.kernel.refusals import Forbidden, Missing, Refusal
from domain.kernel.text import trimmed
from domain.kernel.values import Request, StoredName
from domain.procedures import adoption
from domain.rules.ruleset import Ruleset
from projections.campaign import CampaignView
from service.accounts.members import campaigns_of
from service.commands.context import CommandContext
from service.http import roles
from service.http.handlers.read import ReadContext
from service.http.paging import IdPage, IdPaging, id_page
from service.http.paths import CAMPAIGN
from service.http.requests import ApiRequest
from service.http.router import SubjectRouter
from service.http.routes.rulesets import shelf_for
from service.queries.entities import campaign_view_at
from service.queries.listing import listed_campaign

router = SubjectRouter("Campaigns", "A campaign is one log, played under one ruleset at a time.")


class Confirmation(Request):
    confirm: Annotated[StoredName, Meta(description="The campaign's name, exactly.")]


def require_host(request: ApiRequest) -> None:
    if request.user.kind == "guest":
        raise Forbidden("You joined by an invite. Ask the server's owner for a user who may host.")


async def _rules_to_found_with(request: ApiRequest, body: setup.CreateCampaign) -> Ruleset:
    require_host(request)
    return await (await shelf_for(request, body.ruleset)).get(body.ruleset)


async def _listed(request: ApiRequest, campaign: UUID) -> CampaignView:
    services = request.services
    return await listed_campaign(services.database, services.campaigns, campaign, request.user)


@router.founding(
    "/v1/campaigns",
    rules=_rules_to_found_with,
    status=201,
    example={"name": "The Puddlewick Affair", "ruleset": "blorbs"},
    yields={"campaign": "/result/id"},
)
def create_campaign(context: CommandContext, body: setup.CreateCampaign) -> None:
    """Found a campaign, as its GM.

    For the owner, and the users whom the owner added.
    """
    setup.create_campaign(context.work, body)


@router.plain("GET", "/v1/campaigns")
async def list_campaigns(request: ApiRequest, query: IdPaging) -> IdPage[CampaignView]:
    """List the caller's campaigns."""
    mine = await campaigns_of(
        request.services.database, request.user.id, query.start, query.limit + 1, query.descending
    )
    ids = id_page(mine, query, lambda each: each)
    campaigns = []
    for each in ids.items:
        with suppress(Missing):
            campaigns.append(await _listed(request, each))
    shown = id_page(campaigns, query, lambda each: each.id)
    return IdPage(items=shown.items, next=shown.next or ids.next)


@router.read(CAMPAIGN)
async def get_campaign(context: ReadContext) -> CampaignView:
    """Get a campaign."""
    return await campaign_view_at(context.as_of, context.reader)


@router.command(
    "PATCH",
    CAMPAIGN,
    allow=roles.gms,
    result="campaign",
    example={"settings": {"table_dice": "gm"}},
)
def edit_campaign(context: CommandContext, body: setup.EditCampaign) -> None:
    """Rename a campaign, or change its settings."""
    setup.edit_campaign(context.work, context.before.head.name, body)


@router.plain("DELETE", CAMPAIGN, allow=roles.gms, token="in-person", status=204)
async def erase_campaign(request: ApiRequest, campaign: UUID, query: Confirmation) -> None:
    """Erase a campaign and all its history, for good."""
    listed = await _listed(request, campaign)
    if trimmed(query.confirm) != trimmed(listed.name):
        which = f" This one is damaged, and is listed as '{listed.name}'." if listed.damaged else ""
        raise Refusal(Code.NOT_CONFIRMED, f"`confirm` must be the campaign's name, exactly.{which}")
    await request.services.long_work.erase(campaign)
    request.services.campaigns.forget(campaign)


@router.read(CAMPAIGN + "/ruleset")
async def get_campaign_ruleset(context: ReadContext) -> Ruleset:
    """Get the rules in force."""
    return await context.as_of.rules()


@router.command(
    "PUT", CAMPAIGN + "/ruleset", allow=roles.gms, result="ruleset", example={"ruleset": "blorbs"}
)
async def adopt_ruleset(context: CommandContext, body: adoption.AdoptRuleset) -> None:
    """Adopt another version of the rules, or a homebrew that extends them.

    It is refused if a sheet would lose anything. The past stays under the rules of its time.
    """
    rules, members = context.work.rules, context.before.head.members
    shelf = await context.library.shelf([context.user.id], [rules])
    # A fellow GM's uploads are on offer only as further versions of the game being played.
    theirs = await context.library.shelf(user for user in members if members[user].role == "gm")
    shelf.entries += [entry for entry in theirs.entries if entry.id == rules.id]
    adoption.adopt_ruleset(context.work, await shelf.get(body.ruleset))
