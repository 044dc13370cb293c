"""Receipts, built the same way for a new command, a retry, and a command read from the log."""

from collections.abc import Awaitable, Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any
from uuid import UUID

from msgspec import Raw
from msgspec.structs import replace

from domain.campaign.state import CAMPAIGN_ID
from domain.character.bonds import BondEvent
from domain.character.state import Bond
from domain.dice.throws import FreeRoll
from domain.history.catalogue import AGGREGATES
from domain.history.envelope import AnyEntry, ResultKind, ResultRef, StepRef, attributed
from domain.kernel.actors import THE_TABLE, Actor
from domain.kernel.event import Retracted, Rewound, Span
from domain.kernel.lookup import find_uuid
from domain.kernel.refusals import Missing
from domain.kernel.unit_of_work import CommandWarning
from domain.kernel.values import Value
from domain.rules.ruleset import Ruleset
from domain.world.clocks import ClockState
from domain.world.notes import NoteState
from domain.world.npcs import NpcState
from domain.world.rolls import LooseRoll
from domain.world.threads import ThreadState
from projections.campaign import CampaignView, SceneView, SessionView, view_scene
from projections.events import AnyEvent, view_recorded
from projections.plays import PlayView
from projections.recap.model import Recap
from projections.sentences import sentence
from projections.sheet import Sheet
from projections.visibility import as_seen_by, seen_by
from service.commands.subjects import ChangedSubject, SubjectChange, compare, subjects_of
from service.pacing import give_way
from service.queries import entities
from service.queries.recaps import session_recap
from service.repository.campaign_at import CampaignAt
from service.repository.pending import pending_campaign
from service.store.records import Record, encode

_MOST_COMPARED = 100


class Receipt(Value):
    """`seq` is the command's last event's. One that was already satisfied has no `events`."""

    command_id: UUID
    seq: int
    events: tuple[AnyEvent, ...]
    sheets: tuple[Sheet, ...]
    result: Any
    warnings: tuple[CommandWarning, ...]

    def json(self) -> bytes:
        """Without encoding its sheets again."""
        return encode(replace(self, sheets=[Raw(sheet.json) for sheet in self.sheets]))


class RewindResult(Value):
    """The events that left the story and returned to it, and the characters that left with them.

    `subjects` and `changes` cover the first 100 characters and things, and `truncated` says
    whether there were more.
    """

    undone: tuple[Span, ...]
    restored: tuple[Span, ...]
    sessions: tuple[int, ...]
    removed_characters: tuple[UUID, ...]
    subjects: tuple[ChangedSubject, ...]
    changes: tuple[SubjectChange, ...]
    truncated: bool


class Consequence(Value):
    """Later play that stands, although it used something that is now gone."""

    seq: int
    text: str


class RetractionResult(Value):
    """`changes` include those made `instead`, which has the results of those steps."""

    subjects: tuple[ChangedSubject, ...]
    changes: tuple[SubjectChange, ...]
    consequences: tuple[Consequence, ...]
    instead: tuple[Any, ...]


@dataclass(slots=True)
class CommandOutcome:
    """A command's events and the campaign on either side of them."""

    before: CampaignAt
    after: CampaignAt
    records: Sequence[Record]
    unrecorded_warnings: tuple[CommandWarning, ...] = ()
    entries: list[AnyEntry] = field(init=False)
    _sheets: dict[UUID, Sheet | None] | None = field(default=None, init=False)

    def __post_init__(self) -> None:
        self.entries = [record.entry for record in self.records]

    @classmethod
    async def from_log(cls, campaign: CampaignAt, after: int, last: int) -> "CommandOutcome":
        """The outcome of the stored command that wrote `after` < seq <= `last`."""
        records = [record async for record in campaign.log.scan(after, last)]
        return cls(before=campaign.at(after), after=campaign.at(last), records=records)

    def steps(self, result: ResultRef) -> Iterator[tuple[StepRef, "CommandOutcome"]]:
        """Of a batch, each as the outcome of a command of its own."""
        whole = pending_campaign(self.before, self.after.head, self.records)
        first = start = self.before.seq
        for step in result.steps or ():
            records = self.records[start - first : step.end - first]
            yield step, CommandOutcome(whole.at(start), whole.at(step.end), records)
            start = step.end

    async def sheets(self) -> dict[UUID, Sheet | None]:
        """The sheets that it may have changed; None for a character who is no longer there."""
        if self._sheets is None:
            self._sheets = await self._render_sheets()
        return self._sheets

    async def _render_sheets(self) -> dict[UUID, Sheet | None]:
        written = dict.fromkeys(entry.originator_id for entry in self.entries)
        if CAMPAIGN_ID in written and self.before.seq:
            old, new = await self.before.state(), await self.after.state()
            if old.rules_seq != new.rules_seq:
                written |= dict.fromkeys(await self.after.characters())
        known = self.after.head.aggregates
        return {
            each: await self.after.sheet(each) if await self.after.character(each) else None
            for each in written
            if each in known and known[each].kind == "character"
        }


async def receipt(outcome: CommandOutcome, command_id: UUID, reader: Actor, result: Any) -> Receipt:
    rules = await outcome.after.rules()
    return Receipt(
        command_id=command_id,
        seq=outcome.after.seq,
        events=tuple(await events_seen_by(reader, outcome.records, rules)),
        sheets=tuple(filter(None, (await outcome.sheets()).values())),
        result=result,
        warnings=_warnings(outcome, reader),
    )


async def events_seen_by(
    reader: Actor, records: Sequence[Record], rules: Ruleset
) -> list[AnyEvent]:
    events = []
    for record in records:
        if seen := as_seen_by(reader, attributed(record.entry, records[0].entry.command)):
            events.append(view_recorded(reader, seen, record.hash, rules))
        await give_way()
    return events


def _warnings(outcome: CommandOutcome, reader: Actor) -> tuple[CommandWarning, ...]:
    """They may be about any part of the command, so a secret play's are as secret as it is."""
    if not outcome.records:
        return outcome.unrecorded_warnings
    first = outcome.entries[0]
    if first.command is None or not first.command.warnings:
        return ()
    secret = any(not reader.sees(e.secrecy) for e in outcome.entries if e.aggregate == "character")
    return () if secret else first.command.warnings


async def result_of(outcome: CommandOutcome, reader: Actor, result: ResultRef) -> Any:
    return await RESULTS[result.kind][1](outcome, reader, result)


async def result_if_seen(outcome: CommandOutcome, reader: Actor, result: ResultRef) -> Any:
    """None where it is a secret, as it can be to anyone but the command's sender."""
    try:
        return await result_of(outcome, reader, result)
    except Missing:
        return None


async def _batch(outcome: CommandOutcome, reader: Actor, result: ResultRef) -> list[Any]:
    """Even a sheet is withheld for a secret step, since it would say whom that was about."""
    return [
        await result_if_seen(part, reader, step.result)
        if seen_by(reader, part.entries) or not part.entries
        else None
        for step, part in outcome.steps(result)
        if step.result.kind != "retraction"
    ]


async def _retraction(
    outcome: CommandOutcome, reader: Actor, result: ResultRef
) -> RetractionResult:
    compared = await compare(outcome.before, outcome.after, reader, subjects_of(outcome.entries))
    retracted = (e.data for e in seen_by(reader, outcome.entries) if isinstance(e.data, Retracted))
    later = [await outcome.before.log.entry(seq) for e in retracted for seq in e.consequences]
    rules = await outcome.after.rules()
    return RetractionResult(
        subjects=compared.subjects,
        changes=compared.changes,
        consequences=tuple(
            Consequence(seq=entry.seq, text=sentence(entry, rules)) for entry in later
        ),
        instead=tuple(await _batch(outcome, reader, result)),
    )


async def _scene(outcome: CommandOutcome, reader: Actor, result: ResultRef) -> SceneView:
    scene = await entities.scene_at(outcome.after, UUID(result.key))
    return view_scene(scene, await outcome.after.characters())


async def _bond(outcome: CommandOutcome, reader: Actor, result: ResultRef) -> Bond:
    """As it now is or, if the command erased it, as it was."""
    states = (await outcome.after.characters()).values()
    erased = (entry.data.bond for entry in outcome.entries if isinstance(entry.data, BondEvent))
    bonds = (*(bond for state in states for bond in state.bonds), *erased)
    return find_uuid(UUID(result.key), bonds, "bond")


async def _roll(outcome: CommandOutcome, reader: Actor, result: ResultRef) -> FreeRoll:
    return (await entities.aggregate_at(outcome.after, reader, LooseRoll, UUID(result.key))).roll


async def _world_aggregate(outcome: CommandOutcome, reader: Actor, result: ResultRef) -> Any:
    """As it now is or, if the command removed it, as it was."""
    snapshot = await outcome.after.snapshot(UUID(result.key))
    if snapshot is None:
        raise Missing(result.kind)
    campaign = outcome.after if snapshot.state else outcome.before
    return await entities.aggregate_at(campaign, reader, AGGREGATES[snapshot.kind], snapshot.id)


async def _rewind(outcome: CommandOutcome, reader: Actor, result: ResultRef) -> RewindResult:
    seen = seen_by(reader, outcome.entries)
    rewinds = [entry.data for entry in seen if isinstance(entry.data, Rewound)]
    ids = subjects_of(seen)
    compared = await compare(outcome.before, outcome.after, reader, ids[:_MOST_COMPARED])
    sheets = await outcome.sheets()
    return RewindResult(
        undone=rewinds[0].undone if rewinds else (),
        restored=rewinds[0].restored if rewinds else (),
        sessions=rewinds[0].sessions if rewinds else (),
        removed_characters=tuple(each for each, sheet in sheets.items() if sheet is None),
        subjects=compared.subjects,
        changes=compared.changes,
        truncated=len(ids) > _MOST_COMPARED,
    )


RESULTS: dict[
    ResultKind, tuple[type, Callable[[CommandOutcome, Actor, ResultRef], Awaitable[Any]]]
] = {
    "sheet": (Sheet, lambda o, _, result: o.after.sheet(UUID(result.key), or_removed=True)),
    "campaign": (CampaignView, lambda o, reader, _: entities.campaign_view_at(o.after, reader)),
    "ruleset": (Ruleset, lambda outcome, *_: outcome.after.rules()),
    "play": (
        PlayView,
        lambda o, reader, result: entities.play_at(o.after, reader, UUID(result.key)),
    ),
    "session": (
        SessionView,
        lambda o, _, result: entities.session_view_at(o.after, int(result.key)),
    ),
    "scene": (SceneView, _scene),
    "bond": (Bond, _bond),
    "roll": (FreeRoll, _roll),
    "rewind": (RewindResult, _rewind),
    "npc": (NpcState, _world_aggregate),
    "clock": (ClockState, _world_aggregate),
    "note": (NoteState, _world_aggregate),
    "thread": (ThreadState, _world_aggregate),
    "recap": (Recap, lambda o, _, result: session_recap(o.after, THE_TABLE, int(result.key))),
    "retraction": (RetractionResult, _retraction),
    "batch": (list[Any], _batch),
}
