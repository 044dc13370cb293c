"""Whole stretches of play, in Chromium against a real server."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.programs import needs

pytestmark = [needs("chromium"), pytest.mark.slow]


def test_a_gm_and_a_player_play_a_session_in_two_browsers(server, new_seat, launch):
    gm, player = new_seat(permissions=["clipboard-read", "clipboard-write"]), new_seat(launch())

    gm.page.goto(server.url)
    gm.page.get_by_label("Token").fill(server.owner.host("Gail").token)
    gm.press("Sign in")
    gm.press("New campaign")
    gm.submit("Create", {"Name": "Puddlewick"}, ticked=["Blorbs"])
    gm.press("Invite")
    gm.submit("Make a link")
    player.page.goto(gm.dialog.get_by_label("Link").input_value())
    gm.submit("Close")
    player.page.get_by_label("Your name").fill("Pat")
    player.press("Join")
    player.press("New character")
    player.submit("Create", {"Name": "Pip"}, {"Class": "Tamer"}, ["Pack Mentality"])
    expect(gm.sheet("Pip")).to_contain_text("Tamer · Pat")

    gm.press("Start session")
    gm.submit("Start", {"Title": "The pike"})
    gm.press("New scene")
    gm.submit("Open the scene", {"Place": "The mill"}, ticked=["It is a town"])
    expect(player.page.get_by_role("heading", name="Session 1: The pike")).to_be_visible()
    expect(player.sheet("Pip")).to_contain_text("at The mill")

    player.pick_move("Pip", "Charm Creature")
    expect(player.dialog).to_contain_text("Miss 17%")
    player.submit("Roll", {"Table dice": "4 5"})
    expect(gm.region("Waiting for an answer")).to_contain_text("Pip has a choice to make")
    player.submit("Choose", ticked=["It lets you ride", "It fights at your side"])
    expect(gm.region("Latest")).to_contain_text("It lets you ride")

    gm.act_from_more("Pip", "Mark XP")
    gm.submit("Mark XP", {"Amount": "20"})
    player.act("Pip", "Level up")
    player.submit("Level up", ticked=["Diplomacy"])
    player.act("Pip", "Save legacy")
    expect(gm.figure("Pip", "Saved level")).to_have_text("2")
    player.act("Pip", "Level up")
    player.submit("Level up", ticked=["Once More"])

    player.act("Pip", "Harm")
    player.submit("Take harm", {"Harm": "2"})
    expect(gm.figure("Pip", "Health")).to_have_text("4")
    gm.act_from_more("Pip", "Die")
    gm.submit("Record the death", {"Cause": "A large pike"})
    player.act("Pip", "Respawn")
    player.submit("Respawn")
    expect(gm.figure("Pip", "Level")).to_have_text("2")

    gm.visit("Timeline")
    expect(gm.sheet("Pip").get_by_role("deletion")).to_contain_text(["was 3", "Once More"])
    gm.page.get_by_role("slider").press("ArrowLeft")
    expect(gm.region("Scrubber").get_by_role("heading")).to_contain_text("A large pike")
    gm.press("‹ Earlier")  # noqa: RUF001
    expect(gm.region("Scrubber").get_by_role("heading")).to_contain_text("Pip suffered 2 harm")
    expect(gm.figure("Pip", "Level")).to_have_text("3")
    expect(gm.sheet("Pip").get_by_role("deletion")).to_have_text(["was 6"])

    gm.page.get_by_role("button", name="Put right: Pip died").click()
    gm.page.get_by_role("menuitem", name="Take back…").click()
    expect(gm.dialog).to_contain_text("Pip respawned")
    gm.fill(ticked=["Undo the later play too"])
    expect(gm.dialog).to_contain_text(re.compile(r"Level\s*2\s*3"))
    expect(player.figure("Pip", "Level")).to_have_text("2")
    gm.submit("Undo all")
    expect(player.figure("Pip", "Level")).to_have_text("3")
    expect(gm.region("Log").locator("s")).to_contain_text(["Pip respawned", "Pip died"])

    gm.visit("Party")
    gm.press("End session")
    gm.submit("End the session")
    player.visit("Recaps")
    expect(player.sheet("Recap")).to_contain_text("Pip rose from level 1 to 3")
    expect(player.sheet("Recap")).not_to_contain_text("died")
    gm.press("Copy as Markdown")
    expect(gm.page.get_by_text("Copied as Markdown.")).to_be_visible()
    assert gm.page.evaluate("navigator.clipboard.readText()").startswith("# Session 1: The pike\n")


def test_the_sword_is_played_with_free_stats_and_a_weapon_of_ones_own(server, seat):
    gm = server.owner.found("sword")
    gm.post("npcs", name="Ogre", health=20)
    seat.open(gm).press("New character")
    seat.submit("Create", {"Name": "Ash", "Strength": "2", "Maximum health": "15"})
    seat.act_from_more("Ash", "Add gear")
    seat.submit("Add", {"Name": "Axe", "Damage": "1d8+str"})

    seat.pick_move("Ash", "Melee Attack")
    expect(seat.dialog).to_contain_text("Critical 3%")
    dice = {"Table dice": "3 3", "Damage dice": "5"}
    seat.submit("Roll", dice, {"Target": "Ogre"})
    seat.submit("Choose", ticked=["They get an attack in"])

    expect(seat.region("NPCs and clocks")).to_contain_text("13 / 20")
    expect(seat.figure("Ash", "Health")).to_have_text("15")
    expect(seat.sheet("Ash").get_by_role("term").first).to_have_text("Strength")


def test_stonetop_is_played_with_debilities_that_change_the_odds(server, seat):
    seat.open(server.owner.found("stonetop")).press("New character")
    seat.submit("Create", {"Name": "Bryn"}, {"Class": "Heavy"})
    seat.act_from_more("Bryn", "Mark a debility")
    seat.submit("Mark", selected={"Debility": "Weakened"})

    seat.pick_move("Bryn", "Defy Danger")
    seat.fill(selected={"Stat": "Strength +2"})
    expect(seat.dialog).to_contain_text("disadvantage")
    expect(seat.dialog).to_contain_text("Miss 36%")
    seat.submit("Roll", {"Table dice": "1 2 6"})

    expect(seat.dialog.get_by_role("img", name="Dropped die: 6")).to_be_visible()
    expect(seat.figure("Bryn", "XP")).to_have_text("1")
