"""Older spellings, translated into the general parts. Every released ruleset keeps its meaning."""

from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

from msgspec.structs import replace

from domain.rules import effects as do
from domain.rules.attributes import Attribute, Meter
from domain.rules.features import Feature, MoveAmendment, Option, Outcome, Trigger
from domain.rules.moves import Move
from domain.rules.passives import ExtraOption, OtherStat, Passive, WaiveCosts
from domain.rules.terms import Condition, Fact, Formula

F = TypeVar("F", bound=Feature)

_FACTS: dict[Fact, str] = {
    "target-is-character": "target.is_character",
    "bond-with-target": "target.is_character and pair.bonds > 0",
    # Of someone without a sheet, the table's word is taken.
    "target-hurt": (
        "not target.is_character or (target.alive and target.health < target.max_health)"
    ),
    "harm-to-roll": "harm_to_roll > 0",
    "xp-to-level": "xp >= xp_to_level",
    "weapon-has-uses": "weapon.uses > 0",
    "in-town": "scene.town",
    "downtime": "scene.downtime",
}


def as_expression(written: Condition | Formula | str) -> str:
    if isinstance(written, Condition):
        return _condition(written)
    return _formula(written) if isinstance(written, Formula) else written


def _condition(condition: Condition) -> str:
    meter = condition.meter
    parts = (
        condition.that and f"({_FACTS[condition.that]})",
        condition.band and f"roll.band == '{condition.band}'",
        condition.situation and f"has(situations, '{condition.situation}')",
        condition.chosen and f"has(chosen, '{condition.chosen}')",
        condition.wearing and f"has(worn, '{condition.wearing}')",
        condition.marked and f"has(marks, '{condition.marked}')",
        f"{_path('attributes', meter.id)} >= {meter.at_least}" if meter else None,
    )
    return " and ".join(filter(None, parts)) or "true"


def _formula(formula: Formula) -> str:
    parts = (
        str(formula.base),
        formula.stat and _path("stats", formula.stat),
        formula.input and f"count({_path('input', formula.input)})",
        formula.meter and _path("attributes", formula.meter),
        formula.sheet and _path(formula.sheet),
    )
    return f"max(0, ({' + '.join(filter(None, parts))}) / {formula.per})"


def _path(*ids: str) -> str:
    return ".".join(ids).replace("-", "_")


def as_attribute(meter: Meter) -> Attribute:
    return Attribute(
        id=meter.id, name=meter.name, text=meter.text, min=0, max=meter.max, start=meter.start
    )


def translated_move(move: Move) -> Move:
    roll = move.roll
    if roll and roll.meter:
        meter = _path("attributes", roll.meter)
        roll = replace(roll, meter=None, add=meter if roll.add is None else f"{meter} + {roll.add}")
    return replace(
        translated_feature(move),
        roll=roll,
        costs=_effects(move.costs, paid=True),
        outcomes={band: _outcome(each) for band, each in move.outcomes.items()},
        outcome=move.outcome and _outcome(move.outcome),
        options=tuple(map(_option, move.options)),
    )


def translated_feature(feature: F) -> F:
    amendments = {passive: _as_amendment(passive) for passive in feature.passives}
    return replace(
        feature,
        passives=tuple(_passive(each) for each in feature.passives if not amendments[each]),
        amend=(
            *filter(None, (amendments[each] for each in feature.passives)),
            *map(_amendment, feature.amend),
        ),
        triggers=tuple(map(translated_trigger, feature.triggers)),
    )


def translated_trigger(trigger: Trigger) -> Trigger:
    return replace(trigger, effects=_effects(trigger.effects))


def _passive(passive: Passive) -> Passive:
    situation = passive.situation and Condition(situation=passive.situation)
    return replace(passive, situation=None, when=_both(situation, passive.when))


def _both(*conditions: Condition | str | None) -> str | None:
    return " and ".join(f"({as_expression(each)})" for each in conditions if each) or None


def _as_amendment(passive: Passive) -> MoveAmendment | None:
    when = _passive(passive).when
    match passive:
        case ExtraOption():
            return MoveAmendment(move=passive.move, when=when, picks=passive.count)
        case OtherStat():
            return MoveAmendment(move=passive.move, when=when, stats=(passive.stat,))
        case WaiveCosts():
            return MoveAmendment(move=passive.move, when=when, free=True)
    return None


def _amendment(amendment: MoveAmendment) -> MoveAmendment:
    return replace(
        amendment,
        outcomes={band: _outcome(each) for band, each in amendment.outcomes.items()},
        outcome=amendment.outcome and _outcome(amendment.outcome),
        options=tuple(map(_option, amendment.options)),
    )


def _outcome(outcome: Outcome) -> Outcome:
    return replace(
        outcome, effects=_effects(outcome.effects), afterwards=_effects(outcome.afterwards)
    )


def _option(option: Option) -> Option:
    return replace(option, effects=_effects(option.effects, paid=True))


def _effects(effects: Iterable[do.Effect], *, paid: bool = False) -> tuple[do.Effect, ...]:
    """Where they are `paid`, a loss of barter or of a meter is refused unless it is covered."""
    return tuple(each for effect in effects for each in _general(effect, paid))


def _general(effect: do.Effect, paid: bool) -> Iterator[do.Effect]:
    def change(*path: str, **how: Any) -> do.Change:
        return do.Change(path=_path(*path), when=effect.when, unless=effect.unless, **how)

    match effect:
        case do.ChangeBarter(amount=by):
            yield change(effect.to, "barter", by=by, in_full=paid and by < 0)
        case do.ChangeMeter(amount=by):
            yield change(effect.to, "attributes", effect.meter, by=by, in_full=paid and by < 0)
        case do.Unmask():
            yield change(effect.to, "masked-harm", to=0, in_full=False)
        case do.Debilitate():
            added = (effect.debility,) if effect.debility else "answer.text"
            yield change(effect.to, "debilities", add=added, in_full=False)
        case do.GainItem():
            yield change(effect.to, "gear", add=(effect.item,), in_full=False)
        case do.ReleaseHold():
            yield change("hold", effect.move, to=0, in_full=False)
        case do.Expose(value=value):
            on_npc = change("target", "exposed", by=value, in_full=False)
            yield replace(on_npc, when=_both(effect.when, "target.is_npc"))
            yield do.GiveModifier(
                when=_both(effect.when, "not target.is_npc"),
                unless=effect.unless,
                to="target",
                applies="harm",
                lasts="ongoing",
                value=value,
            )
        case do.AdjustRoll(xp_cost=cost) if cost:
            yield replace(effect, xp_cost=0, costs=(do.Change(path="xp", by=-cost), *effect.costs))
        case _:
            yield effect
