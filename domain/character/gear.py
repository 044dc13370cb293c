"""Gaining, changing, using, giving and losing gear."""

from typing import Any
from uuid import UUID

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from domain.character.items import gear_from
from domain.character.resources import change_barter
from domain.character.state import Character, CharacterEvent, CharacterState, Gear
from domain.dice.notation import DamageText, parse
from domain.kernel.actors import Party
from domain.kernel.codes import Code
from domain.kernel.edits import Edits, edits_between
from domain.kernel.lookup import find, find_uuid, normalise, swapped, without
from domain.kernel.refusals import Refusal, require_room
from domain.kernel.unit_of_work import UnitOfWork
from domain.kernel.values import Count, Name, Names, Positive, Request, Text, given, given_fields
from domain.rules.ruleset import Ruleset


class GainedGear(CharacterEvent):
    """Gear was gained; `from` is the character who handed it over, if one did."""

    gear: Gear
    from_: Party | None

    def apply(self, state: CharacterState) -> CharacterState:
        return replace(state, gear=(*state.gear, self.gear))


class ChangedGear(CharacterEvent):
    """Gear was edited, put on or taken off. `gear` is what it is now."""

    gear: Gear

    def apply(self, state: CharacterState) -> CharacterState:
        return replace(state, gear=swapped(state.gear, self.gear))

    def intended(self, before: CharacterState) -> Edits:
        return edits_between(before, self.apply(before), outright=True)


class UsedGear(CharacterEvent):
    """One use was spent. `gear` is what is left."""

    gear: Gear

    def apply(self, state: CharacterState) -> CharacterState:
        return replace(state, gear=swapped(state.gear, self.gear))


class LostGear(CharacterEvent):
    """Gear left the sheet; `to` is the character who was given it, if one was.

    If only some of a quantity went, `gear` is those and `kept` is the rest.
    """

    gear: Gear
    to: Party | None
    kept: Gear | None = None

    def apply(self, state: CharacterState) -> CharacterState:
        if self.kept:
            return replace(state, gear=swapped(state.gear, self.kept))
        return replace(state, gear=without(state.gear, self.gear.id))


class GearDetails(Request):
    name: Name | UnsetType = UNSET
    harm: Count | UnsetType | None = UNSET
    damage: DamageText | UnsetType | None = UNSET
    piercing: Count | UnsetType = UNSET
    ignores_armour: bool | UnsetType = UNSET
    armour: Count | UnsetType | None = UNSET
    armour_bonus: Count | UnsetType = UNSET
    uses: Count | UnsetType | None = UNSET
    tags: Names | UnsetType = UNSET
    worn: bool | UnsetType = UNSET
    weight: Count | UnsetType = UNSET
    quantity: Positive | UnsetType = UNSET
    uses_each: Positive | UnsetType = UNSET
    description: Text | UnsetType = UNSET


class AddGear(GearDetails):
    """An `item` from the rules, whose details the other fields override, or custom gear by `name`.

    With `item`, `tags` picks among the tags that it offers. `price` is paid from barter, once
    for the whole `quantity`. `uses_each` defaults to `uses`.
    """

    item: Name | None = None
    price: Count = 0


def add_gear(work: UnitOfWork[Ruleset], character: Character, request: AddGear) -> None:
    character.require_status()
    gear = new_gear(work, request)
    gain_gear(work, character, gear)
    change_barter(work, character, -request.price, gear.name)


def new_gear(work: UnitOfWork[Ruleset], request: AddGear) -> Gear:
    details = given_fields(request)
    del details["item"], details["price"]
    if request.item:
        item = find(request.item, work.rules.items, Code.UNKNOWN_ITEM)
        gear = gear_from(work, item, details.pop("tags", ()))
    elif name := given(request.name, ""):
        gear = Gear(id=work.chance.new_id(), name=name)
    else:
        raise Refusal(
            Code.ITEM_OR_NAME, "Give an `item` from the rules, or a `name` for custom gear."
        )
    if uses := details.get("uses"):
        details.setdefault("uses_each", uses)
    return _edited(work, gear, details)


def gain_gear(
    work: UnitOfWork[Ruleset], character: Character, gear: Gear, giver: Party | None = None
) -> None:
    require_room(character.state.gear, "pieces of gear")
    work.record(character, GainedGear(gear=gear, from_=giver))


def edit_gear(
    work: UnitOfWork[Ruleset], character: Character, gear_id: UUID, request: GearDetails
) -> None:
    gear = carried_gear(character, gear_id)
    edited = _edited(work, gear, given_fields(request))
    if edited != gear:
        work.record(character, ChangedGear(gear=edited))


def drop_gear(work: UnitOfWork[Ruleset], character: Character, gear_id: UUID) -> None:
    lose_gear(work, character, gear_id, None)


def lose_gear(
    work: UnitOfWork[Ruleset],
    character: Character,
    gear_id: UUID,
    quantity: int | None,
    to: Party | None = None,
) -> Gear:
    """Returns what went: all of it or, of a larger quantity, unopened ones under a new id."""
    gear, kept = carried_gear(character, gear_id), None
    if quantity and quantity > gear.quantity:
        detail = f"{character.state.name} has only {gear.quantity} of {gear.name}."
        raise Refusal(Code.NOT_ENOUGH_GEAR, detail)
    if quantity and quantity < gear.quantity:
        kept = replace(gear, quantity=gear.quantity - quantity)
        uses = gear.uses_each or gear.uses
        gear = replace(gear, id=work.chance.new_id(), quantity=quantity, uses=uses)
    work.record(character, LostGear(gear=gear, to=to, kept=kept))
    return gear


def use_gear(work: UnitOfWork[Ruleset], character: Character, gear_id: UUID) -> None:
    gear = carried_gear(character, gear_id)
    if gear.uses is None and gear.quantity > 1:  # As with three torches: each is used once.
        gear = replace(gear, uses=1, uses_each=1)
    gear = _opened(gear)
    if not gear.uses:
        raise Refusal(Code.NO_USES_LEFT, f"{gear.name} has no uses to spend.")
    work.record(character, UsedGear(gear=_opened(replace(gear, uses=gear.uses - 1))))


def _opened(gear: Gear) -> Gear:
    """When one of a quantity is used up, the next takes its place."""
    if gear.uses or not gear.uses_left:
        return gear
    return replace(gear, quantity=gear.quantity - 1, uses=gear.uses_each)


def use_item(work: UnitOfWork[Ruleset], character: Character, item_id: str) -> None:
    """Spend a use of any one piece of gear of this kind."""
    state = character.state
    gear = next((gear for gear in state.gear if gear.item == item_id and gear.uses_left), None)
    if gear is None:
        name = work.rules.items_by_id[item_id].name
        raise Refusal(Code.ITEM_NEEDED, f"That takes a use of {name}, and {state.name} has none.")
    use_gear(work, character, gear.id)


def use_tagged(work: UnitOfWork[Ruleset], character: Character, tag: str) -> None:
    """Spend a use of any one piece of gear with this tag."""
    state = character.state
    gear = next((g for g in state.gear if g.uses_left and tag in map(normalise, g.tags)), None)
    if gear is None:
        detail = f"That takes a use of gear tagged {tag}, and {state.name} has too few."
        raise Refusal(Code.ITEM_NEEDED, detail)
    use_gear(work, character, gear.id)


def carried_gear(character: Character, gear_id: UUID) -> Gear:
    gear = find_uuid(gear_id, character.state.gear, "gear on this sheet")
    character.require_status()
    return gear


def _edited(work: UnitOfWork[Ruleset], old: Gear, details: dict[str, Any]) -> Gear:
    gear = _checked(work, replace(old, **details))
    if gear.uses is None:
        each = details.get("uses_each")
        return replace(gear, uses=each, uses_each=each)
    if gear.uses_each is None and (gear.quantity > 1 or old.uses is None):
        item = work.rules.items_by_id.get(gear.item or "")
        gear = replace(gear, uses_each=(item and item.uses) or gear.uses or old.uses or None)
    if gear.quantity > old.quantity and "uses" not in details and not gear.uses:
        return replace(gear, uses=gear.uses_each or 0)  # The new stock replaces an empty one.
    return _opened(gear)


def _checked(work: UnitOfWork[Ruleset], gear: Gear) -> Gear:
    for _, stat in parse(gear.damage or "0").stats:
        work.rules.stat(stat)
    return replace(gear, damage=gear.damage and parse(gear.damage).spelled)
