from collections.abc import AsyncIterator
from typing import Annotated, Literal
from uuid import UUID

from msgspec import Meta

from domain.play import amending, answering, holds, making
from domain.play.state import fold_play
from domain.table import Table
from domain.values import Bonus, Mode, Name, Names
from domain.world import rolls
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
from service.commands.turn import Turn
from service.history.story import play_at
from service.http import guards
from service.http.operations import C, H
from service.http.paging import Page, Paging, first_page, page_by_position
from service.http.routing import Routes
from service.http.serving import View

routes = Routes("Plays", "Making moves, and what they leave open: choices and hold.")

PLAY = C + "/plays/{play}"


_SUPPOSE = Meta(description="Give the modifiers and odds as with this in the move's request.")


class MovesQuery(Paging):
    target: Annotated[UUID | None, _SUPPOSE] = None
    stat: Annotated[Name | None, _SUPPOSE] = None
    situations: Annotated[Names, _SUPPOSE] = ()
    modifier: Annotated[Bonus, _SUPPOSE] = 0
    mode: Annotated[Mode | None, _SUPPOSE] = None


class PlaysQuery(Paging):
    character: Annotated[UUID | None, Meta(description="Only this character's.")] = None


class PendingQuery(Paging):
    for_: Annotated[
        Literal["me"] | None,
        Meta(description="Only what is put to the caller: a GM's own, and unplayed characters'."),
    ] = None


@routes.read(H + "/moves", yields={"move": "/items/1/id"})
async def list_moves(view: View, character: UUID, query: MovesQuery) -> Page[MoveView]:
    """List a character's moves: whether each can be made now, its inputs, modifiers and odds.

    `available` is about the character. Whether the caller plays them is in the members.
    """
    moment = view.moment
    ids = (*moment.world.aggregates, *([query.target] if query.target else []))
    aggregates = {each: held for each in ids if (held := await moment.held(each))}
    rules = await moment.rules()

    def new_table() -> Table:
        return Table(
            aggregates=aggregates,
            rules=rules,
            head=moment.seq,
            actor=view.reader,
            now=moment.world.head_time,
            chance=view.call.services.chance,
        )

    supposing = Supposing(**{name: getattr(query, name) for name in Supposing.__struct_fields__})
    return page_by_position(view_moves(new_table, character, view.href, supposing), query)


@routes.command(
    "POST",
    H + "/moves/{move}",
    result="play",
    status=201,
    example={"dice": [4, 5], "note": "Pip offers the goose a bun."},
    yields={"play": "/result/id", "command": "/command_id"},
)
async def make_move(turn: Turn, character: UUID, move: str, body: making.MakeMove) -> UUID:
    """Make a move.

    The server rolls, unless `dice` enters physical dice.
    """
    await turn.bring(body.target)
    await turn.recall(body.play, to_change=True)
    return making.make_move(turn.table, turn.character(character), move, body)


@routes.read(C + "/plays")
async def list_plays(view: View, query: PlaysQuery) -> Page[PlayView]:
    """List the plays that are part of the story, in order."""

    async def made() -> AsyncIterator[tuple[int, str]]:
        types = [making.RolledMove.__name__, making.MadeMove.__name__]
        async for entry in view.moment.live(query.after, types=types):
            if view.reader.sees(entry.secrecy) and query.character in (None, entry.originator_id):
                yield entry.seq, str(entry.play_id)

    ids = await first_page(made(), query.limit)
    threads = (await view.moment.threads(ids.items)).values()
    plays = (view_play(seen_by(view.reader, entries)) for entries in threads)
    return Page(items=tuple(filter(None, plays)), next=ids.next)


@routes.read(PLAY)
async def get_play(view: View, play: UUID) -> PlayView:
    """Get a play."""
    return await play_at(view.moment, view.reader, play)


@routes.read(C + "/pending")
async def list_pending(view: View, query: PendingQuery) -> Page[WaitingChoice | WaitingProposal]:
    """List the choices and bond proposals that wait for an answer."""
    reader, characters = view.reader, await view.moment.characters()
    keys = {str(choice.play_id) for state in characters.values() for choice in state.choices}
    threads = (await view.moment.threads(keys)).values()
    plays = filter(None, (fold_play(seen_by(reader, entries)) for entries in threads))
    waiting: list[WaitingChoice | WaitingProposal] = [
        *waiting_choices(view.href, plays),
        *waiting_proposals(view.href, characters),
    ]
    if query.for_:
        played = {c for member in view.moment.world.members.values() for c in member.characters}
        waiting = [
            each
            for each in waiting
            if each.answered_by in reader.characters
            or (reader.is_gm and each.answered_by not in played)
        ]
    return page_by_position(waiting, query)


@routes.command(
    "POST", PLAY + "/choices", guards.players, "play", example={"options": ["ride", "errand"]}
)
async def answer_choice(turn: Turn, play: UUID, body: answering.AnswerChoice) -> None:
    """Answer a choice that is pending on a play.

    Its `chooser` answers, and a GM may answer any.
    """
    await turn.bring(body.target)
    await turn.recall(play, to_change=False)
    answering.answer_choice(turn.table, play, body)


@routes.command(
    "POST",
    PLAY + "/amendments",
    guards.gms,
    "play",
    example={"reason": "Forgot the high ground", "modifier": 1},
)
async def amend_play(turn: Turn, play: UUID, body: amending.Amend) -> None:
    """Change a roll afterwards: its old outcome is taken back and the new one applies.

    It is refused once a choice is answered, or anyone whom the play affected has changed.
    """
    await turn.recall(play, to_change=True)
    amending.amend(turn.table, play, body)


@routes.command("POST", H + "/holds/{move}/spend", example={"option": "truth"})
async def spend_hold(turn: Turn, character: UUID, move: str, body: holds.SpendHold) -> None:
    """Spend one hold on one of its move's options."""
    await turn.bring(body.target)
    holds.spend_hold(turn.table, turn.character(character), move, body)


@routes.command("DELETE", H + "/holds/{move}")
def release_hold(turn: Turn, character: UUID, move: str) -> None:
    """Let go of all hold for a move."""
    holds.let_go(turn.table, turn.character(character), move)


@routes.command("POST", C + "/dice", guards.players, "roll", example={"roll": "3d6kh2"})
def roll_dice(turn: Turn, body: rolls.RollDice) -> UUID:
    """Roll any dice. It is logged, and changes no sheet."""
    return rolls.roll_dice(turn.table, body)
