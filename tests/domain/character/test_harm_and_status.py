"""Harm, armour, and what each status allows."""

import pytest

from tests.support.api import refused
from tests.support.rules import hit, now


@pytest.mark.parametrize(
    ("blow", "lost"),
    [
        ({"amount": 5}, 3),
        ({"amount": 5, "piercing": 1}, 4),
        ({"amount": 5, "ignores_armour": True}, 5),
        ({"amount": 5, "piercing": 9}, 5),
        ({"amount": 1}, 0),
        ({"amount": 99}, 20),
        ({"roll": "2d6+1", "dice": [3, 4]}, 6),
    ],
)
def test_harm_is_the_amount_less_the_armour_counted(server, blow, lost):
    hero = server.owner.found("stonetop").create()
    hero.gain(name="Mail", armour=2)

    hero.post("harm", **blow)

    assert now(hero, "health") == 20 - lost


@pytest.mark.parametrize("blow", [{}, {"amount": 1, "roll": "d6"}, {"amount": 1, "dice": [1]}])
def test_harm_is_an_amount_or_a_roll(pip, blow):
    with refused("amount-or-roll"):
        pip.post("harm", **blow)


def test_armour_is_the_best_base_worn_plus_each_kind_of_bonus_once(pip):
    items = ("leather-armour", "hard-armour", "shield", "shield")
    _, hard, shield, _ = (pip.gain(item) for item in items)
    assert now(pip, "armour") == 3

    pip.patch(f"gear/{hard}", worn=False)
    pip.patch(f"gear/{shield}", worn=False)
    assert now(pip, "armour") == 2

    pip.gain(name="Helmet", armour_bonus=1)
    assert now(pip, "armour") == 3


def test_harm_past_nothing_is_not_owed_and_healing_stops_at_the_maximum(pip):
    pip.post("harm", amount=50)
    assert now(pip, "health", "status") == (0, "dying")

    pip.post("healing", amount=1)
    assert now(pip, "health", "status") == (1, "active")

    pip.post("healing", amount=50)
    assert now(pip, "health") == 6


def test_only_harm_that_gets_through_makes_the_stable_dying_again(pip):
    pip.gain("leather-armour")
    pip.post("harm", amount=7)
    hit(pip, "hold-on")

    statuses = [pip.post("harm", amount=amount)["result"]["status"] for amount in (1, 2)]

    assert statuses == ["stable", "dying"]


@pytest.mark.parametrize("status", ["dying", "stable"])
def test_the_fallen_answer_choices_and_roll_their_harm_but_do_not_act(gm, pip, status):
    play = hit(pip, "charm-creature")
    hit(pip, "empathy")
    pip.post("xp", amount=8)
    pip.post("harm", amount=6)
    pip.correct(status=status)

    assert gm.choose(play, "ride", "fight")["pending"] == []
    assert pip.move("harm-move", 1, 1)["roll"]["total"] == 8
    for route, body in {
        "moves/take-cover": {},
        "moves/stat-roll": {"stat": "might"},
        "holds/empathy/spend": {"option": "truth"},
        "level-up": {"advancement": "ally"},
    }.items():
        with refused(f"character-{status}"):
            pip.post(route, **body)


@pytest.mark.parametrize(
    ("ruleset", "rest"),
    [("blorbs", "rest-and-relaxation"), ("sword", "safe-rest"), ("stonetop", "convalesce")],
)
def test_the_stable_may_rest_and_the_dying_may_not(server, ruleset, rest):
    hero = server.owner.found(ruleset).create()
    hero.post("harm", amount=50)
    with refused("character-dying"):
        hero.move(rest)
    hero.correct(status="stable")

    hero.move(rest)

    assert now(hero, "status") == "active"


@pytest.mark.parametrize("status", ["dead", "retired"])
def test_the_dead_and_the_retired_do_nothing_yet_can_be_corrected(gm, pip, status):
    play, rations = hit(pip, "charm-creature"), pip.sheet["gear"][1]["id"]
    other = gm.create("Bram")
    pip.correct(status=status)

    for route, body in {
        "moves/take-cover": {},
        "moves/harm-move": {},
        "xp": {"amount": 1},
        "harm": {"amount": 1},
        "healing": {"amount": 1},
        "barter": {"amount": 1},
        "debilities": {"text": "Stiff"},
        "modifiers": {"label": "Rested", "lasts": "forward"},
        "gear": {"item": "scrap"},
        f"gear/{rations}/use": {},
        "bonds": {"with_": other, "text": "Farewell"},
        "level-up": {"advancement": "ally"},
        "save-legacy": {},
        "death": {},
        f"{gm.path}/plays/{play['id']}/choices": {"options": ["ride", "fight"]},
    }.items():
        with refused(f"character-{status}"):
            pip.post(route, **body)
    assert pip.correct(xp=3, status="active")["xp"] == 3


def test_a_debility_is_marked_once_and_cleared_by_its_id(server):
    hero = server.owner.found("stonetop").create()
    for debility in ("dazed", "Dazed", "weakened"):
        hero.post("debilities", debility=debility)

    hero.delete("debilities/dazed")

    assert now(hero, "debilities") == ["Weakened"]
    with refused("unknown-debility"):
        hero.post("debilities", debility="sleepy")
