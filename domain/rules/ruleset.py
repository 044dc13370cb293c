"""A whole game, as data."""

from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from itertools import chain
from typing import Annotated, Any, Literal, TypeVar, get_args

from msgspec import Meta, field

from domain.dice.notation import RollText
from domain.kernel.codes import Code
from domain.kernel.lookup import find, find_id
from domain.kernel.values import Bonus, Count, Positive, Signed, StoredName, StoredNames, Text
from domain.rules import older
from domain.rules.attributes import Attribute, GivenAttributes, Meter, Owner
from domain.rules.bands import DEFAULT_BANDS, Band
from domain.rules.effects import Changes, Effect
from domain.rules.features import Feature, Option, Trigger, TriggerEvent, Triggers
from domain.rules.items import Item
from domain.rules.moves import Move
from domain.rules.picks import SheetPicks
from domain.rules.terms import Described, Expression, Id, Ids, Requirement, Rule

T = TypeVar("T")

ROW_PATTERN = "^-?[a-z0-9]+(?:-[a-z0-9]+)*$"


class Source(Rule):
    title: StoredName
    author: StoredName | None = None
    note: Text = ""


class Stat(Rule):
    """Effects keep it from `min` to `max`. Nobody sets one that is `derived`."""

    id: Id
    name: StoredName
    text: Text = ""
    min: Bonus | None = None
    max: Bonus | None = None
    derived: Expression | None = None


class Range(Rule):
    min: Bonus = -3
    max: Bonus = 3


class Creation(Rule):
    """Stats are an arrangement of one of `arrays` or, with none, anything in `stat_range`.

    `gear` is free. With a `budget`, chosen gear is paid from it and the rest is kept as barter.
    With `assigns`, the arrays are for those attributes in place of the stats.
    """

    arrays: tuple[tuple[Bonus, ...], ...] = ()
    assigns: Ids = ()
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
    """Harm drains the tracks in order. With `chosen`, creation may set the maximum and `base`.

    `max` derives the maximum. With `at_zero: nothing`, running out changes no status.
    """

    tracks: Annotated[tuple[Track, ...], Meta(min_length=1)] = (Track(id="health", max=6),)
    unhurt: Id = "unhurt"
    base: Count | None = None
    chosen: bool = False
    max: Expression | None = None
    at_zero: Literal["dying", "nothing"] = "dying"


class DebilityRule(Feature):
    """A `lasting` one outlives a cure of everything."""

    lasting: bool = False


class CharacterClass(Feature):
    """`arrays` and `health` replace the game's; `damage` is rolled whenever damage is dealt."""

    text: Text = ""
    reconstructed: bool = False
    focus: Ids = ()
    arrays: tuple[tuple[Bonus, ...], ...] = ()
    health: Positive | None = None
    damage: RollText | None = None
    fixed_moves: Ids = ()
    moves: Ids = ()
    gear: Ids = ()
    picks: SheetPicks = ()

    @property
    def all_moves(self) -> tuple[str, ...]:
        return (*self.fixed_moves, *self.moves)


class AdvancementRule(Rule):
    """What a level can buy. `slots` is how often; null is without limit.

    Beside what it `gives`, it may have `effects` and `picks`.
    """

    id: Id
    name: StoredName
    slots: Positive | None = None
    gives: Literal[
        "note", "stat", "class-move", "other-move", "move-or-note", "new-class", "retirement"
    ] = "note"
    stat_max: Bonus = 3
    requires: tuple[Requirement, ...] = ()
    effects: Changes = ()
    picks: SheetPicks = ()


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


class NpcTemplate(Rule):
    """An NPC that a GM can add by its id."""

    id: Id
    name: StoredName
    text: Text = ""
    health: Count | None = None
    armour: Count = 0
    damage: RollText | None = None
    piercing: Count = 0
    ignores_armour: bool = False
    tags: StoredNames = ()
    attributes: GivenAttributes = field(default_factory=dict)


class Terms(Rule):
    """What the game calls these, as each should read in the middle of a sentence."""

    xp: StoredName = "XP"
    barter: StoredName = "barter"
    health: StoredName = "health"
    harm: StoredName = "harm"
    armour: StoredName = "armour"
    debility: StoredName = "debility"
    hold: StoredName = "hold"


# A row's key is an id, or the least number that it covers.
Table = Annotated[
    dict[Annotated[str, Meta(max_length=60, pattern=ROW_PATTERN)], Signed],
    Meta(min_length=1, max_length=500),
]


class Ruleset(Rule, dict=True):
    """Everything that the engine, or a frontend, needs to know about a game.

    `health: false` turns health off. `armour` derives a character's armour.
    """

    format: Literal[1] = 1
    id: Id
    version: Positive = 1
    name: StoredName
    text: Text = ""
    source: Source | None = None
    extends: StoredName | None = None
    terms: Terms = field(default_factory=Terms)
    stats: Annotated[tuple[Stat, ...], Meta(min_length=1, max_length=50)]
    bands: tuple[Band, ...] = DEFAULT_BANDS
    advantage_dice: bool = True
    creation: Creation = field(default_factory=Creation)
    health: Health | bool = field(default_factory=Health)
    armour: Expression | None = None
    attributes: tuple[Attribute, ...] = ()
    tables: Annotated[dict[Id, Table], Meta(max_length=100)] = field(default_factory=dict)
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
    triggers: Triggers = ()
    npcs: tuple[NpcTemplate, ...] = ()

    # The fields are the game as its author wrote it. The engine goes by the lookups below, in
    # which older spellings have been translated.

    @cached_property
    def moves_by_id(self) -> dict[str, Move]:
        own = {move.id: older.translated_move(move) for move in self.moves}
        return {key: m.made_via(own[m.via]) if m.via in own else m for key, m in own.items()}

    @cached_property
    def items_by_id(self) -> dict[str, Item]:
        return {item.id: older.translated_feature(item) for item in self.items}

    @cached_property
    def debilities_by_id(self) -> dict[str, DebilityRule]:
        return {each.id: older.translated_feature(each) for each in self.debilities}

    @cached_property
    def classes_by_id(self) -> dict[str | None, CharacterClass]:
        return {each.id: older.translated_feature(each) for each in self.classes}

    @cached_property
    def own_triggers(self) -> tuple[Trigger, ...]:
        return tuple(map(older.translated_trigger, self.triggers))

    @cached_property
    def attributes_of(self) -> dict[Owner, dict[str, Attribute]]:
        every = (*map(older.as_attribute, self.meters), *self.attributes)
        return {per: {a.id: a for a in every if a.per == per} for per in get_args(Owner)}

    @cached_property
    def with_moving_bounds(self) -> tuple[Attribute, ...]:
        """The numbers on a sheet that can be set, and that an expression bounds."""
        return tuple(
            each
            for each in self.attributes
            if each.per in ("character", "pair")
            and (each.type, each.derived) == ("number", None)
            and (isinstance(each.min, str) or isinstance(each.max, str))
        )

    @cached_property
    def meter_ids(self) -> frozenset[str]:
        """These attributes are also in a sheet's `meters`, and have an event of their own."""
        return frozenset(meter.id for meter in self.meters)

    @cached_property
    def stats_by_id(self) -> dict[str, Stat]:
        return {stat.id: stat for stat in self.stats}

    @cached_property
    def stat_ids(self) -> tuple[str, ...]:
        return tuple(self.stats_by_id)

    @cached_property
    def health_rule(self) -> Health | None:
        return self.health if isinstance(self.health, Health) else Health() if self.health else None

    @cached_property
    def granted_moves(self) -> tuple[Move, ...]:
        return tuple(move for move in self.moves_by_id.values() if move.granted)

    @cached_property
    def shared_features(self) -> tuple[Move, ...]:
        """The moves that everyone has, and that have triggers."""
        return tuple(m for m in self.moves_by_id.values() if m.kind != "class" and m.triggers)

    @cached_property
    def options_added_to(self) -> dict[str, list[Option]]:
        """For each move that anything amends."""
        added: dict[str, list[Option]] = {}
        for feature in map(older.translated_feature, self.features()):
            for amendment in feature.amend:
                added.setdefault(amendment.move, []).extend(amendment.options)
        return added

    @cached_property
    def trigger_events(self) -> frozenset[TriggerEvent]:
        triggers = chain(self.triggers, *(each.triggers for each in self.features()))
        return frozenset(trigger.event for trigger in triggers)

    def features(self) -> Iterator[Feature]:
        return chain(self.moves, self.items, self.debilities, self.classes)

    def every_effect(self) -> Iterator[Effect]:
        """As written, wherever it stands."""
        for move in self.moves:
            yield from move.every_effect()
        for trigger in chain(self.triggers, *(each.triggers for each in self.features())):
            yield from trigger.effects
        for amendment in chain(*(each.amend for each in self.features())):
            yield from amendment.every_effect()

    def move(self, typed: str) -> Move:
        moves = self.moves_by_id
        return moves.get(typed) or moves[find_id(typed, moves, Code.UNKNOWN_MOVE)]

    def stat(self, typed: str) -> Stat:
        return self.stats_by_id.get(typed) or find(typed, self.stats, Code.UNKNOWN_STAT)

    def name_of(self, rule_id: str, *kinds: Mapping[Any, Feature | Stat | Attribute]) -> str:
        """The name of a thing of one of these kinds, or by default of any kind."""
        for kind in kinds or (
            self.stats_by_id,
            self.debilities_by_id,
            self.attributes_of["character"],
            self.moves_by_id,
            self.items_by_id,
            self.classes_by_id,
        ):
            if rule_id in kind:
                return kind[rule_id].name
        return rule_id.replace("-", " ").title()

    def known_situations(self, typed: tuple[str, ...]) -> tuple[str, ...]:
        known = [situation.id for situation in self.situations]
        return tuple(dict.fromkeys(find_id(each, known, Code.UNKNOWN_SITUATION) for each in typed))

    def bands_of(self, move: Move) -> tuple[Band, ...]:
        if move.roll and move.roll.against:
            return DEFAULT_BANDS
        return (move.roll and move.roll.bands) or self.bands

    def level_cost(self, level: int) -> int:
        return self.levels.base_cost + self.levels.cost_per_level * level


def once_per_ruleset(make: Callable[[Ruleset], T]) -> Callable[[Ruleset], T]:
    """Keeps what `make` gives on the ruleset, as its cached properties are. It has no hash."""
    key = f"{make.__module__}.{make.__qualname__}"

    def kept(rules: Ruleset) -> T:
        try:
            made: T = rules.__dict__[key]
        except KeyError:
            made = rules.__dict__[key] = make(rules)
        return made

    return kept
