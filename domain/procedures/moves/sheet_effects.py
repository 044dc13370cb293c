"""The effects on a character or an NPC that say more than a `change` can."""

from typing import assert_never

from domain.character import carried, derived, health, resources
from domain.character.debilities import LostDebility, marked_debility
from domain.character.state import Character, Marker, Modifier
from domain.kernel.codes import Code
from domain.kernel.refusals import Missing, Refusal
from domain.procedures.moves.changing import subjects, warn_of_no_effect
from domain.procedures.moves.context import MoveContext
from domain.rules import effects as do
from domain.rules.attribute_values import Operation
from domain.rules.effects import HEALING_WORDS
from domain.world.npc_changes import change_npc_field, harm_npc

SheetEffect = do.MarkXp | do.Harm | do.Heal | do.Become | do.Cure | do.GiveModifier | do.Mark


def apply_to_subjects(context: MoveContext, effect: SheetEffect) -> None:
    """Its amount is worked out once, so that all whom it reaches share one roll of any dice."""
    reached = [
        who
        for who in subjects(context, effect.to)
        if isinstance(who, Character)
        or (isinstance(effect, do.Harm | do.Heal) and who.state.health is not None)
    ]
    if not reached:
        warn_of_no_effect(context)
        return
    amount = _amount(context, effect)
    for who in reached:
        if isinstance(who, Character):
            _apply_to_character(context, who, effect, amount)
        elif isinstance(effect, do.Harm):
            harm_npc(context.work, who, amount, context.cause, piercing=0, ignores_armour=True)
        elif isinstance(effect, do.Heal):
            lacking = (who.state.max_health or 0) - (who.state.health or 0)
            regained = lacking if effect.amount in HEALING_WORDS else min(amount, lacking)
            change_npc_field(context.work, who, "health", Operation("by", regained))


def _amount(context: MoveContext, effect: SheetEffect) -> int:
    if isinstance(effect, do.GiveModifier):
        return context.number(effect.value)
    if isinstance(effect, do.MarkXp | do.Harm | do.Heal) and effect.amount not in HEALING_WORDS:
        return context.amount(effect.amount)
    return 0


def _apply_to_character(
    context: MoveContext, who: Character, effect: SheetEffect, amount: int
) -> None:
    work, cause = context.work, context.cause
    match effect:
        case do.MarkXp():
            resources.mark_xp(work, who, amount, "move", cause)
        case do.Harm():
            health.lose_health(work, who, amount, cause)
        case do.Heal():
            health.heal(work, who, amount or _lacking(context, who, effect), masked=effect.masked)
        case do.Become():
            # A choice may be answered after healing came, and then there is nothing to stabilise.
            if (who.state.status, effect.status) != ("active", "stable"):
                health.become(work, who, effect.status, cause)
        case do.Cure():
            _cure(context, who, effect)
        case do.GiveModifier():
            _give_modifier(context, who, effect, amount)
        case do.Mark():
            marker = Marker(id=effect.id, until=effect.until)
            if marker not in who.state.markers:
                work.record(who, carried.GainedMarker(marker=marker))
        case _:
            assert_never(effect)


def _lacking(context: MoveContext, who: Character, effect: do.Heal) -> int:
    if effect.amount == "worst-track":
        lacking = (t.max - t.current for t in reversed(derived.tracks(who.state, context.rules)))
        return next((amount for amount in lacking if amount), 0)
    return who.state.harm if effect.amount == "full" else 0


def _cure(context: MoveContext, who: Character, effect: do.Cure) -> None:
    marked = who.state.debilities
    cured = tuple(each for each in marked if not each.lasting)
    if effect.input:
        typed = context.inputs.get(effect.input)
        known = ", ".join(f"{each.id} ({each.text})" for each in marked) or "none"
        try:
            named = (
                [marked_debility(who.state, t) for t in typed] if isinstance(typed, tuple) else []
            )
        except Missing:
            detail = (
                f"`inputs.{effect.input}` names a debility that is not marked. Marked: {known}."
            )
            raise Refusal(Code.DEBILITY_NOT_MARKED, detail) from None
        count = context.amount(effect.count)
        if effect.required and not named:
            if len(marked) > count:
                raise Refusal(
                    Code.INPUT_REQUIRED, f"Say which in `inputs.{effect.input}`: {known}."
                )
            named = list(marked)
        cured = tuple(dict.fromkeys(named))[:count]
    for debility in cured:
        context.work.record(who, LostDebility(debility=debility))


def _give_modifier(
    context: MoveContext, who: Character, effect: do.GiveModifier, value: int
) -> None:
    modifier = Modifier(
        id=context.work.chance.new_id(),
        label=effect.label or context.cause,
        lasts=effect.lasts,
        until=effect.until,
        applies=effect.applies,
        value=value,
        percent=effect.percent,
        mode=effect.mode,
        move=effect.move,
        stat=context.stat if effect.stat == "chosen" else effect.stat,
        class_=effect.class_,
        situation=effect.situation,
    )
    if effect.stacks or all(each.label != modifier.label for each in who.state.modifiers):
        carried.gain_modifier(context.work, who, modifier)
