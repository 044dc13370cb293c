"""Levelling up in Blorbs, through all fifteen slots."""

import pytest

from tests.support.campaign import refused
from tests.support.rules import LONGSWORD, now, scene, watching

SLOTS = [
    [("class-move", {"move": "best-friend"}), ("class-move", {"move": "diplomacy"})],
    [("other-move", {"move": "larceny"}), ("other-move", {"move": "shout"})],
    [("stat", {"stat": stat}) for stat in ("heart", "might", "might", "unity", "unity")],
    [("great-stat", {"stat": "grace"})],
    [("obligation", {"note": "The miller's loan"})],
    [("homestead", {"note": "A burrow"})],
    [("ally", {"note": "A wisp"})],
    [("new-class", {"class_": "rogue", "moves": ["backstab", "underdog"]})],
]


def test_a_career_fills_fifteen_slots_each_for_its_level_plus_seven_xp(pip):
    pip.correct(xp=sum(range(8, 23)))

    for kind in SLOTS:
        for advancement, body in kind:
            sheet = pip.level_up(advancement=advancement, **body)
        with refused("no-free-slot"):
            pip.level_up(advancement=advancement, **body)
        if advancement == "other-move":
            assert sheet["moves"][2:] == ["best-friend", "diplomacy", "larceny", "shout"]
    sheet = pip.level_up(advancement="retire")

    assert (sheet["level"], sheet["xp"], sheet["status"]) == (16, 0, "retired")
    assert sheet["stats"] == {"grace": 3, "heart": 2, "might": 2, "spark": 0, "unity": 1}
    assert [each["level"] for each in sheet["advancements"]] == list(range(2, 17))
    assert [each["note"] for each in sheet["advancements"][10:13]] == [
        "The miller's loan",
        "A burrow",
        "A wisp",
    ]
    with refused("character-retired"):
        pip.respawn()


def test_a_level_needs_its_xp_and_downtime(gm, pip):
    pip.mark_xp(amount=7)
    with refused("not-enough-xp"):
        pip.level_up(advancement="ally")
    pip.mark_xp(amount=3)
    scene(gm, "The road")
    with refused("no-downtime"):
        pip.level_up(advancement="ally")
    scene(gm, "A campfire", downtime=True)

    pip.level_up(advancement="ally")

    assert now(pip, "level", "xp", "xp_to_level", "saved_level") == (2, 2, 9, 1)


@pytest.mark.parametrize(
    ("advancement", "body", "code"),
    [
        ("stat", {"stat": "grace"}, "stat-at-maximum"),
        ("great-stat", {"stat": "heart"}, "stat-at-maximum"),
        ("stat", {}, "stat-required"),
        ("stat", {"stat": "might", "move": "shout"}, "unexpected-field"),
        ("class-move", {}, "move-required"),
        ("class-move", {"move": "soother"}, "move-already-known"),
        ("class-move", {"move": "shout"}, "move-of-other-class"),
        ("other-move", {"move": "diplomacy"}, "move-of-own-class"),
        ("other-move", {"move": "take-cover"}, "not-a-class-move"),
        ("other-move", {"move": "customized"}, "setup-required"),
        ("new-class", {}, "class-required"),
        ("new-class", {"class_": "tamer", "moves": ["diplomacy"]}, "same-class"),
        ("new-class", {"class_": "rogue", "moves": ["larceny"]}, "wrong-starting-moves"),
        ("wings", {}, "unknown-advancement"),
    ],
)
def test_an_advancement_against_the_rules_is_refused(pip, advancement, body, code):
    pip.correct(xp=8, stats={"heart": 3})

    with refused(code):
        pip.level_up(advancement=advancement, **body)


def test_once_a_class_has_no_move_left_its_slot_takes_any(gm):
    bard = gm.create(class_="bard", moves=["shout", "carouse"])
    bard.advance("class-move", move="bardic-lore")

    assert bard.advance("class-move", move="larceny")["moves"][-1] == "larceny"


def test_a_new_class_loses_every_move_and_keeps_stats_gear_and_marked_slots(gm):
    hero = gm.create(class_="warrior", moves=["merciless"], setup=LONGSWORD)
    hero.advance("other-move", move="larceny")
    hero.advance("stat", stat="might")

    with watching(hero) as changed:
        hero.advance("new-class", class_="cleric", moves=["bless"])

    assert changed.keys() == {"class", "moves", "level", "xp_to_level", "advancements"}
    assert (changed["class"], changed["moves"]) == ("cleric", ["detect-magic", "bless"])
    assert (changed["level"], len(changed["advancements"])) == (4, 3)
