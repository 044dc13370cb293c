"""Harm, armour, and what each status allows."""

import pytest

from tests.support.campaign import found, refused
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
def test_harm_is_the_amount_less_the_armour_counted(blow, lost):
    hero = found("stonetop").create()
    hero.gain(name="Mail", armour=2)

    hero.suffer_harm(**blow)

    assert now(hero, "health") == 20 - lost


@pytest.mark.parametrize("blow", [{}, {"amount": 1, "roll": "d6"}, {"amount": 1, "dice": [1]}])
def test_harm_is_an_amount_or_a_roll(pip, blow):
    with refused("amount-or-roll"):
        pip.suffer_harm(**blow)


def test_armour_is_the_best_base_worn_plus_each_kind_of_bonus_once(pip):
    items = ("leather-armour", "hard-armour", "shield", "shield")
    _, hard, shield, _ = (pip.gain(item) for item in items)
    assert now(pip, "armour") == 3

    pip.edit_gear(hard, worn=False)
    pip.edit_gear(shield, worn=False)
    assert now(pip, "armour") == 2

    pip.gain(name="Helmet", armour_bonus=1)
    assert now(pip, "armour") == 3


def test_harm_past_nothing_is_not_owed_and_healing_stops_at_the_maximum(pip):
    pip.suffer_harm(amount=50)
    assert now(pip, "health", "status") == (0, "dying")

    pip.heal(amount=1)
    assert now(pip, "health", "status") == (1, "active")

    pip.heal(amount=50)
    assert now(pip, "health") == 6


def test_only_harm_that_gets_through_makes_the_stable_dying_again(pip):
    pip.gain("leather-armour")
    pip.suffer_harm(amount=7)
    hit(pip, "hold-on")

    statuses = [pip.suffer_harm(amount=amount)["status"] for amount in (1, 2)]

    assert statuses == ["stable", "dying"]


@pytest.mark.parametrize("status", ["dying", "stable"])
def test_the_fallen_answer_choices_and_roll_their_harm_but_do_not_act(gm, pip, status):
    play = hit(pip, "charm-creature")
    hit(pip, "empathy")
    pip.mark_xp(amount=8)
    pip.suffer_harm(amount=6)
    pip.correct(status=status)

    assert gm.choose(play, "ride", "fight")["pending"] == []
    assert pip.move("harm-move", 1, 1)["roll"]["total"] == 8
    for act in (
        lambda: pip.move("take-cover"),
        lambda: pip.move("stat-roll", stat="might"),
        lambda: pip.spend_hold("empathy", option="truth"),
        lambda: pip.level_up(advancement="ally"),
    ):
        with refused(f"character-{status}"):
            act()


@pytest.mark.parametrize(
    ("ruleset", "rest"),
    [("blorbs", "rest-and-relaxation"), ("sword", "safe-rest"), ("stonetop", "convalesce")],
)
def test_the_stable_may_rest_and_the_dying_may_not(ruleset, rest):
    hero = found(ruleset).create()
    hero.suffer_harm(amount=50)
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

    for act in (
        lambda: pip.move("take-cover"),
        lambda: pip.move("harm-move"),
        lambda: pip.mark_xp(amount=1),
        lambda: pip.suffer_harm(amount=1),
        lambda: pip.heal(amount=1),
        lambda: pip.change_barter(amount=1),
        lambda: pip.mark_debility(text="Stiff"),
        lambda: pip.add_modifier(label="Rested", lasts="forward"),
        lambda: pip.add_gear(item="scrap"),
        lambda: pip.use_gear(rations),
        lambda: pip.write_bond(with_=other, text="Farewell"),
        lambda: pip.level_up(advancement="ally"),
        pip.save_legacy,
        pip.die,
        lambda: gm.choose(play, "ride", "fight"),
    ):
        with refused(f"character-{status}"):
            act()
    assert pip.correct(xp=3, status="active")["xp"] == 3


def test_a_debility_is_marked_once_and_cleared_by_its_id():
    hero = found("stonetop").create()
    for debility in ("dazed", "Dazed", "weakened"):
        hero.mark_debility(debility=debility)

    hero.clear_debility("dazed")

    assert now(hero, "debilities") == ["Weakened"]
    with refused("unknown-debility"):
        hero.mark_debility(debility="sleepy")
