"""Notes on the story. A secret one is seen by the GMs and its author."""

from typing import Self
from uuid import UUID

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from domain.kernel.actors import PUBLIC, Author, Secrecy
from domain.kernel.names import SessionNumber
from domain.kernel.refusals import Forbidden
from domain.kernel.unit_of_work import UnitOfWork
from domain.kernel.values import Name, Request, Statement, Visibility, given, given_fields
from domain.rules.ruleset import Ruleset
from domain.world import things
from domain.world.links import About, LinkedState, linked, refreshed


class NoteState(LinkedState):
    """`secret_about` are those of `about` that only the GMs see.

    `session` and `scene` are null unless they were given, and the event's own then apply.
    """

    text: str
    author: Author
    title: str | None = None
    session: int | None = None
    scene: UUID | None = None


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

    def public(self) -> Self:
        return replace(self, note=self.note.public()) if self.note.secret_about else self


class AddedNote(NoteShown):
    """A note was written."""


class ChangedNote(NoteShown):
    """A note, as it now is."""


class RevealedNote(NoteShown):
    """A secret note is now known to the table, as it is at this point."""


class RemovedNote(things.Removed[NoteState]):
    """A note was struck out or, if `hidden`, became a secret."""


class AddNote(Request):
    """For one that is written up afterwards, give the `session` or the `scene` that it tells of."""

    text: Statement
    title: Name | None = None
    about: About = ()
    session: SessionNumber | None = None
    scene: UUID | None = None
    visibility: Visibility = "table"


class EditNote(Request):
    text: Statement | UnsetType = UNSET
    title: Name | UnsetType | None = UNSET
    about: About | UnsetType = UNSET
    session: SessionNumber | UnsetType | None = UNSET
    scene: UUID | UnsetType | None = UNSET
    visibility: Visibility | UnsetType = UNSET


def add_note(work: UnitOfWork[Ruleset], request: AddNote) -> UUID:
    details = given_fields(request) | linked(work, None, request.about)
    note = work.load(Note, work.chance.new_id())
    state = NoteState(id=note.id, author=work.actor.author, **details)
    things.show(work, note, AddedNote(note=state))
    return note.id


def edit_note(work: UnitOfWork[Ruleset], note: Note, request: EditNote) -> None:
    _require_author(work, note)
    things.edit(
        work,
        note,
        given_fields(request) | linked(work, note.state, given(request.about, None)),
        changed=lambda state: ChangedNote(note=state),
        revealed=lambda state: RevealedNote(note=state),
        removed=RemovedNote,
        old=refreshed(work, note.state),
    )


def remove_note(work: UnitOfWork[Ruleset], note: Note) -> None:
    _require_author(work, note)
    things.remove(work, note, RemovedNote())


def _require_author(work: UnitOfWork[Ruleset], note: Note) -> None:
    if not work.actor.is_gm and note.state.author.id != work.actor.id:
        raise Forbidden("Only its author or a GM may change a note.")
