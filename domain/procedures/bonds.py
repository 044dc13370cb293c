"""Bonds between characters. Resolving one takes a proposal and the other's agreement."""

from uuid import UUID

from msgspec import UNSET, UnsetType

from domain.character.bonds import (
    BondResolved,
    DroppedResolution,
    ErasedBond,
    ProposedResolution,
    RewroteBond,
    WroteBond,
)
from domain.character.resources import mark_xp
from domain.character.state import Bond, Character
from domain.kernel.actors import Party
from domain.kernel.codes import Code
from domain.kernel.lookup import find_uuid
from domain.kernel.names import CharacterId
from domain.kernel.refusals import Forbidden, Refusal, require_room
from domain.kernel.values import Request, Statement, given
from domain.procedures.unit_of_work import CampaignUnitOfWork
from domain.rules.ruleset import Bonds


class WriteBond(Request):
    with_: CharacterId
    text: Statement


class RewriteBond(Request):
    with_: CharacterId | UnsetType = UNSET
    text: Statement | UnsetType = UNSET


class ProposeResolution(Request):
    new_bond: WriteBond | None = None


class AnswerResolution(Request):
    agree: bool


def write_bond(work: CampaignUnitOfWork, character: Character, request: WriteBond) -> UUID:
    _bond_rules(work)
    character.require_status()
    require_room(character.state.bonds, "bonds")
    bond = _new_bond(work, character, request)
    work.record(character, WroteBond(bond=bond, other=work.mention(bond.with_)))
    return bond.id


def rewrite_bond(
    work: CampaignUnitOfWork, character: Character, bond_id: UUID, request: RewriteBond
) -> None:
    old = _own_bond(character, bond_id)
    bond = Bond(
        id=old.id, with_=given(request.with_, old.with_), text=given(request.text, old.text)
    )
    if bond != old:
        other = _other(work, character, bond.with_)
        drop_proposal(work, character, only_for=old)
        work.record(character, RewroteBond(bond=bond, other=other))


def erase_bond(work: CampaignUnitOfWork, character: Character, bond_id: UUID) -> None:
    bond = _own_bond(character, bond_id)
    drop_proposal(work, character, only_for=bond)
    work.record(character, ErasedBond(bond=bond, other=work.mention(bond.with_, or_removed=True)))


def require_may_resolve(work: CampaignUnitOfWork, character: Character) -> int:
    """Returns the number of the session that the resolution would count for."""
    _bond_rules(work)
    character.require_status()
    session = work.campaign.state.open_session
    if session is None:
        raise Refusal(Code.NO_OPEN_SESSION, "Bonds are resolved during a session. Start one first.")
    if character.state.resolved_bond_in_session == session.number:
        detail = f"{character.state.name} has resolved a bond this session already."
        raise Refusal(Code.BOND_ALREADY_RESOLVED, detail)
    return session.number


def propose_resolution(
    work: CampaignUnitOfWork, character: Character, bond_id: UUID, request: ProposeResolution
) -> None:
    bond = _own_bond(character, bond_id)
    require_may_resolve(work, character)
    new_bond = _new_bond(work, character, request.new_bond) if request.new_bond else None
    drop_proposal(work, character)
    event = ProposedResolution(bond=bond, other=work.mention(bond.with_), new_bond=new_bond)
    work.record(character, event)


def answer_resolution(
    work: CampaignUnitOfWork, character: Character, bond_id: UUID, agree: bool
) -> None:
    bond = find_uuid(bond_id, character.state.bonds, "bond")
    other = work.mention(bond.with_)
    if not work.actor.plays(other.id):
        raise Forbidden(f"Only {other.name}'s player or a GM may answer this proposal.")
    proposal = character.state.proposal
    if proposal is None or proposal.bond != bond:
        raise Refusal(Code.NO_PROPOSAL, "Nobody has proposed resolving this bond.")
    if not agree:
        work.record(character, DroppedResolution(bond=bond, other=other, declined=True))
        return
    session = require_may_resolve(work, character)
    work.record(character, BondResolved(bond=bond, other=other, session=session))
    mark_xp(work, character, _bond_rules(work).xp, "bond", None)
    if new := proposal.new_bond:
        work.record(character, WroteBond(bond=new, other=work.mention(new.with_)))


def drop_proposal(
    work: CampaignUnitOfWork, character: Character, only_for: Bond | None = None
) -> None:
    proposal = character.state.proposal
    if proposal and only_for in (None, proposal.bond):
        other = work.mention(proposal.bond.with_, or_removed=True)
        work.record(character, DroppedResolution(bond=proposal.bond, other=other, declined=False))


def _bond_rules(work: CampaignUnitOfWork) -> Bonds:
    if work.rules.bonds is None:
        raise Refusal(Code.NOT_IN_THIS_GAME, f"{work.rules.name} has no bonds.")
    return work.rules.bonds


def _own_bond(character: Character, bond_id: UUID) -> Bond:
    bond = find_uuid(bond_id, character.state.bonds, "bond")
    character.require_status()
    return bond


def _new_bond(work: CampaignUnitOfWork, character: Character, request: WriteBond) -> Bond:
    other = _other(work, character, request.with_)
    return Bond(id=work.chance.new_id(), with_=other.id, text=request.text)


def _other(work: CampaignUnitOfWork, character: Character, other_id: UUID) -> Party:
    if other_id == character.id:
        raise Refusal(Code.SAME_CHARACTER, "A bond is with another character.")
    return work.mention(other_id)
