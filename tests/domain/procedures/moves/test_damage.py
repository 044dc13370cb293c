"""Damage dealt, and what an NPC suffers of it."""

from uuid import uuid4

import pytest

from tests.support.campaign import found, refused
from tests.support.rules import amend, blorb, hit, now, npc, npc_health


@pytest.fixture
def table():
    return found("stonetop")


@pytest.fixture
def wren(table):
    """A Heavy with str +2, who deals a d10."""
    return table.create("Wren")


def test_damage_waits_until_the_choices_are_settled(table, wren):
    ogre = npc(table)
    play = hit(wren, "clash", target=ogre, damage_dice=[4])
    assert (play["damage"], npc_health(table, ogre)) == (None, 20)

    settled = table.choose(play, "strike-hard", damage_dice=[2])

    assert (settled["damage"]["dice"], npc_health(table, ogre)) == ([4, 2], 14)


def test_the_server_rolls_the_damage_dice_that_nobody_enters(table, wren):
    spear = wren.gain(name="Spear", damage="2")

    damage = table.choose(hit(wren, "clash", weapon=spear), "strike-hard")["damage"]

    own, bonus = damage["dice"]
    assert (own in range(1, 11), bonus in range(1, 7)) == (True, True)
    assert (damage["total"], damage["source"]) == (own + bonus + 2, "server")


@pytest.mark.parametrize(
    ("weapon", "armour", "left"),
    [
        ({}, 2, 17),
        ({"piercing": 1}, 2, 16),
        ({"piercing": 9}, 2, 15),
        ({"ignores_armour": True}, 2, 15),
        ({}, 9, 20),
    ],
)
def test_an_npcs_armour_counts_unless_the_weapon_gets_past_it(table, wren, weapon, armour, left):
    ogre = npc(table, armour=armour)

    wren.move("clash", 3, 3, target=ogre, weapon=wren.gain(name="Pick", **weapon), damage_dice=[5])

    assert npc_health(table, ogre) == left


def test_only_an_npc_with_health_suffers_and_never_below_nothing(table, wren):
    rat, ghost, friend = npc(table, 2), npc(table, None), table.create()

    for target in (rat, ghost, friend):
        assert wren.move("clash", 3, 3, target=target, damage_dice=[9])["damage"]["total"] == 9

    assert (npc_health(table, rat), npc_health(table, ghost), now(friend, "health")) == (
        0,
        None,
        20,
    )


def test_a_weapon_or_a_target_that_is_not_there_is_not_found(table, wren):
    for body in ({"weapon": table.create().gain("shield")}, {"target": str(uuid4())}):
        with refused("not-found"):
            wren.move("clash", **body)


@pytest.mark.parametrize("faces", [[], [11], [4, 7], [4, 2, 2]])
@pytest.mark.parametrize("dice", [(1, 1), (6, 6)])
def test_impossible_damage_dice_are_refused_even_when_not_needed_yet(wren, dice, faces):
    with refused("wrong-dice"):
        wren.move("clash", *dice, damage_dice=faces)


def test_a_move_that_deals_no_damage_takes_no_damage_dice(wren):
    with refused("wrong-dice", saying="deals no damage"):
        wren.move("know-things", damage_dice=[3])


def test_damage_dice_sent_with_a_miss_are_used_if_it_becomes_a_hit(table, wren):
    play = wren.move("clash", 2, 2, damage_dice=[7])

    assert amend(table, play, modifier=1)["damage"]["dice"] == [7]


def test_damage_dice_that_have_not_been_used_yet_can_be_entered_afresh(table, wren):
    play = hit(wren, "clash", damage_dice=[4])

    assert table.choose(play, "avoid-attack", damage_dice=[5])["damage"]["total"] == 5


def test_broken_defences_add_one_to_later_harm_from_anyone_but_not_to_the_backstab(gm, pip):
    rogue, ogre = blorb(gm, "backstab"), npc(gm)
    play = rogue.move("backstab", 3, 4, target=ogre, weapon=rogue.gain("simple-weapon"))

    gm.choose(play, "break-defences")
    assert npc_health(gm, ogre) == 18

    blow = pip.move("exchange-blows", 3, 4, target=ogre, weapon=pip.gain("small-weapon"))
    gm.choose(blow, "objective", "little-harm")
    gm.strike_npc(ogre, amount=1)
    assert npc_health(gm, ogre) == 14


def test_a_characters_defences_can_be_broken_too(gm, pip):
    gm.choose(blorb(gm, "backstab").move("backstab", 3, 4, target=pip), "break-defences")

    pip.suffer_harm(amount=1)
    pip.suffer_harm(amount=1)

    assert now(pip, "health") == 2
