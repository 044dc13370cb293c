"""Telling what people wrote: notes, word for word, and the turns that threads took."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace

from domain.history.envelope import AnyEntry
from domain.world.threads import ThreadState, ThreadStatus
from projections.recap.beats import QUEST, Beat, Weight, aside_beat, cited, distinct, key_for
from projections.recap.english import as_deed, as_matter, as_sentence, finished, one_line, quoted
from projections.recap.source import Source, ToldNote, ToldThread

_WORD = re.compile(r"[^\W\d_]{3,}")
_WITHIN_SENTENCE = re.compile(r"(?<=[\w,;] )[^\W\d_]{3,}")
_QUESTION = re.compile(r"\S+ .+\?")
_UNDERTAKING = re.compile(
    r"\b(agree[sd]|ask(s|ed)|beg(s|ged)|hire[sd]|offer(s|ed)|promise[sd]|sen(ds|t)|sets? out"
    r"|swears|swore|vow(s|ed))\b[^.!?]{0,80} (to|that) [^.!?]*[.!?]*[\"'”]?"
)
_FIRST_PERSON = re.compile(r"(?:I|My)\b")


def note_beats(source: Source) -> list[Beat]:
    """Notes carry no rank, so it is read from whom they keep coming back to.

    The last word on the subject of most notes is the crux, such as that the boy came home.
    """
    pairs = sorted(((_of_note(source, n), n) for n in source.notes), key=lambda pair: pair[0].at)
    beats = [beat for beat, _ in pairs]
    weights = [Weight.LAST_WORD if note.state.title else Weight.NOTE for _, note in pairs]
    stakes = [0] * len(beats)
    subjects = _subjects(source, beats)
    for rank, run in enumerate(subjects):
        weights[run[0]] = max(weights[run[0]], Weight.FIRST_WORD)
        weights[run[-1]] = max(weights[run[-1]], Weight.LAST_WORD if rank else Weight.CRUX)
        for position in run:
            stakes[position] += len(run)
    # Between sessions, a note that names nobody is most likely about the next game's date.
    chat = {n for n, (beat, note) in enumerate(pairs) if _is_table_talk(beat, note)}
    story = [position for position in range(len(beats)) if position not in chat]
    for position in chat:
        weights[position] = Weight.REMARK
    for position in story[:1] + story[-1:]:
        weights[position] = max(weights[position], Weight.FIRST_WORD)
    # The first that tells of an offer or a vow says what the party wanted, where no thread does.
    for position in story[:-1]:
        beat = beats[position]
        if weights[position] != Weight.CRUX and (vow := _UNDERTAKING.search(beat.text)):
            beats[position] = replace(beat, gist=beat.text[: vow.end()])
            weights[position] = Weight.UNDERTAKING
            break
    return [replace(b, weight=w, stakes=s) for b, w, s in zip(beats, weights, stakes, strict=True)]


def _is_table_talk(beat: Beat, told: ToldNote) -> bool:
    note = told.state
    return told.entries[0].interlude and not (beat.mentions or note.session or note.title)


def _of_note(source: Source, told: ToldNote) -> Beat:
    note, first = told.state, told.entries[0]
    text = as_sentence(note.text)
    if _FIRST_PERSON.match(text):
        text = f"{note.author.name} wrote: {quoted(text)}"
    dated = note.session or note.scene
    return Beat(
        id=key_for("note", note.id),
        weight=Weight.NOTE,
        text=finished(f"{note.title.rstrip('.: ')}: {text}") if note.title else one_line(text),
        seqs=cited(entry.seq for entry in told.entries),
        mentions=distinct((*map(source.mention, note.about), *source.named_in(note.text))),
        at=source.position_of(first),
        passage=source.passage_of_write_up(first, note.scene)
        if dated
        else source.passage_of(first),
        written=True,
    )


def _subjects(source: Source, notes: Sequence[Beat]) -> list[list[int]]:
    """For each name or link that several notes share, which ones; the commonest first.

    The party and the places are in every story, so they are the subject of none.
    """
    everyday = (*(each.name for each in source.characters.values()), *source.places.values())
    names = {w for note in notes for w in _WITHIN_SENTENCE.findall(note.text) if w.istitle()}
    names -= {word for name in everyday for word in _WORD.findall(name)} | {"The"}
    runs: dict[object, list[int]] = defaultdict(list)
    for position, note in enumerate(notes):
        linked = [each for each in note.mentions if each.kind != "character"]
        words = names.intersection(_WORD.findall(note.text))
        words -= {word for each in linked for word in _WORD.findall(each.name)}
        for subject in (*sorted(words), *(each.id for each in linked)):
            runs[subject].append(position)
    return sorted((run for run in runs.values() if run[1:]), key=lambda r: (-len(r), -r[-1]))


class _Wording(NamedTuple):
    """For a title such as "Find the heir", one such as "Who lit the fire?", and any other."""

    quest: str
    question: str
    other: str


# A thread that was resolved may have ended badly, so none of these claims a success.
_TURNS = {
    "opened": _Wording(
        "The party set out to {}", "A question arose: {}", "The party had a new concern: {}"
    ),
    "reopened": _Wording(
        "The party set out once more to {}",
        "A question arose again: {}",
        "The party returned to the matter of {}",
    ),
    "resolved": _Wording(
        "The quest to {} is over",
        "The party had its answer to {}",
        "The party saw the end of {}",
    ),
    "abandoned": _Wording(
        "The party gave up its quest to {}",
        "The party stopped asking {}",
        "The party gave up on {}",
    ),
}


class _Turn(NamedTuple):
    """A thread took a status, in the session that it names or else the one it was written in."""

    entry: AnyEntry
    status: ThreadStatus
    outcome: str | None
    session: int
    dated: bool


def _turns(thread: ToldThread) -> list[_Turn]:
    """The first is its opening."""
    first, now = thread.entries[0], thread.state
    turns = [_Turn(first, "open", None, now.session or first.session or 0, bool(now.session))]
    runs = [list(run) for _, run in groupby(thread.entries, lambda e: e.data.thread.status)]
    for run in runs:
        state = now if run is runs[-1] else run[-1].data.thread
        if state.status != turns[-1].status:
            session = state.status_session or run[0].session or 0
            dated = bool(state.status_session)
            turns.append(_Turn(run[0], state.status, state.outcome, session, dated))
    # One that is dated as ending in an earlier session had begun by then.
    earliest = min(turn.session for turn in turns)
    return [turns[0]._replace(session=earliest), *turns[1:]]


def is_in_play(thread: ToldThread, session: int) -> bool:
    """Whether it took a turn in that session, or was open all through it."""
    turns = [turn for turn in _turns(thread) if turn.session <= session]
    return any(t.session == session for t in turns) or bool(turns and turns[-1].status == "open")


def thread_beats(source: Source) -> Iterator[Beat]:
    for thread in source.threads:
        every = _turns(thread)
        turns = [turn for turn in every if turn.session == source.number]
        if not turns:
            continue
        opened, last = turns[0] is every[0], turns[-1]
        # An ending that was taken back within the session never happened.
        closed, reopened = last.status != "open", turns[0].status == "open" and not opened
        written_up = closed and (last.entry is turns[0].entry or _is_late(source, turns[0]))
        if opened and not written_up:
            yield _of_turn(source, thread, turns[0], "opened", with_text=closed)
        elif reopened and not closed:
            yield _of_turn(source, thread, last, "reopened", with_text=False)
        if closed:
            yield _of_turn(source, thread, last, last.status, with_text=opened and written_up)


def _is_late(source: Source, turn: _Turn) -> bool:
    return turn.entry.interlude or turn.entry.seq not in source.positions


def _of_turn(source: Source, told: ToldThread, turn: _Turn, kind: str, *, with_text: bool) -> Beat:
    """A thread's `text` is told once: here, unless it is among those that are still open."""
    thread = told.state
    premise = as_sentence(thread.text) if with_text and thread.text.strip() else ""
    outcome = one_line(turn.outcome or "")
    gist = finished(_turn_in_words(source, thread, kind) + f": {quoted(outcome)}" * bool(outcome))
    if kind == "opened":
        text = gist = f"{gist} {premise}".strip()
    else:
        text = f"{premise} {gist}".strip()
    passage = (
        source.passage_of_write_up(turn.entry, None)
        if turn.dated
        else source.passage_of(turn.entry)
    )
    return Beat(
        id=key_for(kind, thread.id),
        weight=Weight.OPENED if turn.status == "open" else Weight.CLOSED,
        stakes=_stakes(source, thread, turn.status),
        text=text,
        gist=gist,
        seqs=(turn.entry.seq,),
        mentions=distinct(
            (source.mention(thread.id), *map(source.mention, thread.about), *source.named_in(text))
        ),
        at=source.position_of(turn.entry),
        passage=passage,
        written=bool(premise or outcome),
        cost=turn.status == "abandoned",
    )


def _stakes(source: Source, thread: ThreadState, status: ThreadStatus) -> int:
    """Of those that open, a quest says most of what the party wants, and a question nothing."""
    if status != "open":
        return int(status == "resolved")
    if _is_question(thread):
        return 0
    return QUEST if as_deed(thread.title, source.lowered_names) else 1


def _turn_in_words(source: Source, thread: ThreadState, kind: str) -> str:
    wording, title = _TURNS[kind], quoted(thread.title)
    if thread.visibility == "gm":
        return f"The secret thread {title} was {kind}"
    if _is_question(thread):
        return wording.question.format(title)
    deed = as_deed(thread.title, source.lowered_names)
    return wording.quest.format(deed) if deed else wording.other.format(title)


def _is_question(thread: ThreadState) -> bool:
    return bool(_QUESTION.fullmatch(one_line(thread.title)))


def threads_open_at(source: Source, entry: AnyEntry) -> Iterator[tuple[ThreadState, int]]:
    """Oldest first, each with the event that opened it."""
    for told in source.threads:
        turns = [t for t in _turns(told) if (t.session, t.entry.seq) < (source.number, entry.seq)]
        if turns and turns[-1].status == "open":
            yield told.state, turns[-1].entry.seq


def open_threads(source: Source) -> Iterator[Beat]:
    """As the session ended, the latest first."""
    for told in reversed(source.threads):
        thread = told.state
        turns = [turn for turn in _turns(told) if turn.session <= source.number]
        if turns and turns[-1].status == "open":
            about = one_line(thread.text)
            text = f"{quoted(thread.title)}: {about}" if about else _still_open(source, thread)
            mentions = distinct(map(source.mention, (thread.id, *thread.about)))
            seqs = [turns[-1].entry.seq]
            yield aside_beat(
                "open_threads", key_for("thread", thread.id), Weight.OPEN, text, seqs, mentions
            )


def _still_open(source: Source, thread: ThreadState) -> str:
    """A jotted title says nothing by itself, as a question or a quest does."""
    if _is_question(thread) or as_deed(thread.title, source.lowered_names):
        return quoted(thread.title)
    return f"{as_matter(thread.title)} is not settled"
