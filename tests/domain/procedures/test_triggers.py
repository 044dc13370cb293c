"""Triggers: each event, each thing that can carry one, and taking them back."""

import pytest

from tests.support.campaign import refused
from tests.support.homebrew import pool, table, told, value
from tests.support.rules import amend, now

COUNT = "effects: [{do: change, path: tally, by: 1}]"
GAME = """
advancements: [{id: grow, name: Grow}]
attributes:
  - {id: tally, name: Tally}
  - {id: heat, name: Heat, resets: scene}
  - {id: hot, name: Hot, type: flag, derived: heat > 0}
  - {id: team, name: Team, per: campaign}
  - {id: doom, name: Doom, per: campaign}
"""
GO = "{id: go, name: Go, roll: {stats: any}, outcomes: {weak: {effects: [{do: harm, amount: 1}]}}}"


def with_triggers(*triggers):
    return table(f"{GAME}moves: [{GO}]\ntriggers: [{', '.join(triggers)}]")


@pytest.mark.parametrize(
    ("event", "cause", "tallies"),
    [
        ("rolled", lambda gm, ada: ada.move("go", stat="grit"), (1, 0)),
        ("harmed, when: harm.amount == 2", lambda gm, ada: ada.suffer_harm(amount=2), (1, 0)),
        ("leveled, when: level == 2", lambda gm, ada: ada.advance("grow"), (1, 0)),
        ("scene-started", lambda gm, ada: gm.start_scene(place="A", characters=[ada]), (1, 0)),
        ("session-started", lambda gm, ada: gm.start_session(), (1, 1)),
        ("session-ended", lambda gm, ada: gm.end_session(gm.start_session()), (1, 1)),
        ("changed, path: heat", lambda gm, ada: ada.change_attribute("heat", by=2), (1, 0)),
        ("changed, path: hot", lambda gm, ada: ada.change_attribute("heat", by=2), (1, 0)),
        ("changed, path: xp, when: change.by == 3", lambda gm, ada: ada.mark_xp(amount=3), (1, 0)),
        ("changed, path: debilities", lambda gm, ada: ada.mark_debility(text="Sore"), (1, 0)),
        ("changed, path: campaign.team", lambda gm, ada: gm.change_attribute("team", by=1), (1, 1)),
    ],
)
def test_each_event_sets_its_trigger_off_and_an_undo_takes_both_back(event, cause, tallies):
    gm, ada, bo = with_triggers(f"{{event: {event}, {COUNT}}}")

    result = cause(gm, ada)

    assert (value(ada, "tally"), value(bo, "tally")) == tallies
    gm.undo(result)
    assert (value(ada, "tally"), value(bo, "tally")) == (0, 0)


def test_a_class_a_move_a_worn_item_and_a_debility_trigger_only_for_whoever_has_them():
    on = f"triggers: [{{event: session-started, {COUNT}}}]"
    gm, ada, bo = table(
        f"{GAME}classes: [{{id: monk, name: Monk, {on}}}, {{id: thug, name: Thug}}]\n"
        f"moves: [{{id: pray, name: Pray, kind: class, {on}}}]\n"
        f"items: [{{id: bell, name: Bell, {on}}}]\n"
        f"debilities: [{{id: cursed, name: Cursed, {on}}}]\n",
        class_="thug",
    )
    ada.correct(class_="monk", add_moves=["pray"])
    ada.gain("bell")
    ada.mark_debility(debility="cursed")
    bo.edit_gear(bo.gain("bell"), worn=False)

    causes = [event.reason for event in gm.start_session().events[1:]]

    assert causes == ["Monk", "Pray", "Bell", "Cursed"]
    assert (value(ada, "tally"), value(bo, "tally")) == (4, 0)


def test_a_campaigns_trigger_runs_once_however_many_characters_there_are():
    gm, _, _ = with_triggers(
        "{event: session-started, per: campaign,"
        " effects: [{do: change, path: campaign.team, by: 2}]}",
        "{event: changed, path: campaign.team, per: campaign, name: Fate,"
        " effects: [{do: change, path: campaign.doom, by: change.by + 1}]}",
    )

    assert told(gm.start_session())[1:] == [
        "Team went from 0 to 2 (Bare).",
        "Doom went from 0 to 3 (Fate).",
    ]


def chain_of(length):
    return with_triggers(f"{{event: changed, path: tally, when: tally <= {length}, {COUNT}}}")[1]


def test_triggers_may_set_each_other_off_eight_deep_and_no_deeper():
    assert chain_of(8).change_attribute("tally", by=1)["attributes"]["tally"] == 9
    with refused("triggers-too-deep"):
        chain_of(9).change_attribute("tally", by=1)


def test_an_amendment_takes_back_what_the_old_outcome_set_off_and_runs_the_new_ones():
    gm, ada, _ = with_triggers(
        "{event: harmed, effects: [{do: change, path: campaign.doom, by: 1}]}",
        "{event: changed, path: campaign.doom, effects: [{do: change, path: heat, by: 1}]}",
        f"{{event: rolled, when: roll.stat == 'wits', {COUNT}}}",
    )
    play = ada.move("go", 4, 4, stat="grit")
    assert (pool(gm, "doom"), value(ada, "heat"), value(ada, "tally")) == (1, 1, 0)

    amend(gm, play, stat="wits", modifier=2)

    assert (pool(gm, "doom"), value(ada, "heat"), value(ada, "tally")) == (0, 0, 1)
    assert now(ada, "health") == 6


def test_a_reset_and_a_correction_set_nothing_off():
    gm, ada, _ = with_triggers(
        f"{{event: changed, path: heat, when: change.by < 0, {COUNT}}}",
        f"{{event: changed, path: xp, {COUNT}}}",
    )
    ada.change_attribute("heat", by=2)

    gm.start_scene(place="The yard")
    ada.correct(xp=4)

    assert (value(ada, "heat"), value(ada, "tally")) == (0, 0)


def test_a_triggers_dice_can_be_entered_with_the_harm_that_sets_it_off():
    _, ada, _ = with_triggers("{event: harmed, effects: [{do: change, path: tally, by: 1d6}]}")

    assert ada.suffer_harm(amount=1, effect_dice=[4])["attributes"]["tally"] == 4


def test_a_trigger_that_kills_its_character_leaves_the_others_undisturbed():
    gm, ada, bo = with_triggers(
        "{event: session-ended, when: tally > 0, effects: [{do: status, status: dead}, {do: xp}]}",
        "{event: session-ended, effects: [{do: xp}]}",
    )
    ada.change_attribute("tally", by=1)

    ended = gm.end_session(gm.start_session())

    assert (now(ada, "status", "xp"), now(bo, "xp")) == (("dead", 0), 1)
    assert ended.types[-1] == "SessionEnded"
