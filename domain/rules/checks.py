"""What a schema cannot say: that every id points at something and every total has a band."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from typing import Any

from domain.dice.expression import parse
from domain.lookup import suggestion
from domain.refusals import Refusal
from domain.rules import effects as do
from domain.rules.bands import Band, coverage_fault
from domain.rules.items import Blueprint, Item
from domain.rules.moves import PLAIN_ROLL, DamageChange, Move, Option, RollRule
from domain.rules.ruleset import CharacterClass, Creation, Ruleset
from domain.rules.terms import MeterLevel, Rule
from domain.values import Value

Path = tuple[str | int, ...]


class Fault(Value):
    path: Path
    detail: str


Faults = Iterator[Fault]
Known = dict[str, Collection[str]]

# Wherever one of these fields appears, it names things of this kind.
_REFERENCES = {
    "stat": "stat", "stats": "stat", "focus": "stat",
    "move": "move", "moves": "class move", "fixed_moves": "class move",
    "item": "item", "gear": "item", "wearing": "item", "restore_item": "item",
    "class_": "class", "debility": "debility", "meter": "meter", "situation": "situation",
    "marked": "marker", "input": "input", "chosen": "option", "list": "list", "widens": "part",
}  # fmt: skip


def faults_in(rules: Ruleset) -> list[Fault]:
    effects = [effect for move in rules.moves for effect in move.every_effect()]
    known: Known = {
        "stat": rules.stat_ids,
        "move": rules.moves_by_id,
        "class move": [move.id for move in rules.moves if move.kind == "class"],
        "item": rules.items_by_id,
        "class": [each.id for each in rules.classes],
        "debility": [each.id for each in rules.debilities],
        "meter": [each.id for each in rules.meters],
        "situation": [each.id for each in rules.situations],
        "marker": {effect.id for effect in effects if isinstance(effect, do.Mark)},
    }
    return list(_walk(rules, (), rules, known))


def _walk(node: Any, path: Path, rules: Ruleset, known: Known) -> Faults:
    if isinstance(node, Rule):
        known = known | _scope_of(node)
        for field, detail in _own_faults(node, rules):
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


def _scope_of(node: Rule) -> Known:
    if isinstance(node, Blueprint):
        return {"part": [part.id for part in node.parts]}
    if isinstance(node, Move):
        return {
            "input": [each.id for each in node.inputs],
            "option": [each.id for each in node.options],
            "list": {each.list for each in node.options},
        }
    return {}


def _is_keyword(node: Rule, name: str, value: Any) -> bool:
    return (isinstance(node, RollRule) and (name, value) == ("stats", "any")) or (
        isinstance(node, do.GiveModifier) and (name, value) == ("stat", "chosen")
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
            key = (each.list if isinstance(each, Option) else "", each.id)
            seen[key] += 1
            if seen[key] == 2 and not (isinstance(each, Band) and each.natural is not None):
                yield Fault(path=(*path, index, "id"), detail=f"'{each.id}' is listed twice.")


def _own_faults(node: Rule, rules: Ruleset) -> Iterator[tuple[Path, str]]:
    if isinstance(node, Ruleset | RollRule) and node.bands is not None:
        yield from ((("bands",), fault) for fault in [coverage_fault(node.bands)] if fault)
    if isinstance(node, Creation | CharacterClass):
        for index, array in enumerate(node.arrays):
            if len(array) != len(rules.stats):
                yield ("arrays", index), f"It needs {len(rules.stats)} numbers, one for each stat."
    if isinstance(node, Creation) and node.stat_range.min > node.stat_range.max:
        yield ("stat_range",), "`min` is above `max`."
    if isinstance(node, Item | CharacterClass) and node.damage:
        yield from _dice_faults(node.damage, "damage", rules)
    if isinstance(node, DamageChange) and node.dice:
        yield from _dice_faults(node.dice, "dice", rules)
    if isinstance(node, Item) and not all(node.tag_choices):
        yield ("tag_choices",), "A group of tags cannot be empty."
    if isinstance(node, Move):
        yield from _move_faults(node, rules)
        yield from _misplaced_effects(node)


def _dice_faults(text: str, field: str, rules: Ruleset) -> Iterator[tuple[Path, str]]:
    try:
        for _, stat in parse(text).stats:
            rules.stat(stat)
    except Refusal as refusal:
        yield (field,), refusal.detail


def _move_faults(move: Move, rules: Ruleset) -> Iterator[tuple[Path, str]]:
    if move.roll and move.outcome:
        yield ("outcome",), "A move with a `roll` has `outcomes`, one for each band."
    if move.outcomes and not move.roll:
        yield ("outcomes",), "A move without a `roll` has one `outcome`. For +0, write `roll: {}`."
    if move.procedure and move.playable:
        yield ("procedure",), "A procedure has its own route, and so no `roll` or `outcome`."
    bands = [band.id for band in rules.bands_of(move)]
    for band in move.outcomes if move.roll else ():
        if band not in bands and move != PLAIN_ROLL:
            yield ("outcomes", band), f"This move has no {band} band. Add it to `bands`."
    for index, rule in enumerate(move.inputs):
        if not rule.min <= (rule.min if rule.default is None else rule.default) <= rule.max:
            yield ("inputs", index), "`min`, `default` and `max` must be in that order."


def _misplaced_effects(move: Move) -> Iterator[tuple[Path, str]]:
    for index, effect in enumerate(move.costs):
        if isinstance(effect, do.Choose | do.AdjustRoll | do.DealDamage):
            yield ("costs", index), "That effect needs a play, so it cannot be a cost."
    for band, outcome in (*move.outcomes.items(), (None, move.outcome)):
        if outcome and any(isinstance(effect, do.Choose) for effect in outcome.afterwards):
            where: Path = ("outcomes", band) if band else ("outcome",)
            yield (*where, "afterwards"), "`afterwards` follows the last choice. Use `then`."
    if any(isinstance(effect, do.GainHold) for effect in move.every_effect()):
        yield from _hold_faults(move)


def _hold_faults(move: Move) -> Iterator[tuple[Path, str]]:
    spendable = [(i, each) for i, each in enumerate(move.options) if each.list == do.MAIN_LIST]
    if not spendable:
        yield ("options",), "A move that gives hold needs options to spend it on."
    for index, option in spendable:
        if any(isinstance(effect, do.Choose) for effect in option.effects):
            yield ("options", index), "An option bought with hold cannot open a choice."
