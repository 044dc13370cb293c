"""Files that can be read, but not played."""

import pytest
import yaml

from tests.service.rulesets.files import LOWLIGHT, TINY, edited, faults, read, with_move

OPTION = "options: [{id: a, text: A}]"


@pytest.mark.parametrize(
    ("right", "wrong", "path", "saying"),
    [
        ("name: Wits}", "name: Wits, hue: 1}", "/stats/1/hue", "Unknown field"),
        ("name: Wits}", "name: Wits, quick ones}", "/stats/1/quick ones", "in quotes"),
        ("{id: wits, name: Wits}", "{id: wits}", "/stats/1/name", "required"),
        ("max: 4}", "max: lots}", "/meters/0/max", "whole number"),
        ("{do: cure}", "{do: cur}", "/moves/1/outcome/effects/1/do", "Did you mean cure"),
        ("{stats: [warmth]}", "{stats: warmth}", "/moves/3/roll/stats", "such as [warmth]"),
        ("{stats: [warmth]}", "{stats: [wamth]}", "/moves/3/roll/stats/0", "Did you mean warmth"),
        ("gear: [lamp-oil]", "gear: [oil]", "/creation/gear/0", "no item 'oil'"),
        ("[kind-word]", "[tend-the-lamp]", "/classes/1/fixed_moves/0", "no class move"),
        ("move: brave-the-dark", "move: brave", "/moves/2/passives/0/move", "no move 'brave'"),
        (
            "{id: stress, at_least",
            "{id: strain, at_least",
            "/moves/0/outcomes/miss/effects/1/when/meter/id",
            "no meter 'strain'",
        ),
        ("{id: ferrier,", "{id: lamplighter, text: '',", "/classes/1/id", "listed twice"),
        ("[1, 1, -1]", "[1, 1]", "/creation/arrays/1", "needs 3 numbers"),
        ("max: 4}", "max: 4, start: 5}", "/meters/0/start", "above `max`"),
    ],
)
def test_a_fault_has_its_path_and_for_yaml_its_line(right, wrong, path, saying):
    text = edited(LOWLIGHT, right, wrong)
    line = LOWLIGHT.count("\n", 0, LOWLIGHT.index(right)) + 1

    [(found, at, detail)] = faults(text)

    assert (found, at) == (path, line)
    assert saying in detail
    assert faults(yaml.safe_load(text))[0][:2] == (path, None)


@pytest.mark.parametrize(
    ("bands", "saying"),
    [
        ("{id: miss, max: 6}, {id: strong, min: 8}", "7 falls in no band"),
        ("{id: miss, max: 7}, {id: strong, min: 7}", "7 falls in both miss and strong"),
        ("{id: miss, min: 2, max: 6}, {id: strong, min: 7}", "1 falls in no band"),
        ("{id: miss, max: 11}, {id: critical, natural: 12}", "12 falls in no band"),
        ("", "falls in no band"),
        ("{id: miss}, {id: weak, min: 9, max: 7}", "`min` is above `max`"),
        ("{id: miss}, {id: critical, natural: 13}", "between 2 and 12"),
    ],
)
def test_bands_that_do_not_give_each_total_one_band_are_refused(bands, saying):
    assert saying in faults(f"{TINY}bands: [{bands}]")[0][2]
    assert saying in faults(with_move(f"roll: {{bands: [{bands}]}}"))[0][2]


@pytest.mark.parametrize(
    ("move", "path", "saying"),
    [
        ("roll: {}, statuses: []", "statuses", "at least one"),
        ("roll: {}, statuses: [dead]", "statuses", "make no moves"),
        ("roll: {}, target: own-play", "target", "needs an `adjust-roll`"),
        ("roll: {}, outcome: {}", "outcome", "has `outcomes`"),
        ("outcomes: {weak: {}}", "outcomes", "write `roll: {}`"),
        ("roll: {}, outcomes: {critical: {}}", "outcomes/critical", "no critical band"),
        ("roll: {}, procedure: respawn", "procedure", "its own route"),
        ("roll: {}, costs: [{do: damage}]", "costs/0", "cannot be a cost"),
        ("roll: {}, costs: [{do: status, status: dead}]", "costs/0", "in its outcome"),
        ("passives: [{gives: armour, value: 1}]", "passives", "`kind: class`"),
        ("outcome: {effects: [{do: hold, amount: 1}]}", "options", "needs options"),
        ("outcome: {effects: [{do: choose}]}", "outcome/effects/0/list", "no list 'main'"),
        (f"outcome: {{afterwards: [{{do: choose}}]}}, {OPTION}", "outcome/afterwards", "`then`"),
        (
            f"outcome: {{effects: [{{do: choose, count: 101}}]}}, {OPTION}",
            "outcome/effects/0/count",
            "at most 20 picks",
        ),
        (
            "options: [{id: a, text: A, repeatable: true, effects: [{do: choose}]}]",
            "options/0/repeatable",
            "cannot open a choice",
        ),
        (
            "roll: {}, options: [{id: a, text: A, when: {band: critical}}]",
            "options/0/when/band",
            "no band 'critical'",
        ),
        ("outcome: {effects: [&a {do: adjust-roll}], afterwards: [*a]}", "outcome", "once"),
        ("inputs: [{id: n, min: 2, default: 1}]", "inputs/0", "in that order"),
        ("inputs: [{id: n}], costs: [{do: cure, input: n}]", "inputs/0", "`type: debilities`"),
        (
            "kind: class, builds: {name: Axe, parts: [{id: head, options: []}]}",
            "builds/parts/0/options",
            "at least 1",
        ),
        (
            "options: [{id: a, text: A, damage: {dice: 2d6kh3}}]",
            "options/0/damage/dice",
            "keeps more dice",
        ),
    ],
)
def test_a_move_that_could_not_be_played_as_written_is_refused(move, path, saying):
    [(found, line, detail)] = faults(with_move(move))

    assert (found, line) == (f"/moves/0/{path}", 5)
    assert saying in detail


def several(count, **fields):
    return [{"id": f"x{n}"} | fields for n in range(count)]


def move_with(**fields):
    return {"moves": several(1, name="X", **fields)}


@pytest.mark.parametrize(
    ("fields", "saying"),
    [
        ({"situations": several(501)}, "500 is the most"),
        (move_with(inputs=several(51)), "50 is the most"),
        (move_with(options=several(2, text="X", damage={"percent": 10_000})), "multiply damage"),
        (move_with(options=several(2, text="X", damage={"dice": "60d6"})), "more than 100 dice"),
        ({"items": several(251, name="X", passives=[{"gives": "roll"}])}, "251 passives"),
        ({"items": several(1, name="X"), "creation": {"gear": ["x0"] * 101}}, "101 pieces"),
        (
            {"stats": several(50, name="X"), "moves": several(20, name="X", roll={"stats": "any"})},
            "1,050 rolls",
        ),
    ],
)
def test_a_ruleset_too_big_to_play_is_refused(fields, saying):
    [(_, _, detail)] = faults(yaml.safe_load(TINY) | fields)

    assert saying in detail


def test_extensions_cannot_pile_up_past_what_one_upload_carries():
    long = several(60, text="x" * 10_000)
    parent = read(yaml.safe_load(TINY) | {"situations": long})
    child = {"id": "more", "name": "More", "extends": "tiny", "questions": long[:50]}

    assert "1,048,576 is the most" in faults(child, parent)[0][2]


def test_only_the_first_twenty_faults_are_reported():
    assert len(faults(f"{TINY}creation: {{gear: [{'rope, ' * 400}]}}")) == 20


def test_legacies_on_is_told_how_to_say_so():
    assert "Write {}" in faults(TINY + "legacies: on")[0][2]
