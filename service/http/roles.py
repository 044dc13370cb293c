"""Who may use a route under a campaign. Each check's docstring goes into the API reference.

They are not Litestar guards, which run once: a command that is decided again is checked again.
"""

from collections.abc import Callable
from uuid import UUID

from domain.kernel.refusals import Forbidden
from service.accounts.members import Member

RoleCheck = Callable[[Member, UUID | None], None]


def members(member: Member, character: UUID | None) -> None:
    """For any member."""


def players(member: Member, character: UUID | None) -> None:
    """For GMs and players."""
    if member.role == "viewer":
        raise Forbidden("A viewer only reads. Ask a GM for the role of player.")


def own_player(member: Member, character: UUID | None) -> None:
    """For GMs and the character's own player."""
    players(member, character)
    if member.role != "gm" and character not in member.characters:
        raise Forbidden("Only that character's player or a GM may do this.")


def gms(member: Member, character: UUID | None) -> None:
    """For GMs."""
    if member.role != "gm":
        raise Forbidden("Only a GM may do this.")
