"""Sorting beats into the parts of a recap."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace

from projections.recap.beats import Beat, Part, Weight, ranked
from projections.recap.english import one_line
from projections.recap.model import Length, Passage, Recap, Statement

_MOST_TURNING_POINTS = 5
# Lives, then what is gone for good, then what will heal.
_COSTS = ("story", "changes", "open_threads")
_FATES = (Weight.DEATH, Weight.RESPAWN, Weight.RETIREMENT)


class Draft(NamedTuple):
    """All that a recap could tell. The headline was made from `leads`.

    `headings` are those of the story's passages, by each beat's `passage`.
    """

    title: str
    headline: Beat
    leads: Sequence[Beat]
    beats: Sequence[Beat]
    headings: Sequence[str]


def in_full(draft: Draft) -> Recap:
    story = [each for each in draft.beats if each.part == "story"]
    news = [each for each in story if each.weight >= Weight.CROWD] or story
    recap = assembled(
        draft,
        "full",
        turning=turning_points(draft.beats),
        costs=[each for each in draft.beats if each.cost],
        last=[max(news, key=lambda each: each.at)] if news else (),
    )
    # Whatever changed a sheet is in `changes`, even where another part tells it too.
    fates = _alone(each for each in story if each.weight in _FATES)
    rest = (each.said() for each in draft.beats if each.part in ("loot", "changes"))
    return replace(recap, changes=(*fates, *rest))


def turning_points(beats: Iterable[Beat]) -> list[Beat]:
    """All that are pinned, and the weightiest of the rest up to five."""
    turning = ranked(each for each in beats if each.turning)
    died = {
        each.mentions[0].id for each in turning if each.weight == Weight.DEATH and each.mentions
    }
    # Beside a death, the dying is no news.
    news = [
        each
        for each in turning
        if not each.pinned and not (each.weight == Weight.DYING and any(map(each.is_about, died)))
    ]
    pinned = [each for each in turning if each.pinned]
    return pinned + news[: max(0, _MOST_TURNING_POINTS - len(pinned))]


def assembled(
    draft: Draft,
    length: Length,
    *,
    turning: Sequence[Beat],
    costs: Sequence[Beat],
    last: Sequence[Beat] = (),
) -> Recap:
    def part(name: Part) -> tuple[Statement, ...]:
        return tuple(each.said() for each in draft.beats if each.part == name)

    return Recap(
        title=one_line(draft.title),
        length=length,
        headline=draft.headline.said(),
        cast=next(iter(part("cast")), None),
        story=tuple(_passages(draft)),
        turning_points=_alone(turning),
        new_faces=part("new_faces"),
        loot=part("loot"),
        changes=part("changes"),
        costs=_alone(sorted(ranked(costs), key=lambda each: _COSTS.index(each.part))),
        open_threads=part("open_threads"),
        left_off=(*part("left_off"), *_alone(last)),
        dice=next(iter(part("dice")), None),
    )


def _alone(beats: Iterable[Beat]) -> tuple[Statement, ...]:
    return tuple(each.said(each.alone) for each in beats)


def _passages(draft: Draft) -> Iterator[Passage]:
    story, visited = (each for each in draft.beats if each.part == "story"), set[str]()
    for heading, beats in groupby(story, lambda each: one_line(draft.headings[each.passage])):
        statements = tuple(each.said() for each in beats)
        yield Passage(
            heading=f"{heading} again" if heading in visited else heading, statements=statements
        )
        visited.add(heading)
