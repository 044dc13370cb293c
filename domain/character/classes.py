"""Starting a class, whether at creation or later."""

from collections.abc import Iterable

from domain.kernel.codes import Code
from domain.kernel.lookup import find
from domain.kernel.refusals import Refusal
from domain.rules.moves import Move
from domain.rules.ruleset import CharacterClass, Ruleset


def class_named(rules: Ruleset, typed: str | None) -> CharacterClass:
    if typed is None:
        known = ", ".join(each.id for each in rules.classes)
        raise Refusal(Code.CLASS_REQUIRED, f"Give a `class`: one of {known}.")
    return find(typed, rules.classes, Code.UNKNOWN_CLASS)


def starting_moves(
    rules: Ruleset, class_: CharacterClass | None, typed: Iterable[str]
) -> list[Move]:
    """The class's fixed moves, listed or not, and as many others as the game allows."""
    fixed = class_.fixed_moves if class_ else ()
    offered = [move for move in _offered(rules, class_) if move not in fixed]
    picked = dict.fromkeys(rules.move(each).id for each in typed)
    chosen = [move for move in picked if move not in fixed]
    needed = min(len(offered), max(0, rules.creation.class_moves - len(fixed)))
    if len(chosen) != needed or not set(chosen) <= set(offered):
        who = f"A new {class_.name}" if class_ else "A new character"
        wanted = f"{needed} of: {', '.join(offered)}" if needed else "no moves"
        besides = f", besides {' and '.join(fixed)}" if fixed else ""
        raise Refusal(Code.WRONG_STARTING_MOVES, f"{who} picks {wanted}{besides}.")
    return [rules.move(move) for move in (*fixed, *chosen)]


def moves_so_far(rules: Ruleset, class_: CharacterClass | None, typed: Iterable[str]) -> list[Move]:
    """The class's fixed moves and those typed, however many that is."""
    named = (*(class_.fixed_moves if class_ else ()), *typed)
    return list({move.id: move for move in map(rules.move, named)}.values())


def _offered(rules: Ruleset, class_: CharacterClass | None) -> tuple[str, ...]:
    return class_.moves if class_ else tuple(m.id for m in rules.moves if m.kind == "class")


def class_move(rules: Ruleset, typed: str) -> Move:
    move = rules.move(typed)
    if move.kind != "class":
        raise Refusal(Code.NOT_A_CLASS_MOVE, f"Everyone has {move.name}. Name a class move.")
    return move
