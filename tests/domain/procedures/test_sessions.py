"""Sessions, who attends them, and the XP at their end."""

from tests.support.campaign import found, refused
from tests.support.rules import now, scene


def test_one_session_is_open_at_a_time_and_ends_once(gm):
    gm.start_session()
    with refused("session-open"):
        gm.start_session()

    gm.end_session(1)

    with refused("session-over"):
        gm.end_session(1)
    assert gm.start_session()["number"] == 2


def test_everyone_attends_but_the_retired_and_so_does_a_newcomer(gm, pip):
    gm.create("Bram").correct(status="retired")
    gm.start_session()

    cal = gm.create("Cal")

    assert gm.session(1)["characters"] == [pip.id, cal.id]


def test_those_who_attend_are_the_default_cast_of_a_scene(gm, pip):
    absent = gm.create("Bram")
    gm.start_session(characters=[pip.id])

    scene(gm, "The mill")

    assert (now(pip, "place"), now(absent, "place")) == ("The mill", None)


def test_those_who_attended_and_are_alive_mark_one_xp_for_each_yes(gm, pip):
    dying, dead, late, absent = (gm.create(name) for name in ("Bram", "Cal", "Dot", "Eli"))
    gm.start_session(characters=[pip.id, dying.id, dead.id])
    gm.edit_session(1, characters=[pip.id, dying.id, dead.id, late.id])
    newcomer = gm.create("Fen")
    dying.suffer_harm(amount=6)
    dead.die()

    gm.end_session(1, answers={"learned": True, "overcame": False, "looted": True})

    earned = [now(hero, "xp") for hero in (pip, dying, late, newcomer, dead, absent)]
    assert earned == [2, 2, 2, 2, 0, 0]


def test_a_personal_question_counts_once_and_only_for_someone_who_was_there():
    gm = found("stonetop")
    wren, absent = gm.create("Wren"), gm.create("Bea")
    gm.start_session(characters=[wren.id])
    for body, code in (
        ({"personal": {absent.id: ["instinct"]}}, "not-at-session"),
        ({"personal": {wren.id: ["learned"]}}, "unknown-question"),
        ({"answers": {"instinct": True}}, "unknown-question"),
    ):
        with refused(code):
            gm.end_session(1, **body)

    gm.end_session(1, personal={wren.id: ["instinct", "instinct"]})

    assert now(wren, "xp") == 1


def test_play_after_a_session_keeps_its_number_and_play_before_the_first_has_none(gm, pip):
    def stamp():
        event = pip.move("take-cover").receipt["events"][0]
        return event["session"], event["interlude"]

    assert stamp() == (None, False)
    gm.start_session()
    assert stamp() == (1, False)
    gm.end_session(1)
    assert stamp() == (1, True)


def test_who_attended_can_be_mended_after_the_end_and_no_xp_moves(gm, pip):
    bram, moss = gm.create("Bram"), gm.create("Moss")
    gm.start_session(characters=[pip, moss])
    gm.end_session(1, answers={"learned": True})
    bram.correct(status="retired")
    gm.start_session()

    edited = gm.edit_session(1, characters=[pip, bram])

    assert (edited.types, edited.warnings) == (["SessionChanged"], ["xp-unchanged"])
    assert edited.receipt["events"][0]["text"] == (
        "Session 1 now includes Bram. Session 1 no longer includes Moss."
    )
    assert [gm.session(n)["characters"] for n in (1, 2)] == [[pip.id, bram.id], [pip.id, moss.id]]
    assert gm.edit_session(1, characters=[bram, pip]).types == []
