"""A command as a reader sees it: a run of events, of which one is the point."""

from collections.abc import Sequence

from domain.character.advancement import LeveledUp
from domain.character.corrections import CorrectedSheet
from domain.character.creation import RemovedCharacter
from domain.character.legacy import Respawned
from domain.character.play_events import AmendedRoll, Declared
from domain.history.envelope import AnyEntry

_LEADS = (Declared, AmendedRoll, Respawned, LeveledUp, CorrectedSheet, RemovedCharacter)


def lead_of(entries: Sequence[AnyEntry]) -> AnyEntry:
    """The event that the others lead up to or follow from."""
    leads = (
        entry
        for entry in entries
        if isinstance(entry.data, _LEADS) or entry.aggregate == "campaign"
    )
    return next(leads, entries[0])
