"""The fields that a request for a move can fill in, for one character at one point."""

from collections import deque
from collections.abc import Iterable, Iterator
from typing import Literal

from msgspec.structs import replace

from domain.character import advancement
from domain.kernel.values import Value
from domain.procedures.levels import at_next_level, moves_on_offer
from domain.procedures.moves import rolling
from domain.procedures.moves.arguments import ids_offered, is_required, usual_value
from domain.procedures.moves.context import MoveContext
from domain.procedures.moves.oversights import weapons_of
from domain.procedures.picks import options_of, picks_due
from domain.rules import effects as do
from domain.rules.expectations import expectations_of
from domain.rules.expressions import situations_in
from domain.rules.passives import DamageBonus, RollBonus
from domain.rules.picks import SheetPick


class MoveInput(Value):
    """A field of the request. A dotted `name` is nested; `options` lists its legal values.

    With `only_with`, it is asked only where that advancement, move or pick is also in the request.
    One that is `expected` may be left out, but the receipt then has a warning. `default` is what a
    number left out is taken to be. `suggested` is the evident value for any other input, to fill
    a form with: the server never assumes it.
    """

    name: str
    type: Literal["option", "options", "character", "target", "play", "gear", "integer", "clock"]
    required: bool
    text: str = ""
    options: tuple[str, ...] = ()
    min: int | None = None
    max: int | None = None
    default: int | None = None
    only_with: str | None = None
    expected: bool = False
    suggested: str | None = None


def inputs_of(context: MoveContext, best_stat: str | None) -> Iterator[MoveInput]:
    move = context.move
    if move.procedure == "level-up":
        yield from _level_up_inputs(context)
    if not move.playable:
        return
    if move.roll and len(offered := rolling.stats_offered(context, move.roll)) > 1:
        stats, needed = tuple(filter(None, offered)), rolling.needs_stat(move.roll)
        yield MoveInput(
            name="stat",
            type="option",
            required=needed,
            options=stats,
            suggested=best_stat if needed else None,
        )
    expected = expectations_of(context.rules).of_move[move.id]
    if move.target == "other-character":
        others = (e for e in context.work.roster() if e is not context.character and e.state.living)
        only = _only(str(each.id) for each in others)
        yield MoveInput(name="target", type="character", required=True, suggested=only)
    elif move.target != "own-play":
        yield MoveInput(name="target", type="target", required=False, expected=expected.target)
    if move.adjusts_rolls:
        yield MoveInput(name="play", type="play", required=move.target == "own-play")
    if any(isinstance(effect, do.DealDamage) for effect in move.every_effect()):
        # Of two alike, either will do. Between a bow and an axe, only the story can choose.
        weapons = {w.name: str(w.id) for w in reversed(weapons_of(context.state, context.rules))}
        yield MoveInput(
            name="weapon",
            type="gear",
            required=False,
            expected=expected.weapon and bool(weapons),
            suggested=_only(weapons.values()),
        )
    if situations := _situations(context):
        yield MoveInput(name="situations", type="options", required=False, options=situations)
    yield from _declared_inputs(context)


def _only(values: Iterable[str]) -> str | None:
    listed = list(values)
    return listed[0] if len(listed) == 1 else None


def _declared_inputs(context: MoveContext) -> Iterator[MoveInput]:
    for rule in context.move.inputs:
        asked = MoveInput(
            name=f"inputs.{rule.id}", type="options", required=is_required(rule), text=rule.text
        )
        if rule.type == "integer":
            yield replace(
                asked,
                type="integer",
                min=rule.min,
                max=rule.max,
                default=usual_value(context, rule),
            )
        elif rule.type == "clock":
            yield replace(asked, type="clock")
        elif rule.type == "debilities":
            yield replace(asked, options=tuple(each.id for each in context.state.debilities))
        elif rule.type == "one-of":
            options = ids_offered(context, rule)
            yield replace(asked, type="option", options=options, suggested=_only(options))
        else:
            yield replace(asked, options=ids_offered(context, rule), min=rule.min, max=rule.max)


def _level_up_inputs(context: MoveContext) -> Iterator[MoveInput]:
    """Beyond `advancement`, only for games whose expressions decide what is on offer."""
    rules, context = context.rules, at_next_level(context.work, context.character)
    free = advancement.free_advancements(rules, context.state.build)
    offered = [
        each
        for each in rules.advancements
        if each.id in free and all(map(context.allows, each.requires))
    ]
    yield MoveInput(
        name="advancement", type="option", required=True, options=tuple(each.id for each in offered)
    )
    gated = any(move.replace or move.picks or move.requirements_to("take") for move in rules.moves)
    asked = [(rule.id, pick) for rule in offered for pick in rule.picks]
    for rule in offered if gated else ():
        if moves := moves_on_offer(context, rule):
            ids = tuple(move.id for move in moves)
            yield MoveInput(
                name="move",
                type="option",
                required=rule.gives != "move-or-note",
                options=ids,
                only_with=rule.id,
            )
            asked += ((move.id, pick) for move in moves for pick in move.picks)
    yield from _pick_inputs(context, asked)


def _pick_inputs(context: MoveContext, asked: list[tuple[str, SheetPick]]) -> Iterator[MoveInput]:
    """A move that can be picked may have picks of its own."""
    waiting, seen = deque(asked), {(cause, pick.id) for cause, pick in asked}
    while waiting:
        cause, pick = waiting.popleft()
        options = tuple(options_of(context, pick)) if context.amount(pick.count) else ()
        if most := picks_due(context, pick, len(options)):
            yield MoveInput(
                name=f"picks.{pick.id}",
                type="options",
                required=not pick.up_to,
                text=pick.text,
                options=options,
                min=0 if pick.up_to else most,
                max=most,
                only_with=cause,
            )
        for move in filter(None, map(context.rules.moves_by_id.get, options if most else ())):
            waiting += ((move.id, more) for more in move.picks if (move.id, more.id) not in seen)
            seen.update((move.id, more.id) for more in move.picks)


def _situations(context: MoveContext) -> tuple[str, ...]:
    """Those that would make a difference to this move, for this character."""
    move, features = context.move, context.features
    rules_of_move = (*move.requires, *move.options, *move.every_effect())
    conditions = [each for rule in rules_of_move for each in (rule.when, rule.unless)]
    conditions += (a.when for feature in features for a in feature.amend if a.move in move.known_as)
    passives = [passive for feature in features for passive in feature.passives]
    named: set[str | None] = set()
    if any(isinstance(effect, do.DealDamage) for effect in move.every_effect()):
        conditions += (
            p.when
            for p in passives
            if isinstance(p, DamageBonus) and p.move in (None, *move.known_as)
        )
    if move.roll:
        named.add(move.roll.skip.situation if move.roll.skip else None)
        named.update(modifier.situation for modifier in context.state.modifiers)
        conditions += (
            p.when
            for p in passives
            if isinstance(p, RollBonus) and p.move in (None, *move.known_as)
        )
        named.update(situations_in(move.roll.add))
    named.update(*map(situations_in, conditions))
    return tuple(each.id for each in context.rules.situations if each.id in named)
