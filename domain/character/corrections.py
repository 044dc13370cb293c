"""The GM's last word on a sheet."""

from typing import Annotated

from msgspec import UNSET, Meta, UnsetType, field
from msgspec.structs import replace

from domain.character import derived
from domain.character.advancement import MarkedSlot, relisted, with_weapons
from domain.character.build import Advancement, Build, Correction, Step, build_from
from domain.character.carried import expire
from domain.character.classes import class_move, class_named
from domain.character.creation import Stats, known_stats
from domain.character.items import Setup, gear_built_by
from domain.character.state import Character, CharacterEvent, CharacterState, Gear
from domain.kernel.codes import Code
from domain.kernel.refusals import Refusal
from domain.kernel.unit_of_work import UnitOfWork
from domain.kernel.values import (
    Count,
    Name,
    Names,
    Positive,
    Request,
    Statement,
    Status,
    Value,
    given,
)
from domain.rules.ruleset import Ruleset

Shown = int | str | tuple[str, ...] | None


class Corrected(Value):
    field: str
    before: Shown
    after: Shown


class CorrectedSheet(CharacterEvent):
    """The GM changed a sheet. `changes` is for reading; the other fields are the new state."""

    reason: str
    changes: tuple[Corrected, ...]
    steps: tuple[Step, ...]
    new_gear: tuple[Gear, ...]
    xp: int
    harm: int
    status: Status
    deaths: int
    level: int
    saved_level: int
    last_town: str | None

    def apply(self, state: CharacterState) -> CharacterState:
        return replace(
            state,
            build=build_from(state.build.origin, self.steps),
            gear=(*state.gear, *self.new_gear),
            xp=self.xp,
            harm=self.harm,
            status=self.status,
            deaths=self.deaths,
            level=self.level,
            saved_level=self.saved_level,
            last_town=self.last_town,
        )


class Correct(Request):
    """New values. `advancements` replaces the list, and each gives what it would have given."""

    reason: Statement
    stats: Stats = field(default_factory=dict)
    xp: Count | UnsetType = UNSET
    health: Count | UnsetType = UNSET
    max_health: Positive | UnsetType = UNSET
    status: Status | UnsetType = UNSET
    add_moves: Names = ()
    remove_moves: Names = ()
    setup: Setup = field(default_factory=dict)
    class_: Name | UnsetType = UNSET
    level: Positive | UnsetType = UNSET
    saved_level: Positive | UnsetType = UNSET
    advancements: Annotated[tuple[MarkedSlot, ...], Meta(max_length=500)] | UnsetType = UNSET
    last_town: Name | UnsetType | None = UNSET


def correct(work: UnitOfWork[Ruleset], character: Character, request: Correct) -> None:
    state, rules = character.state, work.rules
    slots = given(request.advancements, None)
    build = state.build if slots is None else relisted(rules, state.build, slots)
    build = _with_differences(rules, replace(state, build=build), request)
    gained = [rules.move(move) for move in build.moves if move not in state.build.moves]
    weapons = gear_built_by(work, gained, request.setup, may_default=True)
    built = dict(zip((move.id for move in gained if move.builds), weapons, strict=True))
    level = given(request.level, state.level)
    saved_level = given(request.saved_level, min(state.saved_level, level))
    if saved_level > level:
        raise Refusal(
            Code.SAVED_ABOVE_LEVEL, f"The saved level cannot be above the level, {level}."
        )
    most = derived.max_health(replace(state, build=build, level=level), rules)
    health = given(request.health, max(0, most - state.harm))
    if health > most:
        raise Refusal(Code.ABOVE_MAX_HEALTH, f"Health cannot be above its maximum, {most}.")
    status = given(request.status, _status_at(state, rules, health))
    event = CorrectedSheet(
        reason=request.reason,
        changes=(),
        steps=with_weapons(build.steps, state.build, built),
        new_gear=weapons,
        xp=given(request.xp, state.xp),
        harm=most - health,
        status=status,
        deaths=state.deaths + (status == "dead" and state.status != "dead"),
        level=level,
        saved_level=saved_level,
        last_town=given(request.last_town, state.last_town),
    )
    before, after = _shown(state, rules), _shown(event.apply(state), rules)
    changes = tuple(
        Corrected(field=name, before=before[name], after=after[name])
        for name in before
        if before[name] != after[name]
    )
    if changes:
        work.record(character, replace(event, changes=changes))
    if health > derived.health(state, rules):
        expire(work, character, "healed")


def _status_at(state: CharacterState, rules: Ruleset, health: int) -> Status:
    if not state.living or health == derived.health(state, rules):
        return state.status
    falls = rules.health_rule is not None and rules.health_rule.at_zero == "dying"
    return "dying" if falls and not health else "active"


def _with_differences(rules: Ruleset, state: CharacterState, request: Correct) -> Build:
    build = state.build
    typed_class = given(request.class_, None)
    class_ = class_named(rules, typed_class).id if typed_class else None
    class_ = None if class_ == build.class_ else class_
    added = dict.fromkeys(class_move(rules, move).id for move in request.add_moves)
    removed = dict.fromkeys(class_move(rules, move).id for move in request.remove_moves)
    differences = {
        stat: value - build.stats.get(stat, 0)
        for stat, value in known_stats(rules, request.stats).items()
    }
    step = Correction(
        stats={stat: difference for stat, difference in differences.items() if difference},
        max_health=0,
        class_=class_,
        add_moves=tuple(move for move in added if move not in build.moves),
        remove_moves=tuple(move for move in removed if move in build.moves),
    )
    # The maximum may follow from anything else that is being corrected.
    corrected = build_from(build.origin, (*build.steps, step))
    level = given(request.level, state.level)
    most = derived.max_health(replace(state, build=corrected, level=level), rules)
    step = replace(step, max_health=given(request.max_health, most) - most)
    if step.stats or step.max_health or step.class_ or step.add_moves or step.remove_moves:
        return build_from(build.origin, (*build.steps, step))
    return build


def _shown(state: CharacterState, rules: Ruleset) -> dict[str, Shown]:
    build = state.build
    return {
        **{f"stats.{stat}": build.stats.get(stat, 0) for stat in rules.stat_ids},
        "xp": state.xp,
        "health.current": derived.health(state, rules),
        "health.max": derived.max_health(state, rules),
        "status": state.status,
        "moves": build.moves,
        "class": build.class_,
        "level": state.level,
        "saved_level": state.saved_level,
        "advancements": tuple(map(_in_words, build.advancements)),
        "last_town": state.last_town,
    }


def _in_words(taken: Advancement) -> str:
    parts = (taken.advancement, taken.stat, taken.move, taken.class_, *taken.moves, taken.note)
    return f"level {taken.level}: {' '.join(part for part in parts if part)}"
