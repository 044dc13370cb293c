"""Levelling up."""

from collections import Counter

from msgspec import field
from msgspec.structs import replace

from domain.character.build import Advancement, Build, build_from
from domain.character.carried import expire
from domain.character.classes import class_move, class_named, starting_moves
from domain.character.derived import max_health
from domain.character.items import Setup, gear_built_by
from domain.character.resources import require_xp
from domain.character.state import Character, CharacterEvent, CharacterState, Gear
from domain.lookup import find
from domain.play.conditions import Circumstances
from domain.refusals import Refusal, require_room
from domain.rules.ruleset import AdvancementRule, Ruleset
from domain.table import Table
from domain.values import Name, Names, Request, Status, Text

_FIELDS_TAKEN = {
    "stat": ("stat",),
    "class-move": ("move",),
    "other-move": ("move",),
    "move-or-note": ("move",),
    "new-class": ("class_", "moves"),
}


class LeveledUp(CharacterEvent):
    """`cost` XP bought `level` and an advancement. `gear` is any weapon that came with it."""

    level: int
    cost: int
    xp: int
    advancement: Advancement
    advancement_name: str
    gear: tuple[Gear, ...]
    status: Status
    harm: int

    def apply(self, state: CharacterState) -> CharacterState:
        return replace(
            state,
            level=self.level,
            xp=self.xp,
            build=build_from(state.build.origin, (*state.build.steps, self.advancement)),
            gear=(*state.gear, *self.gear),
            status=self.status,
            harm=self.harm,
        )


class AdvancementPick(Request):
    advancement: Name
    stat: Name | None = None
    move: Name | None = None
    class_: Name | None = None
    moves: Names = ()
    note: Text | None = None


class LevelUp(AdvancementPick):
    setup: Setup = field(default_factory=dict)


def require_ready_to_level(table: Table, character: Character) -> None:
    character.require_status(("active",))
    state, rules = character.state, table.rules
    require_xp(state, rules.level_cost(state.level), f"Level {state.level + 1}")
    Circumstances(table, character).require(rules.levels.requires)


def level_up(table: Table, character: Character, request: LevelUp) -> None:
    state, rules = character.state, table.rules
    rule = find(request.advancement, rules.advancements, "advancement")
    require_ready_to_level(table, character)
    require_room(state.build.advancements, "advancements")
    taken = advancement_from(rules, request, state.level + 1)
    require_slots(rules, (*state.build.advancements, taken))
    _require_something_new(rules, rule, state.build, taken)
    new_moves = [rules.move(move) for move in (*taken.moves, taken.move) if move]
    gear = gear_built_by(table, new_moves, request.setup)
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
    table.record(character, event)
    expire(table, character, "level")


def advancement_from(rules: Ruleset, pick: AdvancementPick, level: int) -> Advancement:
    """What this pick gives, whoever takes it."""
    rule = find(pick.advancement, rules.advancements, "advancement")
    takes = _FIELDS_TAKEN.get(rule.gives, ())
    for name in ("stat", "move", "class_", "moves"):
        if getattr(pick, name) and name not in takes:
            detail = f"The advancement {rule.id} takes no `{name.removesuffix('_')}`."
            raise Refusal("unexpected-field", detail)
    taken = Advancement(advancement=rule.id, level=level, note=pick.note)
    if rule.gives == "new-class":
        class_ = class_named(rules, pick.class_)
        moves = starting_moves(rules, class_, pick.moves)
        return replace(taken, class_=class_.id, moves=tuple(move.id for move in moves))
    if pick.stat:
        return replace(taken, stat=rules.stat(pick.stat).id)
    if pick.move:
        return replace(taken, move=class_move(rules, pick.move).id)
    if "stat" in takes:
        raise Refusal("stat-required", f"The advancement {rule.id} needs a `stat`.")
    if "move" in takes and not (rule.gives == "move-or-note" and pick.note):
        wanted = "`move` or `note`" if rule.gives == "move-or-note" else "`move`"
        raise Refusal("move-required", f"The advancement {rule.id} needs a {wanted}.")
    return taken


def free_advancements(rules: Ruleset, build: Build) -> tuple[str, ...]:
    marked = Counter(each.advancement for each in build.advancements)
    return tuple(r.id for r in rules.advancements if r.slots is None or marked[r.id] < r.slots)


def require_slots(rules: Ruleset, advancements: tuple[Advancement, ...]) -> None:
    marked = Counter(each.advancement for each in advancements)
    for rule in rules.advancements:
        if rule.slots is not None and marked[rule.id] > rule.slots:
            detail = f"The advancement {rule.id} has no slot left; it has {rule.slots} in all."
            raise Refusal("no-free-slot", detail)


def _require_something_new(
    rules: Ruleset, rule: AdvancementRule, build: Build, taken: Advancement
) -> None:
    if taken.stat and build.stats.get(taken.stat, 0) >= rule.stat_max:
        detail = f"The advancement {rule.id} raises a stat to {rule.stat_max:+} at most."
        raise Refusal("stat-at-maximum", detail)
    if taken.class_ and taken.class_ == build.class_:
        raise Refusal("same-class", "That is the character's class already. Pick another.")
    if taken.move in build.moves:
        raise Refusal("move-already-known", f"The character already has {taken.move}.")
    class_ = rules.classes_by_id.get(build.class_)
    own = (*class_.fixed_moves, *class_.moves) if class_ else ()
    lacking = [move for move in own if move not in build.moves]
    if rule.gives == "class-move" and lacking and taken.move not in lacking:
        raise Refusal(
            "move-of-other-class", f"Pick a move of the character's class: {', '.join(lacking)}."
        )
    if rule.gives == "other-move" and taken.move in own:
        raise Refusal("move-of-own-class", f"Pick a move of another class than {build.class_}.")
