"""Making a character, and changing what describes them."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any
from uuid import UUID

from msgspec import UNSET, Meta, UnsetType, field
from msgspec.structs import replace

from domain.campaign.scenes import join_latest_scene
from domain.character.build import Origin, build_from
from domain.character.classes import class_named, starting_moves
from domain.character.items import Setup, gear_built_by, gear_from
from domain.character.state import Character, CharacterEvent, CharacterState, Gear
from domain.log.event import Change
from domain.lookup import find
from domain.refusals import Refusal, require_room
from domain.rules.moves import Move
from domain.rules.ruleset import CharacterClass, Ruleset
from domain.table import Table
from domain.values import Bonus, Count, Name, Names, Positive, Request, Text, given

Stats = Annotated[dict[Name, Bonus], Meta(max_length=50)]


class CreatedCharacter(CharacterEvent):
    """A character joined the campaign, at level 1."""

    name: str
    outfit: str
    origin: Origin
    gear: tuple[Gear, ...]
    barter: int

    def fold(self, state: CharacterState | None, change: Change[Any]) -> CharacterState:
        return CharacterState(
            name=self.name,
            outfit=self.outfit,
            build=build_from(self.origin),
            gear=self.gear,
            barter=self.barter,
        )


class DescribedCharacter(CharacterEvent):
    """The character's name, outfit or relations changed. All three are given as they now are."""

    name: str
    outfit: str
    relations: tuple[str, ...]

    def apply(self, state: CharacterState) -> CharacterState:
        return replace(state, name=self.name, outfit=self.outfit, relations=self.relations)


class GearPick(Request):
    item: Name
    tags: Names = ()


class CreateCharacter(Request):
    name: Name
    class_: Name | None = None
    stats: Stats
    moves: Names = ()
    gear: Annotated[tuple[GearPick, ...], Meta(max_length=100)] = ()
    setup: Setup = field(default_factory=dict)
    outfit: Text = ""
    max_health: Positive | None = None
    base_health: Count | None = None


class DescribeCharacter(Request):
    name: Name | UnsetType = UNSET
    outfit: Text | UnsetType = UNSET
    relations: Annotated[tuple[Text, ...], Meta(max_length=500)] | UnsetType = UNSET


def create_character(table: Table, request: CreateCharacter) -> UUID:
    rules = table.rules
    require_room(table.roster(), "characters in this campaign")
    class_ = class_named(rules, request.class_) if rules.classes or request.class_ else None
    stats = _starting_stats(rules, class_, request.stats)
    moves = starting_moves(rules, class_, request.moves)
    gear, barter = _starting_gear(table, moves, request.gear)
    if not rules.health.chosen and (request.max_health, request.base_health) != (None, None):
        raise Refusal("health-is-fixed", f"{rules.name} sets health itself. Leave it out.")
    origin = Origin(
        class_=class_.id if class_ else None,
        stats=stats,
        moves=tuple(move.id for move in moves),
        max_health=request.max_health,
        base_health=request.base_health,
    )
    gear += gear_built_by(table, moves, request.setup)
    character = table.wake(Character, table.chance.new_id())
    event = CreatedCharacter(
        name=request.name, outfit=request.outfit, origin=origin, gear=gear, barter=barter
    )
    table.record(character, event)
    join_latest_scene(table, character)
    return character.id


def describe_character(table: Table, character: Character, request: DescribeCharacter) -> None:
    character.require_status()
    state = character.state
    event = DescribedCharacter(
        name=given(request.name, state.name),
        outfit=given(request.outfit, state.outfit),
        relations=given(request.relations, state.relations),
    )
    if event.apply(state) != state:
        table.record(character, event)


def known_stats(rules: Ruleset, typed: Mapping[str, int]) -> dict[str, int]:
    stats = {rules.stat(name).id: value for name, value in typed.items()}
    if len(stats) != len(typed):
        raise Refusal("wrong-stats", "A stat is given twice, under two spellings.")
    return stats


def _starting_stats(
    rules: Ruleset, class_: CharacterClass | None, typed: Mapping[str, int]
) -> dict[str, int]:
    stats = known_stats(rules, typed)
    if missing := [stat for stat in rules.stat_ids if stat not in stats]:
        raise Refusal("wrong-stats", f"`stats` also needs {', '.join(missing)}.")
    arrays = (class_ and class_.arrays) or rules.creation.arrays
    bounds = rules.creation.stat_range
    if arrays and not any(sorted(array) == sorted(stats.values()) for array in arrays):
        spelled = " or ".join(", ".join(f"{n:+}" for n in array) for array in arrays)
        raise Refusal("wrong-stats", f"Assign {spelled} to the stats, in any order.")
    if not arrays and not all(bounds.min <= value <= bounds.max for value in stats.values()):
        raise Refusal("wrong-stats", f"Each stat is from {bounds.min:+} to {bounds.max:+}.")
    return stats


def _starting_gear(
    table: Table, moves: Sequence[Move], picks: Sequence[GearPick]
) -> tuple[tuple[Gear, ...], int]:
    """The gear, and the barter left over."""
    rules = table.rules
    free, budget = rules.creation.gear, rules.creation.budget
    for start in (move.at_creation for move in moves if move.at_creation):
        free, budget = free + start.gear, budget if start.budget is None else start.budget
    gear = [gear_from(table, rules.items_by_id[item]) for item in free]
    spent, dearest = 0, rules.creation.max_price
    for pick in picks:
        item = find(pick.item, rules.items, "item")
        if dearest is not None and item.price > dearest:
            detail = f"{item.name} costs {item.price} barter; no starting item may top {dearest}."
            raise Refusal("item-too-expensive", detail)
        spent += item.price
        gear.append(gear_from(table, item, pick.tags))
    if budget is not None and spent > budget:
        raise Refusal("not-enough-barter", f"That gear costs {spent} barter; there is {budget}.")
    return tuple(gear), 0 if budget is None else budget - spent
