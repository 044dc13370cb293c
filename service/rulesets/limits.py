"""How big a ruleset may be, so that checking it, playing it and listing its moves stay quick."""

import re
from collections.abc import Iterator
from math import prod
from typing import Any

from domain.dice.notation import MAX_DICE, parse
from domain.dice.throws import sides_of
from domain.history.envelope import canonical
from domain.kernel.values import MAX_LIST
from domain.rules.faults import Fault, Path
from domain.rules.moves import Move
from domain.rules.ruleset import Ruleset

# As much as one request carries, so that whatever is fetched can be uploaded again.
MAX_BYTES = 1024 * 1024
MAX_PASSIVES = 250
MAX_ROLLS = 1000
MAX_STARTING_GEAR = 100
MAX_DAMAGE_FACTOR = 1000
_EMPTY_FIELD = re.compile(rb'"\w+":(?:null|false|0|\[]|{}),?')
# A request has room for 50 inputs, parts of a weapon and answers to questions.
_SHORTER_LISTS = {"bands": 20, "inputs": 50, "parts": 50, "questions": 50}


def overlong_lists(node: Any, path: Path = ()) -> Iterator[Fault]:
    if isinstance(node, dict):
        for key, each in node.items():
            yield from overlong_lists(each, (*path, key))
    elif isinstance(node, list):
        if len(node) > (most := _SHORTER_LISTS.get(str(path[-1]), MAX_LIST)):
            yield Fault(path=path, detail=f"This list has {len(node)} entries; {most} is the most.")
            return
        for index, each in enumerate(node):
            yield from overlong_lists(each, (*path, index))


def excesses(rules: Ruleset) -> Iterator[Fault]:
    passives = sum(len(each.passives) for each in rules.features())
    stats = [move.roll.stats for move in rules.moves if move.roll]
    rolls = sum(len(rules.stats) if each == "any" else max(1, len(each)) for each in stats)
    gear = [rules.creation.gear, *(m.at_creation.gear for m in rules.moves if m.at_creation)]
    for count, most, what in (
        (_size(rules), MAX_BYTES, "bytes as JSON, with defaults and all that it inherits"),
        (passives, MAX_PASSIVES, "passives"),
        (rolls, MAX_ROLLS, "rolls, counting each stat of each move"),
        (sum(map(len, gear)), MAX_STARTING_GEAR, "pieces of free starting gear"),
    ):
        if count > most:
            yield Fault(path=(), detail=f"The ruleset has {count:,} {what}; {most:,} is the most.")
    for index, move in enumerate(rules.moves):
        for detail in _damage_excesses(move):
            yield Fault(path=("moves", index, "options"), detail=detail)


def _size(rules: Ruleset) -> int:
    """Without empty fields, so that adding one to the format puts no stored ruleset over."""
    return len(_EMPTY_FIELD.sub(b"", canonical(rules)))


def _damage_excesses(move: Move) -> Iterator[str]:
    changes = [option.damage for option in move.options if option.damage]
    gains = [change.percent for change in changes if change.percent > 100]
    if prod(gains) > MAX_DAMAGE_FACTOR * 100 ** len(gains):
        yield f"Together these multiply damage by more than {MAX_DAMAGE_FACTOR:,}."
    if sum(len(sides_of(parse(change.dice or "0").pools)) for change in changes) > MAX_DICE:
        yield f"Together these add more than {MAX_DICE} dice to damage."
