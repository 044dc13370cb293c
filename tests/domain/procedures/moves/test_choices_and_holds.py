"""Who answers a choice, when it lapses, and how hold is kept and spent."""

import pytest

from tests.support.campaign import refused
from tests.support.rules import amend, hit, miss, now, scene


@pytest.mark.parametrize(
    ("options", "code"),
    [
        ([], "wrong-option-count"),
        (["ride"], "wrong-option-count"),
        (["ride", "fight", "secret"], "wrong-option-count"),
        (["ride", "Ride"], "repeated-option"),
        (["ride", "fly"], "unknown-option"),
    ],
)
def test_a_wrong_answer_leaves_the_choice_pending(gm, pip, options, code):
    play = hit(pip, "charm-creature")

    with refused(code):
        gm.choose(play, *options)

    assert gm.play(play) == play


def test_a_wrong_answer_is_refused_in_words_that_a_player_knows(gm, pip):
    play = pip.move("charm-creature", 4, 4)
    [replaced] = play["pending"]

    with refused("wrong-option-count", saying="Pick 2 of the options, not 1."):
        gm.choose(play, "ride")
    with refused("repeated-option", saying="only once: It lets you ride"):
        gm.choose(play, "ride", "ride")
    amend(gm, play, modifier=-1)
    with refused("not-found", saying="the roll may have changed"):
        gm.choose(play, "ride", "fight", choice=replaced["id"])


def test_a_pending_choice_blocks_nothing_and_is_answered_once(gm, pip):
    first, second = hit(pip, "charm-creature"), hit(pip, "charm-creature")
    scene(gm, "Elsewhere")

    answered = gm.choose(first, "ride", "fight")

    assert (answered["chosen"], answered["pending"]) == (["ride", "fight"], [])
    assert [each["play_id"] for each in gm.pending] == [second["id"]]
    with refused("nothing-pending"):
        gm.choose(first, "ride", "fight")


@pytest.mark.parametrize(
    ("move", "option", "chooser"),
    [
        ("charm-creature", "ride", "player"),
        ("go-shopping", "pricey", "gm"),
        ("hard-words", "talk", "target"),
    ],
)
def test_a_choice_is_answered_by_its_chooser_or_a_gm_and_nobody_else(gm, move, option, chooser):
    seats = {"gm": gm, "player": gm.invite(), "target": gm.invite(), "viewer": gm.invite("viewer")}
    pip, bram = seats["player"].create(), seats["target"].create("Bram")
    one, other = (pip.move(move, 3, 4, target=bram) for _ in range(2))

    for name in seats.keys() - {chooser, "gm"}:
        with refused("forbidden"):
            seats[name].choose(one, option)

    assert (
        seats[chooser].choose(one, option)["chosen"]
        == gm.choose(other, option)["chosen"]
        == [option]
    )


def test_choices_lapse_when_the_session_ends(gm, pip):
    gm.start_session()
    play = hit(pip, "charm-creature")

    gm.end_session(1)

    assert (gm.play(play)["pending"], gm.pending) == ([], [])
    with refused("nothing-pending"):
        gm.choose(play, "ride", "fight")


def test_a_respawn_lapses_only_that_characters_choices(gm, pip):
    hit(pip, "charm-creature")
    other = hit(gm.create("Bram"), "charm-creature")
    pip.die()

    pip.respawn()

    assert [each["play_id"] for each in gm.pending] == [other["id"]]


def test_hold_is_kept_per_move_and_spent_one_for_one_with_repeats(pip):
    hit(pip, "empathy")
    hit(pip, "protect-target")
    with refused("unknown-option"):
        pip.spend_hold("empathy", option="halve")

    for _ in range(3):
        pip.spend_hold("empathy", option="truth")

    assert now(pip, "holds") == {"protect-target": 3}
    with refused("no-hold"):
        pip.spend_hold("empathy", option="truth")


def test_rolling_the_move_again_replaces_its_hold(pip):
    hit(pip, "empathy")

    pip.move("empathy", 4, 4)
    assert now(pip, "holds") == {"empathy": 1}
    miss(pip, "empathy")
    assert now(pip, "holds") == {}


def test_hold_can_be_let_go(pip):
    hit(pip, "empathy")

    assert pip.let_go("empathy")["holds"] == []


def test_hold_lapses_with_its_holders_scene_and_no_other(gm, pip):
    bram = gm.create("Bram")
    scene(gm, "The mill")
    hit(pip, "empathy")
    hit(bram, "empathy")

    scene(gm, "The loft", bram)

    assert (now(pip, "holds"), now(bram, "holds")) == ({"empathy": 3}, {})
