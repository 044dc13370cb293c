"""Sessions: one is open at a time, and its end pays XP for the game's questions."""

from collections.abc import Collection
from typing import Annotated
from uuid import UUID

from msgspec import UNSET, Meta, UnsetType, field
from msgspec.json import schema

from domain.campaign.attributes import reset_campaign_attributes
from domain.campaign.sessions import Answered, SessionChanged, SessionEnded, SessionStarted
from domain.campaign.state import Session
from domain.character.carried import expire, forget
from domain.character.changes import reset_attributes
from domain.character.resources import mark_xp
from domain.character.state import Character
from domain.kernel.codes import Code
from domain.kernel.lookup import find
from domain.kernel.names import CharacterId
from domain.kernel.refusals import Refusal
from domain.kernel.unit_of_work import CommandWarning
from domain.kernel.values import MAX_LIST, Name, Names, Request, given
from domain.procedures.bonds import drop_proposal
from domain.procedures.moves.choices import lapse_choices
from domain.procedures.scenes import Cast, attending, cast_of
from domain.procedures.triggers import announce, run_triggers
from domain.procedures.unit_of_work import CampaignUnitOfWork
from domain.rules.ruleset import Question

# msgspec would leave what the keys are out of the schema.
_BY_CHARACTER = Meta(max_length=MAX_LIST, extra_json_schema={"propertyNames": schema(CharacterId)})
_HIGHEST_NUMBER = 10**9


class StartSession(Request):
    """`characters` defaults to all who have not retired, and `number` to the next."""

    number: Annotated[int, Meta(ge=1, le=_HIGHEST_NUMBER)] | None = None
    title: Name | None = None
    characters: Cast | None = None


class EditSession(Request):
    """For a session that has ended, `characters` mends the record and marks no XP."""

    title: Name | UnsetType | None = UNSET
    characters: Cast | UnsetType = UNSET


class EndSession(Request):
    """`answers` holds the group's questions; `personal`, those each character says yes to."""

    answers: Annotated[dict[Name, bool], Meta(max_length=50)] = field(default_factory=dict)
    personal: Annotated[dict[CharacterId, Names], _BY_CHARACTER] = field(default_factory=dict)


def start_session(work: CampaignUnitOfWork, request: StartSession) -> int:
    last = work.campaign.state.session
    if last and work.campaign.state.open_session:
        raise Refusal(Code.SESSION_OPEN, f"Session {last.number} is still open. End it first.")
    following = last.number + 1 if last else 1
    if request.number and request.number < following:
        detail = f"The last session was {following - 1}. Give a higher `number`, or none."
        raise Refusal(Code.SESSION_NUMBER_TOO_LOW, detail)
    cast = attending(work) if request.characters is None else cast_of(work, request.characters)
    characters = tuple(character.id for character in cast)
    event = SessionStarted(
        number=request.number or following,
        title=request.title,
        characters=characters,
        absent=_absent(work, characters),
    )
    work.record(work.campaign, event)
    announce(work, "session-started", cast)
    return event.number


def edit_session(work: CampaignUnitOfWork, session: Session, request: EditSession) -> None:
    characters, absent = session.characters, session.absent
    if not isinstance(request.characters, UnsetType):
        if session.ended:
            characters = _attended(work, session, request.characters)
        else:
            characters = tuple(character.id for character in cast_of(work, request.characters))
            absent = _absent(work, characters)
    title = given(request.title, session.title)
    if (title, characters, absent) != (session.title, session.characters, session.absent):
        event = SessionChanged(
            number=session.number, title=title, characters=characters, absent=absent
        )
        work.record(work.campaign, event)


def _attended(work: CampaignUnitOfWork, session: Session, listed: Cast) -> tuple[UUID, ...]:
    """Anyone may have been there, whatever has become of them since."""
    ids = tuple(work.mention(each, or_removed=True).id for each in dict.fromkeys(listed))
    if set(ids) == set(session.characters):
        return session.characters
    if work.rules.questions:
        xp = work.rules.terms.xp
        text = f"Any {xp} marked at the end of session {session.number} stays as it was."
        work.warn(CommandWarning(code="xp-unchanged", text=text))
    return ids


def warn_of_uncounted(work: CampaignUnitOfWork, session: Session, played: Collection[UUID]) -> None:
    """`played` are those who made a move in it that the table saw."""
    for character in work.roster():
        if character.id in session.absent and character.id in played:
            text = (
                f"{character.state.name} played in session {session.number}, "
                "but is not counted as attending."
            )
            work.warn(CommandWarning(code="not-counted", text=text))


def end_session(work: CampaignUnitOfWork, session: Session, request: EndSession) -> None:
    if session.ended:
        raise Refusal(Code.SESSION_OVER, f"Session {session.number} has ended already.")
    present = [each for each in work.roster() if each.id not in session.absent]
    characters = tuple(work.mention(each.id).id for each in present)
    yes = _questions_answered_yes(work, characters, request)
    for character in present:
        earned = [question for question, who in yes if who in (None, character.id)]
        if earned and work.character(character.id).state.living:
            reason = ", ".join(question.id for question in earned)
            mark_xp(work, character, sum(q.xp for q in earned), "session", reason)
    said = {who: tuple(q.id for q, by in yes if by == who) for _, who in yes}
    announce(work, "session-ended", present, said)
    reset_campaign_attributes(work, "session")
    if not work.campaign.state.scenes:
        reset_campaign_attributes(work, "scene")
    for character in work.roster():
        lapse_pending(work, character)
        # At a table that tracks no scenes, "once a scene" would otherwise mean once for good.
        if character.state.where.scene_id is None:
            forget(work, character, "scene")
            reset_attributes(work, character, "scene")
        expire(work, character, "session")
        reset_attributes(work, character, "session")
    # The session's end must be its command's last event, so nothing may be left to set off.
    run_triggers(work)
    answered = tuple(Answered(question=q.id, text=q.text, character_id=who) for q, who in yes)
    event = SessionEnded(number=session.number, characters=characters, yes=answered)
    work.record(work.campaign, event)


def lapse_pending(work: CampaignUnitOfWork, character: Character) -> None:
    lapse_choices(work, character)
    drop_proposal(work, character)


def _absent(work: CampaignUnitOfWork, characters: tuple[UUID, ...]) -> tuple[UUID, ...]:
    return tuple(each.id for each in work.roster() if each.id not in characters)


def _questions_answered_yes(
    work: CampaignUnitOfWork, characters: tuple[UUID, ...], request: EndSession
) -> list[tuple[Question, UUID | None]]:
    group = [question for question in work.rules.questions if not question.personal]
    personal = [question for question in work.rules.questions if question.personal]
    answers = {
        find(typed, group, Code.UNKNOWN_QUESTION): yes for typed, yes in request.answers.items()
    }
    yes: list[tuple[Question, UUID | None]] = [(q, None) for q in group if answers.get(q)]
    for character_id, typed_questions in request.personal.items():
        name = work.mention(character_id).name
        if character_id not in characters:
            raise Refusal(Code.NOT_AT_SESSION, f"{name} was not at this session.")
        named = {find(typed, personal, Code.UNKNOWN_QUESTION) for typed in typed_questions}
        yes += [(question, character_id) for question in personal if question in named]
    return yes
