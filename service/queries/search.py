"""Finding things and events by their words, among what one reader may see."""

from collections import defaultdict
from collections.abc import AsyncIterator, Collection
from itertools import chain
from typing import Any
from uuid import UUID

from domain.kernel.actors import Actor
from domain.kernel.event import Retracted, Rewound
from domain.kernel.text import fold, matches
from domain.kernel.values import MAX_SEQ
from domain.world.things import Removed, Shown
from projections.events import view_recorded
from projections.search import (
    NAMING_TYPES,
    Description,
    Hit,
    HitKind,
    descriptions_in,
    descriptions_of,
    excerpt,
    searchable,
)
from projections.visibility import as_seen_by, is_seen_by
from service.queries.entities import scenes_at
from service.repository.campaign_at import CampaignAt

# A cursor counts up through the things found by name, then those found by text. Events count
# down from the top, so that the newest comes first and play between two pages shifts none.
_BY_TEXT = 2**40
_EVENTS = 2 * _BY_TEXT


class Search:
    """One query. It knows of a thing only what the live events that the reader sees have said."""

    def __init__(self, campaign: CampaignAt, reader: Actor, query: str) -> None:
        self._campaign, self._reader, self._query = campaign, reader, query
        self._words = fold(query).split()
        self._places: dict[UUID, int] = {}
        self._latest: dict[UUID, Description] = {}
        self._matching: dict[UUID, Description] = {}
        self._words_in_names: dict[UUID, set[str]] = defaultdict(set)
        self._removals: dict[UUID, Removed[Any]] = {}
        self._sheet_of: dict[UUID, UUID] = {}

    async def hits(self, kinds: Collection[HitKind], after: int) -> AsyncIterator[tuple[int, Hit]]:
        """Each with its cursor, in order. With no `kinds`, of every kind."""
        if not self._words:
            return
        await self._read_descriptions()
        found = sorted((self._cursor(each), each) for each in self._matching.values())
        for cursor, matched in found:
            wanted = cursor > after and (not kinds or matched.kind in kinds)
            if wanted and (hit := await self._thing_hit(matched)):
                yield cursor, hit
        if not kinds or "event" in kinds:
            async for seq, hit in self._event_hits(before=MAX_SEQ - max(after, _EVENTS)):
                yield MAX_SEQ - seq, hit

    async def _read_descriptions(self) -> None:
        async for entry in self._campaign.live(types=NAMING_TYPES):
            if seen := as_seen_by(self._reader, entry):
                if isinstance(seen.data, Removed):
                    self._removals[seen.originator_id] = seen.data
                elif isinstance(seen.data, Shown):
                    self._removals.pop(seen.originator_id, None)
                for each in descriptions_in(seen):
                    self._consider(each)
        # Sheets are public, and gear reaches them by many kinds of event, secret ones too.
        for character, state in (await self._campaign.characters()).items():
            for each in descriptions_of(character, state):
                self._sheet_of[each.id] = character
                self._consider(each)

    def _consider(self, told: Description) -> None:
        """Keeps each thing's latest description that matches, and one by name before any other."""
        self._places.setdefault(told.id, len(self._places) + 1)
        self._latest[told.id] = told
        name = fold(told.name or "")
        self._words_in_names[told.id].update(word for word in self._words if word in name)
        if self._matches(told):
            kept = self._matching.get(told.id)
            if kept is None or self._is_named(told) or not self._is_named(kept):
                self._matching[told.id] = told

    def _matches(self, told: Description) -> bool:
        return matches(self._query, told.name, *told.texts)

    def _is_named(self, told: Description) -> bool:
        return matches(self._query, told.name)

    def _cursor(self, matched: Description) -> int:
        return self._places[matched.id] + (0 if self._is_named(matched) else _BY_TEXT)

    async def _thing_hit(self, matched: Description) -> Hit | None:
        if await self._is_hidden(matched.id):
            return None
        found = await self._present(matched)
        present = found or self._latest[matched.id]
        former = not self._matches(present)
        shown = matched if former else present
        texts = (shown.name,) if self._is_named(shown) else shown.texts
        return Hit(
            kind=present.kind,
            id=present.id,
            name=present.name,
            character_id=self._sheet_of.get(present.id) if present.kind == "gear" else None,
            excerpt=excerpt(self._words, *texts),
            former=former,
            gone=found is None,
        )

    async def _present(self, told: Description) -> Description | None:
        """None for a thing that has gone."""
        if told.kind in ("character", "gear"):
            return self._latest[told.id] if told.id in self._sheet_of else None
        state: object
        if told.kind == "scene":
            state = (await scenes_at(self._campaign, [told.id])).get(told.id)
        else:
            snapshot = await self._campaign.snapshot(told.id)
            state = snapshot and snapshot.state
        return next(descriptions_of(told.id, state), None)

    async def _event_hits(self, before: int) -> AsyncIterator[tuple[int, Hit]]:
        campaign, reader = self._campaign, self._reader
        timeline, rules = await campaign.timeline(), await campaign.rules()
        records = campaign.log.scan(0, min(campaign.seq, before - 1), descending=True)
        async for entry, _, hash_ in records:
            seen = as_seen_by(reader, entry)
            goes_back = isinstance(entry.data, Rewound | Retracted)
            if not seen or goes_back or not timeline.is_live(entry):
                continue
            texts, involves = searchable(seen, rules)
            named = set(chain(*(self._words_in_names.get(each, ()) for each in involves)))
            told = fold(" ".join(texts))
            found = all(word in told or word in named for word in self._words)
            if found and not any([await self._is_hidden(each) for each in involves]):
                event = view_recorded(reader, seen, hash_, rules)
                shown = excerpt(self._words, *texts)
                hit = Hit(kind="event", character_id=event.character_id, excerpt=shown, event=event)
                yield seen.seq, hit

    async def _is_hidden(self, thing: UUID) -> bool:
        """Whether the reader once saw it, and it has become a secret."""
        if thing in self._removals:
            return self._removals[thing].hidden
        if thing not in self._latest or self._latest[thing].kind in ("character", "gear", "scene"):
            return False
        # With its revealing taken back, a thing is a secret again though no live event says so.
        snapshot = await self._campaign.snapshot(thing)
        return not (snapshot and is_seen_by(self._reader, snapshot))
