"""Sessions, scenes, plays and the GM's things at one point, read from the log."""

from collections.abc import Collection, Iterable
from typing import TypeVar, cast
from uuid import UUID

from msgspec.structs import replace

from domain.campaign.sessions import session_thread
from domain.campaign.state import Scene, Session
from domain.character.play_events import Declared
from domain.history.envelope import AnyEntry
from domain.kernel.actors import Actor
from domain.kernel.aggregate import Aggregate
from domain.kernel.refusals import Missing
from projections.campaign import (
    CampaignView,
    SessionView,
    fold_session,
    view_campaign,
    view_session,
)
from projections.plays import PlayView, view_play
from projections.visibility import is_seen_by, seen_by
from service.repository.campaign_at import CampaignAt

S = TypeVar("S")


async def campaign_at(moment: CampaignAt) -> CampaignView:
    campaign, rules = await moment.campaign(), await moment.rules()
    named = replace(campaign, name=moment.head.name_of(campaign))
    return view_campaign(moment.head.id, named, rules, await moment.characters())


async def sessions_at(moment: CampaignAt, numbers: Iterable[int]) -> list[Session]:
    threads = await moment.threads([session_thread(number) for number in numbers])
    return [session for entries in threads.values() if (session := fold_session(entries))]


async def session_at(moment: CampaignAt, number: int) -> Session:
    latest = (await moment.campaign()).session
    if latest is None or not 1 <= number <= latest.number:
        raise Missing("session")
    return latest if number == latest.number else (await sessions_at(moment, [number]))[0]


async def session_view_at(moment: CampaignAt, number: int) -> SessionView:
    return view_session(await session_at(moment, number), await moment.characters())


async def session_entries(moment: CampaignAt, session: Session) -> list[AnyEntry]:
    """Its live events, with those of the interlude that follows it."""
    following = await sessions_at(moment, [session.number + 1])
    live = moment.live(session.start_seq - 1, following[0].start_seq if following else None)
    return [entry async for entry in live if entry.session == session.number]


async def scenes_at(moment: CampaignAt, ids: Collection[UUID]) -> dict[UUID, Scene]:
    scenes = {scene.id: scene for scene in (await moment.campaign()).scenes if scene.id in ids}
    threads = await moment.threads([str(each) for each in ids if each not in scenes])
    for entries in threads.values():
        if entries and entries[-1].aggregate == "campaign":
            scenes[entries[-1].data.scene.id] = entries[-1].data.scene
    return scenes


async def scene_at(moment: CampaignAt, scene_id: UUID) -> Scene:
    if scene := (await scenes_at(moment, [scene_id])).get(scene_id):
        return scene
    raise Missing("scene")


async def play_at(moment: CampaignAt, reader: Actor, play_id: UUID) -> PlayView:
    entries = [entry for entry in moment.unsaved if entry.play_id == play_id]
    if not any(isinstance(entry.data, Declared) for entry in entries):
        entries = await moment.thread(str(play_id))
    if play := view_play(seen_by(reader, entries)):
        return play
    raise Missing("play")


async def thing_at(
    moment: CampaignAt, reader: Actor, kind: type[Aggregate[S]], thing_id: UUID
) -> S:
    snapshot = await moment.snapshot(thing_id)
    if snapshot and snapshot.kind == kind.KIND and is_seen_by(reader, snapshot):
        return cast(S, snapshot.state)
    raise Missing(kind.KIND)
