"""The events of a character's bonds."""

from uuid import UUID

from msgspec.structs import replace

from domain.character.state import Bond, CharacterEvent, CharacterState, Proposal
from domain.kernel.actors import Party
from domain.kernel.edits import Edits, To
from domain.kernel.lookup import swapped, without
from domain.rules.attributes import Plain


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

    def intended(self, before: CharacterState) -> Edits:
        return {("resolved_bond_in_session",): To(self.session)}


class RestoredTies(CharacterEvent):
    """`other` was imported, and the `ties` that awaited them are bonds or `attributes` again.

    `bonds` and `relations` are the whole lists, as they now are.
    """

    other: Party
    ties: tuple[UUID, ...]
    bonds: tuple[Bond, ...]
    relations: tuple[str, ...]
    attributes: dict[str, Plain]

    def apply(self, state: CharacterState) -> CharacterState:
        if self.attributes:
            state = state.with_pair_values(self.other, self.attributes)
        awaited = without(state.awaited, *self.ties)
        return replace(state, bonds=self.bonds, relations=self.relations, awaited=awaited)
