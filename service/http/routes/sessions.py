from collections.abc import AsyncIterator
from uuid import UUID

from domain.campaign.scenes import SceneStarted
from domain.kernel.values import Seq
from domain.procedures import scenes, sessions
from domain.procedures.scenes import EditScene, StartScene
from domain.procedures.sessions import EditSession, EndSession, StartSession
from projections.campaign import SceneView, SessionView, view_scene, view_session
from projections.session_log import SessionLog, session_log
from projections.visibility import seen_by
from service.commands.pipeline import CommandContext
from service.http import guards
from service.http.operations import C
from service.http.paging import Page, Paging, first_page, page_by_position
from service.http.routing import Routes
from service.http.serving import View
from service.queries import story

routes = Routes("Sessions", "Sessions, their logs, and the scenes that say who is where.")

SESSION = C + "/sessions/{session}"
SCENE = C + "/scenes/{scene}"


@routes.command(
    "POST",
    C + "/sessions",
    guards.gms,
    "session",
    status=201,
    example={"title": "The goose at the mill"},
    yields={"session": "/result/number"},
)
def start_session(context: CommandContext, body: StartSession) -> int:
    """Start a session. One is open at a time."""
    return sessions.start_session(context.work, body)


@routes.read(C + "/sessions")
async def list_sessions(view: View, query: Paging) -> Page[SessionView]:
    """List the sessions."""
    latest = (await view.moment.campaign()).session
    numbers = page_by_position(range(1, latest.number + 1 if latest else 1), query)
    characters = await view.moment.characters()
    found = await story.sessions_at(view.moment, numbers.items)
    return Page(items=tuple(view_session(each, characters) for each in found), next=numbers.next)


@routes.read(SESSION)
async def get_session(view: View, session: Seq) -> SessionView:
    """Get a session."""
    return await story.session_view_at(view.moment, session)


@routes.command("PATCH", SESSION, guards.gms, "session", example={"title": "The goose's revenge"})
async def edit_session(context: CommandContext, session: Seq, body: EditSession) -> None:
    """Retitle a session or, while it is open, change who attends."""
    sessions.edit_session(context.work, await story.session_at(context.before, session), body)


@routes.command(
    "POST", SESSION + "/end", guards.gms, "session", example={"answers": {"learned": True}}
)
async def end_session(context: CommandContext, session: Seq, body: EndSession) -> None:
    """End a session.

    Those who attended and are alive mark XP for each yes. Open choices and proposals lapse.
    """
    sessions.end_session(context.work, await story.session_at(context.before, session), body)


@routes.read(SESSION + "/log")
async def get_session_log(view: View, session: Seq) -> SessionLog:
    """Get a session's live plays and changes, in order, by scene."""
    moment = view.moment
    found = await story.session_at(moment, session)
    entries = seen_by(view.reader, await story.session_entries(moment, found))
    places = await story.scenes_at(moment, {entry.scene_id for entry in entries if entry.scene_id})
    return session_log(view_session(found, await moment.characters()), entries, places)


@routes.command(
    "POST",
    C + "/scenes",
    guards.gms,
    "scene",
    status=201,
    example={"place": "Puddlewick", "town": True},
    yields={"scene": "/result/id"},
)
def start_scene(context: CommandContext, body: StartScene) -> UUID:
    """Start a scene, which ends the scene that each of its characters was in."""
    return scenes.start_scene(context.work, body)


@routes.read(C + "/scenes")
async def list_scenes(view: View, query: Paging) -> Page[SceneView]:
    """List the scenes, past and running."""

    async def started() -> AsyncIterator[tuple[int, UUID]]:
        async for entry in view.moment.live(query.after, types=[SceneStarted.__name__]):
            yield entry.seq, entry.data.scene.id

    ids = await first_page(started(), query.limit)
    found, characters = (
        await story.scenes_at(view.moment, ids.items),
        await view.moment.characters(),
    )
    return Page(items=tuple(view_scene(found[i], characters) for i in ids.items), next=ids.next)


@routes.read(SCENE)
async def get_scene(view: View, scene: UUID) -> SceneView:
    """Get a scene."""
    return view_scene(await story.scene_at(view.moment, scene), await view.moment.characters())


@routes.command("PATCH", SCENE, guards.gms, "scene", example={"downtime": True})
async def edit_scene(context: CommandContext, scene: UUID, body: EditScene) -> None:
    """Change a running scene, or who is in it."""
    await story.scene_at(context.before, scene)
    scenes.edit_scene(context.work, scene, body)
