"""Taking back what one stretch of play did to a sheet, field by field."""

from collections.abc import Iterable, Iterator
from typing import Any

from msgspec.structs import asdict, replace

from domain.character import derived
from domain.character.build import Gain
from domain.character.changes import change_attribute, change_field, others_of
from domain.character.play_events import TookBackOutcome
from domain.character.state import Character, CharacterState, Standing
from domain.kernel.reverting import without_change
from domain.kernel.unit_of_work import UnitOfWork
from domain.rules.attribute_values import Operation
from domain.rules.fields import fields_of
from domain.rules.ruleset import Ruleset


def take_back_from_sheet(
    work: UnitOfWork[Ruleset],
    character: Character,
    before: CharacterState,
    after: CharacterState,
    move_name: str,
) -> None:
    """An outcome took the sheet from `before` to `after`."""
    rules, now = work.rules, character.state
    standing = _standing_without(rules, before, after, now)
    if standing != now.standing:
        work.record(character, TookBackOutcome(move_name=move_name, standing=standing))
    revert_gains(work, character, gains_between(rules, before, after), move_name)
    for rule in derived.attributes_on(after, rules, "pair").values():
        for other in others_of(after, rule):
            values = (derived.towards(s, rules, rule, other.id) for s in (before, after, now))
            operation = Operation("to", without_change(*values), "taken-back", move_name)
            change_attribute(work, character, rule, operation, other)


def gains_between(rules: Ruleset, before: CharacterState, after: CharacterState) -> Iterator[Gain]:
    """The stats and attributes that differ. A meter is part of the `Standing`."""
    attributes = derived.attributes_on(after, rules, "character").values()
    keys = (
        *(f"stats.{stat.id}" for stat in rules.stats if not stat.derived),
        *(
            f"attributes.{a.id}"
            for a in attributes
            if not a.derived and a.id not in rules.meter_ids
        ),
    )
    for key in keys:
        old, new = derived.read(before, rules, key), derived.read(after, rules, key)
        if old != new:
            yield Gain(field=key, before=old, after=new)


def revert_gains(
    work: UnitOfWork[Ruleset], character: Character, gains: Iterable[Gain], reason: str
) -> None:
    """A gain in a field that the rules have dropped or changed since is left as it is."""
    rules, wanted = work.rules, dict[str, Any]()
    for gain in gains:
        if field := fields_of(rules).character.get(gain.field):
            if gain.field not in wanted:
                # Taking back the rest may have moved a bound, which must not count as a change.
                wanted[gain.field] = (
                    derived.unbounded(character.state, rules, field.attribute)
                    if field.attribute
                    else derived.read(character.state, rules, gain.field)
                )
            wanted[gain.field] = without_change(gain.before, gain.after, wanted[gain.field])
    # One field may bound another, which has room for its old value only once the first is back.
    for _ in wanted:
        found = character.state
        for key, value in wanted.items():
            if value != derived.read(character.state, rules, key):
                change_field(work, character, key, Operation("to", value, "taken-back", reason))
        if character.state is found:
            break


def _standing_without(
    rules: Ruleset, before: CharacterState, after: CharacterState, now: CharacterState
) -> Standing:
    if now.standing == after.standing:
        return before.standing
    standing = without_change(before.standing, after.standing, now.standing)
    meters = {
        meter.id: without_change(
            *(derived.read(s, rules, f"attributes.{meter.id}") for s in (before, after, now))
        )
        for meter in rules.meters
    }
    counts: dict[str, Any] = {
        name: max(0, value) for name, value in asdict(standing).items() if isinstance(value, int)
    }
    return replace(standing, meters=tuple(sorted(meters.items())), **counts)
