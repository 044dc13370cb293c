"""What a table does now and then, from the menus."""

import pytest
from playwright.sync_api import expect

from tests.support.furnished import RULES
from tests.support.programs import needs

pytestmark = [needs("chromium"), pytest.mark.slow]


def test_barter_and_a_meter_are_changed_and_conditions_cleared(server, seat):
    host = server.owner.host()
    host.upload(RULES)
    gm = host.found("furnished")
    gm.ruleset = "blorbs"
    pip = gm.create("Pip")
    pip.post("debilities", text="A limp")
    pip.post("modifiers", value=1, label="A good omen", lasts="ongoing")
    barter = pip.sheet["barter"]
    seat.open(gm)

    for number in ("Barter", "Luck"):
        seat.act_from_more("Pip", number)
        seat.submit("Change", {"Change by (negative to lower)": "2"})
    for condition in ("A limp", "A good omen"):
        seat.act_from_more("Pip", "Clear a condition")
        seat.submit("Clear", ticked=[condition])
        expect(seat.sheet("Pip")).not_to_contain_text(condition)

    sheet = pip.sheet
    assert (sheet["barter"], sheet["meters"][0]["current"]) == (barter + 2, 2)
    assert sheet["debilities"] == sheet["modifiers"] == []


def test_what_is_removed_keeps_a_page_with_its_history(gm, seat):
    gm.post("npcs", name="Ogre")
    gm.post("threads", title="The toll")
    seat.open(gm).visit("Story")
    seat.press("New clock")
    seat.submit("Add", {"What is coming": "Dusk"})

    for name in ("Ogre", "The toll", "Dusk"):
        seat.page.get_by_role("link", name=name, exact=True).click()
        expect(seat.region("History")).to_contain_text(name)
        seat.choose(f"More: {name}", "Remove")
        seat.submit("Remove")
        expect(seat.sheet(name)).to_contain_text("Removed")
        seat.page.go_back()

    assert [gm.items(kind) for kind in ("npcs", "threads", "clocks")] == [[], [], []]


def test_the_story_so_far_and_a_characters_can_be_linked_to(gm, pip, seat):
    gm.post("sessions", title="The pike")
    pip.post("death", cause="A large pike")
    seat.open(gm)

    for subject, title in (("session=all", "story so far"), (f"character={pip.id}", "Pip")):
        seat.page.goto(f"{seat.url}/#campaign={gm.id}&view=recaps&{subject}")
        recap = seat.page.get_by_role("article")
        expect(recap.get_by_role("heading").first).to_contain_text(title)
        expect(recap).to_contain_text("large pike")
