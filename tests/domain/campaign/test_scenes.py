"""Who is where."""

import pytest

from tests.support.api import refused
from tests.support.rules import hit, now, scene


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ({}, (False, False)),
        ({"town": True}, (True, True)),
        ({"town": True, "downtime": False}, (True, False)),
        ({"downtime": True}, (False, True)),
    ],
)
def test_downtime_follows_town_unless_it_is_given(gm, body, expected):
    started = gm.post("scenes", place="Somewhere", **body)["result"]

    assert (started["town"], started["downtime"]) == expected


def test_a_split_party_has_several_scenes_and_a_newcomer_joins_the_latest(gm, pip):
    bram = gm.create("Bram")
    town = scene(gm, "Puddlewick", town=True)

    cave = scene(gm, "A cave", bram)
    cal = gm.create("Cal")

    assert [now(hero, "scene_id") for hero in (pip, bram, cal)] == [town, cave, cave]
    assert [each["id"] for each in gm.get()["scenes"]] == [town, cave]
    assert pip.level_up("ally")["level"] == 2
    with refused("no-downtime"):
        bram.level_up("ally")


def test_a_scene_ends_when_its_last_character_enters_another(gm, pip):
    first = scene(gm, "The mill")

    second = scene(gm, "The pond")

    assert [each["id"] for each in gm.get()["scenes"]] == [second]
    with refused("scene-over"):
        gm.patch(f"scenes/{first}", place="The old mill")


def test_a_town_becomes_the_last_town_of_the_living_who_are_there(gm, pip):
    dying, dead, away = (gm.create(name) for name in ("Bram", "Cal", "Dot"))
    scene(gm, "Puddlewick", town=True)
    dying.post("harm", amount=6)
    dead.post("death")

    scene(gm, "Mossby", pip, dying, dead, town=True)
    newcomer = gm.create("Eli")
    scene(gm, "The road")

    towns = [now(hero, "last_town") for hero in (pip, dying, newcomer, dead, away)]
    assert towns == ["Mossby"] * 3 + ["Puddlewick"] * 2


def test_a_campaign_without_scenes_passes_every_town_and_downtime_condition(pip):
    pip.level_up("ally")

    assert pip.post("save-legacy")["result"]["saved_level"] == 2


def test_changing_a_scene_does_not_end_it(gm, pip):
    scene_id = scene(gm, "Some huts")
    hit(pip, "empathy")

    gm.patch(f"scenes/{scene_id}", place="Mossby", town=True)

    assert now(pip, "place", "last_town", "holds") == ("Mossby", "Mossby", {"empathy": 3})
    assert pip.level_up("ally")["level"] == 2


def test_the_gm_moves_characters_into_and_out_of_a_running_scene(gm, pip):
    bram = gm.create("Bram")
    mill = scene(gm, "The mill", pip)

    gm.patch(f"scenes/{mill}", characters=[bram.id])

    assert (now(pip, "place"), now(bram, "place")) == (None, "The mill")


def test_only_a_gm_sets_scenes_and_the_retired_are_in_none(gm, pip):
    pip.correct(status="retired")

    with refused("forbidden"):
        scene(gm.invite(), "The mill")
    with refused("character-retired"):
        scene(gm, "The mill", pip)
    assert gm.post("scenes", place="The mill")["result"]["characters"] == []
