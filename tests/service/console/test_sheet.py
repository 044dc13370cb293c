"""Reading a sheet and changing it by hand, in Chromium against a real server."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.accessibility import expect_accessible
from tests.support.programs import needs

pytestmark = [needs("chromium"), pytest.mark.slow]


def open_entry(seat, name, text):
    """Presses a piece of gear, a bond or a trait on a sheet."""
    seat.sheet(name).get_by_role("listitem").get_by_role("button", name=text).click()


def start_import(seat):
    seat.choose("More for the table", "Import a character")


def carried(hero, name):
    return next(gear for gear in hero.sheet["gear"] if gear["name"] == name)


def test_a_sheet_tells_all_and_describing_it_keeps_what_another_changed_meanwhile(gm, seat):
    pip = gm.create(
        "Pip", moves=["best-friend"], outfit="A <b>yellow</b> coat", pronouns="they/them"
    )
    pip.gain(name="Sling", harm=2, quantity=3, description="Cut from an old boot")
    bram = gm.post("characters/import", name="Bram", stats=pip.sheet["stats"], health={"masked": 2})
    pip.post("bonds", text="I owe him a bun.", **{"with": bram["result"]["id"]})
    [move] = [each for each in gm.get("ruleset")["moves"] if each["id"] == "best-friend"]
    sheet = seat.open(gm).sheet("Pip")

    for text in ("they/them", "A <b>yellow</b> coat", "Sling ×3 (2 harm)", "Bram: I owe him"):  # noqa: RUF001
        expect(sheet).to_contain_text(text)
    expect(seat.sheet("Bram")).to_contain_text("2 masked harm")
    sheet.get_by_text("Moves and gear in full").click()
    expect(sheet.get_by_text(move["text"])).to_be_visible()
    expect(sheet.get_by_text("Cut from an old boot")).to_be_visible()

    seat.act_from_more("Pip", "Describe")
    pip.patch(outfit="A red coat")
    seat.submit("Save", {"Description": "Round.", "Relations, one to a line": "Gran\n\nThe pike"})
    expect(sheet).to_contain_text("Round.")
    assert (pip.sheet["outfit"], pip.sheet["relations"]) == ("A red coat", ["Gran", "The pike"])

    seat.act_from_more("Bram", "Remove")
    seat.submit("Remove")
    expect(seat.sheet("Bram")).to_have_count(0)
    expect(sheet).to_contain_text("Someone who has gone: I owe him")


def test_gear_costs_its_usual_price_and_is_taken_off_edited_used_given_and_dropped(gm, pip, seat):
    bram = gm.create("Bram")
    pip.post("barter", amount=10)
    [armour] = [each for each in gm.get("ruleset")["items"] if each["id"] == "leather-armour"]
    purse = pip.sheet["barter"]
    seat.open(gm).act_from_more("Pip", "Add gear")
    seat.submit("Add", selected={"Item": "Leather Armour"})
    assert pip.sheet["barter"] == purse - armour["price"] < purse

    open_entry(seat, "Pip", "Leather Armour")
    seat.submit("Take off")
    expect(seat.figure("Pip", "Armour")).to_have_text("0")
    expect(seat.sheet("Pip")).to_contain_text("not worn")

    torch = pip.gain(name="Torch", description="Smoky")
    open_entry(seat, "Pip", "Torch")
    seat.press("Edit", seat.dialog)
    expect_accessible(seat.page)
    pip.patch(f"gear/{torch}", weight=1)
    seat.submit("Save", {"Quantity": "3", "Uses": "2"})
    open_entry(seat, "Pip", "Torch")
    seat.submit("Spend a use")
    open_entry(seat, "Pip", "Torch")
    seat.press("Give", seat.dialog)
    seat.submit("Give", {"How many, of 3": "1"})
    kept = carried(pip, "Torch")
    assert [kept[key] for key in ("quantity", "uses", "weight", "description")] == [
        2,
        1,
        1,
        "Smoky",
    ]

    open_entry(seat, "Bram", "Torch")
    seat.press("Drop", seat.dialog)
    seat.submit("Drop")
    expect(seat.sheet("Bram")).not_to_contain_text("Torch")
    open_entry(seat, "Pip", "Torch")
    pip.post(f"gear/{torch}/give", to=bram.id)
    expect(seat.dialog).to_contain_text("Pip no longer has Torch.")
    seat.submit("Close")

    had = bram.sheet["barter"]
    seat.act_from_more("Pip", "Give barter")
    seat.submit("Give", {f"Amount, of {pip.sheet['barter']}": "2"})
    assert bram.sheet["barter"] == had + 2


def test_a_resolved_bond_is_replaced_by_one_with_the_same_partner(gm, seat):
    ann, _, pip = gm.create("Ann"), gm.create("Bram"), gm.create("Pip")
    gm.post("sessions")
    seat.open(gm).act_from_more("Ann", "Write a bond")
    expect(seat.dialog.get_by_role("combobox", name="With")).to_have_value("")
    seat.submit("Write", {"Bond": "Pip is lost."}, {"With": "Pip"})
    open_entry(seat, "Ann", "Pip is lost.")
    seat.press("Rewrite", seat.dialog)
    seat.dialog.get_by_role("textbox", name="Bond").fill("Pip is often lost.")
    seat.submit("Save")

    open_entry(seat, "Ann", "Pip: Pip is often lost.")
    seat.press("Resolve", seat.dialog)
    seat.submit("Propose", {"A new bond in its place, if any": "Pip knows the way."})
    seat.press("Agree")
    open_entry(seat, "Ann", "Pip: Pip knows the way.")
    assert [bond["with"] for bond in ann.sheet["bonds"]] == [pip.id]

    seat.press("Erase", seat.dialog)
    seat.submit("Erase")
    assert ann.sheet["bonds"] == []


def test_a_respawn_names_what_will_be_lost_before_it_is_confirmed(gm, pip, seat):
    pip.level_up("other-move", move="bless")
    pip.level_up("stat", stat="heart")
    pip.post("death")
    seat.open(gm).act("Pip", "Respawn")

    lost = seat.dialog.get_by_role("deletion")
    expect(lost).to_contain_text(["Dead", "3", "+2", "Bless", "Level 2", "(Heart)"])
    assert pip.sheet["status"] == "dead"
    pip.post("respawn")
    expect(seat.dialog).to_contain_text("Pip is back already.")


def test_a_correction_shows_its_effect_and_leaves_alone_what_is_blank(gm, seat):
    pip = gm.create("Pip", moves=["best-friend"])
    pip.level_up("stat", stat="heart")
    seat.open(gm).act_from_more("Pip", "Correct the sheet")
    for fold in ("Class, status and town", "Moves", "Advancements"):
        seat.dialog.get_by_text(fold, exact=True).click()
    seat.fill(
        {"Why": "Misread", "Might": "2", "Maximum health": "9", "Last town": "Puddlewick"},
        {"Give": "Bless"},
        ["Rewrite the list"],
    )
    seat.dialog.get_by_role("checkbox", name="Best Friend").check()
    seat.fill(selected={"Stat": "Spark"})
    expect(seat.dialog).to_contain_text(re.compile(r"Spark\s*\+0\s*\+1"))
    expect_accessible(seat.page)
    pip.post("xp", amount=3)
    seat.submit("Correct")

    sheet = pip.sheet
    assert sheet["stats"] == {"grace": 2, "heart": 1, "might": 2, "spark": 1, "unity": -1}
    assert (sheet["moves"], sheet["xp"], sheet["level"]) == (["soother", "bless"], 3, 2)
    assert (sheet["health"]["max"], sheet["last_town"]) == (9, "Puddlewick")


def test_a_character_moves_in_from_paper_from_another_campaign_and_from_a_copy(server, new_seat):
    host = server.owner.host()
    old, gm = host.found(name="The old one"), host.found()
    old.create("Bram").level_up("stat", stat="heart")
    gm.post("members", name="Cy", role="player")
    seat = new_seat(permissions=["clipboard-read", "clipboard-write"]).open(gm)

    start_import(seat)
    stats = {"Grace": "2", "Heart": "2", "Might": "0", "Spark": "0", "Unity": "-1"}
    seat.fill({"Name": "Pip", "Level": "4", "Saved level": "3", **stats}, {"Class": "Tamer"})
    for fold in ("Moves", "Gear", "Bonds and ties", "Advancements"):
        seat.dialog.get_by_text(fold, exact=True).click()
    seat.fill(
        {"Item": "leather armour", "With": "Bram"}, {"Another move": "Bless"}, ["Best Friend"]
    )
    seat.dialog.get_by_label("Item", exact=True).last.fill("A brass key")
    seat.dialog.get_by_label("Bond", exact=True).first.fill("Bram fusses.")
    seat.dialog.get_by_role("combobox", name="Advancement").select_option("other-move")
    seat.fill({"At level": "4"}, {"Move": "Bless"})
    expect(seat.dialog).to_contain_text("A bond with Bram is a relation, until they move in.")
    expect_accessible(seat.page)
    seat.press("Import", seat.dialog)
    seat.submit("Assign", selected={"Player": "Cy"})
    expect(seat.sheet("Pip")).to_contain_text("Tamer · Cy")

    start_import(seat)
    seat.fill(selected={"From": "Another of your campaigns", "Campaign": "The old one"})
    seat.submit("Import", selected={"Character": "Bram"})
    expect(seat.sheet("Pip")).to_contain_text("Bram: Bram fusses.")
    pip, bram = gm.items("characters")
    assert (pip["level"], pip["armour"]) == (4, 1)
    assert pip["moves"] == ["soother", "best-friend", "bless"]
    assert [gear["name"] for gear in pip["gear"]] == ["Leather Armour", "A brass key"]
    assert [(each["level"], each["move"]) for each in pip["advancements"]] == [(4, "bless")]
    assert (bram["level"], bram["stats"]["heart"]) == (2, 2)

    seat.act_from_more("Pip", "Copy the sheet")
    expect(seat.page.get_by_text("Copied.")).to_be_visible()
    copied = seat.page.evaluate("navigator.clipboard.readText()")
    start_import(seat.open(old))
    seat.fill({"The sheet": copied[:-9]}, {"From": "A copied sheet"})
    seat.press("Import", seat.dialog)
    expect(seat.dialog).to_contain_text("That is not a whole sheet.")
    seat.dialog.get_by_role("textbox").fill(copied)
    seat.submit("Import")
    expect(seat.figure("Pip", "Level")).to_have_text("4")
