from collections.abc import AsyncIterator, Iterable
from typing import Annotated, Literal
from uuid import UUID

from msgspec import Meta

from domain.character.play_events import MadeMove, RolledMove, fold_play
from domain.kernel.names import CharacterId, PartyId
from domain.kernel.values import Bonus, Mode, Name, Names, given
from domain.procedures import free_rolls
from domain.procedures.free_rolls import RollDice
from domain.procedures.moves import amendments, answering, holds, making, noting
from projections.moves import MoveView, Supposing, view_moves
from projections.plays import (
    PlayView,
    WaitingChoice,
    WaitingProposal,
    view_play,
    waiting_choices,
    waiting_proposals,
)
from projections.visibility import seen_by
from service.commands.context import CommandContext
from service.http import roles
from service.http.handlers.read import ReadContext
from service.http.paging import (
    Page,
    Paging,
    TimePaging,
    first_page,
    looked_up_page,
    page_by_position,
)
from service.http.paths import CAMPAIGN, CHARACTER
from service.http.router import SubjectRouter
from service.pacing import paced
from service.queries.entities import play_at

router = SubjectRouter("Plays", "Making moves, and what they leave open: choices and hold.")

PLAY = CAMPAIGN + "/plays/{play}"


_SUPPOSE = Meta(description="Give the modifiers and odds as with this in the move's request.")


class MovesQuery(Paging):
    target: Annotated[PartyId | None, _SUPPOSE] = None
    stat: Annotated[Name | None, _SUPPOSE] = None
    situations: Annotated[Names, _SUPPOSE] = ()
    modifier: Annotated[Bonus, _SUPPOSE] = 0
    mode: Annotated[Mode | None, _SUPPOSE] = None


class PlaysQuery(TimePaging):
    character: Annotated[CharacterId | None, Meta(description="Only this character's.")] = None


class PendingQuery(Paging):
    for_: Annotated[
        Literal["me"] | None,
        Meta(description="Only what is put to the caller: a GM's own, and unplayed characters'."),
    ] = None


@router.read(CHARACTER + "/moves", yields={"move": "/items/1/id"})
async def list_moves(context: ReadContext, character: UUID, query: MovesQuery) -> Page[MoveView]:
    """List a character's moves: whether each can be made now, its inputs, modifiers and odds."""
    new_work = await context.trial_work(query.target)
    supposing = Supposing(**{name: getattr(query, name) for name in Supposing.__struct_fields__})
    views = view_moves(new_work, character, context.href, supposing)
    numbered = (each async for each in paced(enumerate(views, start=1)) if query.reaches(each[0]))
    return await first_page(numbered, query.limit)


@router.command(
    "POST",
    CHARACTER + "/moves/{move}",
    result="play",
    status=201,
    example={"dice": [4, 5], "note": "Pip offers the goose a bun."},
    yields={"play": "/result/id", "command": "/command_id"},
)
async def make_move(
    context: CommandContext, character: UUID, move: str, body: making.MakeMove
) -> UUID:
    """Make a move.

    The server rolls, unless `dice` enters physical dice.
    """
    await context.load_aggregate(body.target)
    await context.load_clocks(body.inputs)
    await context.load_play(body.play, to_change=True)
    return making.make_move(context.work, context.character(character), move, body)


@router.read(CAMPAIGN + "/plays")
async def list_plays(context: ReadContext, query: PlaysQuery) -> Page[PlayView]:
    """List the plays that are part of the story, in order."""

    async def made() -> AsyncIterator[tuple[int, str]]:
        span, types = query.span(context.as_of.seq), [RolledMove.__name__, MadeMove.__name__]
        async for entry in context.as_of.live(*span, types=types, descending=query.descending):
            if context.reader.sees(entry.secrecy) and query.character in (
                None,
                entry.originator_id,
            ):
                yield entry.seq, str(entry.play_id)

    async def views(ids: list[str]) -> Iterable[PlayView | None]:
        groups = await context.as_of.correlated(ids)
        return (view_play(seen_by(context.reader, groups[each])) for each in ids)

    return await looked_up_page(made(), query.limit, views)


@router.read(PLAY)
async def get_play(context: ReadContext, play: UUID) -> PlayView:
    """Get a play."""
    return await play_at(context.as_of, context.reader, play)


@router.command(
    "PATCH", PLAY, allow=roles.players, result="play", example={"note": "Pip offers two buns."}
)
async def edit_play(context: CommandContext, play: UUID, body: noting.EditPlay) -> None:
    """Mend a play's note, as its character's player or a GM, however long afterwards."""
    await context.load_play(play, to_change=False)
    noting.edit_play(context.work, play, body)


@router.read(CAMPAIGN + "/pending")
async def list_pending(
    context: ReadContext, query: PendingQuery
) -> Page[WaitingChoice | WaitingProposal]:
    """List the choices and bond proposals that wait for an answer."""
    reader, characters = context.reader, await context.as_of.characters()
    keys = {str(choice.play_id) for state in characters.values() for choice in state.choices}
    groups = (await context.as_of.correlated(keys)).values()
    plays = filter(None, (fold_play(seen_by(reader, entries)) for entries in groups))
    waiting: list[WaitingChoice | WaitingProposal] = [
        *waiting_choices(context.href, plays),
        *waiting_proposals(context.href, characters),
    ]
    if query.for_:
        played = {c for member in context.as_of.head.members.values() for c in member.characters}
        waiting = [
            each
            for each in waiting
            if each.answered_by in reader.characters
            or (reader.is_gm and each.answered_by not in played)
        ]
    return page_by_position(waiting, query)


@router.command(
    "POST",
    PLAY + "/choices",
    allow=roles.players,
    result="play",
    example={"options": ["ride", "errand"]},
)
async def answer_choice(context: CommandContext, play: UUID, body: answering.AnswerChoice) -> None:
    """Answer a choice that is pending on a play.

    Its `chooser` answers, and a GM may answer any.
    """
    await context.load_aggregate(body.target)
    await context.load_clocks(body.inputs)
    await context.load_play(play, to_change=False)
    answering.answer_choice(context.work, play, body)


@router.command(
    "POST",
    PLAY + "/amendments",
    allow=roles.gms,
    result="play",
    example={"reason": "Forgot the high ground", "modifier": 1},
)
async def amend_play(context: CommandContext, play: UUID, body: amendments.Amend) -> None:
    """Change a roll, its target or its weapon: the old outcome is taken back, and the new applies.

    It is refused once anyone whom the play affected has changed. The roll itself also cannot
    change once a choice is answered.
    """
    await context.load_aggregate(given(body.target, None))
    await context.load_play(play, to_change=True)
    making.amend_move(context.work, play, body)


@router.command("POST", CHARACTER + "/holds/{move}/spend", example={"option": "truth"})
async def spend_hold(
    context: CommandContext, character: UUID, move: str, body: holds.SpendHold
) -> None:
    """Spend one hold on one of its move's options."""
    await context.load_aggregate(body.target)
    await context.load_clocks(body.inputs)
    holds.spend_hold(context.work, context.character(character), move, body)


@router.command("DELETE", CHARACTER + "/holds/{move}")
def release_hold(context: CommandContext, character: UUID, move: str) -> None:
    """Let go of all hold for a move."""
    holds.let_go(context.work, context.character(character), move)


@router.command(
    "POST", CAMPAIGN + "/dice", allow=roles.players, result="roll", example={"roll": "3d6kh2"}
)
def roll_dice(context: CommandContext, body: RollDice) -> UUID:
    """Roll any dice. It is logged, and changes no sheet."""
    return free_rolls.roll_dice(context.work, body)
