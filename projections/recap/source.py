"""All that one session is told from, as one audience may see it, and what to call those in it."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property
from typing import Any, NamedTuple
from uuid import UUID

from domain.character.play_events import AmendedRoll, Declared, RolledMove
from domain.character.state import CharacterState
from domain.history.envelope import AnyEntry
from domain.kernel.actors import Party
from domain.kernel.values import capitalised
from domain.rules.ruleset import Ruleset
from domain.world.namesakes import common_name, minor_npcs
from domain.world.notes import NoteState
from domain.world.npcs import NpcState
from domain.world.threads import ThreadState
from projections.recap.beats import Beat, Weight, cited, distinct
from projections.recap.english import (
    Pronouns,
    clipped,
    common_noun,
    finished,
    one_line,
    pronouns_from,
    stems,
    takes_the,
    topics,
    within_sentence,
)
from projections.recap.model import Mention
from projections.words import aside, indefinite

_BETWEEN_SESSIONS = "Between sessions"
_WRITTEN_UP = "Looking back"
_NO_PLACE = "The story"
_LONGEST_LABEL = 50
_SAME_NAME = 0.8
# In events.
_SOON = 12
_TERSE_WORDS_A_PLAY = 2
# Not what anyone did, so these do not say which of a split party's scenes came first.
_SCENERY = ("Moved", "SceneStarted", "SceneChanged", "LostHold", "LostModifier", "LostMarker")


class ToldNote(NamedTuple):
    """A note as it now reads, with the events that showed it."""

    state: NoteState
    entries: Sequence[AnyEntry]


class ToldThread(NamedTuple):
    """A thread as it now reads, with every event that showed it, in any session."""

    state: ThreadState
    entries: Sequence[AnyEntry]


@dataclass(frozen=True)
class Source:
    """`entries` are in the order of the story, without any of a thing that is now a secret.

    `number` is 0 for play before the first session. `things` are the NPCs, clocks and threads
    that the session touches, each as it last was. `hidden` has those that are secret, by name.
    `earlier_names` are those known at the start, of any who may have been renamed.
    """

    number: int
    start: int
    entries: Sequence[AnyEntry]
    rules: Ruleset
    places: Mapping[UUID, str]
    towns: Collection[UUID]
    characters: Mapping[UUID, CharacterState]
    things: Mapping[UUID, Any]
    hidden: Mapping[UUID, str]
    earlier_names: Mapping[UUID, str]
    notes: Sequence[ToldNote]
    threads: Sequence[ToldThread]

    @property
    def size(self) -> int:
        """Roughly, how much work it is to tell."""
        return len(self.entries) + len(self.characters)

    @cached_property
    def positions(self) -> dict[int, int]:
        return {entry.seq: position for position, entry in enumerate(self.entries)}

    @cached_property
    def seqs(self) -> frozenset[int]:
        """Every event that is in this telling."""
        told: list[ToldNote | ToldThread] = [*self.notes, *self.threads]
        return frozenset((*self.positions, *(e.seq for each in told for e in each.entries)))

    @cached_property
    def plays(self) -> list[list[AnyEntry]]:
        """Each play's events, but for one of an earlier session that is only being amended."""
        by_id: dict[UUID, list[AnyEntry]] = defaultdict(list)
        for entry in self.entries:
            if entry.play_id:
                by_id[entry.play_id].append(entry)
        return [play for play in by_id.values() if not _is_amendment(play)]

    @cached_property
    def standing(self) -> list[AnyEntry]:
        """The entries, without those of an outcome that was taken back."""
        kept = {entry.seq for play in self.plays for entry in outcome_of(play)}
        return [entry for entry in self.entries if not entry.play_id or entry.seq in kept]

    @cached_property
    def npcs(self) -> dict[UUID, NpcState]:
        return {key: each for key, each in self.things.items() if isinstance(each, NpcState)}

    @cached_property
    def is_terse(self) -> bool:
        """Whether the table wrote too little for its notes to carry the story."""
        return len(self._prose.split()) < _TERSE_WORDS_A_PLAY * len(self.plays)

    def is_written_of(self, words: str) -> bool:
        """Whether a note or a thread shares a word with these, as "kid" in "grab kid"."""
        return bool((topics(words) - self._party_words) & self._topics)

    @cached_property
    def _topics(self) -> set[str]:
        return topics(" ".join((self._prose, *(each.state.title for each in self.threads))))

    @cached_property
    def _party_words(self) -> set[str]:
        return topics(" ".join(each.name for each in self.characters.values()))

    # Where things happen.

    @cached_property
    def _passages(self) -> tuple[list[str], dict[UUID | None, int]]:
        headings: list[str] = []
        by_scene: dict[UUID | None, int] = {}
        acts = (e for e in self.entries if not e.interlude and e.type not in _SCENERY)
        played = [e.scene_id for e in acts if e.aggregate != "campaign"]
        for scene_id in dict.fromkeys((*played, *self.places)):
            if scene_id and scene_id in self.places:
                place = capitalised(one_line(self.places[scene_id]))
                headings += [place] * (headings[-1:] != [place])
                by_scene[scene_id] = len(headings) - 1
        headings = headings or [_NO_PLACE]
        return [*headings, _WRITTEN_UP, _BETWEEN_SESSIONS], by_scene

    @property
    def headings(self) -> list[str]:
        """Of each passage: the places in turn, then the two for what came afterwards."""
        return self._passages[0]

    @cached_property
    def _passage_by_seq(self) -> dict[int, int]:
        """What happens in no scene goes with what came before, and a play stays in one piece."""
        found, by_play, latest = dict[int, int](), dict[UUID, int](), 0
        for entry in self.entries:
            if entry.scene_id:
                latest = self._passages[1].get(entry.scene_id, latest)
            passage = len(self.headings) - 1 if entry.interlude else latest
            found[entry.seq] = (
                by_play.setdefault(entry.play_id, passage) if entry.play_id else passage
            )
        return found

    def passage_of(self, entry: AnyEntry) -> int:
        return self._passage_by_seq.get(entry.seq, len(self.headings) - 2)

    def passage_of_write_up(self, entry: AnyEntry, scene_id: UUID | None) -> int:
        """For something that says itself which session, and perhaps which scene, it tells of."""
        if scene_id in self._passages[1]:
            return self._passages[1][scene_id]
        return min(self.passage_of(entry), len(self.headings) - 2)

    def place_of(self, entry: AnyEntry) -> str | None:
        return self.places.get(entry.scene_id) if entry.scene_id else None

    def position_of(self, entry: AnyEntry) -> int:
        """What was written after the session comes after all of it."""
        return self.start + self.positions.get(entry.seq, len(self.entries) + entry.seq)

    def is_retold(self, entry: AnyEntry, words: str) -> bool:
        """As "Turning the key" is by a note, just after it, that "Sorrel turned the key"."""
        at, told = self.position_of(entry), stems(words)
        soon = (n for n in self.notes if 0 < self.position_of(n.entries[0]) - at <= _SOON)
        return len(told) > 1 and any(told <= stems(note.state.text) for note in soon)

    def is_noted_nearby(self, entry: AnyEntry, words: str) -> bool:
        """Whether a note from about then shares a word with these."""
        at, told = self.position_of(entry), topics(words)
        near = (n for n in self.notes if abs(self.position_of(n.entries[0]) - at) <= _SOON)
        return any(told & topics(note.state.text) for note in near)

    # What to call people.

    @cached_property
    def _crowds(self) -> dict[UUID, str]:
        minor, names = minor_npcs(self.npcs.values()), Counter(n.name for n in self.npcs.values())
        return {
            key: common_noun(common_name(npc.name))
            for key, npc in self.npcs.items()
            # The rest of a numbered crowd may be in another session.
            if key in minor or names[npc.name] > 1 or (npc.minor is None and _is_numbered(npc.name))
        }

    def crowd_of(self, npc_id: UUID) -> str | None:
        """What a minor NPC is one of, as in "cultist". Those who share a name are always one."""
        return self._crowds.get(npc_id)

    def mention(self, subject_id: UUID, name: str | None = None) -> Mention | None:
        """Under its present name, unless given the one that it had. None if it is a secret."""
        if character := self.characters.get(subject_id):
            return Mention(id=subject_id, kind="character", name=respelled(name, character.name))
        thing = self.things.get(subject_id)
        if isinstance(thing, ThreadState):
            return Mention(id=subject_id, kind="thread", name=thing.title)
        if thing is None:
            return None
        kind: Any = "npc" if isinstance(thing, NpcState) else "clock"
        return Mention(id=subject_id, kind=kind, name=respelled(name, thing.name))

    def subject_of(self, entry: AnyEntry) -> Mention | None:
        return self.mention(entry.originator_id, entry.name)

    def target(self, party: Party | None) -> Mention | None:
        return self.mention(party.id, party.name) if party else None

    def called(self, who: Mention) -> str:
        """In the middle of a sentence: "Mother Brine", "the Giant Eel" or "a cultist"."""
        if who.kind != "npc":
            return who.name
        if crowd := self.crowd_of(who.id):
            return indefinite(crowd)
        if _is_numbered(who.name) and who.name != self.npcs[who.id].name:
            return indefinite(common_noun(common_name(who.name)))
        name, template = within_sentence(who.name), self.npcs[who.id].template
        is_species = any(each.id == template and each.name == name for each in self.rules.npcs)
        return f"the {name}" if is_species or takes_the(name, self._prose) else name

    @cached_property
    def _prose(self) -> str:
        return " ".join(note.state.text for note in self.notes)

    def label(self, npc_id: UUID) -> str:
        """Who an NPC is, in brackets, if its description begins with a few words on that."""
        first = clipped(finished(self.npcs[npc_id].description), _LONGEST_LABEL)
        return aside(first.removesuffix(".")) if first.endswith(".") else ""

    def pronouns(self, subject_id: UUID) -> Pronouns | None:
        who = self.characters.get(subject_id) or self.npcs.get(subject_id)
        return pronouns_from(who.pronouns) if who else None

    def npc_named(self, name: str | None) -> Mention | None:
        found = self._npc_names.get((name or "").casefold())
        return self.mention(*found) if found else None

    @cached_property
    def _npc_names(self) -> dict[str, tuple[UUID, str]]:
        former = ((e.originator_id, e.name) for e in self.entries if e.aggregate == "npc")
        present = ((key, npc.name) for key, npc in self.npcs.items())
        return {name.casefold(): (key, name) for key, name in (*former, *present) if name}

    @cached_property
    def lowered_names(self) -> frozenset[str]:
        everyone: list[CharacterState | NpcState] = [*self.characters.values(), *self.npcs.values()]
        return frozenset(word for each in everyone for word in each.name.lower().split())

    def named_in(self, text: str) -> list[Mention]:
        """The characters and NPCs that someone's words name, "Odo" counting for "Mayor Odo"."""
        return [who for who, pattern in self._patterns if pattern.search(text)]

    @cached_property
    def _patterns(self) -> list[tuple[Mention, re.Pattern[str]]]:
        named = (key for key in self.npcs if not self.crowd_of(key))
        everyone = distinct(map(self.mention, (*self.characters, *named)))
        ends = {who: {who.name, *_names_within(who.name)} for who in everyone}
        taken = Counter(form for forms in ends.values() for form in forms)
        own = {who: {f for f in forms if taken[f] == 1} | {who.name} for who, forms in ends.items()}
        return [
            (who, re.compile(rf"(?<!\w)({'|'.join(map(re.escape, sorted(forms)))})(?!\w)"))
            for who, forms in own.items()
        ]

    def beat(
        self,
        kind: str,
        weight: Weight,
        entries: Sequence[AnyEntry],
        text: str,
        *,
        gist: str = "",
        also: Iterable[Mention | None] = (),
        place_by: AnyEntry | None = None,
        cost: bool = False,
    ) -> Beat:
        """A beat of the story. It is about its first event's subject, and told where that is."""
        first = entries[0]
        return Beat(
            id=f"{kind}-{first.seq}",
            weight=weight,
            text=finished(text),
            gist=finished(gist) if gist else "",
            seqs=cited(entry.seq for entry in entries),
            mentions=distinct((self.subject_of(first), *also)),
            at=self.position_of(place_by or first),
            passage=self.passage_of(place_by or first),
            cost=cost,
        )


def respelled(name: str | None, present: str) -> str:
    """A name that has only had its spelling mended is told as it now is."""
    if not name or name == present:
        return present
    alike = SequenceMatcher(None, name.casefold(), present.casefold()).ratio() >= _SAME_NAME
    return present if alike else name


def outcome_of(play: Sequence[AnyEntry]) -> list[AnyEntry]:
    """A play's events without those of an outcome that was taken back."""
    rolls = [n for n, e in enumerate(play) if isinstance(e.data, RolledMove | AmendedRoll)]
    return [e for n, e in enumerate(play) if not rolls or n <= rolls[0] or n >= rolls[-1]]


def _is_amendment(play: Sequence[AnyEntry]) -> bool:
    kinds = [type(entry.data) for entry in play]
    return AmendedRoll in kinds and not any(issubclass(each, Declared) for each in kinds)


def _is_numbered(name: str) -> bool:
    return name.removesuffix(")")[-1:].isdigit()


def _names_within(name: str) -> list[str]:
    words = name.split() or [name]
    return [w for w in (words[0], words[-1]) if w.istitle() and len(w) > 2 and w != "The"]
