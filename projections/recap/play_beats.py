"""Telling the plays: what was tried, how it went, and what it cost. Blows are in `fights`."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from domain.character.debilities import GainedDebility
from domain.character.health import Died
from domain.character.play_events import AmendedRoll, Chose, Declared, RolledMove, fold_play
from domain.character.plays import Play
from domain.history.envelope import AnyEntry
from domain.kernel.values import capitalised
from domain.rules.bands import FAILURES
from domain.rules.moves import PLAIN_ROLL
from domain.rules.terms import BandId
from projections.recap.beats import Beat, Weight
from projections.recap.english import (
    as_activity,
    as_deed,
    finished,
    in_the_past,
    is_finished,
    is_narration,
    one_line,
    quoted,
)
from projections.recap.fights import Fights
from projections.recap.model import Mention
from projections.recap.source import Source, outcome_of
from projections.recap.wounds import Wounds

_SOMEONE = re.compile(r"\{([^{}]*)}")
_A_THING = re.compile(r"(?:an?|the)(?: [a-z-]+){1,2}|(?:An?|The) [a-z-]+")


class _Gist(NamedTuple):
    """The `weight` is None if the play is worth no sentence for its own sake."""

    weight: Weight | None
    clause: str
    helper: Mention | None = None


class _Wording(NamedTuple):
    """What goes before a deed, before a move that has none, and before a note like "Bailing"."""

    deed: tuple[str, ...]
    move: str
    activity: tuple[str, ...]


_WORDINGS: dict[BandId | None, _Wording] = {
    None: _Wording(("chose to",), "used", ("set about",)),
    "catastrophe": _Wording(
        ("failed disastrously to",), "failed disastrously at", ("met disaster",)
    ),
    "miss": _Wording(
        ("tried in vain to", "failed to", "could not"), "failed at", ("came to grief",)
    ),
    "weak": _Wording(
        ("only just managed to", "barely managed to"),
        "scraped through",
        ("had some trouble", "had a hard time"),
    ),
    "strong": _Wording(("managed to", "found a way to"), "succeeded at", ("had no trouble",)),
    "critical": _Wording(("managed brilliantly to",), "excelled at", ("had no trouble at all",)),
}
_REBUFFS = ("but it went badly", "and got nowhere", "to no avail")


def play_beats(source: Source, fights: Fights, wounds: Wounds) -> Iterator[Beat]:
    told = Counter[BandId | None]()
    for entries in source.plays:
        play = fold_play(entries)
        made = next((entry for entry in entries if isinstance(entry.data, Declared)), None)
        if play and made:
            teller = _PlayTeller(source, fights, wounds, play, made, entries, told[play.band])
            told[play.band] += 1
            yield from filter(None, [teller.beat()])


class _PlayTeller:
    def __init__(
        self,
        source: Source,
        fights: Fights,
        wounds: Wounds,
        play: Play,
        made: AnyEntry,
        every: Sequence[AnyEntry],
        ordinal: int,
    ) -> None:
        self._source, self._fights, self._wounds = source, fights, wounds
        self._play, self._made, self._ordinal = play, made, ordinal
        self._amendments = [e.data for e in every if isinstance(e.data, AmendedRoll) and e.data.by]
        self._events = [made, *(entry for entry in outcome_of(every) if entry is not made)]
        self._who = made.name or ""
        self._target = source.target(play.target)
        self._note = one_line(play.note or "")
        self._move = source.rules.moves_by_id.get(play.move)

    def beat(self) -> Beat | None:
        """None for a play that has nothing to add to what its blows and wounds say."""
        source, play, clues = self._source, self._play, self._clues()
        harm = self._wounds.harm_after(play.id)
        own = (entry for entry in self._events if entry.originator_id == play.character_id)
        death = next((entry for entry in own if isinstance(entry.data, Died)), None)
        gist = self._gist()
        weights = [gist.weight, self._weight_of_note(), Weight.HURT if harm else None]
        weights += [Weight.CLUE] * bool(clues) + [Weight.DEATH] * bool(death)
        if all(each is None for each in weights):
            return None
        weight = max(each for each in weights if each is not None)
        if death and self._was_chosen(death):
            pronouns = source.pronouns(play.character_id)
            offer = finished(self._with_note(f"{self._who} had a choice", at_the_end=True))
            who = pronouns.subject if pronouns else self._who
            text = f"{offer} {capitalised(who)} chose to die"
        elif death and play.band not in FAILURES:
            text = self._with_note(f"{self._who} died", at_the_end=not clues)
        elif harm and gist.weight == Weight.ROUTINE and not self._note and not death:
            text = f"{self._who} {harm.clause}"
        else:
            sequel = ", and died" if death else f", and {harm.clause}" if harm else ""
            text = self._with_note(gist.clause, at_the_end=not sequel and not clues) + sequel
        if clues:
            lead = ":" if text == gist.clause else ". The upshot:"
            text += f"{lead} {' '.join(map(quoted, clues))}"
        beat = source.beat(
            "play",
            weight,
            [*self._events, *([harm.entry] if harm else [])],
            text,
            gist=self._wounds.death_of(death) if death else "",
            also=(self._target, gist.helper, *source.named_in(self._note)),
            place_by=death,
            cost=bool(death),
        )
        retold = weight == Weight.NOTED and not harm and source.is_retold(self._made, self._note)
        came_off = weight in (Weight.AIMED, Weight.PURSUED) and play.band not in FAILURES
        twist = gist.weight in (Weight.FLUKE, Weight.TURNED)
        return replace(beat, spare=retold, stakes=int(came_off), twist=twist)

    def _was_chosen(self, death: AnyEntry) -> bool:
        answers = (e.data for e in self._events if e.command_id == death.command_id)
        return any(isinstance(each, Chose) and each.answer.chooser == "player" for each in answers)

    def _weight_of_note(self) -> Weight | None:
        """A whole sentence is as good as a clue, and a character's last is worth more."""
        if not self._note:
            return None
        if self._wounds.is_last_stand(self._play.id):
            return Weight.LAST_STAND
        if is_finished(self._note) and self._note.count(" ") > 3:
            return Weight.CLUE
        if self._source.is_terse and self._source.is_written_of(self._note):
            # Where little is written, what is written twice is what the table was after.
            return Weight.PURSUED
        return Weight.NOTED if " " in self._note else Weight.REMARK

    def _gist(self) -> _Gist:
        play, attempt = self._play, f"{self._who} {self._attempt()}"
        if isinstance(self._made.data, RolledMove) and self._made.data.harm_rolled:
            # High is bad on a roll of harm, so its band would be told backwards.
            return _Gist(None, f"{self._who} reeled from the blow")
        at_a_crowd = self._target and self._source.crowd_of(self._target.id)
        if not at_a_crowd and (special := self._turned() or self._rescue()):
            return special
        if self._fights.has_blow(play.id):
            if play.band != "critical" or not self._target or self._fights.was_fatal(play.id):
                return _Gist(None, attempt)
            return _Gist(Weight.FLUKE, f"{self._who} landed a critical hit on {self._aim()}")
        if play.band in ("critical", "catastrophe"):
            return _Gist(Weight.FLUKE, attempt)
        if at_a_crowd or play.about or play.band is None or self._fights.is_attack(play.move):
            return _Gist(None, attempt)
        return _Gist(Weight.AIMED if self._is_at_npc() else Weight.ROUTINE, attempt)

    def _attempt(self) -> str:
        wording, deed = _WORDINGS[self._play.band], self._deed()
        if deed is None:
            towards = "against" if self._is_at_npc() else "for"
            aim = f" {towards} {self._aim()}" if self._target else ""
            return f"{wording.move} {self._play.move_name}{aim}"
        if self._play.band == "miss" and self._is_at_npc() and not self._has_sequel():
            return f"tried to {deed}, {self._one_of(_REBUFFS)}"
        past = in_the_past(deed) if self._play.band in (None, "strong") else None
        return past or f"{self._one_of(wording.deed)} {deed}"

    def _has_sequel(self) -> bool:
        return bool(self._wounds.harm_after(self._play.id) or self._note or self._clues())

    def _one_of(self, wordings: Sequence[str]) -> str:
        """Plays that follow one another get different ones."""
        return wordings[self._ordinal % len(wordings)]

    def _is_at_npc(self) -> bool:
        return bool(self._target and self._target.kind == "npc")

    def _deed(self) -> str | None:
        play, rules = self._play, self._source.rules
        if self._move and self._move.deed:
            noted = self._note[:1].lower() + self._note[1:] if self._note_is_the_aim() else ""
            aim = self._aim() or noted
            deed = self._move.deed
            if pronouns := self._source.pronouns(play.character_id):
                deed = re.sub(r"\btheir\b", pronouns.possessive, deed)
            return _SOMEONE.sub(lambda slot: aim or slot[1], deed)
        if play.move == PLAIN_ROLL.id and play.stat:
            return f"pass a test of {rules.name_of(play.stat, rules.stats_by_id)}"
        return None

    def _aim(self) -> str:
        if self._target is None:
            return ""
        if self._target.id != self._play.character_id:
            return self._source.called(self._target)
        pronouns = self._source.pronouns(self._target.id)
        return f"{pronouns.object}self" if pronouns else "themselves"

    def _note_is_the_aim(self) -> bool:
        """As "a heron" is for "calm {a creature}"."""
        slot = self._move and self._move.deed and _SOMEONE.search(self._move.deed)
        return bool(slot and self._play.target is None and _A_THING.fullmatch(self._note))

    def _with_note(self, clause: str, *, at_the_end: bool) -> str:
        """Woven in where the grammar is certain, and otherwise quoted."""
        note, wording = self._note, _WORDINGS[self._play.band]
        if not note or (self._note_is_the_aim() and note.lower() in clause.lower()):
            return clause
        # The note then takes the deed's place, so it must not take a target's name with it.
        names, own = self._source.lowered_names, self._deed()
        if not (self._target and self._aim() in clause):
            plain, deed = clause == f"{self._who} {self._attempt()}", as_deed(note, names)
            if plain and (activity := as_activity(note, names)):
                return f"{self._who} {self._one_of(wording.activity)} {activity}"
            if plain and deed:
                return f"{self._who} {wording.deed[0]} {self._with_target_named(deed)}"
            if deed and own and clause.endswith(f" to {own}"):
                return clause.removesuffix(own) + deed
        if is_narration(note):
            return f"{note} {capitalised(clause)}"
        if at_the_end and is_finished(note) and note.count(" ") > 2:
            return f"{clause}: {quoted(note)}"
        return f"{clause} ({quoted(note)})"

    def _with_target_named(self, deed: str) -> str:
        """From "grab kid" to "grab Gwil's kid", if that is whom the roll was aimed at."""
        verb, _, rest = deed.partition(" ")
        aim = self._aim()
        return f"{verb} {aim}" if f" {aim.casefold()}".endswith(f" {rest.casefold()}") else deed

    def _clues(self) -> list[str]:
        """What was written with an answer, unless it only names a debility."""
        marks = {e.data.debility.text for e in self._events if isinstance(e.data, GainedDebility)}
        texts = (e.data.answer.text for e in self._events if isinstance(e.data, Chose))
        return [text for text in texts if text and text.strip() and text not in marks]

    def _turned(self) -> _Gist | None:
        """A miss that a later move made a hit, or a hit that one spoiled."""
        play, who = self._play, self._who
        failed = play.band in FAILURES
        if not self._amendments or (self._amendments[0].previous_band in FAILURES) == failed:
            return None
        last, deed = self._amendments[-1], self._deed() or f"succeed at {play.move_name}"
        helper = self._source.target(last.helper)
        cause = helper.name if helper else last.reason
        if failed:
            return _Gist(Weight.TURNED, f"{cause} spoiled {who}'s bid to {deed}", helper)
        help_ = f"{cause}'s help" if helper else cause
        return _Gist(Weight.TURNED, f"{who} needed {help_} to {deed}", helper)

    def _rescue(self) -> _Gist | None:
        """Of someone else who was dying. Everyday healing is routine."""
        for entry in self._events:
            if entry.originator_id != self._play.character_id and self._wounds.saved_a_life(entry):
                return _Gist(Weight.TURNED, f"{self._who} saved {entry.name}'s life")
        return None
