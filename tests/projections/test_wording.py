"""Sentences, recaps and forms use a game's own names and terms."""

import json

from tests.domain.games.dungeon_world import adventurers
from tests.support.homebrew import from_file, recruit, table, told
from tests.support.rules import amend, listed

GAME = """
terms: {xp: Potential, barter: Cash, health: Vigour, harm: hurt, hold: Readiness}
stats: [{id: str, name: Strength}]
classes: [{id: would-be-hero, name: Would-Be Hero, moves: [t-human]}, {id: c-two, name: Sage}]
advancements:
  - {id: a-move, name: A Move, gives: class-move}
  - {id: a-stat, name: A Stat, gives: stat}
  - {id: a-class, name: A Class, gives: new-class}
attributes:
  - {id: a-heat, name: Heat}
  - {id: a-team, name: Team, per: campaign}
moves:
  - {id: t-human, name: Human, kind: class}
  - id: t-brace
    name: Brace
    roll: {stats: [str]}
    outcomes: {strong: {effects: [{do: hold, amount: 1}, {do: modifier, value: 1, move: t-brace}]}}
    options: [{id: stand, text: Stand firm.}]
"""


def test_no_sentence_or_recap_makes_a_name_from_an_id_or_uses_a_term_that_the_game_replaced():
    gm, ada, _ = table(GAME, class_="would-be-hero")
    gm.start_session()
    gm.edit_campaign(settings={"xp_on_miss": False})
    ada.advance("a-move", move="t-human")
    ada.advance("a-stat", stat="str")
    ada.move("t-brace", 6, 6)
    ada.spend_hold("t-brace", option="stand")
    ada.suffer_harm(amount=2)
    ada.heal(amount=1)
    ada.change_barter(amount=3)
    ada.change_attribute("a-heat", by=2)
    gm.change_attribute("a-team", by=1)
    ada.advance("a-class", class_="c-two")
    gm.end_session(1)

    recaps = [gm.markdown_recap(1), gm.markdown_recap(), gm.markdown_recap(of=ada)]
    text = " ".join([*(event["text"] for event in gm.events), *recaps])

    wanted = ("the Would-Be Hero", "learned Human", "raised Strength", "life of the Sage", "3 Cash")
    assert [each for each in (*wanted, "1 Readiness", "5 Vigour") if each not in text] == []
    from_ids = ("T Human", "Would Be", "T Brace", "C Two", "A Heat", "Str ", "t-human", "t-brace")
    assert [w for w in (*from_ids, "XP", "barter", "health", "harm") if w in text] == []
    assert "went from 0 to 2 Heat" in recaps[0]
    assert "Team went from 0 to 1." in recaps[0]


def test_a_pick_a_potion_and_a_sessions_questions_are_told_as_the_table_would_tell_them():
    gm = adventurers.table()
    wizard = adventurers.adventurer(gm, "wizard")
    gm.start_session()
    wizard.move("healing-potion")
    assert "used up one Healing Potion." in gm.markdown_recap(1)
    wizard.move("healing-potion")
    gm.end_session(1, answers={"overcame": True})

    text = " ".join(event["text"] for event in gm.events)
    assert 'Race is now "Elf" (Wizard).' in text
    assert 'marked 1 XP for a yes to "Has a foe of note fallen to us?"' in text
    assert "used up Healing Potion \u00d72." in gm.markdown_recap(1)


def test_a_recap_of_rolls_that_have_no_dice_of_their_own_can_be_told():
    gm = from_file("ironsworn")
    ada = recruit(gm, stats={"edge": 3, "heart": 2, "iron": 2, "shadow": 1, "wits": 1})
    vow = gm.add_clock(name="Vow", segments=40, filled=20)
    for _ in range(3):
        play = ada.move("fulfill", 1, 2, inputs={"vow": vow["id"], "rank": "epic"})

    assert told(play)[0] == "Ada rolled 5 for Fulfill Your Vow: a strong hit."
    assert gm.recap()["dice"]["text"] == "Three rolls: three strong hits."


def test_the_list_of_moves_describes_each_input_and_the_dice_to_enter():
    gm = from_file("ironsworn")
    moves = listed(recruit(gm, stats={"edge": 3, "heart": 2, "iron": 2, "shadow": 1, "wits": 1}))

    assert [(i["name"], i["type"], i["required"]) for i in moves["fulfill"]["inputs"]][1:] == [
        ("inputs.vow", "clock", True),
        ("inputs.rank", "option", True),
    ]
    assert "troublesome" in json.dumps(moves["fulfill"]["inputs"])
    assert moves["face-danger"]["by_stat"][0]["dice"] == [6, 10, 10]
    assert (moves["burn"]["available"], moves["burn"]["inputs"][0]["name"]) == (True, "play")


def test_a_roll_that_adds_an_input_shows_the_odds_for_its_usual_value():
    _, ada, _ = table("""
        moves:
          - {id: go, name: Go, inputs: [{id: effort, default: 3}], roll: {add: input.effort}}
    """)

    shown = listed(ada)["go"]["modifiers"]

    assert shown == ada.move("go")["roll"]["modifiers"]


def test_a_respawn_names_what_it_takes(gm, pip):
    pip.advance("stat", stat="might")
    pip.advance("class-move", move="diplomacy")
    pip.mark_xp(amount=2)
    told_of = []
    for _ in range(2):
        pip.die()
        pip.respawn()
        told_of += [each["text"] for each in gm.events if each["type"] == "Respawned"][-1:]

    assert told_of == [
        "Pip respawned at level 1, losing a point of Might, Diplomacy and 2 XP.",
        "Pip respawned at level 1, losing nothing.",
    ]


def test_a_high_roll_of_harm_is_not_called_a_hit(gm, pip):
    pip.suffer_harm(amount=2)
    amend(gm, pip.move("harm-move", 4, 4), modifier=-4)

    assert [each["text"] for each in gm.events if "roll" in each["data"]][-2:] == [
        "Pip rolled 10 for Harm Move: a severe blow.",
        "Pip's Harm Move went from 10 to 6, a light blow (A slip).",
    ]
