from collections.abc import AsyncIterator, Iterable
from functools import partial
from uuid import UUID

from domain.campaign.scenes import SceneStarted
from domain.campaign.state import Session
from domain.character.play_events import MadeMove, RolledMove, SpentHold
from domain.kernel.actors import PUBLIC
from domain.kernel.values import Seq
from domain.procedures import scenes, sessions
from domain.procedures.scenes import EditScene, StartScene
from domain.procedures.sessions import EditSession, EndSession, StartSession
from projections.campaign import SceneView, SessionView, view_scene, view_session
from projections.session_log import SessionLog, session_log
from projections.visibility import seen_by
from service.commands.context import CommandContext
from service.http import roles
from service.http.handlers.read import ReadContext
from service.http.paging import Page, TimePaging, looked_up_page
from service.http.paths import CAMPAIGN
from service.http.router import SubjectRouter
from service.pacing import computed, paced
from service.queries import entities
from service.queries.hindsight import Hindsight
from service.repository.campaign_at import CampaignAt

router = SubjectRouter("Sessions", "Sessions, their logs, and the scenes that say who is where.")

SESSION = CAMPAIGN + "/sessions/{session}"
SCENE = CAMPAIGN + "/scenes/{scene}"


@router.command(
    "POST",
    CAMPAIGN + "/sessions",
    allow=roles.gms,
    result="session",
    status=201,
    example={"title": "The goose at the mill"},
    yields={"session": "/result/number"},
)
def start_session(context: CommandContext, body: StartSession) -> int:
    """Start a session. One is open at a time."""
    return sessions.start_session(context.work, body)


@router.read(CAMPAIGN + "/sessions")
async def list_sessions(context: ReadContext, query: TimePaging) -> Page[SessionView]:
    """List the sessions."""
    numbers = sorted(await entities.session_numbers(context.as_of), reverse=query.descending)
    characters = await context.as_of.characters()

    async def views(some: list[int]) -> Iterable[SessionView]:
        found = await entities.sessions_at(context.as_of, some)
        return (view_session(each, characters) for each in found)

    keys = paced((number, number) for number in numbers if query.reaches(number))
    return await looked_up_page(keys, query.limit, views)


@router.read(SESSION)
async def get_session(context: ReadContext, session: Seq) -> SessionView:
    """Get a session."""
    return await entities.session_view_at(context.as_of, session)


@router.command(
    "PATCH", SESSION, allow=roles.gms, result="session", example={"title": "The goose's revenge"}
)
async def edit_session(context: CommandContext, session: Seq, body: EditSession) -> None:
    """Retitle a session, or change who attends or attended."""
    sessions.edit_session(context.work, await entities.session_at(context.before, session), body)


@router.command(
    "POST",
    SESSION + "/end",
    allow=roles.gms,
    result="session",
    example={"answers": {"learned": True}},
)
async def end_session(context: CommandContext, session: Seq, body: EndSession) -> None:
    """End a session.

    Those who attended and are alive mark XP for each yes. Open choices and proposals lapse. The
    receipt warns of anyone who played and is not counted; a dry run shows that in time.
    """
    found = await entities.session_at(context.before, session)
    sessions.end_session(context.work, found, body)
    played = {each for each in found.absent if await _has_played(context.before, each, found)}
    sessions.warn_of_uncounted(context.work, found, played)


async def _has_played(campaign: CampaignAt, character: UUID, session: Session) -> bool:
    """In the open, since the whole table can read a warning."""
    types = [RolledMove.__name__, MadeMove.__name__, SpentHold.__name__]
    async for entry in campaign.live(session.start_seq, types=types, aggregate=character):
        if entry.secrecy == PUBLIC:
            return True
    return False


@router.read(SESSION + "/log")
async def get_session_log(context: ReadContext, session: Seq) -> SessionLog:
    """Get a session's live plays and changes, in order, by scene."""
    as_of = context.as_of
    found = await entities.session_at(as_of, session)
    hindsight, live = Hindsight(as_of), await entities.session_entries(as_of, found)
    entries = seen_by(context.reader, [await hindsight.on(entry) for entry in live])
    places = await entities.scenes_at(
        as_of, {entry.scene_id for entry in entries if entry.scene_id}
    )
    view, rules = view_session(found, await as_of.characters()), await as_of.rules()
    return await computed(partial(session_log, view, entries, places, rules), len(entries))


@router.command(
    "POST",
    CAMPAIGN + "/scenes",
    allow=roles.gms,
    result="scene",
    status=201,
    example={"place": "Puddlewick", "town": True},
    yields={"scene": "/result/id"},
)
def start_scene(context: CommandContext, body: StartScene) -> UUID:
    """Start a scene, which ends the scene that each of its characters was in."""
    return scenes.start_scene(context.work, body)


@router.read(CAMPAIGN + "/scenes")
async def list_scenes(context: ReadContext, query: TimePaging) -> Page[SceneView]:
    """List the scenes, past and running."""

    async def started() -> AsyncIterator[tuple[int, UUID]]:
        span, types = query.span(context.as_of.seq), [SceneStarted.__name__]
        async for entry in context.as_of.live(*span, types=types, descending=query.descending):
            yield entry.seq, entry.data.scene.id

    characters = await context.as_of.characters()

    async def views(ids: list[UUID]) -> Iterable[SceneView]:
        found = await entities.scenes_at(context.as_of, ids)
        return (view_scene(found[each], characters) for each in ids)

    return await looked_up_page(started(), query.limit, views)


@router.read(SCENE)
async def get_scene(context: ReadContext, scene: UUID) -> SceneView:
    """Get a scene."""
    return view_scene(
        await entities.scene_at(context.as_of, scene), await context.as_of.characters()
    )


@router.command("PATCH", SCENE, allow=roles.gms, result="scene", example={"downtime": True})
async def edit_scene(context: CommandContext, scene: UUID, body: EditScene) -> None:
    """Change a running scene or who is in it, or rename one that has ended."""
    if any(each.id == scene for each in context.work.campaign.state.scenes):
        scenes.edit_scene(context.work, scene, body)
    else:
        scenes.edit_ended_scene(context.work, await entities.scene_at(context.before, scene), body)


@router.command("POST", SCENE + "/join", allow=roles.gms, result="scene", example={})
async def join_scene(context: CommandContext, scene: UUID, body: scenes.JoinScene) -> None:
    """Bring characters into a running scene, to regroup.

    Those who are there already keep their hold, and all else that lasts for the scene.
    """
    await entities.scene_at(context.before, scene)
    scenes.join_scene(context.work, scene, body)
