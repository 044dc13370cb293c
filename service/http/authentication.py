"""Who is calling, by bearer token or stream ticket, and whether they are calling too often."""

import math
from typing import Literal
from uuid import UUID

from domain.kernel.codes import Code
from service import logs
from service.accounts.users import Bearer, hashed
from service.http.decoding import decode_path
from service.http.problems import HttpProblem, Unauthorized
from service.http.requests import ApiRequest

TokenPolicy = Literal["required", "or-ticket", "optional", "unused"]


async def authenticate(request: ApiRequest, policy: TokenPolicy) -> None:
    """Sets `request.caller`, or raises a 401 or a 429."""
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


async def is_still_authenticated(request: ApiRequest) -> bool:
    """For a stream, which may outlast its token or ticket."""
    services = request.services
    if "authorization" in request.headers:
        return await services.lookups.has_token(request.auth.token_id)
    ticket = hashed(request.query_params["ticket"])
    return await services.lookups.has_ticket(ticket, services.clock())


async def _ticket_holder(request: ApiRequest) -> Bearer:
    campaign = decode_path("campaign", request.path_params["campaign"], UUID)
    holder = await request.services.tickets.bearer_of(request.query_params["ticket"], campaign)
    if holder is None:
        raise _invalid("ticket for this stream")
    return holder


def _invalid(what: str) -> Unauthorized:
    return Unauthorized(f"That is not a valid {what}. It may have been revoked.")
