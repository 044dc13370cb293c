"""A move as a ruleset describes it."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta, structs

from domain.dice.notation import RollText
from domain.kernel.values import Bonus, Count, Signed, Statement, Status, StoredName, Text
from domain.rules.bands import FAILURES, Band
from domain.rules.effects import AdjustRoll, Effect, Effects
from domain.rules.features import Feature, MoveAmendment, Option, Outcome, effects_in
from domain.rules.items import Blueprint
from domain.rules.picks import SheetPicks
from domain.rules.terms import BandId, Expression, Id, Ids, Number, Requirement, Rule

Procedure = Literal["end-of-session", "level-up", "save-legacy", "respawn"]


class Skip(Rule):
    """In this situation no dice are rolled, and the move has this band's outcome."""

    situation: Id
    band: BandId


class RollRule(Rule):
    """The dice, and what is added to them.

    One of `stats` is that stat; with several, or `any`, the request names one.
    With `bond`, the bond with a character `target` is added in place of a stat.
    `modifiers: false` leaves out what the character carries and their passives.
    With `against`, the band is how many of those dice the total beats: none, some or all.
    """

    dice: RollText = "2d6"
    stats: Ids | Literal["any"] = ()
    add: Number | None = None
    bond: bool = False
    harm: bool = False
    meter: Id | None = None
    modifiers: bool = True
    min_modifier: Bonus | None = None
    max_modifier: Bonus | None = None
    max_total: Bonus | None = None
    against: Annotated[tuple[RollText, ...], Meta(max_length=4)] = ()
    bands: tuple[Band, ...] | None = None
    xp_on_miss: bool = True
    skip: Skip | None = None


class Input(Rule):
    """A value that the request gives in `inputs`.

    `one-of` and `set` are picked `from` a list. A number that is left out is `usual`, or else
    `default`. A `clock` is given by its id or name, and reads as its filled segments.
    `when` narrows the list, reading each id as `option`.
    """

    id: Id
    text: Text = ""
    type: Literal["integer", "debilities", "one-of", "set", "clock"] = "integer"
    from_: Expression | Ids | None = None
    when: Expression | None = None
    min: Signed = 0
    max: Signed = 10_000
    default: Signed | None = None
    usual: Expression | None = None


class StartingGear(Rule):
    """What having this move at creation does to the gear that a character starts with."""

    budget: Count | None = None
    gear: Ids = ()


class Move(Feature):
    """With `roll`, a move has `outcomes` by band; without, one `outcome`.

    With neither it is passive, or is a `procedure` that has a route of its own.
    `costs` are paid before the roll, and the move is refused if they cannot be.
    `deed` follows "managed to" in a recap, with the target's name in place of any part in braces.
    A class move is on the sheet once it is taken, or for as long as `granted` holds, or
    while another there `grants` it.
    A move made `via` another has that one's roll, bands, options, inputs, requirements and costs,
    adds its own `outcome` to each hit, and is changed by whatever changes that one.
    `manual` says what Scribe leaves to the table, and why.
    """

    kind: Literal["basic", "special", "class"] = "basic"
    text: Text = ""
    deed: StoredName | None = None
    reconstructed: bool = False
    manual: Statement | None = None
    procedure: Procedure | None = None
    statuses: tuple[Status, ...] = ("active",)
    target: Literal["anyone", "other", "other-character", "own-play"] = "anyone"
    inputs: tuple[Input, ...] = ()
    requires: tuple[Requirement, ...] = ()
    costs: Effects = ()
    via: Id | None = None
    roll: RollRule | None = None
    outcomes: dict[BandId, Outcome] = {}  # noqa: RUF012 (msgspec copies it)
    outcome: Outcome | None = None
    options: tuple[Option, ...] = ()
    replace: Id | None = None
    granted: Expression | None = None
    grants: Ids = ()
    picks: SheetPicks = ()
    builds: Blueprint | None = None
    at_creation: StartingGear | None = None

    @property
    def playable(self) -> bool:
        return self.roll is not None or self.outcome is not None or self.via is not None

    @property
    def known_as(self) -> tuple[str, ...]:
        """The ids by which an amendment, a passive or a modifier reaches it."""
        return (self.id, self.via) if self.via else (self.id,)

    @property
    def adjusts_rolls(self) -> bool:
        return any(isinstance(effect, AdjustRoll) for effect in self.every_effect())

    def requirements_to(self, purpose: Literal["make", "take"]) -> list[Requirement]:
        """A move that is never made can only mean its expressions as conditions of taking it."""

        def usual(each: Requirement) -> str:
            is_expression = isinstance(each.when or each.unless, str)
            return "take" if is_expression and not self.playable else "make"

        return [each for each in self.requires if (each.to or usual(each)) == purpose]

    def amended(self, amendment: MoveAmendment) -> "Move":
        """With the options and outcomes that the amendment adds."""
        outcomes = {b: _joined(self.outcome_of(b), more) for b, more in amendment.outcomes.items()}
        return structs.replace(
            self,
            options=self.options + amendment.options,
            outcomes=self.outcomes | outcomes,
            outcome=self.outcome and _joined(self.outcome, amendment.outcome or Outcome()),
        )

    def made_via(self, base: "Move") -> "Move":
        own = self.outcome or Outcome()
        return structs.replace(
            self,
            deed=self.deed or base.deed,
            inputs=base.inputs + self.inputs,
            requires=(*base.requirements_to("make"), *self.requires),
            costs=base.costs + self.costs,
            roll=base.roll,
            outcomes={
                band: each if band in FAILURES else _joined(each, own)
                for band, each in base.outcomes.items()
            },
            outcome=None,
            options=base.options + self.options,
        )

    def outcome_of(self, band: BandId | None) -> Outcome:
        return (self.outcome if band is None else self.outcomes.get(band)) or _GM_MOVE

    def every_effect(self) -> Iterator[Effect]:
        yield from self.costs
        yield from effects_in((*self.outcomes.values(), self.outcome), self.options)


def _joined(own: Outcome, more: Outcome) -> Outcome:
    return Outcome(
        text=f"{own.text} {more.text}".strip(),
        effects=own.effects + more.effects,
        afterwards=own.afterwards + more.afterwards,
    )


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
