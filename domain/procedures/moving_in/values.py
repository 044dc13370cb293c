"""An imported sheet's stats, attributes and health."""

from collections.abc import Mapping
from functools import partial
from typing import Any, NamedTuple

from msgspec.structs import replace

from domain.character import derived
from domain.character.build import NO_CORRECTION, build_from
from domain.character.state import CharacterState
from domain.kernel.codes import Code
from domain.kernel.lookup import find_id, normalise
from domain.kernel.refusals import Refusal
from domain.kernel.values import Status
from domain.procedures.moving_in.reading import Reading
from domain.procedures.moving_in.written import WrittenHealth
from domain.rules.attribute_values import checked_value, require_within_bounds, starting_values
from domain.rules.attributes import BLANKS, Attribute, Attributes, Plain


class PairValue(NamedTuple):
    """`other` is a name or an id, as it was written."""

    rule: Attribute
    other: str
    value: Plain


class Values(NamedTuple):
    """`stats` has the derived ones too, as the sheet gives them."""

    stats: dict[str, int]
    attributes: Attributes
    pairs: list[PairValue]


def read_values(reading: Reading) -> Values:
    rules, sheet, values = reading.rules, reading.sheet, Values({}, {}, [])
    attributes: list[tuple[str, Any]] = [(meter.id, meter.current) for meter in sheet.meters]
    for typed, number in sheet.stats.items():
        # Where the stats follow from scores, it is the scores that paper calls the stats.
        if normalise(typed) in rules.creation.assigns and normalise(typed) not in rules.stat_ids:
            attributes.append((typed, number))
        elif stat := reading.one(rules.stat, typed):
            _put(values.stats, stat.id, number, stat.name)
    for typed, value in (*attributes, *sheet.attributes.items()):
        with reading.noting_lacks():
            _read_attribute(reading, values, typed, value)
    return values


def _read_attribute(reading: Reading, values: Values, typed: str, value: Any) -> None:
    own, pairs = (reading.rules.attributes_of[per] for per in ("character", "pair"))
    known = own | pairs if isinstance(value, dict) else pairs | own
    rule = known[find_id(typed, known, Code.UNKNOWN_ATTRIBUTE)]
    if rule.derived:
        return
    if rule.per != "pair":
        _put(values.attributes, rule.id, _checked(reading, rule, value), rule.name)
    elif isinstance(value, dict):
        values.pairs.extend(
            PairValue(rule, k, _checked(reading, rule, v)) for k, v in value.items()
        )
    else:
        detail = f'{rule.name} is towards someone. Give it by their name, as in {{"Bram": 1}}.'
        raise Refusal(Code.WITH_REQUIRED, detail)


def _checked(reading: Reading, rule: Attribute, value: Any) -> Plain:
    if rule.type == "set" and isinstance(value, tuple):
        value = reading.each(
            partial(find_id, known=rule.options, unknown=Code.UNKNOWN_OPTION), value
        )
    return checked_value(rule, value)


def _put(values: dict[str, Any], key: str, value: object, name: str) -> None:
    if values.setdefault(key, value) != value:
        raise Refusal(Code.WRONG_VALUE, f"{name} is given twice, as {values[key]} and as {value}.")


def settable_stats(reading: Reading, values: Values) -> dict[str, int]:
    return {
        s.id: values.stats[s.id]
        for s in reading.rules.stats
        if not s.derived and s.id in values.stats
    }


def require_stats(reading: Reading, values: Values) -> None:
    rules = reading.rules
    missing = [stat.id for stat in rules.stats if not stat.derived and stat.id not in values.stats]
    missing += (key for key in rules.creation.assigns if key not in values.attributes)
    if missing:
        raise Refusal(Code.WRONG_STATS, f"`stats` also needs {', '.join(missing)}.")


def with_attributes(reading: Reading, state: CharacterState, given: Attributes) -> CharacterState:
    rules = reading.rules
    known = derived.attributes_on(state, rules, "character")
    if reading.sheet.is_complete:
        blank = (
            each for each in known.values() if each.optional and each.start and not each.derived
        )
        given = {each.id: BLANKS[each.type] for each in blank} | given
    state = replace(state, attributes=given)
    stored = starting_values(known, {}, derived.SheetScope(state, rules)) | given
    meters: Mapping[str, Any] = {key: stored.pop(key) for key in rules.meter_ids & stored.keys()}
    return replace(state, attributes=stored, meters=tuple(sorted(meters.items())))


def require_attributes_fit(reading: Reading, state: CharacterState, values: Values) -> None:
    """A set may be over its size, as it is once play has lowered that."""
    rules, scope = reading.rules, derived.SheetScope(state, reading.rules)
    given = [(rules.attributes_of["character"][k], v) for k, v in values.attributes.items()]
    for rule, value in (*given, *((pair.rule, pair.value) for pair in values.pairs)):
        if not derived.has(state, rule):
            detail = f"{rule.name} is only for the class {' or '.join(rule.classes)}."
            raise Refusal(Code.UNKNOWN_ATTRIBUTE, detail)
        if rule.type == "number":
            require_within_bounds(rule, value, scope)


def read_health(reading: Reading) -> WrittenHealth:
    written = reading.sheet.health
    health = WrittenHealth(current=written) if isinstance(written, int) else written
    with reading.noting_lacks():
        if reading.rules.health_rule is None and (health.current or health.max or health.masked):
            raise Refusal(Code.NOT_IN_THIS_GAME, "It has no health.")
    return health


def with_health(reading: Reading, state: CharacterState, health: WrittenHealth) -> CharacterState:
    """And with the status and deaths, which by default follow from it."""
    rules, sheet, rule = reading.rules, reading.sheet, reading.rules.health_rule
    if rule is None:
        return _with_status(state, sheet.status or "active", sheet.deaths)
    origin, steps = state.build.origin, state.build.steps
    if health.base not in (None, rule.base):
        origin = replace(origin, base_health=health.base)
    most = health.max or derived.max_health(state, rules)
    if most != derived.max_health(state, rules):
        if rule.chosen and not rule.max:
            origin = replace(origin, max_health=most)
        else:
            extra = most - derived.usual_health(state, rules, rule)
            steps = (*steps, replace(NO_CORRECTION, max_health=extra))
    # A sheet from a game without health has 0 of 0, and is not dying.
    current = most if health.current is None or health.max == 0 else health.current
    if current > most:
        detail = (
            f"Health cannot be above its maximum, {most}. Give `health.max` too, if that is more."
        )
        raise Refusal(Code.ABOVE_MAX_HEALTH, detail)
    state = replace(
        state,
        build=build_from(origin, steps),
        harm=most - current,
        masked=health.masked,
        harm_to_roll=health.harm_to_roll,
    )
    falls = not current and rule.at_zero == "dying"
    return _with_status(state, sheet.status or ("dying" if falls else "active"), sheet.deaths)


def _with_status(state: CharacterState, status: Status, deaths: int | None) -> CharacterState:
    return replace(state, status=status, deaths=int(status == "dead") if deaths is None else deaths)
