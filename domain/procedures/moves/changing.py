"""The `change` effect: finding whose field its path names, and what to do to it."""

from collections.abc import Iterator
from typing import Any

from domain.campaign.attributes import change_campaign_attribute
from domain.character import derived
from domain.character.changes import change_attribute, change_field
from domain.character.state import Character
from domain.kernel.codes import Code
from domain.kernel.refusals import Refusal
from domain.kernel.unit_of_work import CommandWarning
from domain.procedures.moves.context import LEVEL, MoveContext
from domain.procedures.unit_of_work import CampaignUnitOfWork
from domain.rules import effects as do
from domain.rules.attribute_values import Operation
from domain.rules.expressions import Scope, evaluate, reference_at
from domain.rules.fields import NUMBER, Field, fields_of
from domain.world.clocks import change_clock
from domain.world.npc_changes import change_npc_field
from domain.world.npcs import Npc

Subject = Character | Npc

_GROUPS = ("party", "others")


def apply_change(context: MoveContext, effect: do.Change, *, is_cost: bool = False) -> None:
    work, (owner, key) = context.work, reference_at(effect.path, context)
    if owner == "campaign":
        change_for_campaign(work, context, effect, context.cause, is_cost=is_cost)
        return
    fields = fields_of(work.rules)
    field = NUMBER if owner == "input" else fields.by_owner.get(owner, fields.other).get(key)
    # Once for all whom it reaches, so that they share one roll of any dice.
    operation = _operation(effect, field, context, context.cause, is_cost) if field else None
    if operation is None:
        done = False
    elif owner == "input":
        clock = context.clock(key)
        if clock:
            change_clock(work, clock, operation)
        done = clock is not None
    elif owner in ("pair", "reverse"):
        done = _change_pair(context, key, operation, reverse=owner == "reverse")
    else:
        level = context.bound.get(LEVEL) if owner == "self" else None
        operation = operation._replace(level=level, group=owner in _GROUPS)
        changed = [_change(context, who, key, operation) for who in subjects(context, owner)]
        done = any(changed)
    # An older cost that is aimed at someone was always waived when nobody was there.
    waived = effect.in_full is not None and owner not in ("pair", "reverse", "input")
    if not done and operation and operation.in_full and not waived:
        raise Refusal(Code.CANNOT_PAY, f"{context.cause} has a cost, and nothing to pay it from.")
    if not done:
        warn_of_no_effect(context)


def change_for_campaign(
    work: CampaignUnitOfWork, scope: Scope, effect: do.Change, cause: str, *, is_cost: bool = False
) -> None:
    field = fields_of(work.rules).campaign.get(reference_at(effect.path, scope).key)
    if field and field.attribute:
        operation = _operation(effect, field, scope, cause, is_cost)
        change_campaign_attribute(work, field.attribute, operation)


def subjects(context: MoveContext, whom: str) -> Iterator[Subject]:
    """The living characters, or the NPC, that an effect reaches."""
    work, party = context.work, None
    ids = [context.character.id]
    if whom in _GROUPS:
        scene, roster = context.state.where.scene_id, work.roster()
        work.count_effects(len(roster))
        ids = [each.id for each in roster if each.state.where.scene_id == scene]
        ids = [each for each in ids if whom == "party" or each != context.character.id]
    elif whom in ("target", "named") or (whom == "ally" and context.named):
        party = (context.target or context.named) if whom == "target" else context.named
        ids = [party.id] if party and party.kind == "character" else []
    reached = [work.character(each, or_removed=True) for each in ids]
    yield from [character for character in reached if character.state.living]
    if party and party.kind == "npc" and (npc := work.load(Npc, party.id)).state_or_none:
        yield npc


def warn_of_no_effect(context: MoveContext) -> None:
    if context.target is None and any(each.code == "no-target" for each in context.work.warnings):
        return  # That one gives the cause.
    text = f"An effect of {context.cause} found nothing to act on."
    context.work.warn(CommandWarning(code="nothing-to-act-on", text=text))


def _operation(
    effect: do.Change, field: Field, scope: Scope, cause: str, is_cost: bool
) -> Operation:
    [(how, written)] = effect.operations
    operand: Any = written
    if isinstance(written, str):
        operand = (how != "by" and field.literal(written)) or evaluate(written, scope)
    if field.type == "ids" and isinstance(operand, str):
        operand = (operand,) if operand else ()
    return Operation(
        how, operand, "rules", cause, is_cost if effect.in_full is None else effect.in_full
    )


def _change(context: MoveContext, who: Subject, key: str, operation: Operation) -> bool:
    fields = fields_of(context.rules)
    if isinstance(who, Character):
        return key in fields.character and change_field(context.work, who, key, operation)
    same_type = key in fields.npc and fields.npc[key].type == fields.other[key].type
    return same_type and change_npc_field(context.work, who, key, operation)


def _change_pair(context: MoveContext, key: str, operation: Operation, *, reverse: bool) -> bool:
    work, other = context.work, context.target or context.named
    # A sheet is public, so a value towards a secret NPC would give the NPC away.
    if other is None or other.secret or other.id == context.character.id:
        return False
    if reverse and other.kind == "npc":
        return False
    holder = work.character(other.id, or_removed=True) if reverse else context.character
    rule = derived.attributes_on(holder.state, work.rules, "pair").get(
        key.removeprefix("attributes.")
    )
    if rule and holder.state.living:
        change_attribute(
            work, holder, rule, operation, work.mention(context.character.id) if reverse else other
        )
    return rule is not None and holder.state.living
