"""The recap of a session, and the story so far."""

from collections.abc import Sequence
from functools import partial
from uuid import UUID

from domain.campaign.recaps import Editable, RecapEdits, recap_id
from domain.campaign.state import Session
from domain.history.envelope import AnyEntry
from domain.kernel.actors import THE_GMS, THE_TABLE, Actor
from projections.campaign import view_session
from projections.recap.chapter import Chapter, read_chapter
from projections.recap.digest import Digest, digest_of, story_so_far
from projections.recap.model import Length, Recap
from projections.recap.shortening import in_short
from projections.recap.telling import Draft, in_full
from service.pacing import computed, paced
from service.queries import entities
from service.queries.recap_digests import Digests, Stretch
from service.queries.recap_reads import RecapReads
from service.queries.recap_sources import SourceReader
from service.repository.campaign_at import CampaignAt
from service.repository.story import Story


async def session_recap(
    campaign: CampaignAt, audience: Actor, number: int, length: Length = "full"
) -> Recap:
    session = await entities.session_at(campaign, number)
    chapters = await _session_chapters(campaign, audience, session)
    return _told(chapters[-1].draft, length)


async def editable_statements(campaign: CampaignAt, session: Session) -> dict[str, Editable]:
    """Those of the table's recap and of the GMs'."""
    table, gms = await _session_chapters(campaign, THE_GMS, session)
    return gms.editable() | table.editable()


async def edits_of(campaign: CampaignAt, session: Session) -> RecapEdits:
    snapshot = await campaign.snapshot(recap_id(session))
    return (snapshot.state if snapshot else None) or RecapEdits(session=session.number)


async def long_recap(
    campaign: CampaignAt, audience: Actor, character_id: UUID | None = None, length: Length = "full"
) -> Recap:
    """The story so far, of the campaign or of one character."""
    sessions = await entities.sessions_at(campaign, await entities.session_numbers(campaign))
    ends = (*(each.start_seq - 1 for each in sessions), campaign.seq)
    *past, present = map(Stretch, (None, *sessions), ends)
    digests = await _digests(campaign, audience, character_id, past)
    reads = await RecapReads.of(campaign)
    *_, latest = await _chapters(reads, audience, present)
    digests.append(await computed(partial(digest_of, latest, character_id), latest.source.size))
    who = [character_id] if character_id else await campaign.characters()
    standing = await SourceReader(reads, audience).standing(present.number, 1, campaign.seq, who)
    name = (
        standing.cast[0].sheet.name
        if character_id
        else campaign.head.name_of(await campaign.state())
    )

    def tell() -> Recap:
        title = f"{name}: the story so far"
        return _told(story_so_far(title, digests, standing, latest, whole=not character_id), length)

    return await computed(tell, sum(len(each.beats) for each in digests))


def _told(draft: Draft, length: Length) -> Recap:
    return in_short(draft) if length == "short" else in_full(draft)


async def _digests(
    campaign: CampaignAt, audience: Actor, character_id: UUID | None, past: Sequence[Stretch]
) -> list[Digest]:
    known, digests = await Digests.of(campaign, audience, character_id), []
    async for stretch in paced(past):
        if (digest := known.get(stretch)) is None:
            reads = await RecapReads.of(campaign)
            *_, chapter = await _chapters(reads, audience, stretch, stands=False)
            digest = await computed(partial(digest_of, chapter, character_id), chapter.source.size)
            known.put(stretch, digest, reads.relied_on)
        digests.append(digest)
    known.shelve()
    return digests


async def _session_chapters(
    campaign: CampaignAt, audience: Actor, session: Session
) -> list[Chapter]:
    following = await entities.next_start(campaign, session)
    stretch = Stretch(session, following - 1 if following else campaign.seq)
    return await _chapters(await RecapReads.of(campaign), audience, stretch)


async def _chapters(
    reads: RecapReads, audience: Actor, stretch: Stretch, *, stands: bool = True
) -> list[Chapter]:
    """The table's and then, for the GMs, theirs. Beside the table's, it shows what is secret.

    Without `stands`, how things stood at its end is read only if an edit might pin that.
    """
    campaign, session, chapters = reads.campaign, stretch.session, list[Chapter]()
    live, edits = await _entries(campaign, stretch), RecapEdits(session=0)
    title = "The story" if stretch.end == campaign.seq else "Before the first session"
    otherwise, present = "Nothing of note was recorded.", tuple[UUID, ...]()
    if session:
        reads.relied_on.add(recap_id(session))
        edits = await edits_of(campaign, session)
        title = f"Session {session.number}{f': {session.title}' if session.title else ''}"
        otherwise = otherwise if session.ended else "The session has just begun."
        present = view_session(session, await campaign.characters()).characters
    for each in (THE_TABLE, THE_GMS) if audience.is_gm else (THE_TABLE,):
        reader, standing = SourceReader(reads, each), None
        source = await reader.source(session, live)
        if stands or any(edit.pinned for edit in edits.statements):
            cast = [key for key in source.characters if key in present]
            standing = await reader.standing(source.number, source.start, stretch.end, cast)
        public = chapters[0] if chapters else None
        read = partial(read_chapter, title, source, standing, edits, public, otherwise)
        chapters.append(await computed(read, source.size))
    return chapters


async def _entries(campaign: CampaignAt, stretch: Stretch) -> list[AnyEntry]:
    if stretch.session:
        return await entities.session_entries(campaign, stretch.session)
    early = await (await Story.of(campaign)).entries(0, stretch.end)
    return await entities.with_mended_notes(campaign, [e for e in early if e.session is None], 0)
