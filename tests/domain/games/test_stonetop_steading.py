"""Stonetop's steading, and what Recover takes from it."""

import pytest

from tests.support.campaign import found
from tests.support.rules import listed, now


@pytest.fixture
def gm():
    return found("stonetop")


def test_the_steading_starts_as_a_village_with_a_little_to_spare(gm):
    assert gm.overview["attributes"] == {
        "fortunes": 1,
        "surplus": 1,
        "size": "village",
        "population": 0,
        "prosperity": 0,
        "defenses": 0,
        "steading-debilities": [],
    }


@pytest.mark.parametrize(
    ("stat", "ends"),
    [
        ("fortunes", [-1, 3]),
        ("population", [-1, 3]),
        ("prosperity", [-1, 3]),
        ("defenses", [-1, 3]),
        ("surplus", [0, 20]),
    ],
)
def test_a_steadings_stat_stops_at_its_bounds(gm, stat, ends):
    assert [gm.change_attribute(stat, by=by)["attributes"][stat] for by in (-20, 20)] == ends


@pytest.mark.parametrize(
    ("prosperity", "marked", "inputs", "usual", "regained"),
    [
        (2, [], {}, 2, 6),
        (-1, [], {}, -1, 3),
        (2, ["lacking"], {}, 1, 5),
        (2, ["malcontent"], {}, 2, 6),
        (2, ["lacking"], {"prosperity": 0}, 1, 4),
        (0, [], {"prosperity": 5}, 0, 9),
    ],
)
def test_recover_adds_the_steadings_prosperity_unless_the_request_gives_one(
    gm, prosperity, marked, inputs, usual, regained
):
    gm.change_attribute("prosperity", to=prosperity)
    gm.change_attribute("steading-debilities", to=marked)
    hero = gm.create(gear=[{"item": "supplies"}])
    hero.correct(health=1)
    offered = {each["name"]: each["default"] for each in listed(hero)["recover"]["inputs"]}

    hero.move("recover", inputs=inputs)

    assert (offered["inputs.prosperity"], now(hero, "health")) == (usual, 1 + regained)
