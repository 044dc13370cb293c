"""What is true of a campaign at one point. Past sessions and scenes are read from the log."""

from datetime import datetime
from typing import Literal
from uuid import UUID

from domain.kernel.aggregate import Aggregate
from domain.kernel.event import Event
from domain.kernel.values import Value

# The same in every log, so that a fork or an import keeps its bytes under a new public id.
CAMPAIGN_ID = UUID(int=0)

TableDice = Literal["anyone", "gm", "nobody"]


class Settings(Value):
    xp_on_miss: bool = True
    table_dice: TableDice = "anyone"


class Session(Value):
    """While it is open, everyone but the `absent` attends, which takes in new characters."""

    number: int
    title: str | None
    started: datetime
    start_seq: int
    ended: datetime | None = None
    end_seq: int | None = None
    characters: tuple[UUID, ...]
    absent: tuple[UUID, ...]


class Scene(Value):
    id: UUID
    place: str
    town: bool
    downtime: bool
    session: int | None
    characters: tuple[UUID, ...]


class CampaignState(Value):
    """Each `*_seq` is the event that last set that part, which commands record relying on."""

    name: str
    name_seq: int
    settings: Settings
    settings_seq: int
    rules_seq: int = 0
    session: Session | None = None
    scenes: tuple[Scene, ...] = ()
    scenes_seq: int = 0
    session_end_seq: int = 0

    @property
    def open_session(self) -> Session | None:
        return self.session if self.session and self.session.ended is None else None


class CampaignEvent(Event[CampaignState]):
    pass


class Campaign(Aggregate[CampaignState]):
    KIND = "campaign"

    @classmethod
    def label(cls, state: CampaignState) -> str:
        return state.name
