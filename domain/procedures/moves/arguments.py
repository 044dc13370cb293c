"""Checking what a request says about a move: whom it is aimed at, and its inputs."""

from collections.abc import Mapping
from typing import Annotated
from uuid import UUID

from msgspec import Meta

from domain.character.plays import Inputs
from domain.kernel.actors import Party
from domain.kernel.codes import Code
from domain.kernel.lookup import find
from domain.kernel.refusals import Missing, Refusal
from domain.kernel.values import Name, Names, Signed
from domain.procedures.unit_of_work import CampaignUnitOfWork
from domain.rules.moves import Input, Move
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


def checked_inputs(move: Move, typed: Mapping[str, int | tuple[str, ...] | str]) -> Inputs:
    rules = {name: find(name, move.inputs, Code.UNKNOWN_INPUT) for name in typed}
    return {rule.id: _checked(rule, typed[name]) for name, rule in rules.items()}


def with_defaults(move: Move, inputs: Inputs) -> Inputs:
    defaults: Inputs = {}
    for rule in move.inputs:
        if rule.type == "integer" and rule.id not in inputs:
            if rule.default is None:
                raise Refusal(Code.INPUT_REQUIRED, f"{move.name} needs `inputs.{rule.id}`.")
            defaults[rule.id] = rule.default
    return defaults | inputs


def _checked(rule: Input, value: int | tuple[str, ...] | str) -> int | tuple[str, ...]:
    if rule.type == "debilities":
        if isinstance(value, int):
            raise Refusal(Code.WRONG_INPUT, f"`inputs.{rule.id}` is a list of debility ids.")
        return (value,) if isinstance(value, str) else value
    if not isinstance(value, int) or not rule.min <= value <= rule.max:
        detail = f"`inputs.{rule.id}` is a whole number from {rule.min} to {rule.max}."
        raise Refusal(Code.WRONG_INPUT, detail)
    return value
