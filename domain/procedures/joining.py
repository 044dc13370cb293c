"""Making a character, who joins the latest scene."""

from collections.abc import Mapping, Sequence
from typing import Annotated
from uuid import UUID

from msgspec import Meta, field

from domain.character.build import Origin
from domain.character.classes import class_named, starting_moves
from domain.character.creation import CreatedCharacter, Stats, known_stats
from domain.character.items import Setup, gear_built_by, gear_from
from domain.character.state import Character, Gear
from domain.kernel.codes import Code
from domain.kernel.lookup import find
from domain.kernel.refusals import Refusal, require_room
from domain.kernel.values import Count, Name, Names, Positive, Request, Text
from domain.procedures.scenes import join_latest_scene
from domain.procedures.unit_of_work import CampaignUnitOfWork
from domain.rules.moves import Move
from domain.rules.ruleset import CharacterClass, Ruleset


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


def create_character(work: CampaignUnitOfWork, request: CreateCharacter) -> UUID:
    rules = work.rules
    require_room(work.roster(), "characters in this campaign")
    class_ = class_named(rules, request.class_) if rules.classes or request.class_ else None
    stats = _starting_stats(rules, class_, request.stats)
    moves = starting_moves(rules, class_, request.moves)
    gear, barter = _starting_gear(work, moves, request.gear)
    if not rules.health.chosen and (request.max_health, request.base_health) != (None, None):
        raise Refusal(Code.HEALTH_IS_FIXED, f"{rules.name} sets health itself. Leave it out.")
    origin = Origin(
        class_=class_.id if class_ else None,
        stats=stats,
        moves=tuple(move.id for move in moves),
        max_health=request.max_health,
        base_health=request.base_health,
    )
    gear += gear_built_by(work, moves, request.setup)
    character = work.load(Character, work.chance.new_id())
    event = CreatedCharacter(
        name=request.name, outfit=request.outfit, origin=origin, gear=gear, barter=barter
    )
    work.record(character, event)
    join_latest_scene(work, character)
    return character.id


def _starting_stats(
    rules: Ruleset, class_: CharacterClass | None, typed: Mapping[str, int]
) -> dict[str, int]:
    stats = known_stats(rules, typed)
    if missing := [stat for stat in rules.stat_ids if stat not in stats]:
        raise Refusal(Code.WRONG_STATS, f"`stats` also needs {', '.join(missing)}.")
    arrays = (class_ and class_.arrays) or rules.creation.arrays
    bounds = rules.creation.stat_range
    if arrays and not any(sorted(array) == sorted(stats.values()) for array in arrays):
        spelled = " or ".join(", ".join(f"{n:+}" for n in array) for array in arrays)
        raise Refusal(Code.WRONG_STATS, f"Assign {spelled} to the stats, in any order.")
    if not arrays and not all(bounds.min <= value <= bounds.max for value in stats.values()):
        raise Refusal(Code.WRONG_STATS, f"Each stat is from {bounds.min:+} to {bounds.max:+}.")
    return stats


def _starting_gear(
    work: CampaignUnitOfWork, moves: Sequence[Move], picks: Sequence[GearPick]
) -> tuple[tuple[Gear, ...], int]:
    """The gear, and the barter left over."""
    rules = work.rules
    free, budget = rules.creation.gear, rules.creation.budget
    for start in (move.at_creation for move in moves if move.at_creation):
        free, budget = free + start.gear, budget if start.budget is None else start.budget
    gear = [gear_from(work, rules.items_by_id[item]) for item in free]
    spent, dearest = 0, rules.creation.max_price
    for pick in picks:
        item = find(pick.item, rules.items, Code.UNKNOWN_ITEM)
        if dearest is not None and item.price > dearest:
            detail = f"{item.name} costs {item.price} barter; no starting item may top {dearest}."
            raise Refusal(Code.ITEM_TOO_EXPENSIVE, detail)
        spent += item.price
        gear.append(gear_from(work, item, pick.tags))
    if budget is not None and spent > budget:
        raise Refusal(Code.NOT_ENOUGH_BARTER, f"That gear costs {spent} barter; there is {budget}.")
    return tuple(gear), 0 if budget is None else budget - spent
