"""Who is where."""

import pytest

from tests.support.campaign import refused
from tests.support.homebrew import table, value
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
    started = gm.start_scene(place="Somewhere", **body)

    assert (started["town"], started["downtime"]) == expected


def test_a_split_party_has_several_scenes_and_a_newcomer_joins_the_latest(gm, pip):
    bram = gm.create("Bram")
    town = scene(gm, "Puddlewick", town=True)

    cave = scene(gm, "A cave", bram)
    cal = gm.create("Cal")

    assert [now(hero, "scene_id") for hero in (pip, bram, cal)] == [town, cave, cave]
    assert [each["id"] for each in gm.overview["scenes"]] == [town, cave]
    assert pip.advance("ally")["level"] == 2
    with refused("no-downtime"):
        bram.advance("ally")


def test_a_scene_ends_when_its_last_character_enters_another(gm, pip):
    first = scene(gm, "The mill")

    second = scene(gm, "The pond")

    assert [each["id"] for each in gm.overview["scenes"]] == [second]
    with refused("scene-over"):
        gm.edit_scene(first, place="The old mill")


def test_a_town_becomes_the_last_town_of_the_living_who_are_there(gm, pip):
    dying, dead, away = (gm.create(name) for name in ("Bram", "Cal", "Dot"))
    scene(gm, "Puddlewick", town=True)
    dying.suffer_harm(amount=6)
    dead.die()

    scene(gm, "Mossby", pip, dying, dead, town=True)
    newcomer = gm.create("Eli")
    scene(gm, "The road")

    towns = [now(hero, "last_town") for hero in (pip, dying, newcomer, dead, away)]
    assert towns == ["Mossby"] * 3 + ["Puddlewick"] * 2


def test_a_campaign_without_scenes_passes_every_town_and_downtime_condition(pip):
    pip.advance("ally")

    assert pip.save_legacy()["saved_level"] == 2


def test_changing_a_scene_does_not_end_it(gm, pip):
    scene_id = scene(gm, "Some huts")
    hit(pip, "empathy")

    gm.edit_scene(scene_id, place="Mossby", town=True)

    assert now(pip, "place", "last_town", "holds") == ("Mossby", "Mossby", {"empathy": 3})
    assert pip.advance("ally")["level"] == 2


def test_the_gm_moves_characters_into_and_out_of_a_running_scene(gm, pip):
    bram = gm.create("Bram")
    mill = scene(gm, "The mill", pip)

    gm.edit_scene(mill, characters=[bram.id])

    assert (now(pip, "place"), now(bram, "place")) == (None, "The mill")


def test_the_retired_are_in_no_scene(gm, pip):
    pip.correct(status="retired")

    with refused("character-retired"):
        scene(gm, "The mill", pip)
    assert gm.start_scene(place="The mill")["characters"] == []


def test_joining_a_scene_brings_the_others_and_those_present_keep_everything():
    gm, ada, bo = table("""
        attributes: [{id: breath, name: Breath, resets: scene}]
        moves:
          - id: guard
            name: Guard
            outcome: {effects: [{do: hold, amount: 2}, {do: change, path: breath, by: 1}]}
            options: [{id: block, text: Block.}]
    """)
    camp = gm.start_scene(place="Camp", characters=[ada])
    gm.start_scene(place="Woods", characters=[bo])
    ada.move("guard")
    bo.move("guard")
    before = ada.sheet

    joined = gm.join_scene(camp)

    assert (joined["present"], ada.sheet) == ([ada.id, bo.id], before)
    assert (bo.sheet["place"], bo.sheet["holds"], value(bo, "breath")) == ("Camp", [], 0)
    assert gm.join_scene(camp).types == []
