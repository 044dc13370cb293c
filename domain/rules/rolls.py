"""What a move's roll comes to, and how likely each band is."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from math import prod
from typing import Literal

from msgspec.structs import replace

from domain.dice import throws
from domain.dice.grammar import Pool
from domain.dice.notation import parse
from domain.dice.odds import ways_to_roll
from domain.dice.throws import Throw
from domain.kernel.values import Mode, Value, within
from domain.rules.bands import Band, band_of
from domain.rules.expressions import addends
from domain.rules.moves import Move, RollRule
from domain.rules.ruleset import Ruleset
from domain.rules.terms import BandId

TermKind = Literal["base", "carried", "passive", "option", "request", "amendment", "limit"]


class Term(Value):
    """One number added to dice. With `at_least`, it is whatever brings the total up to that."""

    label: str
    value: int
    kind: TermKind
    at_least: int | None = None


class Roll(Value):
    """`dice` are the kept ones. They and the modifiers add up to `total`.

    `against` are the dice that the total had to beat, for a move that rolls some.
    """

    dice: tuple[int, ...]
    dropped: tuple[int, ...]
    source: throws.Source
    mode: Mode | None
    modifiers: tuple[Term, ...]
    total: int
    band: BandId
    against: tuple[int, ...] = ()


class RollShape(Value):
    """All that the rules say about reading one move's dice. `against` has each die's sides."""

    pools: tuple[Pool, ...]
    against: tuple[int, ...]
    bands: tuple[Band, ...]
    min_modifier: int | None
    max_modifier: int | None
    max_total: int | None

    def own_pools(self, mode: Mode | None) -> tuple[Pool, ...]:
        if mode is None:
            return self.pools
        return (*(_with_mode(first, mode) for first in self.pools[:1]), *self.pools[1:])

    def all_pools(self, mode: Mode | None) -> tuple[Pool, ...]:
        """In the order in which they are entered from the table."""
        return (*self.own_pools(mode), *(Pool(count=1, sides=n, keep=1) for n in self.against))

    def band(self, natural: int, total: int, against: Sequence[int]) -> BandId:
        if not against:
            return band_of(self.bands, natural=natural, total=total)
        beaten = sum(total > face for face in against)
        return "strong" if beaten == len(against) else "weak" if beaten else "miss"


def _with_mode(pool: Pool, mode: Mode | None) -> Pool:
    """Dice that lean the other way already lose a spare one: 3d6kh2 at a disadvantage is 2d6."""
    leaning = "advantage" if pool.end == "highest" else "disadvantage"
    if mode not in (None, leaning) and pool.keep < pool.count:
        return replace(pool, count=pool.count - 1)
    return throws.with_mode(pool, mode)


def shape_of(rules: Ruleset, move: Move | None) -> RollShape:
    """Of a move that the rules no longer have, or that no longer rolls, it is the plain roll's."""
    if move is None or move.roll is None:
        return _shape(RollRule(), rules.bands)
    return _shape(move.roll, rules.bands_of(move))


@lru_cache(maxsize=4096)
def _shape(rule: RollRule, bands: tuple[Band, ...]) -> RollShape:
    return RollShape(
        pools=parse(rule.dice).pools + addends(rule.add or 0).pools,
        against=tuple(throws.sides_of(p for each in rule.against for p in parse(each).pools)),
        bands=bands,
        min_modifier=rule.min_modifier,
        max_modifier=rule.max_modifier,
        max_total=rule.max_total,
    )


def add_up(shape: RollShape, natural: int, terms: Sequence[Term]) -> tuple[tuple[Term, ...], int]:
    """The terms, with each floor and limit given the value that it comes to, and the total."""
    terms = [term for term in terms if term.kind != "limit"]
    bonus = sum(term.value for term in terms if term.at_least is None)
    total = natural + within(bonus, shape.min_modifier, shape.max_modifier)
    settled = []
    for term in terms:
        if term.at_least is not None:
            term = replace(term, value=max(0, term.at_least - total))
            total += term.value
        settled.append(term)
    total = within(total, None, shape.max_total)
    if excess := total - natural - sum(term.value for term in settled):
        settled.append(Term(label="Limit", value=excess, kind="limit"))
    return tuple(settled), total


def read_roll(shape: RollShape, throw: Throw, mode: Mode | None, terms: Sequence[Term]) -> Roll:
    own = len(throw.faces) - len(shape.against)
    kept, against = throws.keep(shape.own_pools(mode), throw.faces[:own]), throw.faces[own:]
    modifiers, total = add_up(shape, kept.total, terms)
    return Roll(
        dice=kept.dice,
        dropped=kept.dropped,
        source=throw.source,
        mode=mode,
        modifiers=modifiers,
        total=total,
        band=shape.band(kept.total, total, against),
        against=against,
    )


def with_terms(shape: RollShape, roll: Roll, terms: Sequence[Term]) -> Roll:
    """The same dice, read again with other modifiers."""
    natural = sum(roll.dice)
    modifiers, total = add_up(shape, natural, terms)
    band = shape.band(natural, total, roll.against)
    return replace(roll, modifiers=modifiers, total=total, band=band)


def odds(shape: RollShape, mode: Mode | None, terms: Sequence[Term]) -> dict[BandId, float]:
    naturals, throws_against = ways_to_roll(shape.own_pools(mode)), prod(shape.against)
    ways = Counter(dict.fromkeys((band.id for band in shape.bands), 0))
    for natural, count in naturals.items():
        total = add_up(shape, natural, terms)[1]
        if shape.against:
            beats = [within(total - 1, 0, sides) for sides in shape.against]
            every = prod(beats)
            none = prod(sides - n for sides, n in zip(shape.against, beats, strict=True))
            ways["strong"] += count * every
            ways["miss"] += count * none
            ways["weak"] += count * (throws_against - every - none)
        else:
            ways[shape.band(natural, total, ())] += count
    return {band: count / (naturals.total() * throws_against) for band, count in ways.items()}
