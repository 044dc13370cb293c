"""A sheet as it is sent for importing. It has every field of one that is read, and needs few."""

from typing import Annotated, Any, TypeVar
from uuid import UUID

from msgspec import UNSET, Meta, UnsetType, field

from domain.character.advancement import ListedAdvancement
from domain.character.gear import GearDetails
from domain.kernel.values import (
    MAX_LIST,
    Count,
    Mode,
    Name,
    Names,
    Positive,
    Request,
    Statement,
    Status,
    Text,
)
from domain.rules.attribute_values import LARGEST, AnyNumber, AnyValue
from domain.rules.effects import Applies, Lasts, Until

T = TypeVar("T")

Many = Annotated[tuple[T, ...], Meta(max_length=MAX_LIST)]
ByName = Annotated[dict[Name, T], Meta(max_length=MAX_LIST)]
# Play takes a total past what one request may add to it.
Total = Annotated[int, Meta(ge=0, le=LARGEST)]
Ignored = Annotated[Any, Meta(description="Ignored.")]


class WrittenHealth(Request):
    """By default `max` and `base` are the game's, and `current` is `max`."""

    current: Total | None = None
    max: Total | None = None
    base: Count | None = None
    masked: Total = 0
    harm_to_roll: Total = 0
    condition: Ignored = None
    tracks: Ignored = None


class WrittenMeter(Request):
    id: Name
    current: Count
    max: Ignored = None


class WrittenDebility(Request):
    """One of the game's by its `id`, or any in words."""

    id: Name | None = None
    text: Statement | None = None
    lasting: bool = False


class WrittenGear(GearDetails):
    """An `item` from the rules, which the other fields override, or custom gear by `name`."""

    id: UUID | None = None
    item: Name | None = None
    uses_each: Positive | UnsetType | None = UNSET  # type: ignore[assignment]


class WrittenBond(Request):
    """`with` is the other character's name, or their id here or in the campaign that they left."""

    id: Ignored = None
    with_: Name
    text: Statement


class WrittenAdvancement(ListedAdvancement):
    """Without a `level`, it is at the one after the advancement before it."""

    level: Positive | None = None


class WrittenModifier(Request):
    id: Ignored = None
    label: Statement
    lasts: Lasts
    until: Until | None = None
    applies: Applies = "roll"
    value: AnyNumber = 0
    mode: Mode | None = None
    at_least: AnyNumber | None = None
    move: Name | None = None
    stat: Name | None = None
    class_: Name | None = None
    situation: Name | None = None
    percent: Count = 100


class WrittenHold(Request):
    move: Name
    amount: Total
    until: Until | None = "scene"


class WrittenStart(Request):
    """What is left if a respawn takes every advancement. `added_moves` outlast a new class too."""

    class_: Name | None = None
    moves: Names = ()
    added_moves: Names = ()


class ImportCharacter(Request):
    """Every value is what it is now, with all that advancements gave.

    `id` only lets bonds on other imported sheets find this one. The character gets a new one.
    """

    id: UUID | None = None
    name: Name
    class_: Name | None = None
    outfit: Text = ""
    description: Text = ""
    pronouns: Name | None = None
    status: Status | None = None
    level: Positive | None = None
    saved_level: Positive | None = None
    xp: Total = 0
    stats: ByName[AnyNumber] = field(default_factory=dict)
    armour: AnyNumber | None = None
    health: WrittenHealth | Total = field(default_factory=WrittenHealth)
    meters: Many[WrittenMeter] = ()
    debilities: Many[WrittenDebility | Statement] = ()
    moves: Names = ()
    gear: Many[WrittenGear | Name] = ()
    barter: Total = 0
    bonds: Many[WrittenBond] = ()
    relations: Many[Text] = ()
    advancements: Many[WrittenAdvancement] = ()
    started_as: WrittenStart | None = None
    modifiers: Many[WrittenModifier] = ()
    holds: Many[WrittenHold] = ()
    last_town: Name | None = None
    deaths: Total | None = None
    attributes: ByName[AnyValue | ByName[AnyValue]] = field(default_factory=dict)
    xp_to_level: Ignored = None
    scene_id: Ignored = None
    place: Ignored = None
    attribute_bounds: Ignored = None

    @property
    def is_complete(self) -> bool:
        """A sheet that Scribe wrote lacks a thing only if the character does."""
        return self.id is not None or self.xp_to_level is not None
