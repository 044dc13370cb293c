"""What a schema cannot say: that ids point at something, and that every rule can be played."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any

from domain.dice.expression import parse
from domain.kernel.lookup import suggestion
from domain.kernel.refusals import Refusal
from domain.kernel.values import Value
from domain.rules import effects as do
from domain.rules.bands import Band, coverage_fault
from domain.rules.items import Blueprint, Item, Part
from domain.rules.moves import PLAIN_ROLL, DamageChange, Move, Option, Outcome, RollRule
from domain.rules.passives import ExtraOption
from domain.rules.ruleset import CharacterClass, Creation, Meter, Range, Ruleset
from domain.rules.terms import MeterLevel, Rule

Path = tuple[str | int, ...]


class Fault(Value):
    path: Path
    detail: str


Faults = Iterator[Fault]
Details = Iterator[tuple[Path, str]]
Known = dict[str, Collection[str]]

# Wherever one of these fields appears, it names things of this kind.
_REFERENCES = {
    "stat": "stat", "stats": "stat", "focus": "stat",
    "move": "move", "moves": "class move", "fixed_moves": "class move",
    "item": "item", "gear": "item", "wearing": "item", "restore_item": "item",
    "class_": "class", "debility": "debility", "meter": "meter", "situation": "situation",
    "marked": "marker", "input": "input", "chosen": "option", "list": "list", "widens": "part",
    "band": "band",
}  # fmt: skip
# An answer has room for 100 picks, and passives may add to these.
MAX_PICKS = 20


def faults_in(rules: Ruleset) -> Faults:
    """Lazily, since finding the nearest id for each of thousands would take minutes."""
    effects = [effect for move in rules.moves for effect in move.every_effect()]
    known: Known = {
        "stat": rules.stat_ids,
        "move": rules.moves_by_id,
        "class move": [move.id for move in rules.moves if move.kind == "class"],
        "item": rules.items_by_id,
        "class": [each.id for each in rules.classes],
        "debility": [each.id for each in rules.debilities],
        "meter": [each.id for each in rules.meters],
        "situation": [each.id for each in rules.situations],
        "marker": {effect.id for effect in effects if isinstance(effect, do.Mark)},
    }
    return _walk(rules, (), rules, known)


def _walk(node: Any, path: Path, rules: Ruleset, known: Known) -> Faults:
    if isinstance(node, Rule):
        known = known | _scope_of(node, rules)
        for field, detail in _own_faults(node, rules):
            yield Fault(path=(*path, *field), detail=detail)
        for name in node.__struct_fields__:
            value, here = getattr(node, name), (*path, name.removesuffix("_"))
            if name in _REFERENCES and not _is_keyword(node, name, value):
                yield from _dangling(value, here, _REFERENCES[name], known)
            yield from _walk(value, here, rules, known)
    elif isinstance(node, tuple):
        yield from _repeats(node, path)
        for index, each in enumerate(node):
            yield from _walk(each, (*path, index), rules, known)
    elif isinstance(node, dict):
        for key, each in node.items():
            yield from _walk(each, (*path, key), rules, known)


def _scope_of(node: Rule, rules: Ruleset) -> Known:
    if isinstance(node, Blueprint):
        return {"part": [part.id for part in node.parts]}
    if isinstance(node, Move):
        return {
            "band": [each.id for each in rules.bands_of(node)] if node.roll else (),
            "input": [each.id for each in node.inputs],
            "option": [each.id for each in node.options],
            "list": {each.list for each in node.options},
        }
    return {}


def _is_keyword(node: Rule, name: str, value: Any) -> bool:
    return (isinstance(node, RollRule) and (name, value) == ("stats", "any")) or (
        isinstance(node, do.GiveModifier) and (name, value) == ("stat", "chosen")
    )


def _dangling(value: Any, path: Path, kind: str, known: Known) -> Faults:
    if isinstance(value, MeterLevel):
        yield from _dangling(value.id, (*path, "id"), kind, known)
    elif isinstance(value, tuple):
        for index, each in enumerate(value):
            yield from _dangling(each, (*path, index), kind, known)
    elif isinstance(value, str) and value not in known.get(kind, ()):
        hint = suggestion(value, known.get(kind, ()))
        yield Fault(path=path, detail=f"There is no {kind} '{value}'. {hint}")


def _repeats(entries: Sequence[Any], path: Path) -> Faults:
    seen: Counter[tuple[str, str]] = Counter()
    for index, each in enumerate(entries):
        if isinstance(each, Rule) and not isinstance(each, do.BaseEffect) and hasattr(each, "id"):
            key = (each.list if isinstance(each, Option) else "", each.id)
            seen[key] += 1
            if seen[key] == 2 and not (isinstance(each, Band) and each.natural is not None):
                yield Fault(path=(*path, index, "id"), detail=f"'{each.id}' is listed twice.")


def _own_faults(node: Rule, rules: Ruleset) -> Details:
    if isinstance(node, Ruleset | RollRule) and node.bands is not None:
        yield from ((("bands",), fault) for fault in [coverage_fault(node.bands)] if fault)
    if isinstance(node, Creation | CharacterClass):
        for index, array in enumerate(node.arrays):
            if len(array) != len(rules.stats):
                yield ("arrays", index), f"It needs {len(rules.stats)} numbers, one for each stat."
    if isinstance(node, Item | CharacterClass) and node.damage:
        yield from _dice_faults(node.damage, "damage", rules)
    if isinstance(node, DamageChange) and node.dice:
        yield from _dice_faults(node.dice, "dice", rules)
    if isinstance(node, Move):
        yield from _move_faults(node, rules)
        yield from _use_faults(node)
        yield from _cost_faults(node)
        yield from _effect_faults(node)
    if isinstance(node, Outcome | Option):
        yield from _second_adjustment(node)
    yield from _impossibilities(node)


def _impossibilities(node: Rule) -> Details:
    match node:
        case Band(min=int(least), max=int(most)) | Range(min=least, max=most) if least > most:
            yield (), "`min` is above `max`."
        case Band(natural=int(natural)) if not 2 <= natural <= 12:
            yield ("natural",), "Two dice add up to between 2 and 12."
        case Meter() if node.start > node.max:
            yield ("start",), "`start` is above `max`."
        case Item() if not all(node.tag_choices):
            yield ("tag_choices",), "A group of tags cannot be empty."
        case Part() if node.count > len(node.options):
            yield ("options",), f"There must be at least {node.count} to pick from."
        case do.Choose() | do.Pick() | ExtraOption() if node.count > MAX_PICKS:
            yield ("count",), f"A choice has at most {MAX_PICKS} picks."
        case Option(repeatable=True) if _any(node.effects, do.Choose):
            yield ("repeatable",), "A repeatable option cannot open a choice."
        case CharacterClass() if len(set(node.moves)) < len(node.moves):
            yield ("moves",), "A move is listed twice."


def _second_adjustment(node: Outcome | Option) -> Details:
    """Once the first had changed the outcome, the second would find the play settled."""
    effects = node.effects + (node.afterwards if isinstance(node, Outcome) else ())
    if sum(isinstance(e, do.AdjustRoll) and not (e.when or e.unless) for e in effects) > 1:
        yield (), "A play changes a roll once. Make one `adjust-roll` of these."


def _any(effects: Iterable[do.Effect], kind: type[do.BaseEffect]) -> bool:
    return any(isinstance(effect, kind) for effect in effects)


def _dice_faults(text: str, field: str, rules: Ruleset) -> Details:
    try:
        for _, stat in parse(text).stats:
            rules.stat(stat)
    except Refusal as refusal:
        yield (field,), refusal.detail


def _move_faults(move: Move, rules: Ruleset) -> Details:
    if move.roll and move.outcome:
        yield ("outcome",), "A move with a `roll` has `outcomes`, one for each band."
    if move.outcomes and not move.roll:
        yield ("outcomes",), "A move without a `roll` has one `outcome`. For +0, write `roll: {}`."
    if move.procedure and move.playable:
        yield ("procedure",), "A procedure has its own route, and so no `roll` or `outcome`."
    bands = [band.id for band in rules.bands_of(move)]
    for band in move.outcomes if move.roll else ():
        if band not in bands and move.id != PLAIN_ROLL.id:
            yield ("outcomes", band), f"This move has no {band} band. Add it to `bands`."
    for index, rule in enumerate(move.inputs):
        if not rule.min <= (rule.min if rule.default is None else rule.default) <= rule.max:
            yield ("inputs", index), "`min`, `default` and `max` must be in that order."


def _use_faults(move: Move) -> Details:
    if not move.statuses:
        yield ("statuses",), "List at least one of active, dying and stable."
    if move.playable and {"dead", "retired"} & set(move.statuses):
        yield ("statuses",), "The dead and the retired make no moves."
    if move.target == "own-play" and not move.adjusts_rolls:
        yield ("target",), "A move aimed at a play needs an `adjust-roll` effect."
    for field in ("passives", "builds", "at_creation"):
        if getattr(move, field) and move.kind != "class":
            yield (field,), "This works only on a move that is on the sheet: add `kind: class`."


def _cost_faults(move: Move) -> Details:
    for index, effect in enumerate(move.costs):
        if isinstance(effect, do.Choose | do.AdjustRoll | do.DealDamage):
            yield ("costs", index), "That effect needs a play, so it cannot be a cost."
        if isinstance(effect, do.Become) and effect.status in ("dead", "retired"):
            yield ("costs", index), "Costs come before the move. Put this in its outcome."


def _effect_faults(move: Move) -> Details:
    for band, outcome in (*move.outcomes.items(), (None, move.outcome)):
        where: Path = ("outcomes", band) if band else ("outcome",)
        if outcome and _any(outcome.afterwards, do.Choose):
            yield (*where, "afterwards"), "`afterwards` follows the last choice. Use `then`."
    read = {effect.input for effect in move.every_effect() if isinstance(effect, do.Cure)}
    for index, rule in enumerate(move.inputs):
        if rule.id in read and rule.type != "debilities":
            yield ("inputs", index), "A `cure` reads this input, so it needs `type: debilities`."
    if _any(move.every_effect(), do.GainHold):
        yield from _hold_faults(move)


def _hold_faults(move: Move) -> Details:
    spendable = [(i, each) for i, each in enumerate(move.options) if each.list == do.MAIN_LIST]
    if not spendable:
        yield ("options",), "A move that gives hold needs options to spend it on."
    for index, option in spendable:
        if _any(option.effects, do.Choose):
            yield ("options", index), "An option bought with hold cannot open a choice."
