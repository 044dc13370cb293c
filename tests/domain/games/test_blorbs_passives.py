"""Passive class moves, held from creation and taken from another class."""

import pytest

from tests.support.campaign import refused
from tests.support.rules import LONGSWORD, bond, hit, now, offers, pick, result_of, uses, watching

STATS = {"grace": 0, "heart": 0, "might": 2, "spark": -1, "unity": 1}
HOME = {
    "best-friend": {"class_": "tamer", "moves": ["best-friend"]},
    "pack-mentality": {"class_": "tamer", "moves": ["pack-mentality"]},
    "underdog": {"class_": "rogue", "moves": ["underdog", "larceny"]},
    "merciless": {"class_": "warrior", "moves": ["merciless"], "setup": LONGSWORD},
    "press-the-advantage": {
        "class_": "warrior",
        "moves": ["press-the-advantage"],
        "setup": LONGSWORD,
    },
    "field-medic": {"class_": "guardian", "moves": ["field-medic", "hold-the-line"]},
    "strategist": {"class_": "captain", "moves": ["strategist", "charge"]},
}


@pytest.fixture(params=["own class", "other class"])
def having(request, gm):
    def make(move):
        if request.param == "own class":
            return gm.create(stats=STATS, **HOME[move])
        bard = gm.create(stats=STATS, class_="bard", moves=["shout", "carouse"])
        bard.advance("other-move", move=move)
        return bard

    return make


def test_best_friend_adds_an_option_in_every_band_and_a_miss_still_marks_xp(having):
    hero = having("best-friend")

    plays = [hero.move("charm-creature", *faces) for faces in ((5, 5), (3, 4), (3, 3))]

    assert [offers(play) for play in plays] == [
        pick(n, "ride errand fight secret") for n in (3, 2, 1)
    ]
    assert (result_of(plays[2]), now(hero, "xp")) == ((6, "miss"), 1)
    assert offers(hero.move("go-shopping", 3, 3)) == []


def test_pack_mentality_changes_no_numbers(having):
    play = having("pack-mentality").move("charm-creature", 3, 4)

    assert (result_of(play), offers(play)) == ((7, "weak"), pick(1, "ride errand fight secret"))


def test_an_underdog_has_armour_only_against_overwhelming_odds(having):
    hero = having("underdog")

    hero.suffer_harm(amount=2, situations=["overwhelming-odds"])
    assert now(hero, "health", "armour") == (5, 0)
    hero.suffer_harm(amount=2)
    assert now(hero, "health") == 3


def test_merciless_adds_one_to_harm_dealt_and_nothing_to_the_roll(gm, having):
    hero = having("merciless")
    play = hero.move("exchange-blows", 3, 3, weapon=hero.gain("simple-weapon"))

    settled = gm.choose(play, "objective", "little-harm")

    assert (settled["roll"]["total"], settled["damage"]["total"]) == (8, 3)


def test_press_the_advantage_lets_follow_up_roll_might(having, pip):
    hero = having("press-the-advantage")
    bond(hero, pip)

    asked = ({}, {"stat": "might"}, {"target": pip}, {"target": pip, "stat": "might"})

    assert [hero.move("follow-up", 3, 3, **a)["roll"]["total"] for a in asked] == [7, 8, 7, 8]
    with refused("stat-not-allowed"):
        pip.move("follow-up", stat="might")


def test_a_strategist_may_roll_epic_battle_with_unity(having, pip):
    hero = having("strategist")

    totals = [hero.move("epic-battle", 3, 4, **a)["roll"]["total"] for a in ({}, {"stat": "unity"})]

    assert totals == [7, 8]
    with refused("stat-not-allowed"):
        pip.move("epic-battle", stat="unity")


def test_a_field_medic_needs_no_first_aid_and_spends_none(having, pip):
    medic = having("field-medic")
    pip.suffer_harm(amount=4)

    hit(medic, "mend-wounds", target=pip)
    medic.gain("first-aid")
    hit(medic, "mend-wounds", target=pip)

    assert (now(pip, "health"), uses(medic, "first-aid")) == (6, [3])


def test_a_wanderer_starts_with_clothes_and_a_stick_and_can_buy_nothing(gm):
    pilgrim = {"class_": "pilgrim", "moves": ["adventure"]}

    barter, gear = now(gm.create(**pilgrim), "barter", "gear")

    assert barter == 0
    assert dict(gear) == {"adventure-gear": 5, "rations": 5, "clothes": None, "walking-stick": None}
    with refused("not-enough-barter"):
        gm.create(**pilgrim, gear=[{"item": "scrap"}])


@pytest.mark.parametrize(
    "how",
    [
        {"advancement": "other-move", "move": "wanderer"},
        {"advancement": "new-class", "class_": "pilgrim", "moves": ["adventure"]},
    ],
)
def test_wanderer_taken_later_leaves_gear_and_barter_alone(pip, how):
    with watching(pip) as changed:
        pip.advance(**how)

    assert "wanderer" in changed["moves"]
    assert not {"gear", "barter"} & changed.keys()
