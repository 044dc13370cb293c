"""What a move is made with, and how a ruleset's conditions and amounts read that."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from uuid import UUID

from domain.character import derived
from domain.character.plays import Inputs, Play
from domain.character.state import Character, CharacterState, Gear
from domain.dice.throws import Throw
from domain.kernel.actors import Party
from domain.kernel.codes import Code
from domain.kernel.lookup import find
from domain.kernel.refusals import UnmetRequirement
from domain.procedures.unit_of_work import CampaignUnitOfWork
from domain.rules.moves import PLAIN_ROLL, Move
from domain.rules.terms import Amount, Condition, Conditional, Fact, Requirement


@dataclass(slots=True)
class MoveContext:
    """`named`, `text` and `stat` come from the answer to a choice, where there is one."""

    work: CampaignUnitOfWork
    character: Character
    move: Move = PLAIN_ROLL
    play_id: UUID | None = None
    target: Party | None = None
    about: UUID | None = None
    weapon_id: UUID | None = None
    situations: tuple[str, ...] = ()
    inputs: Inputs = field(default_factory=dict)
    named: Party | None = None
    text: str | None = None
    stat: str | None = None
    entered_damage_dice: tuple[int, ...] | None = None
    earlier_damage_dice: Throw | None = None

    @classmethod
    def of(cls, work: CampaignUnitOfWork, play: Play) -> "MoveContext":
        return cls(
            work,
            work.character(play.character_id),
            move=work.rules.move(play.move),
            play_id=play.id,
            target=play.target,
            about=play.about,
            weapon_id=play.weapon,
            situations=play.situations,
            inputs=play.inputs,
            earlier_damage_dice=play.damage_dice,
        )

    @property
    def state(self) -> CharacterState:
        return self.character.state

    @property
    def play(self) -> Play | None:
        return self.work.plays.get(self.play_id) if self.play_id else None

    @property
    def weapon(self) -> Gear | None:
        return next((gear for gear in self.state.gear if gear.id == self.weapon_id), None)

    @property
    def target_character(self) -> UUID | None:
        return self.target.id if self.target and self.target.kind == "character" else None

    def allows(self, rule: Conditional) -> bool:
        return (rule.when is None or self.holds(rule.when)) and (
            rule.unless is None or not self.holds(rule.unless)
        )

    def require(self, requirements: Iterable[Requirement]) -> None:
        for requirement in requirements:
            if not self.allows(requirement):
                raise UnmetRequirement(requirement.code, requirement.why)

    def holds(self, condition: Condition) -> bool:
        state, play, meter = self.state, self.play, condition.meter
        return (
            (condition.that is None or _FACTS[condition.that](self))
            and condition.band in (None, play and play.band)
            and condition.situation in (None, *self.situations)
            and condition.chosen in (None, *(play.chosen if play else ()))
            and condition.wearing in (None, *(gear.item for gear in state.gear if gear.worn))
            and condition.marked in (None, *(marker.id for marker in state.markers))
            and (meter is None or self.meter_level(meter.id) >= meter.at_least)
        )

    def meter_level(self, meter: str) -> int:
        return derived.meter_level(
            self.state, find(meter, self.work.rules.meters, Code.UNKNOWN_METER)
        )

    def amount(self, amount: Amount) -> int:
        if isinstance(amount, int):
            return amount
        build, rules = self.state.build, self.work.rules
        given = self.inputs.get(amount.input or "", 0)
        on_sheet = {
            None: 0,
            "max-health": derived.max_health(build, rules),
            "base-health": derived.base_health(build, rules) or 0,
            "level": self.state.level,
        }
        total = (
            amount.base
            + build.stats.get(amount.stat or "", 0)
            + (given if isinstance(given, int) else len(given))
            + (self.meter_level(amount.meter) if amount.meter else 0)
            + on_sheet[amount.sheet]
        )
        return max(0, total // amount.per)


def _bond_with_target(context: MoveContext) -> bool:
    return any(bond.with_ == context.target_character for bond in context.state.bonds)


def _target_hurt(context: MoveContext) -> bool:
    """Of someone without a sheet, the table's word is taken."""
    if context.target_character is None:
        return True
    target = context.work.character(context.target_character).state
    return target.living and target.harm > 0


def _no_scenes(context: MoveContext) -> bool:
    """A table that tracks no scenes is never held back by where it is."""
    return not context.work.campaign.state.scenes


_FACTS: dict[Fact, Callable[[MoveContext], bool]] = {
    "target-is-character": lambda context: context.target_character is not None,
    "bond-with-target": _bond_with_target,
    "target-hurt": _target_hurt,
    "harm-to-roll": lambda context: context.state.harm_to_roll > 0,
    "xp-to-level": lambda context: (
        context.state.xp >= context.work.rules.level_cost(context.state.level)
    ),
    "weapon-has-uses": lambda context: bool(context.weapon and context.weapon.uses),
    "in-town": lambda context: context.state.where.town or _no_scenes(context),
    "downtime": lambda context: context.state.where.downtime or _no_scenes(context),
}
