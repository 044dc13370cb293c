"""What follows from a character's state and the rules in force."""

from collections.abc import Collection, Iterator
from typing import TypeVar
from uuid import UUID

from domain.character.build import Build
from domain.character.state import CharacterState
from domain.kernel.values import Value
from domain.rules.passives import ArmourBonus, BasePassive, Passives
from domain.rules.ruleset import Meter, Ruleset

P = TypeVar("P", bound=BasePassive)


class TrackLevel(Value):
    id: str
    current: int
    max: int


def max_health(build: Build, rules: Ruleset) -> int:
    of_class = rules.classes_by_id.get(build.class_)
    usual = (
        build.origin.max_health
        or (of_class and of_class.health)
        or sum(track.max for track in rules.health.tracks)
    )
    return max(1, usual + build.extra_health)


def base_health(build: Build, rules: Ruleset) -> int | None:
    chosen = build.origin.base_health
    return rules.health.base if chosen is None else chosen


def health(state: CharacterState, rules: Ruleset) -> int:
    return max(0, max_health(state.build, rules) - state.harm)


def tracks(state: CharacterState, rules: Ruleset) -> tuple[TrackLevel, ...]:
    """Health, filled from the last track up. The first track takes any change of maximum."""
    room, left = max_health(state.build, rules), health(state, rules)
    levels = []
    for position, track in reversed(list(enumerate(rules.health.tracks))):
        size = min(track.max, room) if position else room
        levels.append(TrackLevel(id=track.id, current=min(size, left), max=size))
        room, left = room - size, max(0, left - size)
    return tuple(reversed(levels))


def meter_level(state: CharacterState, meter: Meter) -> int:
    return min(meter.max, dict(state.meters).get(meter.id, meter.start))


def bond_with(state: CharacterState, other: UUID, rules: Ruleset) -> int:
    count = sum(bond.with_ == other for bond in state.bonds)
    return min(count, rules.bonds.max_bonus) if rules.bonds else 0


def passives(
    state: CharacterState, rules: Ruleset, kind: type[P], situations: Collection[str] = ()
) -> Iterator[tuple[str, P]]:
    """Each passive of this kind that applies, with the name of what gives it."""
    for name, given in _passive_sources(state, rules):
        for passive in given:
            if isinstance(passive, kind) and passive.situation in (None, *situations):
                yield name, passive


def _passive_sources(state: CharacterState, rules: Ruleset) -> Iterator[tuple[str, Passives]]:
    for move_id in state.build.moves:
        if (move := rules.moves_by_id.get(move_id)) and move.passives:
            yield move.name, move.passives
    for item_id in {gear.item: None for gear in state.gear if gear.worn and gear.item}:
        if (item := rules.items_by_id.get(item_id)) and item.passives:
            yield item.name, item.passives
    marked = [each.id for each in state.debilities]
    for debility in rules.debilities:
        if debility.id in marked:
            yield debility.name, debility.passives


def armour(state: CharacterState, rules: Ruleset, situations: Collection[str] = ()) -> int:
    """The best base value worn, plus each kind of bonus once: two shields are one."""
    base = 0
    bonuses: dict[str, int] = {}
    for gear in state.gear:
        if gear.worn:
            base = max(base, gear.armour or 0)
            kind = gear.item or gear.name.casefold()
            bonuses[kind] = max(bonuses.get(kind, 0), gear.armour_bonus)
    innate = sum(bonus.value for _, bonus in passives(state, rules, ArmourBonus, situations))
    return max(0, base + sum(bonuses.values()) + innate)
