"""How `extends` merges."""

from msgspec.structs import replace

from service.rulesets.bundled import bundled
from tests.service.rulesets.files import LOWLIGHT, TINY, faults, read

MINE = "id: mine\nname: Mine\nextends: blorbs\n"


def test_an_empty_extension_is_its_parent_under_another_name():
    for parent in bundled().values():
        rules = read(MINE.replace("blorbs", parent.id))

        assert rules == replace(parent, id="mine", name="Mine", extends=f"{parent.id}@1")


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
