"""What a move's request may leave out but seldom should, as its effects show."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from domain.dice.grammar import Constant, nodes, read
from domain.kernel.lookup import normalise
from domain.rules import effects as do
from domain.rules.expressions import owners_in
from domain.rules.features import effects_in
from domain.rules.moves import Move
from domain.rules.older import as_expression
from domain.rules.passives import DamageBonus
from domain.rules.ruleset import Ruleset, once_per_ruleset
from domain.rules.terms import Conditional

OF_THE_TARGET = frozenset({"target", "pair", "reverse"})


class Expectations(NamedTuple):
    """Without a `target` some effect reaches nobody. Without a `weapon` the damage is unarmed.

    `attacks` is whether it hurts its target.
    """

    target: bool = False
    weapon: bool = False
    attacks: bool = False

    @classmethod
    def of(cls, effects: Iterable[do.Effect]) -> "Expectations":
        listed = list(effects)
        blows = [each for each in listed if isinstance(each, do.DealDamage)]
        # Rules that ask whether there is a target before doing something else allow for none.
        allows_for_none = any(_asks_of_target(each) and not _is_aimed(each) for each in listed)
        aimed = (each for each in listed if _is_aimed(each))
        needs_one = any(not (allows_for_none and _asks_of_target(each)) for each in aimed)
        attacks = any(each.against == "target" for each in blows) or any(
            isinstance(each, do.Harm) and each.to == "target" for each in listed
        )
        return cls(
            # Many a foe is never added as an NPC, so an attack on nobody is no oversight.
            target=needs_one and not attacks,
            weapon=any(each.amount is None for each in blows),
            attacks=attacks,
        )


class GameExpectations:
    """`weapon_signs` are the tags and item ids that show gear to be a weapon in this game."""

    def __init__(self, rules: Ruleset) -> None:
        moves = rules.moves_by_id
        self.of_move = {key: Expectations.of(_effects_of_a_play(m)) for key, m in moves.items()}
        self.weapon_signs = frozenset(map(normalise, _weapon_signs(rules)))


expectations_of = once_per_ruleset(GameExpectations)


def _weapon_signs(rules: Ruleset) -> Iterator[str]:
    """Tags that weapons have and armour lacks, and whatever a damage bonus asks of the weapon."""
    weapons = [each for each in rules.items if (each.harm, each.damage) != (None, None)]
    armour = [each for each in rules.items if each.armour is not None]
    yield from {t for each in weapons for t in each.tags} - {t for a in armour for t in a.tags}
    for passive in (each for feature in rules.features() for each in feature.passives):
        if (
            isinstance(passive, DamageBonus)
            and passive.when
            and "weapon" in owners_in(passive.when)
        ):
            constants = (each for each in nodes(read(passive.when)) if isinstance(each, Constant))
            yield from (each.value for each in constants if isinstance(each.value, str))


def _effects_of_a_play(move: Move) -> list[do.Effect]:
    """With those of the options that it offers whatever its target is.

    Options that only hold buys are left out, since spending hold is a request of its own.
    """
    effects = [*move.costs, *effects_in((*move.outcomes.values(), move.outcome), ())]
    offered: set[str] = set()
    for effect in effects:  # It grows, as an option may offer more.
        if isinstance(effect, do.Choose) and not _asks_of_target(effect):
            lists = {effect.list, *([effect.then.list] if effect.then else [])} - offered
            offered |= lists
            effects += effects_in((), (each for each in move.options if each.list in lists))
    return effects


def _is_aimed(effect: do.Effect) -> bool:
    if isinstance(effect, do.Change):
        return not OF_THE_TARGET.isdisjoint(owners_in(effect.path.partition("[")[0]))
    return isinstance(effect, do.SheetEffect) and effect.to == "target"


def _asks_of_target(effect: Conditional) -> bool:
    conditions = (as_expression(each) for each in (effect.when, effect.unless) if each)
    return any(not OF_THE_TARGET.isdisjoint(owners_in(each)) for each in conditions)
