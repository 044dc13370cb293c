"""How the dice fell, against how they should."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from math import sqrt
from typing import get_args
from uuid import UUID

from msgspec import Struct, field, json

from domain.dice.odds import mean_and_variance
from domain.dice.throws import Source
from domain.history.envelope import AnyEntry
from domain.kernel.actors import Actor, Secrecy
from domain.kernel.values import Mode, Value
from domain.rules.rolls import Roll, RollShape, Term, add_up, odds, shape_of
from domain.rules.ruleset import Ruleset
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


class Sums(Struct, array_like=True):
    """All that a `Tally` needs to know of any number of rolls."""

    seen: dict[BandId, int] = field(default_factory=dict)
    expected: dict[BandId, float] = field(default_factory=dict)
    dice: int = 0
    expected_dice: float = 0.0
    variance: float = 0.0

    @classmethod
    def of(cls, roll: Roll, fell: Roll, shape: RollShape) -> "Sums":
        """`fell` has the dice that count, which differ from `roll`'s if they were mistyped."""
        bonus = sum(
            term.value for term in roll.modifiers if term.at_least is None and term.kind != "limit"
        )
        floors = (term.at_least for term in roll.modifiers if term.at_least is not None)
        terms = (
            Term(label="", value=bonus, kind="base"),
            *(Term(label="", value=0, kind="carried", at_least=floor) for floor in floors),
        )
        natural = sum(fell.dice)
        band = shape.band(natural, add_up(shape, natural, terms)[1], fell.against)
        chances, mean, variance = _expectations(shape, roll.mode, terms)
        return cls({band: 1}, dict(chances), natural, mean, variance)

    @property
    def rolls(self) -> int:
        return sum(self.seen.values())

    def add(self, other: "Sums", times: int = 1) -> None:
        for band, count in other.seen.items():
            self.seen[band] = self.seen.get(band, 0) + count * times
        for band, chance in other.expected.items():
            self.expected[band] = self.expected.get(band, 0.0) + chance * times
        self.dice += other.dice * times
        self.expected_dice += other.expected_dice * times
        self.variance += other.variance * times


@lru_cache(maxsize=1024)
def _expectations(
    shape: RollShape, mode: Mode | None, terms: tuple[Term, ...]
) -> tuple[Mapping[BandId, float], float, float]:
    return odds(shape, mode, terms), *mean_and_variance(shape.own_pools(mode))


class Pile(Struct, array_like=True):
    """Rolls that no reader or report tells apart."""

    character_id: UUID
    move: str
    source: Source
    sender_id: UUID
    secrecy: Secrecy
    sums: Sums


class DiceCount(Struct):
    """The rolls of moves, secret or not."""

    piles: dict[str, Pile] = field(default_factory=dict)

    def add(self, rolled: AnyEntry, fell: Roll, rules: Ruleset, times: int = 1) -> None:
        """With `times` of -1, it takes one out again."""
        event = rolled.data
        alike = rolled.originator_id, event.move, fell.source, rolled.actor.id, rolled.secrecy
        key = json.encode(alike).decode()
        sums = self.piles.setdefault(key, Pile(*alike, Sums())).sums
        shape = shape_of(rules, rules.moves_by_id.get(event.move))
        sums.add(Sums.of(event.roll, fell, shape), times)
        if not sums.rolls:
            del self.piles[key]

    def seen_by(self, reader: Actor) -> list[Pile]:
        return [pile for pile in self.piles.values() if reader.sees(pile.secrecy)]


def statistics(piles: Sequence[Pile], names: Mapping[UUID, str]) -> Statistics:
    grouped: dict[UUID, dict[str, list[Pile]]] = defaultdict(lambda: defaultdict(list))
    for pile in piles:
        grouped[pile.character_id][pile.move].append(pile)
    characters = (
        CharacterStatistics(
            character_id=character_id,
            name=name,
            moves=tuple(
                MoveStatistics(move=move, **_tallies(own))
                for move, own in sorted(grouped[character_id].items())
            ),
            **_tallies([each for own in grouped[character_id].values() for each in own]),
        )
        for character_id, name in names.items()
    )
    return Statistics(characters=tuple(characters), **_tallies(piles))


def _tallies(piles: Sequence[Pile]) -> dict[str, Tally]:
    return {
        source: tally(each.sums for each in piles if each.source == source)
        for source in get_args(Source)
    }


def tally(parts: Iterable[Sums]) -> Tally:
    sums = Sums()
    for each in parts:
        sums.add(each)
    rolls, above = sums.rolls, sums.dice - sums.expected_dice
    return Tally(
        rolls=rolls,
        bands={
            band: BandCount(count=sums.seen.get(band, 0), expected=round(expected, 3))
            for band, expected in sums.expected.items()
        },
        mean=round(sums.dice / rolls, 3) if rolls else None,
        expected_mean=round(sums.expected_dice / rolls, 3) if rolls else None,
        luck=round(above / sqrt(sums.variance), 3) if sums.variance else None,
    )
