"""Paying XP to change one's own roll."""

import pytest

from tests.support.campaign import found, refused
from tests.support.rules import amend, now, npc, npc_health, result_of


@pytest.fixture
def gm():
    return found("stonetop")


@pytest.fixture
def wren(gm):
    """A player's Heavy with str +2, int 0 and 10 XP."""
    hero = gm.invite().create("Wren")
    hero.mark_xp(amount=10)
    return hero


def test_burning_brightly_pays_two_xp_for_one_more_once_a_roll(wren):
    play = wren.move("know-things", 4, 5)

    wren.move("burn-brightly", play=play)

    assert (result_of(wren.seat.play(play)), now(wren, "xp")) == ((10, "strong"), 8)
    with refused("once-per-roll"):
        wren.move("burn-brightly", play=play)


def test_the_xp_of_the_very_miss_does_not_count_towards_burning_brightly(gm, wren):
    gm.acting_for(wren).correct(xp=7)
    first = wren.move("know-things", 3, 3)
    with refused("not-enough-xp"):
        wren.move("burn-brightly", play=first)

    wren.move("burn-brightly", play=wren.move("know-things", 3, 3)["id"])

    assert now(wren, "xp") == 6


def test_xp_that_was_burnt_stays_spent_through_later_amendments(gm, wren):
    play = wren.move("know-things", 2, 3)

    wren.move("burn-brightly", play=play)
    assert now(wren, "xp") == 9

    assert result_of(amend(gm, play, modifier=1)) == (7, "weak")
    assert now(wren, "xp") == 8
    with refused("once-per-roll"):
        wren.move("burn-brightly", play=play)


def test_burning_brightly_on_a_clash_deals_its_damage_once_even_to_a_secret_foe(gm, wren):
    ogre = npc(gm, visibility="gm")
    play = gm.acting_for(wren).move("clash", 3, 4, target=ogre, damage_dice=[5])

    wren.move("burn-brightly", play=play)
    wren.seat.choose(play, "strike-hard", damage_dice=[2])

    assert npc_health(gm, ogre) == 13


def test_the_dying_may_burn_brightly_at_deaths_door(wren):
    wren.suffer_harm(amount=20)

    wren.move("burn-brightly", play=wren.move("deaths-door", 4, 5)["id"])

    assert now(wren, "status", "health", "xp") == ("active", 1, 8)


def test_burning_brightly_is_for_ones_own_roll(gm, wren):
    with refused("play-required"):
        wren.move("burn-brightly")
    with refused("not-own-play"):
        wren.move("burn-brightly", play=gm.create().move("know-things")["id"])
