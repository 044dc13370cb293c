import pytest

from tests.support.api import Refused, refused


def in_the_way(member, receipt, code="has-dependents"):
    with pytest.raises(Refused) as caught:
        member.undo(receipt)
    assert (caught.value.response.status_code, caught.value.problem["code"]) == (409, code)
    return [each["command_id"] for each in caught.value.problem["dependents"]]


def ids(*receipts):
    return [receipt["command_id"] for receipt in receipts]


def test_undoing_a_miss_takes_its_xp_back_and_leaves_unrelated_play(gm, pip):
    bram = gm.create("Bram")
    pip.post("xp", amount=8)
    miss = pip.post("moves/take-cover", dice=[1, 1])
    bram.move("hard-words", 1, 1, target=pip)
    assert pip.sheet["xp"] == 9

    receipt = gm.undo(miss, reason="Not Pip's turn")

    assert (pip.sheet["xp"], bram.sheet["xp"]) == (8, 1)
    assert receipt["events"][0]["data"]["undoes"] == miss["command_id"]
    assert [play["move"] for play in gm.items("plays")] == ["hard-words"]


def test_an_undo_restores_what_was_there_and_not_the_inverse(gm, pip):
    pip.post("harm", amount=4)
    before = pip.request("GET").content

    gm.undo(pip.post("harm", amount=100))
    assert pip.request("GET").content == before
    gm.undo(pip.post("healing", amount=100))
    assert pip.request("GET").content == before


def test_later_commands_on_the_same_sheet_are_named_or_cascaded(gm, pip):
    bram, sorrel = gm.create("Bram"), gm.create("Sorrel")
    bought = pip.post("gear", item="shield")
    given = pip.post(f"gear/{bought['result']['gear'][-1]['id']}/give", to=bram)
    sorrel.post("xp", amount=1)
    hurt = bram.post("harm", amount=3)

    assert in_the_way(gm, bought) == ids(given, hurt)
    gm.undo(bought, cascade=True)

    assert (bram.sheet["armour"], bram.sheet["health"]["current"], sorrel.sheet["xp"]) == (0, 6, 1)
    assert len(pip.sheet["gear"]) == 2


def test_what_relied_on_a_command_blocks_its_undo(gm, pip):
    created = gm.post(
        "characters", name="Bram", class_="tamer", stats=pip.sheet["stats"], moves=["diplomacy"]
    )
    bond = pip.post("bonds", with_=created["result"]["id"], text="Old friends")
    session = gm.post("sessions")
    note = gm.post("notes", text="Rain")

    assert in_the_way(gm, created) == ids(bond)
    assert in_the_way(gm, session) == ids(note)


def test_a_roll_can_be_undone_after_a_session_end_that_only_named_its_character(gm, pip):
    gm.post("sessions")
    miss = pip.post("moves/take-cover", dice=[1, 1])
    gm.post("sessions/1/end")

    gm.undo(miss)

    assert "RolledMove" not in gm.request("GET", "sessions/1/log").text


def test_an_undo_can_be_undone_and_then_the_command_undone_again(gm, pip):
    marked = pip.post("xp", amount=3)
    undone = gm.undo(marked)
    with refused("already-undone"):
        gm.undo(marked)

    gm.undo(undone)
    assert pip.sheet["xp"] == 3
    with refused("already-undone"):
        gm.undo(undone)

    assert gm.undo(marked)["sheets"][0]["xp"] == 0


def test_commands_are_undone_newest_first_and_redone_oldest_first(gm, pip):
    first, second = pip.post("xp", amount=1), pip.post("xp", amount=2)
    second_undone, first_undone = gm.undo(second), gm.undo(first)

    assert in_the_way(gm, second_undone) == ids(first_undone)
    gm.undo(first_undone)
    gm.undo(second_undone)

    assert pip.sheet["xp"] == 3


def test_a_redo_needs_what_it_relied_on(gm, pip):
    session = gm.post("sessions")
    undone = gm.undo(pip.post("xp", amount=1))
    gm.undo(session)

    assert in_the_way(gm, undone, "relies-on-undone") == ids(session)


def test_a_rewind_can_be_undone_and_the_founding_cannot(gm, pip):
    gm.undo(gm.post("rewinds", to=2))

    assert pip.sheet["name"] == "Pip"
    with refused("cannot-undo-founding"):
        gm.undo(gm.items("events")[0])


def test_a_player_undoes_their_own_bookkeeping_but_never_dice_or_harm(gm):
    player = gm.invite()
    pip = player.create()

    player.undo(player.undo(pip.post("xp", amount=1)))

    assert pip.sheet["xp"] == 1
    for receipt in (
        pip.post("moves/take-cover"),
        pip.post("harm", amount=1),
        player.post("dice", roll="d6"),
    ):
        with refused("forbidden", saying="rolled dice or took harm"):
            player.undo(receipt)
    with refused("forbidden", saying="their own"):
        player.undo(gm.acting_for(pip).post("xp", amount=1))
    with refused("forbidden", saying="cascade"):
        player.undo(pip.post("barter", amount=1), cascade=True)


def test_a_secret_command_is_neither_named_to_a_player_nor_by_its_undo(gm):
    player = gm.invite()
    pip = player.create()
    marked = pip.post("xp", amount=1)
    secret = gm.acting_for(pip).post("moves/take-cover", visibility="gm")

    assert in_the_way(player, marked) == []
    with refused("not-found"):
        player.undo(secret)
    gm.undo(secret)
    assert secret["command_id"] not in player.request("GET", "events").text
