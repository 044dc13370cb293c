"""What an event did, as edits to fields, which can then be made to a state that it never met.

A path leads through records by field, dicts by key, and lists by each entry's id: `("gear", id,
"uses")`. An entry that is not a record is its own id.
"""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

ABSENT: Any = object()


@dataclass(frozen=True, slots=True)
class By:
    """A number moved."""

    amount: int


@dataclass(frozen=True, slots=True)
class To:
    """A value was set, an entry was added or, with `ABSENT`, one was removed."""

    value: Any


@dataclass(frozen=True, slots=True)
class Like:
    """A field took the value that another has. Like itself, it follows from the rest."""

    field: str


Path = tuple[Hashable, ...]
Edit = By | To | Like
Edits = dict[Path, Edit]


def parts_of(value: Any) -> dict[Any, Any] | None:
    """A record's fields, a dict's items or a list's entries. A plain value has none."""
    if isinstance(value, Struct):
        return asdict(value)
    if isinstance(value, tuple):
        return {_id_of(entry): entry for entry in value}
    return dict(value) if isinstance(value, dict) else None


def with_parts(value: Any, parts: dict[Any, Any]) -> Any:
    """Of the same sort as `value`. Parts that are `ABSENT` are left out."""
    if isinstance(value, Struct):
        return replace(value, **parts)
    kept = {key: part for key, part in parts.items() if part is not ABSENT}
    return tuple(kept.values()) if isinstance(value, tuple) else kept


def _id_of(entry: Any) -> Any:
    """A record's id is its first field."""
    return getattr(entry, entry.__struct_fields__[0]) if isinstance(entry, Struct) else entry


def edits_between(before: Any, after: Any, path: Path = (), *, outright: bool = False) -> Edits:
    """The smallest edits that lead from one to the other.

    With `outright`, a number or a list of plain values that differs was set whole, not moved.
    """
    if before == after:
        return {}
    if before is ABSENT and isinstance(after, dict):
        before = {}
    if type(before) is type(after) is int and not outright:
        return {path: By(after - before)}
    old, new = parts_of(before), parts_of(after)
    if (
        old is None
        or new is None
        or (outright and _is_plain_list(before) and _is_plain_list(after))
    ):
        return {path: To(after)}
    edits: Edits = {}
    for key in old | new:
        sides = old.get(key, ABSENT), new.get(key, ABSENT)
        edits |= edits_between(*sides, (*path, key), outright=outright)
    return edits


def _is_plain_list(value: Any) -> bool:
    return isinstance(value, tuple) and not any(isinstance(entry, Struct) for entry in value)


def value_at(state: Any, path: Path) -> Any:
    for key in path:
        state = (parts_of(state) or {}).get(key, ABSENT)
    return state


def can_edit(state: Any, path: Path, edit: Edit) -> bool:
    """False if what the edit would move or remove, or what holds that, is not there."""
    if isinstance(edit, By):
        return type(value_at(state, path)) is int
    if isinstance(edit, To) and edit.value is ABSENT:
        return value_at(state, path) is not ABSENT
    return not path or parts_of(value_at(state, path[:-1])) is not None


def edited(state: Any, path: Path, edit: Edit) -> Any:
    match edit:
        case By(amount):
            return _with_value(state, path, value_at(state, path) + amount)
        case Like(field):
            return _with_value(state, path, getattr(state, field))
    return _with_value(state, path, edit.value)


def _with_value(holder: Any, path: Path, value: Any) -> Any:
    if not path:
        return value
    parts = parts_of(holder) or {}
    return with_parts(holder, parts | {path[0]: _with_value(parts.get(path[0]), path[1:], value)})
