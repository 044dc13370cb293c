"""The character sheet: the same for every member, and for one point however it is reached."""

from functools import cached_property
from uuid import UUID

import msgspec
from msgspec.structs import replace

from domain.character import derived
from domain.character.build import Advancement, Build, Correction, Gain, build_from
from domain.character.state import Bond, CharacterState, Debility, Gear, Hold, Modifier
from domain.kernel.values import Status, Value
from domain.rules.attribute_values import Bounds, bounds_by_id
from domain.rules.attributes import Attributes, in_use
from domain.rules.ruleset import Health, Ruleset


class SheetHealth(Value):
    """`masked` harm may return. `harm_to_roll` is the harm last suffered, until it is rolled.

    In a game without health, `max` is 0 and there are no `tracks`.
    """

    current: int
    max: int
    base: int | None
    condition: str
    masked: int
    harm_to_roll: int
    tracks: tuple[derived.TrackLevel, ...]


class SheetAdvancement(Value):
    """`picked_moves`, `gear` and `gains` are what else it gave, and a respawn takes with it."""

    advancement: str
    level: int
    stat: str | None
    move: str | None
    class_: str | None
    moves: tuple[str, ...]
    note: str | None
    picks: dict[str, tuple[str, ...]]
    picked_moves: tuple[str, ...]
    gear: tuple[UUID, ...]
    gains: tuple[Gain, ...]


class StartedAs(Value):
    """What is left if a respawn takes every advancement. A GM gave the `added_moves`."""

    class_: str | None
    moves: tuple[str, ...]
    added_moves: tuple[str, ...]


class Sheet(Value, dict=True):
    """`moves` lists those beyond the basic ones. `saved_level` is null without legacies.

    In `attributes`, a pair's value is by the other's id, for those towards whom it has been set.
    `attribute_bounds` has the present bounds of each that has any.
    """

    id: UUID
    name: str
    class_: str | None
    outfit: str
    description: str
    pronouns: str | None
    status: Status
    level: int
    saved_level: int | None
    xp: int
    xp_to_level: int
    stats: dict[str, int]
    armour: int
    health: SheetHealth
    meters: tuple[derived.TrackLevel, ...]
    debilities: tuple[Debility, ...]
    moves: tuple[str, ...]
    gear: tuple[Gear, ...]
    barter: int
    bonds: tuple[Bond, ...]
    relations: tuple[str, ...]
    advancements: tuple[SheetAdvancement, ...]
    started_as: StartedAs
    modifiers: tuple[Modifier, ...]
    holds: tuple[Hold, ...]
    scene_id: UUID | None
    place: str | None
    last_town: str | None
    deaths: int
    attributes: Attributes
    attribute_bounds: dict[str, Bounds]

    @cached_property
    def json(self) -> bytes:
        """As it is stored and sent. A command also needs it for the size limit and the ETag."""
        return msgspec.json.encode(self, order="deterministic")


def render(character_id: UUID, state: CharacterState, rules: Ruleset) -> Sheet:
    build, (values, bounds) = state.build, _attributes(state, rules)
    return Sheet(
        id=character_id,
        name=state.name,
        class_=build.class_,
        outfit=state.outfit,
        description=state.description,
        pronouns=state.pronouns,
        status=state.status,
        level=state.level,
        saved_level=state.saved_level if rules.legacies else None,
        xp=state.xp,
        xp_to_level=rules.level_cost(state.level),
        stats={stat: derived.stat(state, rules, stat) for stat in rules.stat_ids},
        armour=derived.armour(state, rules),
        health=_health(state, rules),
        meters=tuple(
            derived.TrackLevel(
                id=m.id, current=derived.read(state, rules, f"attributes.{m.id}"), max=m.max
            )
            for m in rules.meters
        ),
        debilities=state.debilities,
        moves=derived.moves(state, rules),
        gear=state.gear,
        barter=state.barter,
        bonds=state.bonds,
        relations=state.relations,
        advancements=tuple(map(view_advancement, build.advancements)),
        started_as=_started_as(build),
        modifiers=state.modifiers,
        holds=state.holds,
        scene_id=state.where.scene_id,
        place=state.where.place,
        last_town=state.last_town,
        deaths=state.deaths,
        attributes=values,
        attribute_bounds=bounds,
    )


def _attributes(state: CharacterState, rules: Ruleset) -> tuple[Attributes, dict[str, Bounds]]:
    if not rules.attributes and not rules.meters:
        return {}, {}
    own = derived.attributes_on(state, rules, "character")
    pairs = derived.attributes_on(state, rules, "pair")
    values: Attributes = {key: derived.attribute(state, rules, rule) for key, rule in own.items()}
    for key, rule in pairs.items():
        values[key] = {
            other: derived.towards(state, rules, rule, other)
            for other in derived.others_in(state, rule)
        }
    every = own | pairs
    values = in_use(values, every)
    return values, bounds_by_id(
        {key: every[key] for key in values}, derived.SheetScope(state, rules)
    )


def view_advancement(taken: Advancement) -> SheetAdvancement:
    return SheetAdvancement(**{n: getattr(taken, n) for n in SheetAdvancement.__struct_fields__})


def _started_as(build: Build) -> StartedAs:
    corrections = [step for step in build.steps if isinstance(step, Correction)]
    bare = build_from(build.origin, corrections)
    added = build_from(replace(build.origin, moves=()), corrections).moves
    return StartedAs(
        class_=bare.class_,
        moves=tuple(move for move in bare.moves if move not in added),
        added_moves=tuple(sorted(added)),
    )


def _health(state: CharacterState, rules: Ruleset) -> SheetHealth:
    tracks, health = derived.tracks(state, rules), rules.health_rule or Health()
    hurt = [
        rule.condition
        for rule, track in zip(health.tracks, tracks, strict=False)
        if track.current < track.max
    ]
    return SheetHealth(
        current=sum(track.current for track in tracks),
        max=sum(track.max for track in tracks),
        base=derived.base_health(state, rules),
        condition=hurt[-1] if hurt else health.unhurt,
        masked=state.masked,
        harm_to_roll=state.harm_to_roll,
        tracks=tracks,
    )
