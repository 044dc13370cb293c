"""Blorbs' two tracks, the Harm Move, Hold On, Mend Wounds and rest."""

import pytest

from tests.support.campaign import refused
from tests.support.rules import (
    blorb,
    carried,
    hit,
    miss,
    now,
    offers,
    pick,
    result_of,
    scene,
    uses,
    watching,
)

MINOR = "lose-footing lose-grip lose-track miss-something"


def tracks(sheet):
    health = sheet["health"]
    return (*(track["current"] for track in health["tracks"]), health["condition"])


@pytest.fixture
def medic(gm):
    hero = gm.create("Bram", gear=[{"item": "first-aid"}])
    hero.correct(stats={"spark": 1})
    return hero


def test_harm_drains_light_first_and_healing_fills_heavy_first(pip):
    harm, heal = pip.suffer_harm, pip.heal
    steps = [(harm, 1), (harm, 2), (harm, 2), (heal, 1), (heal, 2), (heal, 9)]

    seen = [tracks(command(amount=amount)) for command, amount in steps]

    assert seen == [
        (2, 3, "lightly-injured"),
        (0, 3, "lightly-injured"),
        (0, 1, "heavily-injured"),
        (0, 2, "heavily-injured"),
        (1, 3, "lightly-injured"),
        (3, 3, "unhurt"),
    ]


@pytest.mark.parametrize(
    ("faces", "result", "pending"),
    [
        ((2, 2), (6, "miss"), []),
        ((2, 3), (7, "weak"), pick(1, MINOR)),
        ((4, 4), (10, "strong"), pick(1, "out-of-action worse debility two-minor")),
    ],
)
def test_the_harm_move_adds_the_last_harm_once_and_marks_no_xp(pip, faces, result, pending):
    pip.suffer_harm(amount=1)
    pip.suffer_harm(amount=2)

    with watching(pip) as changed:
        play = pip.move("harm-move", *faces)

    assert (result_of(play), offers(play), changed) == (result, pending, {})
    with refused("no-harm-to-roll"):
        pip.move("harm-move")


def test_harm_that_armour_stops_is_not_rolled(pip):
    pip.gain("hard-armour")
    pip.suffer_harm(amount=2)

    with refused("no-harm-to-roll"):
        pip.move("harm-move")


@pytest.mark.parametrize(
    ("option", "changes", "pending"),
    [
        ("out-of-action", {"modifiers": [carried("ongoing", until="scene")]}, []),
        ("worse", {"health": 4}, []),
        ("debility", {"debilities": ["A limp"]}, []),
        ("two-minor", {}, pick(2, MINOR)),
    ],
)
def test_a_bad_harm_move_does_what_is_picked_with_no_new_roll(gm, pip, option, changes, pending):
    pip.gain("hard-armour")
    pip.suffer_harm(amount=3)
    play = hit(pip, "harm-move")

    with watching(pip) as changed:
        play = gm.choose(play, option, text="A limp")

    assert (changed, offers(play)) == (changes, pending)
    with refused("no-harm-to-roll"):
        pip.move("harm-move")


def test_out_of_action_is_marked_once_until_the_scene_ends_or_it_is_removed(gm, pip):
    def knocked_out():
        pip.suffer_harm(amount=1)
        gm.choose(hit(pip, "harm-move"), "out-of-action")
        return pip.sheet["modifiers"]

    knocked_out()
    [mark] = knocked_out()
    assert (mark["label"], now(pip, "debilities")) == ("Out of action", [])
    assert pip.move("take-cover", 4, 4)["roll"]["total"] == 8
    assert pip.end_modifier(mark["id"])["modifiers"] == []

    assert len(knocked_out()) == 1
    scene(gm, "The road")
    assert now(pip, "modifiers") == []


def test_a_debility_must_be_described_and_carries_no_penalty(gm, pip):
    pip.suffer_harm(amount=1)
    play = hit(pip, "harm-move")

    with refused("text-required"):
        gm.choose(play, "debility")
    gm.choose(play, "debility", text="A limp")
    assert pip.move("take-cover", 4, 4)["roll"]["total"] == 8


def test_cloth_armour_softens_the_harm_move_only_while_worn(pip):
    def totals():
        pip.suffer_harm(amount=1)
        return [pip.move(move, 4, 4)["roll"]["total"] for move in ("harm-move", "take-cover")]

    cloth = pip.gain("cloth-armour")
    assert totals() == [8, 8]

    pip.edit_gear(cloth, worn=False)
    assert totals() == [9, 8]


def test_hold_on_is_for_the_dying_and_a_strong_hit_makes_them_stable(gm):
    hero = blorb(gm, might=2)
    with refused("character-active"):
        hero.move("hold-on")
    hero.suffer_harm(amount=6)

    with watching(hero) as changed:
        hero.move("hold-on", 4, 4)

    assert changed == {"status": "stable"}
    with refused("character-stable"):
        hero.move("hold-on")


@pytest.mark.parametrize(
    "heal", [lambda pip: pip.heal(amount=1), lambda pip: pip.correct(health=1)]
)
def test_each_weak_hold_on_makes_the_next_harder_until_healed(pip, heal):
    pip.suffer_harm(amount=6)

    totals = [pip.move("hold-on", 4, 5)["roll"]["total"] for _ in range(3)]

    assert (totals, now(pip, "status")) == ([9, 8, 7], "dying")
    heal(pip)
    assert now(pip, "status", "modifiers") == ("active", [])


@pytest.mark.parametrize(("harm", "health"), [(1, 6), (3, 6), (4, 3), (6, 3)])
@pytest.mark.parametrize(("faces", "masks"), [((4, 5), False), ((3, 3), True)])
def test_mend_wounds_refills_the_worst_track_and_a_weak_hit_masks_it(
    medic, pip, harm, health, faces, masks
):
    pip.suffer_harm(amount=harm)

    medic.move("mend-wounds", *faces, target=pip)

    masked = (health - (6 - harm)) * masks
    assert now(pip, "health", "masked", "status") == (health, masked, "active")
    assert uses(medic, "first-aid") == [2]


def test_mend_wounds_needs_a_hurt_target_and_spends_first_aid_even_on_a_miss(medic, pip):
    with refused("target-not-hurt"):
        medic.move("mend-wounds", target=pip)
    pip.suffer_harm(amount=2)

    for _ in range(3):
        miss(medic, "mend-wounds", target=pip)

    assert (now(pip, "health"), now(medic, "xp"), uses(medic, "first-aid")) == (4, 3, [0])
    with refused("item-needed"):
        medic.move("mend-wounds", target=pip)


def test_the_gm_returns_masked_harm_once_and_past_armour(medic, pip):
    pip.suffer_harm(amount=2)
    medic.move("mend-wounds", 3, 3, target=pip)
    pip.gain("hard-armour")

    pip.return_masked_harm()

    assert now(pip, "health", "masked") == (4, 0)
    with refused("no-masked-harm"):
        pip.return_masked_harm()


def test_a_days_rest_restores_all_health_and_clears_masked_harm(medic, pip):
    pip.suffer_harm(amount=5)
    medic.move("mend-wounds", 3, 3, target=pip)
    with refused("wrong-input"):
        pip.move("rest-and-relaxation", inputs={"days": 0})

    with watching(pip) as changed:
        play = pip.move("rest-and-relaxation", inputs={"days": 1})

    assert (play["roll"], changed) == (None, {"health": 6, "masked": 0})


@pytest.mark.parametrize(
    ("days", "situations", "left"),
    [
        (2, [], "ABC"),
        (5, [], "AB"),
        (6, [], "B"),
        (1, ["healer"], "ABC"),
        (4, ["healer"], "B"),
        (30, [], "B"),
    ],
)
def test_rest_removes_a_named_debility_every_three_days_or_two_with_a_healer(
    pip, days, situations, left
):
    a, _, c = (pip.mark_debility(text=t)["debilities"][-1]["id"] for t in "ABC")

    inputs = {"days": days, "debilities": [c, a]}
    pip.move("rest-and-relaxation", inputs=inputs, situations=situations)

    assert now(pip, "debilities") == list(left)
