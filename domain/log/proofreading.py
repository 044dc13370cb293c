"""Anyone can compute a hash chain, so a log from elsewhere must also make sense."""

from collections.abc import Iterable
from typing import Any
from uuid import UUID

import msgspec

from domain.campaign.adoption import AdoptedRuleset
from domain.campaign.sessions import SessionStarted
from domain.campaign.setup import CreatedCampaign
from domain.campaign.state import CAMPAIGN_ID
from domain.character.creation import CreatedCharacter
from domain.log.aggregate import Held
from domain.log.catalogue import KINDS
from domain.log.envelope import AnyEntry, Header
from domain.log.replay import Replay
from domain.log.timeline import Jump, Rewound
from domain.play.making import Declared
from domain.rules.checks import faults_in
from domain.rules.ruleset import Ruleset
from domain.world.things import ThingState


class Nonsense(Exception):
    """No Scribe would have written this. The message completes "The event ..."."""


class Proofreader:
    """Folds a log from its first event, and stops at the first that cannot be right."""

    def __init__(self, jumps: Iterable[Jump]) -> None:
        jumps = list(jumps)
        self._replay = Replay(jumps)
        self._landings = {jump.to for jump in jumps}
        self._rules: dict[int, bytes] = {}
        self._last: AnyEntry | None = None
        self._command_start = 0

    @property
    def aggregates(self) -> dict[UUID, Held[Any]]:
        return self._replay.aggregates

    def read(self, entry: AnyEntry) -> Held[Any]:
        self._check_place(entry)
        before = self.aggregates.get(entry.originator_id)
        _check_aggregate(entry, before)
        self._check_content(entry, before)
        try:
            held = self._replay.fold(entry)
        except ValueError as error:
            raise Nonsense(f"cannot be replayed: {error}") from None
        if isinstance(held.state, ThingState) and held.state.id != held.id:
            raise Nonsense("carries another id than its aggregate's")
        self._last = entry
        return held

    def finish(self) -> Ruleset:
        """The rules in force at the end."""
        if self._last is None or self._last.seq != self._last.command_end:
            raise Nonsense("is not the end of a command")
        game: Any = self.aggregates[CAMPAIGN_ID].state
        return msgspec.json.decode(self._rules[game.rules_seq], type=Ruleset)

    def _check_place(self, entry: AnyEntry) -> None:
        last = self._last
        _require(entry.seq == (last.seq if last else 0) + 1, "is out of sequence")
        _require(entry.timestamp.tzinfo is not None, "has a time without an offset")
        _require(last is None or entry.timestamp >= last.timestamp, "is older than the one before")
        if last is None or last.seq == last.command_end:
            _require(entry.command_end >= max(2, entry.seq), "ends its command too early")
            self._command_start = entry.seq
            _check_header(entry, entry.command)
        else:
            same = (entry.command_id, entry.command_end) == (last.command_id, last.command_end)
            alike = isinstance(entry.data, Rewound) == isinstance(last.data, Rewound)
            _require(same and alike and entry.command is None, "breaks into another's command")
        whole = entry.seq == entry.command_end
        _require(whole or entry.seq not in self._landings, "is rewound to, but ends no command")
        opening = {1: CreatedCampaign, 2: AdoptedRuleset}.get(entry.seq, object)
        _require(isinstance(entry.data, opening), "is not how a campaign begins")

    def _check_content(self, entry: AnyEntry, before: Held[Any] | None) -> None:
        event = entry.data
        if isinstance(event, Rewound):
            _require(0 < event.to < self._command_start, "rewinds to a point that is not past")
            spans = event.undone + event.restored
            _require(all(0 < s.first <= s.last < entry.seq for s in spans), "names no past events")
        elif isinstance(event, AdoptedRuleset):
            self._rules[entry.seq] = _checked_rules(bytes(entry.rules))
        elif isinstance(event, SessionStarted):
            latest = before.state.session if before and before.state else None
            _require(event.number == (latest.number if latest else 0) + 1, "misnumbers its session")
        elif isinstance(event, Declared):
            _require(entry.play_id is not None, "belongs to no play")


def _require(holds: bool, otherwise: str) -> None:
    if not holds:
        raise Nonsense(otherwise)


def _check_header(entry: AnyEntry, header: Header | None) -> None:
    if header is None:
        raise Nonsense("begins a command without saying which")
    _require(all(0 < each.seq < entry.seq for each in header.relied_on), "relies on the future")
    if header.result.kind not in ("campaign", "ruleset", "rewind"):
        try:
            int(header.result.key) if header.result.kind == "session" else UUID(header.result.key)
        except ValueError:
            raise Nonsense("names no result") from None


def _check_aggregate(entry: AnyEntry, before: Held[Any] | None) -> None:
    event, is_campaign = entry.data, entry.aggregate == "campaign"
    _require(
        entry.originator_version == (before.version if before else 0) + 1, "has the wrong version"
    )
    kinds = {
        entry.aggregate,
        KINDS.get(entry.type, entry.aggregate),
        *([before.kind] if before else []),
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
        raise Nonsense(f"holds no valid ruleset: {error}") from None
    if fault:
        raise Nonsense(f"holds no valid ruleset: {fault.detail.removesuffix('.')}")
    return stored
