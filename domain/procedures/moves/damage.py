"""Damage that a character deals."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from domain.character import derived
from domain.character.carried import LostModifier
from domain.character.play_events import DealtDamage
from domain.character.plays import Damage
from domain.dice import throws
from domain.dice.expression import Pool, parse
from domain.kernel.codes import Code
from domain.kernel.refusals import Refusal
from domain.procedures.moves.context import MoveContext
from domain.rules.effects import DealDamage
from domain.rules.moves import DamageChange, Option
from domain.rules.passives import DamageBonus
from domain.rules.rolls import Term, TermKind
from domain.world.npcs import Npc, harm_npc


def require_damage_dice_fit(context: MoveContext, faces: tuple[int, ...]) -> None:
    """Dice sent with the move may wait for a choice or an amendment, so they are checked now."""
    effect = next((e for e in context.move.every_effect() if isinstance(e, DealDamage)), None)
    if effect is None:
        raise Refusal(
            Code.WRONG_DICE, f"{context.move.name} deals no damage. Leave out `damage_dice`."
        )
    pools = [
        pool for *_, text, _ in _sources(context, effect, ()) for pool in parse(text or "0").pools
    ]
    pools[:1] = [throws.with_mode(pool, effect.mode) for pool in pools[:1]]
    bonuses = (option.damage.dice for option in context.move.options if option.damage)
    bonus_sides = throws.sides_of(pool for text in bonuses for pool in parse(text or "0").pools)
    own = len(throws.sides_of(pools))
    # Which bonus dice apply is not known yet, so each is held to the largest on offer.
    pools += [
        Pool(count=1, sides=max(bonus_sides), keep=1) for _ in bonus_sides[: len(faces[own:])]
    ]
    throws.entered(pools, faces)


def deal_damage(context: MoveContext, effect: DealDamage, options: Sequence[Option]) -> None:
    """`options` are those that the play has taken, which may add to the damage or multiply it."""
    changes = [(option.id, option.damage) for option in options if option.damage]
    pools: list[Pool] = []
    terms: list[Term] = []
    for label, kind, text, flat in _sources(context, effect, changes):
        expression = parse(text or "0")
        pools += expression.pools
        stats = (sign * max(0, context.state.build.stats.get(s, 0)) for sign, s in expression.stats)
        if value := flat + expression.constant + sum(stats):
            terms.append(Term(label=label, value=value, kind=kind))
    pools[:1] = [throws.with_mode(pool, effect.mode) for pool in pools[:1]]
    throw = _throw(context, pools)
    kept = throws.keep(pools, throw.faces)
    terms += _spend_carried(context)
    total = kept.total + sum(term.value for term in terms)
    if total < 0:
        terms.append(Term(label="No less than 0", value=-total, kind="base"))
        total = 0
    for label, change in changes:
        if gain := total * change.percent // 100 - total:
            terms.append(Term(label=_titled(label), value=gain, kind="option"))
            total += gain
    damage = Damage(
        dice=kept.dice,
        dropped=kept.dropped,
        source=throw.source if pools else None,
        modifiers=tuple(terms),
        total=total,
    )
    target = context.target if effect.against == "target" else context.named
    event = DealtDamage(
        target=target, move_name=context.move.name, damage=damage, throw=throw if pools else None
    )
    context.work.record(context.character, event)
    if target and target.kind == "npc":
        _land(context, context.work.load(Npc, target.id), total)


def _sources(
    context: MoveContext, effect: DealDamage, changes: Sequence[tuple[str, DamageChange]]
) -> Iterator[tuple[str, TermKind, str | None, int]]:
    """Label, kind, dice and flat bonus of each, in the order of `damage_dice`."""
    rules, weapon = context.work.rules, context.weapon
    if class_ := rules.classes_by_id.get(context.state.build.class_):
        yield class_.name, "base", class_.damage, 0
    if weapon and (weapon.damage, weapon.harm) != (None, None):
        yield weapon.name, "base", weapon.damage, weapon.harm or 0
    else:
        yield "Unarmed", "base", None, context.amount(effect.unarmed)
    for label, bonus in derived.passives(context.state, rules, DamageBonus, context.situations):
        yield label, "passive", None, bonus.value
    for label, change in changes:
        yield _titled(label), "option", change.dice, change.plus


def _throw(context: MoveContext, pools: Sequence[Pool]) -> throws.Throw:
    """Dice from earlier in the play come first; only those still missing are rolled or entered."""
    work, earlier, entered = context.work, context.earlier_damage_dice, context.entered_damage_dice
    sides = throws.sides_of(pools)
    if earlier is None:
        return work.throw(pools, entered)
    if entered is not None and len(entered) == len(sides):
        fixed = earlier.faces[: len(sides)] if context.play and context.play.damage_rolled else ()
        if entered[: len(fixed)] != fixed:
            shown = ", ".join(map(str, fixed))
            detail = f"This play's damage dice fell on {shown}, and stay. Enter only further dice."
            raise Refusal(Code.WRONG_DICE, detail)
        return work.throw(pools, entered)
    if entered is not None:
        return work.throw(pools, earlier.faces + entered)
    rolled = tuple(work.chance.die(each) for each in sides[len(earlier.faces) :])
    return replace(
        throws.entered(pools, earlier.faces[: len(sides)] + rolled), source=earlier.source
    )


def _spend_carried(context: MoveContext) -> Iterator[Term]:
    for modifier in context.state.modifiers:
        if modifier.applies == "damage" and modifier.situation in (None, *context.situations):
            yield Term(label=modifier.label, value=modifier.value, kind="carried")
            if modifier.lasts == "forward":
                context.work.record(
                    context.character, LostModifier(modifier=modifier, because="spent")
                )


def _land(context: MoveContext, npc: Npc, amount: int) -> None:
    if npc.state_or_none is None:
        return
    weapon = context.weapon
    harm_npc(
        context.work,
        npc,
        amount,
        context.state.name,
        piercing=weapon.piercing if weapon else 0,
        ignores_armour=bool(weapon and weapon.ignores_armour),
    )


def _titled(option_id: str) -> str:
    return option_id.replace("-", " ").capitalize()
