"""Scenes put characters in places. A split party has several running at once."""

from collections.abc import Iterable
from typing import Annotated
from uuid import UUID

from msgspec import UNSET, Meta, UnsetType
from msgspec.structs import replace

from domain.campaign.attributes import reset_campaign_attributes
from domain.campaign.scenes import SceneChanged, SceneStarted
from domain.campaign.state import CAMPAIGN_ID, Scene
from domain.character.state import NOWHERE, Character, Whereabouts
from domain.character.whereabouts import move_to
from domain.kernel.codes import Code
from domain.kernel.names import CharacterId
from domain.kernel.refusals import Refusal
from domain.kernel.values import MAX_LIST, Name, Request, given, given_fields
from domain.procedures.triggers import announce
from domain.procedures.unit_of_work import CampaignUnitOfWork

Cast = Annotated[tuple[CharacterId, ...], Meta(max_length=MAX_LIST)]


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


class JoinScene(Request):
    """`characters` defaults to those at the session."""

    characters: Cast | None = None


def cast_of(work: CampaignUnitOfWork, ids: Iterable[UUID]) -> list[Character]:
    cast = [work.load(Character, work.mention(each).id) for each in dict.fromkeys(ids)]
    for character in cast:
        character.require_status(("active", "dying", "stable", "dead"))
    return cast


def attending(work: CampaignUnitOfWork) -> list[Character]:
    """Those at the open session or, between sessions, everyone who has not retired."""
    session = work.campaign.state.open_session
    absent = session.absent if session else ()
    expected = [each for each in work.roster() if each.id not in absent]
    # Being left out hangs on the retirement; being let in, on nothing that an undo could take.
    retired = {work.character(each.id).id for each in expected if each.state.status == "retired"}
    return [each for each in expected if each.id not in retired]


def start_scene(work: CampaignUnitOfWork, request: StartScene) -> UUID:
    cast = attending(work) if request.characters is None else cast_of(work, request.characters)
    scene = Scene(
        id=work.chance.new_id(),
        place=request.place,
        town=request.town,
        downtime=request.town if request.downtime is None else request.downtime,
        session=work.campaign.state.session.number if work.campaign.state.session else None,
        characters=tuple(character.id for character in cast),
    )
    occupied = {c.state.where.scene_id for c in work.roster() if c.id not in scene.characters}
    ended = tuple(old.id for old in work.campaign.state.scenes if old.id not in occupied)
    work.record(work.campaign, SceneStarted(scene=scene, ended=ended))
    for character in cast:
        move_to(work, character, _in(scene))
    reset_campaign_attributes(work, "scene")
    announce(work, "scene-started", cast)
    return scene.id


def edit_scene(work: CampaignUnitOfWork, scene_id: UUID, request: EditScene) -> None:
    old = _running(work, scene_id)
    present = [c for c in work.roster() if c.state.where.scene_id == scene_id]
    listed = given(request.characters, None)
    cast = present if listed is None else cast_of(work, listed)
    town = given(request.town, old.town)
    scene = replace(
        old,
        place=given(request.place, old.place),
        town=town,
        downtime=given(request.downtime, old.downtime if town == old.town else town),
        characters=old.characters if listed is None else tuple(c.id for c in cast),
    )
    if scene != old:
        work.record(work.campaign, SceneChanged(scene=scene))
    for character in present:
        if character.id not in {c.id for c in cast}:
            move_to(work, character, NOWHERE)
    for character in cast:
        move_to(work, character, _in(scene))


def edit_ended_scene(work: CampaignUnitOfWork, old: Scene, request: EditScene) -> None:
    """Its name can be mended. The rest has had its effects, and may only be repeated as it is."""
    changes = given_fields(request)
    scene = replace(old, place=changes.get("place", old.place))
    if replace(old, **changes) != scene:
        raise Refusal(Code.SCENE_OVER, "Everyone has left that scene. Only `place` can change.")
    if scene != old:
        work.record(work.campaign, SceneChanged(scene=scene, renamed_from=old.place))


def join_scene(work: CampaignUnitOfWork, scene_id: UUID, request: JoinScene) -> None:
    """Those who are there already stay as they are, with all that lasts for the scene."""
    old = _running(work, scene_id)
    cast = attending(work) if request.characters is None else cast_of(work, request.characters)
    characters = tuple(dict.fromkeys((*old.characters, *(each.id for each in cast))))
    scene = replace(old, characters=characters)
    if scene != old:
        work.record(work.campaign, SceneChanged(scene=scene))
    for character in cast:
        move_to(work, character, _in(scene))
    work.rely_on(CAMPAIGN_ID, work.campaign.state.scenes_seq)


def _running(work: CampaignUnitOfWork, scene_id: UUID) -> Scene:
    for scene in work.campaign.state.scenes:
        if scene.id == scene_id:
            return scene
    raise Refusal(Code.SCENE_OVER, "Everyone has left that scene. Start a new one.")


def join_latest_scene(
    work: CampaignUnitOfWork, character: Character, *, expiring: bool = True
) -> None:
    work.rely_on(CAMPAIGN_ID, work.campaign.state.scenes_seq)
    if work.campaign.state.scenes:
        move_to(work, character, _in(work.campaign.state.scenes[-1]), expiring=expiring)


def _in(scene: Scene) -> Whereabouts:
    return Whereabouts(
        scene_id=scene.id, place=scene.place, town=scene.town, downtime=scene.downtime
    )
