"""One session, boiled down to beats with the GM's edits on them."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from domain.campaign.recaps import Editable, RecapEdits, StatementEdit
from projections.recap import gains, written
from projections.recap.beats import Beat, Weight
from projections.recap.belongings import belonging_beats
from projections.recap.dice_line import dice_beats, dice_tallies
from projections.recap.editing import Editor
from projections.recap.english import finished
from projections.recap.event_beats import event_beats, new_faces
from projections.recap.fights import Fights
from projections.recap.headlines import headline, session_leads
from projections.recap.outing import outing
from projections.recap.play_beats import play_beats
from projections.recap.source import Source
from projections.recap.standing import Standing, standing_beats
from projections.recap.telling import Draft
from projections.recap.wounds import Wounds

_MOST_AIMED = 3
_MOST_ROUTINE = 2
# In passages: how long a note leaves no need for routine plays.
_RECENT = 3


class Chapter(NamedTuple):
    """`unedited` has every beat that an edit can name, the hidden and the spare ones too."""

    source: Source
    draft: Draft
    unedited: Mapping[str, Beat]

    def editable(self) -> dict[str, Editable]:
        return {
            key: Editable(
                text=beat.alone,
                seqs=tuple(seq for seq in beat.seqs if seq in self.source.seqs),
                subjects=tuple(each.id for each in beat.mentions),
                is_headline=beat.part == "headline",
            )
            for key, beat in self.unedited.items()
        }


def read_chapter(
    title: str,
    source: Source,
    standing: Standing | None,
    edits: RecapEdits,
    public: Chapter | None = None,
    otherwise: str = "Nothing of note was recorded.",
) -> Chapter:
    """For the GMs' chapter, `public` is the table's. `otherwise` heads one with nothing to tell."""

    def holds(edit: StatementEdit) -> bool:
        return source.seqs.issuperset(edit.seqs) and source.hidden.keys().isdisjoint(edit.subjects)

    editor = Editor(edits, holds, public.unedited if public else None)
    unedited = [editor.marked(each) for each in (*_story(source), *_asides(source, standing))]
    beats = _with_pronouns(source, [each for each in editor.edited(unedited) if not each.spare])
    leads = session_leads(beats, outing(source, beats))
    head = headline(leads, source.start, otherwise, source.pronouns)
    head = editor.marked(_summed_up(head, edits.summary, source) if edits.summary else head)
    [told] = editor.edited([head])
    draft = Draft(title, told, () if told.rewritten else leads, beats, source.headings)
    return Chapter(source, draft, {each.id: each for each in (head, *unedited)})


def _summed_up(head: Beat, summary: str, source: Source) -> Beat:
    """In a longer story, a GM's summary counts for as much as a resolved thread."""
    return replace(
        head,
        weight=Weight.CLOSED,
        stakes=1,
        text=finished(summary),
        seqs=(source.start,),
        mentions=tuple(source.named_in(summary)),
        written=True,
        rewritten=True,
    )


def _story(source: Source) -> Iterator[Beat]:
    fights, wounds = Fights(source), Wounds(source)
    beats = (
        *play_beats(source, fights, wounds),
        *fights.beats(),
        *wounds.beats(),
        *event_beats(source),
        *written.note_beats(source),
        *written.thread_beats(source),
    )
    return _thinned(sorted(beats, key=lambda each: (each.passage, each.at)))


def _asides(source: Source, standing: Standing | None) -> Iterator[Beat]:
    dealings, rules, start = gains.dealings_of(source), source.rules, source.start
    yield from new_faces(source)
    yield from written.open_threads(source)
    yield from standing_beats(standing) if standing else ()
    own = [b for g in gains.gains_of(source, dealings) for b in gains.gain_beats(g, rules, start)]
    own += belonging_beats(source, dealings)
    party = list(source.characters)
    yield from sorted(own, key=lambda each: party.index(each.mentions[0].id))
    yield from gains.shared_beats(gains.shared_shifts(source.standing), rules, start)
    yield from dice_beats(dice_tallies(source), start)


def _thinned(story: Sequence[Beat]) -> Iterator[Beat]:
    """Plays that nobody remarked on are told only while there is little else to go on.

    Each is judged by what came before it alone, so that later play takes no statement away.
    """
    told, aimed, noted = Counter[int](), Counter[int](), set[int]()
    heard = set[tuple[int, str]]()
    for beat in story:
        here = beat.passage
        if beat.weight == Weight.ROUTINE:
            spare = told[here] >= _MOST_ROUTINE or any(here - each <= _RECENT for each in noted)
        else:
            spare = beat.spare or (beat.weight == Weight.AIMED and aimed[here] >= _MOST_AIMED)
        # The sentence's end is the deed, whoever tried it and however it went.
        deed = here, " ".join(beat.text.split()[-3:])
        spare = spare or (beat.weight == Weight.ROUTINE and deed in heard)
        if not spare:
            told[here] += 1
            aimed[here] += beat.weight == Weight.AIMED
            noted |= {here} if beat.written else set()
            heard.add(deed)
        yield replace(beat, spare=spare)


def _with_pronouns(source: Source, beats: Sequence[Beat]) -> list[Beat]:
    return [*beats[:1], *(_following(source, last, beat) for last, beat in pairwise(beats))]


def _following(source: Source, last: Beat, beat: Beat) -> Beat:
    """Of two sentences in a row that begin with one name, the second takes a pronoun."""
    in_a_row = beat.part == "story" and beat.passage == last.passage
    if not in_a_row or not beat.mentions or beat.weight == Weight.DEATH:
        return beat
    who = beat.mentions[0]
    pronouns, lead = source.pronouns(who.id), f"{who.name} "
    if not pronouns or any(b.written or not b.text.startswith(lead) for b in (last, beat)):
        return beat
    others = [source.pronouns(each.id) for each in last.mentions if each.id != who.id]
    # After another name or someone's own words, "they" would be read as a plural.
    they = pronouns.subject == "they"
    if pronouns in others or (they and (others or ":" in last.text)):
        return beat
    rest = beat.text.removeprefix(lead)
    rest = f"were {rest.removeprefix('was ')}" if they and rest.startswith("was ") else rest
    return replace(beat, text=f"{pronouns.subject.capitalize()} {rest}", gist=beat.alone)
