"""What each name and function of an expression comes to, in the middle of a move."""

import json

from tests.support.campaign import found
from tests.support.homebrew import bare, recruit

NUMBERS = {
    "1 + 2 * 3 - -1": 8, "(1 + 2) * 3": 9, "7 / 2": 3, "(-7) / 2": -4, "7 / 0": 0,
    "min(3, 1, 2)": 1, "max(3, 1)": 3, "if(level == 1, 5, 6)": 5, "3d1 + 1": 4,
    "lookup(mods, 0)": -1, "lookup(mods, 12)": 0, "lookup(mods, 99)": 2,
    "lookup(dues, class)": 4, "sum(lookup(dues, debilities))": 7,
    "level": 1, "self.xp": 3, "xp_to_level": 8, "barter": 4, "health": 4, "max_health": 6,
    "armour": 2, "stats.grit": 2, "stats[roll.stat]": 2, "old_scars": 5, "punch": 3,
    "attributes.old_scars": 5, "count(gear)": 2, "sum(gear.weight)": 7, "count(game.stats)": 2,
    "target.stats.wits": -1, "target.health": 6, "target.old_scars": 0,
    "pair.debt": 2, "reverse.debt": 1, "campaign.team": 9, "input.effort": 6, "weapon.harm": 2,
    "roll.total": 11, "roll.natural": 9,
}  # fmt: skip
FLAGS = {
    "true and not false": True, "false or 1 > 2": False, "1 <= 1 and 2 >= 3": False,
    "1 != 2 and 1 < 2": True, "class == 'thug'": True, "has(debilities, 'dazed')": True,
    "has(target.debilities, 'dazed')": False, "has(moves, 'big-talk')": True,
    "has(gear, 'mail')": True, "has(gear.tags, 'clumsy')": True, "has(weapon.tags, 'messy')": True,
    "has(weapon.tags, 'clumsy')": False, "roll.stat == 'grit'": True, "roll.band == 'strong'": True,
    "roll.move == 'go'": True, "scene.town": False, "has(situations, 'dark')": True,
    "has(chosen, 'on')": True, "target.is_npc": False, "has(['a', 'b'], 'b')": True,
}  # fmt: skip
GAME = """
    classes: [{id: thug, name: Thug, fixed_moves: [big-talk], gear: [mail, axe]}]
    debilities: [{id: dazed, name: Dazed}]
    situations: [{id: dark}]
    tables: {mods: {3: -1, 9: 0, 13: 2}, dues: {thug: 4, dazed: 7}}
    items:
      - {id: mail, name: Mail, armour: 2, weight: 5, tags: [clumsy]}
      - {id: axe, name: Axe, harm: 2, weight: 2, tags: [messy]}
    attributes:
      - {id: old-scars, name: Old Scars}
      - {id: punch, name: Punch, type: dice, start: 2d1+1}
      - {id: debt, name: Debt, per: pair}
      - {id: team, name: Team, per: campaign, start: 9}
      RESULTS
    moves:
      - {id: big-talk, name: Big Talk, kind: class}
      - id: go
        name: Go
        inputs: [{id: effort}]
        roll: {stats: [grit]}
        outcomes: {strong: {effects: [{do: choose, count: 20}]}}
        options: OPTIONS
"""


def test_every_name_and_function_reads_as_the_reference_says():
    expected = NUMBERS | FLAGS
    results = [
        json.dumps({"id": f"r{n}", "name": "R", "type": "flag" if each in FLAGS else "number"})
        for n, each in enumerate(expected)
    ]
    changes = [{"do": "change", "path": f"r{n}", "to": each} for n, each in enumerate(expected)]
    options = [
        {
            "id": "on" if start == 0 else f"on-{start}",
            "text": "On.",
            "effects": changes[start:][:20],
        }
        for start in range(0, len(changes), 20)
    ]
    game = GAME.replace("RESULTS", "\n      ".join(f"- {each}" for each in results))
    gm = found(bare(game.replace("OPTIONS", json.dumps(options))))
    ada = recruit(gm, "Ada", {"grit": 2}, class_="thug", attributes={"old-scars": 5})
    bo = recruit(gm, "Bo", {"wits": -1}, class_="thug")
    gm.start_scene(place="The moor")
    ada.mark_xp(amount=3)
    ada.change_barter(amount=4)
    ada.suffer_harm(amount=4)
    ada.mark_debility(debility="dazed")
    ada.change_attribute("debt", to=2, with_=bo)
    bo.change_attribute("debt", to=1, with_=ada)
    axe = ada.sheet["gear"][1]["id"]

    play = ada.move("go", 4, 5, target=bo, weapon=axe, situations=["dark"], inputs={"effort": 6})
    gm.choose(play, *(each["id"] for each in options))

    values = ada.sheet["attributes"]
    assert {each: values[f"r{n}"] for n, each in enumerate(expected)} == expected
