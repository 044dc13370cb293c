"""Stonetop's classes, debilities, Death's Door, moves without a roll, and levels."""

import pytest

from tests.support.api import SIX_STATS
from tests.support.campaign import found, refused
from tests.support.rules import carried, now, offers, pick, result_of, scene, uses, watching

CLASSES = {
    "blessed": (18, 6),
    "fox": (16, 8),
    "heavy": (20, 10),
    "judge": (20, 6),
    "lightbearer": (18, 4),
    "marshal": (20, 8),
    "ranger": (18, 8),
    "seeker": (16, 6),
    "would-be-hero": (16, 6),
}
HUMBLE = dict.fromkeys(SIX_STATS, 0) | {"str": 1, "cha": -1}
ADVANTAGE = {"modifiers": [carried("forward", mode="advantage")]}


@pytest.fixture
def gm():
    return found("stonetop")


@pytest.fixture
def wren(gm):
    """A Heavy with 20 health and supplies."""
    return gm.create("Wren", gear=[{"item": "supplies"}])


def test_the_ruleset_credits_its_author_and_has_exactly_these_classes(gm):
    rules = gm.rules

    assert rules["source"]["author"] == "Jeremy Strandberg"
    assert {each["id"] for each in rules["classes"]} == CLASSES.keys()


def test_each_class_has_its_array_its_health_and_its_damage_die(gm):
    for name, (health, sides) in CLASSES.items():
        own, other = (HUMBLE, SIX_STATS) if name == "would-be-hero" else (SIX_STATS, HUMBLE)

        hero = gm.create(class_=name, stats=own)

        assert now(hero, "health") == health
        assert hero.move("clash", 3, 3, damage_dice=[sides])["damage"]["total"] == sides
        with refused("wrong-dice"):
            hero.move("clash", 3, 3, damage_dice=[sides + 1])
        with refused("wrong-stats"):
            gm.create(class_=name, stats=other)


def test_gear_is_free_and_supplies_may_have_more_uses(gm):
    hero = gm.create(gear=[{"item": "shield"}, {"item": "supplies"}])

    hero.gain("supplies", uses=5)

    assert (now(hero, "armour", "barter"), uses(hero, "supplies")) == ((1, 0), [4, 5])


@pytest.mark.parametrize(
    ("debility", "stats"),
    [("weakened", {"str", "dex"}), ("dazed", {"int", "wis"}), ("miserable", {"con", "cha"})],
)
def test_a_debility_gives_disadvantage_on_two_stats(wren, debility, stats):
    wren.mark_debility(debility=debility)

    modes = {stat: wren.move("stat-roll", stat=stat)["roll"]["mode"] for stat in SIX_STATS}

    assert modes == {stat: "disadvantage" if stat in stats else None for stat in SIX_STATS}


def test_the_dazed_keep_the_worst_two_through_any_move(wren):
    wren.mark_debility(debility="dazed")

    for move in ("know-things", "defy-danger", "stat-roll"):
        assert result_of(wren.move(move, 6, 5, 1, stat="int")) == (6, "miss")


@pytest.mark.parametrize(
    ("faces", "pending", "changes"),
    [
        ((5, 5), [], {"health": 1, "status": "active"}),
        ((4, 5), [], {"status": "stable"}),
        ((3, 4), [], {"status": "stable"}),
        ((3, 3), pick(1, "last-move refuse bargain"), {"xp": 1}),
    ],
)
def test_deaths_door_is_for_the_dying_and_adds_nothing(wren, faces, pending, changes):
    with refused("character-active"):
        wren.move("deaths-door")
    wren.suffer_harm(amount=25)

    with watching(wren) as changed:
        play = wren.move("deaths-door", *faces)

    assert (play["roll"]["total"], offers(play), changed) == (sum(faces), pending, changes)


@pytest.mark.parametrize(
    ("option", "status"), [("last-move", "dead"), ("refuse", "stable"), ("bargain", "stable")]
)
def test_a_miss_at_deaths_door_ends_as_the_player_picks(gm, wren, option, status):
    wren.suffer_harm(amount=20)

    gm.choose(wren.move("deaths-door", 1, 1), option)

    assert now(wren, "status", "health") == (status, 0)


def test_someone_healed_before_they_answer_deaths_door_stays_on_their_feet(gm, wren):
    wren.suffer_harm(amount=20)
    play = wren.move("deaths-door", 1, 1)
    wren.heal(amount=20)

    gm.choose(play, "bargain")

    assert now(wren, "status") == "active"


@pytest.mark.parametrize(("option", "changes"), [("greater-effect", {}), ("advantage", ADVANTAGE)])
def test_the_gm_says_what_aid_is_worth(gm, wren, option, changes):
    play = gm.create().move("aid", target=wren)

    with watching(wren) as changed:
        gm.choose(play, option)

    assert (play["roll"], offers(play)) == (None, pick(1, "greater-effect advantage", "gm"))
    assert changed == changes


def test_recovering_heals_four_plus_prosperity_and_works_again_only_after_harm(wren):
    wren.suffer_harm(amount=15)

    wren.move("recover")
    assert (now(wren, "health"), uses(wren, "supplies")) == (9, [3])
    wren.suffer_harm(amount=0)
    with refused("already-recovered"):
        wren.move("recover")

    wren.suffer_harm(amount=1)
    wren.move("recover", inputs={"prosperity": 2})
    assert (now(wren, "health"), uses(wren, "supplies")) == (14, [2])


@pytest.mark.parametrize("move", ["recover", "make-camp"])
def test_recovering_and_camping_need_supplies(gm, move):
    with refused("item-needed"):
        gm.create().move(move)


@pytest.mark.parametrize(
    ("option", "situations", "changes"),
    [
        ("heal", [], {"health": 12}),
        ("heal", ["peaceful"], {"health": 12} | ADVANTAGE),
        ("clear-debility", [], {"debilities": []}),
    ],
)
def test_a_camp_heals_half_rounded_down_or_clears_a_debility(gm, wren, option, situations, changes):
    wren.correct(max_health=21, health=2)
    wren.mark_debility(debility="dazed")

    with watching(wren) as changed:
        play = wren.move("make-camp", situations=situations)
        gm.choose(play, option)

    assert offers(play) == pick(1, "heal clear-debility")
    assert changed == changes | {"gear": [("supplies", 3)]}


def test_a_camp_clears_the_one_debility_named_and_convalescing_clears_all(gm, wren):
    for debility in ("dazed", "weakened", "miserable"):
        wren.mark_debility(debility=debility)
    wren.suffer_harm(amount=19)
    play = wren.move("make-camp")

    with refused("input-required"):
        gm.choose(play, "clear-debility")
    gm.choose(play, "clear-debility", inputs={"debilities": ["weakened"]})
    assert now(wren, "debilities") == ["Dazed", "Miserable"]

    wren.move("convalesce")
    assert now(wren, "debilities", "health") == ([], 20)


def test_a_session_pays_each_their_own_questions_and_everyone_the_groups(gm, wren):
    other = gm.create()
    gm.start_session()
    answers = dict.fromkeys(("learned", "threat", "standing", "improved"), True)

    gm.end_session(1, answers=answers, personal={wren.id: ["instinct", "relationship"]})

    assert (now(wren, "xp"), now(other, "xp")) == (6, 4)


def test_a_level_costs_six_plus_twice_the_level_and_needs_downtime_at_home(gm, wren):
    wren.mark_xp(amount=29)
    pick_ = {"advancement": "new-move", "note": "Armored"}
    for where, code in (
        ({"downtime": True}, "not-in-town"),
        ({"town": True, "downtime": False}, "no-downtime"),
    ):
        scene(gm, "Somewhere", **where)
        with refused(code):
            wren.level_up(**pick_)
    scene(gm, "Stonetop", town=True)
    with refused("move-required"):
        wren.level_up(advancement="new-move")

    assert [wren.level_up(**pick_)["xp"] for _ in range(2)] == [21, 11]
    with refused("not-enough-xp"):
        wren.level_up(**pick_)
