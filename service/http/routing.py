"""The three styles of route, and what each does around its function."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Literal, TypedDict, TypeVar, Unpack
from uuid import UUID

from litestar import Response
from msgspec import Meta

from domain.log.envelope import ResultKind, ResultRef
from domain.refusals import Missing
from domain.rules.ruleset import Ruleset
from domain.table import Actor
from domain.values import Request
from service.commands.pipeline import Command
from service.commands.turn import Turn
from service.history.moment import Moment
from service.history.points import Point, moment_at
from service.history.worlds import World
from service.http import guards
from service.http.calls import Call, etag
from service.http.decoding import decode_query
from service.http.operations import Operation
from service.http.problems import StaleSheet
from service.store.records import encode

F = TypeVar("F", bound=Callable[..., Any])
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
    moment: Moment
    reader: Actor

    @property
    def href(self) -> str:
        return f"/v1/campaigns/{self.moment.world.id}"


class Options(TypedDict, total=False):
    status: int
    token: Literal["required", "optional", "unused"]
    example: Mapping[str, Any]
    yields: Mapping[str, str]
    accepts: Mapping[str, str | None]
    produces: Mapping[str, str | None]
    other_statuses: tuple[int, ...]
    aliases: tuple[str, ...]


class Routes:
    def __init__(self, tag: str, description: str) -> None:
        self.tag = tag
        self.description = description
        self.operations: list[Operation] = []

    def plain(
        self, method: str, path: str, guard: guards.Guard | None = None, **options: Unpack[Options]
    ) -> Callable[[F], F]:
        """The function takes the `Call` and returns the response's body."""
        return self._add(method, path, serve=_serve_plain, style="plain", guard=guard, **options)

    def read(
        self,
        path: str,
        guard: guards.Guard = guards.members,
        stored: Shortcut | None = None,
        **options: Unpack[Options],
    ) -> Callable[[F], F]:
        """The function takes a `View`. `stored` may answer first, for a read of the present."""

        async def serve(operation: Operation, call: Call) -> Response[Any]:
            found = None
            if stored and not call.query_string:
                found = await stored(call, operation.path_values(call))
            seq, body = found or await _read(operation, call)
            call.headers["Scribe-Seq"] = str(seq)
            return call.respond(body)

        return self._add(
            "GET", path, serve=serve, style="read", guard=guard, shared_query=(Point,), **options
        )

    def command(
        self,
        method: str,
        path: str,
        guard: guards.Guard | None = guards.own_player,
        result: ResultKind = "sheet",
        founding: RulesFor | None = None,
        **options: Unpack[Options],
    ) -> Callable[[F], F]:
        """The function takes a `Turn`, and returns the key of its result unless the path has it.

        With `founding`, it begins a new campaign under the rules that this finds.
        """

        async def serve(operation: Operation, call: Call) -> Response[Any]:
            return await _serve_command(operation, call, result, founding)

        return self._add(
            method,
            path,
            serve=serve,
            style="command",
            guard=guard,
            result=result,
            shared_query=(Rehearsal,),
            **options,
        )

    def _add(self, method: str, path: str, **fields: Any) -> Callable[[F], F]:
        def register(function: F) -> F:
            self.operations.append(Operation(method, path, function, self.tag, **fields))
            return function

        return register


async def _admitted(operation: Operation, call: Call, path: Mapping[str, Any]) -> World:
    world = await call.services.worlds.current(path["campaign"])
    (operation.guard or guards.members)(world.member(call.user), path.get("character"))
    return world


async def _serve_plain(operation: Operation, call: Call) -> Response[Any]:
    path = operation.path_values(call)
    if "campaign" in path:
        await _admitted(operation, call, path)
    queries = decode_query(call.query_string, *operation.query_types)
    arguments = operation.arguments(path, queries, await operation.raw_body(call))
    answer = await operation.invoke(call, arguments)
    if isinstance(answer, Response):
        return answer
    return call.respond(b"" if answer is None else encode(answer))


async def _read(operation: Operation, call: Call) -> tuple[int, bytes]:
    path = operation.path_values(call)
    world = await _admitted(operation, call, path)
    queries = decode_query(call.query_string, *operation.query_types)
    view = View(call, await moment_at(world, queries[0]), world.actor(call.user))
    if "character" in path and await view.moment.character(path["character"]) is None:
        raise Missing("character")
    answer = await operation.invoke(view, operation.arguments(path, queries, b""))
    return view.moment.seq, encode(answer)


async def _serve_command(
    operation: Operation, call: Call, result: ResultKind, founding: RulesFor | None
) -> Response[Any]:
    path = operation.path_values(call)
    queries = decode_query(call.query_string, *operation.query_types)
    raw = await operation.raw_body(call)
    character: UUID | None = path.get("character")

    async def decide(turn: Turn) -> ResultRef:
        if character:
            turn.character(character)
        if operation.guard:
            operation.guard(turn.member, character)
        if character and "if-match" in call.request.headers:
            await _require_match(call, turn, character)
        key = await operation.invoke(turn, operation.arguments(path, queries, raw))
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


async def _require_match(call: Call, turn: Turn, character: UUID) -> None:
    if not call.lists_tag("if-match", etag(encode(await turn.before.sheet(character)))):
        raise StaleSheet
