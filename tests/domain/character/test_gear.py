"""Buying, using, giving and losing gear."""

from uuid import UUID

import pytest

from domain.character.gear import GainedGear
from domain.character.state import Gear
from tests.support.campaign import found, refused
from tests.support.rules import now, uses, watching


def test_a_price_is_paid_from_barter_or_nothing_is_gained(pip):
    pip.gain("shield", price=3)

    with watching(pip) as changed, refused("not-enough-barter"):
        pip.gain("hard-armour", price=3)

    assert (changed, now(pip, "barter", "armour")) == ({}, (2, 1))


def test_barter_never_falls_below_nothing(pip):
    with refused("not-enough-barter"):
        pip.change_barter(amount=-6)

    assert pip.change_barter(amount=-5)["barter"] == 0


def test_uses_run_out(pip):
    meal = pip.gain("fine-meal")

    pip.use_gear(meal)

    assert uses(pip, "fine-meal") == [0]
    for gear in (meal, pip.gain("scrap")):
        with refused("no-uses-left"):
            pip.use_gear(gear)


def test_given_gear_keeps_its_uses_and_is_worn_by_its_new_owner(gm, pip):
    bram, vest = gm.create("Bram"), pip.gain(name="Vest", armour=1, uses=2)
    pip.use_gear(vest)
    pip.edit_gear(vest, worn=False)

    pip.give_gear(vest, to=bram)

    assert (uses(pip, None), uses(bram, None), now(bram, "armour")) == ([], [1], 1)


def test_gear_is_not_given_to_oneself_or_to_the_dead(gm, pip):
    bram, scrap = gm.create("Bram"), pip.gain("scrap")
    bram.die()

    for to, code in ((pip, "same-character"), (bram, "character-dead")):
        with refused(code):
            pip.give_gear(scrap, to=to)


def test_lost_gear_protects_nobody(pip):
    assert pip.drop_gear(pip.gain("shield"))["armour"] == 0


def test_custom_gear_needs_a_name_and_damage_in_the_games_own_stats(pip):
    with refused("item-or-name"):
        pip.gain(harm=1)
    with refused("unknown-stat"):
        pip.gain(name="Axe", damage="d6+str")


def stock(hero):
    """Of the last gear on the sheet: how many, and the uses left in the one that is open."""
    last = hero.sheet["gear"][-1]
    return last["quantity"], last["uses"]


def used(hero, gear, times):
    for _ in range(times):
        hero.use_gear(gear)
        yield stock(hero)


def test_when_one_of_a_quantity_is_used_up_the_next_is_opened(pip):
    salve = pip.gain(name="Salve", uses=2, quantity=2)

    assert list(used(pip, salve, 4)) == [(2, 1), (1, 2), (1, 1), (1, 0)]
    with refused("no-uses-left"):
        pip.use_gear(salve)


def test_each_of_a_quantity_without_uses_is_used_once(pip):
    torches = pip.gain(name="Torch", quantity=3)

    assert list(used(pip, torches, 3)) == [(2, 1), (1, 1), (1, 0)]
    assert [event["text"] for event in pip.seat.events[-4:-2]] == [
        "Pip gained Torch \u00d73.",
        "Pip used Torch, leaving 2 uses.",
    ]


@pytest.mark.parametrize(
    ("spent", "change", "left"),
    [
        (1, {"quantity": 3}, 2 + 3 + 3),
        (3, {"quantity": 2}, 3 + 3),
        (0, {"quantity": 3, "uses": 0}, 3 + 3),
        (0, {"quantity": 2, "uses_each": 5}, 3 + 5),
    ],
)
def test_new_stock_is_unopened(pip, spent, change, left):
    salve = pip.gain(name="Salve", uses=3)
    list(used(pip, salve, spent))

    [changed] = pip.edit_gear(salve, **change).events

    assert changed.gear.uses_left == left
    assert changed.gear.uses > 0


def test_more_of_an_item_from_before_quantities_have_the_uses_in_the_rules(pip):
    old = Gear(id=UUID(int=99), item="first-aid", name="First Aid", uses=1)
    pip.given(GainedGear(gear=old, from_=None))

    [changed] = pip.edit_gear(str(old.id), quantity=2).events

    listed = next(each for each in pip.seat.rules["items"] if each["id"] == "first-aid")
    assert changed.gear.uses_left == 1 + listed["uses"] > 2


def test_part_of_a_quantity_is_given_unopened(gm, pip):
    bram, salve = gm.create("Bram"), pip.gain(name="Salve", uses=2, quantity=4, description="Green")
    pip.use_gear(salve)

    given = pip.give_gear(salve, to=bram, quantity=2)

    assert (stock(pip), stock(bram)) == ((2, 1), (2, 2))
    assert pip.sheet["gear"][-1]["id"] == salve != bram.sheet["gear"][-1]["id"]
    assert bram.sheet["gear"][-1]["description"] == "Green"
    assert given.receipt["events"][0]["text"] == "Pip gave Salve \u00d72 to Bram."
    with refused("not-enough-gear", saying="only 2"):
        pip.give_gear(salve, to=bram, quantity=3)
    pip.give_gear(salve, to=bram, quantity=2)
    assert (stock(bram), bram.sheet["gear"][-1]["id"]) == ((2, 1), salve)


def test_starting_gear_is_paid_for_by_the_piece(gm):
    one, two = (gm.create(gear=[{"item": "fine-meal", "quantity": n}]).sheet for n in (1, 2))
    price = gm.create().sheet["barter"] - one["barter"]

    assert (one["barter"] - two["barter"], two["gear"][-1]["quantity"]) == (price, 2)
    assert price > 0
    with refused("not-enough-barter"):
        gm.create(gear=[{"item": "fine-meal", "quantity": 99}])


PACKS = """
id: packs
name: Packs
extends: blorbs
items: [{id: flask, name: Flask, weight: 2, uses: 3}]
attributes:
  - {id: load, name: Load, derived: sum(gear.weight)}
  - {id: sips, name: Sips, derived: sum(gear.uses)}
moves: [{id: throw, name: Throw, outcome: {effects: [{do: change, path: gear, remove: [flask]}]}}]
"""


def test_rules_weigh_and_count_a_whole_quantity_and_remove_one_of_it():
    pip = found(PACKS).create()
    others = pip.sheet["attributes"]["sips"]
    pip.use_gear(pip.gain("flask", quantity=3))
    assert pip.sheet["attributes"] == {"load": 6, "sips": others + 8}

    pip.move("throw")

    assert pip.sheet["attributes"] == {"load": 4, "sips": others + 5}
