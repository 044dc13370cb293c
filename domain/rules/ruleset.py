"""A whole game, as data."""

from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta, field

from domain.dice.expression import RollText
from domain.kernel.codes import Code
from domain.kernel.lookup import find, find_id
from domain.kernel.values import Bonus, Count, Name, Positive, Text
from domain.rules.bands import DEFAULT_BANDS, Band
from domain.rules.items import Item
from domain.rules.moves import Move
from domain.rules.passives import Passives
from domain.rules.terms import Described, Id, Ids, Requirement, Rule


class Source(Rule):
    title: Name
    author: Name | None = None
    note: Text = ""


class Stat(Rule):
    id: Id
    name: Name
    text: Text = ""


class Range(Rule):
    min: Bonus = -3
    max: Bonus = 3


class Creation(Rule):
    """Stats are an arrangement of one of `arrays` or, with none, anything in `stat_range`.

    `gear` is free. With a `budget`, chosen gear is paid from it and the rest is kept as barter.
    """

    arrays: tuple[tuple[Bonus, ...], ...] = ()
    stat_range: Range = field(default_factory=Range)
    class_moves: Count = 0
    gear: Ids = ()
    budget: Count | None = None
    max_price: Count | None = None


class Track(Rule):
    """`condition` describes a character whose deepest hurt track is this one."""

    id: Id
    max: Positive
    condition: Id = "hurt"


class Health(Rule):
    """Harm drains the tracks in order. With `chosen`, creation may set the maximum and `base`."""

    tracks: Annotated[tuple[Track, ...], Meta(min_length=1)] = (Track(id="health", max=6),)
    unhurt: Id = "unhurt"
    base: Count | None = None
    chosen: bool = False


class Meter(Rule):
    """A counter on every sheet, such as stress or luck."""

    id: Id
    name: Name
    text: Text = ""
    max: Positive
    start: Count = 0


class DebilityRule(Rule):
    id: Id
    name: Name
    passives: Passives = ()


class CharacterClass(Rule):
    """`arrays` and `health` replace the game's; `damage` is rolled whenever damage is dealt."""

    id: Id
    name: Name
    text: Text = ""
    reconstructed: bool = False
    focus: Ids = ()
    arrays: tuple[tuple[Bonus, ...], ...] = ()
    health: Positive | None = None
    damage: RollText | None = None
    fixed_moves: Ids = ()
    moves: Ids = ()


class AdvancementRule(Rule):
    """What a level can buy. `slots` is how often; null is without limit."""

    id: Id
    name: Name
    slots: Positive | None = None
    gives: Literal[
        "note", "stat", "class-move", "other-move", "move-or-note", "new-class", "retirement"
    ] = "note"
    stat_max: Bonus = 3


class Levels(Rule):
    """A level costs `base_cost` + `cost_per_level` x the present level, in XP."""

    base_cost: Count = 7
    cost_per_level: Count = 1
    requires: tuple[Requirement, ...] = ()


class Bonds(Rule):
    max_bonus: Count = 3
    xp: Count = 1


class Legacies(Rule):
    """`requires` is for saving. A use of `restore_item` respawns another beside its owner."""

    requires: tuple[Requirement, ...] = ()
    restore_item: Id | None = None


class Question(Rule):
    """Asked at the end of a session, of the group or of each character."""

    id: Id
    text: Text
    personal: bool = False
    xp: Count = 1


class Ruleset(Rule, dict=True):
    """Everything that the engine, or a frontend, needs to know about a game."""

    format: Literal[1] = 1
    id: Id
    version: Positive = 1
    name: Name
    text: Text = ""
    source: Source | None = None
    extends: Name | None = None
    stats: Annotated[tuple[Stat, ...], Meta(min_length=1, max_length=50)]
    bands: tuple[Band, ...] = DEFAULT_BANDS
    advantage_dice: bool = True
    creation: Creation = field(default_factory=Creation)
    health: Health = field(default_factory=Health)
    meters: tuple[Meter, ...] = ()
    debilities: tuple[DebilityRule, ...] = ()
    situations: tuple[Described, ...] = ()
    levels: Levels = field(default_factory=Levels)
    advancements: tuple[AdvancementRule, ...] = ()
    bonds: Bonds | None = None
    legacies: Legacies | None = None
    questions: tuple[Question, ...] = ()
    classes: tuple[CharacterClass, ...] = ()
    items: tuple[Item, ...] = ()
    moves: tuple[Move, ...] = ()

    @cached_property
    def moves_by_id(self) -> dict[str, Move]:
        return {move.id: move for move in self.moves}

    @cached_property
    def items_by_id(self) -> dict[str, Item]:
        return {item.id: item for item in self.items}

    @cached_property
    def classes_by_id(self) -> dict[str | None, CharacterClass]:
        return {each.id: each for each in self.classes}

    @cached_property
    def stat_ids(self) -> tuple[str, ...]:
        return tuple(stat.id for stat in self.stats)

    def move(self, typed: str) -> Move:
        return self.moves_by_id.get(typed) or find(typed, self.moves, Code.UNKNOWN_MOVE)

    def stat(self, typed: str) -> Stat:
        return find(typed, self.stats, Code.UNKNOWN_STAT)

    def known_situations(self, typed: tuple[str, ...]) -> tuple[str, ...]:
        known = [situation.id for situation in self.situations]
        return tuple(dict.fromkeys(find_id(each, known, Code.UNKNOWN_SITUATION) for each in typed))

    def bands_of(self, move: Move) -> tuple[Band, ...]:
        return (move.roll and move.roll.bands) or self.bands

    def level_cost(self, level: int) -> int:
        return self.levels.base_cost + self.levels.cost_per_level * level
