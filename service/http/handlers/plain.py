"""Operations that neither write a campaign's log nor read it at a point: accounts, say."""

from collections.abc import Mapping
from typing import Any

from litestar import Response
from litestar.response import Stream
from litestar.types import ASGIApp

from service.accounts.members import member_for, members_of
from service.http import roles
from service.http.handlers.base import OperationHandler
from service.http.handlers.signature import Inputs
from service.http.requests import ApiRequest
from service.http.responses import render, respond, streamed
from service.queries.directory import Directory
from service.repository.campaign_at import CampaignAt


class PlainHandler(OperationHandler):
    """Its function takes the request, and returns a value, a `Response` or a `Stream`."""

    async def handle(self, request: ApiRequest) -> ASGIApp:
        await self.authenticate(request)
        path = self.signature.decode_path(request.path_params)
        await require_role(request, path, self.allow)
        inputs = await self.with_character_id(request, await self.read_inputs(request, path))
        returned = await self.call_function(request, await self.arguments(request, inputs))
        if isinstance(returned, Stream):
            return streamed(request, returned, {})
        if isinstance(returned, Response):
            status, headers = returned.status_code or self.status, dict(returned.headers)
            return respond(request, status, headers, *render(returned))
        return respond(request, self.status, {}, *render(returned))

    async def directory(self, context: ApiRequest, inputs: Inputs) -> Directory:
        head = await context.services.campaigns.current(inputs.path["campaign"])
        return Directory(CampaignAt(head), head.actor(context.user))


async def require_role(
    request: ApiRequest, path: Mapping[str, Any], allow: roles.RoleCheck | None
) -> None:
    """From the members alone, so that a campaign too damaged to load can still be verified."""
    if "campaign" in path:
        members = await members_of(request.services.database, path["campaign"])
        (allow or roles.members)(member_for(members, request.user), None)
