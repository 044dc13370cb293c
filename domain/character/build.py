"""Class, stats and moves, kept as the steps that led to them.

A respawn drops some steps and the rest still stand, which is how it removes unsaved advancements
and keeps the GM's corrections.
"""

from collections.abc import Iterable
from uuid import UUID

from msgspec import field
from msgspec.structs import replace

from domain.kernel.values import Value
from domain.rules.attributes import Plain


class Origin(Value):
    """`max_health` and `base_health` are null where the rules decide them."""

    class_: str | None
    stats: dict[str, int]
    moves: tuple[str, ...]
    max_health: int | None
    base_health: int | None


class Gain(Value):
    """What an advancement did to a stat or an attribute, which a respawn can then take back."""

    field: str
    before: Plain
    after: Plain


class Advancement(Value, tag="advancement", tag_field="step"):
    """A marked slot and all that it gave. With `class`, `moves` replaces the character's own."""

    advancement: str
    level: int
    stat: str | None = None
    move: str | None = None
    class_: str | None = None
    moves: tuple[str, ...] = ()
    note: str | None = None
    gear: tuple[UUID, ...] = ()
    picks: dict[str, tuple[str, ...]] = field(default_factory=dict)
    picked_moves: tuple[str, ...] = ()
    gains: tuple[Gain, ...] = ()


class Correction(Value, tag="correction", tag_field="step"):
    """A difference that the GM made or, to a stat, that a move did."""

    stats: dict[str, int]
    max_health: int
    class_: str | None
    add_moves: tuple[str, ...]
    remove_moves: tuple[str, ...]


Step = Advancement | Correction
NO_CORRECTION = Correction(stats={}, max_health=0, class_=None, add_moves=(), remove_moves=())


class Build(Value):
    origin: Origin
    steps: tuple[Step, ...]
    class_: str | None
    stats: dict[str, int]
    moves: tuple[str, ...]
    extra_health: int

    @property
    def advancements(self) -> tuple[Advancement, ...]:
        return tuple(step for step in self.steps if isinstance(step, Advancement))


def build_from(origin: Origin, steps: Iterable[Step] = ()) -> Build:
    steps = tuple(steps)
    class_, stats, moves = origin.class_, dict(origin.stats), list(origin.moves)
    from_gm: list[str] = []
    extra_health = 0
    for step in steps:
        class_ = step.class_ or class_
        if isinstance(step, Correction):
            for stat, difference in step.stats.items():
                stats[stat] = stats.get(stat, 0) + difference
            extra_health += step.max_health
            from_gm = [m for m in (*from_gm, *step.add_moves) if m not in step.remove_moves]
            moves = [m for m in (*moves, *step.add_moves) if m not in step.remove_moves]
        elif step.class_:
            moves = [*step.moves, *from_gm]
        elif step.move:
            moves.append(step.move)
        elif step.stat:
            stats[step.stat] = stats.get(step.stat, 0) + 1
        if isinstance(step, Advancement):
            moves += step.picked_moves
    return Build(
        origin=origin,
        steps=steps,
        class_=class_,
        stats=stats,
        moves=tuple(dict.fromkeys(moves)),
        extra_health=extra_health,
    )


def with_stat_moved(build: Build, stat: str, by: int) -> Build:
    """Joins the last step where it can, since in some games the stats shift every scene."""
    *steps, last = build.steps or [None]
    if not isinstance(last, Correction):
        steps = list(build.steps)
        last = NO_CORRECTION
    moved = replace(last, stats=last.stats | {stat: last.stats.get(stat, 0) + by})
    return build_from(build.origin, (*filter(None, steps), moved))
