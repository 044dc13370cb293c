"""A line on the dice, from tallies that add up across sessions."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from math import sqrt
from uuid import UUID

from domain.character.play_events import AmendedRoll, RolledMove
from domain.dice.odds import mean_and_variance
from domain.kernel.values import Value
from domain.rules.rolls import shape_of
from domain.rules.terms import BandId
from projections.recap.beats import Beat, Weight, aside_beat
from projections.recap.model import Mention
from projections.recap.source import Source
from projections.words import counted, listed

# In standard deviations: about one evening in four is this far out, one way or the other.
_REMARKABLE = 1.15
_FEWEST_FOR_LUCK = 3
_MOST_SPELLED = 12
_NOUNS: dict[BandId, str] = {
    "critical": "critical",
    "strong": "strong hit",
    "weak": "weak hit",
    "miss": "miss",
    "catastrophe": "catastrophe",
}


class DiceTally(Value):
    """One character's rolls as they ended up. The sums are of those with dice `thrown`."""

    who: Mention
    bands: dict[BandId, int]
    thrown: int
    pips: int
    expected: float
    variance: float
    seqs: tuple[int, ...]

    def then(self, later: "DiceTally") -> "DiceTally":
        return DiceTally(
            who=later.who,
            bands=dict(Counter(self.bands) + Counter(later.bands)),
            thrown=self.thrown + later.thrown,
            pips=self.pips + later.pips,
            expected=self.expected + later.expected,
            variance=self.variance + later.variance,
            seqs=self.seqs + later.seqs,
        )

    @property
    def luck(self) -> float:
        return (self.pips - self.expected) / sqrt(self.variance) if self.variance else 0


def dice_tallies(source: Source) -> list[DiceTally]:
    return by_character(_rolls(source))


def by_character(tallies: Iterable[DiceTally]) -> list[DiceTally]:
    sums: dict[UUID, DiceTally] = {}
    for each in tallies:
        sums[each.who.id] = sums[each.who.id].then(each) if each.who.id in sums else each
    return list(sums.values())


def _rolls(source: Source) -> Iterator[DiceTally]:
    rules = source.rules
    for play in source.plays:
        rolls = [entry for entry in play if isinstance(entry.data, RolledMove | AmendedRoll)]
        # On a roll of harm high is bad, which would muddle any count of hits and of luck.
        if not rolls or rolls[0].data.harm_rolled or not (who := source.subject_of(rolls[0])):
            continue
        first, roll = rolls[0], rolls[-1].data.roll
        pools = shape_of(rules, rules.moves_by_id.get(first.data.move)).own_pools(roll.mode)
        mean, variance = mean_and_variance(pools) if pools else (0.0, 0.0)
        yield DiceTally(
            who=who,
            bands={roll.band: 1},
            thrown=int(bool(pools)),
            pips=sum(roll.dice) if pools else 0,
            expected=mean,
            variance=variance,
            seqs=(first.seq,),
        )


def dice_beats(tallies: Sequence[DiceTally], start: int) -> Iterator[Beat]:
    if not tallies:
        return
    whole = reduce(DiceTally.then, tallies)
    count = sum(whole.bands.values())
    spell = count <= _MOST_SPELLED
    bands = listed(
        counted(whole.bands[b], n, spell=spell) for b, n in _NOUNS.items() if b in whole.bands
    )
    text = f"{counted(count, 'roll', spell=spell).capitalize()}: {bands}."
    if whole.thrown >= _FEWEST_FOR_LUCK:
        mood = (
            "hot" if whole.luck > _REMARKABLE else "cold" if whole.luck < -_REMARKABLE else "true"
        )
        mean = whole.pips / whole.thrown
        text += f" The dice ran {mood}, averaging {mean:.1f}{_favourites(tallies)}."
    yield aside_beat("dice", f"dice-{start}", Weight.ROUTINE, text, whole.seqs)


def _favourites(tallies: Sequence[DiceTally]) -> str:
    lucks = [(each.luck, each.who.name) for each in tallies if each.thrown >= 2]
    if sum(bool(each.thrown) for each in tallies) < 2 or not lucks:
        return ""
    (worst, unlucky), (best, lucky) = min(lucks), max(lucks)
    remarks = [f"smiled on {lucky}"] * (best > _REMARKABLE)
    remarks += [f"had it in for {unlucky}"] * (worst < -_REMARKABLE)
    return f"; they {listed(remarks)}" if remarks else ""
