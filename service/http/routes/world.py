from collections.abc import AsyncIterator
from typing import Any, TypeVar
from uuid import UUID

from domain.kernel.aggregate import Aggregate
from domain.procedures.harm import Blow, strike_npc
from domain.world import clocks, notes, npcs
from projections.visibility import is_seen_by
from service.commands.pipeline import CommandContext
from service.http import guards
from service.http.operations import C
from service.http.paging import Page, Paging, first_page
from service.http.routing import Routes
from service.http.serving import View
from service.queries.story import thing_at

routes = Routes("World", "NPCs, clocks and notes. With `visibility: gm`, the table sees nothing.")

A = TypeVar("A", bound=Aggregate[Any])

NPC = C + "/npcs/{npc}"
CLOCK = C + "/clocks/{clock}"
NOTE = C + "/notes/{note}"


async def _find(context: CommandContext, kind: type[A], thing: UUID) -> A:
    await context.bring(thing)
    return context.work.find(kind, thing)


async def _listed(view: View, added: type, paging: Paging) -> Page[Any]:
    async def visible() -> AsyncIterator[tuple[int, Any]]:
        async for entry in view.moment.live(paging.after, types=[added.__name__]):
            snapshot = await view.moment.snapshot(entry.originator_id)
            if snapshot and is_seen_by(view.reader, snapshot):
                yield entry.seq, snapshot.state

    return await first_page(visible(), paging.limit)


@routes.command(
    "POST",
    C + "/npcs",
    guards.gms,
    "npc",
    status=201,
    example={"name": "The Mill Goose", "health": 6, "armour": 1},
    yields={"npc": "/result/id"},
)
def add_npc(context: CommandContext, body: npcs.AddNpc) -> UUID:
    """Add an NPC."""
    return npcs.add_npc(context.work, body)


@routes.read(C + "/npcs")
async def list_npcs(view: View, query: Paging) -> Page[npcs.NpcState]:
    """List the NPCs."""
    return await _listed(view, npcs.AddedNpc, query)


@routes.read(NPC)
async def get_npc(view: View, npc: UUID) -> npcs.NpcState:
    """Get an NPC."""
    return await thing_at(view.moment, view.reader, npcs.Npc, npc)


@routes.command("PATCH", NPC, guards.gms, "npc", example={"visibility": "table"})
async def edit_npc(context: CommandContext, npc: UUID, body: npcs.EditNpc) -> None:
    """Change an NPC. Revealing one shows its present state and nothing of its past."""
    npcs.edit_npc(context.work, await _find(context, npcs.Npc, npc), body)


@routes.command("POST", NPC + "/harm", guards.gms, "npc", example={"amount": 3})
async def harm_npc(context: CommandContext, npc: UUID, body: Blow) -> None:
    """Harm an NPC, less its armour, when no move dealt the damage."""
    strike_npc(context.work, await _find(context, npcs.Npc, npc), body)


@routes.command("DELETE", NPC, guards.gms, "npc")
async def remove_npc(context: CommandContext, npc: UUID) -> None:
    """Remove an NPC."""
    npcs.remove_npc(context.work, await _find(context, npcs.Npc, npc))


@routes.command(
    "POST",
    C + "/clocks",
    guards.gms,
    "clock",
    status=201,
    example={"name": "The dam bursts", "segments": 6},
    yields={"clock": "/result/id"},
)
def add_clock(context: CommandContext, body: clocks.AddClock) -> UUID:
    """Start a clock."""
    return clocks.add_clock(context.work, body)


@routes.read(C + "/clocks")
async def list_clocks(view: View, query: Paging) -> Page[clocks.ClockState]:
    """List the clocks."""
    return await _listed(view, clocks.AddedClock, query)


@routes.read(CLOCK)
async def get_clock(view: View, clock: UUID) -> clocks.ClockState:
    """Get a clock."""
    return await thing_at(view.moment, view.reader, clocks.Clock, clock)


@routes.command("PATCH", CLOCK, guards.gms, "clock", example={"filled": 2})
async def edit_clock(context: CommandContext, clock: UUID, body: clocks.EditClock) -> None:
    """Change a clock."""
    clocks.edit_clock(context.work, await _find(context, clocks.Clock, clock), body)


@routes.command("DELETE", CLOCK, guards.gms, "clock")
async def remove_clock(context: CommandContext, clock: UUID) -> None:
    """Put a clock away."""
    clocks.remove_clock(context.work, await _find(context, clocks.Clock, clock))


@routes.command(
    "POST",
    C + "/notes",
    guards.players,
    "note",
    status=201,
    example={"text": "The miller knows more than she says."},
    yields={"note": "/result/id"},
)
def add_note(context: CommandContext, body: notes.AddNote) -> UUID:
    """Write a note. A secret one is seen by the GMs and its author."""
    return notes.add_note(context.work, body)


@routes.read(C + "/notes")
async def list_notes(view: View, query: Paging) -> Page[notes.NoteState]:
    """List the notes."""
    return await _listed(view, notes.AddedNote, query)


@routes.read(NOTE)
async def get_note(view: View, note: UUID) -> notes.NoteState:
    """Get a note."""
    return await thing_at(view.moment, view.reader, notes.Note, note)


@routes.command("PATCH", NOTE, guards.players, "note", example={"text": "The miller is the goose."})
async def edit_note(context: CommandContext, note: UUID, body: notes.EditNote) -> None:
    """Change a note, as its author or a GM."""
    notes.edit_note(context.work, await _find(context, notes.Note, note), body)


@routes.command("DELETE", NOTE, guards.players, "note")
async def remove_note(context: CommandContext, note: UUID) -> None:
    """Strike out a note, as its author or a GM."""
    notes.remove_note(context.work, await _find(context, notes.Note, note))
