from uuid import UUID

from domain.character import bonds
from service.commands.turn import Turn
from service.http import guards
from service.http.operations import H
from service.http.routing import Routes

routes = Routes("Bonds", "What ties one character to another, in games that have bonds.")

BOND = H + "/bonds/{bond}"


@routes.command(
    "POST",
    H + "/bonds",
    result="bond",
    status=201,
    example={"with": "019b52a0-7c00-7000-8000-000000000002", "text": "Bram owes me a boat."},
    yields={"bond": "/result/id"},
)
def write_bond(turn: Turn, character: UUID, body: bonds.WriteBond) -> UUID:
    """Write a bond with another character."""
    return bonds.write_bond(turn.table, turn.character(character), body)


@routes.command("PATCH", BOND, result="bond", example={"text": "Bram owes me two boats."})
def rewrite_bond(turn: Turn, character: UUID, bond: UUID, body: bonds.RewriteBond) -> None:
    """Rewrite a bond."""
    bonds.rewrite_bond(turn.table, turn.character(character), bond, body)


@routes.command("DELETE", BOND, result="bond")
def erase_bond(turn: Turn, character: UUID, bond: UUID) -> None:
    """Strike out a bond, unresolved."""
    bonds.erase_bond(turn.table, turn.character(character), bond)


@routes.command("POST", BOND + "/resolution", example={})
def propose_resolution(
    turn: Turn, character: UUID, bond: UUID, body: bonds.ProposeResolution
) -> None:
    """Propose that a bond is resolved.

    A character resolves one bond a session, while it is open. A new proposal replaces the last.
    """
    bonds.propose_resolution(turn.table, turn.character(character), bond, body)


@routes.command(
    "POST",
    BOND + "/agreement",
    guards.players,
    example={"agree": True},
    aliases=(BOND + "/resolution/agreement",),
)
def answer_resolution(
    turn: Turn, character: UUID, bond: UUID, body: bonds.AnswerResolution
) -> None:
    """Agree that another's bond with your character is resolved, or decline.

    It is also served at `.../resolution/agreement`.
    """
    bonds.answer_resolution(turn.table, turn.character(character), bond, body.agree)
