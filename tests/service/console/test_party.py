"""The Party tab's moves, harm, sessions and scenes, in Chromium against a real server."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.accessibility import expect_accessible
from tests.support.programs import needs

pytestmark = [needs("chromium"), pytest.mark.slow]

PHONE = {"viewport": {"width": 390, "height": 740}}
TABLE_MENU = "More for the table"

STRESS = """
id: stressful
name: Stressful
stats: [{id: nerve, name: Nerve}]
advantage_dice: true
attributes:
  - {id: stress, name: Stress, min: 0}
moves:
  - id: push
    name: Push
    roll: {stats: [nerve]}
    outcomes: {miss: {text: It wears on you., effects: [{do: change, path: stress, by: 1d4}]}}
"""


def field(seat, label):
    return seat.dialog.get_by_role("combobox", name=label, exact=True)


def expect_asked(seat, label):
    """Rolling goes no further than this field."""
    seat.press("Roll", seat.dialog)
    expect(field(seat, label)).to_be_focused()


def mend(seat, words, item):
    seat.region("Latest").get_by_role("button", name=re.compile(f"^Mend: {words}")).first.click()
    seat.page.get_by_role("menuitem", name=item).click()


def test_a_move_asks_whom_it_is_for_and_with_what_and_latest_tells_what_came_of_it(gm, pip, seat):
    bram = gm.create("Bram")
    bram.post("harm", amount=2)
    for item in ("first-aid", "simple-weapon", "large-weapon"):
        pip.gain(item)
    gm.post("npcs", name="Pike", health=2)
    head = gm.head

    seat.open(gm).pick_move("Pip", "Mend Wounds")
    expect_asked(seat, "Target")
    assert gm.head == head
    seat.submit("Roll", {"Table dice": "4 4"}, {"Target": "Bram"})
    expect(seat.dialog).to_contain_text("Bram healed")
    seat.submit("Done")
    seat.choose("More for Bram", "Reopen patched wounds")
    seat.submit("Reopen them")
    expect(seat.figure("Bram", "Health")).to_have_text("4")

    seat.pick_move("Pip", "Exchange Blows")
    expect_asked(seat, "Target")
    seat.fill(selected={"Target": "Pike"})
    expect_asked(seat, "Weapon")
    expect_accessible(seat.page)
    seat.submit("Roll", {"Table dice": "6 6"}, {"Weapon": pip.sheet["gear"][-1]["name"]})
    seat.dialog.get_by_role("checkbox").first.check()
    seat.press("Choose", seat.dialog)
    expect(seat.dialog.get_by_role("alert")).to_have_text("Pick 3 of the options, not 1.")
    for index in (1, 2):
        seat.dialog.get_by_role("checkbox").nth(index).check()
    seat.submit("Choose")
    seat.submit("Done")
    expect(seat.region("Latest")).to_contain_text(re.compile(r"Pip dealt \d damage to Pike"))

    seat.act("Bram", "Harm Move")
    expect(seat.dialog).to_contain_text("Severe 42%")
    seat.submit("Roll", {"Table dice": "6 6"})
    expect(seat.dialog).to_contain_text(re.compile("Severe.*It is bad"))
    expect(seat.dialog).not_to_contain_text("Strong hit")


def test_a_player_s_open_dialogs_follow_what_the_others_do(gm, new_seat):
    pat = gm.invite(name="Pat")
    pip, bram = pat.create("Pip"), gm.create("Bram")
    bram.post("bonds", text="I owe Pip.", **{"with": pip.id})
    seat = new_seat(**PHONE).open(pat)

    seat.press("Charm Creature", seat.region("Pip's moves"))
    seat.submit("Roll", {"Table dice": "3 4"})
    seat.fill(ticked=["It runs an errand"])
    [play] = gm.items("plays")
    gm.choose(bram.move("help-or-hinder", 6, 6, play=play["id"]), "help")
    expect(seat.dialog).to_contain_text("Pick 2 · 0 picked")
    expect(seat.dialog).to_contain_text("It adores you.")
    seat.submit("Later")
    expect(seat.region("Waiting for an answer")).to_be_in_viewport()
    expect_accessible(seat.page)
    seat.press("Choose")
    seat.submit("Choose", ticked=["It lets you ride", "It fights at your side"])
    assert gm.get(f"plays/{play['id']}")["chosen"] == ["ride", "fight"]

    seat.press("Charm Creature", seat.region("Pip's moves"))
    seat.submit("Roll", {"Table dice": "1 3"})
    amendments = f"plays/{gm.items('plays')[-1]['id']}/amendments"
    expect(seat.dialog).to_contain_text("marked 1 XP")
    gm.post(amendments, modifier=1, reason="A bun")
    expect(seat.dialog).not_to_contain_text("marked 1 XP")
    seat.press("There is now a choice to make")
    expect(seat.dialog).to_contain_text("Pick 1")
    gm.post(amendments, modifier=-1, reason="A stale bun")
    expect(seat.dialog).to_contain_text(re.compile("no longer a choice.*It turns on you"))
    seat.submit("Close")

    seat.pick_move("Pip", "Follow Up")
    seat.submit("Roll", {"Table dice": "6 6"})
    expect(seat.dialog).to_contain_text("The GM has a choice to make.")
    seat.submit("Done")

    seat.act("Pip", "Heal")
    gm.acting_for(pip).post("harm", amount=2)
    expect(seat.dialog).to_contain_text("Health 4 of 6")
    gm.acting_for(pip).post("death")
    expect(seat.dialog).to_contain_text("Pip has died.")


def test_a_slow_roll_shows_its_outcome_and_can_be_amended_noted_and_taken_back(gm, pip, seat):
    seat.open(gm).pick_move("Pip", "Take Cover")
    held = []
    seat.page.route("**/moves/take-cover", lambda route: held.append(route))
    seat.fill({"Table dice": "1 1", "What happens (for the recap)": "Behind a cow"})
    with seat.page.expect_request("**/moves/take-cover"):
        seat.press("Roll", seat.dialog)
    seat.dialog.get_by_role("button", name="Cancel").click(force=True)
    seat.page.keyboard.press("Escape")
    held[0].continue_()
    expect(seat.dialog).to_contain_text("Pip marked 1 XP")
    seat.submit("Done")

    mend(seat, "Pip rolled", "Amend the roll")
    expect_accessible(seat.page)
    seat.submit("Amend", {"Other dice": "6 6", "Why": "Misread"})
    expect(seat.dialog).to_contain_text("Strong hit")
    seat.page.keyboard.press("Escape")
    expect(seat.figure("Pip", "XP")).to_have_text("0")

    mend(seat, "Pip rolled", "Edit its note")
    expect(seat.dialog.get_by_role("textbox")).to_have_value("Behind a cow")
    seat.dialog.get_by_role("textbox").fill("Behind a cart")
    seat.submit("Save")
    assert [play["note"] for play in gm.items("plays")] == ["Behind a cart"]

    seat.press("Roll dice")
    seat.submit("Roll", {"Dice": "1d20+2", "Table dice": "17"})
    expect(seat.dialog.locator(".total")).to_have_text("19")
    seat.submit("Done")
    mend(seat, ".* 19", "Take back")
    seat.submit("Undo")
    assert [each["undone"] for each in gm.items("events", type="RolledDice")] == [True]


def test_several_are_harmed_by_one_command_and_hold_is_spent_or_let_go(gm, pip, seat):
    bram = gm.create("Bram")
    gm.post("npcs", name="Pike", health=9, armour=1, damage="1d6")
    pip.move("empathy", 6, 6)

    seat.open(gm).act("Pip", "Spend hold: Empathy")
    seat.dialog.get_by_role("radio").first.check()
    seat.submit("Spend 1 hold")
    seat.act("Pip", "Spend hold: Empathy")
    seat.press("Let it go")
    expect(seat.dialog).to_contain_text("Pip loses 2 hold")
    seat.submit("Let it all go")
    expect(seat.dialog).to_have_count(0)
    assert pip.sheet["holds"] == []

    seat.choose(TABLE_MENU, "Harm to several")
    expect_accessible(seat.page)
    seat.submit("Deal harm", {"Harm": "3"}, ticked=["Pip", "Bram", "Pike · 9 left"])
    blows = gm.items("events", type=["SufferedHarm", "HarmedNpc"])
    left = [each.sheet["health"]["current"] for each in (pip, bram)]
    assert [*left, gm.get("npcs/Pike")["health"]] == [3, 3, 7]
    assert len({each["command_id"] for each in blows}) == 1

    seat.act("Bram", "Harm")
    seat.submit("Take harm", {"Table dice": "5"}, {"Dealt by": "Pike (1d6)"})
    expect(seat.region("Latest")).to_contain_text("(Pike) and is dying")
    expect(seat.sheet("Bram").get_by_role("button", name="Hold On", exact=True)).to_be_visible()
    seat.act("Bram", "Heal")
    seat.submit("Heal", ticked=["All of it"])
    expect(seat.figure("Bram", "Health")).to_have_text("6")


def test_a_roll_takes_a_bonus_a_third_die_and_the_dice_of_its_effects(server, seat):
    server.owner.upload(STRESS)
    gm = server.owner.found("stressful")
    ida = gm.create("Ida", stats={"nerve": 0})

    seat.open(gm).choose("More for Ida", "Add a modifier")
    seat.submit("Take it", {"What gives it": "A grudge", "Modifier": "1"}, {"On": "Push"})
    seat.pick_move("Ida", "Push")
    seat.dialog.get_by_text("Bonus, secrecy and more").click()
    seat.fill({"Extra modifier": "-2"}, {"Third die": "Advantage"})
    dice = seat.dialog.get_by_label("Table dice")
    expect(dice).to_have_attribute("placeholder", re.compile("^3d6"))
    seat.submit("Roll", {"Table dice": "1 2 3", "Dice for its effects, in order": "4"})

    expect(seat.dialog.locator(".total")).to_have_text("4")
    assert ida.sheet["attributes"]["stress"] == 4


def test_a_late_player_is_counted_and_a_split_party_regroups(gm, pip, seat):
    bram, cora = gm.create("Bram"), gm.create("Cora")
    seat.open(gm).press("Start session")
    for name in ("Bram", "Cora"):
        seat.dialog.get_by_label(name).uncheck()
    seat.dialog.get_by_text("Some sessions were played without Scribe").click()
    seat.submit("Start", {"Number": "12"})
    gm.post("scenes", place="The mil")
    expect(seat.page.get_by_text("The mil · Away: Bram, Cora")).to_be_visible()

    seat.choose(TABLE_MENU, "Someone arrives")
    seat.submit("Bring them in", ticked=["Bram"])
    assert bram.sheet["place"] == "The mil"
    seat.choose(TABLE_MENU, "Edit the scene at The mil")
    gm.post("scenes", place="The weir", characters=[bram.id])
    expect(seat.dialog.get_by_label("Bram")).not_to_be_checked()
    seat.submit("Save", {"Place": "The mill"})
    assert [each.sheet["place"] for each in (pip, bram)] == ["The mill", "The weir"]
    seat.choose(TABLE_MENU, "Join a scene")
    seat.submit("Join", selected={"Scene": "The mill"}, ticked=["Bram"])
    assert bram.sheet["place"] == "The mill"

    cora.move("take-cover", 6, 6)
    seat.press("End session")
    expect(seat.dialog).to_contain_text("Cora played in session 12, but is not counted")
    expect_accessible(seat.page)
    seat.press("Change who was there")
    seat.submit("Save", {"Title": "The pike"}, ticked=["Cora"])
    expect(seat.dialog).not_to_contain_text("not counted")
    seat.submit("End the session")
    session = gm.get("sessions/12")
    assert (session["title"], len(session["characters"])) == ("The pike", 3)


def test_a_wizard_on_a_phone_finds_reads_and_casts_a_spell_and_keeps_it_at_hand(server, new_seat):
    pat = server.owner.found("dungeon-world").invite(name="Pat")
    spells = ["alarm", "magic-missile", "telepathy"]
    gear = {"defenses": "leather-armor", "armament": "staff", "extra": "healing-potion"}
    scores = {"strength": 9, "dexterity": 13, "constitution": 12, "intelligence": 16}
    avon = pat.create(
        "Avon",
        class_="wizard",
        attributes=scores | {"wisdom": 15, "charisma": 8},
        picks=gear | {"race": "elf", "alignment": "good", "spellbook": spells},
    )
    avon.move("prepare-spells", inputs={"spells": ["alarm", "telepathy"]})
    seat = new_seat(**PHONE).open(pat)
    usual = seat.region("Avon's moves").locator(".usual-moves button")
    expect(usual).to_have_count(6)
    expect(usual.last).to_be_in_viewport()
    expect(seat.figure("Avon", "HP")).to_be_in_viewport()
    before = usual.all_inner_texts()

    seat.press("All moves")
    expect(seat.dialog.get_by_role("heading", level=3).first).to_have_text("Cast a Spell")
    seat.fill({"Find a move": "talk thought"})
    expect(seat.dialog.locator(".move")).to_have_text([re.compile("^Telepathy.*Level 1")])
    expect_accessible(seat.page)
    seat.dialog.locator(".move").click()
    seat.dialog.get_by_text("What can come of it").click()
    expect(seat.dialog.get_by_text("The spell works, at a price.")).to_be_visible()
    seat.submit("Roll", {"Table dice": "6 6"})
    seat.submit("Done")

    expect(usual).to_have_text([*before[:-1], "Telepathy"])

    seat.pick_move("Avon", "Prepare Spells")
    seat.press("Make the move", seat.dialog)
    expect(seat.dialog.get_by_role("alert")).to_contain_text("say that you want none")
    seat.submit("Make the move", ticked=["None of these"])
    assert "alarm" not in avon.sheet["moves"]
