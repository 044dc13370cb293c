"""Who is calling, by token or stream ticket, for whom, and whether they are calling too often."""

import math
from collections.abc import Container
from typing import Literal
from uuid import UUID

from domain.kernel.codes import Code
from domain.kernel.refusals import Forbidden
from service import logs
from service.accounts.members import members_of, represent
from service.accounts.users import Bearer, hashed
from service.http.decoding import decode_path
from service.http.problems import HttpProblem, Unauthorized
from service.http.requests import ApiRequest

# `in-person` is `required`, on a route of a campaign that refuses `Scribe-As`.
TokenPolicy = Literal["required", "in-person", "or-ticket", "optional", "unused"]


async def authenticate(request: ApiRequest, policy: TokenPolicy) -> None:
    """Sets `request.caller`, or raises a 401, a 403 or a 429."""
    services = request.services
    if (header := request.headers.get("authorization")) is not None:
        scheme, _, token = header.strip().partition(" ")
        if scheme.lower() == "bearer":
            request.caller = await services.users.bearer_of(token.strip())
        if request.caller is None:
            raise _invalid("bearer token")
    elif policy == "or-ticket" and "ticket" in request.query_params:
        request.caller = await _ticket_holder(request)
    if policy != "optional" or request.caller:
        logs.context()["user"] = str(request.user.id)
    who = request.caller.token_id if request.caller else request.client and request.client.host
    if wait := services.throttle.wait_for(who):
        headers = {"Retry-After": str(math.ceil(wait))}
        raise HttpProblem(Code.RATE_LIMITED, "Too many requests. Slow down.", headers=headers)
    if "scribe-as" in request.headers:
        request.caller = await _represented(request, policy)
    if request.caller and (delegate := request.delegate):
        logs.context().update(user=str(request.user.id), via=str(delegate.id))


def takes_scribe_as(policy: TokenPolicy, path_parameters: Container[str]) -> bool:
    return policy in ("required", "or-ticket") and "campaign" in path_parameters


async def is_still_authenticated(request: ApiRequest) -> bool:
    """For a stream, which may outlast its token or ticket."""
    services = request.services
    if "authorization" in request.headers:
        return await services.lookups.has_token(request.auth.token_id)
    ticket = hashed(request.query_params["ticket"])
    return await services.lookups.has_ticket(ticket, services.clock())


async def _represented(request: ApiRequest, policy: TokenPolicy) -> Bearer:
    if not takes_scribe_as(policy, request.path_params):
        raise Forbidden("Nobody may do this for someone else. Send it without `Scribe-As`.")
    # A ticket is handed to a browser, which must not choose whose secrets it hears.
    if "authorization" not in request.headers:
        raise Forbidden("`Scribe-As` needs a token. Send it when you ask for the ticket instead.")
    external_id, *others = request.headers.getall("scribe-as")
    if others:
        raise Forbidden("Send one `Scribe-As`. A request acts for one member.")
    members = await members_of(request.services.database, _campaign(request))
    return Bearer(represent(members, request.user, external_id.strip()), request.auth.token_id)


def _campaign(request: ApiRequest) -> UUID:
    campaign: UUID = decode_path("campaign", request.path_params["campaign"], UUID)
    return campaign


async def _ticket_holder(request: ApiRequest) -> Bearer:
    ticket = request.query_params["ticket"]
    holder = await request.services.tickets.bearer_of(ticket, _campaign(request))
    if holder is None:
        raise _invalid("ticket for this stream")
    return holder


def _invalid(what: str) -> Unauthorized:
    return Unauthorized(f"That is not a valid {what}. It may have been revoked.")
