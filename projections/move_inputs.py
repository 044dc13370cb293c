"""The fields that a request for a move can fill in, for one character at one point."""

from collections.abc import Iterator
from typing import Literal

from domain.character import advancement, derived
from domain.kernel.values import Value
from domain.procedures.moves import rolling
from domain.procedures.moves.context import MoveContext
from domain.rules import effects as do
from domain.rules.passives import ExtraOption, OtherStat, RollBonus


class MoveInput(Value):
    """A field of the request. A dotted `name` is nested; `options` lists its legal values."""

    name: str
    type: Literal["option", "options", "character", "target", "play", "gear", "integer"]
    required: bool
    text: str = ""
    options: tuple[str, ...] = ()
    min: int | None = None
    max: int | None = None
    default: int | None = None


def inputs_of(context: MoveContext) -> Iterator[MoveInput]:
    move = context.move
    if move.procedure == "level-up":
        free = advancement.free_advancements(context.work.rules, context.state.build)
        yield MoveInput(name="advancement", type="option", required=True, options=free)
    if not move.playable:
        return
    if move.roll and len(offered := rolling.stats_offered(context, move.roll)) > 1:
        stats, needed = tuple(filter(None, offered)), rolling.needs_stat(move.roll)
        yield MoveInput(name="stat", type="option", required=needed, options=stats)
    if move.target == "other-character":
        yield MoveInput(name="target", type="character", required=True)
    elif move.target != "own-play":
        yield MoveInput(name="target", type="target", required=False)
    if move.adjusts_rolls:
        yield MoveInput(name="play", type="play", required=move.target == "own-play")
    if any(isinstance(effect, do.DealDamage) for effect in move.every_effect()):
        yield MoveInput(name="weapon", type="gear", required=False)
    if situations := _situations(context):
        yield MoveInput(name="situations", type="options", required=False, options=situations)
    yield from _declared_inputs(context)


def _declared_inputs(context: MoveContext) -> Iterator[MoveInput]:
    for rule in context.move.inputs:
        name = f"inputs.{rule.id}"
        if rule.type == "debilities":
            marked = tuple(debility.id for debility in context.state.debilities)
            yield MoveInput(
                name=name, type="options", required=False, text=rule.text, options=marked
            )
        else:
            yield MoveInput(
                name=name,
                type="integer",
                required=rule.default is None,
                text=rule.text,
                min=rule.min,
                max=rule.max,
                default=rule.default,
            )


def _situations(context: MoveContext) -> tuple[str, ...]:
    """Those that would make a difference to this move, for this character."""
    move, rules = context.move, context.work.rules
    every = [situation.id for situation in rules.situations]
    rules_of_move = (*move.requires, *move.options, *move.every_effect())
    named = {c.situation for rule in rules_of_move for c in (rule.when, rule.unless) if c}
    if move.roll:
        named.add(move.roll.skip.situation if move.roll.skip else None)
        named.update(modifier.situation for modifier in context.state.modifiers)
        for kind in (RollBonus, OtherStat, ExtraOption):
            named.update(
                p.situation for _, p in derived.passives(context.state, rules, kind, every)
            )
    return tuple(situation for situation in every if situation in named)
