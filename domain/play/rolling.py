"""What goes into a roll, what it comes to, and how likely each band is."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import product
from uuid import UUID

from msgspec.structs import replace

from domain.character import derived
from domain.character.state import Modifier
from domain.dice import cup
from domain.dice.expression import Pool
from domain.lookup import find
from domain.play.conditions import Circumstances
from domain.play.state import Roll, Term
from domain.refusals import Refusal
from domain.rules.bands import Band, band_of
from domain.rules.moves import RollRule
from domain.rules.passives import OtherStat, RollBonus
from domain.rules.terms import BandId
from domain.values import Mode, Value

_TWO_D6 = Pool(count=2, sides=6, keep=2)


class RollPlan(Value):
    stat: str | None
    modifiers: tuple[Term, ...]
    mode: Mode | None
    spent: tuple[UUID, ...]


def pools_for(mode: Mode | None) -> tuple[Pool]:
    return (cup.with_mode(_TWO_D6, mode),)


def stats_offered(now: Circumstances, rule: RollRule) -> tuple[str | None, ...]:
    """What this character may roll the move with, the usual first. None is a bond, or no stat."""
    rules = now.table.rules
    own = rules.stat_ids if rule.stats == "any" else rule.stats
    by_bond = rule.bond and now.target_character is not None
    usual = (None,) if by_bond or not own else own
    others = derived.passives(now.state, rules, OtherStat, now.situations)
    return tuple(dict.fromkeys((*usual, *(p.stat for _, p in others if p.move == now.move.id))))


def needs_stat(rule: RollRule) -> bool:
    return rule.stats == "any" or len(rule.stats) > 1


def pick_stat(now: Circumstances, rule: RollRule, typed: str | None) -> str | None:
    offered = stats_offered(now, rule)
    named = " or ".join(filter(None, offered))
    if typed is None:
        if offered[0] and needs_stat(rule):
            raise Refusal("stat-required", f"{now.move.name} needs a `stat`: {named}.")
        return offered[0]
    stat = now.table.rules.stat(typed).id
    if stat not in offered:
        usual = "the bond with its target" if rule.bond else "no stat"
        rolls = " or ".join(each or usual for each in offered)
        raise Refusal("stat-not-allowed", f"Here {now.move.name} rolls {rolls}, not {stat}.")
    return stat


def base_terms(now: Circumstances, rule: RollRule, stat: str | None) -> list[Term]:
    state, rules = now.state, now.table.rules
    added: list[tuple[str, int]] = []
    if stat:
        added.append((rules.stat(stat).name, state.build.stats.get(stat, 0)))
    elif rule.bond and now.target_character:
        added.append(("Bond", derived.bond_with(state, now.target_character, rules)))
    if rule.harm:
        added.append(("Harm", state.harm_to_roll))
    if rule.meter:
        added.append((find(rule.meter, rules.meters, "meter").name, now.meter_level(rule.meter)))
    return [Term(label=label, value=value, kind="base") for label, value in added]


def plan_roll(
    now: Circumstances, rule: RollRule, stat: str | None, extra: int = 0, mode: Mode | None = None
) -> RollPlan:
    terms, modes = base_terms(now, rule, stat), [mode]
    for label, bonus in derived.passives(now.state, now.table.rules, RollBonus, now.situations):
        if _names_move(now, rule, bonus.move) and (not bonus.stats or stat in bonus.stats):
            modes.append(bonus.mode)
            if bonus.value:
                terms.append(Term(label=label, value=bonus.value, kind="passive"))
    carried = [each for each in now.state.modifiers if _in_scope(now, rule, stat, each)]
    for each in carried:
        modes.append(each.mode)
        terms.append(
            Term(label=each.label, value=each.value, kind="carried", at_least=each.at_least)
        )
    if extra:
        terms.append(Term(label="Modifier", value=extra, kind="request"))
    spent = tuple(each.id for each in carried if each.lasts == "forward")
    return RollPlan(stat=stat, modifiers=tuple(terms), mode=cup.net_mode(modes), spent=spent)


def _names_move(now: Circumstances, rule: RollRule, scope: str | None) -> bool:
    """On a roll of harm suffered high is bad, so only what names that move applies."""
    return scope == now.move.id or (scope is None and not rule.harm)


def _in_scope(now: Circumstances, rule: RollRule, stat: str | None, modifier: Modifier) -> bool:
    class_ = now.table.rules.classes_by_id.get(modifier.class_)
    return (
        modifier.applies == "roll"
        and _names_move(now, rule, modifier.move)
        and modifier.stat in (None, stat)
        and modifier.situation in (None, *now.situations)
        and (class_ is None or now.move.id in (*class_.fixed_moves, *class_.moves))
    )


def add_up(natural: int, terms: Sequence[Term]) -> tuple[tuple[Term, ...], int]:
    """The total, and the terms with each floor given the value that it turns out to have."""
    total = natural + sum(term.value for term in terms if term.at_least is None)
    settled = []
    for term in terms:
        if term.at_least is not None:
            term = replace(term, value=max(0, term.at_least - total))
            total += term.value
        settled.append(term)
    return tuple(settled), total


def read_roll(
    throw: cup.Throw, mode: Mode | None, terms: Sequence[Term], bands: Sequence[Band]
) -> Roll:
    kept = cup.keep(pools_for(mode), throw.faces)
    modifiers, total = add_up(kept.total, terms)
    return Roll(
        dice=kept.dice,
        dropped=kept.dropped,
        source=throw.source,
        mode=mode,
        modifiers=modifiers,
        total=total,
        band=band_of(bands, natural=kept.total, total=total),
    )


@cache
def naturals(mode: Mode | None) -> Counter[int]:
    """In how many ways the kept dice come to each sum."""
    pools = pools_for(mode)
    throws = product(range(1, 7), repeat=pools[0].count)
    return Counter(cup.keep(pools, faces).total for faces in throws)


@cache
def mean_and_variance(mode: Mode | None) -> tuple[float, float]:
    ways = naturals(mode)
    mean = sum(natural * count for natural, count in ways.items()) / ways.total()
    return mean, sum((n - mean) ** 2 * count for n, count in ways.items()) / ways.total()


def odds(mode: Mode | None, terms: Sequence[Term], bands: Sequence[Band]) -> dict[BandId, float]:
    sums = naturals(mode)
    ways = dict.fromkeys((band.id for band in bands), 0)
    for natural, count in sums.items():
        ways[band_of(bands, natural=natural, total=add_up(natural, terms)[1])] += count
    return {band: count / sums.total() for band, count in ways.items()}
