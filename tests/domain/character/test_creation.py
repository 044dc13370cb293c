"""Making a Blorbs character."""

import pytest

from tests.support.api import BLORBS_STATS
from tests.support.campaign import refused
from tests.support.rules import LONGSWORD, now


def gear(*items):
    return [{"item": item} for item in items]


def test_a_new_character_is_level_one_with_free_gear_and_the_unspent_barter(gm):
    hero = gm.create(gear=gear("leather-armour", "small-weapon"), outfit="A raincoat")

    assert now(hero, "level", "saved_level", "xp", "xp_to_level", "health") == (1, 1, 0, 8, 6)
    assert now(hero, "stats", "barter", "armour", "outfit") == (BLORBS_STATS, 2, 1, "A raincoat")
    assert now(hero, "gear")[:2] == [("adventure-gear", 5), ("rations", 5)]


def test_the_whole_budget_may_be_spent(gm):
    assert now(gm.create(gear=gear("scrolls", "scrolls", "scrap")), "barter") == 0


def test_the_fixed_move_may_be_listed_or_left_out(gm):
    for moves in (["diplomacy"], ["Diplomacy", "soother"]):
        assert now(gm.create(moves=moves), "moves") == ["soother", "diplomacy"]


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ({"class_": None}, "class-required"),
        ({"class_": "paladin"}, "unknown-class"),
        ({"stats": BLORBS_STATS | {"unity": 0}}, "wrong-stats"),
        ({"stats": {"grace": 2, "heart": 1}}, "wrong-stats"),
        ({"stats": BLORBS_STATS | {"Grace": 2}}, "wrong-stats"),
        ({"stats": BLORBS_STATS | {"luck": 0}}, "unknown-stat"),
        ({"moves": []}, "wrong-starting-moves"),
        ({"moves": ["soother"]}, "wrong-starting-moves"),
        ({"moves": ["diplomacy", "once-more"]}, "wrong-starting-moves"),
        ({"moves": ["larceny"]}, "wrong-starting-moves"),
        ({"moves": ["take-cover"]}, "wrong-starting-moves"),
        ({"class_": "rogue", "moves": ["larceny", "larceny"]}, "wrong-starting-moves"),
        ({"moves": ["fireball"]}, "unknown-move"),
        ({"gear": gear("shield")}, "item-too-expensive"),
        ({"gear": gear("scrolls", "scrolls", "scrolls")}, "not-enough-barter"),
        ({"gear": gear("musket")}, "unknown-item"),
        ({"gear": [{"item": "small-weapon", "tags": ["far"]}]}, "unknown-tag"),
        ({"gear": [{"item": "small-weapon", "tags": ["breath", "touch"]}]}, "one-tag-only"),
        ({"setup": LONGSWORD}, "unknown-setup"),
        ({"max_health": 9}, "health-is-fixed"),
    ],
)
def test_a_character_against_the_rules_is_refused_and_nothing_is_recorded(gm, body, code):
    head = gm.head

    with refused(code):
        gm.create(**body)

    assert gm.head == head


def test_name_outfit_and_relations_change_one_at_a_time(gm):
    hero = gm.create(outfit="A raincoat")

    hero.describe_character(relations=["Aunt Maud"])
    hero.describe_character(name="Pippin")

    assert now(hero, "name", "outfit", "relations") == ("Pippin", "A raincoat", ["Aunt Maud"])
