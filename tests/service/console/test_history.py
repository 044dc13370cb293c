"""Looking back and putting mistakes right: the Timeline, the Pictures and the Audit."""

import re
from itertools import combinations

import pytest
from playwright.sync_api import expect

from tests.support.accessibility import expect_accessible
from tests.support.programs import needs

pytestmark = [needs("chromium"), pytest.mark.slow]

_BOXES = """(marks) => marks.map((each) => each.getBoundingClientRect().toJSON())
  .filter(({ width }) => width > 0)"""


def entry(seat, text):
    return seat.region("Log").locator(".entry", has_text=re.compile(f"^{text}"))


def put_right(seat, text, item):
    entry(seat, text).get_by_role("button", name="Put right").click()
    seat.page.get_by_role("menuitem", name=item).click()


def seqs_in_log(seat):
    footers = seat.region("Log").locator(".entry footer small").all_inner_texts()
    return [int(each.split()[1]) for each in footers]


def turn(seat, way):
    first = seat.page.locator(".entry, .findings > li").first
    shown = first.text_content()
    seat.press(way)
    expect(first).not_to_have_text(shown)


def overlap(a, b):
    return all(
        a[start] < b[end] and b[start] < a[end]
        for start, end in (("left", "right"), ("top", "bottom"))
    )


def thirty_sessions(gm):
    """Gives the `seq` of a gift in each session, by the session's number."""
    pat = gm.invite(name="Pat")
    pip, gifts = pat.create("Pip"), {}
    gm.post("scenes", place="The mill", town=True)
    for number in range(1, 31):
        gm.post("sessions")
        gifts[number] = pip.post("barter", amount=1, reason=f"Gift {number}")["seq"]
        pip.move("take-cover", 1, 2)
        if number % 2:
            gm.acting_for(pip).post("death")
            pip.post("respawn")
        gm.post(f"sessions/{number}/end")
    return gifts


def test_a_late_mistake_is_retracted_restored_and_given_to_the_right_character(gm, pip, seat):
    bram = gm.create("Bram")
    pip.post("barter", amount=5, reason="The reward")
    pip.post("harm", amount=2)
    seat.open(gm).visit("Timeline")
    barter = bram.sheet["barter"]

    put_right(seat, "Pip gained 5 barter", "Take back…")
    expect(seat.dialog.get_by_label("Keep the later play")).to_be_checked()
    expect(seat.dialog.get_by_role("insertion")).to_have_text([str(barter)])
    expect_accessible(seat.page)
    seat.submit("Retract", {"Reason": "Never paid"})
    assert (pip.sheet["barter"], pip.sheet["health"]["current"]) == (barter, 4)
    expect(entry(seat, "Pip gained 5 barter").locator(".badge")).to_have_text("Retracted")
    expect(seat.region("Log")).to_contain_text("Never paid")

    pip.post("xp", amount=1)
    put_right(seat, "Pip gained 5 barter", "Restore…")
    seat.submit("Restore")
    assert (pip.sheet["barter"], pip.sheet["xp"]) == (barter + 5, 1)

    pip.post("barter", amount=-barter - 3)
    expect(entry(seat, "Pip paid")).to_be_visible()
    put_right(seat, "Pip gained 5 barter", "Take back…")
    seat.fill(selected={"Was it meant for someone else?": "Bram"})
    expect(seat.dialog.get_by_role("region", name="Bram")).to_contain_text(str(barter + 5))
    expect(seat.dialog).to_contain_text("would be 3 barter short.")
    expect(seat.dialog).not_to_contain_text("accept")
    seat.submit("Retract", ticked=["Go ahead all the same"])
    assert (pip.sheet["barter"], bram.sheet["barter"]) == (0, barter + 5)


def test_harm_gear_and_a_roll_are_given_to_the_right_character(gm, pip, seat):
    bram = gm.create("Bram")
    pip.post("harm", amount=2, source="A pike")
    pip.gain(name="Lantern", uses=3)
    pip.move("take-cover", 1, 2)
    seat.open(gm).visit("Timeline")

    for text in ("Pip suffered", "Pip gained Lantern", "Pip rolled"):
        put_right(seat, text, "Take back…")
        seat.fill(selected={"Was it meant for someone else?": "Bram"})
        expect(seat.dialog.get_by_role("region", name="Bram")).to_be_visible()
        seat.submit("Retract")

    def marks(sheet):
        lanterns = [each["uses"] for each in sheet["gear"] if each["name"] == "Lantern"]
        return sheet["health"]["current"], lanterns, sheet["xp"]

    assert (marks(pip.sheet), marks(bram.sheet)) == ((6, [], 0), (4, [3], 1))


def test_a_roll_a_session_and_a_scene_are_mended_from_their_entries(gm, pip, seat):
    gm.post("sessions")
    gm.post("scenes", place="The mil")
    pip.move("take-cover", 1, 2)
    seat.open(gm).visit("Timeline")

    put_right(seat, "Pip rolled", "Amend the roll")
    seat.submit("Amend", {"Other dice": "6 6", "Why": "Misread"})
    expect(seat.dialog).to_contain_text("Strong hit")
    seat.page.keyboard.press("Escape")
    expect(entry(seat, "Pip rolled")).to_contain_text("Amended since")
    put_right(seat, "Session 1 began", "Edit the session")
    seat.submit("Save", {"Title": "The pike"})
    put_right(seat, "A scene opened", "Edit the scene")
    seat.submit("Save", {"Place": "The mill"})

    assert gm.items("plays")[0]["band"] == "strong"
    expect(seat.region("Log").get_by_role("heading")).to_contain_text(
        ["Session 1: The pike", "The mill"]
    )


def test_an_open_undo_follows_what_others_do(gm, new_seat):
    pat = gm.invite(name="Pat")
    pip = pat.create("Pip")
    slip = pip.post("xp", amount=2)
    seats = new_seat().open(gm), new_seat().open(pat)
    for seat in seats:
        seat.visit("Timeline")
        put_right(seat, "Pip marked 2 XP", "Take back…")
        expect(seat.dialog.get_by_role("button", name="Undo")).to_be_visible()
    gms, players = (seat.dialog for seat in seats)

    pip.post("harm", amount=1)
    expect(players).to_contain_text("ask a GM to retract it. Pip suffered 1 harm")
    expect(gms.get_by_role("radio")).to_have_count(2)
    expect(gms.get_by_role("radio", checked=True)).to_have_count(0)

    gm.post(f"commands/{slip['command_id']}/retraction")
    expect(gms).to_contain_text("This has been taken back already.")


def test_a_rewind_shows_all_that_changes_and_undone_play_is_marked(server, seat):
    gm = server.owner.found("stonetop")
    gm.post("sessions")
    gm.post("npcs", name="Ogre", health=4)
    gm.post("clocks", name="Flood", segments=4)
    gm.post("threads", title="Who rang the bell?")
    point = gm.head
    seat.open(gm).visit("Timeline")
    entry(seat, ".*Who rang the bell").get_by_role("button", name="View").click()
    expect(seat.page).to_have_url(re.compile(f"at={point}$"))

    gm.post("npcs/Ogre/harm", amount=4)
    gm.patch("clocks/Flood", filled=3)
    gm.patch(f"threads/{gm.items('threads')[0]['id']}", status="resolved")
    gm.post("attributes/surplus", by=2)
    gm.post("sessions/1/end")
    expect(seat.region("Scrubber")).to_contain_text(f"The past · event {point} of {gm.head}")
    seat.choose("More about this point", "Compare with now")
    expect(seat.dialog).to_contain_text("Open session1none")
    seat.submit("Close")
    seat.press("Rewind here")
    gm.post("notes", text="Written meanwhile")
    expect(seat.dialog.locator(".effects > section[aria-label]")).to_have_text(
        [
            "The campaignOpen sessionnone1Surplus31",
            "NPC: OgreHealth04",
            "Clock: FloodSegments filled30",
            "Thread: Who rang the bell?Statusresolvedopen",
            "RemovedNote: Written meanwhile",
            re.compile("^Taken out of the story.*Ogre suffered 4 harm.*Written meanwhile"),
        ]
    )
    seat.submit("Rewind")

    seat.press("Later ›")  # noqa: RUF001
    expect(seat.region("Scrubber").locator(".badge")).to_have_text("Undone")
    expect(seat.region("Scrubber").locator("s")).to_contain_text("Ogre suffered 4 harm")
    expect_accessible(seat.page)
    put_right(seat, "Ogre suffered", "Restore…")
    seat.submit("Restore")
    expect(seat.region("Scrubber").locator(".badge")).to_have_count(0)
    assert gm.get("clocks/Flood")["filled"] == 3


def test_thirty_sessions_can_be_searched_audited_and_read_in_pictures(gm, seat):
    gifts, page = thirty_sessions(gm), seat.page
    seat.open(gm)

    page.goto(f"{page.url}&view=timeline&at={gifts[10]}")
    expect(page.locator(".entry[aria-current]")).to_contain_text("Gift 10")
    turn(seat, "Newer")
    seqs = seqs_in_log(seat)
    assert {gifts[10], gifts[11], gifts[12]} <= set(seqs)
    assert max(seqs) < gifts[20]
    page.get_by_label("Show").select_option("Moves and dice")
    expect(entry(seat, "Pip gained")).to_have_count(0)
    seat.press("Find in log")
    expect(entry(seat, ".*Gift 10")).to_be_focused()
    expect(page.get_by_label("Show")).to_have_value("")

    seat.visit("Audit")
    expect(seat.region("By member")).to_contain_text("Gave themselves 30 barter")
    expect(page.locator(".findings > li").first).to_contain_text("session 30")
    turn(seat, "Older")
    place = page.locator(".findings > li").first.text_content()
    page.get_by_role("link", name="2 findings · Pat · Session 29").click()
    findings = [re.compile("Take Cover"), re.compile("Gift 29")]
    expect(page.locator(".findings > li")).to_have_text(findings)
    page.reload()
    expect(page.locator(".findings > li")).to_have_text(findings)
    expect_accessible(page)
    page.go_back()
    expect(page.locator(".findings > li").first).to_have_text(place)

    seat.visit("Pictures")
    chart = seat.region("Pip").locator(".growth > svg")
    expect(seat.region("Pip")).to_contain_text("unusually unlucky")
    for width, fewest_numbers in ((1280, 12), (390, 7)):
        page.set_viewport_size({"width": width, "height": 800})
        numbers, marks = (
            chart.locator(each).evaluate_all(_BOXES)
            for each in (".session-number", ".milestone > :is(path, text)")
        )
        assert len(numbers) >= fewest_numbers
        assert len(marks) >= 15
        assert not any(overlap(*pair) for pair in combinations(numbers + marks, 2))
    page.get_by_role("combobox", name="Session").select_option("Session 29")
    expect(seat.region("Pip")).to_contain_text("1 roll")


def test_a_number_says_why_and_a_rewind_and_a_fork_show_their_effect_first(gm, pip, seat):
    gift = pip.post("xp", amount=3, reason="Saved the mill")
    pip.post("harm", amount=2)
    head = gm.head
    seat.open(gm).figure("Pip", "XP").click()
    expect(seat.dialog.get_by_role("listitem").first).to_contain_text("Saved the mill")
    seat.press("Take back: Pip marked 3 XP (Saved the mill).")
    question = seat.page.get_by_role("dialog", name="Take this back?")
    expect(question).to_contain_text(re.compile(r"XP\s*3\s*0"))
    seat.press("Cancel", question)
    seat.dialog.get_by_role("link", name=f"Event {gift['seq']}").click()

    seat.press("Rewind here")
    expect(seat.dialog).to_contain_text(re.compile(r"Health\s*4 of 6\s*6 of 6"))
    assert gm.head == head
    seat.submit("Rewind")
    assert pip.sheet["health"]["current"] == 6
    seat.region("Log").get_by_label("Show").select_option("Taken back")
    expect(seat.region("Log").locator(".entry")).to_have_text([re.compile("^Pip suffered 2 harm")])

    seat.choose("More about this point", "Fork here…")
    expect(seat.dialog).to_contain_text("Pip: level 1, active")
    seat.submit("Fork", {"Name": "Another way"})
    expect(seat.page.get_by_role("heading", level=1)).to_have_text("Another way")
    expect(seat.figure("Pip", "XP")).to_have_text("3")


def test_the_pictures_and_the_audit_tell_of_a_life(gm, pip, seat):
    pip.level_up("stat", stat="heart")
    pip.post("save-legacy")
    pip.level_up("stat", stat="might")
    pip.move("take-cover", 1, 2)
    pip.post("death")
    pip.post("respawn")

    seat.open(gm).visit("Pictures")
    portrait = seat.region("Pip")
    expect(portrait.get_by_role("img", name="began at 1, peaked at 3 and is now 2")).to_be_visible()
    expect(portrait.get_by_role("link")).to_contain_text(["Saved level 2", "Died", "Respawned"])
    expect(portrait).to_contain_text("Miss1 (0.4 expected)")
    expect(portrait).to_contain_text("too few rolls to judge")

    seat.visit("Audit")
    expect(seat.region("Verification")).to_contain_text("The record is whole")
    expect(seat.region("Verification")).to_contain_text(gm.get("verification")["head_hash"])
    seat.choose("More checks", "Check a fingerprint…")
    seat.submit("Check", {"Fingerprint": gm.items("events")[1]["hash"]})
    expect(seat.region("Verification")).to_contain_text("That fingerprint is event 2's.")
    seat.page.get_by_label("Kind").select_option("Table dice")
    expect(seat.page.locator(".findings > li")).to_have_text([re.compile("Take Cover")])
