"""Gaining, changing, using, giving and losing gear."""

from uuid import UUID

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from domain.character.items import gear_from
from domain.character.resources import change_barter
from domain.character.state import Character, CharacterEvent, CharacterState, Gear
from domain.dice.expression import DamageText, parse
from domain.lookup import find, find_uuid, swapped, without
from domain.play.state import Party
from domain.refusals import Refusal, require_room
from domain.table import Table
from domain.values import Count, Name, Names, Request, given, given_fields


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


class UsedGear(CharacterEvent):
    """One use was spent. `gear` is what is left."""

    gear: Gear

    def apply(self, state: CharacterState) -> CharacterState:
        return replace(state, gear=swapped(state.gear, self.gear))


class LostGear(CharacterEvent):
    """Gear left the sheet; `to` is the character who was given it, if one was."""

    gear: Gear
    to: Party | None

    def apply(self, state: CharacterState) -> CharacterState:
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


class AddGear(GearDetails):
    """An `item` from the rules, whose details the other fields override, or custom gear by `name`.

    With `item`, `tags` picks among the tags that it offers. `price` is paid from barter.
    """

    item: Name | None = None
    price: Count = 0


class GiveGear(Request):
    to: UUID


def add_gear(table: Table, character: Character, request: AddGear) -> None:
    character.require_status()
    details = given_fields(request)
    del details["item"], details["price"]
    if request.item:
        item = find(request.item, table.rules.items, "item")
        gear = gear_from(table, item, details.pop("tags", ()))
    elif name := given(request.name, ""):
        gear = Gear(id=table.chance.new_id(), name=name)
    else:
        raise Refusal("item-or-name", "Give an `item` from the rules, or a `name` for custom gear.")
    gear = _checked(table, replace(gear, **details))
    gain_gear(table, character, gear)
    change_barter(table, character, -request.price, gear.name)


def gain_gear(table: Table, character: Character, gear: Gear, giver: Party | None = None) -> None:
    require_room(character.state.gear, "pieces of gear")
    table.record(character, GainedGear(gear=gear, from_=giver))


def edit_gear(table: Table, character: Character, gear_id: UUID, request: GearDetails) -> None:
    gear = _carried(character, gear_id)
    edited = _checked(table, replace(gear, **given_fields(request)))
    if edited != gear:
        table.record(character, ChangedGear(gear=edited))


def drop_gear(table: Table, character: Character, gear_id: UUID) -> None:
    table.record(character, LostGear(gear=_carried(character, gear_id), to=None))


def give_gear(table: Table, character: Character, gear_id: UUID, to: UUID) -> None:
    gear = _carried(character, gear_id)
    receiver = table.character(to)
    if receiver is character:
        raise Refusal("same-character", f"{character.state.name} already has it. Name another.")
    receiver.require_status()
    table.record(character, LostGear(gear=gear, to=table.mention(to)))
    gain_gear(table, receiver, replace(gear, worn=True), table.mention(character.id))


def use_gear(table: Table, character: Character, gear_id: UUID) -> None:
    gear = _carried(character, gear_id)
    if not gear.uses:
        raise Refusal("no-uses-left", f"{gear.name} has no uses to spend.")
    table.record(character, UsedGear(gear=replace(gear, uses=gear.uses - 1)))


def use_item(table: Table, character: Character, item_id: str) -> None:
    """Spend a use of any one piece of gear of this kind."""
    state = character.state
    gear = next((gear for gear in state.gear if gear.item == item_id and gear.uses), None)
    if gear is None:
        name = table.rules.items_by_id[item_id].name
        raise Refusal("item-needed", f"That takes a use of {name}, and {state.name} has none.")
    use_gear(table, character, gear.id)


def _carried(character: Character, gear_id: UUID) -> Gear:
    gear = find_uuid(gear_id, character.state.gear, "gear on this sheet")
    character.require_status()
    return gear


def _checked(table: Table, gear: Gear) -> Gear:
    for _, stat in parse(gear.damage or "0").stats:
        table.rules.stat(stat)
    return gear
