"""What a move, a worn item or a debility does just by being on the sheet."""

from typing import Annotated

from msgspec import Meta

from domain.dice.notation import RollText
from domain.kernel.values import Count, Mode, Positive
from domain.rules.terms import Expression, Id, Ids, Number, Rule


class BasePassive(Rule, tag_field="gives", omit_defaults=True):
    situation: Id | None = None
    when: Expression | None = None


class RollBonus(BasePassive, tag="roll"):
    """Changes rolls: all of them, or those of one move or of some stats."""

    value: Number = 0
    mode: Mode | None = None
    move: Id | None = None
    stats: Ids = ()


class ArmourBonus(BasePassive, tag="armour"):
    """Adds to armour."""

    value: Number


class DamageBonus(BasePassive, tag="damage"):
    """Adds to damage dealt: all of it, or one move's. `value` may have dice.

    `base` takes the place of the class's damage.
    """

    value: Number
    base: RollText | None = None
    move: Id | None = None
    piercing: Count = 0
    ignores_armour: bool = False


class ExtraOption(BasePassive, tag="extra-option"):
    """More options on a move, in every band: a band without a choice gains one.

    An older spelling of `amend`.
    """

    move: Id
    count: Positive = 1


class OtherStat(BasePassive, tag="other-stat"):
    """A move may be rolled with this stat instead. An older spelling of `amend`."""

    move: Id
    stat: Id


class WaiveCosts(BasePassive, tag="waive-costs"):
    """A move's `costs` are not paid. An older spelling of `amend`."""

    move: Id


Passive = RollBonus | ArmourBonus | DamageBonus | ExtraOption | OtherStat | WaiveCosts
Passives = Annotated[tuple[Passive, ...], Meta(max_length=20)]
