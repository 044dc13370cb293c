"""A Litestar router for one subject, with a decorator for each kind of operation."""

from collections.abc import Callable
from typing import Any, TypeVar, Unpack

from litestar import Router
from litestar.types import Method, RouteHandlerMapItem

from domain.history.envelope import ResultKind
from service.http import roles
from service.http.handlers.base import OperationHandler, Options
from service.http.handlers.command import CommandHandler, CopyHandler, FoundingHandler, RulesFinder
from service.http.handlers.plain import PlainHandler
from service.http.handlers.read import FastPath, ReadHandler
from service.http.roles import RoleCheck

F = TypeVar("F", bound=Callable[..., Any])


class SubjectRouter(Router):
    """`operations` are its handlers as they were declared, which is their order in the reference.

    Each decorator registers a handler, and leaves the function as it is.
    """

    def __init__(self, tag: str, description: str) -> None:
        super().__init__("/", route_handlers=[], tags=[tag], opt={"description": description})
        self.operations: list[OperationHandler] = []

    def command(
        self,
        method: Method,
        path: str,
        *,
        allow: RoleCheck = roles.own_player,
        result: ResultKind = "sheet",
        **options: Unpack[Options],
    ) -> Callable[[F], F]:
        return self._adding(lambda f: CommandHandler(f, method, path, allow, result, **options))

    def read(
        self,
        path: str,
        *,
        allow: RoleCheck = roles.members,
        fast_path: FastPath | None = None,
        **options: Unpack[Options],
    ) -> Callable[[F], F]:
        return self._adding(lambda f: ReadHandler(f, path, allow, fast_path, **options))

    def plain(
        self,
        method: Method,
        path: str,
        *,
        allow: RoleCheck | None = None,
        **options: Unpack[Options],
    ) -> Callable[[F], F]:
        return self._adding(lambda f: PlainHandler(f, method, path, allow, **options))

    def founding(
        self, path: str, *, rules: RulesFinder, **options: Unpack[Options]
    ) -> Callable[[F], F]:
        return self._adding(lambda f: FoundingHandler(f, path, rules, **options))

    def copy(
        self, path: str, *, allow: RoleCheck | None = None, **options: Unpack[Options]
    ) -> Callable[[F], F]:
        return self._adding(lambda f: CopyHandler(f, "POST", path, allow, "campaign", **options))

    def _adding(self, handler_for: Callable[[F], OperationHandler]) -> Callable[[F], F]:
        def add(function: F) -> F:
            handler = handler_for(function)
            self.register(handler)
            self.operations.append(handler)
            return function

        return add

    @property
    def route_handler_method_map(self) -> dict[str, RouteHandlerMapItem]:
        """Without OPTIONS, so that Litestar makes it anew: its first lists only one method.

        For the same reason, all the methods of a path belong in one router.
        """
        return {
            path: {method: each for method, each in handlers.items() if method != "OPTIONS"}
            for path, handlers in super().route_handler_method_map.items()
        }
