"""What a character carries from one move to the next: modifiers, hold and markers."""

from typing import Literal
from uuid import UUID

from msgspec.structs import replace

from domain.character.state import Character, CharacterEvent, CharacterState, Hold, Marker, Modifier
from domain.kernel.codes import Code
from domain.kernel.lookup import find_uuid, without
from domain.kernel.refusals import Refusal, require_room
from domain.kernel.unit_of_work import UnitOfWork
from domain.kernel.values import Bonus, Mode, Name, Request
from domain.rules.effects import Lasts, Until
from domain.rules.moves import Move
from domain.rules.ruleset import Ruleset

Ending = Literal["ended", "replaced", "spent"] | Until


class GainedModifier(CharacterEvent):
    """A modifier is now carried."""

    modifier: Modifier

    def apply(self, state: CharacterState) -> CharacterState:
        return replace(state, modifiers=(*state.modifiers, self.modifier))


class LostModifier(CharacterEvent):
    """A modifier ended. One that a roll spends is listed in `RolledMove` instead."""

    modifier: Modifier
    because: Ending

    def apply(self, state: CharacterState) -> CharacterState:
        return replace(state, modifiers=without(state.modifiers, self.modifier.id))


class GainedHold(CharacterEvent):
    """The character now holds `amount` for a move, `until` it lapses or, if null, is spent."""

    move: str
    move_name: str
    amount: int
    until: Until | None = "scene"

    def apply(self, state: CharacterState) -> CharacterState:
        holds = {hold.move: hold for hold in state.holds}
        holds[self.move] = Hold(move=self.move, amount=self.amount, until=self.until)
        return replace(state, holds=tuple(hold for hold in holds.values() if hold.amount))


class LostHold(CharacterEvent):
    """All hold for a move was let go, replaced, or lapsed with the scene."""

    move: str
    move_name: str
    amount: int
    because: Ending

    def apply(self, state: CharacterState) -> CharacterState:
        return holding(state, self.move, 0)


class GainedMarker(CharacterEvent):
    """A move has something to remember."""

    marker: Marker

    def apply(self, state: CharacterState) -> CharacterState:
        others = (marker for marker in state.markers if marker.id != self.marker.id)
        return replace(state, markers=(*others, self.marker))


class LostMarker(CharacterEvent):
    """What a move remembered has run out."""

    marker: Marker

    def apply(self, state: CharacterState) -> CharacterState:
        return replace(state, markers=tuple(m for m in state.markers if m != self.marker))


def holding(state: CharacterState, move: str, amount: int) -> CharacterState:
    holds = (replace(hold, amount=amount) if hold.move == move else hold for hold in state.holds)
    return replace(state, holds=tuple(hold for hold in holds if hold.amount))


class AddModifier(Request):
    label: Name
    lasts: Lasts
    value: Bonus = 0
    mode: Mode | None = None
    move: Name | None = None
    stat: Name | None = None


def require_mode_allowed(rules: Ruleset, mode: Mode | None) -> None:
    if mode and not rules.advantage_dice:
        raise Refusal(Code.NOT_IN_THIS_GAME, f"{rules.name} has no {mode} dice. Leave out `mode`.")


def add_modifier(work: UnitOfWork[Ruleset], character: Character, request: AddModifier) -> None:
    character.require_status()
    require_mode_allowed(work.rules, request.mode)
    modifier = Modifier(
        id=work.chance.new_id(),
        label=request.label,
        lasts=request.lasts,
        value=request.value,
        mode=request.mode,
        move=work.rules.move(request.move).id if request.move else None,
        stat=work.rules.stat(request.stat).id if request.stat else None,
    )
    gain_modifier(work, character, modifier)


def gain_modifier(work: UnitOfWork[Ruleset], character: Character, modifier: Modifier) -> None:
    require_room(character.state.modifiers, "modifiers")
    work.record(character, GainedModifier(modifier=modifier))


def end_modifier(work: UnitOfWork[Ruleset], character: Character, modifier_id: UUID) -> None:
    modifier = find_uuid(modifier_id, character.state.modifiers, "modifier")
    character.require_status()
    work.record(character, LostModifier(modifier=modifier, because="ended"))


def gain_hold(
    work: UnitOfWork[Ruleset], character: Character, move: Move, amount: int, until: Until | None
) -> None:
    if amount > 0:
        work.record(
            character, GainedHold(move=move.id, move_name=move.name, amount=amount, until=until)
        )


def release_hold(
    work: UnitOfWork[Ruleset], character: Character, move: Move, because: Ending
) -> None:
    if amount := character.state.held_for(move.id):
        event = LostHold(move=move.id, move_name=move.name, amount=amount, because=because)
        work.record(character, event)


def forget(work: UnitOfWork[Ruleset], character: Character, moment: Until) -> None:
    """Drop the markers that were to last until this moment."""
    for marker in character.state.markers:
        if marker.until == moment:
            work.record(character, LostMarker(marker=marker))


def expire(work: UnitOfWork[Ruleset], character: Character, moment: Until) -> None:
    """End whatever was to last until this moment."""
    state = character.state
    for modifier in state.modifiers:
        if modifier.until == moment:
            work.record(character, LostModifier(modifier=modifier, because=moment))
    forget(work, character, moment)
    for hold in state.holds:
        if hold.until == moment:
            # A redo can bring back hold for a move that the rules have dropped since.
            move = work.rules.moves_by_id.get(hold.move) or Move(id=hold.move, name=hold.move)
            release_hold(work, character, move, moment)
