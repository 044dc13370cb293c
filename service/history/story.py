"""Sessions, scenes, plays and the GM's things at one point, read from the log."""

from collections.abc import Collection, Iterable
from typing import TypeVar, cast
from uuid import UUID

from msgspec.structs import replace

from domain.campaign.sessions import session_thread
from domain.campaign.state import Scene, Session
from domain.log.aggregate import Aggregate
from domain.log.envelope import AnyEntry
from domain.play.making import Declared
from domain.refusals import Missing
from domain.table import Actor
from projections.campaign import (
    CampaignView,
    SessionView,
    fold_session,
    view_campaign,
    view_session,
)
from projections.plays import PlayView, view_play
from projections.visibility import is_seen_by, seen_by
from service.history.moment import Moment

S = TypeVar("S")


async def campaign_at(moment: Moment) -> CampaignView:
    game, rules = await moment.game(), await moment.rules()
    named = replace(game, name=moment.world.name_of(game))
    return view_campaign(moment.world.id, named, rules, await moment.characters())


async def sessions_at(moment: Moment, numbers: Iterable[int]) -> list[Session]:
    threads = await moment.threads([session_thread(number) for number in numbers])
    return [session for entries in threads.values() if (session := fold_session(entries))]


async def session_at(moment: Moment, number: int) -> Session:
    latest = (await moment.game()).session
    if latest is None or not 1 <= number <= latest.number:
        raise Missing("session")
    return latest if number == latest.number else (await sessions_at(moment, [number]))[0]


async def session_view_at(moment: Moment, number: int) -> SessionView:
    return view_session(await session_at(moment, number), await moment.characters())


async def session_entries(moment: Moment, session: Session) -> list[AnyEntry]:
    """Its live events, with those of the interlude that follows it."""
    following = await sessions_at(moment, [session.number + 1])
    live = moment.live(session.start_seq - 1, following[0].start_seq if following else None)
    return [entry async for entry in live if entry.session == session.number]


async def scenes_at(moment: Moment, ids: Collection[UUID]) -> dict[UUID, Scene]:
    scenes = {scene.id: scene for scene in (await moment.game()).scenes if scene.id in ids}
    threads = await moment.threads([str(each) for each in ids if each not in scenes])
    for entries in threads.values():
        if entries and entries[-1].aggregate == "campaign":
            scenes[entries[-1].data.scene.id] = entries[-1].data.scene
    return scenes


async def scene_at(moment: Moment, scene_id: UUID) -> Scene:
    if scene := (await scenes_at(moment, [scene_id])).get(scene_id):
        return scene
    raise Missing("scene")


async def play_at(moment: Moment, reader: Actor, play_id: UUID) -> PlayView:
    entries = [entry for entry in moment.unsaved if entry.play_id == play_id]
    if not any(isinstance(entry.data, Declared) for entry in entries):
        entries = await moment.thread(str(play_id))
    if play := view_play(seen_by(reader, entries)):
        return play
    raise Missing("play")


async def thing_at(moment: Moment, reader: Actor, kind: type[Aggregate[S]], thing_id: UUID) -> S:
    held = await moment.held(thing_id)
    if held and held.kind == kind.KIND and is_seen_by(reader, held):
        return cast(S, held.state)
    raise Missing(kind.KIND)
