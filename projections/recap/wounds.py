"""Telling the harm that characters took, and who fell or died of it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple
from uuid import UUID

from domain.character.health import ChangedStatus, Died, Healed, SufferedHarm
from domain.character.play_events import Declared, RolledMove
from domain.history.envelope import AnyEntry
from projections.recap.beats import Beat, Weight, distinct
from projections.recap.english import (
    at_place,
    is_noun_phrase,
    joined,
    plural,
    quoted,
    within_sentence,
)
from projections.recap.source import Source

# A wound is worth telling once it takes this share of the health that was left.
_SERIOUS = 1 / 3


class _Fall(NamedTuple):
    """A character was left dying, `after` their own last play. `end` saved or killed them."""

    harm: AnyEntry
    after: UUID | None
    end: AnyEntry | None = None

    @property
    def fatal(self) -> bool:
        return bool(self.end and isinstance(self.end.data, Died))


class Mishap(NamedTuple):
    """Harm that came of a play, and from no foe. `clause` follows its victim's name."""

    entry: AnyEntry
    clause: str


class Wounds:
    def __init__(self, source: Source) -> None:
        self._source = source
        self._mishaps: dict[UUID, Mishap] = {}
        self._wounds: list[AnyEntry] = []
        self._falls: list[_Fall] = []
        self._read_wounds()
        self._read_falls()

    def harm_after(self, play_id: UUID) -> Mishap | None:
        return self._mishaps.get(play_id)

    def saved_a_life(self, entry: AnyEntry) -> bool:
        return any(fall.end is entry and not fall.fatal for fall in self._falls)

    def is_last_stand(self, play_id: UUID) -> bool:
        return any(fall.fatal and fall.after == play_id for fall in self._falls)

    def death_of(self, death: AnyEntry) -> str:
        """Where it was, and of what."""
        place = self._source.place_of(death)
        blows = (
            cause_of(self._source, fall.harm, "by") for fall in self._falls if fall.end is death
        )
        blow = next((f", struck down{each}" for each in blows if each.startswith(" by")), "")
        return f"{death.name} died{f' {at_place(place)}' if place else ''}{_epitaph(death) or blow}"

    def beats(self) -> Iterator[Beat]:
        yield from self._of_wounds()
        yield from self._of_falls()

    def _read_wounds(self) -> None:
        """Harm from no foe goes with the play that its victim has just made, if that went badly."""
        latest: AnyEntry | None = None
        for entry in self._source.standing:
            event = entry.data
            if isinstance(event, Declared):
                latest = None if _is_harm_roll(event) else entry
            elif isinstance(event, SufferedHarm) and event.lost:
                if latest and latest.play_id and self._came_of(entry, latest):
                    if self._is_notable([entry]):
                        self._mishaps[latest.play_id] = Mishap(entry, self._took([entry]))
                    latest = None
                else:
                    self._wounds.append(entry)

    def _came_of(self, harm: AnyEntry, made: AnyEntry) -> bool:
        source = self._source
        if harm.originator_id != made.originator_id or harm.data.status == "dying":
            return False
        if source.npc_named(harm.data.source) or source.passage_of(harm) != source.passage_of(made):
            return False
        rolled_badly = isinstance(made.data, RolledMove) and made.data.roll.band not in (
            "strong",
            "critical",
        )
        return harm.play_id == made.play_id or rolled_badly

    def _of_wounds(self) -> Iterator[Beat]:
        source = self._source
        groups: dict[tuple[int, str], list[AnyEntry]] = defaultdict(list)
        for entry in self._wounds:
            foe = source.npc_named(entry.data.source)
            cause = (foe and source.crowd_of(foe.id)) or cause_of(self._source, entry, "from")
            groups[source.passage_of(entry), cause].append(entry)
        for entries in groups.values():
            foes = [source.npc_named(entry.data.source) for entry in entries]
            felled = [entry for entry in entries if entry.data.status == "dying"]
            victims: dict[UUID, list[AnyEntry]] = defaultdict(list)
            for entry in entries:
                if all(entry.originator_id != each.originator_id for each in felled):
                    victims[entry.originator_id].append(entry)
            if any(map(self._is_notable, victims.values())):
                first, *others = victims.values()
                clauses = [f"{first[0].name} {self._took(first, len(distinct(foes)) > 1)}"]
                clauses += (f"{own[0].name} took {_suffered(own)}" for own in others)
                told = [entry for own in victims.values() for entry in own]
                text = ", and ".join(clauses) if len(others) == 1 else joined(clauses)
                also = (*map(source.subject_of, told), *foes)
                yield source.beat("wound", Weight.HURT, told, text, also=also)

    def _read_falls(self) -> None:
        latest: dict[UUID, UUID | None] = {}
        dying: dict[UUID, _Fall] = {}
        for entry in self._source.standing:
            event, who = entry.data, entry.originator_id
            if isinstance(event, Declared) and not _is_harm_roll(event):
                latest[who] = entry.play_id
            elif isinstance(event, SufferedHarm) and event.lost and event.status == "dying":
                dying.setdefault(who, _Fall(entry, latest.pop(who, None)))
            elif who in dying and (
                isinstance(event, Died)
                or (isinstance(event, Healed | ChangedStatus) and event.status != "dying")
            ):
                self._falls.append(dying.pop(who)._replace(end=entry))
        self._falls += dying.values()

    def _of_falls(self) -> Iterator[Beat]:
        source = self._source
        for fall in self._falls:
            harm, cause = fall.harm, cause_of(self._source, fall.harm, "by")
            text = f"{harm.name} was left dying{cause}"
            lived = [fall.end] if fall.end and not fall.fatal else []
            text += ", but pulled through" * bool(lived)
            foe = source.npc_named(harm.data.source)
            yield source.beat("dying", Weight.DYING, [harm, *lived], text, also=[foe], cost=True)
        made = {
            (e.play_id, e.originator_id) for e in source.entries if isinstance(e.data, Declared)
        }
        for entry in source.standing:
            # A death in the character's own play is told with that play.
            if isinstance(entry.data, Died) and (entry.play_id, entry.originator_id) not in made:
                text, gist = f"{entry.name} died{_epitaph(entry)}", self.death_of(entry)
                yield source.beat("death", Weight.DEATH, [entry], text, gist=gist, cost=True)

    def _is_notable(self, wounds: Sequence[AnyEntry]) -> bool:
        """A serious wound, or one whose source somebody wrote down."""
        first: SufferedHarm = wounds[0].data
        if cause_of(self._source, wounds[0], "from") and not self._source.npc_named(first.source):
            return True
        return _suffered(wounds) >= (first.health + first.lost) * _SERIOUS

    def _took(self, wounds: Sequence[AnyEntry], several_foes: bool = False) -> str:
        foe = self._source.npc_named(wounds[0].data.source)
        crowd = self._source.crowd_of(foe.id) if foe and several_foes else None
        cause = f" from the {plural(crowd)}" if crowd else cause_of(self._source, wounds[0], "from")
        return f"took {_suffered(wounds)} {self._source.rules.terms.harm}{cause}"


def cause_of(source: Source, entry: AnyEntry, preposition: str) -> str:
    """Nothing for the name of the move that did it, or of an NPC that is now a secret."""
    cause = (entry.data.source or "").strip()
    if foe := source.npc_named(cause):
        return f" {preposition} {source.called(foe)}"
    by_move = entry.play_id and any(move.name == cause for move in source.rules.moves)
    if not cause or by_move or cause in source.hidden.values():
        return ""
    if is_noun_phrase(cause):
        return f" {preposition} {within_sentence(cause)}"
    return f" ({quoted(cause)})"


def _is_harm_roll(event: Declared) -> bool:
    return isinstance(event, RolledMove) and bool(event.harm_rolled)


def _epitaph(death: AnyEntry) -> str:
    # In a play, the cause is only the move's name.
    cause = "" if death.play_id else (death.data.cause or "").strip()
    return f" ({quoted(cause)})" if cause else ""


def _suffered(wounds: Iterable[AnyEntry]) -> int:
    return sum(entry.data.suffered for entry in wounds)
