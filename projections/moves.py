"""What a character can do now: enough to draw every move button without knowing the game."""

from collections.abc import Iterator
from typing import Literal
from uuid import UUID

from domain.character import derived
from domain.character.carried import require_mode_allowed
from domain.character.plays import OfferedOption
from domain.dice.throws import sides_of
from domain.kernel.values import Mode, Value
from domain.procedures.moves import rolling
from domain.procedures.moves.arguments import party_for, usual_inputs
from domain.procedures.moves.choices import options_in
from domain.procedures.moves.context import MoveContext
from domain.rules.effects import MAIN_LIST
from domain.rules.moves import RollRule
from domain.rules.rolls import Term, odds, shape_of
from domain.rules.terms import BandId
from projections.availability import NewWork, why_not
from projections.move_inputs import MoveInput, inputs_of


class Supposing(Value):
    """What the request for a move would say."""

    target: UUID | None
    stat: str | None
    situations: tuple[str, ...]
    modifier: int
    mode: Mode | None


class Chances(Value):
    """`dice` has the sides of each die to enter, in order, if they are rolled at the table."""

    stat: str | None
    modifiers: tuple[Term, ...]
    mode: Mode | None
    odds: dict[BandId, float]
    dice: tuple[int, ...]


class MoveView(Value):
    """`modifiers`, `mode` and `odds` are for `stat`: the move's own, the one supposed, or else
    the character's best. `by_stat` has them for every stat that the move may be rolled with.
    `hold_options` are what the character's hold for it can buy now.

    `available` is whether the character can make it now, and `allowed` whether the caller may
    send it for them.
    """

    id: str
    name: str
    kind: Literal["basic", "special", "class"]
    text: str
    available: bool
    allowed: bool
    why_not: str | None
    why_not_code: str | None
    href: str | None
    inputs: tuple[MoveInput, ...]
    stat: str | None
    modifiers: tuple[Term, ...]
    mode: Mode | None
    odds: dict[BandId, float] | None
    by_stat: tuple[Chances, ...]
    manual: str | None
    hold_options: tuple[OfferedOption, ...]


def view_moves(
    new_work: NewWork,
    character_id: UUID,
    campaign_href: str,
    supposing: Supposing,
) -> Iterator[MoveView]:
    """Each move is tried in a unit of work of its own."""
    first = new_work()
    rules, state = first.rules, first.character(character_id).state
    require_mode_allowed(rules, supposing.mode)
    situations = rules.known_situations(supposing.situations)
    target = party_for(first, supposing.target)
    stat = rules.stat(supposing.stat).id if supposing.stat else None
    on_sheet = derived.moves(state, rules)
    for move in rules.moves_by_id.values():
        if move.kind != "class" or move.id in on_sheet:
            work = new_work()
            character = work.character(character_id)
            context = MoveContext(work, character, move, target=target, situations=situations)
            context.inputs = usual_inputs(context)
            yield _view(context, _href(context, campaign_href), stat, supposing, new_work)


def _view(
    context: MoveContext,
    href: str | None,
    stat: str | None,
    supposing: Supposing,
    new_work: NewWork,
) -> MoveView:
    move, rule = context.move, context.move.roll
    skipped = (
        rule is not None and rule.skip is not None and rule.skip.situation in context.situations
    )
    chances = _chances(context, rule, supposing) if rule and not skipped else []
    shown = next((each for each in chances if stat and each.stat == stat), None)
    if shown is None and rule and chances:
        best = max(chances, key=lambda each: sum(term.value for term in each.modifiers))
        shown = best if rolling.needs_stat(rule) else chances[0]
    inputs = tuple(inputs_of(context, shown.stat if shown else None))
    held = context.state.held_for(move.id)
    hold_options = tuple(options_in(context, MAIN_LIST)) if held else ()
    refusal = why_not(context, new_work)
    return MoveView(
        id=move.id,
        name=move.name,
        kind=move.kind,
        text=move.text,
        available=refusal is None,
        allowed=_is_allowed(context),
        why_not=refusal.detail if refusal else None,
        why_not_code=refusal.slug if refusal else None,
        href=href,
        inputs=inputs,
        stat=shown.stat if shown else None,
        modifiers=shown.modifiers if shown else (),
        mode=shown.mode if shown else None,
        odds=shown.odds if shown else None,
        by_stat=tuple(chances),
        manual=move.manual,
        hold_options=hold_options,
    )


def _is_allowed(context: MoveContext) -> bool:
    actor = context.work.actor
    is_for_gms = context.move.procedure == "end-of-session"
    return actor.is_gm if is_for_gms else actor.plays(context.character.id)


def _chances(context: MoveContext, rule: RollRule, supposing: Supposing) -> list[Chances]:
    shape = shape_of(context.rules, context.move)
    chances = []
    for stat in rolling.stats_offered(context, rule):
        plan = rolling.plan_roll(context, rule, stat, supposing.modifier, supposing.mode)
        likely = odds(shape, plan.mode, plan.modifiers)
        dice = tuple(sides_of(shape.all_pools(plan.mode)))
        chances.append(
            Chances(stat=stat, modifiers=plan.modifiers, mode=plan.mode, odds=likely, dice=dice)
        )
    return chances


def _href(context: MoveContext, campaign_href: str) -> str | None:
    move, session = context.move, context.work.campaign.state.open_session
    character_href = f"{campaign_href}/characters/{context.character.id}"
    if move.procedure == "end-of-session":
        return f"{campaign_href}/sessions/{session.number}/end" if session else None
    if move.procedure:
        return f"{character_href}/{move.procedure}"
    return f"{character_href}/moves/{move.id}" if move.playable else None
