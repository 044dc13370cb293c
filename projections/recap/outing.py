"""What a table that writes little was about: what hung over it, and where it went.

A thread is given as their reason only if it names a place that they went to.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from domain.history.envelope import AnyEntry
from domain.world.clocks import AddedClock, ChangedClock, RevealedClock
from projections.recap.beats import Beat, Weight, cited, distinct, ranked
from projections.recap.english import (
    as_deed,
    as_matter,
    from_place,
    one_line,
    quoted,
    to_place,
    topics,
)
from projections.recap.model import Mention
from projections.recap.source import Source
from projections.recap.written import threads_open_at


class _Stop(NamedTuple):
    """`entry` is the first thing that happened there."""

    place: str
    town: bool
    entry: AnyEntry


class _Concern(NamedTuple):
    words: str
    it: Mention | None
    seq: int


def outing(source: Source, beats: Sequence[Beat]) -> Beat | None:
    """As far as the place where the session turned. None if that is where it began."""
    stops = _stops(source)
    story = ranked(b for b in beats if b.part == "story" and b.weight != Weight.OPENED)
    if not source.is_terse or not stops or not story:
        return None
    home, *rest = stops
    turned = next((each for each in story if not each.written), story[0]).passage
    reached = [each for each in rest if source.passage_of(each.entry) <= turned]
    route = [each for each in reached if not each.town] or reached
    if not route:
        return None
    concerns = [*_thread(source, route), *_clock(source, route[0].entry)]
    leaving = f"The party set out {from_place(home.place)}"
    leaving += ",".join(f" {each.words}" for each in concerns)
    return Beat(
        id=f"outing-{source.start}",
        weight=Weight.UNDERTAKING,
        text=f"{leaving}. The way led {to_place(route[-1].place)}.",
        seqs=cited((*(each.seq for each in concerns), *(s.entry.seq for s in (home, *route)))),
        mentions=distinct(each.it for each in concerns),
    )


def _stops(source: Source) -> list[_Stop]:
    """Each place once, in the order of the story."""
    stops: dict[str, _Stop] = {}
    for entry in sorted(source.entries, key=source.passage_of):
        if not entry.interlude and (place := one_line(source.place_of(entry) or "")):
            stops.setdefault(place.casefold(), _Stop(place, entry.scene_id in source.towns, entry))
    return list(stops.values())


def _thread(source: Source, route: Sequence[_Stop]) -> Iterator[_Concern]:
    """Of those open as they left, one that names a place on the route, or else the latest."""
    places = topics(" ".join(each.place for each in route))
    still_open = threads_open_at(source, route[0].entry)
    for thread, seq in sorted(still_open, key=lambda t: bool(topics(t[0].title) & places))[-1:]:
        deed, matter = as_deed(thread.title, source.lowered_names), as_matter(thread.title)
        if topics(thread.title) & places:
            words = f"to {deed or f'look into {matter}'}"
        else:
            words = f"with the quest to {deed} unfinished" if deed else f"with {matter} unsettled"
        yield _Concern(words, source.mention(thread.id), seq)


def _clock(source: Source, leaving: AnyEntry) -> Iterator[_Concern]:
    """Of those that were running as they left, the one that the session moved most often."""
    ticks: dict[Mention, list[int]] = {}
    late = set[Mention]()
    for entry in source.standing:
        if entry.aggregate == "clock" and (clock := source.subject_of(entry)):
            if isinstance(entry.data, AddedClock | RevealedClock) and entry.seq > leaving.seq:
                late.add(clock)
            elif isinstance(entry.data, AddedClock | ChangedClock) and clock not in late:
                ticks.setdefault(clock, []).append(entry.seq)
    for clock in sorted(ticks, key=lambda each: len(ticks[each]))[-1:]:
        yield _Concern(f"against the clock {quoted(clock.name)}", clock, ticks[clock][0])
