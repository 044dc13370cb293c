"""Amending a play's target or weapon."""

import pytest

from tests.support.campaign import found, refused
from tests.support.rules import amend, bond, hit, now, npc_health, result_of

HARD = ("objective", "little-harm", "terrible-harm")


@pytest.fixture
def foes(gm):
    return [
        gm.add_npc(name=name, health=9, armour=armour) for name, armour in (("Rat", 0), ("Pike", 1))
    ]


def healths(gm, foes):
    return [npc_health(gm, each) for each in foes]


def attack(gm, hero, target, **fields):
    play = hit(hero, "exchange-blows", target=target, **fields)
    return gm.choose(play, *HARD)


def test_damage_moves_to_the_right_target_and_the_answers_stand(gm, pip, foes):
    play = attack(gm, pip, foes[0], weapon=pip.gain(name="Axe", harm=3))
    assert healths(gm, foes) == [5, 9]

    amended = amend(gm, play, target=foes[1])

    assert healths(gm, foes) == [9, 6]
    assert (amended["target"], amended["chosen"]) == (foes[1]["id"], list(HARD))
    assert (amended["roll"], amended["pending"]) == (play["roll"], [])
    texts = [event["text"] for event in amended.receipt["events"]]
    assert texts[:2] == [
        "Rat's health went from 5 to 9.",
        "Pip's Exchange Blows is now aimed at Pike instead of Rat (A slip).",
    ]
    amend(gm, play, target=None)
    assert healths(gm, foes) == [9, 9]


def test_another_weapon_deals_its_own_damage_with_the_same_dice(gm, pip, foes):
    club, maul = pip.gain(name="Club", damage="1d4"), pip.gain(name="Maul", damage="1d4+2")
    play = attack(gm, pip, foes[0], weapon=club)
    [face] = play["damage"]["dice"]
    with refused("nothing-to-amend"):
        amend(gm, play, weapon=club)

    amended = amend(gm, play, weapon=maul)

    assert (amended["weapon"], amended["damage"]["dice"]) == (maul, [face])
    assert healths(gm, foes) == [9 - face - 3, 9]
    assert "is now made with Maul instead of Club" in amended.receipt["events"][1]["text"]


def test_a_blow_that_another_struck_while_the_choice_waited_stays(gm, pip, foes):
    play = hit(pip, "exchange-blows", target=foes[0])
    gm.strike_npc(foes[0], amount=2)
    gm.choose(play, *HARD)

    amend(gm, play, target=foes[1])

    assert npc_health(gm, foes[0]) == 7


def test_it_is_too_late_once_the_roller_changed_while_the_choice_waited(gm, pip, foes):
    play = hit(pip, "exchange-blows", target=foes[0])
    pip.mark_xp(amount=1)
    gm.choose(play, *HARD)

    with refused("play-settled", saying="while its choice waited"):
        amend(gm, play, target=foes[1])


def test_an_answered_roll_itself_still_cannot_change(gm, pip, foes):
    with refused("play-settled"):
        amend(gm, attack(gm, pip, foes[0]), target=foes[1], modifier=1)


def test_healing_moves_too(gm, pip):
    bram, moss = gm.create("Bram"), gm.create("Moss")
    for each in (bram, moss):
        each.suffer_harm(amount=3)
    pip.gain("first-aid")
    play = hit(pip, "mend-wounds", target=bram)
    healed = now(bram, "health")

    amend(gm, play, target=moss)

    assert (now(bram, "health"), now(moss, "health")) == (3, healed)
    assert healed > 3


def test_a_roll_of_a_bond_follows_its_target(gm, pip, foes):
    bram, moss = gm.create("Bram"), gm.create("Moss")
    bond(pip, moss)
    play = pip.move("follow-up", 3, 3, target=bram)

    results = [result_of(amend(gm, play, target=each)) for each in (moss, foes[0], bram)]

    assert results == [(7, "weak"), (5, "miss"), (6, "miss")]
    assert now(pip, "xp") == 1


def test_the_target_and_weapon_must_fit(gm, pip):
    play = hit(pip, "follow-up", target=gm.create("Bram"))

    with refused("same-character"):
        amend(gm, play, target=pip)
    with refused("not-found", saying="gear"):
        amend(gm, play, weapon=pip.id)


def test_a_secret_target_stays_one(gm, pip, foes):
    spy = gm.add_npc(name="Xyzzy", health=9, visibility="gm")
    player, play = gm.invite(), attack(gm, pip, foes[0])

    amend(gm, play, target=spy)
    amend(gm, play, target=foes[1])

    assert not any(secret in str(player.events) for secret in ("Xyzzy", spy["id"]))


def test_the_recap_tells_of_the_right_target():
    gm = found()
    pip, rat, pike = gm.create(), *(gm.add_npc(name=n, health=2) for n in ("Rat", "Pike"))
    gm.start_session()

    amend(gm, attack(gm, pip, rat, weapon=pip.gain(name="Axe", harm=3)), target=pike)

    assert "Pike" in gm.markdown_recap(1)
    assert "Rat" not in gm.markdown_recap(1)
