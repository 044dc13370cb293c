"""What a move's roll comes to, and how likely each band is."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import product
from typing import Literal

from msgspec.structs import replace

from domain.dice import throws
from domain.dice.expression import Pool
from domain.dice.throws import Source
from domain.kernel.values import Mode, Value
from domain.rules.bands import Band, band_of
from domain.rules.terms import BandId

TermKind = Literal["base", "carried", "passive", "option", "request", "amendment"]

_TWO_D6 = Pool(count=2, sides=6, keep=2)


class Term(Value):
    """One number added to dice. With `at_least`, it is whatever brings the total up to that."""

    label: str
    value: int
    kind: TermKind
    at_least: int | None = None


class Roll(Value):
    """`dice` are the kept ones. They and the modifiers add up to `total`."""

    dice: tuple[int, ...]
    dropped: tuple[int, ...]
    source: Source
    mode: Mode | None
    modifiers: tuple[Term, ...]
    total: int
    band: BandId


def pools_for(mode: Mode | None) -> tuple[Pool]:
    return (throws.with_mode(_TWO_D6, mode),)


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
    throw: throws.Throw, mode: Mode | None, terms: Sequence[Term], bands: Sequence[Band]
) -> Roll:
    kept = throws.keep(pools_for(mode), throw.faces)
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
    every_throw = product(range(1, 7), repeat=pools[0].count)
    return Counter(throws.keep(pools, faces).total for faces in every_throw)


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
