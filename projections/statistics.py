"""How the dice fell, against how they should."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from math import sqrt
from typing import get_args
from uuid import UUID

from domain.dice.odds import mean_and_variance
from domain.dice.throws import Source
from domain.kernel.values import Mode, Value
from domain.rules.rolls import Roll, RollShape, Term, add_up, odds
from domain.rules.terms import BandId


class BandCount(Value):
    count: int
    expected: float


class Tally(Value):
    """`luck` is how many standard deviations the kept dice lie above what was to be expected."""

    rolls: int
    bands: dict[BandId, BandCount]
    mean: float | None
    expected_mean: float | None
    luck: float | None


class Tallies(Value):
    server: Tally
    table: Tally


class MoveStatistics(Tallies):
    move: str


class CharacterStatistics(Tallies):
    character_id: UUID
    name: str
    moves: tuple[MoveStatistics, ...]


class Statistics(Tallies):
    """Live rolls as they were made: later help is no luck, but dice that the GM mended count."""

    characters: tuple[CharacterStatistics, ...]


class Sample(Value):
    """Rolls that are alike in all of this are counted together."""

    character_id: UUID
    move: str
    source: Source
    mode: Mode | None
    terms: tuple[Term, ...]
    shape: RollShape
    natural: int
    against: tuple[int, ...]

    @classmethod
    def of(
        cls, character_id: UUID, move: str, roll: Roll, fell: Roll, shape: RollShape
    ) -> "Sample":
        """`fell` has the dice that count, which differ from `roll`'s if they were mistyped."""
        bonus = sum(
            term.value for term in roll.modifiers if term.at_least is None and term.kind != "limit"
        )
        floors = (term.at_least for term in roll.modifiers if term.at_least is not None)
        terms = (
            Term(label="", value=bonus, kind="base"),
            *(Term(label="", value=0, kind="carried", at_least=floor) for floor in floors),
        )
        return cls(
            character_id=character_id,
            move=move,
            source=fell.source,
            mode=roll.mode,
            terms=terms,
            shape=shape,
            natural=sum(fell.dice),
            against=fell.against,
        )


Counted = Sequence[tuple[Sample, int]]


def statistics(samples: Counter[Sample], names: Mapping[UUID, str]) -> Statistics:
    grouped: dict[UUID, dict[str, list[tuple[Sample, int]]]] = defaultdict(
        lambda: defaultdict(list)
    )
    for sample, count in samples.items():
        grouped[sample.character_id][sample.move].append((sample, count))
    characters = (
        CharacterStatistics(
            character_id=character_id,
            name=name,
            moves=tuple(
                MoveStatistics(move=move, **_tallies(counted))
                for move, counted in sorted(grouped[character_id].items())
            ),
            **_tallies([each for counted in grouped[character_id].values() for each in counted]),
        )
        for character_id, name in names.items()
    )
    return Statistics(characters=tuple(characters), **_tallies(list(samples.items())))


def _tallies(counted: Counted) -> dict[str, Tally]:
    return {
        source: tally(each for each in counted if each[0].source == source)
        for source in get_args(Source)
    }


def tally(counted: Iterable[tuple[Sample, int]]) -> Tally:
    seen: Counter[BandId] = Counter()
    expected: dict[BandId, float] = defaultdict(float)
    dice = expected_dice = variance = 0.0
    for sample, count in counted:
        total = add_up(sample.shape, sample.natural, sample.terms)[1]
        seen[sample.shape.band(sample.natural, total, sample.against)] += count
        for band, chance in odds(sample.shape, sample.mode, sample.terms).items():
            expected[band] += chance * count
        mean, spread = mean_and_variance(sample.shape.own_pools(sample.mode))
        dice += sample.natural * count
        expected_dice += mean * count
        variance += spread * count
    rolls = seen.total()
    return Tally(
        rolls=rolls,
        bands={b: BandCount(count=seen[b], expected=round(n, 3)) for b, n in expected.items()},
        mean=round(dice / rolls, 3) if rolls else None,
        expected_mean=round(expected_dice / rolls, 3) if rolls else None,
        luck=round((dice - expected_dice) / sqrt(variance), 3) if variance else None,
    )
