"""The small words that the rest of a ruleset is written in: ids, conditions and amounts."""

from typing import Annotated, Literal

from msgspec import Meta

from domain.dice.grammar import MAX_LENGTH
from domain.kernel.values import (
    STORED_PATTERN,
    Bonus,
    Count,
    Positive,
    Request,
    Signed,
    StoredName,
    Text,
)

ID_PATTERN = "^[a-z0-9]+(?:-[a-z0-9]+)*$"
Id = Annotated[str, Meta(max_length=60, pattern=ID_PATTERN)]
Ids = Annotated[tuple[Id, ...], Meta(max_length=500)]

# What may follow is in the manual's page on expressions.
Expression = Annotated[str, Meta(min_length=1, max_length=MAX_LENGTH, pattern=STORED_PATTERN)]
BandId = Literal["catastrophe", "miss", "weak", "strong", "critical"]
Fact = Literal[
    "target-is-character",
    "bond-with-target",
    "target-hurt",
    "harm-to-roll",
    "xp-to-level",
    "weapon-has-uses",
    "in-town",
    "downtime",
]


class Rule(Request):
    pass


class Described(Rule):
    id: Id
    text: Text = ""


class MeterLevel(Rule):
    id: Id
    at_least: Count


class Condition(Rule, omit_defaults=True):
    """The older spelling of an expression. It holds when every field that it sets holds."""

    that: Fact | None = None
    band: BandId | None = None
    situation: Id | None = None
    chosen: Id | None = None
    wearing: Id | None = None
    marked: Id | None = None
    meter: MeterLevel | None = None


class Conditional(Rule):
    when: Expression | Condition | None = None
    unless: Expression | Condition | None = None


class Requirement(Conditional):
    """Something that must be so, and the refusal to give when it is not.

    On a class move, `to: take` makes it a condition of gaining the move, not of making it.
    """

    code: Id = "requirement-not-met"
    why: StoredName
    to: Literal["make", "take"] | None = None


class Formula(Rule, omit_defaults=True):
    """The older spelling of an expression: the sum of its fields over `per`, and at least 0."""

    base: Signed = 0
    stat: Id | None = None
    input: Id | None = None
    meter: Id | None = None
    sheet: Literal["max-health", "base-health", "level"] | None = None
    per: Positive = 1


Amount = Count | Expression | Formula
Number = Bonus | Expression
