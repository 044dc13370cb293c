"""Mending a play's note, and the words of an answer or of spent hold."""

from tests.support.campaign import refused


def test_a_note_is_mended_a_session_later_and_that_can_be_undone(gm, pip):
    gm.start_session()
    play = pip.move("take-cover", 1, 2, note="Pip hid in the wel.")
    gm.end_session(1)
    gm.start_session()
    sheet = pip.sheet

    mended = gm.edit_play(play, note="Pip hid in the well.")

    assert (mended["note"], pip.sheet) == ("Pip hid in the well.", sheet)
    assert (
        gm.events[-1]["text"] == "The note on Pip's Take Cover now reads: Pip hid in the well. "
        'It read "Pip hid in the wel."'
    )
    assert "in the well" in gm.markdown_recap(1)
    assert "in the wel" not in gm.markdown_recap(2)
    assert gm.edit_play(play, note="Pip hid in the well.").types == gm.edit_play(play).types == []
    gm.undo(mended)
    assert gm.play(play)["note"] == "Pip hid in the wel."


def test_mending_a_note_neither_settles_a_roll_nor_unsettles_it(gm, pip):
    play = pip.move("take-cover", 1, 2)
    gm.edit_play(play, note="A near thing")
    assert gm.amend_move(play, reason="Cover", modifier=1)["note"] == "A near thing"

    pip.change_barter(amount=1)
    gm.edit_play(play, note=None)

    with refused("play-settled"):
        gm.amend_move(play, reason="More cover", modifier=6)


def test_only_its_player_or_a_gm_mends_a_note_and_a_secret_one_stays_secret(gm):
    player, other = gm.invite(), gm.invite()
    pip = player.create()
    public, secret = (pip.move("take-cover", 6, 6, visibility=each) for each in ("table", "gm"))

    player.edit_play(secret, note="In the vault")

    assert "vault" not in str(other.events)
    for play, code in ((public, "forbidden"), (secret, "not-found")):
        with refused(code):
            other.edit_play(play, note="Mine")


def test_a_clue_is_in_the_sentence_of_the_hold_or_the_answer_that_bought_it(gm, pip):
    pip.move("empathy", 6, 6)
    spent = pip.spend_hold("empathy", option="truth", text="The mayor lies")
    chose = gm.choose(pip.move("charm-creature", 4, 5), "ride", "errand", text="To the mill")

    assert "(The mayor lies)" in spent.receipt["events"][0]["text"]
    assert "(To the mill)" in chose.receipt["events"][0]["text"]
