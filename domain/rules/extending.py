"""Building one ruleset on another."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import asdict

from domain.kernel.lookup import suggestion
from domain.kernel.values import StoredNames
from domain.rules.faults import Fault
from domain.rules.terms import Ids, Rule

# What identifies a ruleset is never inherited.
_OWN = ("id", "version", "name", "extends")
WITHOUT_IDS = ("bands", "triggers")


def extended(parent: dict[str, Any], child: dict[str, Any]) -> dict[str, Any]:
    """Lay one ruleset document over another.

    In a top-level list of things with ids, the child's entries replace those with the same id,
    field by field, and the rest are added. Top-level mappings are merged field by field too.
    Triggers are added. Anything else is replaced whole, `bands` included, since they only make
    sense together.
    """
    merged = {key: value for key, value in parent.items() if key not in _OWN}
    for key, value in child.items():
        inherited = merged.get(key)
        if key == "triggers" and isinstance(value, list):
            value = [*(inherited or ()), *value]
        if isinstance(value, dict) and isinstance(inherited, dict) and key != "source":
            merged[key] = inherited | value
        elif (
            key not in WITHOUT_IDS
            and isinstance(value, list)
            and isinstance(inherited, list | tuple)
        ):
            merged[key] = _laid_over(inherited, value)
        else:
            merged[key] = value
    return merged


class Removals(Rule):
    """What an extension takes out of the ruleset that it extends, by id, and triggers by name."""

    stats: Ids = ()
    attributes: Ids = ()
    meters: Ids = ()
    debilities: Ids = ()
    situations: Ids = ()
    advancements: Ids = ()
    questions: Ids = ()
    classes: Ids = ()
    items: Ids = ()
    moves: Ids = ()
    npcs: Ids = ()
    tables: Ids = ()
    triggers: StoredNames = ()


def with_removals(parent: dict[str, Any], removals: Removals) -> tuple[dict[str, Any], list[Fault]]:
    """A class's lists lose a move or an item with it. Any other mention is left for the checks."""
    left, faults = dict(parent), list[Fault]()
    for kind, gone in asdict(removals).items():
        entries = parent[kind]
        key = "name" if kind == "triggers" else "id"
        known = list(entries) if kind == "tables" else [each[key] for each in entries if each[key]]
        faults += (
            Fault(
                path=("remove", kind, index),
                detail=f"There is no '{each}'. {suggestion(each, known)}",
            )
            for index, each in enumerate(gone)
            if each not in known
        )
        if kind == "tables":
            left[kind] = {name: rows for name, rows in entries.items() if name not in gone}
        else:
            left[kind] = [each for each in entries if each[key] not in gone]
    lists = {"moves": removals.moves, "fixed_moves": removals.moves, "gear": removals.items}
    left["classes"] = [
        class_
        | {
            name: [each for each in class_[name] if each not in gone]
            for name, gone in lists.items()
        }
        for class_ in left["classes"]
    ]
    return left, faults


def id_of(entry: Any) -> str | None:
    """An entry that has none is added as it is, for the schema to refuse."""
    found = entry.get("id") if isinstance(entry, dict) else None
    return found if isinstance(found, str) else None


def is_patch_of(own: Any, inherited: Any) -> bool:
    """An NPC's attribute and the campaign's may have the id of a character's."""
    if id_of(own) is None or id_of(own) != id_of(inherited):
        return False
    return "per" not in own or _whose(own) == _whose(inherited)


def _whose(attribute: dict[str, Any]) -> Any:
    return attribute["per"] if attribute.get("per") in ("npc", "campaign") else "character"


def _laid_over(inherited: Sequence[dict[str, Any]], own: list[Any]) -> list[Any]:
    entries = list(inherited)
    positions: dict[str | None, list[int]] = {}
    for index, each in sorted(enumerate(inherited), key=lambda e: _whose(e[1]) != "character"):
        positions.setdefault(each["id"], []).append(index)
    for each in own:
        unused = positions.get(id_of(each), [])
        if (found := next((i for i in unused if is_patch_of(each, entries[i])), None)) is None:
            entries.append(each)
        else:
            # Each is used once, so that an id the child repeats stays a repeat, and is reported.
            unused.remove(found)
            entries[found] = entries[found] | each
    return entries
