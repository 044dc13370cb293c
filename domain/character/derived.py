"""A sheet's fields by name: what follows from a character's state and the rules in force."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from functools import lru_cache, wraps
from typing import Any, TypeVar
from uuid import UUID

from msgspec.structs import replace

from domain.character.state import CharacterState, Gear
from domain.kernel.lookup import normalise
from domain.kernel.values import Value, within
from domain.rules.attribute_values import OwnScope, value_of
from domain.rules.attributes import BLANKS, Attribute, Owner, Plain
from domain.rules.expressions import Scope, evaluate, holds, own_fields_in
from domain.rules.features import Feature
from domain.rules.fields import fields_of
from domain.rules.passives import ArmourBonus, BasePassive
from domain.rules.ruleset import Health, Ruleset, once_per_ruleset

P = TypeVar("P", bound=BasePassive)
T = TypeVar("T")
Derivation = Callable[[CharacterState, Ruleset], T]


class TrackLevel(Value):
    id: str
    current: int
    max: int


class SheetScope(OwnScope):
    def __init__(
        self, state: CharacterState, rules: Ruleset, situations: Collection[str] = ()
    ) -> None:
        self.state, self.rules, self.situations = state, rules, situations

    def own(self, key: str) -> Any:
        return self.situations if key == "situations" else read(self.state, self.rules, key)


def _once_per_state(derive: Derivation[T]) -> Derivation[T]:
    """Keeps the answer on the state, which never changes, for as long as the rules are the same."""

    @wraps(derive)
    def kept(state: CharacterState, rules: Ruleset) -> T:
        last: tuple[Ruleset, T] | None = state.__dict__.get(derive.__name__)
        if last is None or last[0] is not rules:
            last = state.__dict__[derive.__name__] = rules, derive(state, rules)
        return last[1]

    return kept


def read(state: CharacterState, rules: Ruleset, key: str) -> Any:
    """Any of `GameFields.character`. An attribute that the class lacks reads as blank."""
    if reader := READERS.get(key):
        return reader(state, rules)
    group, _, name = key.rpartition(".")
    if group == "stats":
        return stat(state, rules, name)
    if group == "hold":
        return state.held_for(name)
    rule = rules.attributes_of["character"][name]
    return attribute(state, rules, rule) if has(state, rule) else BLANKS[rule.type]


def stat(state: CharacterState, rules: Ruleset, stat_id: str) -> int:
    rule = rules.stats_by_id.get(stat_id)
    if rule and rule.derived:
        return within(evaluate(rule.derived, SheetScope(state, rules)), rule.min, rule.max)
    return state.build.stats.get(stat_id, 0)


def has(state: CharacterState, rule: Attribute) -> bool:
    return not rule.classes or state.build.class_ in rule.classes


def attributes_on(state: CharacterState, rules: Ruleset, per: Owner) -> dict[str, Attribute]:
    return {key: each for key, each in rules.attributes_of[per].items() if has(state, each)}


def attribute(state: CharacterState, rules: Ruleset, rule: Attribute) -> Plain:
    stored = dict(state.meters) | state.attributes if state.meters else state.attributes
    return value_of(rule, stored, rule.id, SheetScope(state, rules))


def unbounded(state: CharacterState, rules: Ruleset, rule: Attribute) -> Plain:
    """As it was set, though a bound may have moved past it since."""
    return attribute(state, rules, replace(rule, min=None, max=None))


def others_in(state: CharacterState, rule: Attribute) -> dict[str, Plain]:
    """What is stored for a pair attribute, by the other's id."""
    stored = state.attributes.get(rule.id)
    return stored if isinstance(stored, dict) else {}


def towards(state: CharacterState, rules: Ruleset, rule: Attribute, other: UUID | str) -> Plain:
    if not has(state, rule):
        return BLANKS[rule.type]
    return value_of(rule, others_in(state, rule), str(other), SheetScope(state, rules))


def max_health(state: CharacterState, rules: Ruleset) -> int:
    rule = rules.health_rule
    return max(1, usual_health(state, rules, rule) + state.build.extra_health) if rule else 0


def usual_health(state: CharacterState, rules: Ruleset, rule: Health) -> int:
    """The maximum before the GM's corrections to it."""
    if rule.max:
        return int(evaluate(rule.max, SheetScope(state, rules)))
    return state.build.origin.max_health or _class_health(state, rules)


def _class_health(state: CharacterState, rules: Ruleset) -> int:
    of_class, rule = rules.classes_by_id.get(state.build.class_), rules.health_rule
    return (of_class and of_class.health) or (sum(t.max for t in rule.tracks) if rule else 0)


def base_health(state: CharacterState, rules: Ruleset) -> int | None:
    chosen, rule = state.build.origin.base_health, rules.health_rule
    return rule.base if rule and chosen is None else chosen


def health(state: CharacterState, rules: Ruleset) -> int:
    return max(0, max_health(state, rules) - state.harm)


def harm_within(before: CharacterState, after: CharacterState, rules: Ruleset) -> int:
    """The harm that `after` should have: a lower maximum takes nobody's last point of health."""
    return max(0, min(after.harm, max_health(after, rules) - min(1, health(before, rules))))


def tracks(state: CharacterState, rules: Ruleset) -> tuple[TrackLevel, ...]:
    """Health, filled from the last track up. The first track takes any change of maximum."""
    room = max_health(state, rules)
    left, levels = max(0, room - state.harm), []
    for position, track in reversed(
        list(enumerate(rules.health_rule.tracks if rules.health_rule else ()))
    ):
        size = min(track.max, room) if position else room
        levels.append(TrackLevel(id=track.id, current=min(size, left), max=size))
        room, left = room - size, max(0, left - size)
    return tuple(reversed(levels))


def bonds_with(state: CharacterState, other: UUID) -> int:
    return sum(bond.with_ == other for bond in state.bonds)


class _MovesOnSheet:
    """Which class moves a sheet has, under one ruleset.

    A game may grant a hundred moves by conditions that all read the same few fields, so the answer
    is remembered by the values of those.
    """

    def __init__(self, rules: Ruleset) -> None:
        self.rules, known = rules, fields_of(rules).character
        read_by = (own_fields_in(move.granted or "", known) for move in rules.granted_moves)
        self.keys = tuple({key: None for keys in read_by for key in keys})
        self._remembered = lru_cache(maxsize=1024)(self._given)

    def of(self, state: CharacterState) -> tuple[str, ...]:
        values = tuple([read(state, self.rules, key) for key in self.keys])
        return self._remembered(state.build.moves, values)

    def _given(self, taken: tuple[str, ...], values: tuple[Any, ...]) -> tuple[str, ...]:
        by_id, scope = (
            self.rules.moves_by_id,
            _KnownScope(self.rules, dict(zip(self.keys, values, strict=True))),
        )
        replaced = {move.replace for each in taken if (move := by_id.get(each))}
        granted = (
            m.id for m in self.rules.granted_moves if m.id not in taken and holds(m.granted, scope)
        )
        found = [*(each for each in taken if each not in replaced), *granted]
        for each in found:  # It grows, since a move that was brought may bring others.
            brought = by_id[each].grants if each in by_id else ()
            found += (more for more in brought if more not in found and more not in replaced)
        return tuple(found)


class _KnownScope(OwnScope):
    def __init__(self, rules: Ruleset, values: Mapping[str, Any]) -> None:
        self.rules, self._values = rules, values

    def own(self, key: str) -> Any:
        return self._values.get(key, 0)


_moves_on_sheet = once_per_ruleset(_MovesOnSheet)


@_once_per_state
def moves(state: CharacterState, rules: Ruleset) -> tuple[str, ...]:
    """The class moves on the sheet: those taken and not replaced, then those granted."""
    return _moves_on_sheet(rules).of(state)


@_once_per_state
def features(state: CharacterState, rules: Ruleset) -> tuple[Feature, ...]:
    """The class, and each move, worn item and debility, that the rules know."""
    found: list[Feature | None] = [rules.classes_by_id.get(state.build.class_)]
    found += map(rules.moves_by_id.get, moves(state, rules))
    found += map(rules.items_by_id.get, _worn(state))
    if state.debilities:
        marked = [each.id for each in state.debilities]
        found += (each for each in rules.debilities_by_id.values() if each.id in marked)
    return tuple(filter(None, found))


def passives(on_sheet: Iterable[Feature], kind: type[P], scope: Scope) -> Iterator[tuple[str, P]]:
    """Each passive of this kind that applies, with the name of what gives it."""
    for feature in on_sheet:
        for passive in feature.passives:
            if isinstance(passive, kind) and holds(passive.when, scope):
                yield feature.name, passive


def armour(state: CharacterState, rules: Ruleset, situations: Collection[str] = ()) -> int:
    scope = SheetScope(state, rules, situations)
    base: int = evaluate(rules.armour, scope) if rules.armour else _worn_armour(state)
    for _, bonus in passives(features(state, rules), ArmourBonus, scope):
        base += int(evaluate(bonus.value, scope))
    return max(0, base)


def _worn_armour(state: CharacterState) -> int:
    """The best base value worn, plus each kind of bonus once: two shields are one."""
    base = 0
    bonuses: dict[str, int] = {}
    for gear in state.gear:
        if gear.worn:
            base = max(base, gear.armour or 0)
            kind = gear.item or gear.name.casefold()
            bonuses[kind] = max(bonuses.get(kind, 0), gear.armour_bonus)
    return base + sum(bonuses.values())


def _worn(state: CharacterState) -> tuple[str, ...]:
    return tuple({gear.item: None for gear in state.gear if gear.worn and gear.item})


def _class_moves(state: CharacterState, rules: Ruleset) -> tuple[str, ...]:
    class_ = rules.classes_by_id.get(state.build.class_)
    return class_.all_moves if class_ else ()


_normalised = lru_cache(maxsize=4096)(normalise)


def _tags(gear: Iterable[Gear]) -> tuple[str, ...]:
    return tuple(_normalised(tag) for each in gear for tag in each.tags)


# With the stats, hold and attributes, which `read` finds by id, these are a sheet's fields.
READERS: dict[str, Derivation[Any]] = {
    "level": lambda state, _: state.level,
    "xp": lambda state, _: state.xp,
    "xp-to-level": lambda state, rules: rules.level_cost(state.level),
    "barter": lambda state, _: state.barter,
    "deaths": lambda state, _: state.deaths,
    "status": lambda state, _: state.status,
    "alive": lambda state, _: state.living,
    "health": health,
    "max-health": max_health,
    "base-health": lambda state, rules: base_health(state, rules) or 0,
    "class-health": _class_health,
    "masked-harm": lambda state, _: state.masked,
    "harm-to-roll": lambda state, _: state.harm_to_roll,
    "armour": armour,
    "worn-armour": lambda state, _: _worn_armour(state),
    "class": lambda state, _: state.build.class_,
    "class-moves": _class_moves,
    "moves": moves,
    "bonds": lambda state, _: len(state.bonds),
    "debilities": lambda state, _: tuple(each.id for each in state.debilities),
    "marks": lambda state, _: tuple(each.id for each in state.markers),
    "gear": lambda state, _: tuple(each.item or normalise(each.name) for each in state.gear),
    "gear.weight": lambda state, _: tuple(each.weight * each.quantity for each in state.gear),
    "gear.uses": lambda state, _: tuple(each.uses_left for each in state.gear),
    "gear.tags": lambda state, _: _tags(state.gear),
    "worn": lambda state, _: _worn(state),
    "worn.tags": lambda state, _: _tags(each for each in state.gear if each.worn),
}
