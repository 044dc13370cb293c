from uuid import UUID

from domain.character import advancement, legacy, resources
from service.commands.turn import Turn
from service.http import guards
from service.http.operations import H
from service.http.routing import Routes

routes = Routes("Growth", "XP, levels, and the legacy that survives a death.")


@routes.command("POST", H + "/xp", example={"amount": 8, "reason": "Saved the mill"})
def mark_xp(turn: Turn, character: UUID, body: resources.AwardXp) -> None:
    """Mark XP that no rule gave."""
    resources.mark_xp(turn.table, turn.character(character), body.amount, "table", body.reason)


@routes.command("POST", H + "/level-up", example={"advancement": "stat", "stat": "heart"})
def level_up(turn: Turn, character: UUID, body: advancement.LevelUp) -> None:
    """Pay XP for a level and an advancement."""
    advancement.level_up(turn.table, turn.character(character), body)


@routes.command("POST", H + "/save-legacy")
def save_legacy(turn: Turn, character: UUID) -> None:
    """Make the present level the one to respawn at."""
    legacy.save_legacy(turn.table, turn.character(character))


@routes.command("POST", H + "/respawn", guards.players, example={})
def respawn(turn: Turn, character: UUID, body: legacy.Respawn) -> None:
    """Come back at the saved level, without the advancements taken since.

    A player sends it for their own character or, with `restored_by`, as the one who restores.
    """
    if body.restored_by:
        turn.character(body.restored_by)
    guards.own_player(turn.member, body.restored_by or character)
    legacy.respawn(turn.table, turn.character(character), body)
