from uuid import UUID

from domain.character import gear as carrying
from domain.procedures import giving
from domain.procedures.giving import GiveGear
from service.commands.context import CommandContext
from service.http.paths import CHARACTER
from service.http.router import SubjectRouter

router = SubjectRouter("Gear", "What a character carries. Gear is worn when it is gained.")


@router.command(
    "POST",
    CHARACTER + "/gear",
    status=201,
    example={"item": "scrolls"},
    yields={"gear": "/events/0/data/gear/id"},
)
def add_gear(context: CommandContext, character: UUID, body: carrying.AddGear) -> None:
    """Gain an item from the rules, or custom gear."""
    carrying.add_gear(context.work, context.character(character), body)


@router.command("PATCH", CHARACTER + "/gear/{gear}", example={"worn": False})
def edit_gear(
    context: CommandContext, character: UUID, gear: UUID, body: carrying.GearDetails
) -> None:
    """Edit gear, put it on or take it off."""
    carrying.edit_gear(context.work, context.character(character), gear, body)


@router.command("DELETE", CHARACTER + "/gear/{gear}")
def drop_gear(context: CommandContext, character: UUID, gear: UUID) -> None:
    """Lose gear."""
    carrying.drop_gear(context.work, context.character(character), gear)


@router.command("POST", CHARACTER + "/gear/{gear}/use")
def use_gear(context: CommandContext, character: UUID, gear: UUID) -> None:
    """Spend one use. Of a quantity, the next is then opened; the last stays on the sheet."""
    carrying.use_gear(context.work, context.character(character), gear)


@router.command(
    "POST", CHARACTER + "/gear/{gear}/give", example={"to": "019b52a0-7c00-7000-8000-000000000002"}
)
def give_gear(context: CommandContext, character: UUID, gear: UUID, body: GiveGear) -> None:
    """Hand gear to another character."""
    giving.give_gear(context.work, context.character(character), gear, body.to, body.quantity)
