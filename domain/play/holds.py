"""Spending hold, one for one, on its move's options."""

from uuid import UUID

from domain.character.carried import holding, release_hold
from domain.character.state import Character, CharacterState
from domain.lookup import find, find_uuid
from domain.play.answering import Details, add_details
from domain.play.conditions import Circumstances
from domain.play.resolution import run
from domain.play.state import Targeted
from domain.refusals import Refusal
from domain.rules.effects import MAIN_LIST
from domain.table import Table
from domain.values import Name


class SpentHold(Targeted):
    """One hold bought an option, and `left` remain."""

    move: str
    move_name: str
    option: str
    option_text: str
    text: str | None
    left: int

    def apply(self, state: CharacterState) -> CharacterState:
        return holding(state, self.move, self.left)


class SpendHold(Details):
    option: Name
    weapon: UUID | None = None


def spend_hold(table: Table, character: Character, typed: str, request: SpendHold) -> None:
    move = table.rules.move(typed)
    character.require_status(("active",))
    held = character.state.held_for(move.id)
    if not held:
        raise Refusal("no-hold", f"{character.state.name} holds nothing for {move.name}.")
    if request.weapon:
        find_uuid(request.weapon, character.state.gear, "gear on this sheet")
    now = Circumstances(table, character, move, weapon_id=request.weapon)
    offered = (each for each in move.options if each.list == MAIN_LIST and now.allows(each))
    option = find(request.option, offered, "option")
    add_details(now, request, option.needs)
    now.target = now.named
    event = SpentHold(
        target=now.target,
        move=move.id,
        move_name=move.name,
        option=option.id,
        option_text=option.text,
        text=now.text,
        left=held - 1,
    )
    table.record(character, event)
    run(now, option.effects, must_pay=True, spending=option)


def let_go(table: Table, character: Character, typed: str) -> None:
    move = table.rules.move(typed)
    character.require_status()
    release_hold(table, character, move, "ended")
