"""Damage that a character deals."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from domain.character import derived
from domain.character.carried import LostModifier
from domain.character.health import Blow
from domain.dice import cup
from domain.dice.expression import Pool, parse
from domain.play.conditions import Circumstances
from domain.play.state import Damage, Play, Targeted, Term, TermKind
from domain.refusals import Refusal
from domain.rules.effects import DealDamage
from domain.rules.moves import DamageChange, Option
from domain.rules.passives import DamageBonus
from domain.world.npcs import Npc, harm_npc


class DealtDamage(Targeted):
    """Damage was dealt. An NPC with health suffers it in an event of its own."""

    move_name: str
    damage: Damage
    throw: cup.Throw | None

    def onto(self, play: Play) -> Play:
        return replace(play, damage=self.damage, damage_dice=self.throw, damage_rolled=True)


def require_damage_dice_fit(now: Circumstances, faces: tuple[int, ...]) -> None:
    """Dice sent with the move may wait for a choice or an amendment, so they are checked now."""
    effect = next((e for e in now.move.every_effect() if isinstance(e, DealDamage)), None)
    if effect is None:
        raise Refusal("wrong-dice", f"{now.move.name} deals no damage. Leave out `damage_dice`.")
    pools = [pool for *_, text, _ in _sources(now, effect, ()) for pool in parse(text or "0").pools]
    pools[:1] = [cup.with_mode(pool, effect.mode) for pool in pools[:1]]
    bonuses = (option.damage.dice for option in now.move.options if option.damage)
    bonus_sides = cup.sides_of(pool for text in bonuses for pool in parse(text or "0").pools)
    own = len(cup.sides_of(pools))
    # Which bonus dice apply is not known yet, so each is held to the largest on offer.
    pools += [
        Pool(count=1, sides=max(bonus_sides), keep=1) for _ in bonus_sides[: len(faces[own:])]
    ]
    cup.entered(pools, faces)


def deal_damage(now: Circumstances, effect: DealDamage, options: Sequence[Option]) -> None:
    """`options` are those that the play has taken, which may add to the damage or multiply it."""
    changes = [(option.id, option.damage) for option in options if option.damage]
    pools: list[Pool] = []
    terms: list[Term] = []
    for label, kind, text, flat in _sources(now, effect, changes):
        expression = parse(text or "0")
        pools += expression.pools
        stats = (sign * max(0, now.state.build.stats.get(s, 0)) for sign, s in expression.stats)
        if value := flat + expression.constant + sum(stats):
            terms.append(Term(label=label, value=value, kind=kind))
    pools[:1] = [cup.with_mode(pool, effect.mode) for pool in pools[:1]]
    throw = _throw(now, pools)
    kept = cup.keep(pools, throw.faces)
    terms += _spend_carried(now)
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
    target = now.target if effect.against == "target" else now.named
    event = DealtDamage(
        target=target, move_name=now.move.name, damage=damage, throw=throw if pools else None
    )
    now.table.record(now.character, event)
    if target and target.kind == "npc":
        _land(now, now.table.wake(Npc, target.id), total)


def _sources(
    now: Circumstances, effect: DealDamage, changes: Sequence[tuple[str, DamageChange]]
) -> Iterator[tuple[str, TermKind, str | None, int]]:
    """Label, kind, dice and flat bonus of each, in the order of `damage_dice`."""
    rules, weapon = now.table.rules, now.weapon
    if class_ := rules.classes_by_id.get(now.state.build.class_):
        yield class_.name, "base", class_.damage, 0
    if weapon and (weapon.damage, weapon.harm) != (None, None):
        yield weapon.name, "base", weapon.damage, weapon.harm or 0
    else:
        yield "Unarmed", "base", None, now.amount(effect.unarmed)
    for label, bonus in derived.passives(now.state, rules, DamageBonus, now.situations):
        yield label, "passive", None, bonus.value
    for label, change in changes:
        yield _titled(label), "option", change.dice, change.plus


def _throw(now: Circumstances, pools: Sequence[Pool]) -> cup.Throw:
    """Dice from earlier in the play come first; only those still missing are rolled or entered."""
    table, earlier, entered = now.table, now.earlier_damage_dice, now.entered_damage_dice
    sides = cup.sides_of(pools)
    if earlier is None:
        return table.throw(pools, entered)
    if entered is not None and len(entered) == len(sides):
        fixed = earlier.faces[: len(sides)] if now.play and now.play.damage_rolled else ()
        if entered[: len(fixed)] != fixed:
            shown = ", ".join(map(str, fixed))
            detail = f"This play's damage dice fell on {shown}, and stay. Enter only further dice."
            raise Refusal("wrong-dice", detail)
        return table.throw(pools, entered)
    if entered is not None:
        return table.throw(pools, earlier.faces + entered)
    rolled = tuple(table.chance.die(each) for each in sides[len(earlier.faces) :])
    return replace(cup.entered(pools, earlier.faces[: len(sides)] + rolled), source=earlier.source)


def _spend_carried(now: Circumstances) -> Iterator[Term]:
    for modifier in now.state.modifiers:
        if modifier.applies == "damage" and modifier.situation in (None, *now.situations):
            yield Term(label=modifier.label, value=modifier.value, kind="carried")
            if modifier.lasts == "forward":
                now.table.record(now.character, LostModifier(modifier=modifier, because="spent"))


def _land(now: Circumstances, npc: Npc, amount: int) -> None:
    if npc.held.state is None:
        return
    weapon = now.weapon
    blow = Blow(
        piercing=weapon.piercing if weapon else 0,
        ignores_armour=bool(weapon and weapon.ignores_armour),
        source=now.state.name,
    )
    harm_npc(now.table, npc, amount, blow)


def _titled(option_id: str) -> str:
    return option_id.replace("-", " ").capitalize()
