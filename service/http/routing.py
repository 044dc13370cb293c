"""Declaring routes, in one of four styles."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, TypedDict, TypeVar, Unpack

from domain.history.envelope import ResultKind
from service.http import guards, serving
from service.http.calls import TokenNeed
from service.http.operations import Operation
from service.http.serving import Rehearsal, RulesFor, Shortcut
from service.queries.points import Point

F = TypeVar("F", bound=Callable[..., Any])


class Options(TypedDict, total=False):
    status: int
    token: TokenNeed
    example: Mapping[str, Any]
    yields: Mapping[str, str]
    accepts: Mapping[str, str | None]
    produces: Mapping[str, str | None]
    answers: tuple[type, ...]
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
        return self._add(
            method, path, serve=serving.serve_plain, style="plain", guard=guard, **options
        )

    def read(
        self,
        path: str,
        guard: guards.Guard = guards.members,
        stored: Shortcut | None = None,
        **options: Unpack[Options],
    ) -> Callable[[F], F]:
        """The function takes a `View`. `stored` may answer first, for a read of the present."""
        serve = partial(serving.serve_read, stored)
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
        serve = partial(serving.serve_command, result, founding)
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

    def copy(
        self, path: str, guard: guards.Guard | None, **options: Unpack[Options]
    ) -> Callable[[F], F]:
        """The function takes the `Call`, and holds open the `Source` of a new campaign."""
        return self._add(
            "POST",
            path,
            serve=serving.serve_copy,
            style="command",
            guard=guard,
            result="campaign",
            shared_query=(Rehearsal,),
            status=options.pop("status", 201),
            **options,
        )

    def _add(self, method: str, path: str, **fields: Any) -> Callable[[F], F]:
        def register(function: F) -> F:
            self.operations.append(Operation(method, path, function, self.tag, **fields))
            return function

        return register
