"""A GM's edits to a session's recap, and its publication.

Both stand apart from the campaign, so that they and play never block each other's undo. Every
edit is a secret event: the table learns of one only by reading the recap.
"""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any, NamedTuple
from uuid import UUID, uuid5

from msgspec import UNSET, Meta, UnsetType, field
from msgspec.structs import replace

from domain.campaign.state import CAMPAIGN_ID, Session
from domain.kernel.actors import GMS_ONLY, Secrecy
from domain.kernel.aggregate import Aggregate
from domain.kernel.codes import Code
from domain.kernel.event import DomainEvent, Event
from domain.kernel.refusals import Refusal
from domain.kernel.unit_of_work import UnitOfWork
from domain.kernel.values import MAX_LIST, Name, Names, Request, Statement, Value, given
from domain.rules.ruleset import Ruleset

# So that all of them fit in a short recap.
MOST_PINNED = 10
# It ends the id of a statement that the table is not told, or is told otherwise.
SECRET_MARK = "-gm"


class StatementEdit(Value):
    """What a GM did to one statement.

    A `text` replaces it while the events in `seqs` stand and none of `subjects` is a secret.
    """

    id: str
    pinned: bool = False
    hidden: bool = False
    text: str | None = None
    seqs: tuple[int, ...] = ()
    subjects: tuple[UUID, ...] = ()


class RecapEdits(Value):
    """All that the GMs have changed in one session's recap."""

    session: int
    summary: str | None = None
    statements: tuple[StatementEdit, ...] = ()


class EditedRecap(Event[RecapEdits]):
    """A GM edited a recap. `summary` and these `statements` are as they now are.

    The edits of those in `restored` are gone.
    """

    session: int
    summary: str | None
    statements: tuple[StatementEdit, ...]
    restored: tuple[str, ...]

    def next_state(self, state: RecapEdits | None, change: DomainEvent[Any]) -> RecapEdits:
        edits = {each.id: each for each in (*(state.statements if state else ()), *self.statements)}
        kept = tuple(each for each in edits.values() if each.id not in self.restored)
        return RecapEdits(session=self.session, summary=self.summary, statements=kept)


class SessionRecap(Aggregate[RecapEdits]):
    KIND = "recap"

    @classmethod
    def label(cls, state: RecapEdits) -> str:
        return f"the recap of session {state.session}"

    @classmethod
    def secrecy(cls, state: RecapEdits) -> Secrecy:
        return GMS_ONLY


class PublicationState(Value):
    session: int


class PublishedRecap(Event[PublicationState]):
    """A GM passed a session's recap as fit to post. Webhooks that waited for this send it."""

    session: int

    def next_state(
        self, state: PublicationState | None, change: DomainEvent[Any]
    ) -> PublicationState:
        return PublicationState(session=self.session)


class Publication(Aggregate[PublicationState]):
    KIND = "publication"

    @classmethod
    def label(cls, state: PublicationState) -> str:
        return f"the publication of session {state.session}'s recap"


class EditRecap(Request):
    """`summary` becomes the headline, and null drops it. The rest name statements by `id`.

    `restore` drops their edits, before any other field applies.
    """

    summary: Statement | UnsetType | None = UNSET
    pin: Names = ()
    hide: Names = ()
    rewrite: Annotated[dict[Name, Statement], Meta(max_length=MAX_LIST)] = field(
        default_factory=dict
    )
    restore: Names = ()


class Editable(NamedTuple):
    """A statement that can be edited: its unedited words, what it rests on, and whom it names."""

    text: str
    seqs: tuple[int, ...]
    subjects: tuple[UUID, ...]
    is_headline: bool


def recap_id(session: Session) -> UUID:
    """By where it began, so that a session undone and begun again has none of the old edits."""
    return uuid5(CAMPAIGN_ID, f"recap at {session.start_seq}")


def edit_recap(
    work: UnitOfWork[Ruleset], session: Session, told: Mapping[str, Editable], request: EditRecap
) -> None:
    recap = work.load(SessionRecap, recap_id(session))
    old = recap.state_or_none or RecapEdits(session=session.number)
    before = {each.id: each for each in old.statements}
    _require_sense(told, before, request)
    # The GMs' version of a statement shows the edits of the table's, unless it has its own.
    dropped = {key if key in before else key.removesuffix(SECRET_MARK) for key in request.restore}
    if request.summary is not UNSET:
        dropped |= {key for key, each in told.items() if each.is_headline}
    edits = {key: each for key, each in before.items() if key not in dropped}
    for key in dict.fromkeys((*request.pin, *request.hide, *request.rewrite)):
        edits[key] = _edited(edits.get(key) or StatementEdit(id=key), told[key], request)
    _require_room(edits.values(), told)
    restores_headline = any(told[key].is_headline for key in request.restore if key in told)
    event = EditedRecap(
        session=session.number,
        summary=given(request.summary, None if restores_headline else old.summary),
        statements=tuple(each for key, each in edits.items() if each != before.get(key)),
        restored=tuple(key for key in before if key not in edits),
    )
    if event.statements or event.restored or event.summary != old.summary:
        work.record(recap, event, GMS_ONLY)


def _edited(edit: StatementEdit, statement: Editable, request: EditRecap) -> StatementEdit:
    if edit.id in request.pin or edit.id in request.hide:
        edit = replace(edit, pinned=edit.id in request.pin, hidden=edit.id in request.hide)
    if text := request.rewrite.get(edit.id):
        edit = replace(edit, text=text, seqs=statement.seqs, subjects=statement.subjects)
    return edit


def _require_sense(
    told: Mapping[str, Editable], edits: Mapping[str, StatementEdit], request: EditRecap
) -> None:
    lapsed = [key for key in request.restore if key not in edits]
    for key in (*request.pin, *request.hide, *request.rewrite, *lapsed):
        if key not in told:
            detail = f"This recap has no statement `{key}`. Read it again for the present ids."
            raise Refusal(Code.UNKNOWN_STATEMENT, detail)
    for key in (*request.pin, *request.hide):
        if told[key].is_headline:
            detail = "The headline is always told. Send a `summary` to take its place."
            raise Refusal(Code.CONFLICTING_EDITS, detail)
        if key in request.pin and key in request.hide:
            raise Refusal(Code.CONFLICTING_EDITS, f"`{key}` cannot be both pinned and hidden.")


def _require_room(edits: Iterable[StatementEdit], told: Mapping[str, Editable]) -> None:
    edits = list(edits)
    if len(edits) > MAX_LIST:
        raise Refusal(Code.LIST_FULL, f"A recap has edits to at most {MAX_LIST} statements.")
    if sum(each.pinned and each.id in told for each in edits) > MOST_PINNED:
        raise Refusal(Code.LIST_FULL, f"A recap has at most {MOST_PINNED} pinned statements.")


def publish_recap(work: UnitOfWork[Ruleset], session: Session) -> None:
    work.record(
        work.load(Publication, work.chance.new_id()), PublishedRecap(session=session.number)
    )
