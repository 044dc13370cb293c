"""A play: one use of a move, with its roll, its choices and its damage."""

from uuid import UUID

from domain.dice.throws import FreeRoll, Source, Throw
from domain.kernel.actors import Party, Secrecy
from domain.kernel.values import Value
from domain.rules.effects import Chooser, Pick
from domain.rules.features import Need
from domain.rules.rolls import Roll, Term
from domain.rules.terms import BandId

Inputs = dict[str, int | tuple[str, ...]]


class Damage(Value):
    """`dice` are the kept ones. They and the modifiers add up to `total`."""

    dice: tuple[int, ...]
    dropped: tuple[int, ...]
    source: Source | None
    modifiers: tuple[Term, ...]
    total: int


class OfferedOption(Value):
    """`needs` names the fields that an answer must fill in to take this option.

    `drawn_from` is the ruleset's option that it stands for, where that has one for `each` id.
    """

    id: str
    text: str
    repeatable: bool
    needs: tuple[Need, ...]
    drawn_from: str | None = None


class Choice(Value):
    """`blocks` is a move that cannot be made again while this is pending."""

    id: UUID
    chooser: Chooser
    min: int
    max: int
    options: tuple[OfferedOption, ...]
    list: str
    then: Pick | None
    blocks: str | None = None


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
    `spare_rolls` were thrown for an outcome that was taken back, and are used before new dice.
    `named` has whomever each of the `answers` named.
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
    named: tuple[Party | None, ...] = ()
    damage: Damage | None = None
    damage_rolled: bool = False
    adjusted_by: tuple[str, ...] = ()
    lapsed: bool = False
    damaged_before_answers: bool = False
    effect_rolls: tuple[FreeRoll, ...] = ()
    spare_rolls: tuple[FreeRoll, ...] = ()

    @property
    def chosen(self) -> tuple[str, ...]:
        return tuple(option.id for answer in self.answers for option in answer.options)
