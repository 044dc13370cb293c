"""A campaign, its sessions and its scenes."""

from collections.abc import Iterable, Mapping
from datetime import datetime
from uuid import UUID

from domain.campaign.attributes import CampaignScope
from domain.campaign.sessions import SessionEvent
from domain.campaign.state import CampaignState, Scene, Session, Settings
from domain.character.state import CharacterState
from domain.history.envelope import AnyEntry
from domain.kernel.actors import Actor
from domain.kernel.values import Value
from domain.rules.attribute_values import Bounds, bounds_by_id
from domain.rules.attributes import Attributes, in_use
from projections.visibility import attributes_seen_by

Characters = Mapping[UUID, CharacterState]


class SessionView(Value):
    """`ended` and `end_seq` are null while it is open."""

    number: int
    title: str | None
    started: datetime
    ended: datetime | None
    start_seq: int
    end_seq: int | None
    characters: tuple[UUID, ...]


class SceneView(Value):
    """`characters` were put in it; those who are `present` have not moved on since."""

    id: UUID
    place: str
    town: bool
    downtime: bool
    session: int | None
    characters: tuple[UUID, ...]
    present: tuple[UUID, ...]


class CampaignView(Value):
    """`session` is the open one, if any. `scenes` are those running, the latest last.

    `attributes` are those that the reader may see. `damaged` is true once a stored event has been
    found damaged. If the campaign then cannot be loaded, lists show it as it was before that event.
    """

    id: UUID
    name: str
    ruleset: str
    ruleset_version: int
    settings: Settings
    session: SessionView | None
    sessions: int
    scenes: tuple[SceneView, ...]
    characters: tuple[UUID, ...]
    attributes: Attributes
    attribute_bounds: dict[str, Bounds]
    damaged: bool


def fold_session(entries: Iterable[AnyEntry]) -> Session | None:
    session = None
    for entry in entries:
        if isinstance(entry.data, SessionEvent):
            session = entry.data.fold_session(session, entry)
    return session


def view_session(session: Session, characters: Characters) -> SessionView:
    so_far = tuple(each for each in characters if each not in session.absent)
    return SessionView(
        number=session.number,
        title=session.title,
        started=session.started,
        ended=session.ended,
        start_seq=session.start_seq,
        end_seq=session.end_seq,
        characters=session.characters if session.ended else so_far,
    )


def view_scene(scene: Scene, characters: Characters) -> SceneView:
    present = tuple(each for each, state in characters.items() if state.where.scene_id == scene.id)
    return SceneView(
        id=scene.id,
        place=scene.place,
        town=scene.town,
        downtime=scene.downtime,
        session=scene.session,
        characters=tuple(c for c in dict.fromkeys(scene.characters + present) if c in characters),
        present=present,
    )


def view_campaign(
    campaign_id: UUID,
    state: CampaignState,
    scope: CampaignScope,
    characters: Characters,
    reader: Actor,
    *,
    damaged: bool = False,
) -> CampaignView:
    rules = scope.rules
    shown = attributes_seen_by(reader, rules, "campaign")
    scenes = [view_scene(scene, characters) for scene in state.scenes]
    return CampaignView(
        id=campaign_id,
        name=state.name,
        ruleset=rules.id,
        ruleset_version=rules.version,
        settings=state.settings,
        session=view_session(state.open_session, characters) if state.open_session else None,
        sessions=state.session.number if state.session else 0,
        scenes=tuple(scene for scene in scenes if scene.present or scene is scenes[-1]),
        characters=tuple(characters),
        attributes=in_use({key: scope.own(key) for key in shown}, shown),
        attribute_bounds=bounds_by_id(shown, scope),
        damaged=damaged,
    )
