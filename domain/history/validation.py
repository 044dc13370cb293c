"""Anyone can compute a hash chain, so a log from elsewhere must also make sense."""

from collections.abc import Iterable
from typing import Any
from uuid import UUID

import msgspec

from domain.campaign.sessions import SessionStarted
from domain.campaign.setup import AdoptedRuleset, CreatedCampaign
from domain.campaign.state import CAMPAIGN_ID
from domain.character.bonds import DroppedResolution
from domain.character.creation import CreatedCharacter
from domain.character.play_events import Declared, LapsedChoice
from domain.history.catalogue import KINDS
from domain.history.envelope import AnyEntry, Header, ResultRef
from domain.history.replay import Replay
from domain.history.timeline import Jump
from domain.kernel.aggregate import Aggregate
from domain.kernel.event import Retracted, Rewound
from domain.kernel.values import MAX_SEQ
from domain.rules.checks import faults_in
from domain.rules.ruleset import Ruleset
from domain.world.things import ThingState


class InvalidEvent(Exception):
    """No Scribe would have written this. The message completes "The event ..."."""


class LogValidator:
    """Folds a log from its first event, and stops at the first that cannot be right."""

    def __init__(self, jumps: Iterable[Jump]) -> None:
        jumps = list(jumps)
        self.replay = Replay(jumps)
        self._landings = {jump.to for jump in jumps}
        self._rules: dict[int, bytes] = {}
        self._last: AnyEntry | None = None
        self._command_start = 0
        self._goes_back = False

    def read(self, entry: AnyEntry) -> Aggregate[Any]:
        self._check_place(entry)
        before = self.replay.aggregates.get(entry.originator_id)
        _check_aggregate(entry, before)
        self._check_content(entry, before)
        try:
            aggregate = self.replay.fold(entry)
        except ValueError as error:
            raise InvalidEvent(f"cannot be replayed: {error}") from None
        state = aggregate.state_or_none
        if isinstance(state, ThingState) and state.id != aggregate.id:
            raise InvalidEvent("carries another id than its aggregate's")
        self._last = entry
        return aggregate

    def finish(self) -> Ruleset:
        """The rules in force at the end."""
        if self._last is None or self._last.seq != self._last.command_end:
            raise InvalidEvent("is not the end of a command")
        campaign: Any = self.replay.aggregates[CAMPAIGN_ID].state
        return msgspec.json.decode(self._rules[campaign.rules_seq], type=Ruleset)

    def _check_place(self, entry: AnyEntry) -> None:
        last = self._last
        _require(entry.seq == (last.seq if last else 0) + 1, "is out of sequence")
        _require(entry.timestamp.tzinfo is not None, "has a time without an offset")
        _require(last is None or entry.timestamp >= last.timestamp, "is older than the one before")
        if last is None or last.seq == last.command_end:
            _require(entry.command_end >= max(2, entry.seq), "ends its command too early")
            self._command_start, self._goes_back = entry.seq, isinstance(entry.data, Rewound)
            _check_header(entry, entry.command)
        else:
            same = (entry.command_id, entry.command_end) == (last.command_id, last.command_end)
            # An undo goes back, and then may only lapse what it brought back too late.
            lapses = isinstance(entry.data, LapsedChoice | DroppedResolution)
            alike = lapses or isinstance(entry.data, Rewound) == self._goes_back
            _require(same and alike and entry.command is None, "breaks into another's command")
        whole = entry.seq == entry.command_end
        _require(whole or entry.seq not in self._landings, "is rewound to, but ends no command")
        opening = {1: CreatedCampaign, 2: AdoptedRuleset}.get(entry.seq, object)
        _require(isinstance(entry.data, opening), "is not how a campaign begins")

    def _check_content(self, entry: AnyEntry, before: Aggregate[Any] | None) -> None:
        event = entry.data
        if isinstance(event, Rewound):
            _require(0 < event.to < self._command_start, "rewinds to a point that is not past")
            spans = event.undone + event.restored
            _require(all(0 < s.first <= s.last < entry.seq for s in spans), "names no past events")
        elif isinstance(event, Retracted):
            named = (event.since, event.told_at, *event.events, *event.consequences)
            _require(all(2 < seq < self._command_start for seq in named), "names no past events")
            _require(all(seq >= event.since for seq in event.events), "misstates how far it goes")
            stays = event.fields is not None or entry.aggregate not in ("campaign", "character")
            _require(stays and before is not None, "retracts what cannot be")
        elif isinstance(event, AdoptedRuleset):
            self._rules[entry.seq] = _checked_rules(bytes(entry.rules))
        elif isinstance(event, SessionStarted):
            latest = before.state.session if before and before.state_or_none else None
            _require(
                (latest.number if latest else 0) < event.number <= MAX_SEQ, "misnumbers its session"
            )
        elif isinstance(event, Declared):
            _require(entry.play_id is not None, "belongs to no play")


def _require(holds: bool, otherwise: str) -> None:
    if not holds:
        raise InvalidEvent(otherwise)


def _check_header(entry: AnyEntry, header: Header | None) -> None:
    if header is None:
        raise InvalidEvent("begins a command without saying which")
    _require(all(0 < each.seq < entry.seq for each in header.relied_on), "relies on the future")
    _check_result(header.result)
    if steps := header.result.steps:
        ends = [entry.seq - 1, *(step.end for step in steps)]
        _require(ends == sorted(ends) and ends[-1] == entry.command_end, "misplaces its steps")
        for step in steps:
            _require(not step.result.steps, "has a step with steps of its own")
            _check_result(step.result)


def _check_result(result: ResultRef) -> None:
    if result.kind not in ("campaign", "ruleset", "rewind", "batch", "retraction"):
        try:
            int(result.key) if result.kind in ("session", "recap") else UUID(result.key)
        except ValueError:
            raise InvalidEvent("names no result") from None


def _check_aggregate(entry: AnyEntry, before: Aggregate[Any] | None) -> None:
    event, is_campaign = entry.data, entry.aggregate == "campaign"
    _require(
        entry.originator_version == (before.version if before else 0) + 1, "has the wrong version"
    )
    kinds = {
        entry.aggregate,
        KINDS.get(entry.type, entry.aggregate),
        *([before.KIND] if before else []),
    }
    _require(len(kinds) == 1, "happens to the wrong kind of thing")
    _require(is_campaign == (entry.originator_id == CAMPAIGN_ID), "mistakes the campaign's id")
    _require(not is_campaign or entry.play_id is None, "makes the campaign part of a play")
    _require(not is_campaign or entry.secrecy.visibility == "table", "makes the campaign a secret")
    creates = isinstance(event, CreatedCampaign | CreatedCharacter)
    _require(before is None or not creates, "creates what there already is")
    _require(before is not None or not isinstance(event, Rewound), "rewinds what never was")


def _checked_rules(stored: bytes) -> bytes:
    try:
        fault = next(faults_in(msgspec.json.decode(stored, type=Ruleset)), None)
    except msgspec.DecodeError as error:
        raise InvalidEvent(f"holds no valid ruleset: {error}") from None
    if fault:
        raise InvalidEvent(f"holds no valid ruleset: {fault.detail.removesuffix('.')}")
    return stored
