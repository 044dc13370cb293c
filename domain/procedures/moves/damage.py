"""Damage that a character deals."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from domain.character import derived
from domain.character.carried import LostModifier
from domain.character.play_events import DealtDamage
from domain.character.plays import Damage
from domain.character.state import Gear, Modifier
from domain.dice import throws
from domain.dice.grammar import Pool
from domain.dice.notation import parse
from domain.kernel.actors import Party
from domain.kernel.codes import Code
from domain.kernel.refusals import Refusal
from domain.kernel.values import within
from domain.procedures.moves.context import MoveContext
from domain.rules.attribute_values import LARGEST
from domain.rules.effects import DealDamage
from domain.rules.expressions import addends
from domain.rules.features import Option
from domain.rules.passives import DamageBonus
from domain.rules.rolls import Term, TermKind
from domain.rules.terms import Formula
from domain.world.npc_changes import harm_npc
from domain.world.npcs import Npc


class _Source(NamedTuple):
    """One thing that adds to damage. `bonus` is asked only when it is dealt, as it may roll."""

    label: str
    kind: TermKind
    pools: tuple[Pool, ...]
    bonus: Callable[[], int]


def require_damage_dice_fit(context: MoveContext, faces: tuple[int, ...]) -> None:
    """Dice sent with the move may wait for a choice or an amendment, so they are checked now."""
    effects = [each for each in context.move.every_effect() if isinstance(each, DealDamage)]
    if not effects:
        detail = f"{context.move.name} deals no damage. Leave out `damage_dice`."
        raise Refusal(Code.WRONG_DICE, detail)
    effect = next(filter(context.allows, effects), effects[0])
    pools = [pool for source in _own_sources(context, effect) for pool in source.pools]
    pools[:1] = [throws.with_mode(pool, effect.mode) for pool in pools[:1]]
    passives = (p for each in context.features for p in each.passives if isinstance(p, DamageBonus))
    bonus_sides = throws.sides_of(
        pool
        for source in _added_sources(context, [("", p) for p in passives], context.move.options)
        for pool in source.pools
    )
    own = len(throws.sides_of(pools))
    # Which bonus dice apply is not known yet, so each is held to the largest on offer.
    pools += [
        Pool(count=1, sides=max(bonus_sides), keep=1) for _ in bonus_sides[: len(faces[own:])]
    ]
    throws.entered(pools, faces)


def deal_damage(context: MoveContext, effect: DealDamage, options: Sequence[Option]) -> None:
    """`options` are those that the play has taken, which may add to the damage or multiply it."""
    bonuses = [
        (name, p)
        for name, p in context.passives(DamageBonus)
        if p.move in (None, *context.move.known_as)
    ]
    sources = [*_own_sources(context, effect), *_added_sources(context, bonuses, options)]
    pools = [pool for source in sources for pool in source.pools]
    pools[:1] = [throws.with_mode(pool, effect.mode) for pool in pools[:1]]
    throw = _throw(context, pools)
    kept = throws.keep(pools, throw.faces)
    terms = [Term(label=s.label, value=value, kind=s.kind) for s in sources if (value := s.bonus())]
    carried = _spend_carried(context)
    terms += (Term(label=each.label, value=each.value, kind="carried") for each in carried)
    total = kept.total + sum(term.value for term in terms)
    if total < 0:
        terms.append(Term(label="No less than 0", value=-total, kind="base"))
        total = 0
    scales: list[tuple[str, TermKind, int]] = [
        *((_titled(each.id), "option", each.damage.percent) for each in options if each.damage),
        *((each.label, "carried", each.percent) for each in carried),
    ]
    for label, kind, percent in scales:
        if gain := min(total * percent // 100, LARGEST) - total:
            terms.append(Term(label=label, value=gain, kind=kind))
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
        weapon = [context.weapon] if context.weapon and effect.amount is None else []
        _land(context, target, total, [effect, *weapon, *(bonus for _, bonus in bonuses)])


def _own_sources(context: MoveContext, effect: DealDamage) -> Iterator[_Source]:
    """With `_added_sources`, in the order of `damage_dice`."""
    if effect.amount is not None:
        yield _from_expression(context, context.move.name, "base", effect.amount)
        return
    weapon = context.weapon
    scopes = (None, *context.move.known_as)
    bases = [
        (name, p.base) for name, p in context.passives(DamageBonus) if p.base and p.move in scopes
    ]
    if bases:
        name, dice = bases[-1]
        yield _from_dice(context, name, "base", dice)
    elif class_ := context.rules.classes_by_id.get(context.state.build.class_):
        yield _from_dice(context, class_.name, "base", class_.damage)
    if weapon and (weapon.damage, weapon.harm) != (None, None):
        yield _from_dice(context, weapon.name, "base", weapon.damage, weapon.harm or 0)
    else:
        yield _from_expression(context, "Unarmed", "base", effect.unarmed)


def _added_sources(
    context: MoveContext, bonuses: Iterable[tuple[str, DamageBonus]], options: Iterable[Option]
) -> Iterator[_Source]:
    for label, bonus in bonuses:
        yield _from_expression(context, label, "passive", bonus.value)
    for option in options:
        if change := option.damage:
            both = f"{parse(change.dice or '0').spelled} + ({change.plus})"
            yield _from_expression(context, _titled(option.id), "option", both)


def _from_dice(
    context: MoveContext, label: str, kind: TermKind, text: str | None, flat: int = 0
) -> _Source:
    dice, state = parse(text or "0"), context.state
    stats = (sign * max(0, derived.stat(state, context.rules, stat)) for sign, stat in dice.stats)
    bonus = flat + dice.constant + sum(stats)
    return _Source(label, kind, dice.pools, lambda: bonus)


def _from_expression(
    context: MoveContext, label: str, kind: TermKind, written: int | str | Formula
) -> _Source:
    pools, terms = addends(written)

    def bonus() -> int:
        return within(sum(sign * term(context) for sign, _, term in terms), -LARGEST, LARGEST)

    return _Source(label, kind, pools, bonus)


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
    faces = list(earlier.faces[: len(sides)])
    if context.play and context.play.damage_rolled:
        # Another band may throw other dice, and a face that its die cannot show is rolled anew.
        faces = [f if f <= n else work.chance.die(n) for f, n in zip(faces, sides, strict=False)]
    faces += map(work.chance.die, sides[len(faces) :])
    return replace(throws.entered(pools, tuple(faces)), source=earlier.source)


def _spend_carried(context: MoveContext) -> list[Modifier]:
    carried = [
        each
        for each in context.state.modifiers
        if each.applies == "damage" and each.situation in (None, *context.situations)
    ]
    for each in carried:
        if each.lasts == "forward":
            context.work.record(context.character, LostModifier(modifier=each, because="spent"))
    return carried


def _land(
    context: MoveContext,
    target: Party,
    amount: int,
    edges: Sequence[DealDamage | Gear | DamageBonus],
) -> None:
    npc = context.work.load(Npc, target.id)
    if npc.state_or_none:
        harm_npc(
            context.work,
            npc,
            amount,
            context.state.name,
            piercing=sum(each.piercing for each in edges),
            ignores_armour=any(each.ignores_armour for each in edges),
        )


def _titled(option_id: str) -> str:
    return option_id.replace("-", " ").capitalize()
