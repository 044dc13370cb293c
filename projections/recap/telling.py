"""Choosing what to tell: a headline, the story, and the turning points."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from uuid import UUID

from msgspec.structs import replace

from domain.rules.ruleset import Ruleset
from projections.recap.beats import Beat, Weight, ranked
from projections.recap.chapter import Chapter
from projections.recap.model import Passage, Statement, said
from projections.sheet import Sheet
from projections.words import closed, counted, listed, spelled

# Together these keep even a long session to a screen or two.
_MOST_BEATS = 22
_MOST_NOTES = 12
_MOST_TURNING_POINTS = 5
_BEATS_A_CHAPTER = 3
_UNREMARKED = 2
_MOST_NAMED = 3


def headline(beats: Iterable[Beat], otherwise: Statement) -> Statement:
    """The weightiest beat, with the runner-up if that is a turning point of another kind."""
    candidates = ranked(each for each in beats if each.clause)
    if not candidates:
        return otherwise
    others = [each for each in candidates if each.turning and each.weight != candidates[0].weight]
    leads = sorted([candidates[0], *others[:1]], key=lambda each: each.seqs[0])
    text = leads[0].clause
    for second in leads[1:]:
        same = f"{leads[0].subject} "
        if text.startswith(same) and second.clause.startswith(same):
            text += f", then {second.clause.removeprefix(same)}"
        else:
            text += f", and {second.clause.replace('The clock', 'the clock', 1)}"
    return said(closed(text), (seq for each in leads for seq in each.seqs))


def cast_line(sheets: Sequence[Sheet], seqs: Iterable[int], rules: Ruleset) -> Statement | None:
    names = [
        f"{s.name} the {rules.name_of(s.class_, rules.classes_by_id)}" if s.class_ else s.name
        for s in sheets
    ]
    return said(closed(f"With {listed(names)}"), seqs) if names else None


def turning_points(beats: Iterable[Beat]) -> tuple[Statement, ...]:
    turning = ranked(each for each in beats if each.turning)
    died = {who for each in turning if each.weight == Weight.DEATH for who in each.characters}
    # Beside a death, the dying is no news.
    news = [each for each in turning if each.weight != Weight.DYING or not each.characters <= died]
    return tuple(said(each.detail, each.seqs) for each in news[:_MOST_TURNING_POINTS])


def by_scene(chapter: Chapter) -> Iterator[Passage]:
    notes, deeds = _notes_and_deeds(chapter)
    half = _MOST_NOTES // 2
    told = {*notes[:half], *notes[-half:], *deeds[:_MOST_BEATS]}
    scenes: dict[tuple[UUID | None, bool], list[Beat]] = defaultdict(list)
    for each in chapter.beats:
        scenes[None if each.interlude else each.scene_id, each.interlude].append(each)
    for (scene_id, interlude), beats in scenes.items():
        statements = list(_flowing([each for each in beats if each in told]))
        statements += _the_rest([each for each in beats if each not in told], alone=not statements)
        if statements:
            place = chapter.places.get(scene_id) if scene_id else None
            heading = "Between sessions" if interlude else place or "The story"
            yield Passage(heading=heading, statements=tuple(statements))


def in_brief(chapter: Chapter) -> Passage:
    """A session as a few lines of a longer story: how it opened and closed, and what mattered."""
    notes, deeds = _notes_and_deeds(chapter)
    told = {*notes[:1], *notes[-1:], *deeds[:_BEATS_A_CHAPTER]}
    brief = [replace(e, told=closed(e.clause or e.told)) for e in chapter.beats if e in told]
    quiet = said("Nothing of note was recorded.", [chapter.opened_at])
    return Passage(heading=chapter.heading, statements=tuple(_flowing(brief)) or (quiet,))


def _notes_and_deeds(chapter: Chapter) -> tuple[list[Beat], list[Beat]]:
    notes = [each for each in chapter.beats if each.weight == Weight.NARRATION]
    return notes, ranked(each for each in chapter.beats if each.clause)


def _flowing(beats: Sequence[Beat]) -> Iterator[Statement]:
    """Two plain sentences in a row about one character become one."""
    waiting = list(reversed(beats))
    while waiting:
        first = waiting.pop()
        lead = f"{first.subject} "
        if waiting and all(_is_plain(each, lead) for each in (first, waiting[-1])):
            second = waiting.pop()
            link = ", and" if first.failed and second.weight == Weight.DEATH else ", then"
            text = f"{first.clause}{link} {second.told.removeprefix(lead)}"
            yield said(text, first.seqs + second.seqs)
        else:
            yield said(first.told, first.seqs)


def _is_plain(beat: Beat, lead: str) -> bool:
    short = beat.told.removesuffix(".")
    simple = short.startswith(lead) and beat.clause.startswith(short) and "," not in short
    return simple and beat.weight != Weight.DYING


def _the_rest(untold: Sequence[Beat], *, alone: bool) -> Iterator[Statement]:
    """A routine move or two would only interrupt a scene that has something better to tell."""
    notes = [each for each in untold if each.weight == Weight.NARRATION]
    moves = [each for each in untold if each.failed is not None]
    if moves and (alone or len(moves) > _UNREMARKED):
        who = list(dict.fromkeys(each.subject or "" for each in moves))
        made = counted(len(moves), "routine move" if alone else "other move", spell=True)
        failures = sum(bool(each.failed) for each in moves)
        uniform = {0: " without a slip", len(moves): " without success"}
        how = uniform.get(failures, f", of which {spelled(failures)} failed")
        text = f"{listed(who) if len(who) <= _MOST_NAMED else 'The party'} made {made}{how}."
        yield said(text, (each.seqs[0] for each in moves))
    if notes:
        more = counted(len(notes), "more note", spell=True)
        yield said(f"The log has {more} from here.", (each.seqs[0] for each in notes))
