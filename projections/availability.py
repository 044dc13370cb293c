"""Whether a character can make a move now, by the very checks that would refuse it."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from domain.character.state import Character
from domain.kernel.actors import Party
from domain.kernel.codes import Code
from domain.kernel.refusals import Refusal
from domain.procedures.legacies import Respawn, respawn, save_legacy
from domain.procedures.levels import require_ready_to_level
from domain.procedures.moves.arguments import require_fit_target
from domain.procedures.moves.context import MoveContext
from domain.procedures.moves.making import require_move_open
from domain.procedures.moves.resolution import pay_costs
from domain.procedures.unit_of_work import CampaignUnitOfWork
from domain.rules.effects import Change
from domain.rules.expectations import OF_THE_TARGET
from domain.rules.expressions import owners_in
from domain.rules.moves import Procedure
from domain.rules.terms import Conditional

NewWork = Callable[[], CampaignUnitOfWork]

_OF_THE_REQUEST = frozenset({"input", "roll"})


def _require_open_session(work: CampaignUnitOfWork, character: Character) -> None:
    if work.campaign.state.open_session is None:
        raise Refusal(Code.NO_OPEN_SESSION, "No session is open.")


_PROCEDURES: dict[Procedure, Callable[[CampaignUnitOfWork, Character], None]] = {
    "end-of-session": _require_open_session,
    "level-up": require_ready_to_level,
    "save-legacy": save_legacy,
    "respawn": lambda work, character: respawn(work, character, Respawn()),
}


def why_not(context: MoveContext, new_work: NewWork) -> Refusal | None:
    try:
        if context.move.procedure:
            _PROCEDURES[context.move.procedure](context.work, context.character)
        else:
            require_move_open(context.rules, context.character, context.move)
            _require_for_some_target(context, new_work)
    except Refusal as refusal:
        return refusal
    return None


def _require_for_some_target(context: MoveContext, new_work: NewWork) -> None:
    """What depends on an input or a roll is passed over, since only the request will give it."""
    move = context.move
    requires = [r for r in move.requirements_to("make") if not _owners(r) & _OF_THE_REQUEST]
    costs = tuple(each for each in move.costs if not _owners(each) & _OF_THE_REQUEST)
    costs_vary = any(_owners(each) & OF_THE_TARGET for each in costs)
    varies = costs_vary or any(_owners(each) & OF_THE_TARGET for each in requires)
    refusal = Refusal(Code.TARGET_REQUIRED, f"{move.name} needs another character.")
    paying = replace(context.rules.moves_by_id[move.id], costs=costs)
    for target in _targets(context, varies):
        context.target, is_paying = target, False
        try:
            require_fit_target(move, context.character.id, target)
            context.require(requires)
            if is_paying := bool(costs):
                # In a fresh unit of work, since a failed try may have paid the first few costs.
                work = new_work()
                character = work.character(context.character.id)
                pay_costs(
                    MoveContext(
                        work, character, paying, target=target, situations=context.situations
                    )
                )
            return
        except Refusal as this_one:
            refusal = this_one
        if is_paying and not costs_vary:
            break
    raise refusal


def _targets(context: MoveContext, varies: bool) -> Iterator[Party | None]:
    """The one that is supposed or, without one, each that is worth trying."""
    supposed, needs_character = context.target, context.move.target == "other-character"
    if supposed or not needs_character:
        yield supposed
    if not supposed and (needs_character or varies):
        others = (each for each in context.work.roster() if each is not context.character)
        yield from (Party(id=each.id, name=each.state.name) for each in others)
        if not needs_character:
            yield from (each for each in context.state.known_others if each.kind == "npc")


def _owners(rule: Conditional) -> set[str]:
    """Whose fields its conditions and its amount read, or it changes."""
    written = [rule.when, rule.unless, *(getattr(rule, n, None) for n in ("amount", "count"))]
    if isinstance(rule, Change):
        written += (rule.path, *(operand for _, operand in rule.operations))
    return {owner for each in written if isinstance(each, str) for owner in owners_in(each)}
