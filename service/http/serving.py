"""What each style of route does around its function."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from typing import Annotated, Any, NamedTuple
from uuid import UUID

from litestar.response import Stream
from litestar.types import ASGIApp
from msgspec import Meta

from domain.history.envelope import ResultKind, ResultRef
from domain.kernel.actors import Actor
from domain.kernel.refusals import Missing
from domain.kernel.values import Request
from domain.rules.ruleset import Ruleset
from service.accounts.members import members_of
from service.commands.pipeline import Command, CommandContext, Sender
from service.http import guards
from service.http.calls import Call, Rendered, etag
from service.http.decoding import decode_query
from service.http.operations import Operation
from service.http.problems import StaleSheet
from service.queries.points import moment_at
from service.repository.campaign_at import CampaignAt
from service.store.records import encode
from service.transfer.copying import Copy

Shortcut = Callable[[Call, Mapping[str, Any]], Awaitable[tuple[int, bytes] | None]]
RulesFor = Callable[[Call, Any], Awaitable[Ruleset]]


class Rehearsal(Request):
    dry_run: Annotated[
        bool, Meta(description="Give the same receipt or refusal, and record nothing.")
    ] = False


@dataclass(frozen=True, slots=True)
class View:
    """A member looking at a campaign at one point."""

    call: Call
    moment: CampaignAt
    reader: Actor

    @property
    def href(self) -> str:
        return f"/v1/campaigns/{self.moment.head.id}"


class Source(NamedTuple):
    """Where a copied log comes from. `digest` stands for a body that was too large to hold."""

    read: Callable[[], Awaitable[Copy]]
    digest: bytes = b""


async def _admit(operation: Operation, call: Call, path: Mapping[str, Any]) -> None:
    """From the members alone, so that a campaign too damaged to load can still be verified."""
    if "campaign" in path:
        members = await members_of(call.services.database, path["campaign"])
        if call.user.id not in members:
            raise Missing("campaign")
        (operation.guard or guards.members)(members[call.user.id], None)


async def serve_copy(operation: Operation, call: Call) -> ASGIApp:
    path = operation.path_values(call)
    await _admit(operation, call, path)
    queries = decode_query(call.query_string, *operation.query_types)
    raw = await operation.raw_body(call)
    async with operation.function(call, **operation.arguments(path, queries, raw)) as source:
        key = call.idempotency_key(source.digest or raw)
        sender = Sender(user=call.user, key=key, dry_run=queries[0].dry_run)
        return call.respond(encode(await call.services.pipeline.copy_in(source.read, sender)))


async def serve_plain(operation: Operation, call: Call) -> ASGIApp:
    path = operation.path_values(call)
    await _admit(operation, call, path)
    queries = decode_query(call.query_string, *operation.query_types)
    arguments = operation.arguments(path, queries, await operation.raw_body(call))
    answer = await operation.invoke(call, arguments)
    if isinstance(answer, Stream):
        return call.respond_in_parts(answer)
    if isinstance(answer, Rendered):
        return call.respond(*answer)
    return call.respond(b"" if answer is None else encode(answer))


async def serve_read(stored: Shortcut | None, operation: Operation, call: Call) -> ASGIApp:
    found = None
    if stored and not call.query_string:
        found = await stored(call, operation.path_values(call))
    seq, answer = found or await _read(operation, call)
    call.headers["Scribe-Seq"] = str(seq)
    if isinstance(answer, Stream):
        # Too large to hash, but fixed by its campaign and its point, since a log never changes.
        unchanged = call.respond(f"{call.request.scope['path']} {seq}".encode())
        return unchanged if call.status == 304 else call.respond_in_parts(answer)
    return call.respond(*answer) if isinstance(answer, Rendered) else call.respond(answer)


async def _read(operation: Operation, call: Call) -> tuple[int, bytes | Rendered | Stream]:
    path = operation.path_values(call)
    head = await call.services.campaigns.current(path["campaign"])
    (operation.guard or guards.members)(head.member(call.user), None)
    queries = decode_query(call.query_string, *operation.query_types)
    view = View(call, await moment_at(head, queries[0]), head.actor(call.user))
    if "character" in path and await view.moment.character(path["character"]) is None:
        raise Missing("character")
    answer = await operation.invoke(view, operation.arguments(path, queries, b""))
    return view.moment.seq, answer if isinstance(answer, Rendered | Stream) else encode(answer)


async def serve_command(
    result: ResultKind, founding: RulesFor | None, operation: Operation, call: Call
) -> ASGIApp:
    path = operation.path_values(call)
    queries = decode_query(call.query_string, *operation.query_types)
    raw = await operation.raw_body(call)
    character: UUID | None = path.get("character")

    async def decide(context: CommandContext) -> ResultRef:
        if character:
            context.character(character)
        if operation.guard:
            operation.guard(context.member, character)
        if character and "if-match" in call.sent:
            await _require_match(call, context, character)
        key = await operation.invoke(context, operation.arguments(path, queries, raw))
        in_path = character if result == "sheet" else path.get(result)
        return ResultRef(kind=result, key=str(key or in_path or ""))

    command = Command(
        name=operation.name,
        user=call.user,
        decide=decide,
        key=call.idempotency_key(raw),
        dry_run=queries[0].dry_run,
    )
    if founding:
        receipt = await call.services.pipeline.found(
            lambda: founding(call, operation.arguments(path, queries, raw)["body"]), command
        )
    else:
        receipt = await call.services.pipeline.run(path["campaign"], command)
    if not command.dry_run:
        call.headers["Scribe-Seq"] = str(receipt.seq)
        for sheet in receipt.sheets:
            if sheet.id == character:
                call.headers["ETag"] = etag(encode(sheet))
    return call.respond(encode(receipt))


async def _require_match(call: Call, context: CommandContext, character: UUID) -> None:
    if not call.lists_tag("if-match", etag(encode(await context.before.sheet(character)))):
        raise StaleSheet
