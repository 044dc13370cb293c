"""What a character can do now: enough to draw every move button without knowing the game."""

from collections.abc import Callable, Iterator
from typing import Literal
from uuid import UUID

from domain.character import derived
from domain.character.carried import require_mode_allowed
from domain.character.plays import OfferedOption
from domain.character.state import Character
from domain.dice.throws import sides_of
from domain.kernel.actors import Party
from domain.kernel.codes import Code
from domain.kernel.refusals import Refusal
from domain.kernel.values import Mode, Value
from domain.procedures.legacies import Respawn, respawn, save_legacy
from domain.procedures.levels import require_ready_to_level
from domain.procedures.moves import rolling
from domain.procedures.moves.arguments import party_for, require_fit_target
from domain.procedures.moves.choices import options_in
from domain.procedures.moves.context import MoveContext
from domain.procedures.moves.making import require_move_open
from domain.procedures.moves.resolution import pay_costs
from domain.procedures.unit_of_work import CampaignUnitOfWork
from domain.rules.effects import MAIN_LIST
from domain.rules.expressions import owners_in
from domain.rules.moves import Move, Procedure, RollRule
from domain.rules.rolls import Term, odds, shape_of
from domain.rules.terms import BandId, Requirement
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
    """

    id: str
    name: str
    kind: Literal["basic", "special", "class"]
    text: str
    available: bool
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
    new_work: Callable[[], CampaignUnitOfWork],
    character_id: UUID,
    campaign_href: str,
    supposing: Supposing,
) -> Iterator[MoveView]:
    """Each move is tried in a unit of work of its own, by the very checks that would refuse it."""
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
            yield _view(context, _href(context, campaign_href), stat, supposing)


def _view(
    context: MoveContext, href: str | None, stat: str | None, supposing: Supposing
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
    inputs = tuple(inputs_of(context))
    held = context.state.held_for(move.id)
    hold_options = tuple(options_in(context, MAIN_LIST)) if held else ()
    refusal = _refusal(context)
    return MoveView(
        id=move.id,
        name=move.name,
        kind=move.kind,
        text=move.text,
        available=refusal is None,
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


def _require_open_session(work: CampaignUnitOfWork, character: Character) -> None:
    if work.campaign.state.open_session is None:
        raise Refusal(Code.NO_OPEN_SESSION, "No session is open.")


_PROCEDURES: dict[Procedure, Callable[[CampaignUnitOfWork, Character], None]] = {
    "end-of-session": _require_open_session,
    "level-up": require_ready_to_level,
    "save-legacy": save_legacy,
    "respawn": lambda work, character: respawn(work, character, Respawn()),
}


def _refusal(context: MoveContext) -> Refusal | None:
    try:
        if context.move.procedure:
            _PROCEDURES[context.move.procedure](context.work, context.character)
        else:
            require_move_open(context.rules, context.character, context.move)
            _require_for_some_target(context)
            pay_costs(context)
    except Refusal as refusal:
        return refusal
    return None


def _known_already(move: Move) -> list[Requirement]:
    """Its requirements, but for those on an input or a roll that only the request will give."""
    return [
        each
        for each in move.requirements_to("make")
        if not any(
            isinstance(c, str) and owners_in(c) & {"input", "roll"}
            for c in (each.when, each.unless)
        )
    ]


def _require_for_some_target(context: MoveContext) -> None:
    """A move that needs another character is available if it can be made on any of them."""
    if context.target or context.move.target != "other-character":
        require_fit_target(context.move, context.character.id, context.target)
        context.require(_known_already(context.move))
        return None
    refusal = Refusal(Code.TARGET_REQUIRED, f"{context.move.name} needs another character.")
    for other in context.work.roster():
        if other is not context.character:
            context.target = Party(id=other.id, name=other.state.name)
            try:
                return context.require(_known_already(context.move))
            except Refusal as this_one:
                refusal = this_one
    raise refusal
