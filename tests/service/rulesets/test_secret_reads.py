"""A ruleset may not show players the value of an attribute that it calls secret."""

import pytest

from service.rulesets.reading import BadRuleset, Draft

GAME = """
id: dread
name: Dread
stats: [{id: nerve, name: Nerve}]
attributes:
  - {id: doom, name: Doom, per: campaign, visibility: gm}
  - {id: weakness, name: Weakness, per: npc, visibility: gm}
  - {id: hit-points, name: Hit Points}
"""


def load(more):
    return Draft.read((GAME + more).encode(), is_json=False).resolve()


def move(fields):
    return f"moves: [{{id: act, name: Act, kind: class, {fields}}}]"


@pytest.mark.parametrize(
    "more",
    [
        move("roll: {add: campaign.doom}"),
        move("roll: {add: 1 + target.weakness}"),
        move("passives: [{gives: roll, value: campaign.doom}]"),
        move("outcome: {}, inputs: [{id: size, usual: campaign.doom}]"),
        "  - {id: omen, name: Omen, per: campaign, derived: doom / 2}",
        "  - {id: omen, name: Omen, per: npc, max: weakness}",
    ],
)
def test_a_secret_cannot_be_read_where_its_value_would_show(more):
    with pytest.raises(BadRuleset, match="is secret, and players would see it"):
        load(more)


def test_a_condition_and_another_secret_may_read_one():
    secret = "  - {id: omen, name: Omen, per: campaign, visibility: gm, derived: doom / 2}\n"
    rules = load(secret + move("outcome: {effects: [{do: xp, when: campaign.doom > 3}]}"))
    assert "omen" in rules.attributes_of["campaign"]


def test_a_hyphen_in_a_name_is_told_from_a_minus():
    with pytest.raises(BadRuleset, match="write `_` for `-`: hit_points"):
        load(move("roll: {add: hit-points}"))
