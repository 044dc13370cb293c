from collections.abc import AsyncIterator
from typing import Annotated
from uuid import UUID

from msgspec import Meta

from domain.character.resources import ChangedMeter
from domain.history.envelope import AnyEntry
from domain.history.rewind import Rewind, reverting
from domain.history.undo import Undo
from domain.kernel.codes import Code
from domain.kernel.event import Rewound
from domain.kernel.lookup import normalise, suggestion
from domain.kernel.names import CharacterId, MemberId, SessionNumber, SubjectId
from domain.kernel.refusals import Refusal
from domain.kernel.text import matches
from domain.kernel.values import Name, Names
from domain.rules.attribute_values import AttributeChanged
from projections.commands import CommandSummary, lead_of, summarise
from projections.events import VIEWS, AnyEvent, view_recorded
from projections.search import searchable
from projections.visibility import as_seen_by, seen_by
from service.commands.context import CommandContext
from service.commands.receipts import CommandOutcome, Receipt, receipt, result_if_seen
from service.commands.reversions import command_entries, reversions_to, reversions_undoing
from service.http import roles
from service.http.handlers.read import ReadContext
from service.http.paging import Page, TimePaging, first_page
from service.http.paths import CAMPAIGN
from service.http.router import SubjectRouter
from service.pacing import finish
from service.queries.commands import commands_between
from service.queries.hindsight import Hindsight
from service.queries.points import command_end

router = SubjectRouter("History", "The log itself, and going back in it.")

_TYPES = {name.casefold(): name for name in VIEWS}
_Sender = Annotated[MemberId | None, Meta(description="Only what this user sent.")]


class EventsQuery(TimePaging):
    type: Annotated[Names, Meta(description="Only these types; repeat it, or use commas.")] = ()
    character: Annotated[CharacterId | None, Meta(description="Only this character's.")] = None
    subject: Annotated[
        SubjectId | None,
        Meta(description="Only those of this character, NPC, clock, note or thread."),
    ] = None
    actor: _Sender = None
    session: Annotated[SessionNumber | None, Meta(description="Only this session's.")] = None
    undone: Annotated[bool | None, Meta(description="Only undone events, or only live.")] = None
    q: Annotated[Name | None, Meta(description="Words that must all be in its text or note.")] = (
        None
    )
    attribute: Annotated[
        Name | None, Meta(description="Only changes to this attribute, whoever's it is.")
    ] = None

    def matches(self, entry: AnyEntry, undone: bool) -> bool:
        """By all but `q`, which needs the event's sentence."""
        return (
            self.actor in (None, entry.actor.id)
            and self.session in (None, entry.session)
            and self.undone in (None, undone)
            and (self.character is None or entry.aggregate == "character")
            and self.subject in (None, entry.originator_id)
            and (self.attribute is None or _attribute_of(entry) == normalise(self.attribute))
        )


class CommandsQuery(TimePaging):
    actor: _Sender = None
    session: Annotated[SessionNumber | None, Meta(description="Only this session's.")] = None
    undone: Annotated[
        bool | None,
        Meta(description="Only undone commands, or only those that stand and are no undo."),
    ] = None

    def matches(self, first: AnyEntry, undone: bool) -> bool:
        return (
            self.actor in (None, first.actor.id)
            and self.undone in (None, undone)
            and not (self.undone is False and isinstance(first.data, Rewound))
        )


def _attribute_of(entry: AnyEntry) -> str | None:
    if isinstance(entry.data, ChangedMeter):
        return entry.data.meter
    return entry.data.attribute if isinstance(entry.data, AttributeChanged) else None


def event_type(typed: str) -> str:
    if name := _TYPES.get(normalise(typed).replace("-", "")):
        return name
    raise Refusal(
        Code.UNKNOWN_EVENT_TYPE, f"Unknown event type '{typed}'. {suggestion(typed, VIEWS)}"
    )


@router.read(CAMPAIGN + "/events", yields={"command": "/items/0/command_id"})
async def list_events(context: ReadContext, query: EventsQuery) -> Page[AnyEvent]:
    """List the log. Undone and retracted events are included, and flagged."""
    as_of, reader, hindsight = context.as_of, context.reader, Hindsight(context.as_of)
    after, upto = query.span(as_of.seq)
    timeline, rules = await as_of.timeline(after), await as_of.rules()
    types = {event_type(typed) for typed in query.type}
    records = as_of.log.scan(
        after,
        upto,
        aggregate=query.character or query.subject,
        types=types,
        descending=query.descending,
    )

    async def matching() -> AsyncIterator[tuple[int, AnyEvent]]:
        async for entry, _, hash_ in records:
            undone = not timeline.is_live(entry)
            if not reader.sees(entry.secrecy) or not query.matches(entry, undone):
                continue
            seen = as_seen_by(reader, await hindsight.with_past(entry))
            if seen and (query.q is None or matches(query.q, *searchable(seen, rules).texts)):
                seen = await hindsight.with_role(seen)
                yield seen.seq, view_recorded(reader, seen, hash_, rules, timeline)

    return await first_page(matching(), query.limit)


@router.read(CAMPAIGN + "/commands", yields={"command": "/items/0/command_id"})
async def list_commands(context: ReadContext, query: CommandsQuery) -> Page[CommandSummary]:
    """List the commands, with a sentence for each.

    `?actor=me&undone=false&order=desc&limit=1` finds the one for "undo my last".
    """
    as_of, (after, upto) = context.as_of, query.span(context.as_of.seq)
    timeline, rules, hindsight = await as_of.timeline(), await as_of.rules(), Hindsight(as_of)

    async def matching() -> AsyncIterator[tuple[int, CommandSummary]]:
        async for entries in commands_between(as_of.log, after, upto, descending=query.descending):
            undone = not timeline.is_live(lead_of(entries))
            if query.matches(entries[0], undone) and (seen := seen_by(context.reader, entries)):
                lead = lead_of(seen)
                if query.session in (None, lead.session):
                    lead = await hindsight.on(entries[lead.seq - entries[0].seq])
                    summary = summarise(seen_by(context.reader, [lead]), rules, timeline)
                    yield summary.seq, summary

    return await first_page(matching(), query.limit)


@router.read(CAMPAIGN + "/commands/{command}")
async def get_receipt(context: ReadContext, command: UUID) -> Receipt:
    """Get a command's receipt, as it was first given.

    Its `result` is null where that is a secret.
    """
    first = (await command_entries(context.as_of, context.reader, command))[0]
    assert first.command is not None
    outcome = await CommandOutcome.from_log(context.as_of, first.seq - 1, first.command_end)
    result = await result_if_seen(outcome, context.reader, first.command.result)
    return await receipt(outcome, command, context.reader, result)


@router.command(
    "POST",
    CAMPAIGN + "/rewinds",
    allow=roles.gms,
    result="rewind",
    example={"to": 2, "reason": "We misread the rule"},
    yields={"command": "/command_id"},
)
async def rewind(context: CommandContext, body: Rewind) -> None:
    """Make the game what it was at `to`.

    Nothing is deleted. To redo, rewind to just before the rewind.
    """
    to = await command_end(context.before.head, body.to)
    await finish(reverting(context.work, await reversions_to(context.before, to), body.reason))


@router.command(
    "POST",
    CAMPAIGN + "/commands/{command}/undo",
    allow=roles.players,
    result="rewind",
    example={"reason": "Wrong character"},
    yields={"command": "/command_id"},
)
async def undo_command(context: CommandContext, command: UUID, body: Undo) -> None:
    """Take back one command, and leave later, unrelated play standing.

    A player may undo their own, unless it rolled dice or took harm. Undoing an undo is redo.
    """
    actor = context.work.actor
    entries = await command_entries(context.before, actor, command)
    reversions = await reversions_undoing(context.before, actor, entries, body)
    public = any(entry.secrecy.visibility == "table" for entry in entries)
    await finish(reverting(context.work, reversions, body.reason, command if public else None))
