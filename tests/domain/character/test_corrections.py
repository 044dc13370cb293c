"""The GM's corrections, which are kept as differences."""

import pytest

from tests.support.campaign import refused
from tests.support.rules import now


def test_corrections_outlast_a_respawn_while_the_advancement_beneath_them_goes(pip):
    pip.advance("stat", stat="might")
    pip.correct(stats={"might": 3}, max_health=8, add_moves=["shout"], remove_moves=["soother"])
    pip.die()

    pip.respawn()

    assert now(pip, "stats")["might"] == 2
    assert now(pip, "health", "moves") == (8, ["pack-mentality", "shout"])


def test_a_move_from_the_gm_outlasts_a_new_class(pip):
    pip.correct(add_moves=["shout"])

    sheet = pip.advance("new-class", class_="mage", moves=["blood-magic"])

    assert sheet["moves"] == ["cantrips", "blood-magic", "shout"]


def test_a_corrected_class_outlasts_a_respawn(pip):
    pip.correct(class_="bard", status="dead")

    assert pip.respawn()["class"] == "bard"


def test_removing_a_move_frees_no_slot(pip):
    pip.advance("other-move", move="shout")
    pip.advance("other-move", move="larceny")

    assert "shout" not in pip.correct(remove_moves=["shout"])["moves"]
    with refused("no-free-slot"):
        pip.advance("other-move", move="carouse")


def test_a_character_from_paper_is_written_in_and_respawns_like_any_other(pip):
    slots = [
        {"advancement": "stat", "level": 2, "stat": "heart"},
        {"advancement": "other-move", "level": 3, "move": "shout"},
    ]
    sheet = pip.correct(level=3, saved_level=2, advancements=slots, last_town="Puddlewick")
    assert (sheet["stats"]["heart"], sheet["moves"][-1], sheet["xp_to_level"]) == (2, "shout", 10)
    pip.die()

    sheet = pip.respawn()

    assert (sheet["level"], sheet["stats"]["heart"], sheet["place"]) == (2, 2, "Puddlewick")
    assert "shout" not in sheet["moves"]


def test_status_follows_corrected_health(pip):
    assert [pip.correct(health=health)["status"] for health in (0, 2)] == ["dying", "active"]


@pytest.mark.parametrize(
    ("changes", "code"),
    [
        ({"health": 7}, "above-max-health"),
        ({"saved_level": 2}, "saved-above-level"),
        ({"stats": {"luck": 1}}, "unknown-stat"),
        ({"add_moves": ["take-cover"]}, "not-a-class-move"),
        ({"advancements": [{"advancement": "ally", "level": 2}] * 2}, "no-free-slot"),
    ],
)
def test_a_correction_that_makes_no_sheet_is_refused(pip, changes, code):
    with refused(code):
        pip.correct(**changes)
