"""Reads of a campaign, as it is now or as it was at the point that the query names."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any, Unpack
from uuid import UUID

from litestar.response import Stream
from litestar.types import ASGIApp

from domain.kernel.actors import Actor
from domain.kernel.refusals import Missing
from domain.procedures.unit_of_work import CampaignUnitOfWork
from service.composition import Services
from service.http.handlers.base import OperationHandler, Options
from service.http.handlers.plain import require_role
from service.http.handlers.signature import Inputs
from service.http.naming import Unresolved
from service.http.requests import ApiRequest
from service.http.responses import RawResponse, is_cached, render, respond, streamed
from service.http.roles import RoleCheck
from service.pacing import give_way
from service.queries.directory import Directory
from service.queries.points import Point, resolve_point
from service.repository.campaign_at import CampaignAt
from service.repository.campaigns import CampaignHead
from service.store.tables.events import DamagedLog

# Given the path's values, it finds the present `seq` and JSON without loading the campaign.
FastPath = Callable[[ApiRequest, Mapping[str, Any]], Awaitable[tuple[int, bytes] | None]]


@dataclass(frozen=True, slots=True)
class ReadContext:
    """A member reading a campaign, `as_of` one point in its log."""

    services: Services
    as_of: CampaignAt
    reader: Actor

    @property
    def href(self) -> str:
        return f"/v1/campaigns/{self.as_of.head.id}"

    async def trial_work(self, also: UUID | None = None) -> Callable[[], CampaignUnitOfWork]:
        """Makes units of work that are never committed, for asking what the rules would say."""
        as_of = self.as_of
        ids = (*as_of.head.aggregates, *([also] if also else []))
        snapshots = {each: snapshot for each in ids if (snapshot := await as_of.snapshot(each))}
        return partial(
            CampaignUnitOfWork,
            snapshots=snapshots,
            rules=await as_of.rules(),
            head=as_of.seq,
            actor=self.reader,
            now=as_of.head.time,
            chance=self.services.chance,
        )


class ReadHandler(OperationHandler):
    """Its function takes a `ReadContext`, and returns a value, a `Response` or a `Stream`."""

    shared_query = (Point,)
    allow: RoleCheck

    def __init__(
        self,
        function: Callable[..., Any],
        path: str,
        allow: RoleCheck,
        fast_path: FastPath | None,
        **options: Unpack[Options],
    ) -> None:
        super().__init__(function, "GET", path, allow, **options)
        self.fast_path = fast_path

    async def handle(self, request: ApiRequest) -> ASGIApp:
        await self.authenticate(request)
        path = self.signature.decode_path(request.path_params)
        tries_fast_path = not (
            request.scope["query_string"] or isinstance(path.get("character"), Unresolved)
        )
        if tries_fast_path and self.fast_path and (stored := await self.fast_path(request, path)):
            seq, body = stored
            return respond(request, self.status, {"Scribe-Seq": str(seq)}, body)

        head = await self._head(request, path)
        self.allow(head.member(request.user), None)
        inputs = await self.read_inputs(request, path)
        as_of = await resolve_point(head, inputs.queries[0])
        context = ReadContext(request.services, as_of, head.actor(request.user))
        inputs = await self.with_character_id(context, inputs)
        character = inputs.path.get("character")
        if character and not await as_of.character(character, or_removed=True):
            raise Missing("character")
        returned = await self.call_function(context, await self.arguments(context, inputs))

        headers = {"Scribe-Seq": str(as_of.seq)}
        if not isinstance(returned, Stream):
            rendered = render(returned)
            await give_way()
            return respond(request, self.status, headers, *rendered)
        # Too large to hash, but fixed by its campaign and its point, since a log never changes,
        # and by the route's own ETag for anything in it that is not from the log.
        beside = returned.headers.pop("ETag", "")
        if is_cached(request, headers, f"{request.scope['path']} {as_of.seq}{beside}".encode()):
            return RawResponse(304, headers)
        return streamed(request, returned, headers)

    async def _head(self, request: ApiRequest, path: Mapping[str, Any]) -> CampaignHead:
        """A campaign too damaged to load can still be read `at` a point before the damage."""
        try:
            return await request.services.campaigns.current(path["campaign"])
        except DamagedLog:
            await require_role(request, path, self.allow)
            if (at := (await self.read_inputs(request, path)).queries[0].at) is None:
                raise
            return await request.services.campaigns.readable(path["campaign"], at)

    async def directory(self, context: ReadContext, inputs: Inputs) -> Directory:
        return Directory(context.as_of, context.reader)
