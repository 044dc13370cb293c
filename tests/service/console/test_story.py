"""The Story tab, and what Party shows of it."""

import pytest
from playwright.sync_api import expect

from tests.support.accessibility import expect_accessible
from tests.support.programs import needs

pytestmark = [needs("chromium"), pytest.mark.slow]

OVERFLOWS = "document.documentElement.scrollWidth > document.documentElement.clientWidth"


def follow(seat, name, within=None):
    (within or seat.page).get_by_role("link", name=name, exact=True).first.click()


def search(seat, words):
    seat.page.get_by_role("searchbox", name="Search the story").fill(words)
    seat.page.keyboard.press("Enter")
    return seat.region("Found")


def test_a_player_sees_nothing_of_each_kind_of_secret_until_it_is_revealed(server, new_seat):
    gm = server.owner.host().found()
    secrets = {"NPCs": "Mole", "Clocks": "Flood", "Threads": "Betrayal", "Notes": "Forgery"}
    mole = gm.post("npcs", name="Mole", visibility="gm")["result"]["id"]
    gm.post("clocks", name="Flood", segments=4, visibility="gm")
    gm.post("threads", title="Betrayal", visibility="gm")
    gm.post("notes", text="Someone was listening.", about=[mole])
    host, player = new_seat().open(gm), new_seat().open(gm.invite())
    player.visit("Story")
    host.press("Write a note")
    host.submit("Write", {"What happened": "A forged will"}, ticked=["Keep it secret"])
    host.visit("Story")
    host.choose("More: A forged will", "Edit")
    gm.patch(f"notes/{gm.items('notes')[-1]['id']}", text="A forged deed")
    expect(host.dialog.get_by_label("What happened")).to_have_value("A forged deed")
    host.submit("Save", {"Title": "Forgery"})

    for part, name in secrets.items():
        host.choose(f"More: {name}", "Reveal")
        gm.post("notes", text=f"Before the {part}.")
        expect(player.region("Notes")).to_contain_text(f"Before the {part}.")
        assert name not in player.page.content()
        host.submit("Reveal")
        expect(player.region(part)).to_contain_text(name)

    follow(player, "Mole", player.region("Notes"))
    expect(player.region("Notes")).to_contain_text("Someone was listening.")
    host.choose("More: Mole", "Hide from the table")
    host.submit("Hide")
    expect(player.page.get_by_role("main")).to_contain_text("is not known to you")
    expect(search(player, "Mole")).to_contain_text("Nothing has all the words")


def test_a_double_click_never_removes_or_reveals_and_a_clock_ticks_back(server, seat):
    gm = server.owner.host().found()
    gm.post("npcs", name="Ogre", health=9, armour=2, visibility="gm")
    gm.post("clocks", name="Dusk", segments=4, filled=3, visibility="gm")
    world = seat.open(gm).region("NPCs and clocks")
    expect(world).to_contain_text("Armour 2")
    tick = world.get_by_role("button", name="Tick: Dusk")
    place = tick.bounding_box()

    tick.dblclick(delay=100)
    expect(world).to_contain_text("4 / 4")
    expect(tick).to_be_disabled()
    assert tick.bounding_box() == place
    seat.press("Tick back: Dusk")
    expect(world).to_contain_text("3 / 4")
    seat.press("More: Ogre")
    seat.page.get_by_role("menuitem", name="Reveal").dblclick(delay=100)
    expect(seat.dialog).to_have_accessible_name("Reveal “Ogre”?")
    assert [each["visibility"] for each in gm.items("npcs")] == ["gm"]
    seat.dialog.get_by_role("button", name="Reveal").dblclick(delay=100)
    expect(world.get_by_text("Secret")).to_have_count(1)

    assert [each["visibility"] for each in gm.items("npcs") + gm.items("clocks")] == ["table", "gm"]


def test_npcs_come_from_templates_and_their_dialogs_follow_what_others_do(server, seat):
    gm = server.owner.host().found("dungeon-world")
    gm.post("npcs", template="goblin", count=2)
    seat.open(gm).press("New NPC")
    seat.fill({"How many": "2"}, {"From the rules": "Goblin"})
    expect(seat.dialog).to_contain_text("They will be Goblin 3 to Goblin 4.")
    seat.dialog.get_by_text("Attributes", exact=True).click()
    seat.submit("Add", {"Armor": "0", "Loyalty": "2"})
    first, *_, last = gm.items("npcs")
    given = {"name": "Goblin 4", "armour": 0, "attributes": {"loyalty": 2}}
    assert last == first | given | {"id": last["id"]}
    for text in ("Snikket hid.", "We spared snik."):
        gm.post("notes", text=text)

    follow(seat, "Goblin 4")
    seat.choose("More: Goblin 4", "Edit")
    seat.fill({"Name": "Snik", "Pronouns": "she/her", "Description": "One ear."})
    gm.post(f"npcs/{last['id']}/harm", amount=1)
    expect(seat.dialog.get_by_label("HP", exact=True)).to_have_value("2")
    expect_accessible(seat.page)
    seat.submit("Save")
    expect(seat.sheet("Snik")).to_contain_text("2 / 3")
    expect(seat.sheet("Snik")).to_contain_text("she/her")
    expect(seat.sheet("Snik")).to_contain_text("Loyalty")
    expect(seat.region("Notes").get_by_role("listitem")).to_contain_text(["We spared snik."])
    expect(seat.region("Notes")).not_to_contain_text("Snikket")
    expect(seat.region("History")).to_contain_text("Goblin 4 entered the story.")
    seat.press("Damage: Snik")
    seat.submit("Take damage", {"Damage": "1"})
    expect(seat.sheet("Snik")).to_contain_text("1 / 3")

    seat.press("Damage: Snik")
    gm.delete(f"npcs/{last['id']}")
    expect(seat.dialog).to_contain_text("“Snik” is no longer in the story.")
    seat.press("Close")
    expect(seat.sheet("Snik")).to_contain_text("Removed")
    seat.press("Bring it back")
    seat.submit("Undo")
    expect(seat.sheet("Snik")).to_contain_text("1 / 3")


def test_threads_and_notes_link_to_each_other_and_users_text_stays_text(server, new_seat):
    text = "<img src=x><b>bold</b>" + "Llanfairpwllgwyngyll" * 4
    gm = server.owner.host(text).found()
    gm.post("sessions")
    docks = gm.post("scenes", place="The docks")["result"]["id"]
    gm.post("sessions/1/end")
    gm.post("sessions")
    npc = gm.post("npcs", name=text, description=text, pronouns=text, tags=[text])["result"]["id"]
    seat = new_seat(viewport={"width": 360, "height": 740}).open(gm)

    def expect_plain(part):
        expect(part).to_contain_text(text)
        expect(seat.page.locator("main :is(img, b)")).to_have_count(0)
        assert not seat.page.evaluate(OVERFLOWS)

    seat.press("New thread")
    seat.dialog.get_by_text("Session and links").click()
    seat.submit("Add", {"Title": "The heir", "What is known or at stake": text}, ticked=[text])
    follow(seat, "The heir", seat.region("Open threads"))
    seat.choose("More: The heir", "Resolve or abandon")
    seat.submit("End the thread", {"How it ended": "She was found."}, ticked=["Resolved"])
    expect(seat.sheet("The heir")).to_contain_text("Resolved She was found.")
    expect_plain(seat.sheet("The heir"))

    follow(seat, text, seat.sheet("The heir"))
    expect(seat.region("Threads")).to_contain_text("The heir")
    seat.press("Write a note")
    seat.dialog.get_by_text("Title, session and links").click()
    when = {"Session": "Session 1", "Scene": "The docks"}
    seat.submit("Write", {"What happened": text, "Title": "A debt"}, when)
    [note] = gm.items("notes")
    assert (note["about"], note["session"], note["scene"]) == ([npc], 1, docks)
    seat.page.reload()
    expect(seat.region("Notes")).to_contain_text("Session 1 · The docks")
    expect_plain(seat.region("History"))
    expect_accessible(seat.page)

    expect_plain(search(seat, "bold"))
    follow(seat, "A debt", seat.region("Found"))
    seat.choose("More: A debt", "Remove")
    seat.submit("Remove")
    assert gm.items("notes") == []


def test_thirty_sessions_and_hundreds_of_npcs_come_a_page_at_a_time(server, seat):
    gm = server.owner.host().found()
    gm.post("npcs", name="Ka'thrá")
    for number in range(1, 31):
        gm.post("sessions")
        gm.post("npcs", name=f"Thug of week {number}, no.", count=10)
        gm.post("notes", text=f"Week {number} went badly.")
        gm.post(f"sessions/{number}/end")
    world = seat.open(gm).region("NPCs and clocks")
    expect(world).to_contain_text("All 301 NPCs")
    assert world.get_by_role("listitem").count() <= 40

    follow(seat, "All 301 NPCs")
    seat.press("Older")
    expect(seat.region("NPCs")).to_contain_text("Page 2 of 13")
    expect(seat.region("NPCs").get_by_role("listitem")).to_have_count(24)
    follow(seat, "Notes")
    seat.page.get_by_label("Show").select_option(label="Session 7")
    expect(seat.region("Notes").get_by_role("listitem")).to_have_count(1)
    seat.choose("More: Week 7 went badly.", "Edit")
    seat.submit("Save", {"Find by name": "kathra"}, ticked=["Ka'thrá"])
    follow(seat, "Ka'thrá")
    expect(seat.sheet("Ka'thrá")).to_be_visible()
    expect(seat.region("Notes")).to_contain_text("Week 7 went badly.")

    seat.page.go_back()
    expect(seat.page.get_by_label("Show")).to_have_value("7")
    seat.page.evaluate("history.go(-2)")
    expect(seat.region("NPCs")).to_contain_text("Page 2 of 13")
