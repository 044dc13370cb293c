"""Commands: operations that go through the pipeline, write a log, and answer with a receipt."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Annotated, Any, NamedTuple, Unpack
from uuid import UUID

from litestar.types import ASGIApp, Method
from msgspec import Meta

from domain.history.envelope import ResultKind, ResultRef
from domain.kernel.values import Request
from domain.rules.ruleset import Ruleset
from projections.plays import PlayView
from projections.sheet import Sheet
from service.commands.context import CommandContext
from service.commands.namesakes import warn_of_namesakes
from service.commands.pipeline import Command, CommandMetadata
from service.commands.receipts import Receipt
from service.http.handlers.base import OperationHandler, Options
from service.http.handlers.plain import require_role
from service.http.handlers.signature import Inputs
from service.http.naming import Unresolved
from service.http.problems import StaleSheet
from service.http.requests import ApiRequest
from service.http.responses import etag, lists_etag, respond
from service.http.roles import RoleCheck
from service.queries.directory import Directory
from service.store.tables.events import DamagedLog
from service.transfer.copying import Copier

# Given the body of a request to found a campaign, it finds the rules to begin under.
RulesFinder = Callable[[ApiRequest, Any], Awaitable[Ruleset]]


class DryRunQuery(Request):
    dry_run: Annotated[
        bool, Meta(description="Give the same receipt or refusal, and record nothing.")
    ] = False


class ReceiptHandler(OperationHandler):
    """`result` is the kind of thing that its receipt shows."""

    shared_query = (DryRunQuery,)

    def __init__(
        self,
        function: Callable[..., Any],
        method: Method,
        path: str,
        allow: RoleCheck | None,
        result: ResultKind,
        **options: Unpack[Options],
    ) -> None:
        super().__init__(function, method, path, allow, **options)
        self.result = result


class CommandHandler(ReceiptHandler):
    """Its function takes a `CommandContext`, and returns its result's key unless in the path."""

    async def handle(self, request: ApiRequest) -> ASGIApp:
        await self.authenticate(request)
        inputs = await self.read_inputs(request, self.signature.decode_path(request.path_params))
        command = Command(
            name=self.id,
            user=request.user,
            decide=partial(self.decide, inputs, request.headers.get("if-match")),
            key=request.idempotency_key(inputs.body),
            dry_run=inputs.queries[0].dry_run,
        )
        try:
            receipt = await self.submit(request, inputs, command)
        except DamagedLog:
            await require_role(request, inputs.path, None)  # To a stranger it is still absent.
            raise
        character = inputs.path.get("character")
        if isinstance(character, Unresolved):
            character = _named_in(receipt)
        headers = {} if command.dry_run else _headers(receipt, character)
        return respond(request, self.status, headers, receipt.json())

    def submit(self, request: ApiRequest, inputs: Inputs, command: Command) -> Awaitable[Receipt]:
        return request.services.pipeline.run(inputs.path["campaign"], command)

    async def decide(
        self, inputs: Inputs, if_match: str | None, context: CommandContext
    ) -> ResultRef:
        """One attempt at the command, which needs no request. It refuses 404, 403, 412, 422."""
        inputs = await self.with_character_id(context, inputs)
        character: UUID | None = inputs.path.get("character")
        if character:
            context.character(character)
        if self.allow:
            self.allow(context.member, character)
        if character and if_match is not None:
            sheet = await context.before.sheet(character)
            if not lists_etag(if_match, etag(sheet.json)):
                raise StaleSheet
        arguments = await self.arguments(context, inputs)
        key = await self.call_function(context, arguments)
        if isinstance(key, ResultRef):
            return key
        await warn_of_namesakes(context)
        in_path = character if self.result == "sheet" else arguments.get(self.result)
        return ResultRef(kind=self.result, key=str(key or in_path or ""))

    async def directory(self, context: CommandContext, inputs: Inputs) -> Directory:
        return context.directory()


def _named_in(receipt: Receipt) -> UUID | None:
    """The character that the path named. A retry decides nothing, so only its receipt can say."""
    if isinstance(receipt.result, Sheet):
        return receipt.result.id
    if isinstance(receipt.result, PlayView):
        return receipt.result.character_id
    # Any other command under a character writes to them first.
    return next((sheet.id for sheet in receipt.sheets[:1]), None)


def _headers(receipt: Receipt, character: UUID | None) -> dict[str, str]:
    headers = {"Scribe-Seq": str(receipt.seq)}
    for sheet in receipt.sheets:
        if sheet.id == character:
            headers["ETag"] = etag(sheet.json)
    return headers


class FoundingHandler(CommandHandler):
    """A command that begins a new campaign's log."""

    def __init__(
        self,
        function: Callable[..., Any],
        path: str,
        rules: RulesFinder,
        **options: Unpack[Options],
    ) -> None:
        super().__init__(function, "POST", path, None, "campaign", **options)
        self.find_rules = rules

    def submit(self, request: ApiRequest, inputs: Inputs, command: Command) -> Awaitable[Receipt]:
        return request.services.pipeline.create_campaign(
            lambda: self.find_rules(request, self.signature.arguments(inputs)["body"]), command
        )


class CopySource(NamedTuple):
    """Where a copied log comes from. `digest` stands for a body that was too large to hold."""

    copier: Copier
    digest: bytes = b""


class CopyHandler(ReceiptHandler):
    """A fork or an import. Its function takes the request, and holds a `CopySource` open."""

    async def handle(self, request: ApiRequest) -> ASGIApp:
        await self.authenticate(request)
        path = self.signature.decode_path(request.path_params)
        await require_role(request, path, self.allow)
        inputs = await self.read_inputs(request, path)
        async with self.function(request, **self.signature.arguments(inputs)) as source:
            key = request.idempotency_key(source.digest or inputs.body)
            sender = CommandMetadata(user=request.user, key=key, dry_run=inputs.queries[0].dry_run)
            receipt = await request.services.pipeline.create_from_copy(source.copier, sender)
        return respond(request, self.status, {}, receipt.json())
