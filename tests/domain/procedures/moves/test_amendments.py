"""The GM's amendment: what is taken back, what is applied, and when it is too late."""

import pytest

from tests.support.campaign import found, refused
from tests.support.rules import (
    amend,
    carried,
    hit,
    now,
    npc,
    npc_health,
    offers,
    pick,
    result_of,
    scene,
    uses,
)


def test_a_miss_made_a_hit_gives_back_its_xp_and_the_log_shows_both(gm, pip):
    play = pip.move("protect-target", 2, 3)

    amended = amend(gm, play, modifier=1)

    assert (result_of(amended), now(pip, "xp", "holds")) == (
        (7, "weak"),
        (0, {"protect-target": 1}),
    )
    rolls = [e["data"]["roll"]["band"] for e in gm.events if "roll" in e["data"]]
    assert rolls == ["miss", "weak"]


def test_amendments_add_up_and_only_the_last_outcome_stands(gm, pip):
    play = pip.move("soother", 4, 4)
    seen = []

    for modifier in (-4, -1, 2, 3, 1):
        total = amend(gm, play, modifier=modifier)["roll"]["total"]
        seen.append((total, now(pip, "xp"), len(now(pip, "modifiers"))))

    assert seen == [(6, 1, 0), (5, 1, 0), (7, 0, 0), (10, 0, 1), (11, 0, 1)]


def test_the_old_choice_gives_way_to_the_new_one(gm, pip):
    play = amend(gm, pip.move("charm-creature", 3, 3), modifier=2)

    assert offers(play) == pick(2, "ride errand fight secret")
    assert [each["id"] for each in gm.pending] == [play["pending"][0]["id"]]
    assert (amend(gm, play, modifier=-9)["pending"], gm.pending) == ([], [])


def test_the_gm_mends_dice_and_stat_while_the_other_modifiers_stay_spent(gm, pip):
    pip.add_modifier(label="Once", lasts="forward", value=1)
    play = pip.move("stat-roll", 1, 2, stat="unity")

    amended = amend(gm, play, dice=[4, 3], stat="grace")

    assert (amended["stat"], result_of(amended)) == ("grace", (10, "strong"))
    assert now(pip, "modifiers") == []


def test_an_amended_roll_keeps_its_third_die(gm, pip):
    play = pip.move("take-cover", 5, 2, 2, mode="advantage")

    roll = amend(gm, play, modifier=1)["roll"]

    assert (roll["dice"], roll["dropped"]) == (play["roll"]["dice"], [2])
    with refused("wrong-dice"):
        amend(gm, play, dice=[4, 4])


def test_a_death_can_be_taken_back(gm, pip):
    pip.suffer_harm(amount=6)
    play = pip.move("hold-on", 3, 3)

    amend(gm, play, modifier=4)

    assert now(pip, "status", "deaths", "xp") == ("stable", 0, 0)


def test_healing_is_taken_back_from_its_target_and_the_cost_stays_paid(gm, pip):
    medic = gm.create("Bram", gear=[{"item": "first-aid"}])
    pip.suffer_harm(amount=6)
    pip.move("hold-on", 4, 4)
    play = medic.move("mend-wounds", 4, 4, target=pip)
    fields = ("status", "health", "masked", "modifiers")

    amend(gm, play, modifier=2)
    assert now(pip, *fields) == ("active", 3, 0, [])

    amend(gm, play, modifier=-4)
    slipping = carried("ongoing", -1, until="healed", move="hold-on")
    assert now(pip, *fields) == ("dying", 0, 0, [slipping])
    assert (now(medic, "xp"), uses(medic, "first-aid")) == (1, [2])


def test_an_npc_gets_back_what_it_lost_and_the_damage_dice_are_reused():
    gm = found("stonetop")
    ogre = npc(gm, 1)
    play = gm.create().move("clash", 3, 3, target=ogre)

    assert (amend(gm, play, modifier=-2)["damage"], npc_health(gm, ogre)) == (None, 1)
    assert (amend(gm, play, modifier=1)["damage"], npc_health(gm, ogre)) == (play["damage"], 0)
    amend(gm, play, modifier=3)
    assert gm.choose(play, "strike-hard")["damage"]["dice"][0] == play["damage"]["dice"][0]


@pytest.mark.parametrize("entered", [[2], [3, 2]])
def test_damage_dice_already_rolled_cannot_be_swapped_for_better(entered):
    gm = found("stonetop")
    play = amend(gm, gm.create().move("clash", 3, 3, damage_dice=[3]), modifier=2)

    for option, better in (("avoid-attack", [10]), ("strike-hard", [10, 2])):
        with refused("wrong-dice", saying="fell on 3"):
            gm.choose(play, option, damage_dice=better)

    assert gm.choose(play, "strike-hard", damage_dice=entered)["damage"]["dice"] == [3, 2]


@pytest.mark.parametrize(
    "later",
    [
        lambda gm, pip, play: gm.choose(play, "ride", "fight"),
        lambda gm, pip, play: pip.mark_xp(amount=1),
        lambda gm, pip, play: pip.suffer_harm(amount=1),
        lambda gm, pip, play: scene(gm, "Elsewhere"),
        lambda gm, pip, play: gm.end_session(1),
    ],
)
def test_it_is_too_late_once_a_choice_is_closed_or_the_roller_has_changed(gm, pip, later):
    gm.start_session()
    play = hit(pip, "charm-creature")

    later(gm, pip, play)

    with refused("play-settled"):
        amend(gm, play, modifier=1)


def test_it_is_too_late_once_the_healed_target_has_changed(gm, pip):
    medic = gm.create("Bram", gear=[{"item": "first-aid"}])
    pip.suffer_harm(amount=2)
    play = hit(medic, "mend-wounds", target=pip)

    pip.suffer_harm(amount=1)

    with refused("play-settled", saying="Pip"):
        amend(gm, play, modifier=-20)


def test_it_is_too_late_once_the_wounded_npc_has_changed():
    gm = found("stonetop")
    ogre = npc(gm, 30)
    play = gm.create().move("clash", 3, 3, target=ogre)

    gm.strike_npc(ogre, amount=1)

    with refused("play-settled"):
        amend(gm, play, modifier=-5)


def test_play_that_changes_nobody_affected_leaves_a_roll_open(gm, pip):
    bram = gm.create("Bram")
    play = pip.move("hard-words", 3, 3, target=bram)
    bram.suffer_harm(amount=1)
    hit(pip, "take-cover")

    amended = gm.amend_move(play, reason="Cover", modifier=4)

    assert result_of(amended) == (10, "strong")
    assert amended.types == ["TookBackOutcome", "AmendedRoll"]
    assert (now(pip, "xp"), now(bram, "health")) == (0, 5)


def test_only_a_roll_is_amended_and_only_with_a_change(gm):
    pip = gm.invite().create()
    rest, play = pip.move("rest-and-relaxation"), pip.move("take-cover")

    with refused("no-roll"):
        amend(gm, rest, modifier=1)
    with refused("nothing-to-amend"):
        amend(gm, play)
    with refused("stat-not-allowed"):
        amend(gm, play, stat="grace")
