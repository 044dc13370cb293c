"""Checking what a request says about a move: whom it is aimed at, and its inputs."""

from collections.abc import Iterator, Mapping
from typing import Annotated
from uuid import UUID

from msgspec import Meta

from domain.character.plays import Inputs
from domain.kernel.actors import Party
from domain.kernel.codes import Code
from domain.kernel.lookup import find, find_id, normalise
from domain.kernel.names import find_named
from domain.kernel.refusals import Missing, Refusal
from domain.kernel.values import Name, Names, Signed, within
from domain.procedures.moves.context import MoveContext
from domain.procedures.unit_of_work import CampaignUnitOfWork
from domain.rules.expressions import listed_ids
from domain.rules.moves import Input, Move
from domain.rules.ruleset import Ruleset, once_per_ruleset
from domain.world.clocks import Clock
from domain.world.npcs import Npc

TypedInputs = Annotated[dict[Name, Signed | Names | Name], Meta(max_length=50)]


def party_for(work: CampaignUnitOfWork, target: UUID | None) -> Party | None:
    if target is None:
        return None
    held = work.snapshots.get(target)
    try:
        return work.find(Npc, target).party if held and held.kind == "npc" else work.mention(target)
    except Missing:
        # One wording for both kinds, so that it cannot tell a secret NPC from nothing at all.
        raise Missing("character or NPC") from None


def require_fit_target(move: Move, mover: UUID, target: Party | None) -> None:
    if move.target == "other-character" and (target is None or target.kind != "character"):
        raise Refusal(Code.TARGET_REQUIRED, f"{move.name} needs another character as its `target`.")
    if move.target in ("other", "other-character") and target and target.id == mover:
        raise Refusal(Code.SAME_CHARACTER, f"{move.name} is aimed at someone else.")


def checked_inputs(
    context: MoveContext, typed: Mapping[str, int | tuple[str, ...] | str]
) -> Inputs:
    rules = {name: find(name, context.move.inputs, Code.UNKNOWN_INPUT) for name in typed}
    return {rule.id: _checked(context, rule, typed[name]) for name, rule in rules.items()}


def ids_among(typed: Mapping[str, int | tuple[str, ...] | str]) -> Iterator[UUID]:
    """The inputs that may name a clock, which must be loaded before the move is decided."""
    yield from filter(None, map(_as_id, filter(None, map(_text_of, typed.values()))))


def clock_names_among(
    rules: Ruleset, typed: Mapping[str, int | tuple[str, ...] | str]
) -> Iterator[str]:
    """The inputs that may give a clock by its name, since some move has such an input."""
    for key, value in typed.items():
        text = _text_of(value)
        if text and normalise(key) in _clock_inputs(rules) and _as_id(text) is None:
            yield text


@once_per_ruleset
def _clock_inputs(rules: Ruleset) -> set[str]:
    return {each.id for move in rules.moves for each in move.inputs if each.type == "clock"}


def _text_of(value: int | tuple[str, ...] | str) -> str | None:
    if isinstance(value, tuple):
        return value[0] if value else None
    return value if isinstance(value, str) else None


def _as_id(text: str) -> UUID | None:
    try:
        return UUID(text)
    except ValueError:
        return None


def usual_value(context: MoveContext, rule: Input) -> int | None:
    return (
        rule.default
        if rule.usual is None
        else within(context.number(rule.usual), rule.min, rule.max)
    )


def ids_offered(context: MoveContext, rule: Input) -> tuple[str, ...]:
    return tuple(context.those_where(listed_ids(rule.from_ or (), context), rule.when))


def is_required(rule: Input) -> bool:
    if rule.type == "integer":
        return rule.default is None and rule.usual is None
    return rule.type in ("one-of", "clock") or (rule.type == "set" and rule.min > 0)


def usual_inputs(context: MoveContext) -> Inputs:
    """What each number is when a request leaves it out."""
    numbers = (rule for rule in context.move.inputs if rule.type == "integer")
    return {rule.id: usual_value(context, rule) or 0 for rule in numbers if not is_required(rule)}


def with_defaults(context: MoveContext, inputs: Inputs) -> Inputs:
    for rule in context.move.inputs:
        if rule.id not in inputs and is_required(rule):
            raise Refusal(Code.INPUT_REQUIRED, f"{context.move.name} needs `inputs.{rule.id}`.")
    return {key: each for key, each in usual_inputs(context).items() if key not in inputs} | inputs


def _checked(
    context: MoveContext, rule: Input, value: int | tuple[str, ...] | str
) -> int | tuple[str, ...]:
    def wrong(what: str) -> Refusal:
        return Refusal(Code.WRONG_INPUT, f"`inputs.{rule.id}` is {what}.")

    if rule.type == "integer":
        if not isinstance(value, int) or not rule.min <= value <= rule.max:
            raise wrong(f"a whole number from {rule.min} to {rule.max}")
        return value
    if rule.type == "clock":
        if (typed := _text_of(value)) is None:
            raise wrong("the id or the name of a clock")
        clock_id = _as_id(typed) or find_named(typed, ["clock"], context.work.clocks)
        return (str(context.work.find(Clock, clock_id).id),)
    if isinstance(value, int):
        raise wrong("a list of debility ids" if rule.type == "debilities" else "picked by id")
    listed = (value,) if isinstance(value, str) else value
    if rule.type == "debilities":
        return listed
    offered = ids_offered(context, rule)
    picked = tuple(dict.fromkeys(find_id(each, offered, Code.UNKNOWN_OPTION) for each in listed))
    least, most = (1, 1) if rule.type == "one-of" else (rule.min, rule.max)
    if not least <= len(picked) <= most:
        raise wrong(f"{least if least == most else f'{least} to {most}'} of: {', '.join(offered)}")
    return picked
