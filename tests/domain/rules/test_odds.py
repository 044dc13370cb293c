"""The odds that a move shows are those of counting every throw of its dice."""

import json
from collections import Counter
from itertools import product
from random import Random

import pytest

from tests.support.homebrew import table
from tests.support.rules import listed

NATURALS = [
    {"id": "catastrophe", "natural": 2},
    {"id": "critical", "natural": 6, "min": 5},
    {"id": "miss", "max": 3},
    {"id": "weak", "min": 4, "max": 6},
    {"id": "strong", "min": 7},
]


def roller(*rolls):
    """Her Grit is +2. Each roll is a move, named by its place."""
    moves = [{"id": f"m{n}", "name": "Go", "roll": roll} for n, roll in enumerate(rolls)]
    floor = {"effects": [{"do": "adjust-roll", "at_least": 7}]}
    moves.append({"id": "floor", "name": "Floor", "outcome": floor})
    return table(f"moves: {json.dumps(moves)}", stats={"grit": 2})[1]


def throws_of(sides):
    return list(product(*(range(1, each + 1) for each in sides)))


def shares(bands):
    return pytest.approx({band: count / len(bands) for band, count in Counter(bands).items()})


def possible(odds):
    return {band: chance for band, chance in odds.items() if chance}


@pytest.mark.parametrize(
    ("roll", "mode", "floor"),
    [
        ({"stats": ["grit"]}, None, False),
        ({"dice": "2d3", "bands": NATURALS, "add": 1}, "disadvantage", False),
        ({"dice": "1d4", "add": "1d3 + stats.grit + 1", "max_modifier": 2}, "advantage", False),
        ({"dice": "3d3kh2", "add": 5, "max_total": 9}, None, True),
        ({"dice": "1d3", "against": ["1d4", "1d3"], "add": -3, "min_modifier": 0}, None, False),
        ({"dice": "0", "add": 3, "against": ["1d4", "1d4"]}, "advantage", False),
        ({"dice": "0", "add": 8}, None, False),
    ],
)
def test_making_a_move_with_every_throw_gives_the_odds_that_it_showed(roll, mode, floor):
    ada = roller(roll)

    def ready():
        return ada.move("floor", target=ada) if floor and not ada.sheet["modifiers"] else None

    ready()
    [shown], bands = listed(ada, mode=mode)["m0"]["by_stat"], []
    for faces in throws_of(shown["dice"]):
        ready()
        made = ada.move("m0", *faces, mode=mode)["roll"]
        assert made["total"] == sum(made["dice"]) + sum(m["value"] for m in made["modifiers"])
        bands.append(made["band"])

    assert possible(shown["odds"]) == shares(bands)


def test_a_disadvantage_cancels_a_spare_die_that_favours_the_roller():
    ada = roller({"dice": "3d6kh2"}, {})

    assert listed(ada, mode="disadvantage")["m0"]["odds"] == listed(ada)["m1"]["odds"]


def any_roll(chance):
    count, sides = chance.randint(1, 3), chance.randint(2, 4)
    keep, highest = chance.randint(1, count), chance.random() < 0.6
    extra, bonus = chance.choice([0, 0, 3]), chance.randint(-3, 6)
    roll = {
        "dice": f"{count}d{sides}k{'h' if highest else 'l'}{keep}",
        "add": f"{bonus} + 1d{extra}" if extra else bonus,
        "min_modifier": chance.choice([None, -1]),
        "max_modifier": chance.choice([None, 3]),
        "max_total": chance.choice([None, 8]),
    }
    roll |= chance.choice(
        [{}, {"bands": NATURALS}, {"against": ["1d6"]}, {"against": ["d3", "d5"]}]
    )
    return roll, (count, sides, keep, highest, extra, bonus)


def counted_by_hand(roll, parts, mode, floor):
    """The reference's words, with none of the engine's code."""
    count, sides, keep, highest, extra, bonus = parts
    against = [int(each.partition("d")[2]) for each in roll.get("against", [])]
    opposed = mode and keep < count and highest != (mode == "advantage")
    pool = count - 1 if opposed else count + bool(mode)
    highest = highest if mode is None or opposed else mode == "advantage"
    bonus = max(min(bonus, roll["max_modifier"] or 99), roll["min_modifier"] or -99)
    for faces in throws_of([*[sides] * pool, extra or 1]):
        own = sorted(faces[:pool])
        natural = sum(own[-keep:] if highest else own[:keep]) + (faces[-1] if extra else 0)
        total = min(max(natural + bonus, 7 if floor else -99), roll["max_total"] or 99)
        for targets in throws_of(against):
            yield band_by_hand(roll, natural, total, targets)


def band_by_hand(roll, natural, total, targets):
    if targets:
        beaten = [total > each for each in targets]
        return "strong" if all(beaten) else "weak" if any(beaten) else "miss"
    if "bands" not in roll:
        return "strong" if total >= 10 else "weak" if total >= 7 else "miss"
    if natural == 2 or (natural == 6 and total >= 5):
        return "catastrophe" if natural == 2 else "critical"
    return "strong" if total >= 7 else "weak" if total >= 4 else "miss"


@pytest.mark.parametrize("floor", [False, True])
@pytest.mark.parametrize("mode", [None, "advantage", "disadvantage"])
def test_the_odds_of_any_roll_are_those_of_counting_its_throws(mode, floor):
    chance = Random(f"{mode} {floor}")
    rolls = [any_roll(chance) for _ in range(40)]
    ada = roller(*(roll for roll, _ in rolls))
    if floor:
        ada.move("floor", target=ada)

    moves = listed(ada, mode=mode)

    for n, (roll, parts) in enumerate(rolls):
        bands = list(counted_by_hand(roll, parts, mode, floor))
        assert possible(moves[f"m{n}"]["odds"]) == shares(bands), roll
