"""From a request's path, query and body to the arguments of a route's function.

Litestar's injection is lax, and would refuse a bad argument before the caller's role is checked.
"""

import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, Self, get_type_hints
from uuid import UUID

from msgspec import Struct

from domain.kernel import names
from service.http.decoding import decode_body, decode_path, decode_query

PATH_PARAMETER = re.compile(r"\{(\w+)}")

# A path parameter with one of these names takes a name too, whichever route it is in.
_NAMED = {
    "character": names.CharacterId,
    "npc": names.NpcId,
    "clock": names.ClockId,
    "thread": names.ThreadId,
    "gear": names.GearId,
    "session": names.SessionNumber,
}


class Inputs(NamedTuple):
    """`queries` has a value for each of `query_types`. `body` is still to be decoded.

    Any of the path's values, or of the queries, is `Unresolved` if it has a name for an id.
    """

    path: Mapping[str, Any]
    queries: list[Any]
    body: bytes = b""


class _NoFields(Struct, forbid_unknown_fields=True):
    pass


class Signature:
    """A route's function takes a context, then by name: path parameters, `query` and `body`.

    A path parameter that it does not take is a UUID.
    """

    def __init__(
        self, function: Callable[..., Any], path: str, shared_query: tuple[type[Struct], ...]
    ) -> None:
        self.hints = hints = get_type_hints(function, include_extras=True)
        self.path_types = {
            name: _NAMED.get(name) or hints.get(name, UUID) for name in PATH_PARAMETER.findall(path)
        }
        self.query_types = (*shared_query, *([hints["query"]] if "query" in hints else []))

    def __deepcopy__(self, memo: object) -> Self:
        """Litestar copies each router that it is given, and msgspec's types cannot be copied."""
        return self

    def decode_path(self, given: Mapping[str, str]) -> dict[str, Any]:
        return {name: decode_path(name, given[name], t) for name, t in self.path_types.items()}

    def decode_query(self, query_string: bytes) -> list[Any]:
        return decode_query(query_string, *self.query_types)

    def arguments(self, inputs: Inputs) -> dict[str, Any]:
        """Decodes the body, so it comes after the checks whose refusals outrank a 422."""
        hints = self.hints
        arguments = {name: value for name, value in inputs.path.items() if name in hints}
        if "query" in hints:
            arguments["query"] = inputs.queries[-1]
        if "body" in hints:
            arguments["body"] = decode_body(inputs.body, hints["body"])
        elif inputs.body:
            decode_body(inputs.body, _NoFields)
        return arguments
