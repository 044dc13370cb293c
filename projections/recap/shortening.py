"""The short recap: what happened, what it cost and what is open, in one Discord message."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from domain.campaign.recaps import MOST_PINNED
from projections.recap.beats import Beat, Weight, is_needless, ranked, undoes
from projections.recap.discord import as_one_message, length_of
from projections.recap.english import after_first_sentence, at_place, clipped, one_line, topics
from projections.recap.markup import as_markdown
from projections.recap.model import Recap
from projections.recap.telling import Draft, assembled, turning_points

MOST_CHARACTERS = 1500
# Lesser beats are told only while the message is shorter than this.
_SPARSE = 1100
# How long a statement may be. It shrinks until the title, the headline and the pins fit.
_ALLOWANCES = (260, 160, 100, 60, 30, 12)
# Each further item of a list counts for this much less, so that no list crowds the story out.
_REPEAT = 12
_MOST_TRIED = 80
_TRIFLES = (Weight.ROUTINE, Weight.REMARK, Weight.DETAIL, Weight.HURT, Weight.BELATED)
_CLIMAXES = (Weight.DYING, Weight.PURSUED, Weight.RESPAWN, Weight.VICTORY)
_UNFINISHED = re.compile(r"\b(owe[sd]?|still(?= \w)|will|would be|yet to)\b", re.IGNORECASE)
_OPENING_NOUN = re.compile(r"The (\w+)")


def in_short(draft: Draft) -> Recap:
    draft = _with_loose_end(_without_restated_aims(draft))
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
        more = chosen | {beat.id} | _introduction(beat, cut.beats)
        longer = _with(cut, more)
        if (grown := _size(longer)) <= MOST_CHARACTERS:
            recap, size, chosen = longer, grown, more
    return recap


def _is_note(beat: Beat) -> bool:
    return beat.part == "story" and beat.written and Weight.NOTE <= beat.weight <= Weight.CRUX


def _without_restated_aims(draft: Draft) -> Draft:
    """Of the opening of a thread whose end is the headline, only its premise is still news."""
    ended = {who.id for b in draft.leads if b.weight == Weight.CLOSED for who in b.mentions[:1]}
    beats = []
    for beat in draft.beats:
        edited = beat.pinned or beat.rewritten
        if beat.weight != Weight.OPENED or edited or beat.mentions[0].id not in ended:
            beats.append(beat)
        elif beat.written and (premise := after_first_sentence(beat.alone)):
            beats.append(replace(beat, text=premise, gist=""))
    return draft._replace(beats=beats)


def _with_loose_end(draft: Draft) -> Draft:
    """A last note that speaks of a debt, or of what is to come, is among what is still open."""
    last = max(filter(_is_note, draft.beats), key=lambda each: each.at, default=None)
    if not last or last.pinned or last.cost or not _UNFINISHED.search(last.alone):
        return draft
    end = replace(last, part="open_threads", weight=Weight.CRUX)
    others = [each for each in draft.beats if each is not last]
    after = max((n + 1 for n, b in enumerate(others) if b.weight == Weight.OPEN), default=0)
    return draft._replace(beats=[*others[:after], end, *others[after:]])


def _introduction(beat: Beat, beats: Sequence[Beat]) -> set[str]:
    """A note that begins "The eel" needs whatever first spoke of an eel in that place."""
    noun = _OPENING_NOUN.match(beat.text) if _is_note(beat) else None
    if noun is None:
        return set()
    here = (b for b in beats if b.part == "story" and b.passage == beat.passage and b.at < beat.at)
    word = re.compile(rf"(?<!the )\b{noun[1]}\b", re.IGNORECASE)
    return set([each.id for each in here if word.search(each.text)][:1])


def _has_last_words(death: Beat) -> bool:
    return "“" in death.text.replace(death.alone, "")


def _size(recap: Recap) -> int:
    return max(length_of(as_one_message(recap)), length_of(as_markdown(recap)))


def _cut_to(draft: Draft, allowance: int) -> Draft:
    """Each beat as it reads alone. A GM's own headline gets the most room."""

    def cut(beat: Beat, most: int = allowance) -> Beat:
        alone = clipped(beat.alone, most)
        # A death is told in its place, with its last words, apart from its line among the costs.
        text = clipped(beat.text, most) if beat.weight == Weight.DEATH else alone
        return replace(beat, text=text, gist=alone)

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
    still_open = {b.mentions[0].id for b in beats if b.weight == Weight.OPEN}
    died = {b.mentions[0].id for b in story if b.weight == Weight.DEATH and b.mentions}
    bare = all(each.weight < Weight.HURT for each in story)
    written = topics(" ".join(each.text for each in beats if each.written))
    seen = Counter[tuple[str, Weight]]()
    for beat in ranked(beats):
        subject = beat.mentions[0].id if beat.mentions else None
        if beat.weight == Weight.OPENED and subject in still_open:
            continue
        if beat.weight == Weight.DYING and subject in died:
            continue
        # Of a roll with no note, only the table's words on its target can say what it was for.
        targets = topics(" ".join(who.name for who in beat.mentions if who.kind == "npc"))
        came_to_nothing = beat.weight == Weight.AIMED and not (beat.stakes and targets & written)
        if (beat.weight in _TRIFLES or came_to_nothing) and not (beat.rewritten or bare):
            continue
        floor = Weight.NOTE if beat.rewritten else Weight.ROUTINE
        priority: int = max(beat.weight, floor)
        if beat in frame:
            priority = max(priority, Weight.CRUX)
        if beat.part != "story":
            priority -= _REPEAT * seen[beat.part + str(beat.cost), beat.weight]
            seen[beat.part + str(beat.cost), beat.weight] += 1
        yield priority, beat


def _with(draft: Draft, chosen: set[str]) -> Recap:
    leads = {each.id for each in draft.leads}
    shown = [each for each in draft.beats if each.id in chosen | leads]
    story, costs = [], []
    for beat in shown:
        said = beat.id in leads
        if beat.weight == Weight.DEATH:
            final = not any(undoes(each, beat) for each in draft.beats)
            costs += [beat] * (final and beat.id in chosen)
            told = not final or _has_last_words(beat)
        elif said:
            # People's own words are not repeated. Scribe's are, where the story leads up to them.
            told = beat.weight in _CLIMAXES and not beat.written
        else:
            # What follows a fall makes no sense without it.
            told = not beat.cost or beat.weight == Weight.DYING
            costs += [beat] * (not told)
        story += [beat] * (told and beat.id in chosen)
    here = [draft.headings[each.passage] for each in story if each.part == "story"][-1:]
    story = [each for each in story if not any(_only_says(each, place) for place in here)]
    turning = turning_points(shown)
    return assembled(draft._replace(beats=story), "short", turning=turning, costs=costs)


def _only_says(beat: Beat, place: str) -> bool:
    """That the party is in the place where the story has just ended."""
    said = beat.text.casefold() == f"the party is {at_place(place)}.".casefold()
    return said and beat.weight == Weight.WHEREABOUTS and not beat.pinned
