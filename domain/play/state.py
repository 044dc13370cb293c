"""A play: one use of a move, folded from the events that carry its id."""

from collections.abc import Iterable
from typing import Any, Literal, Self
from uuid import UUID

from msgspec.structs import replace

from domain.character.state import CharacterEvent
from domain.dice.cup import Source, Throw
from domain.log.event import Change, Secrecy
from domain.rules.effects import Chooser, Pick
from domain.rules.moves import Need
from domain.rules.terms import BandId
from domain.values import Mode, Value

TermKind = Literal["base", "carried", "passive", "option", "request", "amendment"]
Inputs = dict[str, int | tuple[str, ...]]


class Party(Value):
    """A character or NPC, under the name that it had at the time."""

    id: UUID
    name: str
    kind: Literal["character", "npc"] = "character"
    secret: bool = False


class Term(Value):
    """One number added to dice. With `at_least`, it is whatever brings the total up to that."""

    label: str
    value: int
    kind: TermKind
    at_least: int | None = None


class Roll(Value):
    """`dice` are the kept ones. They and the modifiers add up to `total`."""

    dice: tuple[int, ...]
    dropped: tuple[int, ...]
    source: Source
    mode: Mode | None
    modifiers: tuple[Term, ...]
    total: int
    band: BandId


class Damage(Value):
    """`dice` are the kept ones. They and the modifiers add up to `total`."""

    dice: tuple[int, ...]
    dropped: tuple[int, ...]
    source: Source | None
    modifiers: tuple[Term, ...]
    total: int


class OfferedOption(Value):
    """`needs` names the fields that an answer must fill in to take this option."""

    id: str
    text: str
    repeatable: bool
    needs: tuple[Need, ...]


class Choice(Value):
    id: UUID
    chooser: Chooser
    min: int
    max: int
    options: tuple[OfferedOption, ...]
    list: str
    then: Pick | None


class Answer(Value):
    choice: UUID
    chooser: Chooser
    list: str
    options: tuple[OfferedOption, ...]
    text: str | None
    stat: str | None


class Play(Value):
    """`about` is another play, whose roll this one may change.

    `damage_dice` wait for their use until `damage_rolled`; from then on they are fixed.
    """

    id: UUID
    seq: int
    character_id: UUID
    secrecy: Secrecy
    move: str
    move_name: str
    stat: str | None
    target: Party | None
    about: UUID | None
    weapon: UUID | None
    situations: tuple[str, ...]
    inputs: Inputs
    note: str | None
    roll: Roll | None
    band: BandId | None
    text: str
    damage_dice: Throw | None
    pending: tuple[Choice, ...] = ()
    answers: tuple[Answer, ...] = ()
    damage: Damage | None = None
    damage_rolled: bool = False
    adjusted_by: tuple[str, ...] = ()
    lapsed: bool = False

    @property
    def chosen(self) -> tuple[str, ...]:
        return tuple(option.id for answer in self.answers for option in answer.options)


class PlayEvent(CharacterEvent):
    def onto(self, play: Play) -> Play:
        return play

    def fold_play(self, play: Play | None, change: Change[Any]) -> Play | None:
        """A play that is not at hand stays so, as when a session's end lapses its choices."""
        return play and self.onto(play)


class Targeted(PlayEvent):
    target: Party | None

    def public(self) -> Self:
        return replace(self, target=None) if self.target and self.target.secret else self


def fold_play(changes: Iterable[Change[Any]]) -> Play | None:
    play = None
    for change in changes:
        if isinstance(change.data, PlayEvent):
            play = change.data.fold_play(play, change)
    return play
