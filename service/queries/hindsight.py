"""What an event's sentence needs from before it: what an edit replaced, and what an undo undid.

It is worked out once, as a command is recorded, and stored with the event. The first release did
not store it, so for that release's events the same is worked out as they are read.
"""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

from msgspec import UNSET
from msgspec.structs import replace

from domain.campaign.recaps import EditedRecap, RecapEdits
from domain.campaign.scenes import SceneChanged
from domain.campaign.sessions import SessionChanged
from domain.campaign.setup import AdoptedRuleset, RenamedCampaign
from domain.character.play_events import ChangedPlayNote, fold_play
from domain.history.catalogue import AGGREGATES
from domain.history.edits import EDITS, LINKS, Fields, edited, flat_fields, old_values, part_edited
from domain.history.envelope import AnyEntry, Header, Replaced, Undid, attributed
from domain.kernel.actors import PUBLIC, THE_GMS, THE_TABLE, Actor
from domain.kernel.event import Rewound
from projections.commands import UNDO, lead_of
from projections.sentences import sentence
from projections.visibility import seen_by
from projections.words import shortened
from service.pacing import give_way
from service.queries import entities
from service.repository.campaign_at import CampaignAt

LONGEST_QUOTE = 300
_MOST_REDOS = 8


class Explainer:
    """Fills in the events of the command `name`, in order, as they are stored after `before`."""

    def __init__(self, before: CampaignAt, name: str) -> None:
        self._before = before
        self._undo = Hindsight(before) if name == UNDO else None
        self._states: dict[UUID, Any] = {}
        self._unfolded: list[AnyEntry] = []

    async def on(self, entry: AnyEntry) -> AnyEntry:
        if self._undo:
            return await self._undo.of_undo(entry)
        if _lacks_replaced(entry):
            entry = await _of_edit(self._before, entry, await self._state(entry.originator_id))
        self._unfolded.append(entry)
        return entry

    async def _state(self, aggregate_id: UUID) -> Any:
        """Folded only now, since most commands have no edit."""
        for entry in self._unfolded:
            state = await self._known(entry.originator_id)
            self._states[entry.originator_id] = (
                AGGREGATES[entry.aggregate].following(state, entry) or state
            )
        self._unfolded.clear()
        return await self._known(aggregate_id)

    async def _known(self, aggregate_id: UUID) -> Any:
        if aggregate_id not in self._states:
            self._states[aggregate_id] = await _last_state(self._before, aggregate_id)
        return self._states[aggregate_id]


class Hindsight:
    """Fills in stored events, and reads nothing for one that lacks nothing. Filter them after."""

    def __init__(self, campaign: CampaignAt) -> None:
        self._campaign = campaign
        self._headers: dict[UUID, Header | None] = {}
        self._commands: dict[int, dict[UUID, list[AnyEntry]]] = {}

    async def on(self, entry: AnyEntry) -> AnyEntry:
        await give_way()
        return await self.with_role(await self.with_past(entry))

    async def with_role(self, entry: AnyEntry) -> AnyEntry:
        if entry.actor.as_gm is not UNSET:
            return entry
        return attributed(entry, await self._header(entry))

    async def with_past(self, entry: AnyEntry, redos: int = 0) -> AnyEntry:
        if _lacks_replaced(entry):
            before = self._campaign.at(entry.seq - 1)
            return await _of_edit(before, entry, await _last_state(before, entry.originator_id))
        if isinstance(entry.data, Rewound) and entry.undid is None and redos < _MOST_REDOS:
            header = await self._header(entry)
            if header and header.name == UNDO:
                return await self.of_undo(entry, redos)
        return entry

    async def of_undo(self, entry: AnyEntry, redos: int = 0) -> AnyEntry:
        """An undo takes each aggregate to just before the first command that it takes from it."""
        if not isinstance(entry.data, Rewound):
            return entry
        own = (await self._command_after(entry.data.to)).get(entry.originator_id)
        if not own:
            return entry
        table = replace(THE_TABLE, id=entry.secrecy.author_id or THE_TABLE.id)
        if isinstance(own[0].data, Rewound) and (
            undid := (await self.with_past(own[0], redos + 1)).undid
        ):
            if not table.sees(own[0].secrecy):  # Its `text` was for fewer readers than this has.
                undid = replace(undid, text=None, gm_text=undid.gm_text or undid.text)
            return replace(entry, undid=replace(undid, redoes=not undid.redoes))
        gm_text, text = [await self._quote(reader, own) for reader in (THE_GMS, table)]
        last = await self._campaign.at(min(entry.seq - 1, self._campaign.seq)).snapshot(
            entry.originator_id
        )
        undid = Undid(
            text=text,
            gm_text=None if gm_text == text else gm_text,
            with_later=bool(last and last.tip > own[-1].seq),
        )
        return replace(entry, undid=undid)

    async def _quote(self, reader: Actor, entries: Sequence[AnyEntry]) -> str | None:
        if not (seen := seen_by(reader, entries)):
            return None
        lead = next(each for each in entries if each.seq == lead_of(seen).seq)
        [lead] = seen_by(reader, [await self.with_past(lead, _MOST_REDOS)])
        rules = await self._campaign.at(lead.command_end).rules()
        return shortened(sentence(lead, rules), LONGEST_QUOTE)

    async def _command_after(self, seq: int) -> dict[UUID, list[AnyEntry]]:
        """Its events, by aggregate."""
        if seq not in self._commands:
            log, command = self._campaign.log, self._commands.setdefault(seq, {})
            for entry in await log.entries(seq, (await log.entry(seq + 1)).command_end):
                command.setdefault(entry.originator_id, []).append(entry)
        return self._commands[seq]

    async def _header(self, entry: AnyEntry) -> Header | None:
        if entry.command_id not in self._headers:
            log = self._campaign.log
            first = entry if entry.command else await log.first_of_command(entry.command_id)
            self._headers[entry.command_id] = first.command if first else None
        return self._headers[entry.command_id]


def _lacks_replaced(entry: AnyEntry) -> bool:
    """The rules that a campaign is founded with replace none."""
    return isinstance(entry.data, EDITS) and entry.replaced is None and entry.seq > 2


async def _last_state(campaign: CampaignAt, aggregate_id: UUID) -> Any:
    """Hiding a thing removes it first, so its edit follows what it was before that."""
    snapshot = await campaign.last_snapshot(aggregate_id)
    return snapshot.state if snapshot else None


async def _of_edit(before: CampaignAt, entry: AnyEntry, state: Any) -> AnyEntry:
    old = await _old(before, entry, state)
    values = old_values(entry, old) if old else {}
    return replace(
        entry, replaced=Replaced(values=values, names=await _names(before, entry, values))
    )


async def _old(before: CampaignAt, entry: AnyEntry, state: Any) -> object:
    match event := entry.data:
        case ChangedPlayNote():
            return fold_play(await before.correlated_with(str(entry.play_id)))
        case SessionChanged():
            found = await entities.sessions_at(before, [event.number])
            if not found or found[0].ended:
                return next(iter(found), None)
            # While it is open, those who attend are more than were listed.
            return await entities.session_view_at(before, event.number)
        case SceneChanged():
            return (await entities.scenes_at(before, [event.scene.id])).get(event.scene.id)
        case EditedRecap():
            return state or RecapEdits(session=event.session)
        case RenamedCampaign():
            return {"name": before.head.name_of(state)}
        case AdoptedRuleset():
            rules = await before.rules()
            return {"id": rules.id, "name": rules.name, "version": rules.version}
    return state and part_edited(event, state)


async def _names(before: CampaignAt, entry: AnyEntry, values: Fields) -> dict[str, str]:
    """Of the characters and things that came or went, if the table knows of them."""
    names = {}
    for field in filter(values.__contains__, LINKS):
        sides = values[field], flat_fields(edited(entry.data))[field]
        old, new = (set(each) if isinstance(each, list) else {each} for each in sides)
        for each in sorted(old ^ new):
            snapshot = await before.snapshot(UUID(each))
            if snapshot and snapshot.state:
                kind = AGGREGATES[snapshot.kind]
                if kind.secrecy(snapshot.state) == PUBLIC and (name := kind.label(snapshot.state)):
                    names[each] = name
    return names
