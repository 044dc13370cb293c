"""The things that one member can name, at one point in a campaign."""

from collections.abc import Iterable, Sequence
from typing import Any, cast
from uuid import UUID

from domain.campaign.state import CAMPAIGN_ID
from domain.character.state import CharacterState
from domain.kernel.actors import Actor
from domain.kernel.aggregate import Aggregate
from domain.kernel.names import ME, Candidate, NamedKind, find_named, only
from domain.kernel.refusals import Missing
from service.queries.entities import play_at
from service.repository.campaign_at import CampaignAt
from service.repository.name_index import Listing, listings_at

# The dead may yet respawn, so they are nearer to play than the retired.
_OUT_OF_PLAY = {"dead": 1, "retired": 2}


class Directory:
    """`changed` are the aggregates of a command under way, which are newer than `campaign`."""

    def __init__(
        self, campaign: CampaignAt, reader: Actor, changed: Iterable[Aggregate[Any]] = ()
    ) -> None:
        self._campaign = campaign
        self._reader = reader
        self._changed = {each.id: each for each in changed}
        self._candidates: dict[NamedKind, list[Candidate]] = {}

    async def find(self, typed: str, kinds: Sequence[NamedKind], owner: UUID | None) -> UUID:
        """The id that a name stands for. Gear is `owner`'s."""
        if "member" in kinds:
            members = self._campaign.head.members.values()
            known = [Candidate(id=m.user.id, kind="member", name=m.user.name) for m in members]
            return self._reader.id if typed == ME else find_named(typed, kinds, known)
        if "character" in kinds and typed == ME:
            return _own_character(self._reader, await self._characters())
        if "gear" in kinds:
            state = (await self._characters()).get(owner) if owner else None
            gear = state.gear if state else ()
            carried = [Candidate(id=each.id, kind="gear", name=each.name) for each in gear]
            return find_named(typed, kinds, carried)
        return find_named(typed, kinds, [each for k in kinds for each in await self.candidates(k)])

    async def maker_of(self, play_id: UUID) -> UUID:
        return (await play_at(self._campaign, self._reader, play_id)).character_id

    async def candidates(self, kind: NamedKind) -> list[Candidate]:
        """The characters, NPCs, clocks or threads that the reader sees, oldest first."""
        if kind not in self._candidates:
            self._candidates[kind] = [
                Candidate(id=each, kind=kind, name=listing.name)
                for each, listing in (await self._listings(kind)).items()
                if listing and listing.kind == kind and self._reader.sees(listing.secrecy)
            ]
        return self._candidates[kind]

    async def _listings(self, kind: NamedKind) -> dict[UUID, Listing | None]:
        if kind == "character":
            return {
                each: Listing.of(kind, state) for each, state in (await self._characters()).items()
            }
        stored = await listings_at(*self._campaign.log.committed(self._campaign.seq))
        changed = {e.id: Listing.of(e.KIND, e.state_or_none) for e in self._changed.values()}
        return {**stored, **changed}

    async def _characters(self) -> dict[UUID, CharacterState]:
        changed = (each for each in self._changed.values() if each.KIND == "character")
        states = await self._campaign.characters() | {e.id: e.state_or_none for e in changed}
        return {each: state for each, state in states.items() if state and not state.removed}

    async def current_session(self) -> int:
        """The open one or, between sessions, the one that has just ended."""
        changed = self._changed.get(CAMPAIGN_ID)
        session = (changed.state if changed else await self._campaign.state()).session
        if session is None:
            raise Missing("session", "None has been started.")
        return cast(int, session.number)


def _own_character(reader: Actor, characters: dict[UUID, CharacterState]) -> UUID:
    """What `me` means. The dead and the retired count only for a member who plays nobody else."""
    played = {each: state for each, state in characters.items() if each in reader.characters}
    if not played:
        raise Missing("character", f"{reader.name} plays none, so `{ME}` is nobody.")
    distance = {each: _OUT_OF_PLAY.get(state.status, 0) for each, state in played.items()}
    nearest = (each for each in played if distance[each] == min(distance.values()))
    return only(ME, [Candidate(id=e, kind="character", name=played[e].name) for e in nearest])
