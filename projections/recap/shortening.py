"""The short recap: what happened, what it cost and what is open, in one Discord message."""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from domain.campaign.recaps import MOST_PINNED
from projections.recap.beats import Beat, Weight, is_needless, ranked, undoes
from projections.recap.discord import as_one_message, length_of
from projections.recap.english import clipped, one_line
from projections.recap.markup import as_markdown
from projections.recap.model import Recap
from projections.recap.telling import Draft, assembled, turning_points

MOST_CHARACTERS = 1500
# Lesser beats are told only while the message is shorter than this.
_SPARSE = 1250
# How long a statement may be. It shrinks until the title, the headline and the pins fit.
_ALLOWANCES = (260, 160, 100, 60, 30, 12)
# Each further item of a list counts for this much less, so that no list crowds the story out.
_REPEAT = 12
_MOST_TRIED = 80


def in_short(draft: Draft) -> Recap:
    pinned = ranked(each for each in draft.beats if each.pinned)[:MOST_PINNED]
    for allowance in _ALLOWANCES:
        cut = _cut_to(draft, allowance)
        chosen = {each.id for each in pinned}
        recap = _with(cut, chosen)
        if _size(recap) <= MOST_CHARACTERS:
            break
    size = _size(recap)
    for priority, beat in _by_priority(draft)[:_MOST_TRIED]:
        if priority < Weight.CROWD and size >= _SPARSE:
            break
        if is_needless(beat, [cut.headline, *(b for b in cut.beats if b.id in chosen)]):
            continue
        longer = _with(cut, chosen | {beat.id})
        if (grown := _size(longer)) <= MOST_CHARACTERS:
            recap, size = longer, grown
            chosen.add(beat.id)
    return recap


def _size(recap: Recap) -> int:
    return max(length_of(as_one_message(recap)), length_of(as_markdown(recap)))


def _cut_to(draft: Draft, allowance: int) -> Draft:
    """Each beat as it reads alone. A GM's own headline gets the most room."""

    def cut(beat: Beat, most: int = allowance) -> Beat:
        return replace(beat, text=clipped(beat.alone, most), gist="")

    return Draft(
        title=clipped(one_line(draft.title), allowance // 2),
        headline=cut(draft.headline, 3 * allowance),
        leads=draft.leads,
        beats=[cut(each) for each in draft.beats],
        headings=[clipped(one_line(each), allowance // 3) for each in draft.headings],
    )


def _by_priority(draft: Draft) -> list[tuple[int, Beat]]:
    return sorted(_priorities(draft.beats), key=lambda pair: -pair[0])


def _priorities(beats: Sequence[Beat]) -> Iterator[tuple[int, Beat]]:
    story = [each for each in beats if each.part == "story"]
    # What they set out to do, and what they were left with.
    noted = [each for each in story if each.written and each.weight >= Weight.NOTE]
    frame = noted[:1] + noted[-1:]
    still_open = {b.mentions[0].id for b in beats if b.part == "open_threads" and b.mentions}
    died = {b.mentions[0].id for b in story if b.weight == Weight.DEATH and b.mentions}
    bare = all(each.weight == Weight.ROUTINE for each in story)
    seen = Counter[tuple[str, Weight]]()
    for beat in ranked(beats):
        subject = beat.mentions[0].id if beat.mentions else None
        if beat.weight == Weight.OPENED and subject in still_open:
            continue
        if beat.weight == Weight.DYING and subject in died:
            continue
        if beat.weight in (Weight.ROUTINE, Weight.REMARK) and not (beat.rewritten or bare):
            continue
        floor = Weight.NOTE if beat.rewritten else Weight.ROUTINE
        priority: int = max(beat.weight, floor)
        if beat in frame:
            priority = max(priority, Weight.CRUX)
        if beat.part != "story":
            priority -= _REPEAT * seen[beat.part + str(beat.cost), beat.weight]
            seen[beat.part + str(beat.cost), beat.weight] += 1
        yield priority, beat


def _is_final(beat: Beat, draft: Draft) -> bool:
    """A death from which nobody came back is among the costs, even if it is the headline too."""
    return beat.weight == Weight.DEATH and not any(undoes(each, beat) for each in draft.beats)


def _with(draft: Draft, chosen: set[str]) -> Recap:
    """What the headline has said is not said again, and a cost is told only among the costs."""
    leads = {each.id for each in draft.leads}
    shown = [each for each in draft.beats if each.id in chosen | leads]
    rest = [
        each
        for each in shown
        if each.id not in leads or (each.id in chosen and _is_final(each, draft))
    ]
    return assembled(
        draft._replace(beats=[each for each in rest if not each.cost]),
        "short",
        turning=turning_points(shown),
        costs=[each for each in rest if each.cost],
    )
