"""What a schema cannot say: that ids point at something, and that every rule can be played."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from typing import Any

from domain.kernel.lookup import suggestion
from domain.rules import effects as do
from domain.rules.attributes import Attribute
from domain.rules.bands import Band
from domain.rules.expression_checks import expression_faults
from domain.rules.faults import Fault, Path
from domain.rules.features import MoveAmendment, Option
from domain.rules.items import Blueprint
from domain.rules.moves import Move, RollRule
from domain.rules.part_checks import own_faults
from domain.rules.ruleset import Ruleset, Terms
from domain.rules.terms import MeterLevel, Rule

Faults = Iterator[Fault]
Known = dict[str, Collection[str]]

# Wherever one of these fields appears, it names things of this kind.
_REFERENCES = {
    "stat": "stat", "stats": "stat", "focus": "stat",
    "move": "move", "moves": "class move", "fixed_moves": "class move",
    "item": "item", "gear": "item", "wearing": "item", "restore_item": "item",
    "class_": "class", "debility": "debility", "meter": "meter", "situation": "situation",
    "marked": "marker", "input": "input", "chosen": "option", "list": "list", "widens": "part",
    "band": "band", "replace": "class move", "classes": "class", "assigns": "number attribute",
    "via": "move", "grants": "class move",
}  # fmt: skip
# Checking and playing take as long as each of these times the rest of the ruleset.
MAX_AMENDMENTS = 500
MAX_TRIGGERS = 500


def faults_in(rules: Ruleset) -> Faults:
    """Lazily, since finding the nearest id for each of thousands would take minutes."""
    if excess := next(_excesses(rules), None):
        yield excess
        return
    known: Known = {
        "stat": rules.stat_ids,
        "move": rules.moves_by_id,
        "class move": [move.id for move in rules.moves if move.kind == "class"],
        "item": rules.items_by_id,
        "class": [each.id for each in rules.classes],
        "debility": [each.id for each in rules.debilities],
        "meter": [each.id for each in rules.meters],
        "situation": [each.id for each in rules.situations],
        "marker": {effect.id for effect in rules.every_effect() if isinstance(effect, do.Mark)},
        "number attribute": [
            a.id
            for a in rules.attributes_of["character"].values()
            if a.type == "number" and not a.derived
        ],
    }
    found = False
    for fault in _walk(rules, (), rules, known):
        found = True
        yield fault
    # Expressions are checked against the ids above, so one slip there would be told many times.
    yield from () if found else expression_faults(rules)


def _excesses(rules: Ruleset) -> Faults:
    amendments = sum(1 + len(each.options) for f in rules.features() for each in f.amend)
    triggers = len(rules.triggers) + sum(len(each.triggers) for each in rules.features())
    for count, most, what in (
        (amendments, MAX_AMENDMENTS, "amendments and options added by them"),
        (triggers, MAX_TRIGGERS, "triggers"),
    ):
        if count > most:
            yield Fault(path=(), detail=f"The ruleset has {count:,} {what}; {most} is the most.")


def _walk(node: Any, path: Path, rules: Ruleset, known: Known) -> Faults:
    if isinstance(node, Rule):
        known = known | _scope_of(node, rules)
        for field, detail in own_faults(node, rules):
            yield Fault(path=(*path, *field), detail=detail)
        for name in node.__struct_fields__:
            value, here = getattr(node, name), (*path, name.removesuffix("_"))
            if name in _REFERENCES and not _is_keyword(node, name, value):
                yield from _dangling(value, here, _REFERENCES[name], known)
            yield from _walk(value, here, rules, known)
    elif isinstance(node, tuple):
        yield from _repeats(node, path)
        for index, each in enumerate(node):
            yield from _walk(each, (*path, index), rules, known)
    elif isinstance(node, dict):
        for key, each in node.items():
            yield from _walk(each, (*path, key), rules, known)


def _scope_of(node: Rule, rules: Ruleset) -> Known:
    if isinstance(node, Blueprint):
        return {"part": [part.id for part in node.parts]}
    if isinstance(node, MoveAmendment) and node.move in rules.moves_by_id:
        return _scope_of(rules.moves_by_id[node.move], rules)
    if isinstance(node, Move):
        added = rules.options_added_to.get(node.id, ())
        return {
            "band": [each.id for each in rules.bands_of(node)] if node.roll else (),
            "input": [each.id for each in node.inputs],
            "option": dict.fromkeys(each.id for each in (*node.options, *added)),
            "list": {each.list for each in (*node.options, *added)},
        }
    return {}


def _is_keyword(node: Rule, name: str, value: Any) -> bool:
    return (
        isinstance(node, Terms)
        or (isinstance(node, RollRule) and (name, value) == ("stats", "any"))
        or (isinstance(node, do.GiveModifier) and (name, value) == ("stat", "chosen"))
    )


def _dangling(value: Any, path: Path, kind: str, known: Known) -> Faults:
    if isinstance(value, MeterLevel):
        yield from _dangling(value.id, (*path, "id"), kind, known)
    elif isinstance(value, tuple):
        for index, each in enumerate(value):
            yield from _dangling(each, (*path, index), kind, known)
    elif isinstance(value, str) and value not in known.get(kind, ()):
        hint = suggestion(value, known.get(kind, ()))
        yield Fault(path=path, detail=f"There is no {kind} '{value}'. {hint}")


def _repeats(entries: Sequence[Any], path: Path) -> Faults:
    seen: Counter[tuple[str, str]] = Counter()
    for index, each in enumerate(entries):
        if isinstance(each, Rule) and not isinstance(each, do.BaseEffect) and hasattr(each, "id"):
            key = (_namespace(each), each.id)
            seen[key] += 1
            if seen[key] == 2 and not (isinstance(each, Band) and each.natural is not None):
                yield Fault(path=(*path, index, "id"), detail=f"'{each.id}' is listed twice.")


def _namespace(entry: Rule) -> str:
    """Within a list, ids may repeat only across these."""
    if isinstance(entry, Attribute) and entry.per in ("npc", "campaign"):
        return entry.per
    return entry.list if isinstance(entry, Option) else ""
