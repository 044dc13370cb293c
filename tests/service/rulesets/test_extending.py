"""How `extends` merges."""

import pytest
from msgspec.structs import replace

from service.rulesets.bundled import bundled
from tests.service.rulesets.files import LOWLIGHT, TINY, faults, read
from tests.support.random_play import CAPES

MINE = "id: mine\nname: Mine\nextends: blorbs\n"


def test_an_empty_extension_is_its_parent_under_another_name():
    for parent in bundled().values():
        rules = read(MINE.replace("blorbs", parent.id))

        extends = f"{parent.id}@{parent.version}"
        assert rules == replace(parent, id="mine", version=1, name="Mine", extends=extends)


def test_an_entry_with_a_known_id_changes_the_fields_given_and_a_new_one_is_added():
    blorbs = bundled()["blorbs"]

    rules = read(MINE + "items: [{id: kite, name: Kite}, {id: shield, price: 1}]")

    assert rules.items_by_id["shield"] == replace(blorbs.items_by_id["shield"], price=1)
    assert list(rules.items_by_id) == [*blorbs.items_by_id, "kite"]


def test_a_mapping_merges_by_field_and_null_turns_a_part_off():
    rules = read(MINE + "levels: {base_cost: 3}\nlegacies: null\nsource: {title: Us}")

    assert rules.levels == replace(bundled()["blorbs"].levels, base_cost=3)
    assert (rules.legacies, rules.source.note) == (None, "")


def test_bands_and_a_moves_outcomes_are_replaced_whole():
    bands = "bands: [{id: miss, max: 7}, {id: strong, min: 8}]"
    outcomes = "moves: [{id: take-cover, outcomes: {weak: {text: Duck.}}}]"

    rules = read(MINE.replace("blorbs", "tiny") + bands, read(TINY))

    assert [band.id for band in rules.bands] == ["miss", "strong"]
    assert list(read(MINE + outcomes).move("take-cover").outcomes) == ["weak"]


def test_the_stat_roll_can_be_reworded():
    assert read(TINY + "moves: [{id: stat-roll, name: Chance}]").move("stat-roll").name == "Chance"


def test_a_fault_is_placed_in_the_extensions_own_file():
    moves = "moves:\n  - {id: empathy, text: Feel.}\n  - {id: take-cover, roll: {stats: [luck]}}"

    assert [fault[:2] for fault in faults(MINE + moves)] == [("/moves/1/roll/stats/0", 6)]


def test_an_entry_without_an_id_is_the_only_one_blamed():
    moves = "moves:\n  - {id: empathy, text: Feel.}\n  - {name: Nameless}\n  - word"

    assert [fault[:2] for fault in faults(MINE + moves)] == [("/moves/1/id", 6), ("/moves/2", 7)]


def test_a_fault_in_an_inherited_entry_names_it_by_id():
    bands = "bands: [{id: miss, max: 6}, {id: weak, min: 7, max: 9}, {id: strong, min: 10}]"

    found = faults(MINE.replace("blorbs", "lowlight") + bands, read(LOWLIGHT))

    assert found[0][0] == "/moves/brave-the-dark/outcomes/critical"


def test_an_unknown_parent_gets_the_nearest_known_one():
    [(path, line, detail)] = faults(MINE.replace("blorbs", "blorb"))

    assert (path, line) == ("/extends", 3)
    assert "Did you mean blorbs?" in detail


SEQUEL = "id: sequel\nname: Sequel\nextends: tiny\n"
PARENT = (
    TINY
    + """
attributes: [{id: heat, name: Heat, per: npc}, {id: heat, name: Heat}]
tables: {odds: {1: 1}}
items: [{id: rope, name: Rope}]
moves: [{id: climb, name: Climb, kind: class}, {id: swim, name: Swim, kind: class}]
classes: [{id: scout, name: Scout, moves: [climb, swim], gear: [rope]}]
triggers: [{event: leveled, name: Fame, effects: [{do: change, path: heat, by: 1}]}]
"""
)


def test_an_extension_removes_entries_and_a_class_loses_them_too():
    removals = "remove: {moves: [Climb], items: [rope], tables: [odds], triggers: [Fame]}"

    rules = read(SEQUEL + removals, read(PARENT))

    assert list(rules.moves_by_id) == ["stat-roll", "swim"]
    assert (rules.items, rules.tables, rules.triggers) == ((), {}, ())
    assert (rules.classes[0].moves, rules.classes[0].gear) == (("swim",), ())


def test_an_entry_that_is_removed_and_given_again_inherits_nothing():
    again = "remove: {moves: [climb]}\nmoves: [{id: climb, name: Scale}]"

    assert read(SEQUEL + again, read(PARENT)).move("climb").kind == "basic"


@pytest.mark.parametrize(
    ("removals", "path", "saying"),
    [
        ("{moves: [swim, clim]}", "/remove/moves/1", "There is no 'clim'. Did you mean climb?"),
        ("{move: [swim]}", "/remove/move", "Did you mean moves?"),
        ("{moves: swim}", "/remove/moves", "list"),
        ("[swim]", "/remove", "object"),
    ],
)
def test_a_removal_that_cannot_be_made_is_refused_at_its_line(removals, path, saying):
    [(found, line, detail)] = faults(f"{SEQUEL}remove: {removals}", read(PARENT))

    assert (found, line) == (path, 4)
    assert saying in detail


def test_an_inherited_rule_that_needs_what_was_removed_is_not_blamed_on_the_files_own():
    own = "remove: {attributes: [heat]}\ntriggers: [{event: leveled, effects: [{do: xp}]}]"

    [(path, _, detail)] = faults(SEQUEL + own, read(PARENT))

    assert path == "/triggers/inherited-0/effects/0/path"
    assert "There is no `heat`" in detail


def test_only_an_extension_removes():
    assert faults(TINY + "remove: {moves: [stat-roll]}")[0][:2] == ("/remove", 4)


def test_triggers_are_added_to_the_parents():
    more = "triggers: [{event: harmed, effects: [{do: xp}]}]"

    rules = read(SEQUEL.replace("tiny", "capes") + more, read(CAPES))

    assert (rules.triggers[:-1], rules.triggers[-1].event) == (read(CAPES).triggers, "harmed")


def test_attributes_that_share_an_id_are_told_apart_by_whose_they_are():
    own = "{id: heat, max: 1}, {id: heat, per: campaign, name: Heat}, {id: heat, per: npc, max: 2}"

    rules = read(f"{SEQUEL}attributes: [{own}]", read(PARENT))

    assert [(each.per, each.max) for each in rules.attributes] == [
        ("npc", 2),
        ("character", 1),
        ("campaign", None),
    ]
