"""The GM's corrections, which are kept as differences."""

import pytest

from tests.domain.games.dungeon_world.adventurers import adventurer, table
from tests.support.campaign import refused
from tests.support.rules import LONGSWORD, now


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
        (
            {"level": 2, "advancements": [{"advancement": "ally", "level": 3}]},
            "advancement-above-level",
        ),
    ],
)
def test_a_correction_that_makes_no_sheet_is_refused(pip, changes, code):
    with refused(code):
        pip.correct(**changes)


def health_of(sheet):
    return sheet["health"]["current"], sheet["health"]["max"], sheet["status"]


def test_a_new_maximum_only_caps_current_health(pip):
    pip.correct(max_health=20, health=5)

    assert [health_of(pip.correct(max_health=most)) for most in (10, 20, 3, 20)] == [
        (5, 10, "active"),
        (5, 20, "active"),
        (3, 3, "active"),
        (3, 20, "active"),
    ]


def test_a_higher_maximum_revives_nobody(pip):
    pip.suffer_harm(amount=6)

    assert health_of(pip.correct(max_health=9)) == (0, 9, "dying")


def test_nor_does_a_cap(pip):
    pip.correct(status="dying")

    assert health_of(pip.correct(max_health=2)) == (2, 2, "dying")


def test_a_maximum_that_follows_from_the_class_only_caps_health_too():
    fighter = adventurer(table(), "fighter")
    fighter.correct(health=5)

    assert health_of(fighter.correct(class_="wizard")) == (5, 17, "active")


def test_a_maximum_is_what_was_asked_even_from_below_the_floor():
    fighter = adventurer(table(), "fighter")
    fighter.correct(max_health=1)
    fighter.correct(class_="wizard")

    assert health_of(fighter.correct(max_health=10)) == (1, 10, "active")


def test_an_npcs_new_maximum_only_caps_its_health(gm):
    ogre = gm.add_npc(name="Ogre", health=20)
    edits = [
        {"max_health": 10},
        {"max_health": 20},
        {"health": 0},
        {"max_health": 8},
        {"health": 9},
    ]

    edited = [gm.edit_npc(ogre, **edit) for edit in edits]

    assert [(each["health"], each["max_health"]) for each in edited] == [
        (10, 10), (10, 20), (0, 20), (0, 8), (9, 9),
    ]  # fmt: skip


def test_a_lower_level_drops_the_advancements_above_it_and_the_saved_level_follows(pip):
    fresh = pip.sheet
    pip.advance("stat", stat="might")
    pip.advance("other-move", move="customized", setup=LONGSWORD)
    pip.save_legacy()

    second = pip.correct(level=2)

    assert [each["stat"] for each in second["advancements"]] == ["might"]
    assert (second["saved_level"], second["gear"]) == (2, fresh["gear"])
    assert pip.correct(level=1) == fresh


def test_a_dropped_moves_weapon_goes_from_whoever_has_it(gm, pip):
    bram = gm.create("Bram")
    weapon = pip.advance("other-move", move="customized", setup=LONGSWORD)["gear"][-1]
    pip.give_gear(weapon["id"], to=bram)

    pip.correct(advancements=[])

    assert weapon["id"] not in [each["id"] for each in bram.sheet["gear"]]


def test_going_back_to_an_earlier_class_builds_no_second_weapon(gm):
    bram = gm.create("Bram", class_="warrior", moves=["merciless"], setup=LONGSWORD)
    fresh = bram.sheet
    bram.advance("new-class", class_="mage", moves=["blood-magic"])

    assert bram.correct(level=1) == fresh


def test_a_dropped_advancement_takes_what_its_picks_gave_and_a_relisted_one_keeps_it():
    fighter = adventurer(table(), "fighter")
    fresh = fighter.sheet
    for move, score in (("merciless", "strength"), ("iron-hide", "constitution")):
        grown = fighter.advance("advanced-move", move=move, picks={"ability": [score]})
    slots = [
        {name: each[name] for name in ("advancement", "level", "move")} | {"note": "Retold"}
        for each in grown["advancements"]
    ]

    assert fighter.correct(advancements=slots)["attributes"] == grown["attributes"]
    assert fighter.correct(level=1) == fresh


def test_dropping_a_retirement_brings_the_character_back(pip):
    assert pip.advance("retire")["status"] == "retired"

    assert pip.correct(level=1)["status"] == "active"


def test_the_level_rises_to_the_highest_advancement_listed(pip):
    assert pip.correct(advancements=[{"advancement": "ally", "level": 3}])["level"] == 3
