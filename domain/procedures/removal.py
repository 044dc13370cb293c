"""Taking a character out of the present, and leaving nobody waiting for them."""

from uuid import UUID

from domain.character.creation import RemovedCharacter
from domain.character.state import Character
from domain.procedures.bonds import drop_proposal
from domain.procedures.moves.answering import answerer
from domain.procedures.moves.choices import lapse
from domain.procedures.sessions import lapse_pending
from domain.procedures.unit_of_work import CampaignUnitOfWork


def plays_waiting(work: CampaignUnitOfWork) -> set[UUID]:
    """These must be loaded first: only a play says whom its choices are put to."""
    return {choice.play_id for each in work.roster() for choice in each.state.choices}


def remove_character(work: CampaignUnitOfWork, character: Character) -> None:
    work.record(character, RemovedCharacter())
    lapse_pending(work, character)
    for other in work.roster():
        _stop_waiting_for(work, other, character.id)


def _stop_waiting_for(work: CampaignUnitOfWork, waiting: Character, gone: UUID) -> None:
    for choice in waiting.state.choices:
        play = work.plays[choice.play_id]
        if any(each.id == choice.id and answerer(play, each) == gone for each in play.pending):
            lapse(work, waiting, choice)
    if proposal := waiting.state.proposal:
        bonds = filter(None, (proposal.bond, proposal.new_bond))
        if any(bond.with_ == gone for bond in bonds):
            drop_proposal(work, waiting)
