"""The GM's rewriting of a character's list of advancements."""

from collections.abc import Iterable, Mapping
from itertools import takewhile

from msgspec.structs import replace

from domain.character.advancement import AdvancementPick, advancement_from, require_slots
from domain.character.build import Advancement, Build, Correction, Step, build_from
from domain.character.state import Gear
from domain.rules.ruleset import Ruleset
from domain.values import Positive


class MarkedSlot(AdvancementPick):
    level: Positive


def relisted(rules: Ruleset, build: Build, slots: Iterable[MarkedSlot]) -> Build:
    """Those that are listed as they were keep their place among the GM's corrections."""
    listed = tuple(advancement_from(rules, slot, slot.level) for slot in slots)
    require_slots(rules, listed)
    pairs = zip(build.advancements, listed, strict=False)
    kept = [old for old, _ in takewhile(lambda pair: replace(pair[0], gear=()) == pair[1], pairs)]
    steps, left = [], len(kept)
    for step in build.steps:
        if isinstance(step, Correction) or left > 0:
            steps.append(step)
        left -= isinstance(step, Advancement)
    return build_from(build.origin, (*steps, *listed[len(kept) :]))


def with_weapons(steps: Iterable[Step], old: Build, built: Mapping[str, Gear]) -> tuple[Step, ...]:
    """Tie each newly listed advancement to its move's weapon, so that a respawn takes both."""
    carried_over = {_moves_of(each): each.gear for each in old.advancements if each.gear}

    def tied(step: Step) -> Step:
        if isinstance(step, Correction) or step in old.steps:
            return step
        new = tuple(built[move].id for move in _moves_of(step) if move in built)
        return replace(step, gear=new or carried_over.get(_moves_of(step), ()))

    return tuple(map(tied, steps))


def _moves_of(taken: Advancement) -> tuple[str, ...]:
    return (taken.move,) if taken.move else taken.moves
