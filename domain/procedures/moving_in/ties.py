"""An imported sheet's bonds and pair attributes, which wait for anyone who has not moved in yet."""

from collections.abc import Iterable, Sequence
from uuid import UUID

from msgspec.structs import replace

from domain.character.bonds import RestoredTies
from domain.character.state import AwaitedTie, Bond, Character, CharacterState
from domain.kernel.actors import Party
from domain.kernel.codes import Code
from domain.kernel.names import Candidate, as_id, matching, only
from domain.kernel.refusals import Refusal, require_room
from domain.kernel.values import MAX_TEXT
from domain.procedures.moves.arguments import party_for
from domain.procedures.moving_in.reading import Reading
from domain.procedures.moving_in.values import PairValue
from domain.procedures.moving_in.written import ImportCharacter, WrittenBond
from domain.procedures.unit_of_work import CampaignUnitOfWork
from domain.rules.attributes import Plain
from domain.world.npcs import NpcState


def npcs_meant(sheet: ImportCharacter, npcs: Sequence[Candidate]) -> set[UUID]:
    """Those that must be in the unit of work, since a pair attribute may be towards them."""
    pairs = (value for value in sheet.attributes.values() if isinstance(value, dict))
    return {npc.id for pair in pairs for other in pair for npc in _meant(other, npcs)}


def _meant(other: str, known: Sequence[Candidate]) -> list[Candidate]:
    if id_ := as_id(other):
        return [each for each in known if each.id == id_]
    return matching(other, known)


class _Company:
    """Whom a sheet's ties can be to. A sheet is public, so a secret NPC is nobody."""

    def __init__(self, work: CampaignUnitOfWork) -> None:
        self._work, roster = work, work.roster()
        self._by_former_id = {e.state.former_id: e.id for e in roster if e.state.former_id}
        self.characters = [Candidate(id=e.id, kind="character", name=e.state.name) for e in roster]
        self.npcs = [
            Candidate(id=each.id, kind="npc", name=each.state.name)
            for each in work.snapshots.values()
            if isinstance(each.state, NpcState) and each.state.visibility == "table"
        ]

    def find(self, other: str, among: Sequence[Candidate]) -> Party | None:
        if matches := _meant(other, among):
            return party_for(self._work, only(other, matches))
        former_id = as_id(other)
        return party_for(self._work, former_id and self._by_former_id.get(former_id))


def with_ties(
    reading: Reading, state: CharacterState, pairs: Iterable[PairValue]
) -> CharacterState:
    company, awaited = _Company(reading.work), []
    for place, bond in enumerate(reading.sheet.bonds):
        new_id = reading.work.chance.new_id()
        if reading.rules.bonds and (other := company.find(bond.with_, company.characters)):
            state = replace(
                state, bonds=(*state.bonds, Bond(id=new_id, with_=other.id, text=bond.text))
            )
            continue
        require_room(state.relations, "relations, counting bonds with the absent")
        state = replace(state, relations=(*state.relations, _relation(bond)))
        if reading.rules.bonds:
            awaited.append(
                AwaitedTie(
                    id=new_id,
                    other=bond.with_,
                    value=bond.text,
                    relation=_relation(bond),
                    place=place,
                )
            )
        why = "until they move in" if reading.rules.bonds else "since this game has no bonds"
        reading.warn("other-side-absent", f"A bond with {_who(bond.with_)} is a relation, {why}.")
    for rule, typed, value in pairs:
        if other := company.find(typed, (*company.characters, *company.npcs)):
            state = state.with_pair_values(other, {rule.id: value})
        else:
            new_id = reading.work.chance.new_id()
            awaited.append(AwaitedTie(id=new_id, other=typed, attribute=rule.id, value=value))
            text = f"{rule.name} towards {_who(typed)} is left out, until they move in."
            reading.warn("other-side-absent", text)
    if state.former_id and any(as_id(tie.other) == state.former_id for tie in awaited):
        raise Refusal(Code.SAME_CHARACTER, "A bond or a pair attribute is towards someone else.")
    return replace(state, awaited=tuple(awaited))


def _who(other: str) -> str:
    return "someone who is not here" if as_id(other) else other


def _relation(bond: WrittenBond) -> str:
    says_who = as_id(bond.with_) or bond.with_.casefold() in bond.text.casefold()
    labelled = f"{bond.with_}: {bond.text}"
    return bond.text if says_who or len(labelled) > MAX_TEXT else labelled


def restore_ties(work: CampaignUnitOfWork, newcomer: Character) -> None:
    """On every sheet that was waiting for this character."""
    name, former_id = newcomer.state.name, newcomer.state.former_id
    as_written = [Candidate(id=former_id or newcomer.id, kind="character", name=name)]
    for character in work.roster():
        ties = [tie for tie in character.state.awaited if _meant(tie.other, as_written)]
        if ties and character.id != newcomer.id:
            _restore(work, character, ties, Party(id=newcomer.id, name=name))


def _restore(
    work: CampaignUnitOfWork, character: Character, ties: Sequence[AwaitedTie], other: Party
) -> None:
    state = character.state
    bonds, relations, values = list(state.bonds), list(state.relations), dict[str, Plain]()
    waiting = [tie.place for tie in state.awaited if tie.relation and tie not in ties]
    for tie in ties:
        if tie.attribute:
            values[tie.attribute] = tie.value
        # A relation that has been reworded or struck out since is the player's own now.
        elif tie.relation in relations and work.rules.bonds:
            require_room(bonds, f"bonds on {state.name}'s sheet")
            relations.remove(tie.relation)
            place = tie.place - sum(each < tie.place for each in waiting)
            bonds.insert(place, Bond(id=tie.id, with_=other.id, text=str(tie.value)))
    if values or len(bonds) > len(state.bonds):
        event = RestoredTies(
            other=other,
            ties=tuple(tie.id for tie in ties),
            bonds=tuple(bonds),
            relations=tuple(relations),
            attributes=values,
        )
        work.record(character, event)
