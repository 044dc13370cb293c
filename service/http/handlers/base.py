"""What the route handlers of all operations share."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from types import CoroutineType
from typing import Any, ClassVar, TypedDict, Unpack

from litestar.handlers import HTTPRouteHandler
from litestar.types import ASGIApp, Method, Receive, Scope, Send
from msgspec import Struct

from service import logs
from service.http.authentication import TokenPolicy, authenticate
from service.http.handlers.signature import PATH_PARAMETER, Inputs, Signature
from service.http.naming import Unresolved
from service.http.requests import JSON, ApiRequest
from service.http.responses import READ_METHODS
from service.http.roles import RoleCheck
from service.queries.directory import Directory


@dataclass(frozen=True)
class Spec:
    """What the OpenAPI document says of an operation, beyond its function's types and docstring.

    `yields` says where in the response the value of a path parameter is, for OpenAPI links.
    `accepts` and `produces` map media types to schema names, for bodies that are not typed JSON.
    A function with `accepts` reads the body itself.
    `answers` are the JSON types of a function that renders its own response.
    `headers` are the request's headers that the function reads itself.
    """

    example: Mapping[str, Any] | None = None
    yields: Mapping[str, str] = field(default_factory=dict)
    accepts: Mapping[str, str | None] = field(default_factory=dict)
    produces: Mapping[str, str | None] = field(default_factory=dict)
    answers: tuple[type, ...] = ()
    other_statuses: tuple[int, ...] = ()
    headers: tuple[str, ...] = ()


class Options(TypedDict, total=False):
    """What any route's decorator takes. `aliases` are further paths; the rest is its `Spec`."""

    status: int
    token: TokenPolicy
    aliases: tuple[str, ...]
    example: Mapping[str, Any]
    yields: Mapping[str, str]
    accepts: Mapping[str, str | None]
    produces: Mapping[str, str | None]
    answers: tuple[type, ...]
    other_statuses: tuple[int, ...]
    headers: tuple[str, ...]


class OperationHandler(HTTPRouteHandler):
    """The name of `function` is the operation id. Commands store it, so it never changes."""

    shared_query: ClassVar[tuple[type[Struct], ...]] = ()

    def __init__(
        self,
        function: Callable[..., Any],
        method: Method,
        path: str,
        allow: RoleCheck | None,
        **options: Unpack[Options],
    ) -> None:
        self.function = function
        self.method = method
        self.path = path
        self.allow = allow
        self.status = options.pop("status", 200)
        self.token = options.pop("token", "required")
        self.templates = (path, *options.pop("aliases", ()))
        spec: dict[str, Any] = dict(options)
        super().__init__(
            [PATH_PARAMETER.sub(r"{\1:str}", each) for each in self.templates],
            http_method=READ_METHODS if method == "GET" else method,
            name=function.__name__,
            operation_id=function.__name__,
            opt={"spec": Spec(**spec)},
            request_class=ApiRequest,
            # In place of Litestar's parsing of arguments and making of a response.
            middleware=[lambda app: self.serve],
            # `status` is what is sent. Told of a 204, Litestar forbids returning a response.
            status_code=200,
        )
        self.signature = Signature(function, path, self.shared_query)
        self._takes_json = method != "GET" and not self.spec.accepts
        self(self.handle)

    def __str__(self) -> str:
        """By this, Litestar notices two functions that claim one operation id."""
        return f"{self.function.__module__}.{self.id}"

    @property
    def id(self) -> str:
        return self.function.__name__

    @property
    def spec(self) -> Spec:
        spec: Spec = self.opt["spec"]
        return spec

    async def serve(self, scope: Scope, receive: Receive, send: Send) -> None:
        response = await self.handle(ApiRequest(scope, receive, send))
        await response(scope, receive, send)

    async def handle(self, request: ApiRequest) -> ASGIApp:
        raise NotImplementedError

    async def authenticate(self, request: ApiRequest) -> None:
        """Called by `handle`: as a Litestar guard or middleware, it would slow every move."""
        logs.context()["operation"] = self.operation_id
        if self.token != "unused":
            await authenticate(request, self.token)

    async def read_inputs(self, request: ApiRequest, path: Mapping[str, Any]) -> Inputs:
        queries = self.signature.decode_query(request.scope["query_string"])
        return Inputs(path, queries, await request.read_body(JSON) if self._takes_json else b"")

    async def directory(self, context: Any, inputs: Inputs) -> Directory:
        """Where the names that stand for ids are looked up. A request with none never asks."""
        raise NotImplementedError

    async def with_character_id(self, context: object, inputs: Inputs) -> Inputs:
        """The path's character comes before any other name: rights and gear are theirs."""
        named = inputs.path.get("character")
        if not isinstance(named, Unresolved):
            return inputs
        character = await named.resolve(await self.directory(context, inputs), None)
        return inputs._replace(path={**inputs.path, "character": character})

    async def arguments(self, context: object, inputs: Inputs) -> dict[str, Any]:
        """Those of the route's function, with an id for each name."""
        arguments = self.signature.arguments(inputs)
        directory = None
        for name, value in arguments.items():
            if isinstance(value, Unresolved):
                directory = directory or await self.directory(context, inputs)
                owner = inputs.path.get("character")
                if "play" in inputs.path and any("gear" in each.kinds for each in value.references):
                    owner = await directory.maker_of(inputs.path["play"])
                arguments[name] = await value.resolve(directory, owner)
        return arguments

    async def call_function(self, context: object, arguments: Mapping[str, Any]) -> Any:
        returned = self.function(context, **arguments)
        return await returned if isinstance(returned, CoroutineType) else returned
