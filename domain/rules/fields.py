"""Every name that an expression can read or a change can write, with its type."""

import re
from collections.abc import Collection, Mapping
from functools import cached_property
from typing import Literal, get_args

from domain.dice.notation import is_roll
from domain.kernel.lookup import normalise
from domain.kernel.values import Status, Value
from domain.rules import effects as do
from domain.rules.attributes import Attribute, AttributeType, Owner, Plain
from domain.rules.ruleset import Ruleset, once_per_ruleset

Type = Literal["number", "flag", "text", "ids", "numbers"]
BLANK_OF: dict[Type, Plain] = {"number": 0, "flag": False, "text": "", "ids": (), "numbers": ()}
_TYPE_OF: dict[AttributeType, Type] = {
    "number": "number", "flag": "flag", "text": "text", "one-of": "text", "set": "ids",
    "dice": "number",
}  # fmt: skip
_TEXT_EXPRESSION = re.compile(r"""['"]|if\(|option$|(answer|input|roll|self|target|campaign)\.\w""")


class Field(Value):
    """`ids` are the values that a text, or the entries of a list, can have; None is any."""

    type: Type
    ids: Collection[str] | None = None
    writable: bool = False
    attribute: Attribute | None = None

    @property
    def rolls(self) -> bool:
        """Reading a `dice` attribute rolls it."""
        return self.attribute is not None and self.attribute.type == "dice"

    def literal(self, written: str) -> str | None:
        """YAML drops quotes, so a change's `to`, `add` or `remove` may be a bare id, dice or words.

        None if it is an expression.
        """
        if self.rolls:
            return written if is_roll(written) else None
        if self.ids is not None:
            return normalise(written) if normalise(written) in self.ids else None
        return written if self.type == "text" and not _TEXT_EXPRESSION.match(written) else None


Fields = Mapping[str, Field]

NUMBER, FLAG, TEXT = Field(type="number"), Field(type="flag"), Field(type="text")
_COUNTER, _TAGS = Field(type="number", writable=True), Field(type="ids")
_NUMBERS = Field(type="numbers")
NPC_FIELDS: Fields = {
    **dict.fromkeys(("health", "armour", "exposed"), _COUNTER),
    "max-health": NUMBER,
    "tags": _TAGS,
    "template": TEXT,
}


def ids(known: Collection[str], *, writable: bool = False) -> Field:
    return Field(type="ids", ids=known, writable=writable)


def one_of(known: Collection[str] | None) -> Field:
    return Field(type="text", ids=known)


def field_of(attribute: Attribute) -> Field:
    return Field(
        type=_TYPE_OF[attribute.type],
        ids=attribute.options or None,
        writable=attribute.derived is None,
        attribute=attribute,
    )


class GameFields:
    """One game's fields, by whose they are. Keys are paths, with ids spelled as ids."""

    def __init__(self, rules: Ruleset) -> None:
        self._rules = rules

    @cached_property
    def built_in(self) -> Fields:
        """What every character has."""
        rules, class_moves = self._rules, self.game["moves"].ids or ()
        return {
            **dict.fromkeys(("xp", "barter", "masked-harm"), _COUNTER),
            **dict.fromkeys(("level", "xp-to-level", "deaths", "harm-to-roll"), NUMBER),
            **dict.fromkeys(("max-health", "base-health", "class-health"), NUMBER),
            **dict.fromkeys(("armour", "worn-armour", "bonds"), NUMBER),
            **dict.fromkeys(("gear.weight", "gear.uses"), _NUMBERS),
            **dict.fromkeys(("gear.tags", "worn.tags"), _TAGS),
            "health": _COUNTER,
            "alive": FLAG,
            "status": one_of(get_args(Status)),
            "class": one_of([each.id for each in rules.classes]),
            "moves": ids(class_moves),
            "class-moves": ids(class_moves),
            "gear": ids(rules.items_by_id, writable=True),
            "worn": ids(rules.items_by_id),
            "debilities": ids(rules.debilities_by_id, writable=True),
            "marks": ids(self._marks, writable=True),
            **{f"stats.{s.id}": NUMBER if s.derived else _COUNTER for s in rules.stats},
            **{f"hold.{move.id}": _COUNTER for move in rules.moves},
        }

    @cached_property
    def character(self) -> Fields:
        return self._with_attributes("character", self.built_in)

    @cached_property
    def npc(self) -> Fields:
        template = one_of([each.id for each in self._rules.npcs])
        return self._with_attributes("npc", {**NPC_FIELDS, "template": template})

    @cached_property
    def other(self) -> Fields:
        """A target may turn out to be either. What it lacks reads as blank."""
        # A character's armour follows from their gear, but an NPC's can be changed.
        set_on_npcs = {"armour": self.npc["armour"]}
        return {**self.npc, **self.character, **set_on_npcs, "is-character": FLAG, "is-npc": FLAG}

    @cached_property
    def pair(self) -> Fields:
        return self._with_attributes("pair", {"bonds": NUMBER})

    @cached_property
    def campaign(self) -> Fields:
        return self._with_attributes("campaign", {})

    @cached_property
    def weapon(self) -> Fields:
        numbers = dict.fromkeys(("uses", "harm", "piercing", "weight"), NUMBER)
        return numbers | {"tags": _TAGS, "item": one_of(self._rules.items_by_id)}

    @cached_property
    def game(self) -> Fields:
        """Lists of what the game has. Each one's value is its own `ids`."""
        rules = self._rules
        attributes = (a for per in rules.attributes_of.values() for a in per.values())
        listed = {each.id: each.all_moves for each in rules.classes}
        return {
            **{f"{class_}-moves": ids(moves) for class_, moves in listed.items()},
            "class-moves": ids(tuple({move: None for each in listed.values() for move in each})),
            **{each.id: ids(each.options) for each in attributes if each.options},
            "stats": ids(rules.stat_ids),
            "debilities": ids(tuple(rules.debilities_by_id)),
            "items": ids(tuple(rules.items_by_id)),
            "moves": ids(tuple(move.id for move in rules.moves if move.kind == "class")),
        }

    @cached_property
    def by_owner(self) -> Mapping[str, Fields]:
        """The owners whose fields are the same wherever an expression stands."""
        return {
            "self": self.character,
            **dict.fromkeys(("target", "named"), self.other),
            **dict.fromkeys(("pair", "reverse"), self.pair),
            "campaign": self.campaign,
            "weapon": self.weapon,
            "game": self.game,
            "scene": {"town": FLAG, "downtime": FLAG},
            "answer": {"text": TEXT, "stat": one_of(self._rules.stat_ids)},
        }

    @cached_property
    def _marks(self) -> Collection[str]:
        return {each.id for each in self._rules.every_effect() if isinstance(each, do.Mark)}

    def _with_attributes(self, per: Owner, built_in: Fields) -> Fields:
        """Each is bare and after `attributes.`, which also reaches one that is named `level`."""
        own = {key: field_of(each) for key, each in self._rules.attributes_of[per].items()}
        return {**own, **built_in, **{f"attributes.{key}": each for key, each in own.items()}}


fields_of = once_per_ruleset(GameFields)
