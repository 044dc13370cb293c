"""The small words that the rest of a ruleset is written in: ids, conditions and amounts."""

from typing import Annotated, Literal

from msgspec import Meta

from domain.kernel.values import Count, Name, Positive, Request, Signed, Text

ID_PATTERN = "^[a-z0-9]+(?:-[a-z0-9]+)*$"
Id = Annotated[str, Meta(max_length=60, pattern=ID_PATTERN)]
Ids = Annotated[tuple[Id, ...], Meta(max_length=500)]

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
    """Holds when every field that it sets holds."""

    that: Fact | None = None
    band: BandId | None = None
    situation: Id | None = None
    chosen: Id | None = None
    wearing: Id | None = None
    marked: Id | None = None
    meter: MeterLevel | None = None


class Conditional(Rule):
    when: Condition | None = None
    unless: Condition | None = None


class Requirement(Conditional):
    """Something that must be so, and the refusal to give when it is not."""

    code: Id = "requirement-not-met"
    why: Name


class Formula(Rule, omit_defaults=True):
    """The sum of the fields that it sets, divided by `per`, rounded down, and at least 0."""

    base: Signed = 0
    stat: Id | None = None
    input: Id | None = None
    meter: Id | None = None
    sheet: Literal["max-health", "base-health", "level"] | None = None
    per: Positive = 1


Amount = Count | Formula
