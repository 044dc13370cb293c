"""Making a character, who joins the latest scene."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Any
from uuid import UUID

from msgspec import Meta, field
from msgspec.structs import replace

from domain.character import derived
from domain.character.build import Origin
from domain.character.classes import class_named, moves_so_far, starting_moves
from domain.character.creation import CreatedCharacter, Stats, known_stats
from domain.character.items import Setup, gear_built_by, gear_from
from domain.character.state import Character, Gear
from domain.kernel.aggregate import Snapshot
from domain.kernel.codes import Code
from domain.kernel.lookup import find
from domain.kernel.refusals import Forbidden, Refusal, require_room
from domain.kernel.values import Count, Name, Names, Positive, Request, Text
from domain.procedures.moves.context import MoveContext
from domain.procedures.picks import resolve_picks
from domain.procedures.scenes import join_latest_scene
from domain.procedures.unit_of_work import CampaignUnitOfWork
from domain.rules.attribute_values import checked_values, starting_values
from domain.rules.attributes import Attribute, Attributes, GivenAttributes, Plain
from domain.rules.moves import Move
from domain.rules.picks import GivenPicks, SheetPick
from domain.rules.ruleset import CharacterClass, Ruleset


class GearPick(Request):
    item: Name
    tags: Names = ()
    quantity: Positive = 1
    description: Text = ""


class CreateCharacter(Request):
    name: Name
    class_: Name | None = None
    stats: Stats = field(default_factory=dict)
    attributes: GivenAttributes = field(default_factory=dict)
    picks: GivenPicks = field(default_factory=dict)
    moves: Names = ()
    gear: Annotated[tuple[GearPick, ...], Meta(max_length=100)] = ()
    setup: Setup = field(default_factory=dict)
    outfit: Text = ""
    description: Text = ""
    pronouns: Name | None = None
    max_health: Positive | None = None
    base_health: Count | None = None


def create_character(work: CampaignUnitOfWork, request: CreateCharacter) -> UUID:
    rules = work.rules
    require_room(work.roster(), "characters in this campaign")
    class_ = class_named(rules, request.class_) if rules.classes or request.class_ else None
    stats = _starting_stats(rules, class_, request.stats)
    moves = starting_moves(rules, class_, request.moves)
    gear, barter = _starting_gear(work, class_, moves, request.gear)
    chosen = rules.health_rule and rules.health_rule.chosen
    if not chosen and (request.max_health, request.base_health) != (None, None):
        raise Refusal(Code.HEALTH_IS_FIXED, f"{rules.name} sets health itself. Leave it out.")
    origin = Origin(
        class_=class_.id if class_ else None,
        stats=stats,
        moves=tuple(move.id for move in moves),
        max_health=request.max_health,
        base_health=request.base_health,
    )
    gear += gear_built_by(work, moves, request.setup)
    event = CreatedCharacter(
        name=request.name,
        outfit=request.outfit,
        description=request.description,
        pronouns=request.pronouns,
        origin=origin,
        gear=gear,
        barter=barter,
    )
    event = replace(event, attributes=_starting_attributes(work, class_, event, request.attributes))
    character = work.load(Character, work.chance.new_id())
    asked = _picks_of(class_, moves)
    picked = resolve_picks(_as_if_created(work, character.id, event), asked, request.picks)
    more_moves = tuple(move.id for move in picked.moves)
    more_gear = (
        *gear_built_by(work, picked.moves, {}, may_default=True),
        *(gear_from(work, item) for item in picked.items),
    )
    require_room((*gear, *more_gear)[1:], "pieces of gear")
    work.record(
        character,
        replace(
            event, origin=replace(origin, moves=origin.moves + more_moves), gear=gear + more_gear
        ),
    )
    picked.apply(MoveContext(work, character, trigger_name=class_.name if class_ else rules.name))
    join_latest_scene(work, character)
    return character.id


def creation_picks(
    work: CampaignUnitOfWork, class_id: str | None, move_ids: Names, values: Mapping[str, Names]
) -> tuple[MoveContext, tuple[SheetPick, ...]]:
    """What a character who is only half made would pick, and the context to judge that in.

    `values` are stats and attributes as typed. One that is missing, or does not fit, is blank.
    """
    rules = work.rules
    class_ = class_named(rules, class_id) if class_id else None
    moves = moves_so_far(rules, class_, move_ids)
    origin = Origin(
        class_=class_.id if class_ else None,
        stats={stat: _number(values.get(stat, ())) or 0 for stat in rules.stat_ids},
        moves=tuple(move.id for move in moves),
        max_health=None,
        base_health=None,
    )
    known = rules.attributes_of["character"]
    attributes: Attributes = {
        key: _typed(known[key], each) for key, each in values.items() if key in known
    }
    gear, barter = _starting_gear(work, class_, moves, ())
    event = CreatedCharacter(
        name="", outfit="", origin=origin, gear=gear, barter=barter, attributes=attributes
    )
    return _as_if_created(work, work.chance.new_id(), event), _picks_of(class_, moves)


def _number(typed: Names) -> int | None:
    return int(typed[0]) if typed and re.fullmatch(r"[-+]?[0-9]{1,5}", typed[0]) else None


def _typed(attribute: Attribute, typed: Names) -> Plain:
    match attribute.type:
        case "number":
            return _number(typed)
        case "flag":
            return typed == ("true",)
    return typed if attribute.type == "set" else typed[0]


def _picks_of(class_: CharacterClass | None, moves: Iterable[Move]) -> tuple[SheetPick, ...]:
    return (*(class_.picks if class_ else ()), *(pick for move in moves for pick in move.picks))


def _as_if_created(
    work: CampaignUnitOfWork, character_id: UUID, event: CreatedCharacter
) -> MoveContext:
    """For judging picks, which must be known before the event is recorded."""
    snapshot = Snapshot(id=character_id, kind="character", state=event.first_state())
    return MoveContext(work, Character.load(snapshot, work.now))


def _starting_attributes(
    work: CampaignUnitOfWork,
    class_: CharacterClass | None,
    event: CreatedCharacter,
    typed: GivenAttributes,
) -> Attributes:
    rules, state = work.rules, event.first_state()
    known = derived.attributes_on(state, rules, "character")
    given, assigned = checked_values(known, typed), rules.creation.assigns
    for key in given:
        if known[key].edited_by == "gm" and key not in assigned and not work.actor.is_gm:
            raise Forbidden(f"Only a GM may set {known[key].name}.")
    if missing := [key for key in assigned if key not in given]:
        raise Refusal(Code.WRONG_STATS, f"`attributes` also needs {', '.join(missing)}.")
    if assigned:
        _require_array(rules, class_, [given[key] for key in assigned], ", ".join(assigned), "")
    return starting_values(
        known, given, derived.SheetScope(replace(state, attributes=given), rules)
    )


def _require_array(
    rules: Ruleset, class_: CharacterClass | None, values: Iterable[Any], to: str, sign: str
) -> bool:
    """False if the game has no arrays."""
    arrays, given = (class_ and class_.arrays) or rules.creation.arrays, sorted(values)
    if arrays and not any(sorted(array) == given for array in arrays):
        spelled = " or ".join(", ".join(f"{n:{sign}}" for n in array) for array in arrays)
        raise Refusal(Code.WRONG_STATS, f"Assign {spelled} to {to}, in any order.")
    return bool(arrays)


def _starting_stats(
    rules: Ruleset, class_: CharacterClass | None, typed: Mapping[str, int]
) -> dict[str, int]:
    stats = known_stats(rules, typed)
    if missing := [stat.id for stat in rules.stats if stat.id not in stats and not stat.derived]:
        raise Refusal(Code.WRONG_STATS, f"`stats` also needs {', '.join(missing)}.")
    if rules.creation.assigns or not _require_array(
        rules, class_, stats.values(), "the stats", "+"
    ):
        bounds = rules.creation.stat_range
        if not all(bounds.min <= value <= bounds.max for value in stats.values()):
            raise Refusal(Code.WRONG_STATS, f"Each stat is from {bounds.min:+} to {bounds.max:+}.")
    return stats


def _starting_gear(
    work: CampaignUnitOfWork,
    class_: CharacterClass | None,
    moves: Sequence[Move],
    picks: Sequence[GearPick],
) -> tuple[tuple[Gear, ...], int]:
    """The gear, and the barter left over."""
    rules = work.rules
    free, budget = rules.creation.gear + (class_.gear if class_ else ()), rules.creation.budget
    for start in (move.at_creation for move in moves if move.at_creation):
        free, budget = free + start.gear, budget if start.budget is None else start.budget
    gear = [gear_from(work, rules.items_by_id[item]) for item in free]
    spent, dearest = 0, rules.creation.max_price
    for pick in picks:
        item = find(pick.item, rules.items, Code.UNKNOWN_ITEM)
        if dearest is not None and item.price > dearest:
            price = f"{item.price} {rules.terms.barter}"
            detail = f"{item.name} costs {price}; no starting item may top {dearest}."
            raise Refusal(Code.ITEM_TOO_EXPENSIVE, detail)
        spent += item.price * pick.quantity
        piece = gear_from(work, item, pick.tags)
        gear.append(replace(piece, quantity=pick.quantity, description=pick.description))
    if budget is not None and spent > budget:
        raise Refusal(
            Code.NOT_ENOUGH_BARTER,
            f"That gear costs {spent} {rules.terms.barter}; there is {budget}.",
        )
    return tuple(gear), 0 if budget is None else budget - spent
