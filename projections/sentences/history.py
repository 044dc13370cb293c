"""Sentences about going back."""

from domain.history.envelope import AnyEntry, Undid
from domain.kernel.event import Retracted, Rewound
from domain.rules.ruleset import Ruleset
from projections.words import aside


def of(entry: AnyEntry, rules: Ruleset) -> str | None:
    match entry.data:
        case Rewound() as event:
            return _of_rewind(entry, event)
        case Retracted() as event:
            what = (
                f'"{event.text.removesuffix(".")}"'
                if event.text
                else "a command that the table did not see"
            )
            return f"{entry.actor.name} retracted {what}{aside(event.reason)}"
    return None


def what_was_undone(undid: Undid | None) -> str | None:
    text = undid and (undid.gm_text or undid.text)
    if not undid or not text:
        return None
    later = " and what followed it" if undid.with_later else ""
    return f'{"redid" if undid.redoes else "undid"} "{text.removesuffix(".")}"{later}'


def _of_rewind(entry: AnyEntry, event: Rewound) -> str:
    if undone := what_was_undone(entry.undid):
        return f"{entry.actor.name} {undone}{aside(event.reason)}"
    what = "the campaign" if entry.aggregate == "campaign" else entry.name or f"a {entry.aggregate}"
    where = f"to event {event.to}" if event.to_version else "out of the story"
    verb = "undid a command, and so rewound" if event.undoes else "rewound"
    return f"{entry.actor.name} {verb} {what} {where}{aside(event.reason)}"
