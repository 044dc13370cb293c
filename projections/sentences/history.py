"""Sentences about going back."""

from domain.history.envelope import AnyEntry, Undid
from domain.history.retraction.decision import in_words
from domain.kernel.event import Retracted, Rewound
from domain.rules.ruleset import Ruleset
from projections.words import aside


def of(entry: AnyEntry, rules: Ruleset) -> str | None:
    match entry.data:
        case Rewound() as event:
            return _of_rewind(entry, event)
        case Retracted() as event:
            return _of_retraction(entry, event, rules)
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


def _of_retraction(entry: AnyEntry, event: Retracted, rules: Ruleset) -> str:
    who, what = entry.actor.name, entry.name or f"a {entry.aggregate}"
    if event.forgiven:
        return f"{who} let {what} off {in_words(event.forgiven, rules)} that had been spent"
    if event.text is None:
        upshot = "is gone" if event.fields is None else "changed"
        return f"{who} put a mistake right, and {what} {upshot}"
    verb = "restored" if event.restores else "retracted"
    return f'{who} {verb} "{event.text.removesuffix(".")}"{aside(event.reason)}'
