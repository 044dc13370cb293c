"""Sentences about moves, their choices and their damage."""

from domain.character.play_events import (
    AmendedRoll,
    ChangedPlayNote,
    Chose,
    DealtDamage,
    LapsedChoice,
    MadeMove,
    OfferedChoice,
    RolledMove,
    SpentHold,
    TookBackOutcome,
)
from domain.history.envelope import AnyEntry
from domain.rules.ruleset import Ruleset
from projections.sentences.phrases import aimed
from projections.words import (
    BANDS,
    aside,
    closed,
    counted,
)


def of(entry: AnyEntry, rules: Ruleset) -> str | None:
    event, who = entry.data, entry.name or ""
    match event:
        case RolledMove(roll=roll):
            move = f"{event.move_name}{aimed('on', event.target)}"
            return f"{who} rolled {roll.total} for {move}: {BANDS[roll.band]}"
        case MadeMove():
            return f"{who} used {event.move_name}{aimed('on', event.target)}"
        case OfferedChoice(choice=choice):
            chooser = {"player": who, "gm": "The GM", "target": f"{who}'s target"}[choice.chooser]
            return f"{chooser} has {counted(choice.max, 'option')} to pick for {event.move_name}"
        case Chose(answer=answer):
            picked = " ".join(closed(option.text) for option in answer.options)
            return f"Picked for {who}'s {event.move_name}: {picked}{aside(answer.text)}".rstrip()
        case LapsedChoice():
            return f"A choice on one of {who}'s moves lapsed unanswered"
        case DealtDamage():
            dealt = f"{event.damage.total} damage{aimed('to', event.target)}"
            return f"{who} dealt {dealt} with {event.move_name}"
        case TookBackOutcome():
            return f"What {event.move_name} did to {who} was taken back"
        case AmendedRoll(roll=roll):
            change = f"went from {event.previous_total} to {roll.total}, {BANDS[roll.band]}"
            return f"{who}'s {event.move_name} {change}{aside(event.reason)}"
        case SpentHold():
            on = aside(event.target.label if event.target else None)
            bought = f"{closed(event.option_text)}{on}{aside(event.text)}"
            return f"{who} spent 1 {rules.terms.hold} from {event.move_name}: {bought}"
        case ChangedPlayNote():
            change = f"now reads: {event.note}" if event.note else "was struck out"
            return f"The note on {who}'s {event.move_name} {change}"
    return None
