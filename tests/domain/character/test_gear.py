"""Buying, using, giving and losing gear."""

from tests.support.campaign import refused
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
