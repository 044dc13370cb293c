"""Everything that a move can do. The list is closed: a ruleset is data, never code."""

from typing import Annotated, Any, Literal, get_args

from msgspec import Meta

from domain.kernel.values import Bonus, Count, Mode, Positive, Signed, Status, StoredName
from domain.rules.terms import Amount, Conditional, Expression, Id, Ids, Number, Requirement, Rule

Chooser = Literal["player", "gm", "target"]
Lasts = Literal["forward", "ongoing"]
Applies = Literal["roll", "damage", "harm", "armour"]
Until = Literal["scene", "session", "healed", "harmed", "level"]
How = Literal["by", "to", "add", "remove"]

MAIN_LIST = "main"
# An answer has room for 100 picks, and amendments may add to these.
MAX_PICKS = 20
HEALING_WORDS = ("full", "worst-track")
HOWS: tuple[How, ...] = get_args(How)


class BaseEffect(Conditional, tag_field="do", omit_defaults=True):
    pass


class SheetEffect(BaseEffect):
    """An effect on one or more characters.

    `ally` is the character named in the answer to a choice, or else the roller.
    `party` is every living character in the roller's scene, the roller included. `others` is
    the party without the roller.
    """

    to: Literal["self", "target", "ally", "party", "others"] = "self"


class Change(BaseEffect, tag="change"):
    """Change the field at `path`, in one of four ways: `by`, `to`, `add` or `remove`.

    A cost must be paid in full, and any other change stops at the field's bound, unless `in_full`
    says otherwise.
    """

    path: Expression
    by: Signed | Expression | None = None
    to: Signed | bool | Expression | Ids | None = None
    add: Expression | Ids | None = None
    remove: Expression | Ids | None = None
    in_full: bool | None = None

    @property
    def operations(self) -> list[tuple[How, Any]]:
        """A ruleset loads only if there is exactly one."""
        return [(how, given) for how in HOWS if (given := getattr(self, how)) is not None]


Changes = Annotated[tuple[Change, ...], Meta(max_length=20)]


class MarkXp(SheetEffect, tag="xp"):
    """Mark XP."""

    amount: Amount = 1


class ChangeBarter(SheetEffect, tag="barter"):
    """Gain barter, or pay it. An older spelling of `change`."""

    amount: Signed


class ChangeMeter(SheetEffect, tag="meter"):
    """Raise or lower a meter, within its bounds. An older spelling of `change`."""

    meter: Id
    amount: Signed


class Harm(SheetEffect, tag="harm"):
    """Lose health, whatever the armour. It leaves no harm to roll for."""

    amount: Amount


class Heal(SheetEffect, tag="heal"):
    """Regain health: an amount, `full`, or `worst-track` for the deepest track that is hurt."""

    amount: Amount
    masked: bool = False


class Unmask(SheetEffect, tag="unmask"):
    """Clear masked harm for good. An older spelling of `change`."""


class Become(SheetEffect, tag="status"):
    """Change status."""

    status: Status


class Debilitate(SheetEffect, tag="debility"):
    """Mark one of the game's debilities or, without `debility`, the one in the answer's `text`.

    An older spelling of `change`.
    """

    debility: Id | None = None


class Cure(SheetEffect, tag="cure"):
    """Remove up to `count` of the debilities listed in the input `input`; without one, all.

    A `lasting` debility goes only when it is listed.
    """

    input: Id | None = None
    count: Amount = 1
    required: bool = False


class GiveModifier(SheetEffect, tag="modifier"):
    """Carry a modifier. `stat: chosen` scopes it to the stat named in the answer.

    `percent` scales the harm or damage that it applies to.
    """

    label: StoredName | None = None
    lasts: Lasts = "forward"
    until: Until | None = None
    applies: Applies = "roll"
    value: Number = 0
    percent: Count = 100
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
    """Gain an item. An older spelling of `change`."""

    item: Id


class UseItem(BaseEffect, tag="use"):
    """Spend `count` uses of an `item`, of any gear with a `tag`, or else of the play's weapon."""

    item: Id | None = None
    tag: Id | None = None
    count: Count | Expression = 1


class GainHold(BaseEffect, tag="hold"):
    """Hold, to spend on this move's options. With `until: null` it lasts until it is spent."""

    amount: Amount
    until: Until | None = "scene"


class ReleaseHold(BaseEffect, tag="release"):
    """Lose whatever is held for a move. An older spelling of `change`."""

    move: Id


class DealDamage(BaseEffect, tag="damage"):
    """Deal the weapon's damage to the play's target, or to whoever the answer names.

    `amount` takes the place of the class's damage and the weapon's.
    """

    against: Literal["target", "named"] = "target"
    mode: Mode | None = None
    unarmed: Amount = 0
    amount: Count | Expression | None = None
    piercing: Count = 0
    ignores_armour: bool = False


class Expose(BaseEffect, tag="expose"):
    """The target, character or NPC, suffers this much more from later harm.

    An older spelling of `change`.
    """

    value: Bonus


class AdjustRoll(BaseEffect, tag="adjust-roll"):
    """Change the roll of the request's `play` or, without one, the target's next roll.

    `requires` and `costs` count after the old outcome is taken back.
    """

    value: Number = 0
    at_least: Number | None = None
    once: bool = False
    requires: tuple[Requirement, ...] = ()
    costs: Changes = ()
    xp_cost: Count = 0


class Pick(Rule, omit_defaults=True):
    list: Id = MAIN_LIST
    chooser: Chooser = "player"
    count: Positive = 1


class Choose(BaseEffect, tag="choose"):
    """Leave a choice pending. `then` opens another once it is answered.

    An option that the play has already taken is not offered again. While a choice that
    `blocks` is pending, the character cannot make this move again.
    """

    list: Id = MAIN_LIST
    chooser: Chooser = "player"
    count: Positive | Expression = 1
    up_to: bool = False
    blocks: bool = False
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
    | Change
)
Effects = Annotated[tuple[Effect, ...], Meta(max_length=20)]
