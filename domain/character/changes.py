"""Changing any field of a sheet by its name. Each kind of field records its own event."""

from collections.abc import Callable
from itertools import chain
from typing import Any

from msgspec.structs import replace

from domain.character import carried, debilities, derived, gear, health, resources
from domain.character.build import with_stat_moved
from domain.character.items import gear_from
from domain.character.resources import Adjust, ChangedMeter
from domain.character.state import Character, CharacterEvent, CharacterState
from domain.kernel.actors import Party
from domain.kernel.codes import Code
from domain.kernel.edits import By, Edits, To
from domain.kernel.lookup import find
from domain.kernel.refusals import Refusal
from domain.kernel.unit_of_work import UnitOfWork
from domain.kernel.values import capitalised
from domain.rules.attribute_values import AttributeChanged, Bounds, Cause, Operation, start_of
from domain.rules.attributes import Attribute, Plain, Reset
from domain.rules.effects import GainHold
from domain.rules.ruleset import Ruleset


class ChangedAttribute(AttributeChanged[CharacterState]):
    """One of the character's attributes went from `before` to `value`: towards `with`, for a pair.

    `by` is the amount asked for, which a bound may have cut short. `harm` is the health now lost.
    """

    with_: Party | None
    harm: int

    def apply(self, state: CharacterState) -> CharacterState:
        values = {self.attribute: self.value}
        if self.with_:
            return replace(state.with_pair_values(self.with_, values), harm=self.harm)
        return replace(state, attributes=state.attributes | values, harm=self.harm)

    def intended(self, before: CharacterState) -> Edits:
        towards = (str(self.with_.id),) if self.with_ else ()
        return self.edits_at(("attributes", self.attribute, *towards))


class ChangedStat(CharacterEvent):
    """A move or a trigger took a stat from `before` to `value`. `harm` is the health now lost."""

    stat: str
    name: str
    before: int
    value: int
    by: int | None
    because: Cause
    reason: str | None
    harm: int

    def apply(self, state: CharacterState) -> CharacterState:
        build = with_stat_moved(state.build, self.stat, self.value - self.before)
        return replace(state, build=build, harm=self.harm)

    def intended(self, before: CharacterState) -> Edits:
        is_set = self.by is None and self.because != "taken-back"
        moved = By(self.by or self.value - self.before)
        return {("stats", self.stat): To(self.value) if is_set else moved}


Work = UnitOfWork[Ruleset]
_NOT_NEGATIVE = Bounds(min=0)


def change_field(work: Work, character: Character, key: str, operation: Operation) -> bool:
    """False if this character has no such field to change."""
    group, _, name = key.rpartition(".")
    if key in derived.READERS:
        if writer := _WRITERS.get(key):
            writer(work, character, operation)
        return key in _WRITERS
    if group == "stats":
        return _change_stat(work, character, name, operation)
    if group == "hold":
        return _change_hold(work, character, name, operation)
    rule = derived.attributes_on(character.state, work.rules, "character").get(name)
    if rule and not rule.derived:
        change_attribute(work, character, rule, operation)
    return bool(rule and not rule.derived)


def change_attribute(
    work: Work,
    character: Character,
    rule: Attribute,
    operation: Operation,
    other: Party | None = None,
) -> None:
    rules = work.rules
    state = replace(character.state, level=operation.level or character.state.level)
    before: Any = value_on(state, rules, rule, other)
    is_meter = rule.id in rules.meter_ids and not other
    if is_meter and operation.in_full and before + (operation.by or 0) < 0:
        raise Refusal(Code.METER_TOO_LOW, f"That costs {-operation.operand} {rule.name}.")
    after: Any = operation.on_attribute(work, rule, before, derived.SheetScope(state, rules))
    if after == before:
        return
    if is_meter:
        work.record(
            character,
            ChangedMeter(
                meter=rule.id,
                name=rule.name,
                amount=after - before,
                level=after,
                reason=operation.reason,
            ),
        )
    else:
        _record(work, character, operation.facts(rule, before, after), other)


def settle_at_bounds(work: Work, character: Character) -> None:
    """What a moving bound has cut off is lost, and does not return when the bound moves back."""
    for rule in work.rules.with_moving_bounds:
        for other in others_of(character.state, rule) if rule.per == "pair" else [None]:
            state = character.state
            was = value_on(state, work.rules, replace(rule, min=None, max=None), other)
            value = value_on(state, work.rules, rule, other)
            if value != was and derived.has(state, rule):
                operation = Operation("to", value, "rules", "its limit changed")
                _record(work, character, operation.facts(rule, was, value), other)


def value_on(state: CharacterState, rules: Ruleset, rule: Attribute, other: Party | None) -> Plain:
    if other:
        return derived.towards(state, rules, rule, other.id)
    return derived.attribute(state, rules, rule)


def _record(work: Work, character: Character, facts: dict[str, Any], other: Party | None) -> None:
    state = character.state
    event = ChangedAttribute(**facts, with_=other, harm=state.harm)
    harm = derived.harm_within(state, event.apply(state), work.rules)
    work.record(character, replace(event, harm=harm))


def change_meter(work: Work, character: Character, typed: str, request: Adjust) -> None:
    character.require_status()
    meter = find(typed, work.rules.meters, Code.UNKNOWN_METER)
    operation = Operation("by", request.amount, "table", request.reason)
    change_attribute(work, character, work.rules.attributes_of["character"][meter.id], operation)


def reset_attributes(work: Work, character: Character, moment: Reset) -> None:
    def reset(rule: Attribute, other: Party | None = None) -> None:
        start = start_of(rule, derived.SheetScope(character.state, work.rules))
        change_attribute(work, character, rule, Operation("to", start, "reset"), other)

    for rule in derived.attributes_on(character.state, work.rules, "character").values():
        if rule.resets == moment:
            reset(rule)
    for rule in derived.attributes_on(character.state, work.rules, "pair").values():
        if rule.resets == moment:
            for other in others_of(character.state, rule):
                reset(rule, other)


def others_of(state: CharacterState, rule: Attribute) -> list[Party]:
    """Whom a pair attribute has been set towards, under the names that they had then."""
    return [each for each in state.known_others if str(each.id) in derived.others_in(state, rule)]


def _change_stat(work: Work, character: Character, stat_id: str, operation: Operation) -> bool:
    state, rule = character.state, work.rules.stats_by_id.get(stat_id)
    if rule is None or rule.derived:
        return False
    before = derived.stat(state, work.rules, rule.id)
    after = operation.on_number(work, rule.name, before, Bounds(min=rule.min, max=rule.max))
    if after != before:
        event = ChangedStat(
            stat=rule.id,
            name=rule.name,
            before=before,
            value=after,
            by=operation.by,
            because=operation.because,
            reason=operation.reason,
            harm=state.harm,
        )
        work.record(
            character,
            replace(event, harm=derived.harm_within(state, event.apply(state), work.rules)),
        )
    return True


def _change_hold(work: Work, character: Character, move_id: str, operation: Operation) -> bool:
    move, before = work.rules.move(move_id), character.state.held_for(move_id)
    after = operation.on_number(
        work, f"{work.rules.terms.hold.capitalize()} for {move.name}", before, _NOT_NEGATIVE
    )
    if not after:
        carried.release_hold(work, character, move, "ended")
    elif after != before:
        kept = (each.until for each in character.state.holds if each.move == move.id)
        given = (each.until for each in move.every_effect() if isinstance(each, GainHold))
        carried.gain_hold(work, character, move, after, next(chain(kept, given), "scene"))
    return True


def _difference(work: Work, name: str, before: int, operation: Operation) -> int:
    """Where it must be paid in full, the field's own decision refuses, in its own words."""
    if operation.in_full and operation.by is not None:
        return operation.by
    return operation.on_number(work, capitalised(name), before, _NOT_NEGATIVE) - before


def _change_xp(work: Work, character: Character, operation: Operation) -> None:
    difference = _difference(work, work.rules.terms.xp, character.state.xp, operation)
    resources.mark_xp(work, character, max(0, difference), "move", operation.reason)
    resources.spend_xp(work, character, max(0, -difference), operation.reason or "")


def _change_barter(work: Work, character: Character, operation: Operation) -> None:
    difference = _difference(work, work.rules.terms.barter, character.state.barter, operation)
    resources.change_barter(work, character, difference, operation.reason)


def _change_health(work: Work, character: Character, operation: Operation) -> None:
    state, rules = character.state, work.rules
    before, bounds = (
        derived.health(state, rules),
        Bounds(min=0, max=derived.max_health(state, rules)),
    )
    after = operation.on_number(work, capitalised(rules.terms.health), before, bounds)
    if after < before:
        health.lose_health(work, character, before - after, operation.reason)
    elif after > before:
        health.heal(work, character, after - before)


def _clear_masked_harm(work: Work, character: Character, operation: Operation) -> None:
    if character.state.masked:
        work.record(character, health.ClearedMaskedHarm(amount=character.state.masked))


def _change_debilities(work: Work, character: Character, operation: Operation) -> None:
    """Words that name none of the game's debilities mark one of their own."""
    state, rules = character.state, work.rules
    named = [
        rule.id if (rule := debilities.rule_named(rules, each)) else each
        for each in operation.operand
    ]
    before = tuple(each.id for each in state.debilities)
    after = operation._replace(operand=named).on_list(work, state.name, before, None)
    for marked in state.debilities:
        if marked.id not in after:
            work.record(character, debilities.LostDebility(debility=marked))
    for each in after:
        if each not in before:
            debilities.gain_debility(work, character, each)


def _change_marks(work: Work, character: Character, operation: Operation) -> None:
    for marker in character.state.markers:
        if marker.id in operation.operand:
            work.record(character, carried.LostMarker(marker=marker))


def _change_gear(work: Work, character: Character, operation: Operation) -> None:
    """Unlike other lists, it can hold an item twice."""
    for item in filter(None, map(work.rules.items_by_id.get, operation.operand)):
        if operation.how == "add":
            gear.gain_gear(work, character, gear_from(work, item))
        elif piece := next((each for each in character.state.gear if each.item == item.id), None):
            gear.lose_gear(work, character, piece.id, 1)
        else:
            operation._replace(operand=[item.id]).on_list(work, character.state.name, (), None)


_WRITERS: dict[str, Callable[[Work, Character, Operation], None]] = {
    "xp": _change_xp,
    "barter": _change_barter,
    "health": _change_health,
    "masked-harm": _clear_masked_harm,
    "debilities": _change_debilities,
    "marks": _change_marks,
    "gear": _change_gear,
}
