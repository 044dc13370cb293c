"""The events of a play, which happen to the character who makes the move, and their fold."""

from collections.abc import Iterable
from typing import Any, Self
from uuid import UUID

from msgspec.structs import replace

from domain.character.carried import holding
from domain.character.plays import Answer, Choice, Damage, Inputs, Play
from domain.character.state import CharacterEvent, CharacterState, OpenChoice, Standing
from domain.dice import throws
from domain.dice.throws import FreeRoll, Throw
from domain.kernel.actors import Party
from domain.kernel.edits import By, Edits, To
from domain.kernel.event import DomainEvent
from domain.kernel.lookup import without
from domain.kernel.values import Mode, Value
from domain.rules.rolls import Roll
from domain.rules.terms import BandId


class PlayEvent(CharacterEvent):
    def onto(self, play: Play) -> Play:
        return play

    def fold_play(self, play: Play | None, change: DomainEvent[Any]) -> Play | None:
        """A play that is not at hand stays so, as when a session's end lapses its choices."""
        return play and self.onto(play)


class Targeted(PlayEvent):
    target: Party | None

    def public(self) -> Self:
        return replace(self, target=None) if self.target and self.target.secret else self


class Declared(Targeted):
    move: str
    move_name: str
    about: UUID | None
    weapon: UUID | None
    situations: tuple[str, ...]
    inputs: Inputs
    damage_dice: Throw | None
    note: str | None
    text: str

    def opened(
        self, change: DomainEvent[Any], stat: str | None, roll: Roll | None, band: BandId | None
    ) -> Play:
        if change.play_id is None:
            raise ValueError("a move was made outside any play")
        return Play(
            id=change.play_id,
            seq=change.seq,
            character_id=change.originator_id,
            secrecy=change.secrecy,
            stat=stat,
            roll=roll,
            band=band,
            target=self.target,
            move=self.move,
            move_name=self.move_name,
            about=self.about,
            weapon=self.weapon,
            situations=self.situations,
            inputs=self.inputs,
            damage_dice=self.damage_dice,
            note=self.note,
            text=self.text,
        )


class RolledMove(Declared):
    """A move was rolled. It used up the forward modifiers in `spent`, and any `harm_rolled`."""

    stat: str | None
    roll: Roll
    requested_mode: Mode | None
    spent: tuple[UUID, ...]
    harm_rolled: int

    def apply(self, state: CharacterState) -> CharacterState:
        if not self.spent and not self.harm_rolled:
            return state  # The very same one, so what has been derived from it is kept.
        return replace(
            state,
            modifiers=without(state.modifiers, *self.spent),
            harm_to_roll=state.harm_to_roll - self.harm_rolled,
        )

    def fold_play(self, play: Play | None, change: DomainEvent[Any]) -> Play:
        return self.opened(change, self.stat, self.roll, self.roll.band)

    def intended(self, before: CharacterState) -> Edits:
        return {("harm_to_roll",): To(0)} if self.harm_rolled else {}


class MadeMove(Declared):
    """A move was made without dice. `band` is set when the situation spared it its roll."""

    band: BandId | None

    def fold_play(self, play: Play | None, change: DomainEvent[Any]) -> Play:
        return self.opened(change, None, None, self.band)


class OfferedChoice(PlayEvent):
    """A choice is pending on the play."""

    move_name: str
    choice: Choice

    def apply_at(self, state: CharacterState, change: DomainEvent[Any]) -> CharacterState:
        if change.play_id is None:
            raise ValueError("a choice was offered outside any play")
        opened = OpenChoice(
            id=self.choice.id,
            play_id=change.play_id,
            secrecy=change.secrecy,
            blocks=self.choice.blocks,
        )
        return replace(state, choices=(*state.choices, opened))

    def onto(self, play: Play) -> Play:
        return replace(play, pending=(*play.pending, self.choice))


class Chose(Targeted):
    """A pending choice was answered. `target` is whoever the answer named."""

    move_name: str
    answer: Answer

    def apply(self, state: CharacterState) -> CharacterState:
        return replace(state, choices=without(state.choices, self.answer.choice))

    def onto(self, play: Play) -> Play:
        pending = without(play.pending, self.answer.choice)
        answers, named = (*play.answers, self.answer), (*play.named, self.target)
        return replace(play, pending=pending, answers=answers, named=named)


class LapsedChoice(PlayEvent):
    """A choice was still unanswered when the session ended or the character respawned."""

    choice: UUID

    def apply(self, state: CharacterState) -> CharacterState:
        return replace(state, choices=without(state.choices, self.choice))

    def onto(self, play: Play) -> Play:
        return replace(play, pending=without(play.pending, self.choice), lapsed=True)


class DealtDamage(Targeted):
    """Damage was dealt. An NPC with health suffers it in an event of its own."""

    move_name: str
    damage: Damage
    throw: throws.Throw | None

    def onto(self, play: Play) -> Play:
        return replace(
            play,
            damage=self.damage,
            damage_dice=self.throw,
            damage_rolled=True,
            damaged_before_answers=play.damaged_before_answers or not play.answers,
        )


class RolledForEffect(PlayEvent):
    """Dice were rolled for an effect of `cause`. What came of them follows as its own event."""

    cause: str
    roll: FreeRoll

    def onto(self, play: Play) -> Play:
        spare = list(play.spare_rolls)
        if self.roll in spare:
            spare.remove(self.roll)
        return replace(play, effect_rolls=(*play.effect_rolls, self.roll), spare_rolls=tuple(spare))


class SpentHold(Targeted):
    """One hold bought an option, and `left` remain."""

    move: str
    move_name: str
    option: str
    option_text: str
    text: str | None
    left: int

    def apply(self, state: CharacterState) -> CharacterState:
        return holding(state, self.move, self.left)

    def intended(self, before: CharacterState) -> Edits:
        return {("holds", self.move, "amount"): By(-1)}


class TookBackOutcome(PlayEvent):
    """What a play's outcome did to this character is taken back, leaving `standing`."""

    move_name: str
    standing: Standing

    def apply(self, state: CharacterState) -> CharacterState:
        return state.with_standing(self.standing)


class Aim(Value):
    """A play's target and weapon, as an amendment leaves them and as it found them."""

    retargeted: bool
    target: Party | None
    previous_target: Party | None
    weapon: UUID | None
    weapon_name: str | None
    previous_weapon: UUID | None
    previous_weapon_name: str | None


class AmendedRoll(PlayEvent):
    """A roll changed after the fact: `by` a move, a `helper`'s or their own, or else by the GM.

    `aim` is null unless the GM changed its target or its weapon.
    """

    move_name: str
    by: str | None
    helper: Party | None
    reason: str
    previous_total: int
    previous_band: BandId
    stat: str | None
    roll: Roll
    text: str
    aim: Aim | None = None

    def public(self) -> Self:
        if (aim := self.aim) is None:
            return self
        new, old = (None if p and p.secret else p for p in (aim.target, aim.previous_target))
        return replace(self, aim=replace(aim, target=new, previous_target=old))

    def apply_at(self, state: CharacterState, change: DomainEvent[Any]) -> CharacterState:
        choices = tuple(each for each in state.choices if each.play_id != change.play_id)
        return replace(state, choices=choices)

    def onto(self, play: Play) -> Play:
        return replace(
            play,
            stat=self.stat,
            roll=self.roll,
            band=self.roll.band,
            text=self.text,
            target=self.aim.target if self.aim else play.target,
            weapon=self.aim.weapon if self.aim else play.weapon,
            pending=(),
            answers=(),
            named=(),
            damage=None,
            damaged_before_answers=False,
            effect_rolls=(),
            spare_rolls=play.effect_rolls + play.spare_rolls,
            adjusted_by=(*play.adjusted_by, self.by) if self.by else play.adjusted_by,
        )


class ChangedPlayNote(PlayEvent):
    """The play's `note` was mended or, if it is null, struck out."""

    move_name: str
    note: str | None

    def onto(self, play: Play) -> Play:
        return replace(play, note=self.note)


def fold_play(changes: Iterable[DomainEvent[Any]]) -> Play | None:
    play = None
    for change in changes:
        if isinstance(change.data, PlayEvent):
            play = change.data.fold_play(play, change)
    return play
