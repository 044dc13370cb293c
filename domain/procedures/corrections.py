"""A correction, and what it means for other sheets."""

from uuid import UUID

from domain.character.corrections import Correct, correct
from domain.character.state import Character
from domain.procedures.legacies import take_back_gear
from domain.procedures.unit_of_work import CampaignUnitOfWork


def correct_character(work: CampaignUnitOfWork, character: Character, request: Correct) -> None:
    granted = _granted(character)
    correct(work, character, request)
    take_back_gear(work, granted - _granted(character))


def _granted(character: Character) -> set[UUID]:
    return {gear for each in character.state.build.advancements for gear in each.gear}
