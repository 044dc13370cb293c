"""Levelling up, where and when the game allows it."""

from contextlib import suppress

from msgspec import field
from msgspec.structs import replace

from domain.character.advancement import AdvancementPick, LeveledUp, advancement_from, require_slots
from domain.character.build import Advancement, Build
from domain.character.carried import expire
from domain.character.classes import class_named, moves_so_far
from domain.character.derived import harm_within, max_health
from domain.character.items import Setup, gear_built_by, gear_from
from domain.character.resources import require_xp
from domain.character.state import Character, CharacterState
from domain.character.taking_back import gains_between
from domain.kernel.codes import Code
from domain.kernel.lookup import find
from domain.kernel.refusals import Refusal, require_room
from domain.kernel.values import Names
from domain.procedures.moves.context import LEVEL, MoveContext
from domain.procedures.picks import may_take, require_may_take, resolve_picks
from domain.procedures.unit_of_work import CampaignUnitOfWork
from domain.rules.moves import Move
from domain.rules.picks import GivenPicks, SheetPick
from domain.rules.ruleset import AdvancementRule, Ruleset


class LevelUp(AdvancementPick):
    setup: Setup = field(default_factory=dict)
    picks: GivenPicks = field(default_factory=dict)


def require_ready_to_level(work: CampaignUnitOfWork, character: Character) -> None:
    character.require_status(("active",))
    state, rules = character.state, work.rules
    require_xp(rules, state, rules.level_cost(state.level), f"Level {state.level + 1}")
    MoveContext(work, character).require(rules.levels.requires)


def at_next_level(work: CampaignUnitOfWork, character: Character) -> MoveContext:
    """In what a level gives, `level` is the one being reached."""
    level = character.state.level + 1
    return MoveContext(work, character, trigger_name=f"Level {level}", bound={LEVEL: level})


def level_up(work: CampaignUnitOfWork, character: Character, request: LevelUp) -> None:
    state, rules = character.state, work.rules
    rule = find(request.advancement, rules.advancements, Code.UNKNOWN_ADVANCEMENT)
    require_ready_to_level(work, character)
    require_room(state.build.advancements, "advancements")
    taken = advancement_from(rules, request, state.level + 1)
    require_slots(rules, (*state.build.advancements, taken))
    _require_something_new(rules, rule, state.build, taken)
    context = at_next_level(work, character)
    context.require(rule.requires)
    if taken.move:
        require_may_take(context, rules.move(taken.move))
    new_moves = [rules.move(move) for move in (*taken.moves, taken.move) if move]
    asked = (*rule.picks, *(pick for move in new_moves for pick in move.picks))
    picked = resolve_picks(context, asked, request.picks)
    gear = gear_built_by(work, new_moves, request.setup)
    gear += gear_built_by(work, picked.moves, {}, may_default=True)
    gear += tuple(gear_from(work, item) for item in picked.items)
    # First, so that the advancement can say what they gave, for a respawn to take back.
    picked.changes.insert(0, ("", rule.effects))
    picked.apply(context)
    before, after = (replace(each, level=taken.level) for each in (state, character.state))
    taken = replace(
        taken,
        gear=tuple(each.id for each in gear),
        picks=picked.ids,
        picked_moves=tuple(move.id for move in picked.moves),
        gains=tuple(gains_between(rules, before, after)),
    )
    state, cost = character.state, rules.level_cost(state.level)
    event = LeveledUp(
        level=taken.level,
        cost=cost,
        xp=max(0, state.xp - cost),
        advancement=taken,
        advancement_name=rule.name,
        gear=gear,
        status="retired" if rule.gives == "retirement" else state.status,
        harm=state.harm,
    )
    work.record(character, replace(event, harm=_harm_kept(rules, state, event.apply(state))))
    expire(work, character, "level")


def level_picks(
    rules: Ruleset, advancement: str | None, class_id: str | None, move_ids: Names
) -> tuple[SheetPick, ...]:
    """What a level-up that is only half chosen would pick, to be judged `at_next_level`."""
    rule = find(advancement, rules.advancements, Code.UNKNOWN_ADVANCEMENT) if advancement else None
    moves = moves_so_far(rules, class_named(rules, class_id) if class_id else None, move_ids)
    return (*(rule.picks if rule else ()), *(pick for move in moves for pick in move.picks))


def _harm_kept(rules: Ruleset, before: CharacterState, after: CharacterState) -> int:
    """Where running out means dying, a level leaves no active character without health."""
    if rules.health_rule and rules.health_rule.at_zero == "dying":
        return min(after.harm, max_health(after, rules) - 1)
    return harm_within(before, after, rules)


def moves_on_offer(context: MoveContext, rule: AdvancementRule) -> list[Move]:
    """Those that this advancement could give the character, by the checks that would refuse one."""
    rules, offered = context.rules, []
    if rule.gives in ("class-move", "other-move", "move-or-note"):
        only = _moves_it_is_limited_to(rules, rule, context.state.build)
        for move in rules.moves_by_id.values():
            if move.kind == "class" and (not only or move.id in only) and may_take(context, move):
                taken = Advancement(advancement=rule.id, level=0, move=move.id)
                with suppress(Refusal):
                    _require_something_new(rules, rule, context.state.build, taken)
                    offered.append(move)
    return offered


def _moves_of_class(rules: Ruleset, build: Build) -> tuple[str, ...]:
    class_ = rules.classes_by_id.get(build.class_)
    return class_.all_moves if class_ else ()


def _moves_it_is_limited_to(rules: Ruleset, rule: AdvancementRule, build: Build) -> list[str]:
    """A `class-move` is one of the class's own, for as long as the character lacks any."""
    own = _moves_of_class(rules, build) if rule.gives == "class-move" else ()
    return [move for move in own if move not in build.moves]


def _require_something_new(
    rules: Ruleset, rule: AdvancementRule, build: Build, taken: Advancement
) -> None:
    if taken.stat and rules.stat(taken.stat).derived:
        raise Refusal(
            Code.DERIVED_VALUE, f"{rules.stat(taken.stat).name} follows from other values."
        )
    if taken.stat and build.stats.get(taken.stat, 0) >= rule.stat_max:
        detail = f"The advancement {rule.id} raises a stat to {rule.stat_max:+} at most."
        raise Refusal(Code.STAT_AT_MAXIMUM, detail)
    if taken.class_ and taken.class_ == build.class_:
        raise Refusal(Code.SAME_CLASS, "That is the character's class already. Pick another.")
    if taken.move in build.moves:
        raise Refusal(Code.MOVE_ALREADY_KNOWN, f"The character already has {taken.move}.")
    if (only := _moves_it_is_limited_to(rules, rule, build)) and taken.move not in only:
        raise Refusal(
            Code.MOVE_OF_OTHER_CLASS, f"Pick a move of the character's class: {', '.join(only)}."
        )
    if rule.gives == "other-move" and taken.move in _moves_of_class(rules, build):
        raise Refusal(Code.MOVE_OF_OWN_CLASS, f"Pick a move of another class than {build.class_}.")
