"""A command as a reader sees it: a run of events, of which one is the point."""

from collections.abc import Sequence
from datetime import datetime
from uuid import UUID

from domain.character.advancement import LeveledUp
from domain.character.corrections import CorrectedSheet
from domain.character.creation import RemovedCharacter
from domain.character.legacy import Respawned
from domain.character.play_events import AmendedRoll, Declared
from domain.history.envelope import AnyEntry
from domain.history.timeline import Timeline
from domain.kernel.actors import Author
from domain.kernel.values import Value, Visibility
from domain.rules.ruleset import Ruleset
from projections.sentences import sentence

UNDO = "undo_command"

_LEADS = (Declared, AmendedRoll, Respawned, LeveledUp, CorrectedSheet, RemovedCharacter)


class CommandSummary(Value):
    """`seq` is its last event's, and `text` the sentence of the event that is its point."""

    command_id: UUID
    seq: int
    time: datetime
    actor: Author
    via: Author | None
    session: int | None
    visibility: Visibility
    undone: bool
    retracted: bool
    text: str


def summarise(seen: Sequence[AnyEntry], rules: Ruleset, timeline: Timeline) -> CommandSummary:
    """`seen` must have been through the visibility filter."""
    lead = lead_of(seen)
    return CommandSummary(
        command_id=lead.command_id,
        seq=lead.command_end,
        time=lead.timestamp,
        actor=lead.actor,
        via=lead.via,
        session=lead.session,
        visibility=lead.secrecy.visibility,
        undone=not timeline.is_live(lead),
        retracted=timeline.is_retracted(lead),
        text=sentence(lead, rules),
    )


def lead_of(entries: Sequence[AnyEntry]) -> AnyEntry:
    """The event that the others lead up to or follow from."""
    leads = (
        entry
        for entry in entries
        if isinstance(entry.data, _LEADS) or entry.aggregate == "campaign"
    )
    return next(leads, entries[0])
