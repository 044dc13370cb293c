"""Changing another's roll by helping or hindering, alone and in chains."""

import pytest

from tests.support.campaign import found, refused
from tests.support.rules import (
    amend,
    bond,
    carried,
    hit,
    now,
    offers,
    pick,
    result_of,
)


@pytest.fixture
def bram(gm, pip):
    """Has one bond with Pip, and a player of his own."""
    hero = gm.invite().create("Bram")
    bond(hero, pip)
    return hero


def lend(helper, option, play):
    return helper.seat.choose(hit(helper, "help-or-hinder", play=play), option)


def test_help_or_hinder_needs_ones_own_bond_and_rolls_it(gm, pip, bram):
    plays = [bram.move("help-or-hinder", *f, target=pip) for f in ((2, 3), (3, 3), (4, 5))]

    assert [result_of(play) for play in plays] == [(6, "miss"), (7, "weak"), (10, "strong")]
    assert [offers(play) for play in plays] == [[], *[pick(1, "help hinder")] * 2]
    assert (now(bram, "xp"), now(pip, "modifiers")) == (1, [])
    with refused("no-bond"):
        pip.move("help-or-hinder", target=bram)
    with refused("target-required"):
        bram.move("help-or-hinder")
    with refused("same-character"):
        bram.move("help-or-hinder", target=bram)


@pytest.mark.parametrize(("option", "value"), [("help", 1), ("hinder", -2)])
def test_without_a_play_it_is_the_targets_forward(pip, bram, option, value):
    bram.seat.choose(hit(bram, "help-or-hinder", target=pip), option)

    assert now(pip, "modifiers") == [carried("forward", value)]


@pytest.mark.parametrize(
    ("option", "faces", "result", "xp"),
    [("help", (3, 3), (7, "weak"), 0), ("hinder", (4, 4), (6, "miss"), 1)],
)
def test_with_a_play_it_changes_that_roll_and_its_xp(gm, pip, bram, option, faces, result, xp):
    play = pip.move("take-cover", *faces)

    lend(bram, option, play)

    assert (result_of(gm.play(play)), now(pip, "xp", "modifiers")) == (result, (xp, []))


def test_two_helpers_and_the_gm_all_add_to_one_roll(gm, pip, bram):
    cal = gm.create("Cal")
    bond(cal, pip)
    play = pip.move("protect-target", 2, 3)
    waiting = hit(cal, "help-or-hinder", play=play)

    lend(bram, "help", play)
    amend(gm, play, modifier=2)
    gm.choose(waiting, "help")

    assert result_of(gm.play(play)) == (10, "strong")
    assert now(pip, "xp", "holds") == (0, {"protect-target": 3})


def test_help_can_undo_a_fatal_hold_on(gm, pip, bram):
    pip.suffer_harm(amount=6)
    play = pip.move("hold-on", 3, 3)

    lend(bram, "help", play)

    assert now(pip, "status", "deaths") == ("dying", 0)


def test_help_is_refused_once_the_roll_is_settled_even_if_it_was_rolled_in_time(gm, pip, bram):
    play = pip.move("charm-creature", 3, 3)
    waiting = hit(bram, "help-or-hinder", play=play)

    gm.choose(play, "ride")

    with refused("play-settled"):
        gm.choose(waiting, "help")
    with refused("play-settled"):
        bram.move("help-or-hinder", play=play)


def test_the_play_must_be_the_targets_and_the_move_one_that_changes_rolls(gm, pip, bram):
    play = pip.move("take-cover")

    with refused("wrong-target"):
        bram.move("help-or-hinder", target=gm.create("Cal"), play=play)
    with refused("unexpected-field"):
        bram.move("take-cover", play=play)


def test_helping_a_helper_reaches_the_first_roll():
    gm = found("sword")
    ash, bea, cal = (gm.create(name) for name in ("Ash", "Bea", "Cal"))
    first = ash.move("recite-information", 3, 3)
    second = bea.move("help-someone", 3, 3, stat="int", play=first)

    cal.move("help-someone", 5, 6, stat="int", play=second)

    assert [result_of(gm.play(play)) for play in (first, second)] == [
        (7, "weak"),
        (7, "weak"),
    ]
    assert now(ash, "xp") == 0
    with refused("play-settled", saying="changed another roll"):
        amend(gm, second, modifier=-1)


def test_a_forward_given_by_help_is_taken_back_from_its_target():
    gm = found("sword")
    ash, bea = gm.create("Ash"), gm.create("Bea")
    play = bea.move("help-someone", 3, 4, stat="int", target=ash)
    assert len(now(ash, "modifiers")) == 1

    amend(gm, play, modifier=-1)

    assert now(ash, "modifiers") == []
