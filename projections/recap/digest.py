"""The story so far, told from a small digest of each session."""

from collections.abc import Iterator, Sequence
from functools import reduce
from uuid import UUID

from msgspec.structs import replace

from domain.kernel.values import Value
from projections.recap.beats import Beat, Weight, is_needless, ranked
from projections.recap.belongings import GearMove, found_gear, gear_moves, kit_beats, loot_beat
from projections.recap.chapter import Chapter
from projections.recap.dice_line import DiceTally, by_character, dice_beats, dice_tallies
from projections.recap.english import clipped
from projections.recap.gains import (
    Gains,
    Shift,
    all_shifted,
    dealings_of,
    gain_beats,
    gains_of,
    shared_beats,
    shared_shifts,
)
from projections.recap.headlines import headline, leads_of
from projections.recap.standing import Standing, standing_beats
from projections.recap.telling import Draft

_BEATS_A_SESSION = 6
_LONGEST_BEAT = 400
_ALWAYS_TOLD = (
    Weight.CLOSED,
    Weight.OPENED,
    Weight.DEATH,
    Weight.RESPAWN,
    Weight.RETIREMENT,
    Weight.RENAME,
)


class Digest(Value):
    """All that a longer story needs of one session, as plain data that its rolls do not swell.

    `found` has the event at which each piece of treasure was, by the gear's id.
    """

    heading: str
    start: int
    is_session: bool
    beats: tuple[Beat, ...]
    gains: tuple[Gains, ...]
    shared: dict[str, Shift]
    found: dict[UUID, int]
    gear: tuple[GearMove, ...]
    dice: tuple[DiceTally, ...]


def digest_of(chapter: Chapter, character_id: UUID | None = None) -> Digest:
    """Of the whole session, or of one character's part in it."""
    source, draft = chapter.source, chapter.draft
    dealings = dealings_of(source)
    beats = [each for each in draft.beats if not character_id or each.is_about(character_id)]
    # Those who were there before the first session are simply the cast.
    beats = [each for each in beats if source.number or each.weight != Weight.ARRIVAL]
    summary = [draft.headline] * (draft.headline.rewritten and not character_id)
    looted = {seq for each in beats if each.part == "loot" for seq in each.seqs}
    shown = {each.id for each in draft.beats}
    hidden = (each for key, each in chapter.unedited.items() if key not in shown)
    unsaid = {seq for each in hidden if each.part in ("loot", "changes") for seq in each.seqs}
    return Digest(
        heading=draft.title,
        start=source.start,
        is_session=bool(source.number),
        beats=tuple(map(_in_brief, (*summary, *_worth_retelling(beats)))),
        gains=tuple(g for g in gains_of(source, dealings) if character_id in (None, g.who.id)),
        shared={} if character_id else shared_shifts(source.standing),
        found={e.data.gear.id: e.seq for e in found_gear(dealings) if e.seq in looted},
        gear=tuple(
            each
            for each in gear_moves(dealings)
            if character_id in (None, each.owner) and each.seq not in unsaid
        ),
        dice=tuple(
            replace(each, seqs=each.seqs[-1:])
            for each in dice_tallies(source)
            if character_id in (None, each.who.id)
        ),
    )


def _worth_retelling(beats: Sequence[Beat]) -> list[Beat]:
    """What mattered most, and whatever the GM has pinned or rewritten."""
    story = [each for each in beats if each.part == "story"]
    kept = {each.id for each in story if each.weight in _ALWAYS_TOLD or each.rewritten}
    kept |= {each.id for each in beats if each.pinned}
    died = any(each.weight == Weight.DEATH for each in story)
    others = ranked(
        each
        for each in story
        if each.id not in kept
        and each.weight not in (Weight.ROUTINE, Weight.REMARK, Weight.DYING if died else None)
    )
    # One foe's fall speaks for the fighting, and leaves room for the notes.
    foes = [each for each in others if each.weight == Weight.VICTORY][1:]
    others = [each for each in others if each not in foes] + foes
    kept |= {each.id for each in others[:_BEATS_A_SESSION]}
    return [each for each in beats if each.id in kept]


def _in_brief(beat: Beat) -> Beat:
    text = beat.alone if beat.rewritten else clipped(beat.alone, _LONGEST_BEAT)
    return replace(beat, part="story", text=text, gist="")


def story_so_far(
    title: str, digests: Sequence[Digest], standing: Standing, latest: Chapter, *, whole: bool
) -> Draft:
    """Of the `whole` campaign, or of the one character in `standing`.

    The threads and clocks that are open are those of the `latest` chapter, with its edits.
    """
    told = [each for each in digests if _is_eventful(each) or (whole and each.is_session)]
    threads = [
        replace(each, pinned=False)
        for each in latest.draft.beats
        if each.part == "open_threads"
        and each.mentions[0].kind in ("thread", "clock")
        and (whole or each.is_about(standing.cast[0].sheet.id))
    ]
    story = [
        replace(beat, passage=position, at=digest.start + order)
        for position, digest in enumerate(told)
        for order, beat in enumerate(digest.beats or [_quiet(digest)])
    ]
    in_story = {beat.id for beat in story}
    asides = [
        *(each for each in threads if each.id not in in_story),
        *(
            each
            for each in standing_beats(standing._replace(clocks=()))
            if whole or each.part != "cast"
        ),
        *_sums(digests, standing),
    ]
    leads = leads_of((*story, *asides))
    head = headline(leads, standing.start, "The story has yet to begin.", latest.source.pronouns)
    # How a thread began is no news beside the thread itself.
    still_open = {each.mentions[0].id for each in threads}
    story = [
        each
        for each in story
        if not is_needless(each, story)
        and (
            each.weight != Weight.OPENED
            or each.pinned
            or each.rewritten
            or each.mentions[0].id not in still_open
        )
    ]
    return Draft(title, head, leads, [*story, *asides], [each.heading for each in told])


def _is_eventful(digest: Digest) -> bool:
    return any(each.weight != Weight.ARRIVAL for each in digest.beats)


def _quiet(digest: Digest) -> Beat:
    text = "Nothing of note was recorded."
    return Beat(id=f"quiet-{digest.start}", weight=Weight.ROUTINE, text=text, seqs=(digest.start,))


def _sums(digests: Sequence[Digest], standing: Standing) -> Iterator[Beat]:
    start, rules = standing.start, standing.rules
    found = {key: seq for digest in digests for key, seq in digest.found.items()}
    moves = [each for digest in digests for each in digest.gear]
    for figure in standing.cast:
        who = figure.who
        if treasure := [each for each in figure.sheet.gear if each.id in found and not each.item]:
            yield loot_beat(who, treasure, (found[each.id] for each in treasure), start, "carries")
        if own := [each for digest in digests for each in digest.gains if each.who.id == who.id]:
            # Over a campaign, it is of no account how gear came and went.
            total = replace(reduce(Gains.then, own), who=who, bought=(), given=())
            yield from gain_beats(total, rules, start)
        carried = {each.id for each in treasure}
        rest = [each for each in moves if each.id not in carried or each.owner != who.id]
        yield from kit_beats(who, figure.sheet.gear, rest, start)
    shared: dict[str, Shift] = reduce(all_shifted, (each.shared for each in digests), {})
    yield from shared_beats(shared, rules, start)
    yield from dice_beats(by_character(each for digest in digests for each in digest.dice), start)
