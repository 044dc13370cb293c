from uuid import UUID

from domain.procedures import bonds
from domain.procedures.bonds import AnswerResolution, ProposeResolution, RewriteBond, WriteBond
from service.commands.context import CommandContext
from service.http import roles
from service.http.paths import CHARACTER
from service.http.router import SubjectRouter

router = SubjectRouter("Bonds", "What ties one character to another, in games that have bonds.")

BOND = CHARACTER + "/bonds/{bond}"


@router.command(
    "POST",
    CHARACTER + "/bonds",
    result="bond",
    status=201,
    example={"with": "019b52a0-7c00-7000-8000-000000000002", "text": "Bram owes me a boat."},
    yields={"bond": "/result/id"},
)
def write_bond(context: CommandContext, character: UUID, body: WriteBond) -> UUID:
    """Write a bond with another character."""
    return bonds.write_bond(context.work, context.character(character), body)


@router.command("PATCH", BOND, result="bond", example={"text": "Bram owes me two boats."})
def rewrite_bond(context: CommandContext, character: UUID, bond: UUID, body: RewriteBond) -> None:
    """Rewrite a bond."""
    bonds.rewrite_bond(context.work, context.character(character), bond, body)


@router.command("DELETE", BOND, result="bond")
def erase_bond(context: CommandContext, character: UUID, bond: UUID) -> None:
    """Strike out a bond, unresolved."""
    bonds.erase_bond(context.work, context.character(character), bond)


@router.command("POST", BOND + "/resolution", example={})
def propose_resolution(
    context: CommandContext, character: UUID, bond: UUID, body: ProposeResolution
) -> None:
    """Propose that a bond is resolved.

    A character resolves one bond a session, while it is open. A new proposal replaces the last.
    """
    bonds.propose_resolution(context.work, context.character(character), bond, body)


@router.command(
    "POST",
    BOND + "/agreement",
    allow=roles.players,
    example={"agree": True},
    aliases=(BOND + "/resolution/agreement",),
)
def answer_resolution(
    context: CommandContext, character: UUID, bond: UUID, body: AnswerResolution
) -> None:
    """Agree that another's bond with your character is resolved, or decline.

    It is also served at `.../resolution/agreement`.
    """
    bonds.answer_resolution(context.work, context.character(character), bond, body.agree)
