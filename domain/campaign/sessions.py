"""The events of a session."""

from typing import Any
from uuid import UUID

from msgspec.structs import replace

from domain.campaign.state import CampaignEvent, CampaignState, Session
from domain.kernel.event import DomainEvent
from domain.kernel.values import Value


def session_key(number: int) -> str:
    return f"session-{number}"


class SessionEvent(CampaignEvent):
    number: int

    def onto(self, session: Session, change: DomainEvent[Any]) -> Session:
        raise NotImplementedError

    def fold_session(self, session: Session | None, change: DomainEvent[Any]) -> Session | None:
        """An event of an earlier session leaves the latest one as it is."""
        return self.onto(session, change) if session and session.number == self.number else session

    def apply_at(self, state: CampaignState, change: DomainEvent[Any]) -> CampaignState:
        return replace(state, session=self.fold_session(state.session, change))

    def correlation_key(self) -> str:
        return session_key(self.number)


class SessionStarted(SessionEvent):
    """A session opened, for `characters` and any created during it."""

    title: str | None
    characters: tuple[UUID, ...]
    absent: tuple[UUID, ...]

    def fold_session(self, session: Session | None, change: DomainEvent[Any]) -> Session:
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

    def onto(self, session: Session, change: DomainEvent[Any]) -> Session:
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

    def onto(self, session: Session, change: DomainEvent[Any]) -> Session:
        return replace(
            session, ended=change.timestamp, end_seq=change.seq, characters=self.characters
        )

    def apply_at(self, state: CampaignState, change: DomainEvent[Any]) -> CampaignState:
        return replace(super().apply_at(state, change), session_end_seq=change.seq)
