"""Building one ruleset on another."""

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
        elif key != "bands" and _listed_by_id(value) and _listed_by_id(inherited):
            merged[key] = _laid_over(merged[key], value)
        else:
            merged[key] = value
    return merged


def _listed_by_id(value: Any) -> bool:
    return isinstance(value, list | tuple) and all(
        isinstance(each, dict) and isinstance(each.get("id"), str) for each in value
    )


def _laid_over(inherited: list[dict[str, Any]], own: list[dict[str, Any]]) -> list[dict[str, Any]]:
    entries = list(inherited)
    # Each position is used once, so that an id the child repeats stays a repeat, and is reported.
    positions = {each["id"]: index for index, each in enumerate(inherited)}
    for each in own:
        if (index := positions.pop(each["id"], None)) is None:
            entries.append(each)
        else:
            entries[index] = entries[index] | each
    return entries
