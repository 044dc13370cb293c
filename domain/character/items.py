"""Making gear from the rules: a listed item, or a weapon built from a move's parts."""

from collections.abc import Iterable, Mapping
from typing import Annotated

from msgspec import Meta

from domain.character.state import Gear
from domain.dice.notation import parse
from domain.kernel.codes import Code
from domain.kernel.lookup import find, find_id
from domain.kernel.refusals import Refusal
from domain.kernel.unit_of_work import UnitOfWork
from domain.kernel.values import Name, Names
from domain.rules.items import Blueprint, Item, PartOption
from domain.rules.moves import Move
from domain.rules.ruleset import Ruleset

Picks = Annotated[dict[Name, Names | Name], Meta(max_length=50)]
Setup = Annotated[dict[Name, Picks], Meta(max_length=50)]


def gear_from(work: UnitOfWork[Ruleset], item: Item, tags: Iterable[str] = ()) -> Gear:
    offered = [*item.tags, *(tag for group in item.tag_choices for tag in group)]
    wanted = {find_id(tag, offered, Code.UNKNOWN_TAG) for tag in tags}
    picked = []
    for group in item.tag_choices:
        picks = [tag for tag in group if tag in wanted]
        if len(picks) > 1:
            raise Refusal(Code.ONE_TAG_ONLY, f"{item.name} is {' or '.join(group)}: pick one.")
        picked += picks or [group[0]]
    return Gear(
        id=work.chance.new_id(),
        item=item.id,
        name=item.name,
        harm=item.harm,
        damage=item.damage and parse(item.damage).spelled,
        piercing=item.piercing,
        ignores_armour=item.ignores_armour,
        armour=item.armour,
        armour_bonus=item.armour_bonus,
        uses=item.uses,
        uses_each=item.uses,
        weight=item.weight,
        tags=(*item.tags, *picked),
    )


def gear_built_by(
    work: UnitOfWork[Ruleset], moves: Iterable[Move], setup: Setup, *, may_default: bool = False
) -> tuple[Gear, ...]:
    """The weapons that come with these moves. `may_default` takes the first of every part."""
    blueprints = {move.id: move.builds for move in moves if move.builds}
    picks = {find_id(move, blueprints, Code.UNKNOWN_SETUP): each for move, each in setup.items()}
    return tuple(
        _build(work, move, blueprint, picks.get(move), may_default)
        for move, blueprint in blueprints.items()
    )


def _build(
    work: UnitOfWork[Ruleset],
    move: str,
    blueprint: Blueprint,
    picks: Picks | None,
    may_default: bool,
) -> Gear:
    if picks is None and not may_default:
        parts = ", ".join(part.id for part in blueprint.parts)
        raise Refusal(Code.SETUP_REQUIRED, f"`setup.{move}` must give the weapon's {parts}.")
    if picks is None:
        options = [option for part in blueprint.parts for option in part.options[: part.count]]
    else:
        options = _picked_options(blueprint, picks)
    return Gear(
        id=work.chance.new_id(),
        name=blueprint.name,
        harm=blueprint.harm + sum(option.harm for option in options),
        ignores_armour=any(option.ignores_armour for option in options),
        tags=tuple(tag for option in options for tag in (option.id, *option.tags)),
    )


def _picked_options(blueprint: Blueprint, picks: Mapping[str, Names | str]) -> list[PartOption]:
    by_part: dict[str, list[PartOption]] = {part.id: [] for part in blueprint.parts}
    for typed, names in picks.items():
        part = find(typed, blueprint.parts, Code.UNKNOWN_PART)
        listed = [names] if isinstance(names, str) else names
        found = (find(name, part.options, Code.UNKNOWN_OPTION) for name in listed)
        by_part[part.id] = list({option.id: option for option in found}.values())
    options = [option for picked in by_part.values() for option in picked]
    for part in blueprint.parts:
        needed = part.count + sum(option.widens == part.id for option in options)
        if len(by_part[part.id]) != needed and (by_part[part.id] or not part.optional):
            offered = ", ".join(option.id for option in part.options)
            raise Refusal(Code.WRONG_SETUP, f"`{part.id}` takes {needed} of: {offered}.")
    return options
