"""A legal request that was probably not meant gets a warning, which the list of moves foretells."""

import pytest

from domain.kernel.refusals import Refusal
from tests.domain.games.dungeon_world.adventurers import PICKS, adventurer, gear, table
from tests.support import homebrew
from tests.support.campaign import found
from tests.support.homebrew import warned
from tests.support.rules import blorb, hit, listed, miss, npc


def inputs(hero, move):
    return {each["name"]: each for each in listed(hero)[move]["inputs"]}


def test_an_attack_without_the_weapon_that_is_carried(pip):
    assert hit(pip, "exchange-blows").warnings == []
    assert not inputs(pip, "exchange-blows")["weapon"]["expected"]
    knife = pip.gain("small-weapon", name="Nan's knife")

    assert warned(miss(pip, "exchange-blows")) == [
        "Exchange Blows used no weapon, though Pip has Nan's knife."
    ]
    assert hit(pip, "exchange-blows", weapon=knife).warnings == []
    assert hit(pip, "take-cover").warnings == []
    asked = inputs(pip, "exchange-blows")["weapon"]
    assert (asked["required"], asked["expected"], asked["suggested"]) == (False, True, knife)


@pytest.mark.parametrize(
    "carried",
    [
        {"item": "small-weapon", "worn": False},
        {"name": "Bombs", "harm": 3, "uses": 0},
        {"name": "Lockpicks", "tags": ["discreet"]},
        {"item": "leather-armour"},
    ],
)
def test_what_is_put_away_used_up_or_harmless_is_no_weapon(pip, carried):
    pip.add_gear(**carried)

    assert hit(pip, "exchange-blows").warnings == []


def test_a_weapon_is_suggested_only_where_the_choice_is_evident(pip):
    first, _ = pip.gain("thrown-weapon"), pip.gain("thrown-weapon")
    assert inputs(pip, "exchange-blows")["weapon"]["suggested"] == first

    pip.gain("bow-and-arrows")

    assert inputs(pip, "exchange-blows")["weapon"]["suggested"] is None


@pytest.mark.parametrize(("class_", "item"), [("fighter", "signature-weapon"), ("cleric", "mace")])
def test_a_weapon_with_no_damage_of_its_own_is_known_by_the_rules_about_it(class_, item):
    hero = adventurer(table(), class_)

    assert inputs(hero, "hack-and-slash")["weapon"]["suggested"] == gear(hero, item)["id"]
    assert hit(hero, "hack-and-slash").warnings == ["no-weapon"]


def test_a_blessing_on_nobody(gm):
    cleric = blorb(gm, "bless")

    assert warned(hit(cleric, "bless")) == [
        "Bless has no target, so what it does to one reaches nobody."
    ]
    assert hit(cleric, "bless", target=cleric).warnings == []
    assert inputs(cleric, "bless")["target"]["expected"]


@pytest.mark.parametrize(
    "move", ["exchange-blows", "backstab", "pluck-heartstrings", "protect-target"]
)
def test_a_move_that_is_often_aimed_at_someone_off_the_books_expects_no_target(gm, move):
    assert not inputs(blorb(gm, "backstab"), move)["target"]["expected"]


def test_hold_that_is_spent_on_nobody(pip):
    hit(pip, "protect-target")

    assert "no-target" in pip.spend_hold("protect-target", option="opening").warnings
    assert pip.spend_hold("protect-target", option="redirect").warnings == []


def test_rules_that_say_what_happens_without_a_target_expect_none():
    effects = "{do: xp, to: target, when: &pc target.is_character}, {do: xp, unless: *pc}"
    _, ada, _ = homebrew.table(f"moves: [{{id: go, name: Go, outcome: {{effects: [{effects}]}}}}]")

    assert ada.move("go").warnings == []


def test_an_attack_on_someone_who_is_down_names_no_secret(gm, pip):
    fallen, hidden, bram = npc(gm, health=1), npc(gm, health=1, visibility="gm"), gm.create("Bram")
    assert hit(pip, "exchange-blows", target=fallen).warnings == []
    gm.strike_npc(fallen, amount=5)
    gm.strike_npc(hidden, amount=5)
    bram.die()

    assert warned(hit(pip, "exchange-blows", target=fallen)) == ["Ogre was already down."]
    assert warned(hit(pip, "exchange-blows", target=bram)) == ["Bram was already down."]
    assert hit(pip, "exchange-blows", target=hidden).warnings == []


@pytest.mark.parametrize("class_", PICKS)
def test_an_input_is_expected_exactly_when_leaving_it_out_is_warned_of(class_):
    gm = table()
    hero, tried = adventurer(gm, class_), 0
    start = gm.head
    for move in listed(hero).values():
        asked = {each["name"]: each for each in move["inputs"]}
        if "target" not in asked or any(each["required"] for each in asked.values()):
            continue
        try:
            warnings, tried = hero.move(move["id"]).warnings, tried + 1
        except Refusal:
            continue
        expected = {f"no-{name}" for name, each in asked.items() if each["expected"]}
        assert {"no-target", "no-weapon"} & set(warnings) == expected, move["id"]
        gm.rewind(to=start)
    assert tried > 5


def test_the_best_stat_and_the_only_other_character_are_suggested():
    gm = found("stonetop")
    hero, other = gm.create(), gm.create("Bram")
    gm.create("Cal").die()

    asked = inputs(hero, "interfere")

    assert (asked["stat"]["suggested"], asked["target"]["suggested"]) == ("str", other.id)
    gm.create("Dot")
    assert inputs(hero, "interfere")["target"]["suggested"] is None


def test_the_list_says_which_moves_the_caller_may_send(gm):
    player, viewer = gm.invite(), gm.invite("viewer")
    own, other = player.create(), gm.create("Bram")

    def barred(seat, hero):
        return {key for key, move in listed(seat.acting_for(hero)).items() if not move["allowed"]}

    assert barred(gm, own) == set()
    assert barred(player, own) == {"end-of-session"}
    assert barred(player, other) == barred(viewer, other) == set(listed(other))
