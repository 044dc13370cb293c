"""Gathering what recaps are told from, without what was undone or is now a secret."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any
from uuid import UUID

from msgspec.structs import replace

from domain.campaign.sessions import SessionStarted
from domain.campaign.state import Session
from domain.character.creation import DescribedCharacter
from domain.character.play_events import AmendedRoll, Declared, OfferedChoice, Targeted
from domain.history.catalogue import AGGREGATES
from domain.history.envelope import AnyEntry
from domain.kernel.actors import Actor
from domain.kernel.aggregate import Snapshot
from domain.world import clocks, notes, npcs, threads
from projections.recap.source import Source, ToldNote, ToldThread, respelled
from projections.recap.standing import CAUSES, Figure, Standing
from projections.sheet import render
from projections.visibility import is_seen_by, seen_by
from service.queries import entities
from service.repository.campaign_at import CampaignAt
from service.repository.story import Story

# What can change the telling of an earlier session.
_AFTERTHOUGHTS = [
    AmendedRoll.__name__,
    *(each.__name__ for each in notes.NoteShown.__subclasses__()),
]
_THREAD_EVENTS = [each.__name__ for each in threads.ThreadShown.__subclasses__()]
_THINGS = ("npc", "clock", "note", "thread")


class SourceReader:
    """For one audience. Sessions that begin after `since` can be read, and share what is loaded."""

    def __init__(self, campaign: CampaignAt, audience: Actor, since: int = 0) -> None:
        self._campaign = campaign
        self._audience = audience
        self._since = since
        self._afterthoughts: list[AnyEntry] | None = None
        self._threads: list[ToldThread] | None = None

    async def source(self, session: Session | None, live: Sequence[AnyEntry]) -> Source:
        """Of a session or, for None, of play before the first. `live` are its events."""
        campaign, number = self._campaign, session.number if session else 0
        start = session.start_seq if session else 1
        entries = await self._with_late_amendments(seen_by(self._audience, live))
        told_notes, told_threads = await self._notes(number, entries), await self._all_threads()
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
        scenes = await entities.scenes_at(campaign, set(filter(None, scene_ids)))
        played_until = (session and session.end_seq) or campaign.seq
        return Source(
            number=number,
            start=start,
            entries=entries,
            rules=await campaign.at(played_until).rules(),
            places={key: scenes[key].place for key in sorted(scenes)},
            towns={key for key, scene in scenes.items() if scene.town},
            characters={key: _as_then(each, names.get(key)) for key, each in characters.items()},
            things={key: _as_then(each, names.get(key)) for key, each in things.items()},
            hidden=hidden,
            earlier_names=await self._earlier_names(entries, start),
            notes=told_notes,
            threads=told_threads,
        )

    async def _as_told(self, aggregate_id: UUID, seq: int) -> Snapshot[Any] | None:
        return await (await Story.of(self._campaign)).snapshot(aggregate_id, seq)

    async def _all_afterthoughts(self) -> list[AnyEntry]:
        if self._afterthoughts is None:
            live = self._campaign.live(self._since, types=_AFTERTHOUGHTS)
            self._afterthoughts = seen_by(self._audience, [entry async for entry in live])
        return self._afterthoughts

    async def _with_late_amendments(self, entries: Sequence[AnyEntry]) -> list[AnyEntry]:
        """A roll that was amended in a later session is told in its own, as it ended up."""
        seqs = {entry.seq for entry in entries}
        made = {entry.play_id for entry in entries if isinstance(entry.data, Declared)}
        late = (e for e in await self._all_afterthoughts() if isinstance(e.data, AmendedRoll))
        keys = {str(e.play_id) for e in late if e.play_id in made and e.seq not in seqs}
        plays = (await self._campaign.correlated(keys)).values()
        rest = (entry for play in plays for entry in play if entry.seq not in seqs)
        return [*entries, *seen_by(self._audience, rest)]

    async def _notes(self, number: int, entries: Sequence[AnyEntry]) -> list[ToldNote]:
        """Those that name this session, and those shown during it that name none."""
        shown: dict[UUID, list[AnyEntry]] = defaultdict(list)
        for entry in entries:
            if isinstance(entry.data, notes.AddedNote | notes.RevealedNote):
                shown[entry.originator_id].append(entry)
        written = [e for e in await self._all_afterthoughts() if e.aggregate == "note"]
        dated = {e.originator_id: [e] for e in reversed(written) if e.data.note.session == number}
        told = []
        for key, own in (dated | shown).items():
            state = await self._visible(key)
            if state and (state.session == number or (state.session is None and key in shown)):
                told.append(ToldNote(state, own))
        return told

    async def _all_threads(self) -> list[ToldThread]:
        if self._threads is None:
            shown: dict[UUID, list[AnyEntry]] = defaultdict(list)
            live = [entry async for entry in self._campaign.live(types=_THREAD_EVENTS)]
            for entry in seen_by(self._audience, live):
                shown[entry.originator_id].append(entry)
            states = [(await self._visible(key), own) for key, own in shown.items()]
            self._threads = [ToldThread(state, own) for state, own in states if state]
        return self._threads

    async def _visible(self, thing_id: UUID) -> Any:
        snapshot = await self._campaign.snapshot(thing_id)
        return snapshot.state if snapshot and is_seen_by(self._audience, snapshot) else None

    async def _things(self, ids: Collection[UUID]) -> tuple[dict[UUID, Any], dict[UUID, str]]:
        """Each as it last was, and the names of those that the audience may no longer see."""
        things, hidden = dict[UUID, Any](), dict[UUID, str]()
        for key in sorted(ids):
            snapshot = await self._campaign.snapshot(key)
            if snapshot is None or snapshot.kind not in _THINGS:
                continue
            if snapshot.state is None and snapshot.tip:
                snapshot = await self._campaign.last_snapshot(key) or snapshot
            if snapshot.state and not is_seen_by(self._audience, snapshot):
                hidden[key] = AGGREGATES[snapshot.kind].label(snapshot.state) or ""
            elif snapshot.state and snapshot.kind != "note":
                things[key] = snapshot.state
        return things, hidden

    async def _earlier_names(self, entries: Sequence[AnyEntry], start: int) -> dict[UUID, str]:
        renaming = (e for e in entries if isinstance(e.data, DescribedCharacter | npcs.ChangedNpc))
        names = {}
        for key in {entry.originator_id for entry in renaming}:
            then = await self._as_told(key, start)
            if then and then.state and is_seen_by(self._audience, then):
                names[key] = then.state.name
        return names

    async def end_of(self, session: Session) -> int:
        """The last `seq` before the next session."""
        async for entry in self._campaign.live(session.start_seq, types=[SessionStarted.__name__]):
            return entry.seq - 1
        return self._campaign.seq

    async def standing(self, start: int, end: int, who: Iterable[UUID]) -> Standing:
        campaign = self._campaign
        cast = [figure for key in who if (figure := await self._figure(key, end))]
        running: list[Snapshot[clocks.ClockState]] = []
        async for added in campaign.live(0, end, types=[clocks.AddedClock.__name__]):
            then, now = await self._as_told(added.originator_id, end), None
            if then and then.state and is_seen_by(self._audience, then):
                now, _ = await self._things([then.id])
            running += [then] if then and now else []
        return Standing(start, cast, running, await campaign.rules())

    async def _figure(self, character_id: UUID, end: int) -> Figure | None:
        campaign = self._campaign
        snapshot = await self._as_told(character_id, end)
        if snapshot is None or snapshot.state is None:
            return None
        state = snapshot.state
        scenes = await entities.scenes_at(campaign, list(filter(None, [state.where.scene_id])))
        plays = await campaign.correlated({str(choice.play_id) for choice in state.choices})
        offers = seen_by(self._audience, (entry for play in plays.values() for entry in play))
        waiting = {
            entry.seq: entry.data.move_name
            for entry in offers
            if isinstance(entry.data, OfferedChoice)
            and any(choice.id == entry.data.choice.id for choice in state.choices)
        }
        return Figure(
            sheet=render(character_id, state, await campaign.rules()),
            place=next((scene.place for scene in scenes.values()), state.where.place),
            causes=await self._causes(snapshot, end),
            waiting=waiting,
            removed=state.removed,
        )

    async def _causes(self, character: Snapshot[Any], end: int) -> dict[str, int]:
        """The last event of each kind that the audience may see, or else the creation."""
        found = dict.fromkeys(CAUSES, character.first_seq)
        for kind, types in CAUSES.items():
            live = self._campaign.live(0, end, types=types, aggregate=character.id, descending=True)
            async for entry in live:
                if self._audience.sees(entry.secrecy):
                    found[kind] = entry.seq
                    break
        return found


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
