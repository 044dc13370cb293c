"""What a move or a trigger is made with, which is what a ruleset's expressions read."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, TypeVar
from uuid import UUID

from domain.campaign.attributes import CampaignScope
from domain.character import derived
from domain.character.play_events import RolledForEffect
from domain.character.plays import Inputs, Play
from domain.character.state import Character, CharacterState, Gear
from domain.dice import throws
from domain.dice.grammar import Pool
from domain.dice.notation import is_roll, parse
from domain.dice.throws import FreeRoll, Throw
from domain.kernel.actors import Party
from domain.kernel.lookup import normalise
from domain.kernel.refusals import Missing, UnmetRequirement
from domain.kernel.values import MAX_NUMBER, within
from domain.procedures.unit_of_work import CampaignUnitOfWork
from domain.rules import expressions
from domain.rules.attribute_values import LARGEST
from domain.rules.expressions import Reference, Written, evaluate, holds
from domain.rules.features import Feature, MoveAmendment
from domain.rules.fields import BLANK_OF, fields_of
from domain.rules.moves import PLAIN_ROLL, Move
from domain.rules.passives import BasePassive
from domain.rules.ruleset import Ruleset
from domain.rules.terms import Conditional, Requirement
from domain.world.clocks import Clock
from domain.world.npcs import Npc, NpcScope

P = TypeVar("P", bound=BasePassive)

OPTION = Reference("play", "option")
LEVEL = Reference("self", "level")


@dataclass(slots=True)
class MoveContext:
    """`move` is as the character's features amend it.

    `named`, `text` and `stat` come from the answer to a choice, where there is one. `bound` holds
    names that mean something only here, such as `option` or a trigger's `change.by`.
    """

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
    trigger_name: str | None = None
    bound: Mapping[Reference, Any] = field(default_factory=dict)
    amendments: tuple[MoveAmendment, ...] = field(default=(), init=False)

    def __post_init__(self) -> None:
        self.amend(self.move)

    def amend(self, move: Move) -> None:
        """Take this move, with the amendments that the character's features make to it now."""
        self.move, self.amendments, names = move, (), move.known_as
        if not self.rules.options_added_to.keys().isdisjoint(names):
            offered = (each for feature in self.features for each in feature.amend)
            self.amendments = tuple(
                each for each in offered if each.move in names and holds(each.when, self)
            )
            for each in self.amendments:
                self.move = self.move.amended(each)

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
    def rules(self) -> Ruleset:
        return self.work.rules

    @property
    def state(self) -> CharacterState:
        return self.character.state

    @property
    def cause(self) -> str:
        """What the log gives as the reason for an effect."""
        return self.trigger_name or self.move.name

    @property
    def play(self) -> Play | None:
        return self.work.plays.get(self.play_id) if self.play_id else None

    @property
    def weapon(self) -> Gear | None:
        return next((gear for gear in self.state.gear if gear.id == self.weapon_id), None)

    @property
    def target_character(self) -> UUID | None:
        return self.target.id if self.target and self.target.kind == "character" else None

    @property
    def features(self) -> tuple[Feature, ...]:
        return derived.features(self.state, self.rules)

    def passives(self, kind: type[P]) -> Iterator[tuple[str, P]]:
        return derived.passives(self.features, kind, self)

    def allows(self, rule: Conditional) -> bool:
        return expressions.allows(rule, self)

    def require(self, requirements: Iterable[Requirement]) -> None:
        for requirement in requirements:
            if not self.allows(requirement):
                raise UnmetRequirement(requirement.code, requirement.why)

    def number(self, written: Written) -> int:
        return within(evaluate(written, self), -MAX_NUMBER, MAX_NUMBER)

    def amount(self, written: Written) -> int:
        return within(evaluate(written, self), 0, LARGEST)

    @contextmanager
    def binding(self, names: Mapping[Reference, Any]) -> Iterator[dict[Reference, Any]]:
        outer = self.bound
        self.bound = inner = {**outer, **names}
        try:
            yield inner
        finally:
            self.bound = outer

    def those_where(self, options: Iterable[str], condition: str | None) -> list[str]:
        """The options of which the condition holds, with each in turn as `option`."""
        found = []
        with self.binding({}) as bound:
            for each in options:
                bound[OPTION] = each
                if holds(condition, self):
                    found.append(each)
        return found

    def clock(self, input_id: str) -> Clock | None:
        """None once it has been put away."""
        given = self.inputs.get(input_id)
        try:
            clock = self.work.load(Clock, UUID(given[0])) if isinstance(given, tuple) else None
        except (ValueError, IndexError, Missing):
            return None  # The input was of another type under the rules that the move was made by.
        return clock if clock and clock.state_or_none else None

    def read(self, reference: Reference) -> Any:
        """A field that is not there reads as blank: 0, false, no text or an empty list."""
        if reference in self.bound:
            return self.bound[reference]
        known = fields_of(self.rules).by_owner.get(reference.owner)
        if known is None:
            return _READERS[reference.owner](self, reference.key)
        if (about := known.get(reference.key)) is None:
            return 0  # `stats[...]` of nothing.
        value = _READERS[reference.owner](self, reference.key)
        if value is None:
            return BLANK_OF[about.type]
        if about.rolls and isinstance(value, str) and is_roll(value):
            dice = parse(value)
            return dice.constant + sum(self.throw(pool) for pool in dice.pools)
        # An NPC and a character may each have a field of this name, of different types.
        return value if isinstance(value, type(BLANK_OF[about.type])) else BLANK_OF[about.type]

    def throw(self, pool: Pool) -> int:
        """Dice from an outcome that was taken back are used again, so amending rerolls nothing."""
        spelled = f"{pool.count}d{pool.sides}"
        spelled += f"k{pool.end[0]}{pool.keep}" if pool.keep < pool.count else ""
        spare = self.play.spare_rolls if self.play else ()
        roll = next((each for each in spare if each.roll == spelled), None)
        if roll is None:
            throw = self.work.throw_for_effect(pool)
            kept = throws.keep([pool], throw.faces)
            roll = FreeRoll(
                roll=spelled,
                dice=kept.dice,
                dropped=kept.dropped,
                source=throw.source,
                modifier=0,
                total=sum(kept.dice),
            )
        self.work.record(self.character, RolledForEffect(cause=self.cause, roll=roll))
        return pool.sign * roll.total


def _of_other(context: MoveContext, party: Party | None, key: str) -> Any:
    work, fields = context.work, fields_of(context.rules)
    if party is None or key in ("is-character", "is-npc"):
        return party and key == f"is-{party.kind}"
    if party.kind == "character":
        state = work.character(party.id, or_removed=True).state
        return derived.read(state, work.rules, key) if key in fields.character else None
    npc = work.load(Npc, party.id)
    if npc.state_or_none is None:
        return None
    work.rely_on(npc.id, npc.tip)
    if key == "alive":
        return npc.state.health != 0
    return NpcScope(npc.state, work.rules).own(key) if key in fields.npc else None


def _of_pair(context: MoveContext, key: str, *, reverse: bool) -> Any:
    other = context.target or context.named
    if other is None or (reverse and other.kind == "npc"):
        return None
    state = context.work.character(other.id, or_removed=True).state if reverse else context.state
    towards = context.character.id if reverse else other.id
    if key == "bonds":
        return derived.bonds_with(state, towards)
    rule = context.rules.attributes_of["pair"][key.removeprefix("attributes.")]
    return derived.towards(state, context.rules, rule, towards)


def _of_input(context: MoveContext, key: str) -> Any:
    rule = next(each for each in context.move.inputs if each.id == key)
    given = context.inputs.get(key)
    if rule.type == "clock":
        clock = context.clock(key)
        if clock:
            context.work.rely_on(clock.id, clock.tip)
        return clock.state.filled if clock else 0
    if rule.type == "integer":
        return given if isinstance(given, int) else 0
    ids = given if isinstance(given, tuple) else ()
    return next(iter(ids), "") if rule.type == "one-of" else ids


def _of_weapon(context: MoveContext, key: str) -> Any:
    value = getattr(context.weapon, key, None)
    return tuple(map(normalise, value)) if isinstance(value, tuple) else value


def _of_roll(context: MoveContext, key: str) -> Any:
    """A move that rolls nothing reads the roll that it is changing."""
    play = context.play
    if context.about and not context.move.roll:
        play = context.work.plays.get(context.about)
    if key in ("total", "natural"):
        roll = play.roll if play else None
        return 0 if roll is None else roll.total if key == "total" else sum(roll.dice)
    if key == "move" and play is None:
        return context.move.id
    return getattr(play, key, None) or ""


def _of_scene(context: MoveContext, key: str) -> bool:
    """A table that tracks no scenes is never held back by where it is."""
    return getattr(context.state.where, key) or not context.work.campaign.state.scenes


def _of_play(context: MoveContext, key: str) -> Any:
    if key == "chosen":
        return context.play.chosen if context.play else ()
    return context.situations if key == "situations" else ""


_READERS: dict[str, Callable[[MoveContext, str], Any]] = {
    "self": lambda context, key: derived.read(context.state, context.rules, key),
    "target": lambda context, key: _of_other(context, context.target, key),
    "named": lambda context, key: _of_other(context, context.named, key),
    "pair": lambda context, key: _of_pair(context, key, reverse=False),
    "reverse": lambda context, key: _of_pair(context, key, reverse=True),
    "campaign": lambda context, key: CampaignScope.of(context.work).own(key),
    "game": lambda context, key: fields_of(context.rules).game[key].ids,
    "answer": lambda context, key: context.stat if key == "stat" else context.text or context.cause,
    "input": _of_input,
    "weapon": _of_weapon,
    "roll": _of_roll,
    "scene": _of_scene,
    "play": _of_play,
}
