"""Notes on the story. A secret one is seen by the GMs and its author."""

from uuid import UUID

from msgspec import UNSET, UnsetType

from domain.log.envelope import Author
from domain.log.event import PUBLIC, Secrecy
from domain.refusals import Forbidden
from domain.table import Table
from domain.values import Request, Statement, Visibility, given_fields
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


def add_note(table: Table, request: AddNote) -> UUID:
    note = table.wake(Note, table.chance.new_id())
    author = Author(id=table.actor.id, name=table.actor.name)
    state = NoteState(id=note.id, author=author, **given_fields(request))
    things.show(table, note, AddedNote(note=state))
    return note.id


def edit_note(table: Table, note: Note, request: EditNote) -> None:
    _require_author(table, note)
    things.edit(
        table,
        note,
        given_fields(request),
        changed=lambda state: ChangedNote(note=state),
        revealed=lambda state: RevealedNote(note=state),
        removed=RemovedNote,
    )


def remove_note(table: Table, note: Note) -> None:
    _require_author(table, note)
    things.remove(table, note, RemovedNote())


def _require_author(table: Table, note: Note) -> None:
    if not table.actor.is_gm and note.state.author.id != table.actor.id:
        raise Forbidden("Only its author or a GM may change a note.")
