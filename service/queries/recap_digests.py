"""The digests of past sessions, kept in memory so that the story so far need not read them again.

Nothing writes here but a read, and nothing is lost with it. A digest is used only if nothing that
it was made from differs between the `seq` that it was made at and the one that is asked for.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from hashlib import sha256
from itertools import zip_longest
from typing import NamedTuple
from uuid import UUID
from weakref import ReferenceType, ref

import msgspec
from cachetools import LRUCache

from domain.campaign.scenes import SceneEvent
from domain.campaign.state import Session
from domain.character.play_events import Declared
from domain.character.state import CharacterState
from domain.kernel.actors import Actor
from domain.world.notes import NoteShown
from projections.recap.digest import Digest
from service.queries.recap_index import RecapIndex
from service.repository.campaign_at import CampaignAt
from service.store.tables.events import Log

_MOST_BYTES = 32 * 1024 * 1024
# Roughly what Python needs for each byte of a digest's JSON, for an id in a set, and for the rest.
_BYTES_A_BYTE = 4
_BYTES_AN_ID = 150
_OVERHEAD = 600


class Stretch(NamedTuple):
    """A session or, for None, the play before the first. `end` is its last `seq`."""

    session: Session | None
    end: int

    @property
    def number(self) -> int:
        return self.session.number if self.session else 0


class _Kept(NamedTuple):
    digest: Digest
    end: int
    fingerprint: bytes
    relied_on: frozenset[UUID]
    size: int


class _Shelf(NamedTuple):
    """By session number, the digests that were right at `seq`."""

    seq: int
    kept: Mapping[int, _Kept]

    def size(self) -> int:
        return sum(each.size for each in self.kept.values()) + _OVERHEAD * (len(self.kept) + 1)


# A campaign gets a new `Log` if its stored events may no longer be those that were read.
_Key = tuple[ReferenceType[Log], bool, UUID | None]
_shelves: LRUCache[_Key, _Shelf] = LRUCache(_MOST_BYTES, _Shelf.size)


class Digests:
    """For one audience, of the whole campaign or of one character's part in it."""

    def __init__(
        self,
        campaign: CampaignAt,
        key: _Key,
        characters: Mapping[UUID, CharacterState],
        rules_seq: int,
        kept: dict[int, _Kept],
    ) -> None:
        self._campaign, self._key, self._kept = campaign, key, kept
        self._characters, self._rules_seq = characters, rules_seq

    @classmethod
    async def of(cls, campaign: CampaignAt, audience: Actor, character: UUID | None) -> "Digests":
        key, kept = (ref(campaign.log), audience.is_gm, character), {}
        # Early in a long log, there is less to read again than there is to check.
        if (shelf := _shelves.get(key)) and shelf.seq <= 2 * campaign.seq:
            changes = await _changes_between(campaign, *sorted((shelf.seq, campaign.seq)))
            kept = {n: each for n, each in shelf.kept.items() if not changes.bear_on(n, each)}
        characters = await campaign.characters(or_removed=True)
        return cls(campaign, key, characters, (await campaign.state()).rules_seq, kept)

    def get(self, stretch: Stretch) -> Digest | None:
        kept = self._kept.get(stretch.number)
        if kept and kept.fingerprint == self._fingerprint(stretch, kept.digest):
            return kept.digest
        return None

    def put(self, stretch: Stretch, digest: Digest, relied_on: set[UUID]) -> None:
        size = _BYTES_A_BYTE * len(msgspec.json.encode(digest)) + _BYTES_AN_ID * len(relied_on)
        self._kept[stretch.number] = _Kept(
            digest, stretch.end, self._fingerprint(stretch, digest), frozenset(relied_on), size
        )

    def shelve(self) -> None:
        """A read of the past does not push out the present."""
        shelf, known = _Shelf(self._campaign.seq, self._kept), _shelves.get(self._key)
        if (known is None or known.seq <= shelf.seq) and shelf.size() <= _MOST_BYTES:
            _shelves[self._key] = shelf

    def _fingerprint(self, stretch: Stretch, digest: Digest) -> bytes:
        """Of all that a past session takes from the campaign and its characters as they now are."""
        aggregates = self._campaign.head.aggregates
        party = [
            (key, each.name, each.pronouns, [g for g in each.gear if g.id in digest.found])
            for key, each in self._characters.items()
            if aggregates[key].first_seq <= stretch.end
        ]
        return sha256(msgspec.json.encode((stretch, self._rules_seq, party))).digest()


@dataclass
class _Changes:
    """The story is the same up to `horizon`, but for what later events say of these."""

    horizon: int
    things: set[UUID] = field(default_factory=set)
    sessions: set[int] = field(default_factory=set)
    every_session_from: float = float("inf")

    def bear_on(self, number: int, kept: _Kept) -> bool:
        return (
            kept.end > self.horizon
            or number in self.sessions
            or number >= self.every_session_from
            or not self.things.isdisjoint(kept.relied_on)
        )


async def _changes_between(campaign: CampaignAt, earlier: int, later: int) -> _Changes:
    log, changes = campaign.log, _Changes(await _horizon(campaign, earlier, later))
    index = await RecapIndex.of(log, later)
    made, continued = set[UUID](), set[UUID]()
    async for entry, _, _ in log.scan(changes.horizon, later):
        event = entry.data
        changes.things.add(event.scene.id if isinstance(event, SceneEvent) else entry.originator_id)
        if entry.play_id:
            (made if isinstance(event, Declared) else continued).add(entry.play_id)
        if isinstance(event, NoteShown) and event.note.session:
            changes.sessions.add(event.note.session)
        if entry.aggregate == "thread":
            first = index.first_session(entry.originator_id)
            changes.every_session_from = min(changes.every_session_from, first)
    older = await log.correlated([str(each) for each in continued - made], later)
    changes.sessions.update(entry.session or 0 for entry in older)
    return changes


async def _horizon(campaign: CampaignAt, earlier: int, later: int) -> int:
    """The last `seq` that no undo, redo or retraction between these two reaches behind."""
    revisions = await campaign.log.revisions(earlier, later)
    if not revisions:
        return earlier
    old, new = [await campaign.at(seq).timeline() for seq in (earlier, later)]
    points = [earlier]
    for key in {each.aggregate for each in revisions}:
        edges = zip_longest(old.edges(key), new.edges(key), fillvalue=earlier)
        points += (min(pair) for pair in edges if pair[0] != pair[1])
    differing = {*old.retractions} ^ {*new.retractions} | {*old.in_force} ^ {*new.in_force}
    points += (min(each.since, each.told_at, *each.events) - 1 for each in differing)
    return max(0, min(points))
