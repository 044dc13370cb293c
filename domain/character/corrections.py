"""The GM's last word on a sheet."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import UNSET, Meta, UnsetType, field
from msgspec.structs import replace

from domain.character import derived
from domain.character.advancement import MarkedSlot, moved_to, relisted, with_weapons
from domain.character.build import Advancement, Build, Correction, Step, build_from
from domain.character.carried import expire
from domain.character.classes import class_move, class_named
from domain.character.creation import Stats, known_stats
from domain.character.health import require_health
from domain.character.items import Setup, gear_built_by
from domain.character.state import Character, CharacterEvent, CharacterState, Gear
from domain.character.taking_back import revert_gains
from domain.kernel.codes import Code
from domain.kernel.edits import Edits, To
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

# Where the state keeps what a correction's `changes` name.
_KEPT_AS = {"xp": "xp", "health.current": "harm", "level": "level", "saved_level": "saved_level"}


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

    def intended(self, before: CharacterState) -> Edits:
        """The numbers that it changed, it set."""
        after, edits = self.apply(before), Edits()
        for change in self.changes:
            if name := _KEPT_AS.get(change.field):
                edits[name,] = To(getattr(after, name))
            elif change.field == "advancements" or change.field.startswith("stats."):
                edits[tuple(change.field.split("."))] = To(change.after)
        return edits


class Correct(Request):
    """New values. `advancements` replaces the list, and each gives what it would have given.

    A lower `level` drops the advancements above it. A new maximum only caps current health.
    """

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
    found, rules = character.state, work.rules
    dropped = _dropped(rules, found, request)
    # First, since the stats and the maximum that the request names are what is left afterwards.
    gains = (gain for each in reversed(dropped) for gain in each.gains)
    revert_gains(work, character, gains, request.reason)
    state = character.state
    build, level = _advanced(rules, state, request)
    build = _with_differences(rules, replace(state, build=build, level=level), request)
    # A move that returns with an earlier class has had its weapon already.
    kept = build_from(build.origin, (each for each in state.build.steps if each not in dropped))
    gained = [rules.move(m) for m in build.moves if m not in (*state.build.moves, *kept.moves)]
    weapons = gear_built_by(work, gained, request.setup, may_default=True)
    built = dict(zip((move.id for move in gained if move.builds), weapons, strict=True))
    saved_level = given(request.saved_level, min(state.saved_level, level))
    if saved_level > level:
        raise Refusal(
            Code.SAVED_ABOVE_LEVEL, f"The saved level cannot be above the level, {level}."
        )
    most = derived.max_health(replace(state, build=build, level=level), rules)
    health = given(request.health, min(most, derived.health(found, rules)))
    if health > most:
        raise Refusal(Code.ABOVE_MAX_HEALTH, f"Health cannot be above its maximum, {most}.")
    status = given(request.status, _status_at(found, rules, given(request.health, None), dropped))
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
    before, after = _shown(found, rules), _shown(event.apply(state), rules)
    changes = tuple(
        Corrected(field=name, before=before[name], after=after[name])
        for name in before
        if before[name] != after[name]
    )
    if changes:
        work.record(character, replace(event, changes=changes))
    if health > derived.health(found, rules):
        expire(work, character, "healed")


def _advanced(rules: Ruleset, state: CharacterState, request: Correct) -> tuple[Build, int]:
    """The advancements and the level, of which whichever is not named follows the other."""
    build, level, slots = state.build, given(request.level, None), given(request.advancements, None)
    if slots is None:
        kept = (
            s for s in build.steps if not level or isinstance(s, Correction) or s.level <= level
        )
        return build_from(build.origin, kept), level or state.level
    highest = max((slot.level for slot in slots), default=1)
    if level and highest > level:
        detail = f"An advancement is listed at level {highest}, which is above the level, {level}."
        raise Refusal(Code.ADVANCEMENT_ABOVE_LEVEL, detail)
    return relisted(rules, build, slots), level or max(state.level, highest)


def _dropped(rules: Ruleset, state: CharacterState, request: Correct) -> list[Advancement]:
    """Those that go. One that is only listed at another level, or with another note, stays."""
    left, dropped = list(_advanced(rules, state, request)[0].advancements), []
    for old in state.build.advancements:
        if new := next((each for each in left if moved_to(old, each) == each), None):
            left.remove(new)
        else:
            dropped.append(old)
    return dropped


def _status_at(
    state: CharacterState, rules: Ruleset, asked: int | None, dropped: Iterable[Advancement]
) -> Status:
    """It follows the health that was `asked` for. A cap neither fells nor revives anyone."""
    was = derived.health(state, rules)
    health = was if asked is None else asked
    retiring = {rule.id for rule in rules.advancements if rule.gives == "retirement"}
    returns = state.status == "retired" and any(each.advancement in retiring for each in dropped)
    if not returns and (not state.living or health == was):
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
    corrected = replace(state, build=build_from(build.origin, (*build.steps, step)))
    if (most := given(request.max_health, None)) and most != derived.max_health(corrected, rules):
        usual = derived.usual_health(corrected, rules, require_health(rules))
        step = replace(step, max_health=most - usual - build.extra_health)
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
