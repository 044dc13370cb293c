from uuid import UUID

from domain.character import debilities, health
from domain.procedures import harm
from domain.procedures.harm import SufferHarm
from service.commands.context import CommandContext
from service.http import roles
from service.http.paths import CHARACTER
from service.http.router import SubjectRouter

router = SubjectRouter("Health", "Harm, healing, debilities and death.")


@router.command("POST", CHARACTER + "/harm", example={"amount": 2, "source": "A falling millstone"})
async def suffer_harm(context: CommandContext, character: UUID, body: SufferHarm) -> None:
    """Suffer harm, less armour."""
    await context.load_aggregate(body.from_)
    harm.suffer_harm(context.work, context.character(character), body)


@router.command("POST", CHARACTER + "/healing", example={"amount": 2})
def heal(context: CommandContext, character: UUID, body: health.ReceiveHealing) -> None:
    """Regain health."""
    health.heal(context.work, context.character(character), body.amount)


@router.command("POST", CHARACTER + "/masked-harm/return", allow=roles.gms)
def return_masked_harm(context: CommandContext, character: UUID) -> None:
    """Bring masked harm back, past armour."""
    health.return_masked_harm(context.work, context.character(character))


@router.command(
    "POST",
    CHARACTER + "/debilities",
    status=201,
    example={"text": "A twisted ankle"},
    yields={"debility": "/result/debilities/0/id"},
)
def mark_debility(context: CommandContext, character: UUID, body: debilities.MarkDebility) -> None:
    """Mark a debility."""
    debilities.mark_debility(context.work, context.character(character), body)


@router.command("DELETE", CHARACTER + "/debilities/{debility}")
def clear_debility(context: CommandContext, character: UUID, debility: str) -> None:
    """Clear a debility."""
    debilities.clear_debility(context.work, context.character(character), debility)


@router.command("POST", CHARACTER + "/death", example={"cause": "Swallowed by the pond"})
def die(context: CommandContext, character: UUID, body: health.Die) -> None:
    """Die."""
    health.become(context.work, context.character(character), "dead", body.cause)
