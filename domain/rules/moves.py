"""A move as a ruleset describes it."""

from collections.abc import Iterator
from typing import Literal

from domain.dice.expression import RollText
from domain.kernel.values import Bonus, Count, Name, Signed, Status, Text
from domain.rules.bands import Band
from domain.rules.effects import MAIN_LIST, AdjustRoll, Effect, Effects
from domain.rules.items import Blueprint
from domain.rules.passives import Passives
from domain.rules.terms import BandId, Conditional, Id, Ids, Requirement, Rule

Procedure = Literal["end-of-session", "level-up", "save-legacy", "respawn"]
Need = Literal["text", "stat"]


class Skip(Rule):
    """In this situation no dice are rolled, and the move has this band's outcome."""

    situation: Id
    band: BandId


class RollRule(Rule):
    """What is added to the dice.

    One of `stats` is that stat; with several, or `any`, the request names one.
    With `bond`, the bond with a character `target` is added in place of a stat.
    """

    stats: Ids | Literal["any"] = ()
    bond: bool = False
    harm: bool = False
    meter: Id | None = None
    bands: tuple[Band, ...] | None = None
    xp_on_miss: bool = True
    skip: Skip | None = None


class Outcome(Rule):
    """`effects` happen at once; `afterwards`, when the play has no choice left pending."""

    text: Text = ""
    effects: Effects = ()
    afterwards: Effects = ()


class DamageChange(Rule, omit_defaults=True):
    plus: Bonus = 0
    dice: RollText | None = None
    percent: Count = 100


class Option(Conditional):
    """Something to choose or to spend hold on. `when` and `unless` decide if it is offered."""

    id: Id
    text: Text
    list: Id = MAIN_LIST
    repeatable: bool = False
    needs: tuple[Need, ...] = ()
    damage: DamageChange | None = None
    effects: Effects = ()


class Input(Rule):
    """A value that the request gives in `inputs`."""

    id: Id
    text: Text = ""
    type: Literal["integer", "debilities"] = "integer"
    min: Signed = 0
    max: Signed = 10_000
    default: Signed | None = None


class StartingGear(Rule):
    """What having this move at creation does to the gear that a character starts with."""

    budget: Count | None = None
    gear: Ids = ()


class Move(Rule):
    """With `roll`, a move has `outcomes` by band; without, one `outcome`.

    With neither it is passive, or is a `procedure` that has a route of its own.
    `costs` are paid before the roll, and the move is refused if they cannot be.
    `deed` follows "managed to" in a recap, with the target's name in place of any part in braces.
    """

    id: Id
    name: Name
    kind: Literal["basic", "special", "class"] = "basic"
    text: Text = ""
    deed: Name | None = None
    reconstructed: bool = False
    procedure: Procedure | None = None
    statuses: tuple[Status, ...] = ("active",)
    target: Literal["anyone", "other", "other-character", "own-play"] = "anyone"
    inputs: tuple[Input, ...] = ()
    requires: tuple[Requirement, ...] = ()
    costs: Effects = ()
    roll: RollRule | None = None
    outcomes: dict[BandId, Outcome] = {}  # noqa: RUF012 (msgspec copies it)
    outcome: Outcome | None = None
    options: tuple[Option, ...] = ()
    passives: Passives = ()
    builds: Blueprint | None = None
    at_creation: StartingGear | None = None

    @property
    def playable(self) -> bool:
        return self.roll is not None or self.outcome is not None

    @property
    def adjusts_rolls(self) -> bool:
        return any(isinstance(effect, AdjustRoll) for effect in self.every_effect())

    def outcome_of(self, band: BandId | None) -> Outcome:
        return (self.outcome if band is None else self.outcomes.get(band)) or _GM_MOVE

    def every_effect(self) -> Iterator[Effect]:
        yield from self.costs
        for outcome in (*self.outcomes.values(), *([self.outcome] if self.outcome else [])):
            yield from (*outcome.effects, *outcome.afterwards)
        for option in self.options:
            yield from option.effects


_GM_MOVE = Outcome(text="The GM makes a move.")

PLAIN_ROLL = Move(
    id="stat-roll",
    name="Stat Roll",
    text="Roll any stat when no move fits.",
    roll=RollRule(stats="any", xp_on_miss=False),
    outcomes={
        "catastrophe": Outcome(text="A catastrophe."),
        "miss": Outcome(text="A miss."),
        "weak": Outcome(text="A weak hit."),
        "strong": Outcome(text="A strong hit."),
        "critical": Outcome(text="A critical hit."),
    },
)
"""The one move that every game has without listing it."""
