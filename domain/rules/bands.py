"""Which band a roll falls in."""

from collections.abc import Iterable, Sequence

from domain.kernel.values import Bonus
from domain.rules.terms import BandId, Rule

FAILURES: tuple[BandId, ...] = ("catastrophe", "miss")


class Band(Rule):
    """Totals from `min` to `max`; either end may be open.

    With `natural`, the kept dice must also add up to exactly that. Such a band is tried first,
    and the others must cover every total without it.
    """

    id: BandId
    min: Bonus | None = None
    max: Bonus | None = None
    natural: Bonus | None = None

    def covers(self, total: int) -> bool:
        return (self.min is None or total >= self.min) and (self.max is None or total <= self.max)


DEFAULT_BANDS = (Band(id="miss", max=6), Band(id="weak", min=7, max=9), Band(id="strong", min=10))


def band_of(bands: Sequence[Band], *, natural: int, total: int) -> BandId:
    for wanted in (natural, None):
        for band in bands:
            if band.natural == wanted and band.covers(total):
                return band.id
    raise AssertionError("a ruleset with a gap in its bands does not load")


def coverage_fault(bands: Iterable[Band]) -> str | None:
    """Says where the bands leave a gap or overlap, if they do."""
    plain = [band for band in bands if band.natural is None]
    edges = sorted({edge for band in plain for edge in (band.min, band.max) if edge is not None})
    for total in range(min(edges, default=0) - 1, max(edges, default=0) + 2):
        covering = [band.id for band in plain if band.covers(total)]
        if not covering:
            return f"A total of {total} falls in no band."
        if len(covering) > 1:
            return f"A total of {total} falls in both {covering[0]} and {covering[1]}."
    return None
