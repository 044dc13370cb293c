"""Working out what a request's `picks` give, at creation or at a new level."""

from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from domain.character import derived
from domain.kernel.codes import Code
from domain.kernel.lookup import find_id, normalise
from domain.kernel.refusals import Refusal
from domain.procedures.moves.changing import apply_change
from domain.procedures.moves.context import LEVEL, OPTION, MoveContext
from domain.rules.effects import Change, Changes
from domain.rules.expressions import Reference, listed_ids
from domain.rules.items import Item
from domain.rules.moves import Move
from domain.rules.picks import Bundle, GivenPicks, SheetPick
from domain.rules.ruleset import Ruleset

_CHOSEN = Reference("play", "chosen")


@dataclass
class Picked:
    """`changes` are each with the id that they read as `option`."""

    ids: dict[str, tuple[str, ...]] = field(default_factory=dict)
    moves: list[Move] = field(default_factory=list)
    items: list[Item] = field(default_factory=list)
    changes: list[tuple[str, Changes]] = field(default_factory=list)

    def apply(self, context: MoveContext) -> None:
        for option, changes in self.changes:
            with context.binding({OPTION: option}):
                for change in filter(context.allows, changes):
                    apply_change(context, change)


def resolve_picks(context: MoveContext, asked: Iterable[SheetPick], given: GivenPicks) -> Picked:
    typed = {
        normalise(key): (each,) if isinstance(each, str) else each for key, each in given.items()
    }
    picked = follow_picks(
        context,
        asked,
        lambda pick, offered: _checked(context, pick, offered, typed.get(pick.id, ())),
    )
    for key in typed:
        find_id(key, picked.ids, Code.UNKNOWN_PICK)
    return picked


def follow_picks(
    context: MoveContext,
    asked: Iterable[SheetPick],
    answer: Callable[[SheetPick, list[str]], tuple[str, ...]],
) -> Picked:
    """Puts each pick to `answer`, with what is on offer. A move that is picked may add its own."""
    picked, waiting = Picked(), deque(asked)
    while waiting:
        pick = waiting.popleft()
        if pick.id in picked.ids:
            continue
        with context.binding({_CHOSEN: tuple(each for ids in picked.ids.values() for each in ids)}):
            offered = [
                each
                for each in options_of(context, pick)
                if each not in {m.id for m in picked.moves}
            ]
            ids = picked.ids[pick.id] = answer(pick, offered)
        moves_before = len(picked.moves)
        for each in ids:
            _add(context.rules, picked, pick, each)
        waiting += (more for move in picked.moves[moves_before:] for more in move.picks)
    return picked


def options_of(context: MoveContext, pick: SheetPick) -> list[str]:
    """The ids that this character may pick."""
    bundles = bundles_of(pick)
    listed = (
        pick.from_
        if isinstance(pick.from_, str)
        else tuple(e if isinstance(e, str) else e.id for e in pick.from_)
    )
    allowed = context.those_where(listed_ids(listed, context), pick.when)
    allowed = [
        each
        for each in allowed
        if each not in bundles or context.those_where([each], bundles[each].when)
    ]
    moves = {each: _class_move(context.rules, each) for each in allowed if each not in bundles}
    with context.binding({} if pick.level is None else {LEVEL: context.number(pick.level)}):
        return [e for e in allowed if (move := moves.get(e)) is None or may_take(context, move)]


def picks_due(context: MoveContext, pick: SheetPick, offered: int) -> int:
    return min(context.amount(pick.count), offered)


def require_may_take(context: MoveContext, move: Move) -> None:
    state, rules = context.state, context.rules
    if move.granted or move.id in state.build.moves or move.id in derived.moves(state, rules):
        detail = (
            f"{move.name} is not taken: it comes by itself."
            if move.granted
            else f"The character already has {move.id}."
        )
        raise Refusal(Code.MOVE_ALREADY_KNOWN, detail)
    if move.replace and move.replace not in derived.moves(state, rules):
        detail = f"{move.name} replaces {rules.move(move.replace).name}. Take that first."
        raise Refusal(Code.REQUIREMENT_NOT_MET, detail)
    context.require(move.requirements_to("take"))


def may_take(context: MoveContext, move: Move) -> bool:
    try:
        require_may_take(context, move)
    except Refusal:
        return False
    return True


def _checked(
    context: MoveContext, pick: SheetPick, offered: list[str], typed: Iterable[str]
) -> tuple[str, ...]:
    ids = tuple(dict.fromkeys(find_id(each, offered, Code.UNKNOWN_OPTION) for each in typed))
    most = picks_due(context, pick, len(offered))
    if len(ids) > most or (len(ids) < most and not pick.up_to):
        count = f"up to {most}" if pick.up_to else most
        raise Refusal(
            Code.WRONG_PICKS, f"`picks.{pick.id}` takes {count} of: {', '.join(offered)}."
        )
    return ids


def _add(rules: Ruleset, picked: Picked, pick: SheetPick, option: str) -> None:
    bundle, attribute = bundles_of(pick).get(option), rules.attributes_of["character"].get(pick.id)
    if attribute and option in attribute.options:
        path = f"attributes.{pick.id}".replace("-", "_")
        setting = (
            Change(path=path, add=(option,))
            if attribute.type == "set"
            else Change(path=path, to=option)
        )
        picked.changes.append((option, (setting,)))
    if bundle:
        picked.moves += map(rules.move, bundle.moves)
        picked.items += (rules.items_by_id[each] for each in bundle.gear)
        picked.changes.append((option, bundle.effects))
    elif move := _class_move(rules, option):
        picked.moves.append(move)
    elif not attribute and (item := rules.items_by_id.get(option)):
        picked.items.append(item)
    picked.changes.append((option, pick.effects))


def bundles_of(pick: SheetPick) -> dict[str, Bundle]:
    return {each.id: each for each in pick.from_ if isinstance(each, Bundle)}


def _class_move(rules: Ruleset, move_id: str) -> Move | None:
    """One that is granted is never picked, though an option may share its id."""
    move = rules.moves_by_id.get(move_id)
    return move if move and move.kind == "class" and not move.granted else None
