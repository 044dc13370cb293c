"""Everything that a move can do. The list is closed: a ruleset is data, never code."""

from typing import Annotated, Literal

from msgspec import Meta

from domain.kernel.values import Bonus, Count, Mode, Name, Positive, Signed, Status
from domain.rules.terms import Amount, Conditional, Id, Requirement, Rule

Chooser = Literal["player", "gm", "target"]
Lasts = Literal["forward", "ongoing"]
Applies = Literal["roll", "damage", "harm"]
Until = Literal["scene", "healed", "harmed", "level"]
MAIN_LIST = "main"


class BaseEffect(Conditional, tag_field="do", omit_defaults=True):
    pass


class SheetEffect(BaseEffect):
    """An effect on one or more characters.

    `ally` is the character named in the answer to a choice, or else the roller.
    `party` is every living character in the roller's scene, the roller included.
    """

    to: Literal["self", "target", "ally", "party"] = "self"


class MarkXp(SheetEffect, tag="xp"):
    """Mark XP."""

    amount: Amount = 1


class ChangeBarter(SheetEffect, tag="barter"):
    """Gain barter, or pay it."""

    amount: Signed


class ChangeMeter(SheetEffect, tag="meter"):
    """Raise or lower a meter, within its bounds."""

    meter: Id
    amount: Signed


class Harm(SheetEffect, tag="harm"):
    """Lose health, whatever the armour. It leaves no harm to roll for."""

    amount: Amount


class Heal(SheetEffect, tag="heal"):
    """Regain health. `worst-track` refills the deepest track that is hurt."""

    amount: Amount | Literal["full", "worst-track"]
    masked: bool = False


class Unmask(SheetEffect, tag="unmask"):
    """Clear masked harm for good."""


class Become(SheetEffect, tag="status"):
    """Change status."""

    status: Status


class Debilitate(SheetEffect, tag="debility"):
    """Mark one of the game's debilities or, without `debility`, the one in the answer's `text`."""

    debility: Id | None = None


class Cure(SheetEffect, tag="cure"):
    """Remove up to `count` of the debilities listed in the input `input`; without one, all."""

    input: Id | None = None
    count: Amount = 1
    required: bool = False


class GiveModifier(SheetEffect, tag="modifier"):
    """Carry a modifier. `stat: chosen` scopes it to the stat named in the answer."""

    label: Name | None = None
    lasts: Lasts = "forward"
    until: Until | None = None
    applies: Applies = "roll"
    value: Bonus = 0
    mode: Mode | None = None
    move: Id | None = None
    stat: Id | None = None
    class_: Id | None = None
    situation: Id | None = None
    stacks: bool = True


class Mark(SheetEffect, tag="mark"):
    """Remember something for the `marked` condition."""

    id: Id
    until: Until


class GainItem(SheetEffect, tag="gain"):
    """Gain an item."""

    item: Id


class UseItem(BaseEffect, tag="use"):
    """Spend a use of an item or, without `item`, of the play's weapon."""

    item: Id | None = None


class GainHold(BaseEffect, tag="hold"):
    """Hold, to spend on this move's options."""

    amount: Amount


class ReleaseHold(BaseEffect, tag="release"):
    """Lose whatever is held for a move."""

    move: Id


class DealDamage(BaseEffect, tag="damage"):
    """Deal the weapon's damage to the play's target, or to whoever the answer names."""

    against: Literal["target", "named"] = "target"
    mode: Mode | None = None
    unarmed: Amount = 0


class Expose(BaseEffect, tag="expose"):
    """The target, character or NPC, suffers this much more from later harm."""

    value: Bonus


class AdjustRoll(BaseEffect, tag="adjust-roll"):
    """Change the roll of the request's `play` or, without one, the target's next roll.

    `requires` and `xp_cost` count after the old outcome is taken back.
    """

    value: Bonus = 0
    at_least: Bonus | None = None
    once: bool = False
    requires: tuple[Requirement, ...] = ()
    xp_cost: Count = 0


class Pick(Rule, omit_defaults=True):
    list: Id = MAIN_LIST
    chooser: Chooser = "player"
    count: Positive = 1


class Choose(BaseEffect, tag="choose"):
    """Leave a choice pending. `then` opens another once it is answered.

    An option that the play has already taken is not offered again.
    """

    list: Id = MAIN_LIST
    chooser: Chooser = "player"
    count: Positive = 1
    up_to: bool = False
    then: Pick | None = None


Effect = (
    MarkXp
    | ChangeBarter
    | ChangeMeter
    | Harm
    | Heal
    | Unmask
    | Become
    | Debilitate
    | Cure
    | GiveModifier
    | Mark
    | GainItem
    | UseItem
    | GainHold
    | ReleaseHold
    | DealDamage
    | Expose
    | AdjustRoll
    | Choose
)
Effects = Annotated[tuple[Effect, ...], Meta(max_length=20)]
