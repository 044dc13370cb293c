"""A route, described once: the server and the OpenAPI document are both made from this."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from types import CoroutineType
from typing import Any, Literal, get_type_hints
from uuid import UUID

from litestar.types import ASGIApp
from msgspec import Struct

from domain.history.envelope import ResultKind
from service.http.calls import JSON, Call, TokenNeed
from service.http.decoding import decode_body, decode_path
from service.http.guards import Guard

C = "/v1/campaigns/{campaign}"
H = C + "/characters/{character}"


@dataclass(frozen=True)
class Operation:
    """`function` takes its context, then by name: path parameters, `query` and `body`.

    `yields` says where in the response the value of a path parameter is, for OpenAPI links.
    `accepts` and `produces` map media types to schema names, for bodies that are not typed JSON.
    `answers` are the JSON types of a function that renders its own answer.
    """

    method: str
    path: str
    function: Callable[..., Any]
    tag: str
    serve: Callable[["Operation", Call], Awaitable[ASGIApp]]
    style: Literal["plain", "read", "command"]
    shared_query: tuple[type[Struct], ...] = ()
    status: int = 200
    guard: Guard | None = None
    token: TokenNeed = "required"
    result: ResultKind | None = None
    example: Mapping[str, Any] | None = None
    yields: Mapping[str, str] = field(default_factory=dict)
    accepts: Mapping[str, str | None] = field(default_factory=dict)
    produces: Mapping[str, str | None] = field(default_factory=dict)
    answers: tuple[type, ...] = ()
    other_statuses: tuple[int, ...] = ()
    aliases: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return self.function.__name__

    @cached_property
    def hints(self) -> dict[str, Any]:
        return get_type_hints(self.function, include_extras=True)

    @cached_property
    def path_types(self) -> dict[str, Any]:
        names = (part[1:-1] for part in self.path.split("/") if part.startswith("{"))
        return {name: self.hints.get(name, UUID) for name in names}

    @cached_property
    def query_types(self) -> tuple[type[Struct], ...]:
        return (*self.shared_query, *([self.hints["query"]] if "query" in self.hints else []))

    def path_values(self, call: Call) -> dict[str, Any]:
        given = call.request.path_params
        return {name: decode_path(name, given[name], t) for name, t in self.path_types.items()}

    async def raw_body(self, call: Call) -> bytes:
        return await call.body(JSON) if self.method != "GET" and not self.accepts else b""

    def arguments(self, path: Mapping[str, Any], queries: list[Any], raw: bytes) -> dict[str, Any]:
        arguments = {name: value for name, value in path.items() if name in self.hints}
        if "query" in self.hints:
            arguments["query"] = queries[-1]
        if "body" in self.hints:
            arguments["body"] = decode_body(raw, self.hints["body"])
        elif raw:
            decode_body(raw, NoFields)
        return arguments

    async def invoke(self, context: Any, arguments: Mapping[str, Any]) -> Any:
        answer = self.function(context, **arguments)
        return await answer if isinstance(answer, CoroutineType) else answer


class NoFields(Struct, forbid_unknown_fields=True):
    pass
