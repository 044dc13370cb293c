from collections.abc import AsyncIterator
from typing import Annotated
from uuid import UUID

from msgspec import Meta

from domain.kernel.codes import Code
from domain.kernel.lookup import suggestion
from domain.kernel.refusals import Refusal
from domain.kernel.values import Name, Request, Seq
from projections.audit import AuditKind, Finding
from projections.changes import Diff, SheetChange, sheet_fields
from projections.lives import Life
from projections.statistics import Statistics
from service.http import roles
from service.http.handlers.read import ReadContext
from service.http.paging import Page, Paging, grouped_page, page_by_position, resume_seq
from service.http.paths import CAMPAIGN, CHARACTER
from service.http.requests import ApiRequest
from service.http.router import SubjectRouter
from service.queries import audit, reports
from service.queries.entities import session_at
from service.queries.points import command_end
from service.transfer.format import Hash
from service.transfer.verifying import Verification, verify_stored

router = SubjectRouter(
    "Audit", "Why is this so, what did that cost, who did it, and is the record whole?"
)


class HistoryQuery(Paging):
    field: Annotated[
        Name | None, Meta(description="Only this field, as `stats.might`, or group, as `stats`.")
    ] = None
    undone: Annotated[
        bool, Meta(description="False leaves out undone changes, and the rewinds that undid them.")
    ] = True


class DiffQuery(Request):
    from_: Annotated[Seq, Meta(description="The `seq` to compare from.")]
    to: Annotated[Seq | None, Meta(description="The `seq` to compare to; by default, now.")] = None


class AuditQuery(Paging):
    kind: Annotated[tuple[AuditKind, ...], Meta(description="Only these kinds.")] = ()


class StatisticsQuery(Request):
    session: Annotated[Seq | None, Meta(description="Only this session's rolls.")] = None


class VerificationQuery(Request):
    head: Annotated[
        Hash | None, Meta(description="A head hash noted earlier, which the log must still hold.")
    ] = None


@router.read(CHARACTER + "/history")
async def list_sheet_changes(
    context: ReadContext, character: UUID, query: HistoryQuery
) -> Page[SheetChange]:
    """List each change to a sheet, field by field, with who made it and why."""
    fields = [*sheet_fields(await context.as_of.sheet(character, or_removed=True)), "removed"]
    wanted = query.field and query.field.strip().lower()
    if wanted and wanted not in {name for field in fields for name in (field, field.split(".")[0])}:
        raise Refusal(
            Code.UNKNOWN_SHEET_FIELD, f"A sheet has no '{wanted}'. {suggestion(wanted, fields)}"
        )

    def shown(change: SheetChange) -> bool:
        taken_back = change.undone or change.type == "Rewound"
        named = not wanted or f"{change.field}.".startswith(f"{wanted}.")
        return named and (query.undone or not taken_back)

    async def groups() -> AsyncIterator[tuple[int, list[SheetChange]]]:
        after = min(max(0, resume_seq(query) - 1), context.as_of.seq)
        async for changes in reports.sheet_changes(context.as_of, context.reader, character, after):
            if changes:
                yield changes[0].seq, list(filter(shown, changes))

    return await grouped_page(groups(), query)


@router.read(CHARACTER + "/lives")
async def list_lives(context: ReadContext, character: UUID, query: Paging) -> Page[Life]:
    """List a character's lives: the saves and the death of each, and what the respawn took."""
    return page_by_position(await reports.lives_of(context.as_of, context.reader, character), query)


@router.read(CAMPAIGN + "/diff")
async def get_diff(context: ReadContext, query: DiffQuery) -> Diff:
    """Get what differs between two points, sheet by sheet."""
    as_of = context.as_of
    start = as_of.at(await command_end(as_of.head, query.from_))
    end = as_of.at(await command_end(as_of.head, query.to)) if query.to else as_of
    return await reports.diff_between(start, end, context.reader)


@router.read(CAMPAIGN + "/audit", allow=roles.gms)
async def list_findings(context: ReadContext, query: AuditQuery) -> Page[Finding]:
    """List everything that people decided and the rules did not."""

    async def groups() -> AsyncIterator[tuple[int, list[Finding]]]:
        async for seq, found in audit.findings(context.as_of, resume_seq(query)):
            yield seq, [each for each in found if not query.kind or each.kind in query.kind]

    return await grouped_page(groups(), query)


@router.read(CAMPAIGN + "/stats")
async def get_statistics(context: ReadContext, query: StatisticsQuery) -> Statistics:
    """Get each character's and move's bands against their odds, server and table dice apart."""
    if query.session:
        await session_at(context.as_of, query.session)
    return await reports.dice_statistics(context.as_of, context.reader, query.session)


@router.plain("GET", CAMPAIGN + "/verification", allow=roles.gms)
async def verify_campaign(
    request: ApiRequest, campaign: UUID, query: VerificationQuery
) -> Verification:
    """Check the hash chain, and the stored sheets and snapshots against a fresh replay.

    Someone with the database can rewrite the whole chain. Only a `head` noted earlier shows that.
    """
    noted = bytes.fromhex(query.head) if query.head else None
    async with request.services.long_work.turn(request.user.id):
        return await verify_stored(request.services.database, campaign, noted)
