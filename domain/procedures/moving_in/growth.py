"""Working back from a sheet's class, stats and moves to the steps that a respawn can drop."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import chain
from uuid import UUID

from msgspec.structs import replace

from domain.character import derived
from domain.character.advancement import ListedGain, advancement_from
from domain.character.build import (
    NO_CORRECTION,
    Advancement,
    Build,
    Gain,
    Origin,
    Step,
    build_from,
)
from domain.character.classes import class_move, class_named
from domain.character.state import CharacterState, Gear
from domain.kernel.codes import Code
from domain.kernel.lookup import find, find_id, normalise
from domain.kernel.refusals import Refusal
from domain.kernel.values import given
from domain.procedures.moving_in.belongings import moved_gear_id
from domain.procedures.moving_in.reading import Reading
from domain.procedures.moving_in.written import WrittenAdvancement
from domain.rules.attribute_values import checked_value
from domain.rules.fields import fields_of
from domain.rules.ruleset import Ruleset


def read_moves(reading: Reading, typed: Sequence[str]) -> tuple[str, ...]:
    """Paper lists the basic moves too, which everyone has."""
    moves = reading.each(reading.rules.move, typed)
    return tuple({move.id: None for move in moves if move.kind == "class"})


def read_class(reading: Reading, typed: str | None) -> str | None:
    return reading.one(lambda each: class_named(reading.rules, each).id, typed)


def read_advancements(
    reading: Reading, gear: Sequence[Gear], gear_ids: Mapping[UUID, UUID]
) -> tuple[Advancement, ...]:
    level, advancements = 1, []
    for written in reading.sheet.advancements:
        level = written.level or level + 1
        with reading.noting_lacks():
            taken = _with_picks(reading, written, _slot(reading, written, level))
            if (tied := given(written.gear, None)) is None:
                weapons = _weapons(reading.rules, taken, gear)
            else:
                weapons = tuple(gear_ids.get(each) or moved_gear_id(each) for each in tied)
            advancements.append(replace(taken, gear=weapons))
    return tuple(advancements)


def _slot(reading: Reading, written: WrittenAdvancement, level: int) -> Advancement:
    rules = reading.rules
    rule = find(written.advancement, rules.advancements, Code.UNKNOWN_ADVANCEMENT)
    if rule.gives != "new-class":
        return advancement_from(rules, written, level)
    # Which moves a class may start with is one of creation's limits.
    moves, class_ = read_moves(reading, written.moves), class_named(rules, written.class_)
    return Advancement(
        advancement=rule.id,
        level=level,
        class_=class_.id,
        moves=_with_fixed_moves(reading, class_.id, moves),
        note=written.note,
    )


def _with_fixed_moves(
    reading: Reading, class_: str | None, moves: Sequence[str]
) -> tuple[str, ...]:
    """Paper may leave them unsaid. From a complete sheet, a GM has taken any that it lacks."""
    rule = reading.rules.classes_by_id.get(class_)
    fixed = rule.fixed_moves if rule and not reading.sheet.is_complete else ()
    return tuple(dict.fromkeys((*fixed, *moves)))


def _with_picks(reading: Reading, written: WrittenAdvancement, taken: Advancement) -> Advancement:
    rules = reading.rules
    picks: dict[str, tuple[str, ...]] = {}
    for typed, ids in written.picks.items():
        asked = chain(*(a.picks for a in rules.advancements), *(m.picks for m in rules.moves))
        with reading.noting_lacks():
            pick_id = find_id(typed, {pick.id: None for pick in asked}, Code.UNKNOWN_PICK)
            picks[pick_id] = tuple(map(normalise, (ids,) if isinstance(ids, str) else ids))
    picked = (rules.moves_by_id.get(each) for ids in picks.values() for each in ids)
    evident = tuple(
        move.id for move in picked if move and move.kind == "class" and not move.granted
    )
    moves = reading.each(partial(class_move, rules), given(written.picked_moves, evident))
    gains = reading.each(partial(_gain, rules), given(written.gains, ()))
    return replace(
        taken,
        picks=picks,
        picked_moves=tuple(move.id for move in moves),
        gains=tuple(filter(None, gains)),
    )


def _gain(rules: Ruleset, written: ListedGain) -> Gain | None:
    """None if the game cannot change such a field, since a respawn would pass over it anyway."""
    field, values = fields_of(rules).character.get(written.field), (written.before, written.after)
    if field and field.attribute and not field.attribute.derived:
        before, after = (checked_value(field.attribute, each) for each in values)
        return Gain(field=written.field, before=before, after=after)
    if not field or not written.field.startswith("stats."):
        return None
    if not all(type(each) is int for each in values):
        raise Refusal(Code.WRONG_VALUE, f"A gain in {written.field} is between whole numbers.")
    return Gain(field=written.field, before=written.before, after=written.after)


def _weapons(rules: Ruleset, taken: Advancement, gear: Sequence[Gear]) -> tuple[UUID, ...]:
    """Where the sheet does not say which gear came with a move, it is known by its name."""
    custom = {normalise(each.name): each.id for each in gear if each.item is None}
    built = (rules.move(move).builds for move in _moves_from(taken))
    return tuple(filter(None, (custom.get(normalise(each.name)) for each in built if each)))


def _moves_from(taken: Advancement) -> tuple[str, ...]:
    return tuple(filter(None, (*taken.moves, taken.move, *taken.picked_moves)))


def read_build(
    reading: Reading, stats: Mapping[str, int], advancements: Sequence[Advancement]
) -> Build:
    """With the sheet's class and stats. `with_moves` completes it."""
    sheet, changes = reading.sheet, [each for each in advancements if each.class_]
    class_ = read_class(reading, sheet.class_)
    if sheet.started_as:
        first = read_class(reading, sheet.started_as.class_)
        moves = read_moves(reading, sheet.started_as.moves)
    elif changes:
        first, moves = changes[0].class_, changes[0].moves
    else:
        first, moves = class_, _starting_moves(reading, advancements)
    raised = Counter(each.stat for each in advancements)
    origin = Origin(
        class_=first,
        stats={stat: value - raised[stat] for stat, value in stats.items()},
        moves=_with_fixed_moves(reading, first, moves),
        max_health=None,
        base_health=None,
    )
    build = build_from(origin, _with_removals(advancements))
    if class_ in (None, build.class_):
        return build
    return build_from(origin, (*build.steps, replace(NO_CORRECTION, class_=class_)))


def _with_removals(advancements: Iterable[Advancement]) -> Iterator[Step]:
    """A move can be taken a second time only if a GM took it away in between."""
    earned: set[str] = set()
    for taken in advancements:
        if taken.move and taken.move in earned:
            yield replace(NO_CORRECTION, remove_moves=(taken.move,))
        earned = {*_moves_from(taken), *(() if taken.class_ else earned)}
        yield taken


def _starting_moves(reading: Reading, advancements: Sequence[Advancement]) -> tuple[str, ...]:
    """Those listed before any that an advancement gave, and any that one of those replaced."""
    rules, listed = reading.rules, read_moves(reading, reading.sheet.moves)
    earned = [move for each in advancements for move in _moves_from(each)]
    if reading.sheet.is_complete:
        listed = listed[: min((listed.index(m) for m in earned if m in listed), default=None)]
    replaced = filter(None, (rules.move(move).replace for move in earned))
    moves = dict.fromkeys((*listed, *replaced))
    brought = {more for move in (*moves, *earned) for more in rules.move(move).grants}
    return tuple(m for m in moves if m not in (*earned, *brought) and not rules.move(m).granted)


def with_moves(
    reading: Reading, state: CharacterState, listed: Sequence[str], added: Sequence[str]
) -> CharacterState:
    """Any move that nothing else accounts for is `added` too, and so outlasts a respawn."""
    rules, origin, steps = reading.rules, state.build.origin, list(state.build.steps)
    brought = {more for move in listed for more in rules.move(move).grants}.difference(added)
    # Those that another move may bring come last, by when it has.
    for move in sorted(dict.fromkeys((*listed, *added)), key=brought.__contains__):
        if move in added or move not in (*state.build.moves, *derived.moves(state, rules)):
            _add_in_order(steps, state.build.moves, listed, move)
            state = replace(state, build=build_from(origin, steps))
    shown = derived.moves(state, rules) if reading.sheet.is_complete else ()
    if gone := tuple(move for move in state.build.moves if move in shown and move not in listed):
        steps.append(replace(NO_CORRECTION, remove_moves=gone))
    return replace(state, build=build_from(origin, steps))


def _add_in_order(steps: list[Step], had: Sequence[str], listed: Sequence[str], move: str) -> None:
    """So that the move stands where it is listed, even if an advancement gave it first."""
    at = listed.index(move) if move in listed else len(listed)
    place = _place_before(steps, listed[at + 1 :])
    steps.insert(place, replace(NO_CORRECTION, add_moves=(move,)))
    if move in had and not set(had[had.index(move) :]).isdisjoint(listed[:at]):
        steps.insert(place, replace(NO_CORRECTION, remove_moves=(move,)))


def _place_before(steps: Sequence[Step], moves: Sequence[str]) -> int:
    """Of the first advancement, in the present class, that gave any of these moves."""
    place = len(steps)
    for index, step in reversed(list(enumerate(steps))):
        if isinstance(step, Advancement) and step.class_:
            break
        if isinstance(step, Advancement) and not set(moves).isdisjoint(_moves_from(step)):
            place = index
    return place
