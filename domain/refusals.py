"""The three ways a command is turned down. Nothing is recorded after any of them."""

from collections.abc import Sized

from domain.values import MAX_LIST


class Refusal(Exception):
    """The rules or the state of the game say no."""

    def __init__(self, code: str, detail: str) -> None:
        super().__init__(detail)
        self.code = code
        self.detail = detail


class Forbidden(Refusal):
    """It could be done, but not by this member."""

    def __init__(self, detail: str) -> None:
        super().__init__("forbidden", detail)


class Missing(Refusal):
    """Absent or hidden. The wording is fixed so that the two cannot be told apart."""

    def __init__(self, thing: str, hint: str = "Check the id.") -> None:
        super().__init__("not-found", f"There is no such {thing}. {hint}")


def require_room(entries: Sized, what: str) -> None:
    if len(entries) >= MAX_LIST:
        raise Refusal("list-full", f"There are already {MAX_LIST} {what}, which is the limit.")
