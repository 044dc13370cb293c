"""The events of the campaign's running scenes."""

from typing import Any
from uuid import UUID

from msgspec.structs import replace

from domain.campaign.state import CampaignEvent, CampaignState, Scene
from domain.kernel.event import DomainEvent
from domain.kernel.lookup import swapped, without


class SceneEvent(CampaignEvent):
    scene: Scene

    def correlation_key(self) -> str:
        return str(self.scene.id)


class SceneStarted(SceneEvent):
    """A scene began. `ended` lists the scenes that it left with nobody in them."""

    ended: tuple[UUID, ...]

    def apply_at(self, state: CampaignState, change: DomainEvent[Any]) -> CampaignState:
        scenes = (*without(state.scenes, *self.ended), self.scene)
        return replace(state, scenes=scenes, scenes_seq=change.seq)


class SceneChanged(SceneEvent):
    """A scene, as it now is. One that had ended can only be renamed, and has `renamed_from`."""

    renamed_from: str | None = None

    def apply_at(self, state: CampaignState, change: DomainEvent[Any]) -> CampaignState:
        return replace(state, scenes=swapped(state.scenes, self.scene), scenes_seq=change.seq)
