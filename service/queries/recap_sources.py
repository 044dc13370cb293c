"""Gathering what recaps are told from, without what was undone or is now a secret."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any
from uuid import UUID

from msgspec.structs import replace

from domain.campaign.state import Session
from domain.character.creation import DescribedCharacter
from domain.character.play_events import AmendedRoll, Declared, OfferedChoice, Targeted
from domain.history.catalogue import AGGREGATES
from domain.history.envelope import AnyEntry
from domain.kernel.actors import Actor
from domain.kernel.aggregate import Snapshot
from domain.world import clocks, notes, npcs, threads
from projections.recap.source import Source, ToldNote, ToldThread, respelled
from projections.recap.standing import CAUSES, Figure, Standing, causes_needed
from projections.recap.written import is_in_play
from projections.sheet import render
from projections.visibility import is_seen_by, seen_by
from service.queries.recap_reads import RecapReads

_NOTE_EVENTS = [each.__name__ for each in notes.NoteShown.__subclasses__()]
_THREAD_EVENTS = [each.__name__ for each in threads.ThreadShown.__subclasses__()]
_THINGS = ("npc", "clock", "note", "thread")


class SourceReader:
    """Gives one audience its part of what is read."""

    def __init__(self, reads: RecapReads, audience: Actor) -> None:
        self._reads = reads
        self._audience = audience

    async def source(self, session: Session | None, live: Sequence[AnyEntry]) -> Source:
        """Of a session or, for None, of play before the first. `live` are its events."""
        campaign, number = self._reads.campaign, session.number if session else 0
        start = session.start_seq if session else 1
        entries = await self._with_late_amendments(seen_by(self._audience, live))
        told_notes = await self._notes(number, entries)
        told_threads = await self._threads(number, start)
        written: list[ToldNote | ToldThread] = [*told_notes, *told_threads]
        linked = (each for told in written for each in (told.state.id, *told.state.about))
        things, hidden = await self._things({*_named_by(entries), *linked})
        last = max(entry.seq for entry in live)
        everyone = (await campaign.characters(or_removed=True)).items()
        characters = {k: v for k, v in everyone if campaign.head.aggregates[k].first_seq <= last}
        present = {key: getattr(each, "name", "") for key, each in (characters | things).items()}
        entries = [_respelled(e, present) for e in entries if e.originator_id not in hidden]
        names = dict(_names_in(entries))
        # A note may name a scene in which nothing else happened.
        scene_ids = {e.scene_id for e in entries} | {note.state.scene for note in told_notes}
        scenes = await self._reads.scenes(scene_ids)
        played_until = (session and session.end_seq) or campaign.seq
        return Source(
            number=number,
            start=start,
            entries=entries,
            rules=await self._reads.rules_at(played_until),
            places={key: scene.place for key, scene in scenes.items()},
            towns={key for key, scene in scenes.items() if scene.town},
            characters={key: _as_then(each, names.get(key)) for key, each in characters.items()},
            things={key: _as_then(each, names.get(key)) for key, each in things.items()},
            hidden=hidden,
            earlier_names=await self._earlier_names(entries, start),
            notes=told_notes,
            threads=told_threads,
        )

    async def _with_late_amendments(self, entries: Sequence[AnyEntry]) -> list[AnyEntry]:
        """A roll that was amended in a later session is told in its own, as it ended up."""
        seqs, told = {entry.seq for entry in entries}, list(entries)
        made = {entry.play_id for entry in entries if isinstance(entry.data, Declared)}
        for play in await self._reads.plays(made & self._reads.index.amended_plays):
            rest = seen_by(self._audience, (entry for entry in play if entry.seq not in seqs))
            told += rest if any(isinstance(entry.data, AmendedRoll) for entry in rest) else ()
        return told

    async def _notes(self, number: int, entries: Sequence[AnyEntry]) -> list[ToldNote]:
        """Those that name this session, and those shown during it that name none."""
        shown: dict[UUID, list[AnyEntry]] = defaultdict(list)
        for entry in entries:
            if isinstance(entry.data, notes.AddedNote | notes.RevealedNote):
                shown[entry.originator_id].append(entry)
        told = []
        for key in dict.fromkeys((*shown, *self._reads.index.notes_naming(number))):
            state = await self._visible(key)
            if state and key in shown and state.session in (None, number):
                told.append(ToldNote(state, shown[key]))
            elif state and state.session == number:
                own = seen_by(self._audience, await self._reads.events(key, _NOTE_EVENTS))
                dated = [entry for entry in own if entry.data.note.session == number]
                told += [ToldNote(state, dated[:1])] if dated else []
        return told

    async def _threads(self, number: int, start: int) -> list[ToldThread]:
        """Those that were open at any time in the session, in the order that they were shown."""
        told = []
        for key in self._reads.index.lasting_into("thread", number, start):
            if state := await self._visible(key):
                own = seen_by(self._audience, await self._reads.events(key, _THREAD_EVENTS))
                told += [ToldThread(state, own)] if own else []
        in_play = (each for each in told if is_in_play(each, number))
        return sorted(in_play, key=lambda each: each.entries[0].seq)

    async def _visible(self, thing_id: UUID) -> Any:
        snapshot = await self._reads.now(thing_id)
        return snapshot.state if snapshot and is_seen_by(self._audience, snapshot) else None

    async def _things(self, ids: Collection[UUID]) -> tuple[dict[UUID, Any], dict[UUID, str]]:
        """Each as it last was, and the names of those that the audience may no longer see."""
        things, hidden = dict[UUID, Any](), dict[UUID, str]()
        for key in sorted(ids):
            snapshot = await self._reads.last(key)
            if snapshot is None or snapshot.kind not in _THINGS:
                continue
            if snapshot.state and not is_seen_by(self._audience, snapshot):
                hidden[key] = AGGREGATES[snapshot.kind].label(snapshot.state) or ""
            elif snapshot.state and snapshot.kind != "note":
                things[key] = snapshot.state
        return things, hidden

    async def _earlier_names(self, entries: Sequence[AnyEntry], start: int) -> dict[UUID, str]:
        renaming = (e for e in entries if isinstance(e.data, DescribedCharacter | npcs.ChangedNpc))
        names = {}
        for key in {entry.originator_id for entry in renaming}:
            then = await self._reads.as_told(key, start)
            if then and then.state and is_seen_by(self._audience, then):
                names[key] = then.state.name
        return names

    async def standing(self, number: int, start: int, end: int, who: Iterable[UUID]) -> Standing:
        """At `end`, which is in the session `number`."""
        cast = [figure for key in who if (figure := await self._figure(key, end))]
        running: list[Snapshot[clocks.ClockState]] = []
        for key in self._reads.index.lasting_into("clock", number, end):
            then, now = await self._reads.as_told(key, end), None
            if then and then.state and is_seen_by(self._audience, then):
                now, _ = await self._things([key])
            running += [then] if then and now else []
        return Standing(start, cast, running, await self._reads.campaign.rules())

    async def _figure(self, character_id: UUID, end: int) -> Figure | None:
        snapshot = await self._reads.as_told(character_id, end)
        if snapshot is None or snapshot.state is None:
            return None
        state = snapshot.state
        scenes = await self._reads.scenes([state.where.scene_id])
        plays = await self._reads.plays(choice.play_id for choice in state.choices)
        offers = seen_by(self._audience, (entry for play in plays for entry in play))
        waiting = {
            entry.seq: entry.data.move_name
            for entry in offers
            if isinstance(entry.data, OfferedChoice)
            and any(choice.id == entry.data.choice.id for choice in state.choices)
        }
        sheet = render(character_id, state, await self._reads.campaign.rules())
        place = next((scene.place for scene in scenes.values()), state.where.place)
        return Figure(
            sheet=sheet,
            place=place,
            causes={k: await self._cause(snapshot, k, end) for k in causes_needed(sheet, place)},
            waiting=waiting,
            removed=state.removed,
        )

    async def _cause(self, character: Snapshot[Any], kind: str, end: int) -> int:
        """The last event of that kind that the audience may see, or else the creation."""
        async for entry in self._reads.latest_first(character.id, CAUSES[kind], end):
            if self._audience.sees(entry.secrecy):
                return entry.seq
        return character.first_seq


def _named_by(entries: Iterable[AnyEntry]) -> Iterator[UUID]:
    """Harm `from` an NPC names it only as something that the command relied on."""
    for entry in entries:
        yield entry.originator_id
        if isinstance(entry.data, Targeted) and entry.data.target:
            yield entry.data.target.id
        if entry.command and entry.type == "SufferedHarm":
            yield from (each.aggregate_id for each in entry.command.relied_on)


def _names_in(entries: Iterable[AnyEntry]) -> Iterator[tuple[UUID, str]]:
    for entry in entries:
        if isinstance(entry.data, Targeted) and entry.data.target:
            yield entry.data.target.id, entry.data.target.name
        if entry.name and entry.aggregate in ("character", "npc"):
            yield entry.originator_id, entry.name


def _respelled(entry: AnyEntry, present: Mapping[UUID, str]) -> AnyEntry:
    name = respelled(entry.name, present.get(entry.originator_id) or entry.name or "")
    return entry if name == entry.name or not entry.name else replace(entry, name=name)


def _as_then(state: Any, name: str | None) -> Any:
    """As it now is, but under the name that it had in the session."""
    return replace(state, name=respelled(name, state.name)) if name else state
