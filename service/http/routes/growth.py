from typing import Annotated
from uuid import UUID

from msgspec import Meta

from domain.character import resources
from domain.kernel.values import Name, Names
from domain.procedures import joining, legacies, levels
from domain.procedures.legacies import Respawn
from domain.procedures.levels import LevelUp
from projections.picks import AskedPick, view_picks
from service.commands.context import CommandContext
from service.http import roles
from service.http.handlers.read import ReadContext
from service.http.paging import Page, Paging, page_by_position
from service.http.paths import CAMPAIGN, CHARACTER
from service.http.router import SubjectRouter

router = SubjectRouter("Growth", "XP, levels, and the legacy that survives a death.")

_SO_FAR = Meta(description="As the request has it so far.")
_PICKED = Meta(description="Each answer so far as the pick's id and an option: `race:elf`.")
_VALUES = Meta(description="Stats and attributes that picks may depend on: `wisdom:16`.")


class PicksQuery(Paging):
    class_: Annotated[Name | None, _SO_FAR] = None
    moves: Annotated[Names, _SO_FAR] = ()
    picked: Annotated[Names, _PICKED] = ()


class CreationPicksQuery(PicksQuery):
    values: Annotated[Names, _VALUES] = ()


class LevelPicksQuery(PicksQuery):
    advancement: Annotated[Name | None, _SO_FAR] = None


def _by_id(pairs: Names) -> dict[str, Names]:
    grouped: dict[str, Names] = {}
    for key, _, value in (each.partition(":") for each in pairs):
        grouped[key] = (*grouped.get(key, ()), value)
    return grouped


@router.read(CAMPAIGN + "/creation/picks")
async def list_creation_picks(context: ReadContext, query: CreationPicksQuery) -> Page[AskedPick]:
    """List what a new character has to pick, with the options that the rules offer.

    Ask again as a form is filled in: an answer can open another pick, or change a later one.
    """
    work = (await context.trial_work())()
    half_made, picks = joining.creation_picks(work, query.class_, query.moves, _by_id(query.values))
    return page_by_position(view_picks(half_made, picks, _by_id(query.picked)), query)


@router.read(CHARACTER + "/level-up/picks")
async def list_level_picks(
    context: ReadContext, character: UUID, query: LevelPicksQuery
) -> Page[AskedPick]:
    """List what the next level has a character pick, with the options that the rules offer.

    `moves` takes the request's `move` too. Ask again as a form is filled in.
    """
    work = (await context.trial_work())()
    picks = levels.level_picks(work.rules, query.advancement, query.class_, query.moves)
    levelling = levels.at_next_level(work, work.character(character))
    return page_by_position(view_picks(levelling, picks, _by_id(query.picked)), query)


@router.command("POST", CHARACTER + "/xp", example={"amount": 8, "reason": "Saved the mill"})
def mark_xp(context: CommandContext, character: UUID, body: resources.AwardXp) -> None:
    """Mark XP that no rule gave."""
    resources.mark_xp(context.work, context.character(character), body.amount, "table", body.reason)


@router.command("POST", CHARACTER + "/level-up", example={"advancement": "stat", "stat": "heart"})
def level_up(context: CommandContext, character: UUID, body: LevelUp) -> None:
    """Pay XP for a level and an advancement."""
    levels.level_up(context.work, context.character(character), body)


@router.command("POST", CHARACTER + "/save-legacy")
def save_legacy(context: CommandContext, character: UUID) -> None:
    """Make the present level the one to respawn at."""
    legacies.save_legacy(context.work, context.character(character))


@router.command("POST", CHARACTER + "/respawn", allow=roles.players, example={})
def respawn(context: CommandContext, character: UUID, body: Respawn) -> None:
    """Come back at the saved level, without the advancements taken since.

    A player sends it for their own character or, with `restored_by`, as the one who restores.
    """
    if body.restored_by:
        context.character(body.restored_by)
    roles.own_player(context.member, body.restored_by or character)
    legacies.respawn(context.work, context.character(character), body)
