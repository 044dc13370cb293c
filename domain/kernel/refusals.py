"""The ways a command is turned down. Nothing is recorded after any of them."""

from collections.abc import Sequence, Sized

from domain.kernel.codes import Code
from domain.kernel.values import MAX_LIST


class Refusal(Exception):
    """The rules or the state of the game say no.

    `causes` are the parts of the request that it is about: each a path, and what is wrong there.
    """

    causes: Sequence[tuple[tuple[str | int, ...], str]] = ()

    def __init__(self, code: Code, detail: str) -> None:
        super().__init__(detail)
        self.code = code
        self.slug = code.slug
        self.detail = detail


class UnmetRequirement(Refusal):
    """One of a ruleset's own requirements fails. Its code may be one that the ruleset made up."""

    def __init__(self, slug: str, detail: str) -> None:
        super().__init__(Code.REQUIREMENT_NOT_MET, detail)
        self.slug = slug


class Forbidden(Refusal):
    """It could be done, but not by this member."""

    def __init__(self, detail: str) -> None:
        super().__init__(Code.FORBIDDEN, detail)


class Missing(Refusal):
    """Absent or hidden. The wording is fixed so that the two cannot be told apart."""

    def __init__(self, thing: str, hint: str = "Check the id.") -> None:
        super().__init__(Code.NOT_FOUND, f"There is no such {thing}. {hint}")


def require_room(entries: Sized, what: str) -> None:
    if len(entries) >= MAX_LIST:
        raise Refusal(Code.LIST_FULL, f"There are already {MAX_LIST} {what}, which is the limit.")
