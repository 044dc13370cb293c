"""Sessions: one is open at a time, and its end pays XP for the game's questions."""

from typing import Annotated, Any
from uuid import UUID

from msgspec import UNSET, Meta, UnsetType, field
from msgspec.structs import replace

from domain.campaign.scenes import Cast, attending, cast_of
from domain.campaign.state import CampaignEvent, CampaignState, Session
from domain.character.bonds import drop_proposal
from domain.character.carried import forget
from domain.character.resources import mark_xp
from domain.log.event import Change
from domain.lookup import find
from domain.play.choices import lapse_choices
from domain.refusals import Refusal
from domain.rules.ruleset import Question
from domain.table import Table
from domain.values import MAX_LIST, Name, Names, Request, Value, given

# msgspec checks that the keys are UUIDs, but would leave that out of the schema.
_BY_CHARACTER = Meta(
    max_length=MAX_LIST, extra_json_schema={"propertyNames": {"type": "string", "format": "uuid"}}
)


def session_thread(number: int) -> str:
    return f"session-{number}"


class SessionEvent(CampaignEvent):
    number: int

    def onto(self, session: Session, change: Change[Any]) -> Session:
        raise NotImplementedError

    def fold_session(self, session: Session | None, change: Change[Any]) -> Session | None:
        """An event of an earlier session leaves the latest one as it is."""
        return self.onto(session, change) if session and session.number == self.number else session

    def apply_at(self, state: CampaignState, change: Change[Any]) -> CampaignState:
        return replace(state, session=self.fold_session(state.session, change))

    def thread(self) -> str:
        return session_thread(self.number)


class SessionStarted(SessionEvent):
    """A session opened, for `characters` and any created during it."""

    title: str | None
    characters: tuple[UUID, ...]
    absent: tuple[UUID, ...]

    def fold_session(self, session: Session | None, change: Change[Any]) -> Session:
        return Session(
            number=self.number,
            title=self.title,
            started=change.timestamp,
            start_seq=change.seq,
            characters=self.characters,
            absent=self.absent,
        )


class SessionChanged(SessionEvent):
    """A session's title and attendance, as they now are."""

    title: str | None
    characters: tuple[UUID, ...]
    absent: tuple[UUID, ...]

    def onto(self, session: Session, change: Change[Any]) -> Session:
        return replace(session, title=self.title, characters=self.characters, absent=self.absent)


class Answered(Value):
    """A question answered yes: by one character, or with `character_id` null by the group."""

    question: str
    text: str
    character_id: UUID | None


class SessionEnded(SessionEvent):
    """A session closed. `characters` attended; the XP for each `yes` is marked before this."""

    characters: tuple[UUID, ...]
    yes: tuple[Answered, ...]

    def onto(self, session: Session, change: Change[Any]) -> Session:
        return replace(
            session, ended=change.timestamp, end_seq=change.seq, characters=self.characters
        )


class StartSession(Request):
    """`characters` defaults to all who have not retired."""

    title: Name | None = None
    characters: Cast | None = None


class EditSession(Request):
    title: Name | UnsetType | None = UNSET
    characters: Cast | UnsetType = UNSET


class EndSession(Request):
    """`answers` holds the group's questions; `personal`, those each character says yes to."""

    answers: Annotated[dict[Name, bool], Meta(max_length=50)] = field(default_factory=dict)
    personal: Annotated[dict[UUID, Names], _BY_CHARACTER] = field(default_factory=dict)


def start_session(table: Table, request: StartSession) -> int:
    last = table.game.session
    if last and table.game.open_session:
        raise Refusal("session-open", f"Session {last.number} is still open. End it first.")
    cast = attending(table) if request.characters is None else cast_of(table, request.characters)
    characters = tuple(character.id for character in cast)
    event = SessionStarted(
        number=last.number + 1 if last else 1,
        title=request.title,
        characters=characters,
        absent=_absent(table, characters),
    )
    table.record(table.campaign, event)
    return event.number


def edit_session(table: Table, session: Session, request: EditSession) -> None:
    characters, absent = session.characters, session.absent
    if not isinstance(request.characters, UnsetType):
        if session.ended:
            raise Refusal("session-over", "That session has ended: only its title can change.")
        characters = tuple(character.id for character in cast_of(table, request.characters))
        absent = _absent(table, characters)
    title = given(request.title, session.title)
    if (title, characters, absent) != (session.title, session.characters, session.absent):
        event = SessionChanged(
            number=session.number, title=title, characters=characters, absent=absent
        )
        table.record(table.campaign, event)


def end_session(table: Table, session: Session, request: EndSession) -> None:
    if session.ended:
        raise Refusal("session-over", f"Session {session.number} has ended already.")
    present = [each for each in table.roster() if each.id not in session.absent]
    characters = tuple(table.mention(each.id).id for each in present)
    yes = _questions_answered_yes(table, characters, request)
    for character in present:
        earned = [question for question, who in yes if who in (None, character.id)]
        if earned and table.character(character.id).state.living:
            reason = ", ".join(question.id for question in earned)
            mark_xp(table, character, sum(q.xp for q in earned), "session", reason)
    for character in table.roster():
        lapse_choices(table, character)
        drop_proposal(table, character)
        # At a table that tracks no scenes, "once a scene" would otherwise mean once for good.
        if character.state.where.scene_id is None:
            forget(table, character, "scene")
    answered = tuple(Answered(question=q.id, text=q.text, character_id=who) for q, who in yes)
    event = SessionEnded(number=session.number, characters=characters, yes=answered)
    table.record(table.campaign, event)


def _absent(table: Table, characters: tuple[UUID, ...]) -> tuple[UUID, ...]:
    return tuple(each.id for each in table.roster() if each.id not in characters)


def _questions_answered_yes(
    table: Table, characters: tuple[UUID, ...], request: EndSession
) -> list[tuple[Question, UUID | None]]:
    group = [question for question in table.rules.questions if not question.personal]
    personal = [question for question in table.rules.questions if question.personal]
    answers = {find(typed, group, "question"): yes for typed, yes in request.answers.items()}
    yes: list[tuple[Question, UUID | None]] = [(q, None) for q in group if answers.get(q)]
    for character_id, typed_questions in request.personal.items():
        name = table.mention(character_id).name
        if character_id not in characters:
            raise Refusal("not-at-session", f"{name} was not at this session.")
        named = {find(typed, personal, "question") for typed in typed_questions}
        yes += [(question, character_id) for question in personal if question in named]
    return yes
