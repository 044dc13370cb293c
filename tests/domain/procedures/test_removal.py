"""Taking a character out of the present, while their past stays."""

from tests.support.campaign import found, refused
from tests.support.rules import bond, hit, now, scene

HOUSE_RULES = """
id: house
name: House
extends: blorbs
moves:
  - {id: feast, name: Feast, outcome: {effects: [{do: xp, to: party, amount: 1}]}}
  - id: dare
    name: Dare
    target: other-character
    outcome: {effects: [{do: choose, chooser: target}]}
    options: [{id: accept, text: Accept.}]
  - id: gift
    name: Gift
    target: other-character
    outcome: {effects: [{do: choose}]}
    options: [{id: coin, text: A coin., effects: [{do: barter, to: target, amount: 1}]}]
"""


def test_a_removed_character_is_in_no_list_session_or_scene_until_that_is_undone(gm, pip):
    trial = gm.create("Trial")
    gm.start_session()
    scene(gm, "The mill")
    before = gm.overview

    removal = trial.remove_character()

    overview = gm.overview
    assert removal["name"] == "Trial"
    assert removal.receipt["sheets"] == []
    assert overview["characters"] == overview["session"]["characters"] == [pip.id]
    assert overview["scenes"][0]["characters"] == overview["scenes"][0]["present"] == [pip.id]
    gm.undo(removal)
    assert gm.overview == before


def test_nothing_is_done_to_a_removed_character(gm, pip):
    trial = gm.create("Trial")
    shield = pip.gain("shield")
    trial.remove_character()

    for attempt in (
        lambda: pip.give_gear(shield, to=trial),
        lambda: pip.move("mend-wounds", target=trial),
        lambda: bond(pip, trial),
        lambda: gm.start_session(characters=[trial]),
    ):
        with refused("not-found"):
            attempt()


def test_party_effects_and_a_sessions_end_pass_them_by():
    gm = found(HOUSE_RULES)
    pip, trial = gm.create(), gm.create("Trial")
    session = gm.start_session()
    trial.remove_character()

    assert pip.move("feast").types == ["MadeMove", "MarkedXP"]
    ended = gm.end_session(session, answers={"learned": True})
    assert (ended.types, ended["characters"]) == (["MarkedXP", "SessionEnded"], [pip.id])


def test_nobody_is_left_waiting_for_them():
    gm = found(HOUSE_RULES)
    pip, trial = gm.create(), gm.create("Trial")
    gm.start_session()
    ours, theirs = bond(pip, trial), bond(trial, pip)
    pip.propose_resolution(ours)
    trial.propose_resolution(theirs)
    pip.move("dare", target=trial)
    trial.move("dare", target=pip)
    gift = pip.move("gift", target=trial)

    trial.remove_character()

    assert [each["play_id"] for each in gm.pending] == [gift["id"]]
    assert gm.choose(gift, "coin").warnings == ["nothing-to-act-on"]
    pip.erase_bond(ours)
    assert now(pip, "bonds") == []


def test_their_past_stays(gm, pip):
    trial = gm.create("Trial")
    session = gm.start_session()
    hit(trial, "take-cover")
    trial.mark_xp(amount=2)
    gm.end_session(session)
    then, recap, sheet = gm.head, gm.markdown_recap(1), trial.sheet
    gm.start_session()

    trial.remove_character()

    assert gm.session(1)["characters"] == [pip.id, trial.id]
    assert (gm.markdown_recap(1), trial.sheet_at(then)) == (recap, sheet)
    assert gm.recap(of=trial)["title"].startswith("Trial")


def test_rules_that_a_removed_sheet_does_not_fit_stand_in_the_way_of_its_return(gm):
    removal = gm.create("Trial").remove_character()
    gm.adopt_ruleset("sword")

    with refused("has-dependents"):
        gm.undo(removal)
