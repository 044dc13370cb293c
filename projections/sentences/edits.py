"""Saying what an edit changed, from what, to what.

Old values may come from an imported log, so nothing here counts on their types.
"""

from collections.abc import Collection, Iterator, Mapping
from itertools import takewhile
from operator import eq
from typing import Any

from domain.history.edits import LINKS, edited, flat_fields
from domain.history.envelope import AnyEntry
from domain.rules.ruleset import Ruleset
from projections.words import closed, listed, shortened

_LONGEST_VALUE = 120
_LEAD_IN = 30
_MOST_LISTED = 10
# Fields with two values, of which the new one implies the old.
_STATES: dict[tuple[str, bool | str], str] = {
    ("worn", True): "is now worn",
    ("worn", False): "is no longer worn",
    ("ignores_armour", True): "now ignores {armour}",
    ("ignores_armour", False): "no longer ignores {armour}",
    ("town", True): "is now in a town",
    ("town", False): "is no longer in a town",
    ("downtime", True): "now has downtime",
    ("downtime", False): "no longer has downtime",
    ("visibility", "gm"): "is now a secret",
}
_LINKS = {
    "about": ("is now about", "is no longer about"),
    "characters": ("now includes", "no longer includes"),
    "with": ("is now with", "is no longer with"),
}


def old_values_of(entry: AnyEntry) -> Mapping[str, Any]:
    return entry.replaced.values if entry.replaced else {}


def changes(entry: AnyEntry, what: str, rules: Ruleset, but: Collection[str] = ()) -> list[str]:
    """A sentence about `what` for each field that changed, `but` those that the caller words."""
    was = {name: value for name, value in old_values_of(entry).items() if name not in but}
    now = flat_fields(edited(entry.data)) if was else {}
    names = entry.replaced.names if entry.replaced else {}
    return [
        words
        for field, old in sorted(was.items())
        for words in _change(what, field, old, now.get(field), names, rules)
    ]


def renaming(entry: AnyEntry, name: str, whose: str = "") -> list[str]:
    was = old_values_of(entry)
    return [f"{whose}{was['name']} is now {name}"] if "name" in was else []


def joined(*sentences: str) -> str:
    return " ".join(map(closed, sentences))


def from_to(old: object, new: object) -> str:
    if isinstance(old, str) and isinstance(new, str) and max(len(old), len(new)) > _LONGEST_VALUE:
        # Two long texts may begin alike, so both are quoted from near where they part.
        alike = sum(1 for _ in takewhile(bool, map(eq, old, new)))
        start = max(0, alike - _LEAD_IN)
        old, new = (f"\u2026{each[start:]}" if start else each for each in (old, new))
    return f"from {shown(old)} to {shown(new)}"


def shown(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int):
        return str(value)
    return f'"{shortened(str(value), _LONGEST_VALUE)}"' if value else "nothing"


def gained_and_lost(old: Collection[Any], new: Collection[Any]) -> str:
    sides = ("gained", _beyond(new, old)), ("lost", _beyond(old, new))
    did = [f"{verb} {_some(list(map(shown, some)))}" for verb, some in sides if some]
    return " and ".join(did) or "changed order"


def _change(
    what: str, field: str, old: Any, new: Any, names: Mapping[str, str], rules: Ruleset
) -> Iterator[str]:
    if field in LINKS:
        old, new = (each if isinstance(each, list) else [each] for each in (old, new))
        for verb, ids in zip(_LINKS[field], (_beyond(new, old), _beyond(old, new)), strict=True):
            if known := [names[each] for each in map(str, ids) if each in names]:
                yield f"{what} {verb} {_some(known)}"
    elif isinstance(new, bool | str) and (field, new) in _STATES:
        yield f"{what} {_STATES[field, new].format(armour=rules.terms.armour)}"
    elif field == "scene":
        yield f"{what} now belongs to {'another' if old and new else 'a' if new else 'no'} scene"
    else:
        whose = f"{what}'s {_label(field, rules)}"
        both_lists = isinstance(old, list) and isinstance(new, list)
        yield f"{whose} {gained_and_lost(old, new) if both_lists else f'went {from_to(old, new)}'}"


def _label(field: str, rules: Ruleset) -> str:
    if field.startswith("attributes."):
        return rules.name_of(field.removeprefix("attributes."), rules.attributes_of["npc"])
    terms = rules.terms
    words = {"max": "maximum", "health": terms.health, "harm": terms.harm, "armour": terms.armour}
    words["exposed"] = f"extra {terms.harm} suffered"
    return " ".join(words.get(word, word) for word in field.split("_"))


def _beyond(more: Collection[Any], fewer: Collection[Any]) -> list[Any]:
    return [each for each in more if each not in fewer]


def _some(words: list[str]) -> str:
    rest = len(words) - _MOST_LISTED
    return listed([*words[:_MOST_LISTED], f"{rest} more"] if rest > 0 else words)
