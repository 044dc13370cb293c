"""Reading, editing, copying and publishing a recap."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.accessibility import expect_accessible
from tests.support.programs import needs

pytestmark = [needs("chromium"), pytest.mark.slow]

CLIPBOARD = ["clipboard-read", "clipboard-write"]
BELL, RAIN = "Odo rang the <b>bell</b>.", "It rained all night."


@pytest.fixture
def gm(server):
    gm = server.owner.host().found()
    pip = gm.create()
    gm.post("sessions", title="The bell")
    pip.gain(name="Clapper")
    gm.post("npcs", name="Odo")
    for text in (BELL, RAIN):
        gm.post("notes", text=text)
    gm.post("notes", text="The mayor did it.", visibility="gm")
    gm.post("sessions/1/end")
    return gm


def copied(seat, button="Copy as Markdown"):
    seat.page.get_by_role("button", name=button).click(force=True)
    return seat.page.evaluate("navigator.clipboard.readText()")


def test_secrets_are_not_copied_while_the_recap_reloads_or_after_that_fails(gm, new_seat):
    seat = new_seat(permissions=CLIPBOARD).open(gm)
    seat.visit("Recaps")
    seat.press("With secrets")
    expect(seat.sheet("Recap")).to_contain_text("The mayor did it.")
    assert "The mayor did it" in copied(seat)
    seat.page.evaluate("navigator.clipboard.writeText('Nothing')")
    held, recaps = [], re.compile(r"/recap\?")
    seat.page.route(recaps, lambda route: held.append(route))

    with seat.page.expect_request(re.compile("format=markdown")):
        seat.press("As the players see it")
    assert "mayor" not in seat.page.content()
    assert copied(seat) == "Nothing"
    for route in held:
        route.fulfill(status=500, body="")
    expect(seat.page.get_by_role("alert")).to_be_visible()
    assert "mayor" not in seat.page.content()
    assert copied(seat) == "Nothing"

    seat.page.unroute(recaps)
    seat.press("Try again")
    expect(seat.sheet("Recap")).to_contain_text(RAIN)
    assert copied(seat) == gm.request("GET", "sessions/1/recap?format=markdown").text


def test_a_gm_edits_and_publishes_a_recap_that_a_player_reads_from_a_link(gm, new_seat):
    host, player = new_seat().open(gm), new_seat().open(gm.invite())
    host.visit("Recaps")
    host.press("With secrets")
    host.press("Edit")
    gm.post("sessions")
    player.page.goto(host.page.url)
    mine, theirs = host.sheet("Recap"), player.sheet("Recap")
    expect(theirs).to_contain_text("Session 1: The bell")
    expect(theirs).to_contain_text(BELL)
    expect(theirs.get_by_role("listitem").filter(has_text="Clapper")).to_have_count(1)

    def edit(words, item):
        mine.get_by_role("button", name=f"Edit: {words}").last.click()
        host.page.get_by_role("menuitem", name=item).click()

    def write(words):
        host.dialog.get_by_role("textbox").fill(words)
        host.submit("Save")

    mine.locator(".headline").get_by_role("button").click()
    host.page.get_by_role("menuitem", name="Write a summary").click()
    expect(host.dialog.get_by_label("Summary")).not_to_have_value(re.compile("mayor"))
    write("A wet night.")
    edit("The mayor did it.", "Rewrite")
    write("The mayor lied.")
    edit(RAIN, "Leave out")
    expect(host.region("Left out")).to_contain_text(RAIN)
    player.press("Short")
    expect(theirs).to_contain_text("A wet night.")
    expect(theirs).not_to_contain_text(RAIN)
    assert "mayor" not in player.page.content()
    expect_accessible(host.page)

    host.choose(f"Left out: {RAIN}", "Restore")
    edit(RAIN, "Rewrite")
    write("It poured.")
    edit("It poured.", "Pin as a turning point")
    expect(mine).to_contain_text("Pinned")
    edit("It poured.", "Unpin")
    expect(mine).not_to_contain_text("Pinned")
    edit("It poured.", "Restore Scribe's words")
    expect(mine).to_contain_text(RAIN)

    host.press("As the players see it")
    host.press("Short")
    host.press("Publish")
    host.submit("Publish")
    expect(host.page.get_by_role("main")).to_contain_text("The players can read this. Published")
    assert [each["data"] for each in gm.items("events", type="PublishedRecap")] == [{"session": 1}]
    expect(theirs).to_have_text(mine.text_content())

    theirs.get_by_role("link", name="Odo").first.click()
    expect(player.sheet("Odo")).to_be_visible()
    [rain] = gm.items("events", type="AddedNote", q="rained")
    mine.get_by_role("link", name=f"Event {rain['seq']} in the timeline").first.click()
    expect(host.page).to_have_url(re.compile(f"view=timeline&at={rain['seq']}"))
