"""Bonds between characters. Resolving one takes a proposal and the other's agreement."""

from uuid import UUID

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from domain.character.resources import mark_xp
from domain.character.state import Bond, Character, CharacterEvent, CharacterState, Proposal
from domain.lookup import find_uuid, swapped, without
from domain.play.state import Party
from domain.refusals import Forbidden, Refusal, require_room
from domain.rules.ruleset import Bonds
from domain.table import Table
from domain.values import Request, Statement, given


class BondEvent(CharacterEvent):
    bond: Bond
    other: Party


class WroteBond(BondEvent):
    """A new bond with `other`."""

    def apply(self, state: CharacterState) -> CharacterState:
        return replace(state, bonds=(*state.bonds, self.bond))


class RewroteBond(BondEvent):
    """A bond's words, or whom it is with, changed."""

    def apply(self, state: CharacterState) -> CharacterState:
        return replace(state, bonds=swapped(state.bonds, self.bond))


class ErasedBond(BondEvent):
    """A bond was struck out, unresolved."""

    def apply(self, state: CharacterState) -> CharacterState:
        return replace(state, bonds=without(state.bonds, self.bond.id))


class ProposedResolution(BondEvent):
    """The character holds a bond to be resolved, and asks `other` to agree."""

    new_bond: Bond | None

    def apply(self, state: CharacterState) -> CharacterState:
        return replace(state, proposal=Proposal(bond=self.bond, new_bond=self.new_bond))


class DroppedResolution(BondEvent):
    """A proposal ended without agreement: `declined`, or else overtaken or out of time."""

    declined: bool

    def apply(self, state: CharacterState) -> CharacterState:
        return replace(state, proposal=None)


class BondResolved(BondEvent):
    """Both agreed that a bond is resolved. Its XP and any new bond follow as their own events."""

    session: int

    def apply(self, state: CharacterState) -> CharacterState:
        bonds = without(state.bonds, self.bond.id)
        return replace(state, bonds=bonds, proposal=None, resolved_bond_in_session=self.session)


class WriteBond(Request):
    with_: UUID
    text: Statement


class RewriteBond(Request):
    with_: UUID | UnsetType = UNSET
    text: Statement | UnsetType = UNSET


class ProposeResolution(Request):
    new_bond: WriteBond | None = None


class AnswerResolution(Request):
    agree: bool


def write_bond(table: Table, character: Character, request: WriteBond) -> UUID:
    _bond_rules(table)
    character.require_status()
    require_room(character.state.bonds, "bonds")
    bond = _new_bond(table, character, request)
    table.record(character, WroteBond(bond=bond, other=table.mention(bond.with_)))
    return bond.id


def rewrite_bond(table: Table, character: Character, bond_id: UUID, request: RewriteBond) -> None:
    old = _own_bond(character, bond_id)
    bond = Bond(
        id=old.id, with_=given(request.with_, old.with_), text=given(request.text, old.text)
    )
    if bond != old:
        other = _other(table, character, bond.with_)
        drop_proposal(table, character, only_for=old)
        table.record(character, RewroteBond(bond=bond, other=other))


def erase_bond(table: Table, character: Character, bond_id: UUID) -> None:
    bond = _own_bond(character, bond_id)
    drop_proposal(table, character, only_for=bond)
    table.record(character, ErasedBond(bond=bond, other=table.mention(bond.with_)))


def require_may_resolve(table: Table, character: Character) -> int:
    """Returns the number of the session that the resolution would count for."""
    _bond_rules(table)
    character.require_status()
    session = table.game.open_session
    if session is None:
        raise Refusal("no-open-session", "Bonds are resolved during a session. Start one first.")
    if character.state.resolved_bond_in_session == session.number:
        detail = f"{character.state.name} has resolved a bond this session already."
        raise Refusal("bond-already-resolved", detail)
    return session.number


def propose_resolution(
    table: Table, character: Character, bond_id: UUID, request: ProposeResolution
) -> None:
    bond = _own_bond(character, bond_id)
    require_may_resolve(table, character)
    new_bond = _new_bond(table, character, request.new_bond) if request.new_bond else None
    drop_proposal(table, character)
    event = ProposedResolution(bond=bond, other=table.mention(bond.with_), new_bond=new_bond)
    table.record(character, event)


def answer_resolution(table: Table, character: Character, bond_id: UUID, agree: bool) -> None:
    bond = find_uuid(bond_id, character.state.bonds, "bond")
    other = table.mention(bond.with_)
    if not table.actor.plays(other.id):
        raise Forbidden(f"Only {other.name}'s player or a GM may answer this proposal.")
    proposal = character.state.proposal
    if proposal is None or proposal.bond != bond:
        raise Refusal("no-proposal", "Nobody has proposed resolving this bond.")
    if not agree:
        table.record(character, DroppedResolution(bond=bond, other=other, declined=True))
        return
    session = require_may_resolve(table, character)
    table.record(character, BondResolved(bond=bond, other=other, session=session))
    mark_xp(table, character, _bond_rules(table).xp, "bond", None)
    if new := proposal.new_bond:
        table.record(character, WroteBond(bond=new, other=table.mention(new.with_)))


def drop_proposal(table: Table, character: Character, only_for: Bond | None = None) -> None:
    proposal = character.state.proposal
    if proposal and only_for in (None, proposal.bond):
        other = table.mention(proposal.bond.with_)
        table.record(character, DroppedResolution(bond=proposal.bond, other=other, declined=False))


def _bond_rules(table: Table) -> Bonds:
    if table.rules.bonds is None:
        raise Refusal("not-in-this-game", f"{table.rules.name} has no bonds.")
    return table.rules.bonds


def _own_bond(character: Character, bond_id: UUID) -> Bond:
    bond = find_uuid(bond_id, character.state.bonds, "bond")
    character.require_status()
    return bond


def _new_bond(table: Table, character: Character, request: WriteBond) -> Bond:
    other = _other(table, character, request.with_)
    return Bond(id=table.chance.new_id(), with_=other.id, text=request.text)


def _other(table: Table, character: Character, other_id: UUID) -> Party:
    if other_id == character.id:
        raise Refusal("same-character", "A bond is with another character.")
    return table.mention(other_id)
