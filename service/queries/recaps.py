"""The recap of a session, and the story so far."""

from collections.abc import AsyncIterator, Sequence
from functools import partial
from uuid import UUID

from domain.campaign.recaps import Editable, RecapEdits, recap_id
from domain.campaign.state import Session
from domain.history.envelope import AnyEntry
from domain.kernel.actors import THE_GMS, THE_TABLE, Actor
from projections.campaign import view_session
from projections.recap.chapter import Chapter, read_chapter
from projections.recap.digest import digest_of, story_so_far
from projections.recap.model import Length, Recap
from projections.recap.shortening import in_short
from projections.recap.telling import Draft, in_full
from service.pacing import computed
from service.queries import entities
from service.queries.recap_sources import SourceReader
from service.repository.campaign_at import CampaignAt
from service.repository.story import Story


async def session_recap(
    campaign: CampaignAt, audience: Actor, number: int, length: Length = "full"
) -> Recap:
    session = await entities.session_at(campaign, number)
    chapters = await _ChapterReader(campaign, audience, session.start_seq).chapters(session)
    return _told(chapters[-1].draft, length)


async def editable_statements(campaign: CampaignAt, session: Session) -> dict[str, Editable]:
    """Those of the table's recap and of the GMs'."""
    table, gms = await _ChapterReader(campaign, THE_GMS, session.start_seq).chapters(session)
    return gms.editable() | table.editable()


async def edits_of(campaign: CampaignAt, session: Session) -> RecapEdits:
    snapshot = await campaign.snapshot(recap_id(session))
    return (snapshot.state if snapshot else None) or RecapEdits(session=session.number)


async def long_recap(
    campaign: CampaignAt, audience: Actor, character_id: UUID | None = None, length: Length = "full"
) -> Recap:
    """The story so far, of the campaign or of one character."""
    reader, digests = _ChapterReader(campaign, audience), []
    async for chapter in reader.every_chapter():
        digests.append(
            await computed(partial(digest_of, chapter, character_id), chapter.source.size)
        )
    who = [character_id] if character_id else await campaign.characters()
    standing = await reader.sources[-1].standing(1, campaign.seq, who)
    name = (
        standing.cast[0].sheet.name
        if character_id
        else campaign.head.name_of(await campaign.state())
    )
    title = f"{name}: the story so far"
    return _told(story_so_far(title, digests, standing, chapter, whole=not character_id), length)


def _told(draft: Draft, length: Length) -> Recap:
    return in_short(draft) if length == "short" else in_full(draft)


class _ChapterReader:
    """The GMs' chapter is read beside the table's, to learn which of its statements are secret."""

    def __init__(self, campaign: CampaignAt, audience: Actor, since: int = 0) -> None:
        self._campaign = campaign
        audiences = (THE_TABLE, THE_GMS) if audience.is_gm else (THE_TABLE,)
        self.sources = [SourceReader(campaign, each, since) for each in audiences]

    async def every_chapter(self) -> AsyncIterator[Chapter]:
        campaign = self._campaign
        sessions = await entities.sessions_at(campaign, await entities.session_numbers(campaign))
        story = await Story.of(campaign)
        early = await story.entries(0, sessions[0].start_seq if sessions else None)
        prologue = [entry for entry in early if entry.session is None]
        prologue = await entities.with_mended_notes(campaign, prologue, 0)
        title = "Before the first session" if sessions else "The story"
        read = await self._read(title, None, prologue, RecapEdits(session=0), stands=not sessions)
        yield read[-1]
        for session in sessions:
            yield (await self.chapters(session, stands=session is sessions[-1]))[-1]

    async def chapters(self, session: Session, *, stands: bool = True) -> list[Chapter]:
        """The table's, and then any of the GMs'.

        Without `stands`, how things stood at its end is read only if an edit might pin that.
        """
        live = await entities.session_entries(self._campaign, session)
        edits = await edits_of(self._campaign, session)
        title = f"Session {session.number}{f': {session.title}' if session.title else ''}"
        return await self._read(
            title, session, live, edits, stands=stands or bool(edits.statements)
        )

    async def _read(
        self,
        title: str,
        session: Session | None,
        live: Sequence[AnyEntry],
        edits: RecapEdits,
        *,
        stands: bool,
    ) -> list[Chapter]:
        campaign, chapters = self._campaign, list[Chapter]()
        begun = session and not session.ended
        otherwise = "The session has just begun." if begun else "Nothing of note was recorded."
        for reader in self.sources:
            source, standing = await reader.source(session, live), None
            if stands:
                end = await reader.end_of(session) if session else campaign.seq
                present = (
                    view_session(session, await campaign.characters()).characters if session else ()
                )
                cast = [key for key in source.characters if key in present]
                standing = await reader.standing(source.start, end, cast)
            public = chapters[0] if chapters else None
            read = partial(read_chapter, title, source, standing, edits, public, otherwise)
            chapters.append(await computed(read, source.size))
        return chapters
