"""Stonetop's rolled moves, in every band."""

import pytest

from tests.support.api import SIX_STATS
from tests.support.campaign import found, refused
from tests.support.rules import (
    carried,
    dice,
    hit,
    move_ids,
    now,
    npc,
    npc_health,
    offers,
    pick,
    result_of,
    uses,
    watching,
)

STATS = {"str": 3, "dex": 2, "con": 1, "int": 0, "wis": -1, "cha": -2}
ASK = "happened about-to-happen lookout useful in-control not-as-it-seems"
INSIGHT = {"modifiers": [carried("forward", mode="advantage", situation="acting-on-answers")]}
FOILED, ASKED = pick(1, "press-on relent", "target"), pick(1, "comply refuse", "target")
NOTHING = ([], {})
# Against another character: stat, then (pending, changes) on a strong hit and on a weak one.
MOVES = {
    "clash": ("str", (pick(1, "avoid-attack strike-hard"), {}), NOTHING),
    "defy-danger": (None, NOTHING, NOTHING),
    "defend": ("con", ([], {"holds": {"defend": 3}}), ([], {"holds": {"defend": 1}})),
    "interfere": (None, (FOILED, {}), (FOILED, {})),
    "know-things": ("int", NOTHING, NOTHING),
    "let-fly": ("dex", NOTHING, (pick(1, "wait reposition rush"), {})),
    "persuade": ("cha", (ASKED, {}), (ASKED, {})),
    "seek-insight": ("wis", (pick(3, ASK), INSIGHT), (pick(1, ASK), INSIGHT)),
}
BESPOKE = (
    "deaths-door aid burn-brightly recover make-camp convalesce end-of-session level-up stat-roll"
)


@pytest.fixture
def gm():
    return found("stonetop")


@pytest.fixture
def wren(gm):
    """A Fox, who deals a d8."""
    return gm.create("Wren", class_="fox")


def test_the_tables_cover_every_move_of_the_game(gm):
    assert move_ids(gm) == {*MOVES, *BESPOKE.split()}


@pytest.mark.parametrize("move", MOVES)
def test_a_move_offers_and_changes_what_each_band_says(gm, wren, move):
    stat, strong, weak = MOVES[move]
    edges = [
        (6, "miss", ([], {"xp": 1})),
        (7, "weak", weak),
        (9, "weak", weak),
        (10, "strong", strong),
    ]
    body = {"target": wren} | ({} if stat else {"stat": "wis"})

    for total, band, expected in edges:
        hero = gm.create()
        hero.correct(stats=STATS)
        with watching(hero) as changed:
            play = hero.move(move, *dice(total - STATS[stat or "wis"]), **body)

        assert (result_of(play), (offers(play), changed)) == ((total, band), expected)


@pytest.mark.parametrize("move", ["defy-danger", "interfere"])
def test_a_move_on_any_stat_must_be_told_which(gm, wren, move):
    other = gm.create()

    with refused("stat-required"):
        wren.move(move, target=other)
    for stat, value in SIX_STATS.items():
        assert wren.move(move, 4, 4, stat=stat, target=other)["roll"]["total"] == 8 + value


@pytest.fixture
def hopeful(gm):
    stats = dict.fromkeys(STATS, 0) | {"str": 1, "cha": -1}
    return gm.create(class_="would-be-hero", stats=stats, gear=[{"item": "shield"}])


def test_the_would_be_hero_strikes_hard_and_pays_for_it(gm, hopeful):
    play = gm.choose(hopeful.move("clash", 4, 5), "strike-hard", damage_dice=[4, 2])
    hopeful.suffer_harm(roll="1d10+4", dice=[6])
    sheet = hopeful.mark_debility(debility="dazed")

    assert (result_of(play), play["damage"]["total"]) == ((10, "strong"), 6)
    assert (sheet["health"]["current"], sheet["health"]["max"], sheet["xp"]) == (7, 16, 0)
    assert [debility["id"] for debility in sheet["debilities"]] == ["dazed"]


def test_the_would_be_hero_misses_and_deals_nothing(hopeful):
    play = hopeful.move("clash", 2, 3, damage_dice=[4, 2])

    assert (result_of(play), play["damage"], now(hopeful, "xp")) == ((6, "miss"), None, 1)


def test_damage_is_the_class_die_plus_the_weapons_bonus_and_never_a_stat(gm, wren):
    body = {
        "weapon": wren.gain(name="Spear", damage="1"),
        "target": npc(gm, 30),
        "damage_dice": [5],
    }

    plays = [
        wren.move("clash", 3, 3, **body),
        gm.choose(hit(wren, "clash", **body), "avoid-attack"),
        hit(wren, "let-fly", **body),
        gm.choose(wren.move("let-fly", 3, 3, **body), "rush"),
    ]

    assert [play["damage"]["total"] for play in plays] == [6] * 4
    assert npc_health(gm, body["target"]) == 6


def test_a_worn_shield_adds_one_readiness(wren):
    def readiness(*faces):
        wren.move("defend", *faces)
        return now(wren, "holds").get("defend", 0)

    shield = wren.gain("shield")
    assert [readiness(5, 5), readiness(3, 3), readiness(1, 1)] == [4, 2, 0]

    wren.edit_gear(shield, worn=False)
    assert readiness(5, 5) == 3


def test_readiness_buys_four_things_and_striking_back_keeps_the_worse_die(gm, wren):
    ogre = npc(gm)
    wren.gain("shield")
    hit(wren, "defend")

    wren.spend_hold("defend", option="strike-back", target=ogre, damage_dice=[7, 2])
    for option in ("take-the-hit", "halve", "draw-attention"):
        wren.spend_hold("defend", option=option, target=ogre)

    assert (npc_health(gm, ogre), now(wren, "holds")) == (18, {})


def test_readiness_halves_the_next_harm_of_whoever_is_named_or_else_the_defender(gm, wren):
    ward = gm.create(class_="fox")
    hit(wren, "defend")

    wren.spend_hold("defend", option="halve", target=ward)
    assert [ward.suffer_harm(amount=6)["health"]["current"] for _ in range(2)] == [13, 7]

    wren.spend_hold("defend", option="halve")
    assert wren.suffer_harm(amount=6)["health"]["current"] == 13


def test_deaths_door_is_not_rolled_again_while_its_choice_waits(gm, wren):
    wren.suffer_harm(amount=16)
    play = wren.move("deaths-door", 1, 1)

    with refused("choice-pending"):
        wren.move("deaths-door", 6, 6)

    gm.choose(play, "refuse")
    wren.suffer_harm(amount=1)
    assert result_of(wren.move("deaths-door", 6, 6)) == (12, "strong")


@pytest.mark.parametrize(
    ("move", "left"), [("clash", {}), ("let-fly", {}), ("know-things", {"defend": 3})]
)
def test_readiness_is_lost_on_attacking(wren, move, left):
    hit(wren, "defend")

    wren.move(move, 1, 1)

    assert now(wren, "holds") == left


@pytest.mark.parametrize(
    ("move", "option", "changes"),
    [
        ("interfere", "press-on", {"modifiers": [carried("forward", mode="disadvantage")]}),
        ("interfere", "relent", {}),
        ("persuade", "comply", {"xp": 1}),
        ("persuade", "refuse", {}),
    ],
)
def test_the_targets_answer_changes_only_the_target(gm, wren, move, option, changes):
    other = gm.create()
    play = hit(wren, move, stat="cha", target=other)

    with watching(wren) as own, watching(other) as theirs:
        gm.choose(play, option)

    assert (own, theirs) == ({}, changes)


def test_an_npc_is_persuaded_without_a_choice_and_cannot_be_interfered_with(gm, wren):
    ogre = npc(gm)

    assert [wren.move("persuade", *f, target=ogre)["pending"] for f in ((4, 4), (6, 6))] == [[], []]
    with refused("target-required"):
        wren.move("interfere", stat="str", target=ogre)


def test_an_easy_shot_deals_damage_without_a_roll(wren):
    play = wren.move("let-fly", situations=["easy-shot"], damage_dice=[8])

    assert (play["roll"], play["pending"], play["damage"]["total"]) == (None, [], 8)


def test_ammunition_can_be_depleted_only_while_there_is_some(gm, wren):
    bow = wren.gain(name="Bow", uses=1)
    play = wren.move("let-fly", 3, 3, weapon=bow)
    assert offers(play) == pick(1, "deplete-ammo wait reposition rush")

    settled = gm.choose(play, "deplete-ammo", damage_dice=[3])

    assert (settled["damage"]["total"], uses(wren, None)) == (3, [0])
    assert offers(wren.move("let-fly", 3, 3, weapon=bow)) == pick(1, "wait reposition rush")


def test_insight_gives_advantage_on_the_first_roll_that_acts_on_it(wren):
    hit(wren, "seek-insight")
    acting = {"situations": ["acting-on-answers"]}

    plays = [
        wren.move("know-things", 3, 4),
        wren.move("know-things", 1, 4, 5, **acting),
        wren.move("know-things", 3, 4, **acting),
    ]

    assert [play["roll"]["total"] for play in plays] == [7, 9, 7]
