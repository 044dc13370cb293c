"""Every effect, in every place where a ruleset that loads can put it, can be played."""

import json
from typing import get_args

import pytest
import yaml

from domain.rules.effects import Effect
from tests.service.rulesets.files import LOWLIGHT, WREN
from tests.support.campaign import found

EFFECTS = yaml.safe_load("""
- {do: xp, to: party, amount: {sheet: base-health, meter: stress, stat: warmth}}
- {do: barter, to: target, amount: 1}
- {do: meter, to: ally, meter: stress, amount: 10000}
- {do: harm, amount: 1}
- {do: heal, amount: worst-track, masked: true}
- {do: unmask}
- {do: status, to: target, status: active}
- {do: debility}
- {do: cure}
- {do: modifier, stat: chosen, class: ferrier, until: level}
- {do: mark, id: seen, until: harmed}
- {do: gain, item: lamp-oil}
- {do: use, item: lamp-oil}
- {do: hold, amount: 2}
- {do: release, move: stat-roll}
- {do: damage, against: named, mode: advantage}
- {do: expose, value: -100}
- {do: adjust-roll, at_least: 12}
- {do: change, path: stats.warmth, by: count(gear) - level}
- {do: choose, list: more, chooser: target, count: 20}
""")
NEEDING_A_PLAY = ("choose", "damage", "adjust-roll")
PLACES = {
    "costs": NEEDING_A_PLAY,
    "effects": (),
    "afterwards": ("choose",),
    "choice": ("hold",),
    "hold": ("choose",),
}


def move_with(place, effects):
    opening = {"choice": [{"do": "choose"}], "hold": [{"do": "hold", "amount": 1}]}
    outcome = {"effects": opening[place]} if place in opening else {place: effects}
    return {
        "id": "go",
        "name": "Go",
        "roll": {},
        "costs": outcome.pop("costs", []),
        "outcomes": {"strong": outcome},
        "options": [
            {"id": "it", "text": "It.", "effects": effects if place in opening else []},
            {"id": "else", "text": "Else.", "list": "more"},
        ],
    }


def test_no_effect_is_left_out_here():
    assert {each["do"] for each in EFFECTS} == {e.__struct_config__.tag for e in get_args(Effect)}


@pytest.mark.parametrize("place", PLACES)
def test_every_effect_plays_against_nobody_a_character_and_an_npc(place):
    rules = yaml.safe_load(LOWLIGHT)
    rules["moves"].append(move_with(place, [e for e in EFFECTS if e["do"] not in PLACES[place]]))
    gm = found(json.dumps(rules))
    wren, tam = (gm.create(name, **WREN) for name in ("Wren", "Tam"))
    eel = gm.add_npc(name="Eel", health=3)

    for aim in ({}, {"target": tam.id}, {"target": eel["id"]}):
        assert wren.moves(**aim)[-1]["available"]
        play = wren.move("go", 5, 5, **aim)
        if place == "choice":
            gm.choose(play, "it", **aim)
        if place == "hold":
            wren.spend_hold("go", option="it", **aim)

    assert (len(wren.sheet["gear"]), tam.sheet["barter"]) == (4, 1)
    assert gm.npc(eel["id"])["exposed"] == -100
    assert wren.sheet_at(gm.head) == wren.sheet
