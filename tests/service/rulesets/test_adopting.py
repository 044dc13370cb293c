"""Changing a campaign's rules while it is being played."""

import json

import pytest

from tests.service.rulesets.files import LOWLIGHT, WREN, edited
from tests.support.api import Refused, refused, types_of

CHANGED = LOWLIGHT
for change in (
    ("base_cost: 4", "base_cost: 2"),
    ("name: Stress, max: 4", "name: Dread, max: 1"),
    ("{id: body, max: 5}", "{id: flesh, max: 9}"),
    ("name: Brave the Dark", "name: Face the Dark"),
    ("The dark gets into you.", "It finds you."),
    ("Mark 1 stress.", "Mark 1 dread."),
    ("min: 10, max: 11", "min: 10, max: 10"),
    ("min: 12", "min: 11"),
):
    CHANGED = edited(CHANGED, *change)


def adopt(table, text):
    rules = table.upload(text)
    return table.put("ruleset", ruleset=f"{rules['id']}@{rules['version']}")


def test_a_campaign_keeps_its_rules_until_a_gm_adopts_others(author, table, wren):
    author.upload(CHANGED)
    assert wren.move("brave-the-dark", 4, 5)["band"] == "strong"
    with refused("forbidden"):
        table.invite().put("ruleset", ruleset="lowlight")

    receipt = table.put("ruleset", ruleset="lowlight")

    assert (types_of(receipt), receipt["result"]["version"]) == (["AdoptedRuleset"], 2)
    assert receipt["sheets"] == [wren.sheet]
    assert (wren.sheet["xp_to_level"], wren.sheet["health"]["max"]) == (3, 9)
    assert wren.move("brave-the-dark", 4, 5)["band"] == "critical"
    assert table.put("ruleset", ruleset="lowlight")["events"] == []


def test_a_fellow_gm_can_adopt_a_version_of_the_game_but_no_other_upload(author, table):
    author.upload(CHANGED)
    author.upload("{id: secret, name: Secret, extends: lowlight}")
    fellow = table.invite("gm")

    assert fellow.put("ruleset", ruleset="lowlight")["result"]["version"] == 2
    with refused("unknown-ruleset"):
        fellow.put("ruleset", ruleset="secret")


def test_adopting_leaves_every_earlier_answer_as_it_was(table, wren):
    paths = ["", "ruleset", "characters", "plays", "pending", "events", "sessions/1/log"]
    paths += [wren.path, f"{wren.path}/moves"]
    answers = {}

    for step in (
        lambda: table.post("sessions"),
        lambda: wren.move("brave-the-dark", 1, 1),
        lambda: wren.move("brave-the-dark", 3, 3),
        lambda: wren.move("brave-the-dark", 4, 5),
        lambda: wren.post("harm", amount=2),
    ):
        step()
        answers[table.head] = [table.get(path) for path in paths]
    adopt(table, CHANGED)

    assert wren.sheet["meters"] == [{"id": "stress", "current": 1, "max": 1}]
    for seq, then in answers.items():
        assert [table.get(path, at=seq) for path in paths] == then


def test_a_choice_left_pending_can_be_answered_under_the_new_rules(table, wren):
    play = wren.move("brave-the-dark", 3, 3)
    adopt(table, CHANGED)

    table.choose(play, "scraped")

    assert wren.sheet["health"]["current"] == 8


def test_a_rewind_across_an_adoption_brings_back_the_old_rules_and_sheets(table, wren):
    wren.move("brave-the-dark", 1, 1)
    idle = table.create("Idle", **WREN)

    def game():
        return table.get("ruleset"), wren.sheet, idle.sheet, table.items("characters")

    before, old = table.head, game()
    adopt(table, CHANGED)
    wren.post("harm", amount=7)
    after, new = table.head, game()

    table.post("rewinds", to=before)

    assert game() == old
    assert wren.move("brave-the-dark", 4, 5)["band"] == "strong"

    table.post("rewinds", to=after)

    assert game() == new != old


def test_adopting_is_refused_naming_all_that_sheets_would_lose(table, wren):
    wren.level_up("stat", stat="wits")
    wren.post("save-legacy")
    wren.post("debilities", debility="shaken")
    wren.post("meters/stress", amount=1)
    wren.post("harm", amount=3)
    head = table.head
    bare = (
        "{id: lowlight, name: L, stats: [{id: wits, name: W}], health: {tracks: [{id: a, max: 3}]}}"
    )

    with pytest.raises(Refused) as caught:
        adopt(table, bare)

    problem = caught.value.problem
    assert (problem["status"], problem["code"]) == (409, "sheets-would-lose")
    assert problem["detail"].split(". ")[0].split("; ") == [
        f"Wren would lose {loss}"
        for loss in (
            "the stat nerve", "the stat warmth", "the class lamplighter", "the move old-hand",
            "the item lamp-oil", "the debility shaken", "the advancement stat", "the meter stress",
            "their saved legacy", "all their health",
        )
    ]  # fmt: skip
    assert (table.head, table.get("ruleset")["version"]) == (head, 1)


def test_what_no_sheet_uses_can_be_dropped(table, wren):
    rules = table.get("ruleset")
    rules["classes"].pop()
    rules["moves"].pop()
    table.upload(json.dumps(rules | {"version": 2}), "application/json")
    sheet = wren.sheet

    adopted = table.put("ruleset", ruleset="lowlight")["result"]

    assert [each["id"] for each in adopted["classes"]] == ["lamplighter"]
    assert wren.sheet == sheet
