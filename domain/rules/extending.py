"""Building one ruleset on another."""

from collections.abc import Sequence
from typing import Any

# What identifies a ruleset is never inherited.
_OWN = ("id", "version", "name", "extends")


def extended(parent: dict[str, Any], child: dict[str, Any]) -> dict[str, Any]:
    """Lay one ruleset document over another.

    In a top-level list of things with ids, the child's entries replace those with the same id,
    field by field, and the rest are added. Top-level mappings are merged field by field too.
    Anything else is replaced whole, `bands` included, since they only make sense together.
    """
    merged = {key: value for key, value in parent.items() if key not in _OWN}
    for key, value in child.items():
        inherited = merged.get(key)
        if isinstance(value, dict) and isinstance(inherited, dict) and key != "source":
            merged[key] = inherited | value
        elif key != "bands" and isinstance(value, list) and isinstance(inherited, list | tuple):
            merged[key] = _laid_over(inherited, value)
        else:
            merged[key] = value
    return merged


def id_of(entry: Any) -> str | None:
    """An entry that has none is added as it is, for the schema to refuse."""
    found = entry.get("id") if isinstance(entry, dict) else None
    return found if isinstance(found, str) else None


def _laid_over(inherited: Sequence[dict[str, Any]], own: list[Any]) -> list[Any]:
    entries = list(inherited)
    # Each position is used once, so that an id the child repeats stays a repeat, and is reported.
    positions = {each["id"]: index for index, each in enumerate(inherited)}
    for each in own:
        if (index := positions.pop(id_of(each), None)) is None:
            entries.append(each)
        else:
            entries[index] = entries[index] | each
    return entries
