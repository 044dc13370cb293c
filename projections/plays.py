"""Plays, and the choices and proposals that wait for an answer."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Literal
from uuid import UUID

from msgspec.structs import replace

from domain.character.play_events import Declared, fold_play
from domain.character.plays import Answer, Choice, Damage, Inputs, OfferedOption, Play
from domain.character.state import Bond, CharacterState
from domain.dice.throws import FreeRoll
from domain.history.envelope import AnyEntry
from domain.kernel.values import Value, Visibility
from domain.procedures.moves.answering import answerer
from domain.rules.effects import Chooser
from domain.rules.rolls import Roll
from domain.rules.terms import BandId


class PendingChoice(Value):
    id: UUID
    chooser: Chooser
    min: int
    max: int
    options: tuple[OfferedOption, ...]


class PlayView(Value):
    """One use of a move. `roll` is null for a move without dice; `chosen` holds option ids."""

    id: UUID
    seq: int
    command_id: UUID
    character_id: UUID
    move: str
    move_name: str
    stat: str | None
    target: UUID | None
    play: UUID | None
    weapon: UUID | None
    situations: tuple[str, ...]
    inputs: Inputs
    note: str | None
    visibility: Visibility
    band: BandId | None
    text: str
    roll: Roll | None
    pending: tuple[PendingChoice, ...]
    chosen: tuple[str, ...]
    answers: tuple[Answer, ...]
    damage: Damage | None
    effect_rolls: tuple[FreeRoll, ...]


class Waiting(Value, tag_field="kind"):
    """`answered_by` is the character whose player answers, or null for a GM. POST to `href`."""

    href: str
    character_id: UUID
    answered_by: UUID | None


class WaitingChoice(Waiting, tag="choice"):
    id: UUID
    play_id: UUID
    move: str
    chooser: Chooser
    min: int
    max: int
    options: tuple[OfferedOption, ...]


class WaitingProposal(Waiting, tag="bond"):
    id: UUID
    chooser: Literal["target"]
    bond: Bond
    new_bond: Bond | None


def view_play(entries: Sequence[AnyEntry]) -> PlayView | None:
    """From the play's live entries, after the visibility filter."""
    play = fold_play(entries)
    if play is None:
        return None
    return PlayView(
        id=play.id,
        seq=play.seq,
        command_id=entries[0].command_id,
        character_id=play.character_id,
        move=play.move,
        move_name=play.move_name,
        stat=play.stat,
        target=play.target.id if play.target else None,
        play=play.about,
        weapon=play.weapon,
        situations=play.situations,
        inputs=play.inputs,
        note=play.note,
        visibility=play.secrecy.visibility,
        band=play.band,
        text=play.text,
        roll=play.roll,
        pending=tuple(map(_pending, play.pending)),
        chosen=play.chosen,
        answers=play.answers,
        damage=play.damage,
        effect_rolls=play.effect_rolls,
    )


def with_notes(entries: list[AnyEntry], notes: Mapping[UUID | None, str | None]) -> list[AnyEntry]:
    """As if these plays had been made with these notes."""
    return [
        replace(entry, data=replace(entry.data, note=notes[entry.play_id]))
        if entry.play_id in notes and isinstance(entry.data, Declared)
        else entry
        for entry in entries
    ]


def _pending(choice: Choice) -> PendingChoice:
    return PendingChoice(
        id=choice.id, chooser=choice.chooser, min=choice.min, max=choice.max, options=choice.options
    )


def waiting_choices(campaign_href: str, plays: Iterable[Play]) -> Iterator[WaitingChoice]:
    for play in sorted(plays, key=lambda play: play.seq):
        for choice in play.pending:
            yield WaitingChoice(
                href=f"{campaign_href}/plays/{play.id}/choices",
                character_id=play.character_id,
                answered_by=answerer(play, choice),
                id=choice.id,
                play_id=play.id,
                move=play.move,
                chooser=choice.chooser,
                min=choice.min,
                max=choice.max,
                options=choice.options,
            )


def waiting_proposals(
    campaign_href: str, characters: dict[UUID, CharacterState]
) -> Iterator[WaitingProposal]:
    for character_id, state in characters.items():
        if proposal := state.proposal:
            bond = proposal.bond
            yield WaitingProposal(
                href=f"{campaign_href}/characters/{character_id}/bonds/{bond.id}/agreement",
                character_id=character_id,
                answered_by=bond.with_,
                id=bond.id,
                chooser="target",
                bond=bond,
                new_bond=proposal.new_bond,
            )
