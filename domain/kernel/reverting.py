"""Taking one change out of a value that may have changed again since."""

from typing import Any, TypeVar, cast

from domain.kernel.edits import ABSENT, parts_of, with_parts

T = TypeVar("T")


def without_change(before: T, after: T, now: T) -> T:
    """`now`, as if it had never gone from `before` to `after`.

    Records and lists are reverted part by part, and a number by the difference, which the caller
    must keep within its bounds. Any other value that has been set again since stays as it is.
    """
    if now == after:
        return before
    if before == after or not type(before) is type(after) is type(now):
        return now
    return cast(T, _merged(before, after, now))


def _merged(before: Any, after: Any, now: Any) -> Any:
    old, new, present = parts_of(before), parts_of(after), parts_of(now)
    if old is None or new is None or present is None:
        return now - (after - before) if type(now) is int else now
    parts = {
        key: without_change(*(each.get(key, ABSENT) for each in (old, new, present)))
        for key in present | old
    }
    return with_parts(now, parts)
