"""Moves that are made via others, bring others, or change what others roll and spend."""

import pytest

from service.rulesets.reading import BadRuleset
from tests.support.campaign import refused
from tests.support.homebrew import table

CASTING = """
    classes: [{id: mage, name: Mage, fixed_moves: [gifted]}]
    moves:
      - id: cast
        name: Cast
        roll: {stats: [wits]}
        costs: [{do: change, path: barter, by: -1}]
        outcomes: {strong: {text: It works.}}
      - id: learn
        name: Learn
        via: cast
        outcome: {text: You learn., effects: [{do: xp, amount: 3}]}
      - id: gifted
        name: Gifted
        kind: class
        passives: [{gives: roll, move: cast, value: 2}]
        amend: [{move: cast, when: "roll.move == 'learn'", outcomes: {strong: {text: Easily.}}}]
"""


def test_a_move_via_another_has_its_roll_costs_and_bonuses_and_adds_to_its_hits():
    _, ada, _ = table(CASTING, class_="mage")
    ada.change_barter(amount=2)

    hit, miss = ada.move("learn", 4, 4), ada.move("learn", 1, 1)

    assert (hit["roll"]["total"], hit["text"]) == (10, "It works. You learn. Easily.")
    assert (miss["band"], ada.sheet["xp"], ada.sheet["barter"]) == ("miss", 3 + 1, 0)
    with refused("not-enough-barter"):
        ada.move("learn")
    with pytest.raises(BadRuleset, match="no `roll` of its own"):
        table(CASTING.replace("via: cast", "via: learn"))


def test_an_amendments_stat_can_stand_in_for_the_moves_own():
    game = CASTING.replace("outcomes: {strong: {text: Easily.}}", "stats: [grit], instead: true")
    _, ada, _ = table(game, class_="mage")
    ada.change_barter(amount=3)

    assert (ada.move("learn")["stat"], ada.move("cast")["stat"]) == ("grit", "wits")
    with refused("stat-not-allowed"):
        ada.move("learn", stat="wits")


CALLINGS = """
    levels: {base_cost: 0}
    classes:
      - {id: monk, name: Monk, moves: [faith, pray, bless]}
      - {id: spy, name: Spy, moves: [sneak]}
    advancements:
      - {id: move, name: A move, gives: class-move}
    moves:
      - {id: faith, name: Faith, kind: class, grants: [pray]}
      - {id: pray, name: Pray, kind: class, grants: [bless, faith]}
      - {id: bless, name: Bless, kind: class}
      - {id: sneak, name: Sneak, kind: class}
      - {id: unlisted, name: Unlisted, kind: class}
"""


def test_a_move_brings_those_that_it_grants_and_theirs():
    _, ada, _ = table(CALLINGS, class_="monk")

    assert ada.advance("move", move="faith")["moves"] == ["faith", "pray", "bless"]
    with refused("move-already-known"):
        ada.advance("move", move="bless")
    assert ada.correct(remove_moves=["faith"])["moves"] == []


@pytest.mark.parametrize(
    ("listed", "offered"), [("spy_moves", "sneak"), ("class_moves", "faith, pray, bless, sneak")]
)
def test_a_pick_can_be_from_the_moves_that_one_class_or_any_lists(listed, offered):
    game = CALLINGS.replace("gives: class-move", f"picks: [{{id: new, from: game.{listed}}}]")
    _, ada, _ = table(game, class_="monk")

    with refused("wrong-picks", f"takes 1 of: {offered}."):
        ada.advance("move")


def test_an_inputs_list_is_narrowed_by_its_condition():
    _, ada, _ = table("""
        tables: {rank: {spark: 1, storm: 2}}
        moves:
          - id: study
            name: Study
            inputs:
              - id: spell
                type: one-of
                from: [spark, storm]
                when: lookup(rank, option) <= level
            outcome: {text: Done.}
    """)

    assert ada.moves()[-1]["inputs"][-1]["options"] == ["spark"]
    with refused("unknown-option"):
        ada.move("study", inputs={"spell": "storm"})


def test_uses_are_spent_from_any_gear_with_the_tag():
    _, ada, _ = table("""
        moves:
          - {id: eat, name: Eat, costs: [{do: use, tag: food, count: level + 2}], outcome: {}}
    """)
    for name, tag in (("Rope", "tool"), ("Bread", "food"), ("Cheese", "Food")):
        ada.gain(name=name, uses=2, tags=[tag])

    ada.move("eat")

    assert [each["uses"] for each in ada.sheet["gear"]] == [2, 0, 1]
    with refused("item-needed", "tagged food"):
        ada.move("eat")


def test_armour_forward_waits_for_a_blow_that_armour_counts_against():
    _, ada, _ = table("""
        moves:
          - id: brace
            name: Brace
            outcome: {effects: [{do: modifier, applies: armour, value: 2}]}
    """)
    ada.move("brace")

    blows = ({"ignores_armour": True}, {"piercing": 1}, {})
    left = [ada.suffer_harm(amount=2, **each)["health"]["current"] for each in blows]

    assert left == [4, 3, 1]


def test_a_passive_can_replace_the_classs_damage():
    gm, ada, _ = table(
        """
        classes:
          - id: elk
            name: Elk
            damage: d4
            passives: [{gives: damage, value: 0, base: d12, when: xp > 0}]
        moves: [{id: gore, name: Gore, outcome: {effects: [{do: damage}]}}]
        """,
        class_="elk",
    )
    foe = gm.add_npc(name="Wolf", health=20)
    with refused("wrong-dice"):
        ada.move("gore", damage_dice=[12])
    ada.mark_xp(amount=1)

    ada.move("gore", target=foe, damage_dice=[12])

    assert gm.npc(foe)["health"] == 8


def test_triggers_follow_damage_dealt_and_healing_given_to_another():
    _, ada, bo = table("""
        triggers:
          - {event: dealt-damage, effects: [{do: xp, amount: harm.amount}]}
          - {event: gave-healing, effects: [{do: heal, to: target, amount: 2}]}
        moves:
          - {id: hit, name: Hit, outcome: {effects: [{do: damage, amount: 3}]}}
          - {id: mend, name: Mend, outcome: {effects: [{do: heal, to: party, amount: 1}]}}
    """)
    for hero in (ada, bo):
        hero.suffer_harm(amount=5)

    ada.move("hit")
    ada.move("mend")

    assert [each.sheet["health"]["current"] for each in (ada, bo)] == [2, 4]
    assert ada.sheet["xp"] == 3


def test_an_effect_on_the_others_passes_over_the_roller():
    _, ada, bo = table("""
        moves:
          - id: lead
            name: Lead
            outcome: {effects: [{do: xp, to: others}, {do: change, path: others.barter, by: 2}]}
    """)

    ada.move("lead")

    assert [(each.sheet["xp"], each.sheet["barter"]) for each in (ada, bo)] == [(0, 0), (1, 2)]


def test_an_optional_attribute_shows_only_while_it_has_a_value():
    gm, ada, _ = table("""
        attributes:
          - {id: rage, name: Rage, min: 0, optional: true}
          - {id: luck, name: Luck}
          - {id: loyalty, name: Loyalty, per: npc, optional: true}
          - {id: doom, name: Doom, per: campaign, optional: true}
    """)

    assert (ada.sheet["attributes"], ada.sheet["attribute_bounds"]) == ({"luck": 0}, {})
    assert (gm.add_npc(name="Rat")["attributes"], gm.overview["attributes"]) == ({}, {})
    assert ada.change_attribute("rage", by=2)["attributes"] == {"rage": 2, "luck": 0}
    assert ada.change_attribute("rage", to=0)["attributes"] == {"luck": 0}


def test_an_attribute_may_share_its_name_with_the_table_that_it_follows_from():
    _, ada, _ = table("""
        tables: {rank: {1: 7}}
        attributes: [{id: rank, name: Rank, derived: "lookup(rank, level)"}]
    """)

    assert ada.sheet["attributes"] == {"rank": 7}
