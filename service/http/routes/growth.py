from uuid import UUID

from domain.character import resources
from domain.procedures import legacies, levels
from domain.procedures.legacies import Respawn
from domain.procedures.levels import LevelUp
from service.commands.context import CommandContext
from service.http import roles
from service.http.paths import CHARACTER
from service.http.router import SubjectRouter

router = SubjectRouter("Growth", "XP, levels, and the legacy that survives a death.")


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
