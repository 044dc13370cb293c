"""Sentences about moves, their choices and their damage."""

from collections.abc import Iterator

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
from domain.rules.ruleset import Ruleset, once_per_ruleset
from domain.rules.terms import BandId
from projections.sentences.edits import joined, old_values_of, shown
from projections.sentences.phrases import aimed
from projections.words import (
    BANDS,
    aside,
    closed,
    counted,
    listed,
)

_HARM_BANDS: dict[BandId, str] = {
    "catastrophe": "the lightest of blows",
    "miss": "a light blow",
    "weak": "a middling blow",
    "strong": "a severe blow",
    "critical": "the worst of blows",
}


def of(entry: AnyEntry, rules: Ruleset) -> str | None:
    event, who = entry.data, entry.name or ""
    match event:
        case RolledMove(roll=roll):
            move = f"{event.move_name}{aimed('on', event.target)}"
            return f"{who} rolled {roll.total} for {move}: {_verdict(event, rules)}"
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
        case AmendedRoll():
            return (
                f"{who}'s {event.move_name} {listed(_amended(event, rules))}{aside(event.reason)}"
            )
        case SpentHold():
            on = aside(event.target.label if event.target else None)
            bought = f"{closed(event.option_text)}{on}{aside(event.text)}"
            return f"{who} spent 1 {rules.terms.hold} from {event.move_name}: {bought}"
        case ChangedPlayNote():
            change = f"now reads: {event.note}" if event.note else "was struck out"
            old = old_values_of(entry).get("note")
            was = [f"It read {shown(old)}"] if old else []
            return joined(f"The note on {who}'s {event.move_name} {change}", *was)
    return None


def _verdict(event: RolledMove | AmendedRoll, rules: Ruleset) -> str:
    """On a roll of harm high is bad, so its band is no hit or miss."""
    of_harm = event.move_name in _harm_moves(rules)
    return (_HARM_BANDS if of_harm else BANDS)[event.roll.band]


@once_per_ruleset
def _harm_moves(rules: Ruleset) -> frozenset[str]:
    """By name, which is all that an amendment has of its move."""
    return frozenset(move.name for move in rules.moves if move.roll and move.roll.harm)


def _amended(event: AmendedRoll, rules: Ruleset) -> Iterator[str]:
    roll, aim = event.roll, event.aim
    if aim is None or roll.total != event.previous_total:
        yield f"went from {event.previous_total} to {roll.total}, {_verdict(event, rules)}"
    if aim and aim.retargeted:
        instead = aimed("instead of", aim.previous_target)
        yield f"is now aimed {f'at {aim.target.label}' if aim.target else 'elsewhere'}{instead}"
    if aim and aim.weapon != aim.previous_weapon:
        new, old = (each or "no weapon" for each in (aim.weapon_name, aim.previous_weapon_name))
        yield f"is now made with {new} instead of {old}"
