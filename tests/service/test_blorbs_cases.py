"""Worked cases of the Blorbs rules, end to end on both stores."""

from tests.support.api import refused


def test_a_forward_is_spent_and_an_ongoing_stays(pip):
    pip.post("modifiers", label="Once", lasts="forward", value=1)
    pip.post("modifiers", label="Always", lasts="ongoing", value=1)

    totals = [pip.move("take-cover", 3, 3)["roll"]["total"] for _ in range(2)]

    assert totals == [8, 7]


def test_a_forward_to_one_move_waits_for_that_move(pip):
    pip.post("modifiers", label="Soother", lasts="forward", value=1, move="charm-creature")

    assert pip.move("take-cover", 3, 3)["roll"]["total"] == 6
    assert len(pip.sheet["modifiers"]) == 1
    assert pip.move("charm-creature", 3, 3)["roll"]["total"] == 9
    assert pip.sheet["modifiers"] == []


def test_a_negative_total_is_a_miss_and_marks_xp(pip):
    roll = pip.move("take-cover", 1, 1, modifier=-3)["roll"]

    assert (roll["total"], roll["band"], pip.sheet["xp"]) == (-1, "miss", 1)


def test_a_missed_hold_on_is_death(pip):
    pip.post("harm", amount=6)

    play = pip.move("hold-on", 2, 3)

    assert (play["roll"]["total"], play["text"]) == (5, "You die.")
    assert (pip.sheet["status"], pip.sheet["deaths"]) == ("dead", 1)


def test_rewinding_a_miss_takes_its_xp_back(gm, pip):
    before = pip.post("xp", amount=8)["seq"]
    pip.move("take-cover", 1, 1)
    assert pip.sheet["xp"] == 9

    gm.post("rewinds", to=before)

    assert pip.sheet["xp"] == 8


def test_a_respawn_takes_what_was_not_saved_and_keeps_the_rest(gm, pip):
    gm.post("scenes", place="Puddlewick", town=True)
    pip.level_up("stat", stat="heart")
    saved = pip.post("save-legacy")["result"]
    pip.level_up("stat", stat="might")
    pip.level_up("other-move", move="larceny")
    shield = pip.gain("shield", price=3)
    pip.post("xp", amount=5)
    gm.post("scenes", place="The Millpond")
    pip.post("death")

    sheet = pip.post("respawn")["result"]

    assert (sheet["level"], sheet["xp"], sheet["status"]) == (2, 0, "active")
    for field in ("stats", "moves", "advancements"):
        assert sheet[field] == saved[field]
    assert shield in [gear["id"] for gear in sheet["gear"]]
    assert (sheet["place"], sheet["barter"]) == ("Puddlewick", 2)
    pip.level_up("other-move", move="larceny")
    assert pip.level_up("other-move", move="shout")["level"] == 4


def test_armour_lowers_harm_and_the_harm_move_rolls_what_got_through(pip):
    pip.gain("leather-armour")
    pip.gain("shield")

    sheet = pip.post("harm", amount=4)["result"]

    assert sheet["armour"] == 2
    assert sheet["health"]["tracks"] == [
        {"id": "light", "current": 1, "max": 3},
        {"id": "heavy", "current": 3, "max": 3},
    ]
    assert pip.move("harm-move", 1, 1)["roll"]["total"] == 4


def test_a_player_cannot_move_or_choose_for_another_players_character(gm):
    one, other = gm.invite(), gm.invite()
    pip = one.create()
    play = pip.move("charm-creature", 6, 6)
    head = gm.head

    with refused("forbidden"):
        other.acting_for(pip).move("take-cover")
    with refused("forbidden"):
        other.choose(play, "ride", "errand")

    assert gm.head == head
