"""What a character can do now: enough to draw every move button without knowing the game."""

from collections.abc import Callable, Iterator
from typing import Literal
from uuid import UUID

from domain.character.carried import require_mode_allowed
from domain.character.state import Character
from domain.kernel.actors import Party
from domain.kernel.codes import Code
from domain.kernel.refusals import Refusal
from domain.kernel.values import Mode, Value
from domain.procedures.legacies import Respawn, respawn, save_legacy
from domain.procedures.levels import require_ready_to_level
from domain.procedures.moves import rolling
from domain.procedures.moves.arguments import party_for, require_fit_target
from domain.procedures.moves.context import MoveContext
from domain.procedures.moves.making import pay_costs, require_move_open
from domain.procedures.unit_of_work import CampaignUnitOfWork
from domain.rules.moves import Procedure, RollRule
from domain.rules.rolls import Term, odds
from domain.rules.terms import BandId
from projections.move_inputs import MoveInput, inputs_of


class Supposing(Value):
    """What the request for a move would say."""

    target: UUID | None
    stat: str | None
    situations: tuple[str, ...]
    modifier: int
    mode: Mode | None


class Chances(Value):
    stat: str | None
    modifiers: tuple[Term, ...]
    mode: Mode | None
    odds: dict[BandId, float]


class MoveView(Value):
    """`modifiers`, `mode` and `odds` are for `stat`: the move's own, the one supposed, or else
    the character's best. `by_stat` has them for every stat that the move may be rolled with.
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
    for move in rules.moves:
        if move.kind != "class" or move.id in state.build.moves:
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
    )


def _chances(context: MoveContext, rule: RollRule, supposing: Supposing) -> list[Chances]:
    bands = context.work.rules.bands_of(context.move)
    chances = []
    for stat in rolling.stats_offered(context, rule):
        plan = rolling.plan_roll(context, rule, stat, supposing.modifier, supposing.mode)
        likely = odds(plan.mode, plan.modifiers, bands)
        chances.append(Chances(stat=stat, modifiers=plan.modifiers, mode=plan.mode, odds=likely))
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
            require_move_open(context.character, context.move)
            _require_for_some_target(context)
            pay_costs(context)
    except Refusal as refusal:
        return refusal
    return None


def _require_for_some_target(context: MoveContext) -> None:
    """A move that needs another character is available if it can be made on any of them."""
    if context.target or context.move.target != "other-character":
        require_fit_target(context.move, context.character.id, context.target)
        context.require(context.move.requires)
        return None
    refusal = Refusal(Code.TARGET_REQUIRED, f"{context.move.name} needs another character.")
    for other in context.work.roster():
        if other is not context.character:
            context.target = Party(id=other.id, name=other.state.name)
            try:
                return context.require(context.move.requires)
            except Refusal as this_one:
                refusal = this_one
    raise refusal
