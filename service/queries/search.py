"""Finding things and events by their words, among what one reader may see."""

from collections import defaultdict
from collections.abc import AsyncIterator, Collection, Iterable, Sequence
from itertools import chain
from typing import Any
from uuid import UUID

from domain.history.envelope import AnyEntry
from domain.kernel.actors import Actor
from domain.kernel.event import Retracted, Rewound
from domain.kernel.text import fold, matches
from domain.kernel.values import MAX_SEQ
from domain.rules.ruleset import Ruleset
from domain.world.things import Removed, Shown
from projections.events import view_recorded
from projections.search import (
    Description,
    Hit,
    HitKind,
    descriptions_in,
    descriptions_of,
    excerpt,
    search_terms,
    searchable,
)
from projections.visibility import as_seen_by, is_seen_by, seen_by
from service.pacing import give_way, paced
from service.queries.entities import scenes_at
from service.repository.campaign_at import CampaignAt
from service.repository.checkpoints import Checkpoints
from service.repository.indexes import Clause, Containing, Finder, Index, OneOf, Terms

# A description's place is its event's `seq` and its number in that event, or else is on a sheet.
_PLACES_IN_EVENT = 2**16
_ON_SHEETS = 2**47
# A cursor counts up through the places of the things found by name, then of those found by text.
# Events count down from the top, so that the newest comes first and play between pages shifts none.
_BY_TEXT = 2 * _ON_SHEETS
_EVENTS = 2 * _BY_TEXT

_Placed = list[tuple[int, Description]]


async def _terms(
    campaign: CampaignAt, rules: Ruleset, after: int, upto: int
) -> AsyncIterator[tuple[int, Terms]]:
    async for entry, _, _ in campaign.log.scan(after, upto):
        if not isinstance(entry.data, Rewound | Retracted):
            yield entry.seq, search_terms(entry, rules)


WORDS = Index("words", _terms)


class Search:
    """One query. It knows of a thing only what the live events that the reader sees have said."""

    def __init__(self, campaign: CampaignAt, kept: Checkpoints, reader: Actor, query: str) -> None:
        self._campaign, self._reader, self._query = campaign, reader, query
        self._finder = Finder(WORDS, campaign, kept)
        self._words = fold(query).split()
        self._told: dict[UUID, _Placed] = {}
        self._removals: dict[UUID, Removed[Any]] = {}
        self._on_sheets: _Placed = []
        self._sheet_of: dict[UUID, UUID] = {}

    async def hits(self, kinds: Collection[HitKind], after: int) -> AsyncIterator[tuple[int, Hit]]:
        """Each with its cursor, in order. With no `kinds`, of every kind."""
        if not self._words:
            return
        await self._read_sheets()
        for facet, start in (("name", 0), ("description", _BY_TEXT)):
            if after < start + _BY_TEXT and set(kinds) != {"event"}:
                async for each in self._thing_hits(facet, start, kinds, after):
                    yield each
        if not kinds or "event" in kinds:
            async for seq, hit in self._event_hits(before=MAX_SEQ - max(after, _EVENTS)):
                yield MAX_SEQ - seq, hit

    async def _read_sheets(self) -> None:
        """Sheets are public, and gear reaches them by many kinds of event, secret ones too."""
        for character, state in (await self._campaign.characters()).items():
            for each in descriptions_of(character, state):
                self._sheet_of[each.id] = character
                self._on_sheets.append((_ON_SHEETS + len(self._on_sheets), each))

    async def _seen(
        self, clauses: Sequence[Clause], after: int = 0
    ) -> AsyncIterator[list[AnyEntry]]:
        """In batches, the live events that may meet these clauses, as the reader sees them."""
        async for entries in self._finder.entries(clauses, after, MAX_SEQ):
            live = filter((await self._campaign.timeline(entries[0].seq - 1)).is_live, entries)
            yield seen_by(self._reader, live)

    async def _descriptions(
        self, clauses: Sequence[Clause], after: int = 0
    ) -> AsyncIterator[_Placed]:
        async for entries in self._seen(clauses, after):
            yield [each for entry in entries for each in _placed_in(entry)]
        yield self._on_sheets

    async def _read_about(self, things: Iterable[UUID]) -> None:
        """All that has been said of each, in order."""
        told: dict[UUID, _Placed] = {each: [] for each in things if each not in self._told}
        if not told:
            return
        placed: _Placed = []
        async for entries in self._seen([[OneOf.of("thing", told)]]):
            for entry in entries:
                placed += _placed_in(entry)
                if entry.originator_id in told and isinstance(entry.data, Removed):
                    self._removals[entry.originator_id] = entry.data
                elif entry.originator_id in told and isinstance(entry.data, Shown):
                    self._removals.pop(entry.originator_id, None)
        for place, each in chain(placed, self._on_sheets):
            if each.id in told:
                told[each.id].append((place, each))
        self._told |= told

    async def _thing_hits(
        self, facet: str, start: int, kinds: Collection[HitKind], after: int
    ) -> AsyncIterator[tuple[int, Hit]]:
        """A thing comes where it first matched, and is shown as it last did."""
        clauses: list[Clause] = [[Containing(facet, word)] for word in self._words]
        clauses += [[OneOf.of("kind", kinds)]] if kinds else []
        since = max(0, (after - start) // _PLACES_IN_EVENT - 1)
        async for placed in self._descriptions(clauses, since):
            found = [
                (start + place, told.id)
                async for place, told in paced(placed)
                if start + place > after
                and (not kinds or told.kind in kinds)
                and self._matches(told)
            ]
            await self._read_about(thing for _, thing in found)
            matched = {thing: await self._matched(thing) for thing in {t for _, t in found}}
            for cursor, thing in found:
                first, last = matched[thing]
                if cursor == first and (hit := await self._thing_hit(last)):
                    yield cursor, hit

    async def _matched(self, thing: UUID) -> tuple[int, Description]:
        """Its cursor, and its latest description that matches: by name, if any does."""
        matching = [each async for each in paced(self._told[thing]) if self._matches(each[1])]
        if named := [each for each in matching if self._is_named(each[1])]:
            return named[0][0], named[-1][1]
        return _BY_TEXT + matching[0][0], matching[-1][1]

    def _matches(self, told: Description) -> bool:
        return matches(self._query, told.name, *told.texts)

    def _is_named(self, told: Description) -> bool:
        return matches(self._query, told.name)

    def _latest(self, thing: UUID) -> Description:
        return self._told[thing][-1][1]

    async def _thing_hit(self, matched: Description) -> Hit | None:
        if await self._is_hidden(matched.id):
            return None
        found = await self._present(matched)
        present = found or self._latest(matched.id)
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
            return self._latest(told.id) if told.id in self._sheet_of else None
        state: object
        if told.kind == "scene":
            state = (await scenes_at(self._campaign, [told.id])).get(told.id)
        else:
            snapshot = await self._campaign.snapshot(told.id)
            state = snapshot and snapshot.state
        return next(descriptions_of(told.id, state), None)

    async def _ever_named(self) -> dict[str, set[UUID]]:
        """For each word, the things that have had it in a name."""
        named: dict[str, set[UUID]] = defaultdict(set)
        async for placed in self._descriptions([[Containing("name", w) for w in self._words]]):
            for _, told in placed:
                for word in filter(fold(told.name or "").__contains__, self._words):
                    named[word].add(told.id)
        return named

    async def _event_hits(self, before: int) -> AsyncIterator[tuple[int, Hit]]:
        campaign, reader = self._campaign, self._reader
        rules, named = await campaign.rules(), await self._ever_named()
        clauses: list[Clause] = [
            [Containing("word", word), OneOf.of("involves", named[word])] for word in self._words
        ]
        async for seqs in self._finder.seqs(clauses, 0, before - 1, descending=True):
            timeline, found = await campaign.timeline(seqs[-1] - 1), []
            async for entry, _, hash_ in campaign.log.picked(seqs):
                if (seen := as_seen_by(reader, entry)) and timeline.is_live(entry):
                    texts, involves = searchable(seen, rules)
                    told = fold(" ".join(texts))
                    if all(w in told or named[w].intersection(involves) for w in self._words):
                        # Neither the campaign nor a character can be hidden.
                        things = [each for each in involves if each not in campaign.head.aggregates]
                        found.append((seen, hash_, texts, things))
            await self._read_about(chain.from_iterable(things for *_, things in found))
            for seen, hash_, texts, things in found:
                if not any([await self._is_hidden(each) for each in things]):
                    event = view_recorded(reader, seen, hash_, rules)
                    shown, whose = excerpt(self._words, *texts), event.character_id
                    yield (
                        seen.seq,
                        Hit(kind="event", character_id=whose, excerpt=shown, event=event),
                    )
                await give_way()

    async def _is_hidden(self, thing: UUID) -> bool:
        """Whether the reader once saw it, and it has become a secret."""
        if thing in self._removals:
            return self._removals[thing].hidden
        if not self._told[thing] or self._latest(thing).kind in ("character", "gear", "scene"):
            return False
        # With its revealing taken back, a thing is a secret again though no live event says so.
        snapshot = await self._campaign.snapshot(thing)
        return not (snapshot and is_seen_by(self._reader, snapshot))


def _placed_in(entry: AnyEntry) -> _Placed:
    return list(enumerate(descriptions_in(entry), start=entry.seq * _PLACES_IN_EVENT))
