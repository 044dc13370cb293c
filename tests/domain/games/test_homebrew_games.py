"""Published games that Scribe does not bundle are enforced from their files alone."""

import pytest

from tests.support.campaign import refused
from tests.support.homebrew import from_file, pool, recruit, told, value
from tests.support.rules import amend, listed, now, offers, pick, result_of

IRON_STATS = {"edge": 3, "heart": 2, "iron": 2, "shadow": 1, "wits": 1}


def party(game, **stats):
    gm = from_file(game)
    return gm, recruit(gm, "Ada", stats), recruit(gm, "Bo", stats)


def test_capes_pulling_a_string_spends_it_and_fills_the_pool():
    gm, ada, bo = party("capes", danger=2)
    ada.change_attribute("strings", by=1, with_=bo)
    ada.change_attribute("highlighted", add="danger")
    ada.mark_debility(debility="afraid")

    play = ada.move("pull-a-string", 5, 4, target=bo, effect_dice=[3])

    assert told(play) == [
        "Ada's Strings towards Bo went from 1 to 0 (Pull a String).",
        "Ada rolled 10 for Pull a String on Bo: a strong hit.",
        "Ada rolled 3 on 1d4 for Pull a String.",
        "Team went from 1 to 4 (Pull a String).",
        "Bo's Savior went from +0 to -1 (Pull a String).",
        "Ada marked 1 Potential (Capes).",
    ]
    assert [(m["label"], m["value"]) for m in play["roll"]["modifiers"]] == [
        ("Danger", 2),
        ("Burden", -1),
    ]
    with refused("cannot-pay", "Strings cannot go below 0"):
        ada.move("pull-a-string", target=bo)
    gm.change_attribute("team", to=0)
    with refused("requirement-not-met", "You are on your own."):
        ada.move("pull-a-string", target=bo)


def test_capes_a_move_is_available_if_it_can_be_paid_for_towards_anyone():
    gm, ada, bo = party("capes")
    cy = recruit(gm, "Cy")
    assert listed(ada)["pull-a-string"]["why_not_code"] == "cannot-pay"

    ada.change_attribute("strings", by=1, with_=cy)

    assert listed(ada)["pull-a-string"]["available"]
    assert not listed(ada, target=bo)["pull-a-string"]["available"]


def test_masks_labels_shift_until_one_is_at_its_limit_and_then_a_condition_is_marked():
    gm, ada, _ = party("masks", danger=2)
    shift = {"up": "danger", "down": "mundane"}
    ada.mark_debility(debility="angry")

    ada.move("shift-labels", inputs=shift)
    stuck = ada.move("shift-labels", inputs=shift)

    assert offers(stuck) == pick(1, "afraid guilty hopeless insecure")
    with refused("unknown-option"):
        gm.choose(stuck, "angry")
    gm.choose(stuck, "afraid")
    assert (ada.sheet["stats"]["danger"], ada.sheet["stats"]["mundane"]) == (3, -1)
    assert now(ada, "debilities") == ["Angry", "Afraid"]
    assert result_of(ada.move("engage", 3, 3)) == (7, "weak")
    with refused("requirement-not-met", "two different"):
        ada.move("shift-labels", inputs={"up": "freak", "down": "freak"})


def test_masks_influence_adds_to_rolls_against_one_person_and_can_be_given_up():
    gm, ada, bo = party("masks")
    gm.choose(ada.move("defend", 5, 5, target=bo), "influence")

    assert value(ada, "influence") == {bo.id: True}
    assert result_of(ada.move("provoke", 3, 3, target=bo)) == (7, "weak")
    theirs = bo.move("provoke", 4, 4, target=ada)
    assert result_of(theirs) == (8, "weak")

    ada.move("use-influence", play=theirs)

    assert result_of(gm.play(theirs)) == (6, "miss")
    assert (value(ada, "influence"), bo.sheet["xp"]) == ({bo.id: False}, 1)


def test_masks_team_turns_a_miss_into_a_hit_and_returns_to_one_after_the_session():
    gm, ada, bo = party("masks")
    gm.start_session()
    missed = ada.move("engage", 3, 3)
    assert told(missed)[-1] == "Ada marked 1 Potential for missing Directly Engage a Threat."

    bo.move("help", play=missed)

    assert (gm.play(missed)["band"], ada.sheet["xp"], pool(gm, "team")) == ("weak", 0, 0)
    with refused("cannot-pay", "Team cannot go below 0"):
        bo.move("help", play=missed)
    gm.end_session(1)
    assert pool(gm, "team") == 1


def test_masks_team_spent_on_a_roll_that_added_team_stays_spent():
    gm, ada, bo = party("masks")
    comfort = ada.move("comfort", 5, 5, target=bo)

    bo.move("help", play=comfort)

    assert (result_of(gm.play(comfort)), pool(gm, "team")) == ((11, "strong"), 1)


def test_masks_has_no_health_and_a_blow_is_rolled_with_conditions_alone():
    _, ada, _ = party("masks")
    marked = ada.mark_debility(debility="guilty")
    ada.add_modifier(label="Inspired", lasts="forward", value=1)

    assert told(marked) == ["Ada has a condition: Guilty."]
    assert result_of(ada.move("powerful-blow", 3, 3)) == (7, "weak")
    assert (len(ada.sheet["modifiers"]), ada.sheet["health"]["max"]) == (1, 0)
    with refused("not-in-this-game"):
        ada.suffer_harm(amount=1)


def test_monster_of_the_week_luck_makes_a_roll_twelve_until_it_runs_out():
    gm, ada, _ = party("monster-of-the-week")
    ada.change_attribute("luck", to=1)
    missed = ada.move("under-pressure", 1, 2)

    ada.move("lucky-roll", play=missed)

    assert (result_of(gm.play(missed)), ada.sheet["xp"]) == ((12, "strong"), 0)
    assert (value(ada, "luck"), value(ada, "doomed")) == (0, True)
    with refused("cannot-pay"):
        ada.move("lucky-roll", play=ada.move("under-pressure", 1, 2))


def test_monster_of_the_week_a_serious_wound_worsens_until_it_is_treated():
    gm, ada, bo = party("monster-of-the-week")
    ada.suffer_harm(from_=gm.add_npc(template="ghoul"))
    assert not value(ada, "unstable")

    ada.suffer_harm(amount=1)
    gm.start_scene(place="The crypt")
    assert (value(ada, "unstable"), now(ada, "health"), now(bo, "health")) == (True, 3, 8)

    bo.move("first-aid", target=ada)
    gm.start_scene(place="The van")
    assert (value(ada, "unstable"), now(ada, "health")) == (False, 3)


def test_monster_of_the_week_luck_takes_back_a_wound():
    _, ada, _ = party("monster-of-the-week")
    ada.suffer_harm(amount=5)

    ada.move("lucky-escape")

    assert (now(ada, "health"), value(ada, "unstable"), value(ada, "luck")) == (8, False, 6)


@pytest.mark.parametrize(("yeses", "xp"), [(0, 0), (1, 1), (2, 1), (3, 2), (4, 2)])
def test_monster_of_the_week_pays_for_a_session_by_threshold(yeses, xp):
    gm, ada, bo = party("monster-of-the-week")
    gm.start_session(characters=[ada])

    gm.end_session(1, answers={each["id"]: True for each in gm.rules["questions"][:yeses]})

    assert (ada.sheet["xp"], bo.sheet["xp"]) == (xp, 0)


@pytest.mark.parametrize(("by", "hx", "xp"), [(3, 3, 0), (4, 1, 1), (-2, -2, 0), (-3, 0, 1)])
def test_apocalypse_world_hx_rolls_over_at_either_end_for_experience(by, hx, xp):
    _, ada, bo = party("apocalypse-world")

    ada.change_attribute("hx", by=by, with_=bo)

    assert (value(ada, "hx"), ada.sheet["xp"], value(bo, "hx")) == ({bo.id: hx}, xp, {})


def test_apocalypse_world_being_hurt_raises_hx_and_help_rolls_it():
    gm, ada, bo = party("apocalypse-world")
    bo.change_attribute("hx", to=2, with_=ada)

    ada.move("hurt", target=bo, inputs={"segments": 2})
    missed = ada.move("under-fire", 3, 3)
    helped = bo.move("help", 3, 3, play=missed)

    assert (value(bo, "hx"), bo.sheet["xp"]) == ({ada.id: 1}, 1)
    assert (result_of(helped), result_of(gm.play(missed))) == ((7, "weak"), (7, "weak"))


def test_apocalypse_world_a_highlighted_stat_marks_once_however_often_the_roll_changes():
    gm, ada, bo = party("apocalypse-world")
    ada.change_attribute("highlighted", to=["cool", "hard"])
    bo.change_attribute("highlighted", to=["hot"])

    play = ada.move("under-fire", 3, 3)
    bo.move("help", 5, 5, play=play)
    amend(gm, play, modifier=2)
    bo.move("under-fire", 3, 3)

    assert (ada.sheet["xp"], bo.sheet["xp"]) == (1, 0)
    with refused("wrong-value", "at most 2"):
        ada.change_attribute("highlighted", to=["cool", "hard", "hot"])


def test_monsterhearts_strings_are_cut_gained_and_pulled():
    gm, ada, bo = party("monsterhearts")
    bo.change_attribute("strings", by=1, with_=ada)

    first = ada.move("shut-down", 5, 5, target=bo)
    assert offers(first) == pick(1, "cut forward")
    gm.choose(first, "cut")
    gm.choose(ada.move("shut-down", 5, 5, target=bo), "gain")
    assert (value(ada, "strings"), value(bo, "strings")) == ({bo.id: 1}, {ada.id: 0})

    gm.choose(ada.move("pull-strings", target=bo), "label", text="Snitch")
    assert (value(ada, "strings"), now(bo, "debilities")) == ({bo.id: 0}, ["Snitch"])


def test_monsterhearts_a_string_can_be_on_an_npc_but_not_on_nobody():
    gm, ada, _ = party("monsterhearts")
    coach = gm.add_npc(name="Coach")
    gm.choose(ada.move("shut-down", 5, 5, target=coach), "gain")

    assert listed(ada)["pull-strings"]["available"]
    with refused("cannot-pay"):
        ada.move("pull-strings")
    ada.move("pull-strings", target=coach)
    assert value(ada, "strings") == {coach["id"]: 0}
    assert not listed(ada)["pull-strings"]["available"]


@pytest.mark.parametrize(
    ("faces", "bonus", "result"),
    [
        ((4, 6, 6), 0, (7, "strong")),
        ((4, 7, 6), 0, (7, "weak")),
        ((4, 7, 7), 0, (7, "miss")),
        ((6, 10, 9), 3, (10, "weak")),
    ],
)
def test_ironsworn_an_action_must_beat_each_challenge_die_and_stops_at_ten(faces, bonus, result):
    _, ada, _ = party("ironsworn", **IRON_STATS)

    play = ada.move("face-danger", *faces, stat="edge", modifier=bonus)

    assert (result_of(play), play["roll"]["against"]) == (result, list(faces[1:]))


def test_ironsworn_a_vow_gains_ticks_by_rank_and_is_rolled_by_its_full_boxes():
    gm, ada, _ = party("ironsworn", **IRON_STATS)
    vow = gm.add_clock(name="Find the heir", segments=40, filled=7)
    inputs = {"vow": vow["id"], "rank": "dangerous"}
    ada.move("milestone", inputs=inputs)
    ada.move("milestone", inputs=inputs)

    play = ada.move("fulfill", 5, 8, inputs=inputs)
    assert (result_of(play), gm.clock(vow)["filled"]) == ((5, "miss"), 4)
    with refused("requirement-not-met", "progress roll"):
        ada.move("burn", play=play)

    amend(gm, play, dice=[4, 1])
    assert (gm.clock(vow)["filled"], ada.sheet["xp"]) == (23, 2)


def test_ironsworn_burning_momentum_beats_the_dice_below_it_and_resets_it():
    gm, ada, _ = party("ironsworn", **IRON_STATS)
    ada.change_attribute("momentum", to=8)
    ada.mark_debility(debility="shaken")
    play = ada.move("face-danger", 1, 7, 5, stat="edge")

    ada.move("burn", play=play)

    # It resets to 1 with a debility, and the strong hit then adds 1.
    assert (result_of(gm.play(play)), value(ada, "momentum")) == ((8, "strong"), 2)
    with refused("requirement-not-met", "too low"):
        ada.move("burn", play=play)


def test_ironsworn_momentum_lost_to_a_debility_does_not_return_when_it_clears():
    _, ada, _ = party("ironsworn", **IRON_STATS)
    ada.change_attribute("momentum", to=10)

    ada.mark_debility(debility="wounded")
    ada.clear_debility("wounded")

    assert value(ada, "momentum") == 9
