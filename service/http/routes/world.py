from collections.abc import Callable, Iterable
from itertools import chain
from typing import Annotated, Any, TypeVar
from uuid import UUID

from msgspec import UNSET, Meta, UnsetType
from msgspec.structs import replace

from domain.kernel.aggregate import Aggregate
from domain.kernel.names import SubjectId
from domain.kernel.text import fold
from domain.kernel.values import given
from domain.procedures.harm import Blow, strike_npc
from domain.world import clocks, notes, npcs, threads
from domain.world.links import LinkedState
from service.commands.context import CommandContext
from service.http import roles
from service.http.handlers.read import ReadContext
from service.http.paging import Page, TimePaging, first_page
from service.http.paths import CAMPAIGN, CLOCK, NOTE, NPC, THREAD
from service.http.router import SubjectRouter
from service.queries import entities

router = SubjectRouter(
    "World", "NPCs, clocks, notes and threads. With `visibility: gm`, the table sees nothing."
)

A = TypeVar("A", bound=Aggregate[Any])
N = TypeVar("N", notes.AddNote, notes.EditNote)


class AboutQuery(TimePaging):
    about: Annotated[
        SubjectId | None, Meta(description="Only those about this character, NPC, thread or clock.")
    ] = None

    def wants(self, seen: LinkedState) -> bool:
        return self.about is None or self.about in seen.about


class ThreadsQuery(AboutQuery):
    status: threads.ThreadStatus | None = None


async def _find(context: CommandContext, kind: type[A], thing: UUID) -> A:
    await context.load_aggregate(thing)
    return context.work.find(kind, thing)


async def _listed(
    context: ReadContext,
    added: type,
    paging: TimePaging,
    wanted: Callable[[Any], bool] = lambda _: True,
) -> Page[Any]:
    span = paging.span(context.as_of.seq)
    found = entities.things_at(context.as_of, context.reader, added, *span, paging.descending)
    return await first_page((each async for each in found if wanted(each[1])), paging.limit)


async def _load_links(context: CommandContext, *about: Iterable[UUID]) -> None:
    for each in chain(*about):
        await context.load_aggregate(each)


async def _load_namesakes(context: CommandContext, *names: str) -> None:
    wanted = set(map(fold, names))
    for each in await context.directory().candidates("npc"):
        if fold(each.name) in wanted:
            await context.load_aggregate(each.id)


async def _require_sessions(context: CommandContext, *numbers: int | UnsetType | None) -> None:
    for number in numbers:
        if isinstance(number, int):
            await entities.session_at(context.before, number)


async def _placed(context: CommandContext, body: N) -> N:
    """Its session and scene exist, and a scene brings its session unless another is given."""
    await _require_sessions(context, body.session)
    if not isinstance(body.scene, UUID):
        return body
    scene = await entities.scene_at(context.before, body.scene)
    return replace(body, session=given(body.session, None) or scene.session)


@router.command(
    "POST",
    CAMPAIGN + "/npcs",
    allow=roles.gms,
    result="npc",
    status=201,
    example={"name": "The Mill Goose", "health": 6, "armour": 1},
    yields={"npc": "/result/id"},
)
async def add_npc(context: CommandContext, body: npcs.AddNpc) -> UUID:
    """Add an NPC."""
    await _load_namesakes(context, *npcs.names_for(context.work.rules, body))
    return npcs.add_npc(context.work, body)


@router.read(CAMPAIGN + "/npcs")
async def list_npcs(context: ReadContext, query: TimePaging) -> Page[npcs.NpcState]:
    """List the NPCs."""
    return await _listed(context, npcs.AddedNpc, query)


@router.read(NPC)
async def get_npc(context: ReadContext, npc: UUID) -> npcs.NpcState:
    """Get an NPC."""
    return await entities.aggregate_at(context.as_of, context.reader, npcs.Npc, npc)


@router.command("PATCH", NPC, allow=roles.gms, result="npc", example={"visibility": "table"})
async def edit_npc(context: CommandContext, npc: UUID, body: npcs.EditNpc) -> None:
    """Change an NPC. Revealing one shows its present state and nothing of its past."""
    found = await _find(context, npcs.Npc, npc)
    if (body.name, body.visibility) != (UNSET, UNSET):
        await _load_namesakes(context, given(body.name, found.state.name))
    npcs.edit_npc(context.work, found, body)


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
async def list_clocks(context: ReadContext, query: TimePaging) -> Page[clocks.ClockState]:
    """List the clocks."""
    return await _listed(context, clocks.AddedClock, query)


@router.read(CLOCK)
async def get_clock(context: ReadContext, clock: UUID) -> clocks.ClockState:
    """Get a clock."""
    return await entities.aggregate_at(context.as_of, context.reader, clocks.Clock, clock)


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
async def add_note(context: CommandContext, body: notes.AddNote) -> UUID:
    """Write a note. A secret one is seen by the GMs and its author."""
    await _load_links(context, body.about)
    return notes.add_note(context.work, await _placed(context, body))


@router.read(CAMPAIGN + "/notes")
async def list_notes(context: ReadContext, query: AboutQuery) -> Page[notes.NoteState]:
    """List the notes."""
    return await _listed(context, notes.AddedNote, query, query.wants)


@router.read(NOTE)
async def get_note(context: ReadContext, note: UUID) -> notes.NoteState:
    """Get a note."""
    return await entities.aggregate_at(context.as_of, context.reader, notes.Note, note)


@router.command(
    "PATCH", NOTE, allow=roles.players, result="note", example={"text": "The miller is the goose."}
)
async def edit_note(context: CommandContext, note: UUID, body: notes.EditNote) -> None:
    """Change a note, as its author or a GM."""
    found = await _find(context, notes.Note, note)
    await _load_links(context, found.state.about, given(body.about, ()))
    notes.edit_note(context.work, found, await _placed(context, body))


@router.command("DELETE", NOTE, allow=roles.players, result="note")
async def remove_note(context: CommandContext, note: UUID) -> None:
    """Strike out a note, as its author or a GM."""
    notes.remove_note(context.work, await _find(context, notes.Note, note))


@router.command(
    "POST",
    CAMPAIGN + "/threads",
    allow=roles.gms,
    result="thread",
    status=201,
    example={"title": "Who is damming the river?", "text": "The mill has stood still for a week."},
    yields={"thread": "/result/id"},
)
async def add_thread(context: CommandContext, body: threads.AddThread) -> UUID:
    """Begin a thread: a quest, a mystery or a front."""
    await _require_sessions(context, body.session, body.status_session)
    await _load_links(context, body.about)
    return threads.add_thread(context.work, body)


@router.read(CAMPAIGN + "/threads")
async def list_threads(context: ReadContext, query: ThreadsQuery) -> Page[threads.ThreadState]:
    """List the threads."""

    def wanted(seen: threads.ThreadState) -> bool:
        return query.wants(seen) and query.status in (None, seen.status)

    return await _listed(context, threads.AddedThread, query, wanted)


@router.read(THREAD)
async def get_thread(context: ReadContext, thread: UUID) -> threads.ThreadState:
    """Get a thread."""
    return await entities.aggregate_at(context.as_of, context.reader, threads.Thread, thread)


@router.command(
    "PATCH",
    THREAD,
    allow=roles.gms,
    result="thread",
    example={"status": "resolved", "outcome": "The beavers agreed to move upstream."},
)
async def edit_thread(context: CommandContext, thread: UUID, body: threads.EditThread) -> None:
    """Change a thread, or resolve, abandon or reopen it."""
    found = await _find(context, threads.Thread, thread)
    await _require_sessions(context, body.session, body.status_session)
    await _load_links(context, found.state.about, given(body.about, ()))
    threads.edit_thread(context.work, found, body)


@router.command("DELETE", THREAD, allow=roles.gms, result="thread")
async def remove_thread(context: CommandContext, thread: UUID) -> None:
    """Strike out a thread, as if it had never been part of the story."""
    threads.remove_thread(context.work, await _find(context, threads.Thread, thread))
