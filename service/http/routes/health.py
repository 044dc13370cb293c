from uuid import UUID

from domain.character import debilities, health
from domain.procedures import harm
from domain.procedures.harm import SufferHarm
from service.commands.pipeline import CommandContext
from service.http import guards
from service.http.operations import H
from service.http.routing import Routes

routes = Routes("Health", "Harm, healing, debilities and death.")


@routes.command("POST", H + "/harm", example={"amount": 2, "source": "A falling millstone"})
def suffer_harm(context: CommandContext, character: UUID, body: SufferHarm) -> None:
    """Suffer harm, less armour."""
    harm.suffer_harm(context.work, context.character(character), body)


@routes.command("POST", H + "/healing", example={"amount": 2})
def heal(context: CommandContext, character: UUID, body: health.ReceiveHealing) -> None:
    """Regain health."""
    health.heal(context.work, context.character(character), body.amount)


@routes.command("POST", H + "/masked-harm/return", guards.gms)
def return_masked_harm(context: CommandContext, character: UUID) -> None:
    """Bring masked harm back, past armour."""
    health.return_masked_harm(context.work, context.character(character))


@routes.command(
    "POST",
    H + "/debilities",
    status=201,
    example={"text": "A twisted ankle"},
    yields={"debility": "/result/debilities/0/id"},
)
def mark_debility(context: CommandContext, character: UUID, body: debilities.MarkDebility) -> None:
    """Mark a debility."""
    debilities.mark_debility(context.work, context.character(character), body)


@routes.command("DELETE", H + "/debilities/{debility}")
def clear_debility(context: CommandContext, character: UUID, debility: str) -> None:
    """Clear a debility."""
    debilities.clear_debility(context.work, context.character(character), debility)


@routes.command("POST", H + "/death", example={"cause": "Swallowed by the pond"})
def die(context: CommandContext, character: UUID, body: health.Die) -> None:
    """Die."""
    health.become(context.work, context.character(character), "dead", body.cause)
