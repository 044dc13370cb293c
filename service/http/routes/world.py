from collections.abc import AsyncIterator
from typing import Any, TypeVar
from uuid import UUID

from domain.character.health import Blow
from domain.log.aggregate import Aggregate
from domain.world import clocks, notes, npcs
from projections.visibility import is_seen_by
from service.commands.turn import Turn
from service.history.story import thing_at
from service.http import guards
from service.http.operations import C
from service.http.paging import Page, Paging, first_page
from service.http.routing import Routes
from service.http.serving import View

routes = Routes("World", "NPCs, clocks and notes. With `visibility: gm`, the table sees nothing.")

A = TypeVar("A", bound=Aggregate[Any])

NPC = C + "/npcs/{npc}"
CLOCK = C + "/clocks/{clock}"
NOTE = C + "/notes/{note}"


async def _find(turn: Turn, kind: type[A], thing: UUID) -> A:
    await turn.bring(thing)
    return turn.table.find(kind, thing)


async def _listed(view: View, added: type, paging: Paging) -> Page[Any]:
    async def visible() -> AsyncIterator[tuple[int, Any]]:
        async for entry in view.moment.live(paging.after, types=[added.__name__]):
            held = await view.moment.held(entry.originator_id)
            if held and is_seen_by(view.reader, held):
                yield entry.seq, held.state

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
def add_npc(turn: Turn, body: npcs.AddNpc) -> UUID:
    """Add an NPC."""
    return npcs.add_npc(turn.table, body)


@routes.read(C + "/npcs")
async def list_npcs(view: View, query: Paging) -> Page[npcs.NpcState]:
    """List the NPCs."""
    return await _listed(view, npcs.AddedNpc, query)


@routes.read(NPC)
async def get_npc(view: View, npc: UUID) -> npcs.NpcState:
    """Get an NPC."""
    return await thing_at(view.moment, view.reader, npcs.Npc, npc)


@routes.command("PATCH", NPC, guards.gms, "npc", example={"visibility": "table"})
async def edit_npc(turn: Turn, npc: UUID, body: npcs.EditNpc) -> None:
    """Change an NPC. Revealing one shows its present state and nothing of its past."""
    npcs.edit_npc(turn.table, await _find(turn, npcs.Npc, npc), body)


@routes.command("POST", NPC + "/harm", guards.gms, "npc", example={"amount": 3})
async def harm_npc(turn: Turn, npc: UUID, body: Blow) -> None:
    """Harm an NPC, less its armour, when no move dealt the damage."""
    npcs.strike_npc(turn.table, await _find(turn, npcs.Npc, npc), body)


@routes.command("DELETE", NPC, guards.gms, "npc")
async def remove_npc(turn: Turn, npc: UUID) -> None:
    """Remove an NPC."""
    npcs.remove_npc(turn.table, await _find(turn, npcs.Npc, npc))


@routes.command(
    "POST",
    C + "/clocks",
    guards.gms,
    "clock",
    status=201,
    example={"name": "The dam bursts", "segments": 6},
    yields={"clock": "/result/id"},
)
def add_clock(turn: Turn, body: clocks.AddClock) -> UUID:
    """Start a clock."""
    return clocks.add_clock(turn.table, body)


@routes.read(C + "/clocks")
async def list_clocks(view: View, query: Paging) -> Page[clocks.ClockState]:
    """List the clocks."""
    return await _listed(view, clocks.AddedClock, query)


@routes.read(CLOCK)
async def get_clock(view: View, clock: UUID) -> clocks.ClockState:
    """Get a clock."""
    return await thing_at(view.moment, view.reader, clocks.Clock, clock)


@routes.command("PATCH", CLOCK, guards.gms, "clock", example={"filled": 2})
async def edit_clock(turn: Turn, clock: UUID, body: clocks.EditClock) -> None:
    """Change a clock."""
    clocks.edit_clock(turn.table, await _find(turn, clocks.Clock, clock), body)


@routes.command("DELETE", CLOCK, guards.gms, "clock")
async def remove_clock(turn: Turn, clock: UUID) -> None:
    """Put a clock away."""
    clocks.remove_clock(turn.table, await _find(turn, clocks.Clock, clock))


@routes.command(
    "POST",
    C + "/notes",
    guards.players,
    "note",
    status=201,
    example={"text": "The miller knows more than she says."},
    yields={"note": "/result/id"},
)
def add_note(turn: Turn, body: notes.AddNote) -> UUID:
    """Write a note. A secret one is seen by the GMs and its author."""
    return notes.add_note(turn.table, body)


@routes.read(C + "/notes")
async def list_notes(view: View, query: Paging) -> Page[notes.NoteState]:
    """List the notes."""
    return await _listed(view, notes.AddedNote, query)


@routes.read(NOTE)
async def get_note(view: View, note: UUID) -> notes.NoteState:
    """Get a note."""
    return await thing_at(view.moment, view.reader, notes.Note, note)


@routes.command("PATCH", NOTE, guards.players, "note", example={"text": "The miller is the goose."})
async def edit_note(turn: Turn, note: UUID, body: notes.EditNote) -> None:
    """Change a note, as its author or a GM."""
    notes.edit_note(turn.table, await _find(turn, notes.Note, note), body)


@routes.command("DELETE", NOTE, guards.players, "note")
async def remove_note(turn: Turn, note: UUID) -> None:
    """Strike out a note, as its author or a GM."""
    notes.remove_note(turn.table, await _find(turn, notes.Note, note))
