"""Advancements: what each gives, and how many a character may mark."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import takewhile
from typing import Annotated
from uuid import UUID

from msgspec import UNSET, Meta, UnsetType, field
from msgspec.structs import replace

from domain.character.build import Advancement, Build, Correction, Step, build_from
from domain.character.classes import class_move, class_named, starting_moves
from domain.character.state import CharacterEvent, CharacterState, Gear
from domain.kernel.codes import Code
from domain.kernel.lookup import find
from domain.kernel.refusals import Refusal
from domain.kernel.values import MAX_LIST, Name, Names, Positive, Request, Status, Text
from domain.rules.attribute_values import AnyValue
from domain.rules.picks import GivenPicks
from domain.rules.ruleset import Ruleset

_FIELDS_TAKEN = {
    "stat": ("stat",),
    "class-move": ("move",),
    "other-move": ("move",),
    "move-or-note": ("move",),
    "new-class": ("class_", "moves"),
}


class LeveledUp(CharacterEvent):
    """`cost` XP bought `level` and an advancement. `gear` is any weapon that came with it."""

    level: int
    cost: int
    xp: int
    advancement: Advancement
    advancement_name: str
    gear: tuple[Gear, ...]
    status: Status
    harm: int

    def apply(self, state: CharacterState) -> CharacterState:
        return replace(
            state,
            level=self.level,
            xp=self.xp,
            build=build_from(state.build.origin, (*state.build.steps, self.advancement)),
            gear=(*state.gear, *self.gear),
            status=self.status,
            harm=self.harm,
        )


class AdvancementPick(Request):
    advancement: Name
    stat: Name | None = None
    move: Name | None = None
    class_: Name | None = None
    moves: Names = ()
    note: Text | None = None


def advancement_from(rules: Ruleset, pick: AdvancementPick, level: int) -> Advancement:
    """What this pick gives, whoever takes it."""
    rule = find(pick.advancement, rules.advancements, Code.UNKNOWN_ADVANCEMENT)
    takes = _FIELDS_TAKEN.get(rule.gives, ())
    for name in ("stat", "move", "class_", "moves"):
        if getattr(pick, name) and name not in takes:
            detail = f"The advancement {rule.id} takes no `{name.removesuffix('_')}`."
            raise Refusal(Code.UNEXPECTED_FIELD, detail)
    taken = Advancement(advancement=rule.id, level=level, note=pick.note)
    if rule.gives == "new-class":
        class_ = class_named(rules, pick.class_)
        moves = starting_moves(rules, class_, pick.moves)
        return replace(taken, class_=class_.id, moves=tuple(move.id for move in moves))
    if pick.stat:
        return replace(taken, stat=rules.stat(pick.stat).id)
    if pick.move:
        return replace(taken, move=class_move(rules, pick.move).id)
    if "stat" in takes:
        raise Refusal(Code.STAT_REQUIRED, f"The advancement {rule.id} needs a `stat`.")
    if "move" in takes and not (rule.gives == "move-or-note" and pick.note):
        wanted = "`move` or `note`" if rule.gives == "move-or-note" else "`move`"
        raise Refusal(Code.MOVE_REQUIRED, f"The advancement {rule.id} needs a {wanted}.")
    return taken


def free_advancements(rules: Ruleset, build: Build) -> tuple[str, ...]:
    marked = Counter(each.advancement for each in build.advancements)
    return tuple(r.id for r in rules.advancements if r.slots is None or marked[r.id] < r.slots)


def require_slots(rules: Ruleset, advancements: tuple[Advancement, ...]) -> None:
    marked = Counter(each.advancement for each in advancements)
    for rule in rules.advancements:
        if rule.slots is not None and marked[rule.id] > rule.slots:
            detail = f"The advancement {rule.id} has no slot left; it has {rule.slots} in all."
            raise Refusal(Code.NO_FREE_SLOT, detail)


class ListedGain(Request):
    field: Name
    before: AnyValue
    after: AnyValue


class ListedAdvancement(AdvancementPick):
    """It has every field of an advancement on a sheet, so that one can be sent as it was read."""

    picks: GivenPicks = field(default_factory=dict)
    picked_moves: Names | UnsetType = UNSET
    gear: Annotated[tuple[UUID, ...], Meta(max_length=MAX_LIST)] | UnsetType = UNSET
    gains: Annotated[tuple[ListedGain, ...], Meta(max_length=MAX_LIST)] | UnsetType = UNSET


class MarkedSlot(ListedAdvancement):
    """`picks`, `picked_moves`, `gear` and `gains` are ignored: an entry keeps those that it had."""

    level: Positive


def relisted(rules: Ruleset, build: Build, slots: Iterable[MarkedSlot]) -> Build:
    """Those that are listed as they were keep their place among the GM's corrections."""
    listed = tuple(advancement_from(rules, slot, slot.level) for slot in slots)
    require_slots(rules, listed)
    pairs = zip(build.advancements, listed, strict=False)
    kept = [old for old, _ in takewhile(lambda pair: _as_listed(pair[0]) == pair[1], pairs)]
    steps, left = [], len(kept)
    for step in build.steps:
        if isinstance(step, Correction) or left > 0:
            steps.append(step)
        left -= isinstance(step, Advancement)
    rest = list(build.advancements[len(kept) :])
    for new in listed[len(kept) :]:
        # A list cannot say what was picked or gained, so that is kept wherever the entry is.
        alike = (each for each in rest if moved_to(_as_listed(each), new) == new)
        if old := min(alike, key=lambda each: abs(each.level - new.level), default=None):
            rest.remove(old)
        steps.append(moved_to(old, new) if old else new)
    return build_from(build.origin, steps)


def moved_to(taken: Advancement, slot: Advancement) -> Advancement:
    return replace(taken, level=slot.level, note=slot.note)


def _as_listed(taken: Advancement) -> Advancement:
    return replace(taken, gear=(), picks={}, picked_moves=(), gains=())


def with_weapons(steps: Iterable[Step], old: Build, built: Mapping[str, Gear]) -> tuple[Step, ...]:
    """Tie each newly listed advancement to its move's weapon, so that a respawn takes both."""
    carried_over = {_moves_of(each): each.gear for each in old.advancements if _moves_of(each)}

    def tied(step: Step) -> Step:
        if isinstance(step, Correction) or step in old.steps:
            return step
        new = tuple(built[move].id for move in _moves_of(step) if move in built)
        return replace(step, gear=new or step.gear or carried_over.get(_moves_of(step), ()))

    return tuple(map(tied, steps))


def _moves_of(taken: Advancement) -> tuple[str, ...]:
    return (taken.move,) if taken.move else taken.moves
