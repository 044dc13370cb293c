"""An undo brings back nothing to answer from a session that has ended."""

import pytest

from tests.support.campaign import refused
from tests.support.rules import bond, hit


@pytest.fixture
def answered(gm, pip):
    gm.start_session()
    play = hit(pip, "charm-creature")
    return play, gm.choose(play, "ride", "errand")


def test_an_answer_undone_in_its_session_is_pending_again(gm, answered):
    gm.undo(answered[1])

    assert [each["play_id"] for each in gm.pending] == [answered[0]["id"]]


@pytest.mark.parametrize("in_the_next", [False, True])
def test_an_answer_undone_after_its_session_has_lapsed(gm, answered, in_the_next):
    play, answer = answered
    gm.end_session(1)
    if in_the_next:
        gm.start_session()

    assert gm.undo(answer).types == ["Rewound", "LapsedChoice"]

    assert (gm.pending, gm.play(play)["pending"], gm.play(play)["chosen"]) == ([], [], [])
    with refused("nothing-pending"):
        gm.choose(play, "ride")


def test_a_late_undo_can_be_undone_and_is_in_no_other_undos_way(gm, answered):
    play, answer = answered
    gm.end_session(1)

    gm.undo(gm.undo(answer))
    assert gm.play(play)["chosen"] == answer["chosen"]

    gm.undo(answer)
    assert gm.undo(play).types == ["Rewound"]


def test_a_play_redone_after_its_session_has_lapsed(gm, pip):
    gm.start_session()
    undo = gm.undo(hit(pip, "charm-creature"))
    gm.end_session(1)

    gm.undo(undo)

    assert gm.pending == []


def test_so_has_a_proposal(gm, pip):
    gm.start_session()
    ours = bond(pip, gm.create("Bram"))
    pip.propose_resolution(ours)
    answer = pip.answer_resolution(ours, agree=True)
    gm.end_session(1)

    assert gm.undo(answer).types == ["Rewound", "DroppedResolution"]
    assert gm.pending == []


def test_a_choice_from_between_sessions_waits_for_the_next_one_to_end(gm, pip):
    gm.end_session(gm.start_session())
    play = hit(pip, "charm-creature")
    answer = gm.choose(play, "ride", "errand")
    gm.start_session()

    gm.undo(answer)

    assert len(gm.pending) == 1


def test_a_rewind_to_before_the_answer_reopens_the_session_and_the_choice(gm, answered):
    gm.end_session(1)

    gm.rewind(to=answered[0].receipt["seq"])

    assert len(gm.pending) == 1
