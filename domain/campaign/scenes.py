"""Scenes put characters in places. A split party has several running at once."""

from collections.abc import Iterable
from typing import Annotated, Any
from uuid import UUID

from msgspec import UNSET, Meta, UnsetType
from msgspec.structs import replace

from domain.campaign.state import CAMPAIGN_ID, CampaignEvent, CampaignState, Scene
from domain.character.carried import expire
from domain.character.state import (
    NOWHERE,
    Character,
    CharacterEvent,
    CharacterState,
    Whereabouts,
)
from domain.log.event import Change
from domain.lookup import swapped, without
from domain.refusals import Refusal
from domain.table import Table
from domain.values import MAX_LIST, Name, Request, given

Cast = Annotated[tuple[UUID, ...], Meta(max_length=MAX_LIST)]


class SceneEvent(CampaignEvent):
    scene: Scene

    def thread(self) -> str:
        return str(self.scene.id)


class SceneStarted(SceneEvent):
    """A scene began. `ended` lists the scenes that it left with nobody in them."""

    ended: tuple[UUID, ...]

    def apply_at(self, state: CampaignState, change: Change[Any]) -> CampaignState:
        scenes = (*without(state.scenes, *self.ended), self.scene)
        return replace(state, scenes=scenes, scenes_seq=change.seq)


class SceneChanged(SceneEvent):
    """A running scene, as it now is."""

    def apply_at(self, state: CampaignState, change: Change[Any]) -> CampaignState:
        return replace(state, scenes=swapped(state.scenes, self.scene), scenes_seq=change.seq)


class Moved(CharacterEvent):
    """The character entered or left a scene, or the scene changed around them."""

    where: Whereabouts
    last_town: str | None

    def apply(self, state: CharacterState) -> CharacterState:
        return replace(state, where=self.where, last_town=self.last_town)


class StartScene(Request):
    """`downtime` defaults to `town`, and `characters` to those at the session."""

    place: Name
    town: bool = False
    downtime: bool | None = None
    characters: Cast | None = None


class EditScene(Request):
    """Whoever is left out of `characters` is in no scene until they enter another."""

    place: Name | UnsetType = UNSET
    town: bool | UnsetType = UNSET
    downtime: bool | UnsetType = UNSET
    characters: Cast | UnsetType = UNSET


def cast_of(table: Table, ids: Iterable[UUID]) -> list[Character]:
    cast = [table.wake(Character, table.mention(each).id) for each in dict.fromkeys(ids)]
    for character in cast:
        character.require_status(("active", "dying", "stable", "dead"))
    return cast


def attending(table: Table) -> list[Character]:
    """Those at the open session or, between sessions, everyone who has not retired."""
    session = table.game.open_session
    absent = session.absent if session else ()
    expected = [each for each in table.roster() if each.id not in absent]
    # Being left out hangs on the retirement; being let in, on nothing that an undo could take.
    retired = {table.character(each.id).id for each in expected if each.state.status == "retired"}
    return [each for each in expected if each.id not in retired]


def start_scene(table: Table, request: StartScene) -> UUID:
    cast = attending(table) if request.characters is None else cast_of(table, request.characters)
    scene = Scene(
        id=table.chance.new_id(),
        place=request.place,
        town=request.town,
        downtime=request.town if request.downtime is None else request.downtime,
        session=table.game.session.number if table.game.session else None,
        characters=tuple(character.id for character in cast),
    )
    occupied = {c.state.where.scene_id for c in table.roster() if c.id not in scene.characters}
    ended = tuple(old.id for old in table.game.scenes if old.id not in occupied)
    table.record(table.campaign, SceneStarted(scene=scene, ended=ended))
    for character in cast:
        _move(table, character, scene)
    return scene.id


def edit_scene(table: Table, scene_id: UUID, request: EditScene) -> None:
    old = next((scene for scene in table.game.scenes if scene.id == scene_id), None)
    if old is None:
        raise Refusal("scene-over", "Everyone has left that scene. Start a new one.")
    present = [c for c in table.roster() if c.state.where.scene_id == scene_id]
    listed = given(request.characters, None)
    cast = present if listed is None else cast_of(table, listed)
    town = given(request.town, old.town)
    scene = replace(
        old,
        place=given(request.place, old.place),
        town=town,
        downtime=given(request.downtime, old.downtime if town == old.town else town),
        characters=old.characters if listed is None else tuple(c.id for c in cast),
    )
    if scene != old:
        table.record(table.campaign, SceneChanged(scene=scene))
    for character in present:
        if character.id not in {c.id for c in cast}:
            _move(table, character, None)
    for character in cast:
        _move(table, character, scene)


def join_latest_scene(table: Table, character: Character) -> None:
    table.rely_on(CAMPAIGN_ID, table.game.scenes_seq)
    if table.game.scenes:
        _move(table, character, table.game.scenes[-1])


def _move(table: Table, character: Character, scene: Scene | None) -> None:
    state = character.state
    where = NOWHERE
    if scene:
        where = Whereabouts(
            scene_id=scene.id, place=scene.place, town=scene.town, downtime=scene.downtime
        )
    if where == state.where:
        return
    last_town = where.place if where.town and state.living else state.last_town
    table.record(character, Moved(where=where, last_town=last_town))
    if where.scene_id != state.where.scene_id:
        expire(table, character, "scene")
