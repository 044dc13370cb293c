"""What a move, a worn item or a debility does just by being on the sheet."""

from typing import Annotated

from msgspec import Meta

from domain.kernel.values import Bonus, Mode, Positive
from domain.rules.terms import Id, Ids, Rule


class BasePassive(Rule, tag_field="gives", omit_defaults=True):
    situation: Id | None = None


class RollBonus(BasePassive, tag="roll"):
    """Changes rolls: all of them, or those of one move or of some stats."""

    value: Bonus = 0
    mode: Mode | None = None
    move: Id | None = None
    stats: Ids = ()


class ArmourBonus(BasePassive, tag="armour"):
    """Adds to armour."""

    value: Bonus


class DamageBonus(BasePassive, tag="damage"):
    """Adds to damage dealt."""

    value: Bonus


class ExtraOption(BasePassive, tag="extra-option"):
    """More options on a move, in every band: a band without a choice gains one."""

    move: Id
    count: Positive = 1


class OtherStat(BasePassive, tag="other-stat"):
    """A move may be rolled with this stat instead."""

    move: Id
    stat: Id


class WaiveCosts(BasePassive, tag="waive-costs"):
    """A move's `costs` are not paid."""

    move: Id


Passive = RollBonus | ArmourBonus | DamageBonus | ExtraOption | OtherStat | WaiveCosts
Passives = Annotated[tuple[Passive, ...], Meta(max_length=20)]
