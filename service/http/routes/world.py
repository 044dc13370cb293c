from collections.abc import AsyncIterator
from typing import Any, TypeVar
from uuid import UUID

from domain.kernel.aggregate import Aggregate
from domain.procedures.harm import Blow, strike_npc
from domain.world import clocks, notes, npcs
from projections.visibility import is_seen_by, state_seen_by
from service.commands.context import CommandContext
from service.http import roles
from service.http.handlers.read import ReadContext
from service.http.paging import Page, Paging, first_page
from service.http.paths import CAMPAIGN
from service.http.router import SubjectRouter
from service.queries.entities import aggregate_at

router = SubjectRouter(
    "World", "NPCs, clocks and notes. With `visibility: gm`, the table sees nothing."
)

A = TypeVar("A", bound=Aggregate[Any])

NPC = CAMPAIGN + "/npcs/{npc}"
CLOCK = CAMPAIGN + "/clocks/{clock}"
NOTE = CAMPAIGN + "/notes/{note}"


async def _find(context: CommandContext, kind: type[A], thing: UUID) -> A:
    await context.load_aggregate(thing)
    return context.work.find(kind, thing)


async def _listed(context: ReadContext, added: type, paging: Paging) -> Page[Any]:
    rules = await context.as_of.rules()

    async def visible() -> AsyncIterator[tuple[int, Any]]:
        async for entry in context.as_of.live(paging.after, types=[added.__name__]):
            snapshot = await context.as_of.snapshot(entry.originator_id)
            if snapshot and is_seen_by(context.reader, snapshot):
                yield entry.seq, state_seen_by(context.reader, rules, snapshot.state)

    return await first_page(visible(), paging.limit)


@router.command(
    "POST",
    CAMPAIGN + "/npcs",
    allow=roles.gms,
    result="npc",
    status=201,
    example={"name": "The Mill Goose", "health": 6, "armour": 1},
    yields={"npc": "/result/id"},
)
def add_npc(context: CommandContext, body: npcs.AddNpc) -> UUID:
    """Add an NPC."""
    return npcs.add_npc(context.work, body)


@router.read(CAMPAIGN + "/npcs")
async def list_npcs(context: ReadContext, query: Paging) -> Page[npcs.NpcState]:
    """List the NPCs."""
    return await _listed(context, npcs.AddedNpc, query)


@router.read(NPC)
async def get_npc(context: ReadContext, npc: UUID) -> npcs.NpcState:
    """Get an NPC."""
    return await aggregate_at(context.as_of, context.reader, npcs.Npc, npc)


@router.command("PATCH", NPC, allow=roles.gms, result="npc", example={"visibility": "table"})
async def edit_npc(context: CommandContext, npc: UUID, body: npcs.EditNpc) -> None:
    """Change an NPC. Revealing one shows its present state and nothing of its past."""
    npcs.edit_npc(context.work, await _find(context, npcs.Npc, npc), body)


@router.command("POST", NPC + "/harm", allow=roles.gms, result="npc", example={"amount": 3})
async def harm_npc(context: CommandContext, npc: UUID, body: Blow) -> None:
    """Harm an NPC, less its armour, when no move dealt the damage."""
    strike_npc(context.work, await _find(context, npcs.Npc, npc), body)


@router.command("DELETE", NPC, allow=roles.gms, result="npc")
async def remove_npc(context: CommandContext, npc: UUID) -> None:
    """Remove an NPC."""
    npcs.remove_npc(context.work, await _find(context, npcs.Npc, npc))


@router.command(
    "POST",
    CAMPAIGN + "/clocks",
    allow=roles.gms,
    result="clock",
    status=201,
    example={"name": "The dam bursts", "segments": 6},
    yields={"clock": "/result/id"},
)
def add_clock(context: CommandContext, body: clocks.AddClock) -> UUID:
    """Start a clock."""
    return clocks.add_clock(context.work, body)


@router.read(CAMPAIGN + "/clocks")
async def list_clocks(context: ReadContext, query: Paging) -> Page[clocks.ClockState]:
    """List the clocks."""
    return await _listed(context, clocks.AddedClock, query)


@router.read(CLOCK)
async def get_clock(context: ReadContext, clock: UUID) -> clocks.ClockState:
    """Get a clock."""
    return await aggregate_at(context.as_of, context.reader, clocks.Clock, clock)


@router.command("PATCH", CLOCK, allow=roles.gms, result="clock", example={"filled": 2})
async def edit_clock(context: CommandContext, clock: UUID, body: clocks.EditClock) -> None:
    """Change a clock."""
    clocks.edit_clock(context.work, await _find(context, clocks.Clock, clock), body)


@router.command("DELETE", CLOCK, allow=roles.gms, result="clock")
async def remove_clock(context: CommandContext, clock: UUID) -> None:
    """Put a clock away."""
    clocks.remove_clock(context.work, await _find(context, clocks.Clock, clock))


@router.command(
    "POST",
    CAMPAIGN + "/notes",
    allow=roles.players,
    result="note",
    status=201,
    example={"text": "The miller knows more than she says."},
    yields={"note": "/result/id"},
)
def add_note(context: CommandContext, body: notes.AddNote) -> UUID:
    """Write a note. A secret one is seen by the GMs and its author."""
    return notes.add_note(context.work, body)


@router.read(CAMPAIGN + "/notes")
async def list_notes(context: ReadContext, query: Paging) -> Page[notes.NoteState]:
    """List the notes."""
    return await _listed(context, notes.AddedNote, query)


@router.read(NOTE)
async def get_note(context: ReadContext, note: UUID) -> notes.NoteState:
    """Get a note."""
    return await aggregate_at(context.as_of, context.reader, notes.Note, note)


@router.command(
    "PATCH", NOTE, allow=roles.players, result="note", example={"text": "The miller is the goose."}
)
async def edit_note(context: CommandContext, note: UUID, body: notes.EditNote) -> None:
    """Change a note, as its author or a GM."""
    notes.edit_note(context.work, await _find(context, notes.Note, note), body)


@router.command("DELETE", NOTE, allow=roles.players, result="note")
async def remove_note(context: CommandContext, note: UUID) -> None:
    """Strike out a note, as its author or a GM."""
    notes.remove_note(context.work, await _find(context, notes.Note, note))
