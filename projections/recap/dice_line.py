"""A line on the dice."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from math import sqrt

from domain.dice.odds import mean_and_variance
from domain.rules.terms import BandId
from projections.recap.chapter import Thrown
from projections.recap.model import Statement, said
from projections.words import counted, listed

# In standard deviations: about one evening in four is this far out, one way or the other.
_REMARKABLE = 1.15
_FEWEST_FOR_LUCK = 3
_NOUNS: dict[BandId, str] = {
    "critical": "critical",
    "strong": "strong hit",
    "weak": "weak hit",
    "miss": "miss",
    "catastrophe": "catastrophe",
}


def dice_line(rolls: Sequence[Thrown]) -> Statement | None:
    if not rolls:
        return None
    bands = Counter(each.roll.band for each in rolls)
    tally = listed(counted(bands[b], noun, spell=True) for b, noun in _NOUNS.items() if bands[b])
    text = f"{counted(len(rolls), 'roll', spell=True).capitalize()}: {tally}."
    thrown = [each for each in rolls if each.pools]
    if len(thrown) >= _FEWEST_FOR_LUCK:
        luck, mean = _luck(thrown), sum(sum(each.roll.dice) for each in thrown) / len(thrown)
        mood = "hot" if luck > _REMARKABLE else "cold" if luck < -_REMARKABLE else "true"
        text += f" The dice ran {mood}, averaging {mean:.1f}{_favourites(thrown)}."
    return said(text, (each.seq for each in rolls))


def _favourites(rolls: Sequence[Thrown]) -> str:
    by_character = defaultdict(list)
    for each in rolls:
        by_character[each.character_id].append(each)
    lucks = [(_luck(own), own[-1].name) for own in by_character.values() if len(own) >= 2]
    if len(by_character) < 2 or not lucks:
        return ""
    (worst, unlucky), (best, lucky) = min(lucks), max(lucks)
    remarks = [f"smiled on {lucky}"] * (best > _REMARKABLE)
    remarks += [f"had it in for {unlucky}"] * (worst < -_REMARKABLE)
    return f"; they {listed(remarks)}" if remarks else ""


def _luck(rolls: Iterable[Thrown]) -> float:
    surplus = spread = 0.0
    for each in rolls:
        mean, variance = mean_and_variance(each.pools)
        surplus, spread = surplus + sum(each.roll.dice) - mean, spread + variance
    return surplus / sqrt(spread) if spread else 0
