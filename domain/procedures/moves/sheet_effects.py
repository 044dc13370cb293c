"""The effects that change one character's sheet."""

from typing import assert_never

from domain.character import carried, derived, gear, health, resources
from domain.character.debilities import LostDebility, MarkDebility, mark_debility, marked_debility
from domain.character.items import gear_from
from domain.character.state import Character, Marker, Modifier
from domain.kernel.codes import Code
from domain.kernel.refusals import Missing, Refusal
from domain.procedures.moves.context import MoveContext
from domain.rules import effects as do

SheetEffect = (
    do.MarkXp
    | do.ChangeBarter
    | do.ChangeMeter
    | do.Harm
    | do.Heal
    | do.Unmask
    | do.Become
    | do.Debilitate
    | do.Cure
    | do.GiveModifier
    | do.Mark
    | do.GainItem
)


def recipients(context: MoveContext, effect: do.SheetEffect) -> list[Character]:
    """Effects on someone without a sheet, or no longer living, are left to the narration."""
    work = context.work
    if effect.to == "party":
        scene = context.state.where.scene_id
        ids = [each.id for each in work.roster() if each.state.where.scene_id == scene]
    elif effect.to == "target":
        party = context.target or context.named
        ids = [party.id] if party and party.kind == "character" else []
    elif effect.to == "ally" and context.named:
        ids = [context.named.id] if context.named.kind == "character" else []
    else:
        ids = [context.character.id]
    return [character for character in map(work.character, ids) if character.state.living]


def apply_to(context: MoveContext, who: Character, effect: SheetEffect, *, must_pay: bool) -> None:  # noqa: C901 (one case per effect)
    """Without `must_pay`, a loss takes what there is: the dice have fallen, so nothing refuses."""
    work, cause = context.work, context.move.name
    match effect:
        case do.MarkXp():
            resources.mark_xp(work, who, context.amount(effect.amount), "move", cause)
        case do.ChangeBarter():
            amount = effect.amount if must_pay else max(effect.amount, -who.state.barter)
            resources.change_barter(work, who, amount, cause)
        case do.ChangeMeter():
            if must_pay and MoveContext(work, who).meter_level(effect.meter) < -effect.amount:
                raise Refusal(Code.METER_TOO_LOW, f"That costs {-effect.amount} {effect.meter}.")
            resources.change_meter(work, who, effect.meter, effect.amount, cause)
        case do.Harm():
            health.lose_health(work, who, context.amount(effect.amount), cause)
        case do.Heal():
            health.heal(work, who, _healing(context, who, effect), masked=effect.masked)
        case do.Unmask():
            if who.state.masked:
                work.record(who, health.ClearedMaskedHarm(amount=who.state.masked))
        case do.Become():
            # A choice may be answered after healing came, and then there is nothing to stabilise.
            if (who.state.status, effect.status) != ("active", "stable"):
                health.become(work, who, effect.status, cause)
        case do.Debilitate():
            text = None if effect.debility else context.text or cause
            mark_debility(work, who, MarkDebility(debility=effect.debility, text=text))
        case do.Cure():
            _cure(context, who, effect)
        case do.GiveModifier():
            _give_modifier(context, who, effect)
        case do.Mark():
            marker = Marker(id=effect.id, until=effect.until)
            if marker not in who.state.markers:
                work.record(who, carried.GainedMarker(marker=marker))
        case do.GainItem():
            gear.gain_gear(work, who, gear_from(work, work.rules.items_by_id[effect.item]))
        case _:
            assert_never(effect)


def _healing(context: MoveContext, who: Character, effect: do.Heal) -> int:
    if effect.amount == "full":
        return who.state.harm
    if effect.amount == "worst-track":
        lacking = (
            t.max - t.current for t in reversed(derived.tracks(who.state, context.work.rules))
        )
        return next((amount for amount in lacking if amount), 0)
    return context.amount(effect.amount)


def _cure(context: MoveContext, who: Character, effect: do.Cure) -> None:
    cured = marked = who.state.debilities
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


def _give_modifier(context: MoveContext, who: Character, effect: do.GiveModifier) -> None:
    modifier = Modifier(
        id=context.work.chance.new_id(),
        label=effect.label or context.move.name,
        lasts=effect.lasts,
        until=effect.until,
        applies=effect.applies,
        value=effect.value,
        mode=effect.mode,
        move=effect.move,
        stat=context.stat if effect.stat == "chosen" else effect.stat,
        class_=effect.class_,
        situation=effect.situation,
    )
    if effect.stacks or all(each.label != modifier.label for each in who.state.modifiers):
        carried.gain_modifier(context.work, who, modifier)
