"""Taking one change out of a value that may have changed again since."""

from collections.abc import Hashable
from typing import Any, TypeVar, cast

from msgspec import Struct
from msgspec.structs import asdict, replace

T = TypeVar("T")

_ABSENT: Any = object()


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
    if isinstance(now, Struct):
        return replace(now, **_merged(asdict(before), asdict(after), asdict(now)))
    if isinstance(now, tuple):
        by_key = ({_key(entry): entry for entry in each} for each in (before, after, now))
        return tuple(_merged(*by_key).values())
    if isinstance(now, dict):
        parts = {
            key: without_change(*(each.get(key, _ABSENT) for each in (before, after, now)))
            for key in now | before
        }
        return {key: part for key, part in parts.items() if part is not _ABSENT}
    return now - (after - before) if type(now) is int else now


def _key(entry: Any) -> Hashable:
    """An entry that is a record is known by its first field, which is its id."""
    key: Hashable = (
        getattr(entry, entry.__struct_fields__[0]) if isinstance(entry, Struct) else entry
    )
    return key
