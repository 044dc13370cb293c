"""Warnings about a move's request that is legal, but is probably not what was meant."""

from domain.character.state import Character, CharacterState, Gear
from domain.kernel.lookup import normalise
from domain.kernel.unit_of_work import CommandWarning, WarningCode
from domain.procedures.moves.context import MoveContext
from domain.rules.expectations import Expectations, expectations_of
from domain.rules.ruleset import Ruleset
from domain.world.npcs import Npc

_MOST_NAMED = 3


def warn_of_oversights(context: MoveContext, expected: Expectations) -> None:
    def warn(code: WarningCode, text: str) -> None:
        context.work.warn(CommandWarning(code=code, text=text))

    move, target, weapon = context.move.name, context.target, context.weapon
    if expected.target and target is None:
        warn("no-target", f"{move} has no target, so what it does to one reaches nobody.")
    if expected.attacks and target and not target.secret and _is_down(context):
        warn("target-down", f"{target.name} was already down.")
    if expected.weapon and weapon is None and (carried := weapons_of(context.state, context.rules)):
        names = list(dict.fromkeys(each.name for each in carried))[:_MOST_NAMED]
        who = context.state.name
        warn("no-weapon", f"{move} used no weapon, though {who} has {' and '.join(names)}.")


def weapons_of(state: CharacterState, rules: Ruleset) -> list[Gear]:
    """Those at hand: not put away, and not used up."""
    return [each for each in state.gear if each.worn and each.uses != 0 and _is_weapon(each, rules)]


def _is_weapon(gear: Gear, rules: Ruleset) -> bool:
    """Where a class deals the damage, a dagger has only its range to show that it is a weapon."""
    if (gear.harm, gear.damage) != (None, None) or gear.piercing or gear.ignores_armour:
        return True
    signs = map(normalise, (gear.item or "", *gear.tags))
    is_armour = gear.armour is not None or gear.armour_bonus
    return not is_armour and not expectations_of(rules).weapon_signs.isdisjoint(signs)


def _is_down(context: MoveContext) -> bool:
    """It relies on nothing, since a warning changes nothing."""
    assert context.target is not None
    if context.target.kind == "npc":
        return context.work.load(Npc, context.target.id).state.health == 0
    return context.work.load(Character, context.target.id).state.status == "dead"
