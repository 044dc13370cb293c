"""Sessions, scenes, plays and the things of the world, as they were at one point in the log."""

from collections.abc import AsyncIterator, Collection, Iterable
from typing import Any, TypeVar, cast
from uuid import UUID

from msgspec.structs import replace

from domain.campaign.attributes import CampaignScope, attribute_aggregate_ids
from domain.campaign.sessions import SessionStarted, session_key
from domain.campaign.state import Scene, Session
from domain.character.play_events import ChangedPlayNote, Declared
from domain.character.state import CharacterState
from domain.history.edits import flat_fields
from domain.history.envelope import AnyEntry
from domain.kernel.actors import Actor
from domain.kernel.aggregate import Aggregate
from domain.kernel.refusals import Missing
from domain.world.links import LinkedState
from projections.campaign import (
    CampaignView,
    SessionView,
    fold_session,
    view_campaign,
    view_session,
)
from projections.changes import campaign_fields, sheet_fields
from projections.plays import PlayView, view_play, with_notes
from projections.visibility import is_seen_by, links_seen_by, seen_by, state_seen_by
from service.repository.campaign_at import CampaignAt
from service.repository.story import Story

S = TypeVar("S")


async def campaign_view_at(campaign: CampaignAt, reader: Actor) -> CampaignView:
    state, rules = await campaign.state(), await campaign.rules()
    named = replace(state, name=campaign.head.name_of(state))
    stored = {each: await campaign.snapshot(each) for each in attribute_aggregate_ids(rules)}
    scope = CampaignScope(rules, {key: each.state for key, each in stored.items() if each}.get)
    characters, damaged = await campaign.characters(), campaign.head.damaged_seq is not None
    return view_campaign(campaign.head.id, named, scope, characters, reader, damaged=damaged)


async def session_numbers(campaign: CampaignAt) -> list[int]:
    """They rise, but may have gaps."""
    return [entry.data.number async for entry in campaign.live(types=[SessionStarted.__name__])]


async def sessions_at(campaign: CampaignAt, numbers: Iterable[int]) -> list[Session]:
    by_key = await campaign.correlated([session_key(number) for number in numbers])
    return [session for entries in by_key.values() if (session := fold_session(entries))]


async def session_at(campaign: CampaignAt, number: int) -> Session:
    latest = (await campaign.state()).session
    if latest and number == latest.number:
        return latest
    for session in await sessions_at(campaign, [number]):
        return session
    raise Missing("session")


async def session_view_at(campaign: CampaignAt, number: int) -> SessionView:
    return view_session(await session_at(campaign, number), await campaign.characters())


async def session_entries(campaign: CampaignAt, session: Session) -> list[AnyEntry]:
    """Its live events, with those of the interlude that follows it, and notes as mended since."""
    story = await Story.of(campaign)
    told = await story.entries(session.start_seq - 1, await next_start(campaign, session))
    entries = [entry for entry in told if entry.session == session.number]
    return await with_mended_notes(campaign, entries, session.start_seq)


async def with_mended_notes(
    campaign: CampaignAt, entries: list[AnyEntry], since: int
) -> list[AnyEntry]:
    mended = campaign.live(since, types=[ChangedPlayNote.__name__])
    return with_notes(entries, {entry.play_id: entry.data.note async for entry in mended})


async def next_start(campaign: CampaignAt, session: Session) -> int | None:
    """The next number is found by an index. Only after a gap is there any searching."""
    for following in await sessions_at(campaign, [session.number + 1]):
        return following.start_seq
    async for entry in campaign.live(session.start_seq, types=[SessionStarted.__name__]):
        return entry.seq
    return None


async def scenes_at(campaign: CampaignAt, ids: Collection[UUID]) -> dict[UUID, Scene]:
    scenes = {scene.id: scene for scene in (await campaign.state()).scenes if scene.id in ids}
    by_key = await campaign.correlated([str(each) for each in ids if each not in scenes])
    for entries in by_key.values():
        if entries and entries[-1].aggregate == "campaign":
            scenes[entries[-1].data.scene.id] = entries[-1].data.scene
    return scenes


async def scene_at(campaign: CampaignAt, scene_id: UUID) -> Scene:
    if scene := (await scenes_at(campaign, [scene_id])).get(scene_id):
        return scene
    raise Missing("scene")


async def play_at(campaign: CampaignAt, reader: Actor, play_id: UUID) -> PlayView:
    entries = [entry for entry in campaign.unsaved if entry.play_id == play_id]
    if not any(isinstance(entry.data, Declared) for entry in entries):
        entries = await campaign.correlated_with(str(play_id))
    if play := view_play(seen_by(reader, entries)):
        return play
    raise Missing("play")


async def aggregate_at(
    campaign: CampaignAt, reader: Actor, kind: type[Aggregate[S]], aggregate_id: UUID
) -> S:
    snapshot = await campaign.snapshot(aggregate_id)
    if snapshot and snapshot.kind == kind.KIND and is_seen_by(reader, snapshot):
        return await state_as_seen(campaign, reader, cast(S, snapshot.state))
    raise Missing(kind.KIND)


async def state_as_seen(campaign: CampaignAt, reader: Actor, state: S) -> S:
    """Of an aggregate that the reader may see, the parts that they may."""
    if isinstance(state, LinkedState):
        found = {each: await campaign.snapshot(each) for each in state.about}
        return links_seen_by(reader, state, {key: s and s.state for key, s in found.items()})
    return state_seen_by(reader, await campaign.rules(), state)


async def things_at(
    campaign: CampaignAt,
    reader: Actor,
    added: type,
    after: int = 0,
    upto: int | None = None,
    descending: bool = False,
) -> AsyncIterator[tuple[int, Any]]:
    """All that an event of the type `added` began and the reader may see, each with that `seq`."""
    async for entry in campaign.live(after, upto, types=[added.__name__], descending=descending):
        snapshot = await campaign.snapshot(entry.originator_id)
        if snapshot and is_seen_by(reader, snapshot):
            yield entry.seq, await state_as_seen(campaign, reader, snapshot.state)


async def fields_at(campaign: CampaignAt, reader: Actor, aggregate_id: UUID) -> dict[str, Any]:
    """Any aggregate as a reader is shown it, by dotted paths. One that they cannot see has none."""
    snapshot = await campaign.snapshot(aggregate_id)
    if snapshot is None or not is_seen_by(reader, snapshot):
        return {}
    if snapshot.kind == "campaign":
        return campaign_fields(await campaign_view_at(campaign, reader))
    if isinstance(snapshot.state, CharacterState):
        sheet = await campaign.sheet(aggregate_id, or_removed=True)
        return sheet_fields(sheet) | {"removed": snapshot.state.removed}
    fields = flat_fields(await state_as_seen(campaign, reader, snapshot.state))
    return {
        name: each
        for name, each in fields.items()
        if name.partition(".")[0] not in ("id", "secrecy")
    }
