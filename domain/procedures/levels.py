"""Levelling up, where and when the game allows it."""

from msgspec import field
from msgspec.structs import replace

from domain.character.advancement import AdvancementPick, LeveledUp, advancement_from, require_slots
from domain.character.build import Advancement, Build, build_from
from domain.character.carried import expire
from domain.character.derived import max_health
from domain.character.items import Setup, gear_built_by
from domain.character.resources import require_xp
from domain.character.state import Character
from domain.kernel.codes import Code
from domain.kernel.lookup import find
from domain.kernel.refusals import Refusal, require_room
from domain.procedures.moves.context import MoveContext
from domain.procedures.unit_of_work import CampaignUnitOfWork
from domain.rules.ruleset import AdvancementRule, Ruleset


class LevelUp(AdvancementPick):
    setup: Setup = field(default_factory=dict)


def require_ready_to_level(work: CampaignUnitOfWork, character: Character) -> None:
    character.require_status(("active",))
    state, rules = character.state, work.rules
    require_xp(state, rules.level_cost(state.level), f"Level {state.level + 1}")
    MoveContext(work, character).require(rules.levels.requires)


def level_up(work: CampaignUnitOfWork, character: Character, request: LevelUp) -> None:
    state, rules = character.state, work.rules
    rule = find(request.advancement, rules.advancements, Code.UNKNOWN_ADVANCEMENT)
    require_ready_to_level(work, character)
    require_room(state.build.advancements, "advancements")
    taken = advancement_from(rules, request, state.level + 1)
    require_slots(rules, (*state.build.advancements, taken))
    _require_something_new(rules, rule, state.build, taken)
    new_moves = [rules.move(move) for move in (*taken.moves, taken.move) if move]
    gear = gear_built_by(work, new_moves, request.setup)
    taken = replace(taken, gear=tuple(each.id for each in gear))
    build = build_from(state.build.origin, (*state.build.steps, taken))
    cost = rules.level_cost(state.level)
    event = LeveledUp(
        level=taken.level,
        cost=cost,
        xp=state.xp - cost,
        advancement=taken,
        advancement_name=rule.name,
        gear=gear,
        status="retired" if rule.gives == "retirement" else state.status,
        # A frailer class must not leave an active character without health.
        harm=min(state.harm, max_health(build, rules) - 1),
    )
    work.record(character, event)
    expire(work, character, "level")


def _require_something_new(
    rules: Ruleset, rule: AdvancementRule, build: Build, taken: Advancement
) -> None:
    if taken.stat and build.stats.get(taken.stat, 0) >= rule.stat_max:
        detail = f"The advancement {rule.id} raises a stat to {rule.stat_max:+} at most."
        raise Refusal(Code.STAT_AT_MAXIMUM, detail)
    if taken.class_ and taken.class_ == build.class_:
        raise Refusal(Code.SAME_CLASS, "That is the character's class already. Pick another.")
    if taken.move in build.moves:
        raise Refusal(Code.MOVE_ALREADY_KNOWN, f"The character already has {taken.move}.")
    class_ = rules.classes_by_id.get(build.class_)
    own = (*class_.fixed_moves, *class_.moves) if class_ else ()
    lacking = [move for move in own if move not in build.moves]
    if rule.gives == "class-move" and lacking and taken.move not in lacking:
        raise Refusal(
            Code.MOVE_OF_OTHER_CLASS, f"Pick a move of the character's class: {', '.join(lacking)}."
        )
    if rule.gives == "other-move" and taken.move in own:
        raise Refusal(Code.MOVE_OF_OWN_CLASS, f"Pick a move of another class than {build.class_}.")
