"""In how many ways dice can come to each sum."""

from collections import Counter
from functools import lru_cache
from math import comb

from domain.dice.grammar import Pool


@lru_cache(maxsize=1024)
def ways_to_roll(pools: tuple[Pool, ...]) -> Counter[int]:
    """By the sum of the kept dice. With no dice, there is one way to come to 0."""
    ways = Counter({0: 1})
    for pool in pools:
        before, own, ways = ways, _ways_in(pool), Counter()
        for so_far, count in before.items():
            for kept, own_count in own.items():
                ways[so_far + pool.sign * kept] += count * own_count
    return ways


def _ways_in(pool: Pool) -> Counter[int]:
    """Deals out the faces, best first, so that the first `keep` dice dealt are the kept ones."""
    faces = range(1, pool.sides + 1)
    ways = Counter({(0, 0): 1})  # By how many dice have a face, and the sum kept.
    for face in reversed(faces) if pool.end == "highest" else faces:
        before, ways = ways, Counter()
        for (dealt, kept), count in before.items():
            for more in range(pool.count - dealt + 1):
                added = face * min(more, max(0, pool.keep - dealt))
                ways[dealt + more, kept + added] += count * comb(pool.count - dealt, more)
    return Counter({kept: count for (dealt, kept), count in ways.items() if dealt == pool.count})


def mean_and_variance(pools: tuple[Pool, ...]) -> tuple[float, float]:
    ways = ways_to_roll(pools)
    mean = sum(natural * count for natural, count in ways.items()) / ways.total()
    return mean, sum((n - mean) ** 2 * count for n, count in ways.items()) / ways.total()
