from collections.abc import Collection
from typing import Annotated
from uuid import UUID

from msgspec import Meta

from domain.kernel.codes import Code
from domain.kernel.event import Kind
from domain.kernel.lookup import suggestion
from domain.kernel.names import CharacterId, MemberId, SessionNumber
from domain.kernel.refusals import Refusal
from domain.kernel.values import Name, Names, Request, Seq
from projections.audit import FIELDS, AuditKind, Finding, is_within
from projections.audit_summary import AuditSummary
from projections.changes import Diff, SheetChange
from projections.lives import Life
from projections.statistics import Statistics
from service.http import roles
from service.http.handlers.read import ReadContext
from service.http.paging import Page, TimePaging, grouped_page, page_by_position, resume_seq
from service.http.paths import CAMPAIGN, CHARACTER, CLOCK, NOTE, NPC, THREAD
from service.http.requests import ApiRequest
from service.http.router import SubjectRouter
from service.queries import audit, dice, diffs, lives
from service.queries.entities import session_at
from service.queries.histories import History
from service.queries.points import command_end
from service.transfer.format import Hash
from service.transfer.verifying import Verification, verify_stored

router = SubjectRouter(
    "Audit", "Why is this so, what did that cost, who did it, and is the record whole?"
)


class HistoryQuery(TimePaging):
    field: Annotated[
        Name | None, Meta(description="Only this field, as `stats.might`, or group, as `stats`.")
    ] = None
    undone: Annotated[
        bool, Meta(description="False leaves out undone changes, and the rewinds that undid them.")
    ] = True


class DiffQuery(Request):
    from_: Annotated[Seq, Meta(description="The `seq` to compare from.")]
    to: Annotated[Seq | None, Meta(description="The `seq` to compare to; by default, now.")] = None


class SummaryQuery(Request):
    session: Annotated[SessionNumber | None, Meta(description="Only this session's.")] = None


class AuditQuery(TimePaging):
    kind: Annotated[tuple[AuditKind, ...], Meta(description="Only these kinds.")] = ()
    actor: Annotated[
        MemberId | None, Meta(description="Only what this user did, or sent as a delegate.")
    ] = None
    character: Annotated[CharacterId | None, Meta(description="Only this character's.")] = None
    session: Annotated[SessionNumber | None, Meta(description="Only this session's.")] = None
    field: Annotated[
        Names, Meta(description="Only changes by hand to any of these, as `xp` or `stats.might`.")
    ] = ()
    q: Annotated[Name | None, Meta(description="Words that must all be in its text.")] = None


class StatisticsQuery(Request):
    session: Annotated[SessionNumber | None, Meta(description="Only this session's rolls.")] = None


class VerificationQuery(Request):
    head: Annotated[
        Hash | None, Meta(description="A head hash noted earlier, which the log must still hold.")
    ] = None


def _require_field(wanted: str, known: Collection[str], whose: str) -> None:
    if not any(is_within(field, wanted) for field in known):
        detail = f"{whose} has no '{wanted}'. {suggestion(wanted, known)}"
        raise Refusal(Code.UNKNOWN_SHEET_FIELD, detail)


async def _history(
    context: ReadContext, kind: Kind, aggregate_id: UUID, query: HistoryQuery
) -> Page[SheetChange]:
    history = await History.of(context.as_of, context.reader, kind, aggregate_id)
    head = context.as_of.seq
    if wanted := query.field and query.field.strip().lower():
        on_sheet = kind == "character"
        known = [*history.fields, *(["removed"] if on_sheet else [])]
        _require_field(wanted, known, "A sheet" if on_sheet else "It")

    def shown(change: SheetChange) -> bool:
        taken_back = change.undone or change.type == "Rewound"
        return (not wanted or is_within(change.field, wanted)) and (query.undone or not taken_back)

    after, upto = min(max(0, resume_seq(query) - 1), head), head
    if query.descending:
        after, upto = 0, min(resume_seq(query) or head, head)
    if wanted and kind == "character":
        kept = context.services.checkpoints
        by_event = history.of_field(kept, wanted, after, upto, descending=query.descending)
    elif query.descending:
        by_event = history.newest_first(upto)
    else:
        by_event = history.oldest_first(after, upto)
    groups = ((changes[0].seq, list(filter(shown, changes))) async for changes in by_event)
    return await grouped_page(groups, query)


@router.read(CHARACTER + "/history")
async def list_sheet_changes(
    context: ReadContext, character: UUID, query: HistoryQuery
) -> Page[SheetChange]:
    """List each change to a sheet, field by field, with who made it and why."""
    return await _history(context, "character", character, query)


@router.read(NPC + "/history")
async def list_npc_changes(
    context: ReadContext, npc: UUID, query: HistoryQuery
) -> Page[SheetChange]:
    """List each change to an NPC, field by field, with who made it and why."""
    return await _history(context, "npc", npc, query)


@router.read(CLOCK + "/history")
async def list_clock_changes(
    context: ReadContext, clock: UUID, query: HistoryQuery
) -> Page[SheetChange]:
    """List each change to a clock, field by field, with who made it and why."""
    return await _history(context, "clock", clock, query)


@router.read(NOTE + "/history")
async def list_note_changes(
    context: ReadContext, note: UUID, query: HistoryQuery
) -> Page[SheetChange]:
    """List each change to a note, field by field, with who made it and why."""
    return await _history(context, "note", note, query)


@router.read(THREAD + "/history")
async def list_thread_changes(
    context: ReadContext, thread: UUID, query: HistoryQuery
) -> Page[SheetChange]:
    """List each change to a thread, field by field, with who made it and why."""
    return await _history(context, "thread", thread, query)


@router.read(CHARACTER + "/lives")
async def list_lives(context: ReadContext, character: UUID, query: TimePaging) -> Page[Life]:
    """List a character's lives: the saves and the death of each, and what the respawn took."""
    lived = await lives.lives_of(context.as_of, context.services.checkpoints, character)
    return page_by_position(lived.seen_by(context.reader), query)


@router.read(CAMPAIGN + "/diff")
async def get_diff(context: ReadContext, query: DiffQuery) -> Diff:
    """Get what differs between two points, sheet by sheet."""
    as_of = context.as_of
    start = as_of.at(await command_end(as_of.head, query.from_))
    end = as_of.at(await command_end(as_of.head, query.to)) if query.to else as_of
    return await diffs.diff_between(start, end, context.reader)


@router.read(CAMPAIGN + "/audit", allow=roles.gms)
async def list_findings(context: ReadContext, query: AuditQuery) -> Page[Finding]:
    """List everything that people decided and the rules did not."""
    fields = [each.lower() for each in query.field]
    for field in fields:
        _require_field(field.partition(".")[0], FIELDS, "A finding")
    groups = audit.findings(
        context.as_of,
        context.services.checkpoints,
        audit.Wanted(query.kind, query.actor, query.character, query.session, fields, query.q),
        resume_at=resume_seq(query),
        descending=query.descending,
    )
    return await grouped_page(groups, query)


@router.read(CAMPAIGN + "/audit/summary", allow=roles.gms)
async def get_audit_summary(context: ReadContext, query: SummaryQuery) -> AuditSummary:
    """Count the findings by member, kind and session, with what each member gave themselves."""
    return await audit.summary(context.as_of, context.services.checkpoints, query.session)


@router.read(CAMPAIGN + "/stats")
async def get_statistics(context: ReadContext, query: StatisticsQuery) -> Statistics:
    """Get each character's and move's bands against their odds, server and table dice apart."""
    if query.session:
        await session_at(context.as_of, query.session)
    kept = context.services.checkpoints
    return await dice.dice_statistics(context.as_of, kept, context.reader, query.session)


@router.plain("GET", CAMPAIGN + "/verification", allow=roles.gms)
async def verify_campaign(
    request: ApiRequest, campaign: UUID, query: VerificationQuery
) -> Verification:
    """Check the hash chain, and all that is stored beside the log against a fresh replay.

    Someone with the database can rewrite the whole chain. Only a `head` noted earlier shows that.
    """
    noted = bytes.fromhex(query.head) if query.head else None
    async with request.services.long_work.turn(request.user.id):
        return await verify_stored(request.services.database, campaign, noted)
