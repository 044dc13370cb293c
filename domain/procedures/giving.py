"""Handing things from one character to another."""

from uuid import UUID

from msgspec.structs import replace

from domain.character.gear import LostGear, carried_gear, gain_gear
from domain.character.state import Character
from domain.kernel.codes import Code
from domain.kernel.names import CharacterId
from domain.kernel.refusals import Refusal
from domain.kernel.values import Request
from domain.procedures.unit_of_work import CampaignUnitOfWork


class GiveGear(Request):
    to: CharacterId


def give_gear(work: CampaignUnitOfWork, character: Character, gear_id: UUID, to: UUID) -> None:
    gear = carried_gear(character, gear_id)
    receiver = work.character(to)
    if receiver is character:
        raise Refusal(Code.SAME_CHARACTER, f"{character.state.name} already has it. Name another.")
    receiver.require_status()
    work.record(character, LostGear(gear=gear, to=work.mention(to)))
    gain_gear(work, receiver, replace(gear, worn=True), work.mention(character.id))
