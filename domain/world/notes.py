"""Notes on the story. A secret one is seen by the GMs and its author."""

from uuid import UUID

from msgspec import UNSET, UnsetType

from domain.kernel.actors import PUBLIC, Author, Secrecy
from domain.kernel.refusals import Forbidden
from domain.kernel.unit_of_work import UnitOfWork
from domain.kernel.values import Request, Statement, Visibility, given_fields
from domain.rules.ruleset import Ruleset
from domain.world import things


class NoteState(things.ThingState):
    text: str
    author: Author


class Note(things.Thing[NoteState]):
    KIND = "note"

    @classmethod
    def secrecy(cls, state: NoteState) -> Secrecy:
        if state.visibility == "table":
            return PUBLIC
        return Secrecy(visibility="gm", author_id=state.author.id)


class NoteShown(things.Shown[NoteState]):
    note: NoteState

    def shown(self) -> NoteState:
        return self.note


class AddedNote(NoteShown):
    """A note was written."""


class ChangedNote(NoteShown):
    """A note, as it now is."""


class RevealedNote(NoteShown):
    """A secret note is now known to the table, as it is at this point."""


class RemovedNote(things.Removed[NoteState]):
    """A note was struck out or, if `hidden`, became a secret."""


class AddNote(Request):
    text: Statement
    visibility: Visibility = "table"


class EditNote(Request):
    text: Statement | UnsetType = UNSET
    visibility: Visibility | UnsetType = UNSET


def add_note(work: UnitOfWork[Ruleset], request: AddNote) -> UUID:
    note = work.load(Note, work.chance.new_id())
    author = Author(id=work.actor.id, name=work.actor.name)
    state = NoteState(id=note.id, author=author, **given_fields(request))
    things.show(work, note, AddedNote(note=state))
    return note.id


def edit_note(work: UnitOfWork[Ruleset], note: Note, request: EditNote) -> None:
    _require_author(work, note)
    things.edit(
        work,
        note,
        given_fields(request),
        changed=lambda state: ChangedNote(note=state),
        revealed=lambda state: RevealedNote(note=state),
        removed=RemovedNote,
    )


def remove_note(work: UnitOfWork[Ruleset], note: Note) -> None:
    _require_author(work, note)
    things.remove(work, note, RemovedNote())


def _require_author(work: UnitOfWork[Ruleset], note: Note) -> None:
    if not work.actor.is_gm and note.state.author.id != work.actor.id:
        raise Forbidden("Only its author or a GM may change a note.")
