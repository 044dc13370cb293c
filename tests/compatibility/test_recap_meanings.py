"""Each part of a recap that the first release had still holds what its manual said."""

import pytest

from tests.support.campaign import restored
from tests.support.golden_recaps import exported_events
from tests.support.memory_routes import drowned_bell, read


def sample():
    return restored(exported_events("format-1/campaign.jsonl"))


@pytest.fixture(scope="module", params=[sample, drowned_bell])
def gm(request):
    return request.param()


def sheets(gm, at):
    return {each["id"]: each for each in read(gm, "list_characters", at=at)["items"]}


def stretches(gm):
    """Each recap, from its first roll, by when everyone is outfitted, to its end."""
    events = [each for each in gm.events if not each["undone"]]
    starts = [each["seq"] for each in events if each["type"] == "SessionStarted"]
    first_roll = next(each["seq"] for each in events if each["type"] == "RolledMove")
    ends = [*(each - 1 for each in starts[1:]), gm.head]
    for number, (start, end) in enumerate(zip(starts, ends, strict=True), start=1):
        yield number, sheets(gm, max(start, first_roll) - 1), sheets(gm, end)
    yield None, sheets(gm, first_roll - 1), sheets(gm, gm.head)


def differences(gm, old, new):
    """A word that any telling of each must have."""
    words = {"deaths": "died", "level": "level", "xp": "XP", "barter": "barter"}
    yield from (word for field, word in words.items() if old[field] != new[field])
    yield from (stat for stat, value in new["stats"].items() if old["stats"][stat] != value)
    yield from (
        gm.campaign.head.rules.moves_by_id[each].name for each in {*old["moves"]} ^ {*new["moves"]}
    )
    gear, bonds = (
        [{each["id"]: each for each in sheet[field]} for sheet in (old, new)]
        for field in ("gear", "bonds")
    )
    yield from ((gear[0] | gear[1])[key]["name"] for key in gear[0].keys() ^ gear[1].keys())
    yield from ("bond" for _ in bonds[1].keys() - bonds[0].keys())


def about(name, statements):
    return " ".join(each["text"] for each in statements if name in each["text"]).lower()


def test_changes_has_what_differs_on_each_sheet_from_start_to_end(gm):
    checked = 0
    for number, before, after in stretches(gm):
        changes = gm.recap(number)["changes"]
        for key in before.keys() & after.keys():
            words = list(differences(gm, before[key], after[key]))
            told = about(after[key]["name"], changes)
            assert [each for each in words if each.lower() not in told] == [], (number, told)
            checked += len(words)
    assert checked > 25


def test_open_threads_has_wounds_debilities_and_unsaved_levels(gm):
    for number, _, after in stretches(gm):
        recap = gm.recap(number)
        for sheet in (each for each in after.values() if each["name"] in recap["cast"]["text"]):
            health, told = sheet["health"], about(sheet["name"], recap["open_threads"])
            assert (f"{health['current']} of {health['max']}" in told) >= (
                health["current"] < health["max"]
            )
            assert ("unsaved" in told) == (sheet["level"] > sheet["saved_level"])
            assert all(each["text"].lower() in told for each in sheet["debilities"])


def test_turning_points_has_turned_rolls_and_reveals():
    gm = sample()

    second, fourth = (about("", gm.recap(n)["turning_points"]) for n in (2, 4))

    assert "needed bram's help" in second
    assert all(words in fourth for words in ("left dying", "the thaw", "a heron came"))


def test_what_changes_repeats_is_shown_once():
    gm = drowned_bell()
    recap, shown = gm.recap(1), gm.markdown_recap(1)
    changes = {each["id"] for each in recap["changes"]}

    assert changes > {each["id"] for each in recap["loot"]} > set()
    assert [shown.count(each["text"]) for each in recap["loot"]] == [1] * len(recap["loot"])
    assert "died" not in shown.partition("## What changed")[2]
