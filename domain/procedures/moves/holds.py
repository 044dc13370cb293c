"""Spending hold, one for one, on its move's options."""

from domain.character.carried import release_hold
from domain.character.play_events import SpentHold
from domain.character.state import Character
from domain.kernel.codes import Code
from domain.kernel.lookup import find, find_uuid
from domain.kernel.names import GearId
from domain.kernel.refusals import Refusal
from domain.kernel.values import Name
from domain.procedures.moves.answering import Details, add_details
from domain.procedures.moves.choices import options_in, rule_of
from domain.procedures.moves.context import OPTION, MoveContext
from domain.procedures.moves.oversights import warn_of_oversights
from domain.procedures.moves.resolution import run
from domain.procedures.unit_of_work import CampaignUnitOfWork
from domain.rules.effects import MAIN_LIST
from domain.rules.expectations import Expectations


class SpendHold(Details):
    option: Name
    weapon: GearId | None = None


def spend_hold(
    work: CampaignUnitOfWork, character: Character, typed: str, request: SpendHold
) -> None:
    move = work.rules.move(typed)
    character.require_status(("active",))
    held = character.state.held_for(move.id)
    if not held:
        raise Refusal(Code.NO_HOLD, f"{character.state.name} holds nothing for {move.name}.")
    if request.weapon:
        find_uuid(request.weapon, character.state.gear, "gear on this sheet")
    context = MoveContext(work, character, move, weapon_id=request.weapon)
    option = find(request.option, options_in(context, MAIN_LIST), Code.UNKNOWN_OPTION)
    add_details(context, request, option.needs)
    context.target = context.named
    event = SpentHold(
        target=context.target,
        move=move.id,
        move_name=move.name,
        option=option.id,
        option_text=option.text,
        text=context.text,
        left=held - 1,
    )
    work.record(character, event)
    rule = rule_of(context, MAIN_LIST, option)
    warn_of_oversights(context, Expectations.of(rule.effects))
    with context.binding({OPTION: option.id}):
        run(context, rule.effects, must_pay=True, spending=rule)


def let_go(work: CampaignUnitOfWork, character: Character, typed: str) -> None:
    move = work.rules.move(typed)
    character.require_status()
    release_hold(work, character, move, "ended")
