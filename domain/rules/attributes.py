"""Attributes: the named, typed values that a game adds to its sheets, NPCs and campaign."""

from collections.abc import Mapping
from typing import Annotated, Literal

from msgspec import Meta

from domain.kernel.values import Count, Positive, Signed, StoredName, Text, Visibility
from domain.rules.terms import Expression, Id, Ids, Rule

AttributeType = Literal["number", "flag", "text", "one-of", "set", "dice"]
Owner = Literal["character", "npc", "campaign", "pair"]
Reset = Literal["scene", "session", "respawn"]

# `one-of` is null until it is picked, and dice are text.
Plain = int | bool | str | tuple[str, ...] | None
# A pair's value is by the other's id.
AttributeValue = Plain | dict[str, Plain]
Attributes = dict[str, AttributeValue]

Given = Signed | bool | Text | Annotated[tuple[StoredName, ...], Meta(max_length=500)] | None
GivenAttributes = Annotated[dict[StoredName, Given], Meta(max_length=500)]

BLANKS: dict[AttributeType, Plain] = {
    "number": 0, "flag": False, "text": "", "one-of": None, "set": (), "dice": "0",
}  # fmt: skip


class Attribute(Rule):
    """A `pair` is from a character towards another character or an NPC.

    For a `set`, `max` is its size. Nobody sets one that is `derived`. `display` is a hint.
    One that is `optional` is left out of `attributes` while it is blank: 0, false, null or empty.
    """

    id: Id
    name: StoredName
    text: Text = ""
    type: AttributeType = "number"
    per: Owner = "character"
    options: Ids = ()
    min: Signed | Expression | None = None
    max: Signed | Expression | None = None
    start: Signed | bool | Text | Ids | None = None
    classes: Ids = ()
    derived: Expression | None = None
    resets: Reset | None = None
    edited_by: Literal["player", "gm"] = "player"
    visibility: Visibility = "table"
    display: Literal["number", "track", "clock", "long-text"] | None = None
    optional: bool = False


def in_use(values: Attributes, rules: Mapping[str, Attribute]) -> Attributes:
    return {key: each for key, each in values.items() if each or not rules[key].optional}


class Meter(Rule):
    """A counter on every sheet. The older spelling of a number attribute."""

    id: Id
    name: StoredName
    text: Text = ""
    max: Positive
    start: Count = 0
