"""Inverted indexes of a log, which say where to look. The reader still checks what it finds.

So an index knows nothing of secrets, undos or retractions, and what it says holds for ever. It is
made a stretch at a time, as readers reach each, and every whole stretch is stored as a checkpoint.
"""

from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Collection, Iterable, Mapping, Sequence, Set
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

import msgspec

from domain.campaign.setup import AdoptedRuleset
from domain.history.envelope import AnyEntry
from domain.rules.ruleset import Ruleset
from service.pacing import give_way
from service.repository.campaign_at import CampaignAt
from service.repository.checkpoints import Checkpoints
from service.repository.loading import load_rules
from service.store.tables import checkpoints
from service.store.tables.checkpoints import Checkpoint

# By facet, such as "actor" or "word". A term has no blank space in it.
Terms = Mapping[str, Collection[str]]

_STRETCH = 1024
_STRETCHES_PER_READ = 16
_FIRST_BATCH, _LARGEST_BATCH = 32, 256
# An event whose terms are longer than this is filed under one that matches anything.
_LONGEST_TERMS = 4096
_ANYTHING = " "


class Containing(NamedTuple):
    facet: str
    part: str

    def is_in(self, lines: str) -> bool:
        return self.part in lines

    def accepts(self, term: str) -> bool:
        return self.part in term


class OneOf(NamedTuple):
    facet: str
    terms: Set[str]

    @classmethod
    def of(cls, facet: str, values: Iterable[object]) -> "OneOf":
        return cls(facet, set(map(str, values)))

    def is_in(self, lines: str) -> bool:
        return bool(self.terms) and not self.terms.isdisjoint(lines.split())

    def accepts(self, term: str) -> bool:
        return term in self.terms


# An event is found if it meets some condition of every clause.
Clause = Sequence[Containing | OneOf]


class _Postings(NamedTuple):
    """A line for each term, and on the same line of `offsets` its events, from the range's start.

    Two strings take a fraction of the memory that lists would, and one search covers every term.
    """

    terms: str
    offsets: str


class _Segment(NamedTuple):
    after: int
    upto: int
    facets: dict[str, _Postings]

    def may_match(self, clauses: Sequence[Clause]) -> bool:
        """Quick, since it is asked of every stretch."""
        return all(map(self._may_meet, clauses))

    def matching(self, clauses: Sequence[Clause]) -> set[int]:
        return set.intersection(*map(self._meeting, clauses))

    def _may_meet(self, clause: Clause) -> bool:
        for each in clause:
            postings = self.facets.get(each.facet)
            if postings and (each.is_in(postings.terms) or postings.terms[0] == _ANYTHING):
                return True
        return False

    def _meeting(self, clause: Clause) -> set[int]:
        return {
            self.after + int(offset)
            for each in clause
            if (postings := self.facets.get(each.facet))
            for term, offsets in zip(*(lines.split("\n") for lines in postings), strict=True)
            if each.accepts(term) or term == _ANYTHING
            for offset in offsets.split()
        }


@dataclass
class _Loaded:
    """By the `seq` before each stretch: one segment if it is whole, or one for each catching up."""

    stretches: dict[int, list[_Segment]] = field(default_factory=dict)
    size: int = 0

    def reach(self, start: int) -> int:
        segments = self.stretches.get(start)
        return segments[-1].upto if segments else start

    def add(self, start: int, segment: _Segment) -> None:
        if segment.after == start:
            self.size -= sum(map(_size, self.stretches.get(start, ())))
            self.stretches[start] = []
        self.stretches[start].append(segment)
        self.size += _size(segment)


def _size(segment: _Segment) -> int:
    return 200 + sum(200 + len(terms) + len(offsets) for terms, offsets in segment.facets.values())


@dataclass(frozen=True)
class Index:
    """`terms(campaign, rules, after, upto)` gives each `seq` in that range with its terms.

    They may depend on the rules, which word sentences, but on no later command.
    """

    name: str
    terms: Callable[[CampaignAt, Ruleset, int, int], AsyncIterator[tuple[int, Terms]]]

    async def make_segment(
        self, campaign: CampaignAt, rules: Ruleset, after: int, upto: int
    ) -> _Segment:
        filed: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
        async for seq, facets in self.terms(campaign, rules, after, upto):
            offset = str(seq - after)
            for facet, terms in facets.items():
                for term in terms if sum(map(len, terms)) <= _LONGEST_TERMS else [_ANYTHING]:
                    filed[facet][term].append(offset)
        return _Segment(after, upto, {facet: _postings(filed[facet]) for facet in sorted(filed)})

    async def wrong_among(
        self, campaign: CampaignAt, stored: AsyncIterator[Checkpoint]
    ) -> AsyncIterator[int]:
        adoptions = campaign.log.scan(0, campaign.seq, types=[AdoptedRuleset.__name__])
        bases = {record.entry.seq async for record in adoptions}
        async for seq, basis, body in stored:
            if basis in bases:
                rules = await load_rules(campaign.log, basis)
                made = await self.make_segment(campaign, rules, max(0, seq - _STRETCH), seq)
                if msgspec.json.encode(made) != body:
                    yield seq


def _postings(filed: Mapping[str, Sequence[str]]) -> _Postings:
    terms = sorted(filed, key=lambda term: (term != _ANYTHING, term))
    return _Postings("\n".join(terms), "\n".join(" ".join(filed[term]) for term in terms))


class Finder:
    """Looks in one index, as far as one point in a campaign. It reads only as it is itself read."""

    def __init__(self, index: Index, campaign: CampaignAt, kept: Checkpoints) -> None:
        self._index, self._campaign, self._kept = index, campaign, kept

    async def entries(
        self, clauses: Sequence[Clause], after: int, upto: int, *, descending: bool = False
    ) -> AsyncIterator[list[AnyEntry]]:
        async for seqs in self.seqs(clauses, after, upto, descending=descending):
            yield [record.entry async for record in self._campaign.log.picked(seqs)]

    async def seqs(
        self, clauses: Sequence[Clause], after: int, upto: int, *, descending: bool = False
    ) -> AsyncIterator[list[int]]:
        """In batches, of `after` < seq <= `upto`."""
        campaign, upto = self._campaign, min(upto, self._campaign.seq)
        basis = (await campaign.state()).rules_seq
        loaded = self._loaded(basis)
        starts = range(after - after % _STRETCH, upto, _STRETCH)
        found, size = list[int](), _FIRST_BATCH
        for start in reversed(starts) if descending else starts:
            if loaded.reach(start) < min(start + _STRETCH, upto):
                if found:  # It may be all that the reader wants.
                    yield found
                    found = []
                await self._catch_up(loaded, basis, start)
            for segment in loaded.stretches[start][:: -1 if descending else 1]:
                if segment.may_match(clauses):
                    within = (seq for seq in segment.matching(clauses) if after < seq <= upto)
                    found += sorted(within, reverse=descending)
                    await give_way()
            while len(found) >= size:
                yield found[:size]
                found, size = found[size:], min(2 * size, _LARGEST_BATCH)
        if found:
            yield found

    def _loaded(self, basis: int) -> _Loaded:
        log, name = self._campaign.log, f"{self._index.name} {basis}"
        loaded: _Loaded = self._kept.recall(log, name) or _Loaded()
        self._kept.remember(log, name, loaded, loaded.size)
        return loaded

    async def _catch_up(self, loaded: _Loaded, basis: int, start: int) -> None:
        campaign, name = self._campaign, self._index.name
        end = min(start + _STRETCH, campaign.seq)
        is_whole = end == start + _STRETCH
        async with self._kept.turn(campaign.log, name):
            if is_whole and loaded.reach(start) < end:
                await self._read_stored(loaded, basis, start)
            if loaded.reach(start) < end:
                after = start if is_whole else loaded.reach(start)
                made = await self._index.make_segment(campaign, await campaign.rules(), after, end)
                loaded.add(start, made)
                if is_whole:
                    is_present = basis == campaign.head.campaign.rules_seq
                    checkpoint = Checkpoint(end, basis, msgspec.json.encode(made))
                    await self._kept.save(campaign.log, name, checkpoint, replace=is_present)
            self._kept.remember(campaign.log, f"{name} {basis}", loaded, loaded.size)

    async def _read_stored(self, loaded: _Loaded, basis: int, start: int) -> None:
        """With its neighbours, which the reader is likely to want next."""
        log, span = self._campaign.log, _STRETCH * _STRETCHES_PER_READ
        first = start - start % span
        for each in await checkpoints.between(
            log.database, log.campaign_id, self._index.name, first, first + span, span
        ):
            if each.basis == basis and loaded.reach(each.seq - _STRETCH) < each.seq:
                with suppress(msgspec.DecodeError):
                    segment = msgspec.json.decode(each.body, type=_Segment)
                    loaded.add(segment.after, segment)
                await give_way()
