"""Gathering the events and sheets that a recap is made from, without what was undone."""

from collections.abc import AsyncIterator, Collection, Sequence
from uuid import UUID

from domain.campaign.state import Session
from domain.character.play_events import AmendedRoll, Chose, OfferedChoice
from domain.history.envelope import AnyEntry
from domain.kernel.actors import Actor
from domain.world.clocks import AddedClock
from projections.recap import standing, telling
from projections.recap.beats import Weight
from projections.recap.chapter import Chapter, read_chapter
from projections.recap.dice_line import dice_line
from projections.recap.model import Recap, Statement, said
from projections.sheet import Sheet, render
from projections.visibility import is_seen_by, seen_by
from projections.words import closed
from service.queries import entities
from service.repository.campaign_at import CampaignAt

THE_TABLE = Actor(id=UUID(int=0), name="", is_gm=False)
THE_GMS = Actor(id=UUID(int=0), name="", is_gm=True)


async def session_recap(campaign: CampaignAt, audience: Actor, number: int) -> Recap:
    session = await entities.session_at(campaign, number)
    live = await entities.session_entries(campaign, session)
    entries, start, end = seen_by(audience, live), session.start_seq, live[-1].seq
    reader = _RecapReader(campaign, audience)
    chapter = await reader.chapter(_heading(session), entries)
    present = (await entities.session_view_at(campaign, number)).characters
    arcs = await reader.arcs({*present, *(e.originator_id for e in entries)}, start, end, entries)
    cast = [arc.after for arc in arcs if arc.after.id in present]
    quiet = "Nothing of note was recorded." if session.ended else "The session has just begun."
    return Recap(
        title=chapter.heading,
        headline=telling.headline(chapter.beats, said(quiet, [start])),
        cast=telling.cast_line(cast, [start], await campaign.rules()),
        story=tuple(telling.by_scene(chapter)),
        turning_points=telling.turning_points(chapter.beats),
        changes=await reader.changes(arcs, entries),
        open_threads=(
            *await reader.loose_ends(cast, end),
            *await reader.clocks(end),
            *standing.unanswered(_unanswered(entries)),
        ),
        dice=dice_line(chapter.rolls),
    )


async def long_recap(
    campaign: CampaignAt, audience: Actor, character_id: UUID | None = None
) -> Recap:
    """The story so far, of the campaign or of one character."""
    reader = _RecapReader(campaign, audience)
    chapters, milestones = list[Chapter](), list[AnyEntry]()
    async for heading, entries in _sessions(campaign, audience):
        chapter = await reader.chapter(heading, entries)
        chapter = chapter.about(character_id) if character_id else chapter
        milestones += (entry for entry in entries if entry.type in standing.MILESTONES)
        eventful = any(each.weight != Weight.ARRIVAL for each in chapter.beats)
        if eventful or (entries[0].session and not character_id):
            chapters.append(chapter)
    beats = [each for chapter in chapters for each in chapter.beats]
    who = [character_id] if character_id else await campaign.characters()
    arcs = await reader.arcs(who, 0, campaign.seq, milestones)
    cast = [arc.after for arc in arcs]
    name = cast[0].name if character_id else campaign.head.name_of(await campaign.state())
    return Recap(
        title=f"{name}: the story so far",
        headline=telling.headline(beats, said("The story has yet to begin.", [1])),
        cast=None
        if character_id
        else telling.cast_line(cast, (arc.seqs[0] for arc in arcs), await campaign.rules()),
        story=tuple(map(telling.in_brief, chapters)),
        turning_points=telling.turning_points(beats),
        changes=await reader.changes(
            arcs, [e for e in milestones if character_id in (None, e.originator_id)]
        ),
        open_threads=(
            *await reader.loose_ends(cast, campaign.seq),
            *([] if character_id else await reader.clocks(campaign.seq)),
        ),
        dice=dice_line([each for chapter in chapters for each in chapter.rolls]),
    )


def _heading(session: Session) -> str:
    return f"Session {session.number}{f': {session.title}' if session.title else ''}"


async def _sessions(
    campaign: CampaignAt, audience: Actor
) -> AsyncIterator[tuple[str, list[AnyEntry]]]:
    latest = (await campaign.state()).session
    sessions = await entities.sessions_at(campaign, range(1, latest.number + 1 if latest else 1))
    early = campaign.live(0, sessions[0].start_seq if sessions else None)
    prologue = [entry async for entry in early if entry.session is None]
    yield "Before the first session" if sessions else "The story", seen_by(audience, prologue)
    for session in sessions:
        yield (
            _heading(session),
            seen_by(audience, await entities.session_entries(campaign, session)),
        )


def _unanswered(entries: Sequence[AnyEntry]) -> list[AnyEntry]:
    offers: dict[UUID, AnyEntry] = {}
    for entry in entries:
        if isinstance(entry.data, OfferedChoice):
            offers[entry.data.choice.id] = entry
        elif isinstance(entry.data, Chose):
            offers.pop(entry.data.answer.choice, None)
        elif isinstance(entry.data, AmendedRoll):
            offers = {key: each for key, each in offers.items() if each.play_id != entry.play_id}
    return list(offers.values())


def _end_of_command(seq: int, entries: Sequence[AnyEntry]) -> int:
    commands = {entry.command_id for entry in entries if entry.seq == seq}
    return max((entry.seq for entry in entries if entry.command_id in commands), default=seq)


class _RecapReader:
    """Reads earlier points of the log, leaving out whatever has been undone since."""

    def __init__(self, campaign: CampaignAt, audience: Actor) -> None:
        self._campaign = campaign
        self._audience = audience

    async def chapter(self, heading: str, entries: Sequence[AnyEntry]) -> Chapter:
        scenes = await entities.scenes_at(
            self._campaign, {e.scene_id for e in entries if e.scene_id}
        )
        notes = {}
        for note_id in {entry.originator_id for entry in entries if entry.aggregate == "note"}:
            snapshot = await self._campaign.snapshot(note_id)
            if snapshot and snapshot.state and is_seen_by(self._audience, snapshot):
                notes[note_id] = snapshot.state.text
        places = {scene_id: scene.place for scene_id, scene in scenes.items()}
        return read_chapter(heading, entries, await self._campaign.rules(), places, notes)

    async def arcs(
        self, who: Collection[UUID], start: int, end: int, entries: Sequence[AnyEntry]
    ) -> list[standing.Arc]:
        """Each character's sheet at `start` and at `end`.

        One who came later starts with all that their creation gave, which is no gain.
        """
        rules, arcs = await self._campaign.rules(), []
        for each in filter(who.__contains__, await self._campaign.characters(or_removed=True)):
            created = self._campaign.head.aggregates[each].first_seq
            own = [e for e in entries if e.originator_id == each]
            first = max(start, _end_of_command(created, own))
            before, after = (
                await self._campaign.as_told(each, first),
                await self._campaign.as_told(each, end),
            )
            if before and before.state and after and after.state:
                seqs = [e.seq for e in own if e.type in standing.MILESTONES] or [
                    max(start, created)
                ]
                sheets = render(each, before.state, rules), render(each, after.state, rules)
                arcs.append(standing.Arc(*sheets, seqs))
        return arcs

    async def changes(
        self, arcs: Sequence[standing.Arc], entries: Sequence[AnyEntry]
    ) -> tuple[Statement, ...]:
        rules = await self._campaign.rules()
        own = filter(None, (standing.what_changed(arc, rules) for arc in arcs))
        return (*own, *standing.shared_changes(entries, rules))

    async def loose_ends(self, sheets: Sequence[Sheet], end: int) -> list[Statement]:
        return [
            said(closed(text), [await self._latest(sheet.id, standing.CAUSES[kind], end)])
            for sheet in sheets
            for kind, text in standing.loose_ends(sheet, await self._campaign.rules())
        ]

    async def clocks(self, end: int) -> list[Statement]:
        running: list[Statement] = []
        for added in await self._campaign.log.entries(0, end, types=[AddedClock.__name__]):
            snapshot = await self._campaign.as_told(added.originator_id, end)
            if snapshot and snapshot.state and is_seen_by(self._audience, snapshot):
                running += standing.ticking(snapshot.state, snapshot.tip)
        return running

    async def _latest(self, character_id: UUID, types: Collection[str], end: int) -> int:
        """The last such event that the audience may see, or else the character's creation."""
        log = self._campaign.log
        async for entry, _, _ in log.scan(
            0, end, aggregate=character_id, types=types, descending=True
        ):
            timeline = await self._campaign.timeline(entry.seq)
            if timeline.is_live(entry) and self._audience.sees(entry.secrecy):
                return entry.seq
        return self._campaign.head.aggregates[character_id].first_seq
