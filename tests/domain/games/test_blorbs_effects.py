"""The Blorbs options and class moves that do something to a sheet, a roll or a foe."""

import pytest

from tests.support.campaign import refused
from tests.support.rules import (
    blorb,
    bond,
    carried,
    hit,
    now,
    npc,
    npc_health,
    offers,
    pick,
    scene,
    uses,
    watching,
)

GENTLY = ("objective", "little-harm", "little-attention")


def blows(gm, hero, *options, **body):
    return gm.choose(hit(hero, "exchange-blows", **body), *options or GENTLY)["damage"]["total"]


def test_exchange_blows_deals_weapon_harm_on_any_hit_and_none_unarmed(gm, pip):
    club, ogre = pip.gain("simple-weapon"), npc(gm)
    weak = pip.move("exchange-blows", 3, 4, weapon=club, target=ogre)

    assert gm.choose(weak, "objective", "little-harm")["damage"]["total"] == 2
    assert blows(gm, pip, "terrible-harm", *GENTLY[:2], weapon=club, target=ogre) == 3
    assert blows(gm, pip, target=ogre) == 0
    assert pip.move("exchange-blows", 1, 1, weapon=club, target=ogre)["damage"] is None
    assert npc_health(gm, ogre) == 15


def test_follow_up_rolls_the_bond_with_a_character_up_to_three_and_unity_otherwise(gm, pip):
    bram = gm.create("Bram")
    added = []
    for _ in range(5):
        added.append(pip.move("follow-up", 3, 3, target=bram)["roll"]["total"] - 6)
        bond(pip, bram)

    assert added == [0, 1, 2, 3, 3]
    assert pip.move("follow-up", 3, 3, target=npc(gm))["roll"]["total"] == 5
    with refused("stat-not-allowed", saying="the bond with its target"):
        pip.move("follow-up", target=bram, stat="unity")


def test_extra_harm_waits_through_rolls_for_the_next_harm_dealt(gm, pip):
    gm.choose(hit(pip, "follow-up"), "extra-harm")

    assert pip.move("take-cover", 3, 4)["roll"]["total"] == 7
    assert [blows(gm, pip), blows(gm, pip)] == [1, 0]


def test_a_threatened_character_answers_hard_words_and_the_gm_answers_for_an_npc(gm, pip):
    plays = [pip.move("hard-words", 3, 4, target=who) for who in (gm.create("Bram"), npc(gm))]

    assert [play["pending"][0]["chooser"] for play in plays] == ["target", "gm"]


@pytest.mark.parametrize(("reply", "changes"), [("comply", {"xp": 1}), ("refuse", {})])
def test_the_carrot_pays_a_character_who_complies(gm, pip, reply, changes):
    bram = gm.create("Bram")
    weak = pip.move("pluck-heartstrings", 2, 3, target=bram)
    assert offers(weak) == pick(1, "carrot stick")

    for play in (gm.choose(weak, "carrot"), hit(pip, "pluck-heartstrings", target=bram)):
        bram.correct(xp=0)
        assert offers(play) == pick(1, "comply refuse", "target")
        with watching(bram) as changed:
            gm.choose(play, reply)
        assert (changed, now(pip, "xp")) == (changes, 0)


def test_the_stick_alone_leaves_nothing_to_answer(gm, pip):
    play = pip.move("pluck-heartstrings", 2, 3, target=gm.create("Bram"))

    assert gm.choose(play, "stick")["pending"] == []


@pytest.mark.parametrize("move", ["protect-target", "hold-the-line"])
def test_an_opening_gives_an_ally_a_forward_to_exchange_blows(gm, move):
    guard, bram = blorb(gm, "hold-the-line"), gm.create("Bram")
    hit(guard, move)

    guard.spend_hold(move, option="opening", target=bram)

    assert now(bram, "modifiers") == [carried("forward", 1, move="exchange-blows")]
    assert now(guard, "modifiers") == []


@pytest.mark.parametrize("move", ["protect-target", "hold-the-line"])
@pytest.mark.parametrize("for_another", [True, False])
def test_halving_halves_the_next_harm_of_whoever_is_named_or_else_the_guard(gm, move, for_another):
    guard, bram = blorb(gm, "hold-the-line"), gm.create("Bram")
    spared, other = (bram, guard) if for_another else (guard, bram)
    hit(guard, move)

    guard.spend_hold(move, option="halve", **({"target": bram} if for_another else {}))

    assert [spared.suffer_harm(amount=3)["health"]["current"] for _ in range(2)] == [5, 2]
    assert other.suffer_harm(amount=3)["health"]["current"] == 3


def test_halving_comes_before_armour_and_lapses_with_the_scene(gm, pip):
    pip.gain("leather-armour")
    hit(pip, "protect-target")

    pip.spend_hold("protect-target", option="halve")
    assert pip.suffer_harm(amount=4)["health"]["current"] == 5

    pip.spend_hold("protect-target", option="halve")
    scene(gm, "The road")
    assert pip.suffer_harm(amount=4)["health"]["current"] == 2


@pytest.mark.parametrize("faces", [(1, 1), (3, 4), (6, 6)])
@pytest.mark.parametrize(
    ("move", "left"),
    [("exchange-blows", {}), ("backstab", {}), ("take-cover", {"hold-the-line": 5})],
)
def test_attacking_ends_the_hold_of_hold_the_line(gm, move, left, faces):
    guard = blorb(gm, "hold-the-line", "backstab")
    hit(guard, "hold-the-line")

    play = guard.move(move, *faces)

    assert (now(guard, "holds"), play.warnings) == (left, [])


@pytest.mark.parametrize(
    ("move", "option", "words"),
    [
        ("charm-creature", "ride", "someone that you name"),
        ("tactical-retreat", "half-gear", "half your gear or more"),
    ],
)
def test_an_option_that_only_the_table_can_enforce_states_its_whole_rule(gm, move, option, words):
    [choice] = hit(blorb(gm, "tactical-retreat"), move)["pending"]

    assert words in {each["id"]: each["text"] for each in choice["options"]}[option]


def test_acting_on_answers_helps_every_roll_that_names_it_until_the_scene_ends(gm, pip):
    def totals():
        named = (["acting-on-answers"], [], ["acting-on-answers"])
        return [pip.move("take-cover", 4, 4, situations=s)["roll"]["total"] for s in named]

    scene(gm, "The mill")
    hit(pip, "whats-going-on")

    assert totals() == [9, 8, 9]
    scene(gm, "The pond")
    assert totals() == [8, 8, 8]


def test_backstab_deals_weapon_harm_and_significant_harm_adds_one(gm):
    rogue = blorb(gm, "backstab")
    knife = rogue.gain("small-weapon")

    weak = gm.choose(rogue.move("backstab", 3, 4, weapon=knife), "stay-hidden")
    strong = gm.choose(hit(rogue, "backstab", weapon=knife), "stay-hidden", "significant-harm")

    assert (weak["damage"]["total"], strong["damage"]["total"]) == (1, 2)


@pytest.mark.parametrize(
    ("faces", "mine", "left"),
    [
        ((5, 5), ["flawed"], "not-enough disloyal mundane"),
        ((3, 4), ["flawed", "mundane"], "not-enough disloyal"),
    ],
)
def test_the_gm_adds_a_further_flaw_to_blood_magic(gm, faces, mine, left):
    play = gm.choose(blorb(gm, "blood-magic").move("blood-magic", *faces), *mine)

    assert offers(play) == pick(1, left, "gm")
    done = gm.choose(play, "disloyal")
    assert (done["chosen"], done["pending"]) == ([*mine, "disloyal"], [])


def test_carousing_is_refused_without_barter(gm):
    bard = blorb(gm, "carouse")
    bard.change_barter(amount=-5)

    with refused("not-enough-barter"):
        bard.move("carouse")


def test_blueprints_can_be_sold_and_can_help_the_next_build(gm):
    smith = blorb(gm, "blueprints", "build")
    with watching(smith) as plain:
        gm.choose(smith.move("blueprints", 3, 4), "cheap", "vehicle")

    gm.choose(smith.move("blueprints", 3, 4), "sellable", "detailed")

    assert (plain, uses(smith, "simple-blueprint")) == ({}, [None])
    rolls = [smith.move(move, 4, 4)["roll"] for move in ("take-cover", "build", "build")]
    assert [roll["total"] for roll in rolls] == [8, 9, 8]


def test_detect_monsters_and_blacksmith_roll_nothing(gm):
    hero = blorb(gm, "detect-monsters", "blacksmith")

    with watching(hero) as changed:
        sensed, forged = hero.move("detect-monsters"), hero.move("blacksmith")

    assert (sensed["roll"], offers(sensed)) == (None, pick(1, "distance direction strength"))
    assert (forged["roll"], offers(forged), changed) == (None, [], {})


def test_guidance_comes_once_a_scene_even_across_sessions(gm):
    cleric = blorb(gm, "guidance")
    scene(gm, "The shrine")
    gm.start_session()
    cleric.move("guidance")
    gm.end_session(1)

    with refused("once-per-scene"):
        cleric.move("guidance")
    scene(gm, "The road")
    assert cleric.move("guidance")["roll"] is None


def test_without_scenes_guidance_comes_once_a_session(gm):
    cleric = blorb(gm, "guidance")
    gm.start_session()
    cleric.move("guidance")

    with refused("once-per-scene"):
        cleric.move("guidance")
    gm.end_session(1)
    assert cleric.move("guidance")["roll"] is None


def test_a_blessing_and_its_strain_last_the_scene(gm, pip):
    cleric = blorb(gm, "bless", "anti-magic", name="Bram")
    play = cleric.move("bless", 3, 4, target=pip)
    with refused("stat-required"):
        gm.choose(play, "stat-boost", "harm-boost")

    gm.choose(play, "stat-boost", "harm-boost", stat="spark")

    def totals():
        rolls = [(pip, "take-cover"), (pip, "hard-words")]
        rolls += [(cleric, "anti-magic"), (cleric, "take-cover")]
        return [hero.move(move, 4, 4)["roll"]["total"] for hero, move in rolls], blows(gm, pip)

    assert totals() == totals() == ([9, 8, 7, 8], 1)
    scene(gm, "The road")
    assert totals() == ([8, 8, 8, 8], 0)


def test_a_blessing_without_strain_costs_the_cleric_nothing(gm, pip):
    cleric = blorb(gm, "bless", name="Bram")

    gm.choose(cleric.move("bless", 3, 4, target=pip), "no-strain", "unnoticed")

    assert now(cleric, "modifiers") == now(pip, "modifiers") == []
