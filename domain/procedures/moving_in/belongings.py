"""What an imported character carries: gear, debilities, modifiers and hold."""

from collections.abc import Mapping
from functools import partial
from typing import Any
from uuid import UUID, uuid5

from msgspec.structs import asdict, replace

from domain.character.carried import require_mode_allowed
from domain.character.classes import class_named
from domain.character.debilities import new_debility
from domain.character.gear import AddGear, new_gear
from domain.character.state import Debility, Gear, Hold, Modifier
from domain.kernel.codes import Code
from domain.kernel.lookup import find, normalise
from domain.kernel.names import as_id
from domain.kernel.refusals import Refusal
from domain.kernel.values import given_fields
from domain.procedures.moving_in.reading import Reading
from domain.procedures.moving_in.written import WrittenDebility, WrittenGear, WrittenModifier


def moved_gear_id(former: UUID) -> UUID:
    """The same on every sheet, so that a respawn still finds a weapon that a friend was lent."""
    return uuid5(former, "moved in")


def read_gear(reading: Reading) -> tuple[tuple[Gear, ...], Mapping[UUID, UUID]]:
    """The gear, and the id that stands for each one on the written sheet."""
    work, ids = reading.work, dict[UUID, UUID]()
    taken = {gear.id for each in work.roster(or_removed=True) for gear in each.state.gear}

    def read(written: WrittenGear | str) -> Gear:
        gear = _gear(reading, written)
        if isinstance(written, WrittenGear) and written.id:
            if moved_gear_id(written.id) not in taken:
                gear = replace(gear, id=moved_gear_id(written.id))
            taken.add(gear.id)
            ids.setdefault(written.id, gear.id)
        return gear

    return reading.each(read, reading.sheet.gear), ids


def _gear(reading: Reading, written: WrittenGear | str) -> Gear:
    work, items = reading.work, reading.rules.items
    if isinstance(written, str):
        named = (e.id for e in items if normalise(written) in (e.id, normalise(e.name)))
        item_id = next(named, None)
        return new_gear(work, AddGear(item=item_id) if item_id else AddGear(name=written))
    details = given_fields(written)
    del details["id"]
    # These are set afterwards, where adding gear would make something else of them.
    exact = ("uses", "uses_each", "quantity") if details.keys() >= {"uses", "uses_each"} else ()
    as_written = {name: details.pop(name) for name in exact if name in details}
    if written.item:
        item = find(written.item, items, Code.UNKNOWN_ITEM)
        details |= {"uses_each": item.uses} if item.uses and details.get("uses") else {}
        choices = {tag for group in item.tag_choices for tag in group}
        # On paper, as when gear is added, tags may only pick among those that the item offers.
        picks = choices.issuperset(map(normalise, details.get("tags", ())))
        if "tags" in details and (reading.sheet.is_complete or not picks):
            as_written["tags"] = details.pop("tags")
    return replace(new_gear(work, AddGear(**details)), **as_written)


def read_debilities(reading: Reading) -> tuple[Debility, ...]:
    debilities = reading.each(partial(_debility, reading), reading.sheet.debilities)
    return tuple({each.id: each for each in debilities}.values())


def _debility(reading: Reading, written: WrittenDebility | str) -> Debility:
    if isinstance(written, str):
        return new_debility(reading.work, written, lasting=False)
    words = written.text
    if written.id and not as_id(written.id):
        words = find(written.id, reading.rules.debilities, Code.UNKNOWN_DEBILITY).id
    if words is None:
        raise Refusal(Code.DEBILITY_OR_TEXT, "Give a debility the game's `id` for it, or a `text`.")
    return new_debility(reading.work, words, lasting=written.lasting)


def read_modifiers(reading: Reading) -> tuple[Modifier, ...]:
    return reading.each(partial(_modifier, reading), reading.sheet.modifiers)


def _modifier(reading: Reading, written: WrittenModifier) -> Modifier:
    rules = reading.rules
    scopes = {
        "move": reading.one(lambda typed: rules.move(typed).id, written.move),
        "stat": reading.one(lambda typed: rules.stat(typed).id, written.stat),
        "class_": reading.one(lambda typed: class_named(rules, typed).id, written.class_),
        "situation": reading.one(
            lambda typed: rules.known_situations((typed,))[0], written.situation
        ),
    }
    require_mode_allowed(rules, written.mode)
    fields: dict[str, Any] = {**asdict(written), **scopes, "id": reading.work.chance.new_id()}
    return Modifier(**fields)


def read_holds(reading: Reading) -> tuple[Hold, ...]:
    holds = reading.each(
        lambda each: Hold(
            move=reading.rules.move(each.move).id, amount=each.amount, until=each.until
        ),
        reading.sheet.holds,
    )
    return tuple({each.move: each for each in holds if each.amount}.values())
