from uuid import UUID

from domain.character import debilities, health
from service.commands.turn import Turn
from service.http import guards
from service.http.operations import H
from service.http.routing import Routes

routes = Routes("Health", "Harm, healing, debilities and death.")


@routes.command("POST", H + "/harm", example={"amount": 2, "source": "A falling millstone"})
def suffer_harm(turn: Turn, character: UUID, body: health.SufferHarm) -> None:
    """Suffer harm, less armour."""
    health.suffer_harm(turn.table, turn.character(character), body)


@routes.command("POST", H + "/healing", example={"amount": 2})
def heal(turn: Turn, character: UUID, body: health.ReceiveHealing) -> None:
    """Regain health."""
    health.heal(turn.table, turn.character(character), body.amount)


@routes.command("POST", H + "/masked-harm/return", guards.gms)
def return_masked_harm(turn: Turn, character: UUID) -> None:
    """Bring masked harm back, past armour."""
    health.return_masked_harm(turn.table, turn.character(character))


@routes.command(
    "POST",
    H + "/debilities",
    status=201,
    example={"text": "A twisted ankle"},
    yields={"debility": "/result/debilities/0/id"},
)
def mark_debility(turn: Turn, character: UUID, body: debilities.MarkDebility) -> None:
    """Mark a debility."""
    debilities.mark_debility(turn.table, turn.character(character), body)


@routes.command("DELETE", H + "/debilities/{debility}")
def clear_debility(turn: Turn, character: UUID, debility: str) -> None:
    """Clear a debility."""
    debilities.clear_debility(turn.table, turn.character(character), debility)


@routes.command("POST", H + "/death", example={"cause": "Swallowed by the pond"})
def die(turn: Turn, character: UUID, body: health.Die) -> None:
    """Die."""
    health.become(turn.table, turn.character(character), "dead", body.cause)
