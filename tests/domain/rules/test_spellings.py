"""Dice and ids as people type or paste them."""

import pytest

from service.rulesets.reading import BadRuleset
from tests.support.campaign import found, refused
from tests.support.homebrew import table

SPELLINGS = [
    ("1d6 + -1", "1d6-1", [4], 3),
    ("1d20\u22122", "1d20-2", [5], 3),
    ("1d20\u00a0\u2013\u00a02", "1d20-2", [5], 3),
    ("\uff12\uff44\uff16\uff0b\uff11", "2d6+1", [1, 2], 4),
    ("2d8kh", "2d8kh1", [2, 5], 5),
    ("3d6dl1", "3d6kh2", [1, 2, 3], 5),
    ("b[2d8]+2", "2d8kh1+2", [1, 3], 5),
    ("w[2d8]", "2d8kl1", [2, 7], 2),
    ("d%", "d100", [4], 4),
]


@pytest.mark.parametrize(("typed", "spelled", "faces", "total"), SPELLINGS)
def test_dice_are_read_as_meant_wherever_they_are_written(typed, spelled, faces, total):
    gm, ada, bo = table(f"""
        items: [{{id: club, name: Club, damage: "{typed}"}}]
        moves:
          - {{id: hit, name: Hit, outcome: {{effects: [{{do: damage}}]}}}}
          - {{id: beg, name: Beg, outcome: {{effects: [{{do: change, path: xp, by: "{typed}"}}]}}}}
    """)

    rolled = gm.roll_dice(roll=typed, dice=faces)
    harm = bo.suffer_harm(roll=typed, dice=faces).events[0]
    weapons = ada.gain("club"), ada.gain(name="Stick", damage=typed)
    blows = [ada.move("hit", weapon=each, damage_dice=faces)["damage"] for each in weapons]
    ada.move("beg", effect_dice=faces)

    assert {rolled["total"], harm.amount, *(b["total"] for b in blows), ada.sheet["xp"]} == {total}
    assert {rolled["roll"], harm.roll.roll, *(g["damage"] for g in ada.sheet["gear"])} == {spelled}


def test_a_suggestion_is_never_a_word_that_only_looks_alike():
    pip = found("blorbs").create()

    with refused("unknown-move", "Did you mean exchange-blows?"):
        pip.move("blows")
    with refused("unknown-move", "Choose from"):
        pip.move("blows-up")


@pytest.mark.parametrize(
    ("effect", "unrelated"),
    [
        ("{do: stat}", "status"),
        ("{do: adjust-roll, at_most: 6}", "at_least"),
    ],
)
def test_a_slip_in_a_ruleset_gets_no_suggestion_that_means_something_else(effect, unrelated):
    with pytest.raises(BadRuleset) as caught:
        table(f"moves: [{{id: go, name: Go, outcome: {{effects: [{effect}]}}}}]")

    assert unrelated in str(caught.value).partition("Choose from")[2]
    assert "Did you mean" not in str(caught.value)
