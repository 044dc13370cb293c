"""Sentences about going back."""

from domain.history.envelope import AnyEntry
from domain.kernel.event import Rewound
from domain.rules.ruleset import Ruleset
from projections.words import (
    aside,
)


def of(entry: AnyEntry, rules: Ruleset) -> str | None:
    match entry.data:
        case Rewound() as event:
            return _of_rewind(entry, event)
    return None


def _of_rewind(entry: AnyEntry, event: Rewound) -> str:
    what = "the campaign" if entry.aggregate == "campaign" else entry.name or f"a {entry.aggregate}"
    where = f"to event {event.to}" if event.to_version else "out of the story"
    verb = "undid a command, and so rewound" if event.undoes else "rewound"
    return f"{entry.actor.name} {verb} {what} {where}{aside(event.reason)}"
