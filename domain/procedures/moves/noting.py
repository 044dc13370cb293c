"""Mending what a play's note says, however long afterwards. No roll or sheet changes."""

from uuid import UUID

from msgspec import UNSET, UnsetType

from domain.character.play_events import ChangedPlayNote
from domain.kernel.refusals import Forbidden
from domain.kernel.values import Request, Text, given
from domain.procedures.unit_of_work import CampaignUnitOfWork


class EditPlay(Request):
    """A null `note` strikes it out."""

    note: Text | UnsetType | None = UNSET


def edit_play(work: CampaignUnitOfWork, play_id: UUID, request: EditPlay) -> None:
    play = work.play(play_id)
    character = work.character(play.character_id, or_removed=True)
    if not work.actor.plays(character.id):
        raise Forbidden(f"Only {character.state.name}'s player or a GM may change this note.")
    note = given(request.note, play.note) or None
    if note != (play.note or None):
        with work.within(play.id, play.secrecy):
            work.record(character, ChangedPlayNote(move_name=play.move_name, note=note))
