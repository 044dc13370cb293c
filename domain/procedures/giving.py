"""Handing things from one character to another."""

from uuid import UUID

from msgspec.structs import replace

from domain.character.gear import carried_gear, gain_gear, lose_gear
from domain.character.resources import change_barter
from domain.character.state import Character
from domain.kernel.codes import Code
from domain.kernel.names import CharacterId
from domain.kernel.refusals import Refusal
from domain.kernel.values import Positive, Request, Text
from domain.procedures.unit_of_work import CampaignUnitOfWork


class GiveGear(Request):
    """With a `quantity`, only that many go, and the giver keeps any that is open."""

    to: CharacterId
    quantity: Positive | None = None


class GiveBarter(Request):
    to: CharacterId
    amount: Positive
    reason: Text | None = None


def give_gear(
    work: CampaignUnitOfWork, character: Character, gear_id: UUID, to: UUID, quantity: int | None
) -> None:
    carried_gear(character, gear_id)
    receiver = _receiver(work, character, to)
    gear = lose_gear(work, character, gear_id, quantity, work.mention(to))
    gain_gear(work, receiver, replace(gear, worn=True), work.mention(character.id))


def give_barter(work: CampaignUnitOfWork, character: Character, request: GiveBarter) -> None:
    receiver = _receiver(work, character, request.to)
    why = f": {request.reason}" if request.reason else ""
    change_barter(work, character, -request.amount, f"to {receiver.state.name}{why}")
    change_barter(work, receiver, request.amount, f"from {character.state.name}{why}")


def _receiver(work: CampaignUnitOfWork, giver: Character, to: UUID) -> Character:
    receiver = work.character(to)
    if receiver is giver:
        raise Refusal(Code.SAME_CHARACTER, f"{giver.state.name} already has it. Name another.")
    receiver.require_status()
    return receiver
