"""The `change` effect, dice in effects, and taking both back."""

import pytest

from tests.support.campaign import found, refused
from tests.support.homebrew import pool, table, told, value, warned
from tests.support.rules import amend, listed, now, offers, pick, result_of

FIELDS = """
debilities: [{id: dazed, name: Dazed}, {id: no-hope, name: Hopeless}]
items: [{id: rope, name: Rope}]
attributes:
  - {id: heat, name: Heat, min: 0, max: 3}
  - {id: wanted, name: Wanted, type: flag}
  - {id: look, name: Look, type: text}
  - {id: vice, name: Vice, type: one-of, options: [luxury, faith]}
  - {id: trades, name: Trades, type: set, options: [smith, spy], start: [smith]}
  - {id: punch, name: Punch, type: dice}
  - {id: poise, name: Poise, min: 0, max: 10 - 2 * count(debilities) - heat, start: 9}
  - {id: debt, name: Debt, per: pair, min: 0}
  - {id: team, name: Team, per: campaign, min: 0}
  - {id: rage, name: Rage, per: npc, max: 5}
"""


def game(strong="", weak="", costs="", more=""):
    outcomes = f"{{strong: {{effects: [{strong}]}}, weak: {{effects: [{weak}]}}}}"
    move = f"{{id: go, name: Go, roll: {{}}, costs: [{costs}], outcomes: {outcomes}, {more}}}"
    return table(f"{FIELDS}moves: [{move}]")


def change(words):
    return f"{{do: change, path: {words}}}"


@pytest.mark.parametrize(
    ("effect", "field", "after"),
    [
        ("heat, by: 2", "heat", 2),
        ("self.heat, to: level + 9", "heat", 3),
        ("wanted, to: true", "wanted", True),
        ("wanted, to: level > 0", "wanted", True),
        ("look, to: Covered in soot", "look", "Covered in soot"),
        ("vice, to: faith", "vice", "faith"),
        ("trades, add: spy", "trades", ["smith", "spy"]),
        ("trades, remove: [smith]", "trades", []),
        ("trades, to: game.trades", "trades", ["smith", "spy"]),
        ("punch, to: d8 + 1", "punch", "d8+1"),
        ("stats.grit, by: 9", "stats", {"grit": 3, "wits": 0}),
        ("xp, by: 2", "xp", 2),
        ("barter, to: 5", "barter", 5),
        ("health, by: -2", "health", 4),
        ("debilities, add: dazed", "debilities", ["Dazed"]),
        ("gear, add: [rope]", "gear", [("rope", None)]),
        ("party.heat, by: 1", "heat", 1),
    ],
)
def test_each_form_of_change_is_made_and_an_amendment_takes_it_back(effect, field, after):
    gm, ada, bo = game(change(effect))
    before = ada.sheet, bo.sheet

    play = ada.move("go", 5, 5)

    assert (value(ada, field) if field in before[0]["attributes"] else now(ada, field)) == after
    amend(gm, play, modifier=-1)
    assert (ada.sheet, bo.sheet) == before


@pytest.mark.parametrize(
    ("cost", "code"),
    [
        ("heat, by: -1", "cannot-pay"),
        ("heat, by: 4", "cannot-pay"),
        ("stats.grit, by: -3", "cannot-pay"),
        ("campaign.team, by: -1", "cannot-pay"),
        ("pair.debt, by: -1", "cannot-pay"),
        ("trades, remove: spy", "cannot-pay"),
        ("trades, add: smith", "cannot-pay"),
        ("debilities, remove: dazed", "cannot-pay"),
        ("gear, remove: rope", "cannot-pay"),
        ("health, by: -7", "cannot-pay"),
        ("target.rage, by: 1", "cannot-pay"),
        ("xp, by: -1", "not-enough-xp"),
        ("barter, by: -1", "not-enough-barter"),
    ],
)
def test_what_cannot_be_paid_as_a_cost_is_only_a_warning_in_an_outcome(cost, code):
    _, ada, bo = game(costs=change(cost))
    assert listed(ada, target=bo)["go"]["why_not_code"] == code
    with refused(code):
        ada.move("go", target=bo)

    _, ada, bo = game(change(cost))
    assert len(ada.move("go", 5, 5, target=bo).warnings) == 1


def test_an_option_that_must_be_paid_in_full_is_refused_with_nobody_to_pay_towards():
    spend = change("pair.debt, by: -1, in_full: true")
    gm, ada, _ = game("{do: choose}", more=f"options: [{{id: it, text: It., effects: [{spend}]}}]")

    with refused("cannot-pay"):
        gm.choose(ada.move("go", 5, 5), "it")


def test_a_cost_that_an_input_decides_does_not_hide_its_move():
    gm, ada, _ = game(costs=change("input.vow, by: -2"), more="inputs: [{id: vow, type: clock}]")
    vow = gm.add_clock(name="Vow", segments=4, filled=3)

    assert listed(ada)["go"]["available"]
    ada.move("go", inputs={"vow": vow["id"]})
    with refused("cannot-pay", "Vow cannot go below 0"):
        ada.move("go", inputs={"vow": vow["id"]})


def test_changes_harm_and_healing_reach_an_npc_and_are_taken_back():
    strong = [change("target.rage, by: 9"), change("target.armour, by: -1")]
    strong += ["{do: harm, to: target, amount: 4}", "{do: heal, to: target, amount: 1}"]
    gm, ada, _ = game(", ".join(strong))
    rat = gm.add_npc(name="Rat", health=6, armour=2)

    play = ada.move("go", 5, 5, target=rat)

    assert gm.npc(rat) == rat | {"health": 3, "armour": 1, "attributes": {"rage": 5}}
    assert warned(play) == ["Rage cannot go above 5."]
    amend(gm, play, modifier=-1)
    assert gm.npc(rat) == rat


def test_an_effect_with_nobody_to_act_on_says_so():
    _, ada, _ = game(change("target.heat, by: 1"))

    assert ada.move("go", 5, 5).warnings == ["no-target"]
    gone = ada.seat.create("Cy", stats={"grit": 0, "wits": 0})
    gone.die()
    assert warned(ada.move("go", 5, 5, target=gone)) == ["An effect of Go found nothing to act on."]


@pytest.mark.parametrize("how", ["amend", "undo"])
def test_pairs_and_pools_are_taken_back(how):
    paths = ("pair.debt", "reverse.debt", "campaign.team")
    gm, ada, bo = game(", ".join(change(f"{path}, by: 2") for path in paths))
    play = ada.move("go", 5, 5, target=bo)
    assert (value(ada, "debt"), value(bo, "debt"), pool(gm, "team")) == ({bo.id: 2}, {ada.id: 2}, 2)

    amend(gm, play, modifier=-1) if how == "amend" else gm.undo(play)

    assert (any(value(ada, "debt").values()), any(value(bo, "debt").values())) == (False, False)
    assert pool(gm, "team") == 0


def test_a_roll_is_settled_once_a_pool_that_it_filled_has_changed():
    gm, ada, _ = game(change("campaign.team, by: 2"))
    play = ada.move("go", 5, 5)
    gm.change_attribute("team", by=-1)

    with refused("play-settled"):
        amend(gm, play, modifier=-1)


@pytest.mark.parametrize("effect", ["debilities, add: dazed", "heat, by: 2"])
def test_an_amendment_gives_back_just_what_a_moving_bound_cut_off(effect):
    gm, ada, _ = game(change(effect))
    ada.change_attribute("poise", by=-1)
    ada.change_attribute("poise", by=1)
    play = ada.move("go", 5, 5)
    assert told(play)[-1] == "Ada's Poise went from 9 to 8 (its limit changed)."

    amend(gm, play, modifier=-1)

    assert value(ada, "poise") == 9


def test_a_start_that_a_moving_bound_cut_off_is_lost_too():
    gm, ada, _ = game(change("debilities, add: dazed"))
    amend(gm, ada.move("go", 5, 5), modifier=-1)
    assert value(ada, "poise") == 9

    ada.move("go", 5, 5)
    ada.clear_debility("dazed")

    assert value(ada, "poise") == 8


def test_an_amendment_takes_back_a_gain_and_the_room_that_was_made_for_it():
    gm, ada, _ = game(f"{change('debilities, remove: dazed')}, {change('poise, by: 2')}")
    ada.mark_debility(debility="dazed")

    amend(gm, ada.move("go", 5, 5), modifier=-1)

    assert value(ada, "poise") == 8


def test_dice_in_an_effect_are_an_event_of_their_own_and_can_be_entered():
    gm, ada, bo = game(change("party.barter, by: 2d6kh1 + 1d4"))
    gm.load_dice(2, 5, 1)

    rolled = ada.move("go", 5, 5)
    entered = ada.move("go", 5, 5, effect_dice=[1, 2, 3])

    assert rolled.types == ["RolledMove", *["RolledForEffect"] * 2, *["ChangedBarter"] * 2]
    assert [(r["roll"], r["dice"], r["source"]) for r in entered["effect_rolls"]] == [
        ("2d6kh1", [2], "table"),
        ("1d4", [3], "table"),
    ]
    assert (ada.sheet["barter"], bo.sheet["barter"]) == (11, 11)
    for faces in ([1, 2], [1, 2, 5], [1, 2, 3, 4]):
        with refused("wrong-dice"):
            ada.move("go", 5, 5, effect_dice=faces)


def test_an_amendment_uses_an_effects_dice_again():
    gm, ada, _ = game(change("barter, by: 1d20 + 100"), change("barter, by: 1d20"))
    play = ada.move("go", 4, 5, effect_dice=[13])

    amend(gm, play, modifier=1)
    assert ada.sheet["barter"] == 113
    amend(gm, play, modifier=-9)
    amend(gm, play, modifier=8)
    assert ada.sheet["barter"] == 13


def test_two_different_stats_can_be_drawn_from_the_games_list():
    raised = change("'stats[option]', by: 1")
    option = f"{{id: up, text: 'Raise {{option}}.', each: game.stats, effects: [{raised}]}}"
    gm, ada, _ = game("{do: choose, count: 2}", more=f"options: [{option}]")
    play = ada.move("go", 5, 5)

    assert offers(play) == pick(2, "grit wits")
    assert play["pending"][0]["options"][0]["text"] == "Raise Grit."
    with refused("repeated-option"):
        gm.choose(play, "grit", "grit")
    gm.choose(play, "grit", "wits")
    assert ada.sheet["stats"] == {"grit": 1, "wits": 1}


@pytest.mark.parametrize("effect", ["{do: debility}", change("debilities, add: answer.text")])
def test_words_that_name_one_of_the_games_debilities_mark_that_one(effect):
    option = f"{{id: it, text: It., needs: [text], effects: [{effect}]}}"
    gm, ada, _ = game("{do: choose}", more=f"options: [{option}]")

    gm.choose(ada.move("go", 5, 5), "it", text="hopeless")

    assert [(d["id"], d["text"]) for d in ada.sheet["debilities"]] == [("no-hope", "Hopeless")]


def test_a_move_on_ones_own_roll_is_not_blocked_by_its_own_cost():
    gm, ada, _ = table("""
        meters: [{id: luck, name: Luck, max: 3, start: 3}]
        moves:
          - id: go
            name: Go
            roll: {}
            outcomes: {miss: {effects: [{do: meter, meter: luck, amount: -1}]}}
          - id: push
            name: Push
            target: own-play
            costs: [{do: meter, meter: luck, amount: -1}]
            outcome: {effects: [{do: adjust-roll, value: 1}]}
    """)
    play = ada.move("go", 3, 3)

    ada.move("push", play=play)
    ada.move("push", play=play)

    assert (result_of(gm.play(play)), value(ada, "luck"), ada.sheet["xp"]) == ((8, "weak"), 1, 0)


def test_damage_waits_for_a_choice_that_may_add_to_it():
    option = "{id: hard, text: Hard., damage: {dice: 1d6}}"
    gm, ada, _ = game("{do: choose}, {do: damage, amount: 1d8}", more=f"options: [{option}]")
    play = ada.move("go", 5, 5)
    assert play["damage"] is None

    assert gm.choose(play, "hard", damage_dice=[7, 4])["damage"]["total"] == 11


def test_an_amended_roll_rerolls_a_damage_face_that_its_new_die_cannot_show():
    gm, ada, _ = game(
        "{do: damage, amount: 1d8 + 1d4, mode: advantage}", "{do: damage, amount: 1d8 + 1d4}"
    )
    gm.load_dice(3, 8, 2, 1)

    assert amend(gm, ada.move("go", 5, 5), modifier=-1)["damage"]["dice"] == [3, 1]


@pytest.mark.parametrize("by_move", [True, False])
def test_someone_dying_at_full_health_can_be_healed(by_move):
    _, ada, bo = game("{do: status, status: dying}", "{do: heal, to: target, amount: full}")
    ada.move("go", 5, 5)

    bo.move("go", 4, 4, target=ada) if by_move else ada.heal(amount=1)

    assert ada.sheet["status"] == "active"


def test_hold_outlasts_its_scene_only_where_the_rules_say():
    gm, ada, bo = game(
        "{do: hold, amount: 2, until: null}",
        "{do: hold, amount: 2}",
        more="options: [{id: it, text: It.}]",
    )
    ada.move("go", 5, 5)
    bo.move("go", 4, 4)
    ada.spend_hold("go", option="it")

    gm.start_scene(place="Elsewhere")

    assert (now(ada, "holds"), now(bo, "holds")) == ({"go": 1}, {})
    assert [each["id"] for each in listed(ada)["go"]["hold_options"]] == ["it"]


def test_damage_waits_for_a_pick_that_another_move_adds():
    gm = found("""
        id: edge
        name: Edge
        stats: [{id: grit, name: Grit}]
        creation: {class_moves: 1}
        moves:
          - id: cut
            name: Cut
            outcome: {effects: [{do: damage, amount: 2}]}
            options: [{id: deep, text: Deeper., damage: {dice: 1d6}}]
          - {id: keen, name: Keen, kind: class, amend: [{move: cut, picks: 1}]}
    """)
    play = gm.create(stats={"grit": 0}, moves=["keen"]).move("cut")
    assert play["damage"] is None
    assert gm.choose(play, "deep", damage_dice=[5])["damage"]["total"] == 7
